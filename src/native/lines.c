/* lines.c: splitting fused instructions, and finding which registers matter at each line. */
#include "native/lines.h"

#define AS_FUSION(first, second, both) {OP_##first, OP_##second, OP_##both},
static const struct { Opcode first, second, both; } fusions[] = {FUSIONS(AS_FUSION)};

/* The second half has no first word. It is given the last word of the first half as one, which
 * puts its operands where they belong, for the emulator too. */
static void add_lines(Lines *lines, Opcode opcode, const Code *start, Opcode whole) {
    for (size_t index = 0; index < COUNT_OF(fusions); index++) {
        if (fusions[index].both == opcode) {
            size_t operand_count = decode_as(fusions[index].first, start).operand_count;
            add_lines(lines, fusions[index].first, start, whole);
            add_lines(lines, fusions[index].second, start + operand_count, fusions[index].second);
            return;
        }
    }
    lines->items[lines->count++] = (Line){.instruction = decode_as(opcode, start), .whole = whole};
}

static bool is_switch(Opcode opcode) {
    return opcode >= OP_SWITCH_LIST && opcode <= OP_SWITCH_ORDER;
}

static bool falls_through(Opcode opcode) {
    switch (opcode) {
    case OP_EXECUTE:
    case OP_EXECUTE_GOAL:
    case OP_PROCEED:
    case OP_JUMP:
    case OP_FAIL:
    case OP_TRY:
    case OP_TRY_DEEP: return false;
    default: return !is_switch(opcode);
    }
}

static bool inspects_its_operands(Opcode opcode) {
    return (opcode >= OP_GET_CONSTANT && opcode <= OP_NOT_UNIFIABLE) || is_switch(opcode);
}

static RegisterSet first_registers(size_t count) {
    return ((RegisterSet)1 << (count < TRACKED_REGISTERS ? count : TRACKED_REGISTERS)) - 1;
}

/* The registers that an instruction reads without naming them. */
static RegisterSet implied_reads(const Line *line) {
    switch (line->instruction.opcode) {
    case OP_CALL:
    case OP_EXECUTE: return first_registers(functor_arity(operand_of(line, 0).predicate->functor));
    case OP_CALL_GOAL:
    case OP_EXECUTE_GOAL: return first_registers(operand_of(line, 0).number + 1);
    case OP_NECK: return first_registers(operand_of(line, 0).number);
    case OP_TRY_DEEP: return first_registers(operand_of(line, 2).number);
    default: return 0;
    }
}

static RegisterSet members_of(Code set) {
    RegisterSet members = 0;
    for (size_t index = 0; index < TRACKED_REGISTERS; index++)
        members |= is_in_live_set(set, index) ? register_bit(index) : 0;
    return members;
}

/* Works a line's sets out from those of the lines that it leads to. True if either has grown. */
static bool update_sets(const Lines *lines, Line *line) {
    Opcode opcode = line->instruction.opcode;
    RegisterSet read = implied_reads(line), written = 0, live = 0, inspected = 0;
    for (size_t index = 0; index < line->instruction.operand_count; index++) {
        DecodedOperand operand = operand_of(line, index);
        if (operand.kind == OPERAND_READ) {
            read |= register_bit(operand.index);
        } else if (operand.kind == OPERAND_WRITE || operand.kind == OPERAND_FRESH) {
            written |= register_bit(operand.index);
        } else if (operand.kind == OPERAND_LIVE_REGISTERS) {
            read |= members_of(operand.set);
        } else if (operand.kind == OPERAND_LABEL && block_contains(lines->block, operand.label)) {
            live |= line_at(lines, operand.label)->live;
            inspected |= line_at(lines, operand.label)->inspected;
        } else if (operand.kind == OPERAND_PREDICATE
                   && is_self_call(lines->block, operand.predicate)) {
            inspected |= lines->items[0].inspected & read;
        }
    }
    bool is_moved_to_inspect = opcode == OP_MOVE && (line[1].inspected & written);
    if (falls_through(opcode)) {
        live |= line[1].live & ~written;
        inspected |= line[1].inspected & ~written;
    }
    live |= read;
    inspected |= inspects_its_operands(opcode) || is_moved_to_inspect ? read : 0;
    bool has_grown = live != line->live || inspected != line->inspected;
    line->live = live;
    line->inspected = inspected;
    return has_grown;
}

Lines read_lines(Memory *memory, const Program *program, const Block *block) {
    size_t length = block->instruction_length;
    /* A word can end up as two lines, as in deallocate_proceed. One more is for looking ahead. */
    Lines lines = {block, scratch_allocate(memory, 2 * length + 1, sizeof(Line)), 0,
                   scratch_allocate(memory, length, sizeof(uint32_t))};
    for (const Code *next = block->code; next < instructions_end(block);) {
        Instruction instruction = instruction_in(program, block, next);
        lines.by_offset[next - block->code] = (uint32_t)lines.count;
        add_lines(&lines, instruction.opcode, next, instruction.opcode);
        next += instruction_size(instruction);
    }
    lines.items[lines.count] = (Line){0};
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t index = lines.count; index-- > 0;)
            has_grown |= update_sets(&lines, &lines.items[index]);
    }
    return lines;
}
