/* translator.c: writing the versions of a block's lines, from its doors outwards.
 *
 * A version is followed by that of the line which it goes on with, so that there is no jump between
 * them. Whatever else it leads to waits in a queue. Code that nothing leads to is never written.
 */
#include "native/translator.h"

static Line *translate_line(Translator *translator) {
    Opcode opcode = translator->line->instruction.opcode;
    if (is_computation(opcode))
        return translate_computation(translator);
    if (is_comparison(opcode))
        return translate_comparison(translator);
    if (opcode == OP_PUT_FLOAT)
        return translate_put_float(translator);
    if (opcode != OP_LOAD && opcode != OP_PUT_CONSTANT)
        box_floats(translator);
    switch (opcode) {
    case OP_MOVE:
    case OP_LOAD:
    case OP_SAVE:
    case OP_PUT_CONSTANT:
    case OP_FETCH:
    case OP_FILL: return translate_transfer(translator);
    case OP_ALLOCATE:
    case OP_DEALLOCATE: return translate_frame(translator);
    case OP_PUT_VARIABLE:
    case OP_PUT_LIST:
    case OP_PUT_STRUCTURE:
    case OP_PUT_TEMPLATE:
    case OP_QUALIFY: return translate_building(translator);
    case OP_GET_CONSTANT: return translate_get_constant(translator);
    case OP_GET_VALUE: return translate_get_value(translator);
    case OP_GET_LIST_WW:
    case OP_GET_LIST_RW:
    case OP_GET_LIST_WR:
    case OP_GET_LIST_RR:
    case OP_GET_PAIR:
    case OP_GET_STRUCTURE: return translate_match(translator);
    case OP_ARGUMENT: return translate_argument(translator);
    case OP_HAS_TYPE: return translate_type_test(translator);
    case OP_IDENTICAL:
    case OP_NOT_IDENTICAL: return translate_identity(translator);
    case OP_NOT_UNIFIABLE: return translate_not_unifiable(translator);
    case OP_CALL:
    case OP_EXECUTE: return translate_call(translator);
    case OP_CALL_GOAL:
    case OP_EXECUTE_GOAL: return translate_goal_call(translator);
    case OP_PROCEED: return translate_proceed(translator);
    case OP_BUILTIN: return translate_builtin(translator);
    case OP_WAKE: return translate_wake(translator);
    case OP_JUMP: return go_to_label(translator, operand(translator, 0).label);
    case OP_FAIL: return backtrack(translator);
    case OP_SWITCH_LIST:
    case OP_SWITCH_OPEN_LIST: return translate_list_switch(translator);
    case OP_SWITCH_KEY:
    case OP_SWITCH_HASH: return translate_key_switch(translator);
    case OP_SWITCH_ORDER: return translate_order_switch(translator);
    case OP_TRY:
    case OP_TRY_DEEP:
    case OP_ATTEMPT:
    case OP_NECK:
    case OP_COMMIT:
    case OP_CHOICE:
    case OP_GET_LEVEL:
    case OP_CUT: return translate_choice(translator);
    default: return hand_back(translator);
    }
}

static void begin_version(Translator *translator, Version *version) {
    Output *out = translator->out;
    version->is_written = true;
    place_target(out, version->start);
    ARRAY_PUSH(out->memory, translator->marks, (Mark){version->line, section_length(out)});
    translator->line = version->line;
    translator->known = version->known;
    translator->last_exit.target = NO_TARGET;
}

/* Writes versions one after another, until one jumps away or leads to one that is written. */
static void write_path(Translator *translator, Version *version) {
    while (!version->is_written) {
        begin_version(translator, version);
        Line *next = translate_line(translator);
        if (!next)
            return;
        version = find_version(translator, next, translator->known, translator->likelihood);
    }
    cpu_jump(translator->out, version->start);
}

/* Backtracking comes with a spent choice point. The way in from the front makes one, so that the
 * same code serves both. */
static void write_alternative(Translator *translator, Door door, Target back) {
    Output *out = translator->out;
    cpu_move_word(out, in(SECOND), door.spent);
    cpu_call(out, routine(translator, ROUTINE_PUSH_SPENT));
    translator->known = (Knowledge){.spent = NONE_SPENT};
    cpu_jump_if(out, BELOW,
                hand_back_as(translator, door.line->instruction.start, door.line->whole));
    Target restored = new_target(out);
    cpu_jump(out, restored);
    place_target(out, back);
    cpu_operate_word(out, COMPARE, MEMBER(FIRST, Choice, count), door.spent);
    cpu_jump_if(out, UNEQUAL, routine(translator, ROUTINE_POP_AND_GO_ON));
    write_restoring(out, door.spent);
    place_target(out, restored);
}

/* routines.h has a picture of it. Nothing is known of the registers there. */
static void write_door(Translator *translator, size_t number) {
    Output *out = translator->out;
    translator->doors.items[number].start = new_target(out);
    Door door = translator->doors.items[number];
    bool is_alternative = door.spent != NONE_SPENT;
    Target back = is_alternative ? new_target(out) : routine(translator, ROUTINE_POP_AND_GO_ON);
    ARRAY_PUSH(out->memory, translator->marks, (Mark){NULL, section_length(out)});
    cpu_jump(out, back);
    write_number(out, door.line->whole, 1);
    place_target(out, door.start);
    cpu_jump(out, routine(translator, ROUTINE_DOORWAY));
    if (is_alternative)
        write_alternative(translator, door, back);
    write_path(translator,
               find_version(translator, door.line, (Knowledge){.spent = door.spent}, USUAL));
}

/* A decision tree can have very many paths. Past this much code, the rest are left to the emulator,
 * and rare ones much sooner. */
static bool is_within_budget(Translator *translator) {
    enum { LEAST_BYTES = 8192, BYTES_PER_LINE = 400, RARE_SHARE = 8 };
    size_t bytes = translator->lines.count * BYTES_PER_LINE
                   * (translator->hints.needs_more_code ? RARE_SHARE : 1);
    bool is_within = output_length(translator->out)
                     < LEAST_BYTES + (translator->likelihood == RARE ? bytes / RARE_SHARE : bytes);
    translator->is_cut_short |= !is_within;
    return is_within;
}

static void write_queued(Translator *translator, Version *version) {
    if (is_within_budget(translator)) {
        write_path(translator, version);
        return;
    }
    begin_version(translator, version);
    hand_back(translator);
}

/* The doors, and the versions of the likelihood in hand. Each may add more of both. */
static void write_all(Translator *translator) {
    Queue *queue = &translator->queues[translator->likelihood];
    for (size_t taken = 0, doors = 0; taken < queue->count || doors < translator->doors.count;) {
        if (taken < queue->count) {
            Version *version = queue->items[taken++];
            if (!version->is_written)
                write_queued(translator, version);
        } else if (translator->doors.items[doors++].start == NO_TARGET
                   && is_within_budget(translator)) {
            write_door(translator, doors - 1);
        }
    }
}

static bool mentions_floats(const Lines *lines) {
    for (size_t index = 0; index < lines->count; index++)
        if (lines->items[index].instruction.opcode == OP_PUT_FLOAT)
            return true;
    return false;
}

void translate_block(Translator *translator, Output *out, const Native *native, const Block *block,
                     Hints hints) {
    *translator = (Translator){.out = out,
                               .shared = {.out = out, .is_emulated = native->is_emulated},
                               .program = native->program,
                               .hints = hints,
                               .lines = read_lines(out->memory, native->program, block)};
    translator->hints.has_other_numbers |= mentions_floats(&translator->lines);
    for (Routine name = 0; name < ROUTINE_COUNT; name++)
        translator->shared.targets[name] = target_at(out, native->addresses[name]);
    open_door(translator, &translator->lines.items[0], NONE_SPENT);
    write_all(translator);
    translator->likelihood = RARE;
    write_all(translator);
}
