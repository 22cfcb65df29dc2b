/* lines.h: a block's bytecode, laid out for translating: one line for each simple instruction.
 *
 * Fused instructions save the emulator a dispatch, which native code does not have. So each is
 * split again: allocate_save_2 becomes three lines.
 */
#ifndef HORNLET_LINES_H
#define HORNLET_LINES_H

#include "code/block.h"

enum { TRACKED_REGISTERS = 14 }; /* The translator reasons about the first few only. */
typedef uint32_t RegisterSet;    /* A bit for each of those. */

typedef struct {
    RegisterSet live;      /* Those that may be read, here or later. */
    RegisterSet inspected; /* Those of them whose terms may be looked at, and not just moved. */
    RegisterSet pinned;    /* Those that must not be dereferenced in place: see lines.c. */
} Uses;

typedef struct Version Version;

typedef struct {
    Instruction instruction;
    Opcode whole; /* What the emulator must run, to do this line and the rest of its fusion. */
    Uses uses;
    uint64_t saved_slots; /* Those of the first 64 that may have been written by now. */
    Version *versions;
    bool has_door;
} Line;

typedef struct {
    const Block *block;
    Line *items;
    size_t count;
    uint32_t *by_offset; /* The first line of the instruction that starts at each word. */
} Lines;

Lines read_lines(Memory *memory, const Program *program, const Block *block);

static inline Line *line_at(const Lines *lines, const Code *start) {
    return &lines->items[lines->by_offset[start - lines->block->code]];
}
static inline DecodedOperand operand_of(const Line *line, size_t index) {
    return decode_operand(line->instruction, index);
}
static inline RegisterSet register_bit(size_t index) {
    return index < TRACKED_REGISTERS ? (RegisterSet)1 << index : 0;
}

static inline bool is_computation(Opcode opcode) {
    return opcode >= OP_ADD && opcode <= OP_FUNCTION;
}
static inline bool is_comparison(Opcode opcode) {
    return opcode >= OP_LESS && opcode <= OP_AT_LEAST_CONSTANT;
}

/* Whether a call of this predicate comes straight back to the start of the block. */
static inline bool is_self_call(const Block *block, const Predicate *callee) {
    return callee->entry == block->code;
}

#endif
