/* disassemble.c: a block's instructions as terms, such as 'GET_LIST_WW'(x(0), x(3), x(0)). */
#include "code/disassemble.h"
#include "code/decoder.h"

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

/* The key of a box is only a hash, so there is no term to show for it. */
static Term key_term(Heap *heap, Term key) {
    if (tag_of(key) == TAG_HEADER)
        return make_indicator(heap, key);
    return is_pointer(key) ? atom_named(heap, key == NO_TERM ? "none" : "box") : key;
}

static Term place_term(const Program *program, const Block *block, const Code *place) {
    if (place == program->fail)
        return ATOM_FAIL;
    return BUILD(program->heap, "at", number_term((size_t)(place - block->code)));
}

static Term operand_term(const Program *program, const Block *block, DecodedOperand operand) {
    Heap *heap = program->heap;
    switch (operand.kind) {
    case OPERAND_READ:
    case OPERAND_WRITE: return BUILD(heap, "x", number_term(operand.index));
    case OPERAND_FRESH: return BUILD(heap, "new", number_term(operand.index));
    case OPERAND_SLOT: return BUILD(heap, "y", number_term(operand.index));
    case OPERAND_NUMBER: return number_term(operand.number);
    case OPERAND_FLOAT: return make_float(heap, operand.real);
    case OPERAND_LABEL: return place_term(program, block, operand.label);
    case OPERAND_TEMPLATE: return place_term(program, block, (const Code *)operand.template);
    case OPERAND_PREDICATE: return predicate_indicator(heap, operand.predicate);
    case OPERAND_BUILTIN:
        return make_indicator(
            heap, FUNCTOR(atom_named(heap, operand.builtin->name), operand.builtin->arity));
    case OPERAND_LIVE_REGISTERS:
    case OPERAND_LIVE_SLOTS: return set_term(heap, operand.set);
    default: return key_term(heap, operand.term); /* A constant or a functor is its own key. */
    }
}

Term instruction_term(const Program *program, const Block *block, Instruction instruction) {
    Heap *heap = program->heap;
    size_t count = instruction.operand_count;
    Term name = atom_named(heap, opcode_name(instruction.opcode));
    if (count == 0)
        return name;
    Term *operands = scratch_allocate(&heap->memory, count, sizeof(Term));
    for (size_t index = 0; index < count; index++)
        operands[index] = operand_term(program, block, decode_operand(instruction, index));
    return make_compound(heap, FUNCTOR(name, count), operands);
}

Term disassemble(Program *program, const Block *block) {
    Heap *heap = program->heap;
    ARRAY(Term) lines = {0};
    for (const Code *next = block->code; next < instructions_end(block);) {
        Instruction instruction = instruction_in(program, block, next);
        Term offset = number_term((size_t)(next - block->code));
        Term line =
            make_pair(heap, ATOM_MINUS, offset, instruction_term(program, block, instruction));
        ARRAY_PUSH(&heap->memory, lines, line);
        next += instruction_size(instruction);
    }
    return make_list(heap, lines.items, lines.count, ATOM_NIL);
}
