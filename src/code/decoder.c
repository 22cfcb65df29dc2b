/* decoder.c: the opcode table as data. Every operand is one word. */
#include "code/decoder.h"
#include <assert.h>

/* Arrays rather than pointers, which the loader would have to relocate at every start. */
typedef struct {
    char name[24], letters[11];
    unsigned char letter_count;
} Description;

#define AS_DESCRIPTION(name, operands, sentence) {#name, operands, sizeof(operands) - 1},
static const Description descriptions[OPCODE_COUNT] = {OPCODES(AS_DESCRIPTION)};

#define AS_CHECK(opcode, operands, sentence)                                \
    _Static_assert(sizeof #opcode <= sizeof descriptions->name              \
                       && sizeof(operands) <= sizeof descriptions->letters, \
                   "A Description has no room for " #opcode);
OPCODES(AS_CHECK)

const char *opcode_name(Opcode opcode) { return descriptions[opcode].name; }

/* Only the last letter can stand for other than one operand. */
static char last_letter(const Description *description) {
    size_t count = description->letter_count;
    return (char)(count > 0 ? description->letters[count - 1] : 0);
}

Instruction decode_as(Opcode opcode, const Code *start) {
    const Description *description = &descriptions[opcode];
    size_t count = description->letter_count;
    if (last_letter(description) == '*') {
        size_t arity = opcode == OP_BUILTIN ? start[operand_offset(0)].builtin->arity
                                            : functor_arity(start[operand_offset(1)].term);
        count = count - 1 + arity;
    } else if (last_letter(description) == '+') {
        size_t entries = (size_t)start[operand_offset(count - 2)].number;
        count = count - 1 + 2 * entries;
    }
    return (Instruction){opcode, start, count};
}

Opcode opcode_of_action(const uintptr_t *actions, uint64_t action) {
    Opcode opcode = 0;
    while (opcode < OPCODE_COUNT && actions[opcode] != action)
        opcode++;
    return opcode;
}

static OperandKind kind_of_x(Code word) {
    if (word.number & CONSTANT_OPERAND)
        return OPERAND_CONSTANT;
    return word.number & FRESH_OPERAND ? OPERAND_FRESH : OPERAND_READ;
}

static OperandKind operand_kind(const Description *description, size_t index, Code word) {
    size_t last = description->letter_count - 1U;
    char letter = description->letters[index < last ? index : last];
    if (letter == '+')
        return (index - last) % 2 == 0 ? OPERAND_KEY : OPERAND_LABEL;
    return letter == 'x' || letter == '*' ? kind_of_x(word) : (OperandKind)letter;
}

DecodedOperand decode_operand(Instruction instruction, size_t index) {
    assert(index < instruction.operand_count);
    Code word = instruction.start[operand_offset(index)];
    DecodedOperand operand = {.kind = operand_kind(&descriptions[instruction.opcode], index, word)};
    switch (operand.kind) {
    case OPERAND_READ:
    case OPERAND_WRITE:
    case OPERAND_FRESH: /* Dividing drops its mark. */
    case OPERAND_SLOT: operand.index = (size_t)(word.number / sizeof(Term)); break;
    case OPERAND_CONSTANT:
    case OPERAND_FUNCTOR:
    case OPERAND_KEY: operand.term = word.term; break;
    case OPERAND_NUMBER: operand.number = word.number; break;
    case OPERAND_FLOAT: memcpy(&operand.real, &word.term, sizeof operand.real); break;
    case OPERAND_LABEL: operand.label = word.label; break;
    case OPERAND_TEMPLATE: operand.template = (const Template *)word.label; break;
    case OPERAND_PREDICATE: operand.predicate = word.predicate; break;
    case OPERAND_BUILTIN: operand.builtin = word.builtin; break;
    case OPERAND_LIVE_REGISTERS:
    case OPERAND_LIVE_SLOTS: operand.set = word; break;
    }
    return operand;
}
