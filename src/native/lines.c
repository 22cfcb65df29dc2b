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

static Line *labelled_line(const Lines *lines, DecodedOperand operand) {
    bool is_inside = operand.kind == OPERAND_LABEL && block_contains(lines->block, operand.label);
    return is_inside ? line_at(lines, operand.label) : NULL;
}

/* Forwards: the slots that have been written. Each of these updates is true if a set has grown. */

static uint64_t slot_bit(size_t slot) { return slot < 64 ? (uint64_t)1 << slot : 0; }

static bool add_slots(Line *line, uint64_t slots) {
    bool has_grown = line && slots & ~line->saved_slots;
    if (has_grown)
        line->saved_slots |= slots;
    return has_grown;
}

static bool update_slots(const Lines *lines, Line *line) {
    Opcode opcode = line->instruction.opcode;
    uint64_t slots = opcode == OP_ALLOCATE ? 0 : line->saved_slots;
    slots |= opcode == OP_SAVE ? slot_bit(operand_of(line, 0).index) : 0;
    bool has_grown = falls_through(opcode) && add_slots(line + 1, slots);
    for (size_t index = 0; slots != 0 && index < line->instruction.operand_count; index++)
        has_grown |= add_slots(labelled_line(lines, operand_of(line, index)), slots);
    return has_grown;
}

/* After two branches have joined, a value may be saved that one of them had saved already. A choice
 * point may still need that slot, so it must get the very same word. */
static bool saves_again(const Line *line) {
    return line->instruction.opcode == OP_SAVE
           && !(slot_bit(operand_of(line, 0).index) & ~line->saved_slots);
}

/* A variable whose cell is an argument changes with that, unless it has been dereferenced. The
 * prelude never relies on this. */
static bool overwrites_argument(const Lines *lines, const Line *line) {
    if (line->instruction.opcode != OP_BUILTIN || is_prelude(lines->block->predicate))
        return false;
    const char *name = operand_of(line, 0).builtin->name;
    return strstr(name, "setarg") || strstr(name, "linkarg");
}

/* Backwards: what will be done with the registers. */

static void add_uses(Uses *uses, Uses more, RegisterSet among) {
    uses->live |= more.live & among;
    uses->inspected |= more.inspected & among;
    uses->pinned |= more.pinned & among;
}

static bool update_uses(const Lines *lines, Line *line) {
    Opcode opcode = line->instruction.opcode;
    RegisterSet read = implied_reads(line), written = 0;
    Uses uses = {0};
    for (size_t index = 0; index < line->instruction.operand_count; index++) {
        DecodedOperand operand = operand_of(line, index);
        if (operand.kind == OPERAND_READ)
            read |= register_bit(operand.index);
        else if (operand.kind == OPERAND_WRITE || operand.kind == OPERAND_FRESH)
            written |= register_bit(operand.index);
        else if (operand.kind == OPERAND_LIVE_REGISTERS)
            read |= members_of(operand.set);
        else if (labelled_line(lines, operand))
            add_uses(&uses, labelled_line(lines, operand)->uses, ~0U);
        else if (operand.kind == OPERAND_PREDICATE && is_self_call(lines->block, operand.predicate))
            uses.inspected |= lines->items[0].uses.inspected & read;
    }
    Uses later = falls_through(opcode) ? line[1].uses : (Uses){0};
    bool is_move = opcode == OP_MOVE;
    bool is_inspected = inspects_its_operands(opcode) || (is_move && later.inspected & written);
    bool is_pinned = saves_again(line) || (is_move && (later.pinned & written || !written));
    add_uses(&uses, later, ~written);
    add_uses(&uses, (Uses){read, is_inspected ? read : 0, is_pinned ? read : 0}, ~0U);
    uses.pinned |= overwrites_argument(lines, line) ? later.live : 0;
    bool has_grown = memcmp(&uses, &line->uses, sizeof uses) != 0;
    line->uses = uses;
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
        for (size_t index = 0; index < lines.count; index++)
            has_grown |= update_slots(&lines, &lines.items[index]);
        for (size_t index = lines.count; index-- > 0;)
            has_grown |= update_uses(&lines, &lines.items[index]);
    }
    return lines;
}
