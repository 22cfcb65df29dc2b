/* disassemble.c: a block's instructions as terms, such as 'GET_LIST_WW'(x(0), x(3), x(0)). */
#include "code/compile.h"

typedef struct {
    const char *name, *operands;
} Description;

#define AS_DESCRIPTION(name, operands) {#name, operands},
static const Description descriptions[] = {OPCODES(AS_DESCRIPTION)};

static Term number_term(uint64_t number) { return make_small_integer((int64_t)number); }

static Term set_term(Heap *heap, Code word) {
    if (word.number == NO_FRAME)
        return atom_named(heap, "none");
    Term members = ATOM_NIL;
    for (size_t member = live_set_end(word); member-- > 0;)
        if (is_in_live_set(word, member))
            members = make_list_cell(heap, number_term(member), members);
    return members;
}

static Term key_term(Heap *heap, Term key) {
    if (tag_of(key) == TAG_HEADER)
        return make_indicator(heap, key);
    return is_pointer(key) ? atom_named(heap, key == NO_TERM ? "none" : "box") : key;
}

static Term operand_term(const Program *program, const Block *block, char kind, Code word) {
    Heap *heap = program->heap;
    if (kind == 'x' && !(word.number & CONSTANT_OPERAND))
        return BUILD(heap, word.number & FRESH_OPERAND ? "new" : "x", number_term(word.number / 8));
    switch (kind) {
    case 'r':
    case 'w': return BUILD(heap, "x", number_term(word.number / sizeof(Term)));
    case 's': return BUILD(heap, "y", number_term(word.number / sizeof(Term)));
    case 'n': return number_term(word.number);
    case 'm': return set_term(heap, word);
    case 'p': return predicate_indicator(heap, word.predicate);
    case 'b':
        return make_indicator(heap,
                              FUNCTOR(atom_named(heap, word.builtin->name), word.builtin->arity));
    case 'l':
        return word.label == program->fail
                   ? ATOM_FAIL
                   : BUILD(heap, "at", number_term((size_t)(word.label - block->code)));
    default: return key_term(heap, word.term);
    }
}

static Term read_instruction(const Program *program, const Block *block, const Code **next) {
    Heap *heap = program->heap;
    const Code *start = (*next)++;
    Opcode opcode = 0;
    while (program->actions[opcode] != start->action)
        opcode++;
    ARRAY(Term) operands = {0};
    for (const char *kind = descriptions[opcode].operands; *kind; kind++) {
        size_t count = 1;
        if (*kind == '*')
            count = opcode == OP_BUILTIN ? start[1].builtin->arity : functor_arity(start[2].term);
        else if (*kind == '+')
            count = 2 * (*next)[-1].number;
        for (size_t index = 0; index < count; index++) {
            char own = *kind == '*' ? 'x' : *kind == '+' ? "cl"[index % 2] : *kind;
            ARRAY_PUSH(&heap->memory, operands, operand_term(program, block, own, *(*next)++));
        }
    }
    Term name = atom_named(heap, descriptions[opcode].name);
    return operands.count ? make_compound(heap, FUNCTOR(name, operands.count), operands.items)
                          : name;
}

Term disassemble(Program *program, const Block *block) {
    Heap *heap = program->heap;
    ARRAY(Term) lines = {0};
    for (const Code *next = block->code; next < block->code + block->instruction_length;) {
        Term offset = number_term((size_t)(next - block->code));
        Term line = make_pair(heap, ATOM_MINUS, offset, read_instruction(program, block, &next));
        ARRAY_PUSH(&heap->memory, lines, line);
    }
    return make_list(heap, lines.items, lines.count, ATOM_NIL);
}
