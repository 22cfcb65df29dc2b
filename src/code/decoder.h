/* decoder.h: reading instructions back, for whatever walks bytecode without running it.
 *
 * Only this knows how the letters of the opcode table turn into words. A walk looks like this:
 *
 *     for (const Code *next = block->code; next < instructions_end(block);) {
 *         Instruction instruction = instruction_in(program, block, next);
 *         for (size_t index = 0; index < instruction.operand_count; index++)
 *             use(decode_operand(instruction, index));
 *         next += instruction_size(instruction);
 *     }
 */
#ifndef HORNLET_DECODER_H
#define HORNLET_DECODER_H

#include "code/opcode.h"

typedef struct {
    Opcode opcode;
    const Code *start;
    size_t operand_count; /* With each argument of a `*`, and each key and label of a `+`. */
} Instruction;

/* The table's letters. An `x` is decoded as one of the first three kinds. */
typedef enum {
    OPERAND_READ = 'r',           /* .index of a register */
    OPERAND_CONSTANT = 'c',       /* .term */
    OPERAND_FRESH = 'v',          /* .index of a register that gets a new variable or an argument */
    OPERAND_WRITE = 'w',          /* .index of a register */
    OPERAND_SLOT = 's',           /* .index */
    OPERAND_FUNCTOR = 'f',        /* .term */
    OPERAND_KEY = 'k',            /* .term (key.h), or NO_TERM in a free entry of a hash table */
    OPERAND_NUMBER = 'n',         /* .number */
    OPERAND_FLOAT = 'd',          /* .real */
    OPERAND_LABEL = 'l',          /* .label, which is the program's `fail` to backtrack */
    OPERAND_TEMPLATE = 't',       /* .template */
    OPERAND_PREDICATE = 'p',      /* .predicate */
    OPERAND_BUILTIN = 'b',        /* .builtin */
    OPERAND_LIVE_REGISTERS = 'R', /* .set */
    OPERAND_LIVE_SLOTS = 'S'      /* .set, whose number is NO_FRAME if the clause has no frame */
} OperandKind;

typedef struct {
    OperandKind kind;
    union {
        size_t index;
        Term term;
        uint64_t number;
        double real;
        const Code *label;
        const Template *template;
        Predicate *predicate;
        const Builtin *builtin;
        Code set;
    };
} DecodedOperand;

/* Searches the program's table of first words. Gives OPCODE_COUNT for a word that it lacks. */
Opcode opcode_of_action(const uintptr_t *actions, uint64_t action);
Instruction decode_as(Opcode opcode, const Code *start);

DecodedOperand decode_operand(Instruction instruction, size_t index); /* Counting from 0. */

/* In words. */
static inline size_t instruction_size(Instruction instruction) {
    return 1 + instruction.operand_count;
}
/* How many words after the start of its instruction an operand lies. */
static inline size_t operand_offset(size_t index) { return 1 + index; }

const char *opcode_name(Opcode opcode); /* Such as "GET_LIST_WW". */

#endif
