/* choices.c: attempts, choice points and cuts. They lie on the stack just as the emulator's do. */
#include "native/translator.h"

/* It also leaves the newest choice point in FIRST. */
void push_on_stack(Translator *translator, size_t bytes) {
    Output *out = translator->out;
    cpu_move(out, in(FIRST), FIELD(stack.choice));
    cpu_move(out, in(SCRATCH), in(FRAME));
    cpu_operate(out, COMPARE, in(FIRST), in(FRAME));
    cpu_move_if(out, BELOW, SCRATCH, in(FIRST));
    cpu_operate_word(out, SUBTRACT, in(SCRATCH), bytes);
    cpu_operate(out, COMPARE, in(SCRATCH), FIELD(stack.alarm));
    cpu_jump_if(out, BELOW, hand_back_target(translator));
}

/* The choice point is in SCRATCH, so what is not in a register goes through FIRST. */
static void fill_member(Output *out, size_t offset, Place source) {
    if (source.is_memory)
        cpu_move(out, in(FIRST), source);
    cpu_move(out, at(SCRATCH, (int64_t)offset), source.is_memory ? in(FIRST) : source);
}

static void push_choice_point(Translator *translator, Line *alternative, size_t count) {
    Output *out = translator->out;
    bool is_noted = translator->known.stage == ATTEMPT_NOTED;
    push_on_stack(translator, sizeof(Choice) + count * sizeof(Term));
    cpu_move(out, FIELD(stack.choice), in(SCRATCH));
    fill_member(out, offsetof(Choice, previous), in(FIRST));
    cpu_move_word(out, in(FIRST), WORD_OF(alternative->instruction.start));
    fill_member(out, offsetof(Choice, alternative), in(FIRST));
    fill_member(out, offsetof(Choice, frame), in(FRAME));
    fill_member(out, offsetof(Choice, continuation), in(CONTINUATION));
    fill_member(out, offsetof(Choice, heap_top), is_noted ? FIELD(heap.boundary) : in(TOP));
    fill_member(out, offsetof(Choice, trail_top),
                is_noted ? FIELD(stack.attempt.trail_top) : FIELD(heap.trail_top));
    cpu_move_word(out, MEMBER(SCRATCH, Choice, count), count);
    for (size_t index = 0; index < count; index++)
        fill_member(out, offsetof(Choice, registers) + index * sizeof(Term), register_place(index));
    if (!is_noted) {
        cpu_move(out, FIELD(heap.boundary), in(TOP));
        replace_facts(&translator->known, FRESH, UNBOUND);
    }
    open_door(translator, alternative);
    end_attempt(&translator->known);
}

static Line *labelled_line(const Translator *translator, size_t index) {
    return line_at(&translator->lines, operand(translator, index).label);
}

static void plan_attempt(Translator *translator, Line *alternative, size_t kept) {
    Knowledge *known = &translator->known;
    replace_facts(known, FRESH, UNBOUND);
    known->stage = ATTEMPT_PLANNED;
    known->alternative = alternative;
    known->kept = kept;
}

static void cut(Translator *translator) {
    Output *out = translator->out;
    Value level = fetch(translator, operand(translator, 0), FIRST);
    cpu_move_sum(out, FIRST, level.held, -TAG_HEADER);
    cpu_operate(out, COMPARE, FIELD(stack.watched), in(FIRST));
    cpu_jump_if(out, BELOW, hand_back_target(translator));
    write_set_choice(out, FIRST);
}

Line *translate_choice(Translator *translator) {
    Output *out = translator->out;
    Knowledge *known = &translator->known;
    const Line *line = translator->line;
    switch (line->instruction.opcode) {
    case OP_TRY:
        plan_attempt(translator, labelled_line(translator, 1),
                     functor_arity(translator->lines.block->predicate->functor));
        return labelled_line(translator, 0);
    case OP_ATTEMPT: plan_attempt(translator, labelled_line(translator, 0), SIZE_MAX); break;
    case OP_TRY_DEEP:
        push_choice_point(translator, labelled_line(translator, 1), operand(translator, 2).number);
        return labelled_line(translator, 0);
    case OP_CHOICE:
        cpu_move_word(out, in(CONTINUATION), WORD_OF(line->instruction.start + SIZE_CHOICE));
        push_choice_point(translator, labelled_line(translator, 0), 0);
        break;
    case OP_NECK:
        if (known->stage != NO_ATTEMPT)
            push_choice_point(translator, known->alternative, operand(translator, 0).number);
        break;
    case OP_COMMIT:
        if (known->stage == ATTEMPT_NOTED)
            cpu_move(out, FIELD(heap.boundary), FIELD(stack.attempt.boundary));
        end_attempt(known);
        break;
    case OP_GET_LEVEL:
        cpu_move(out, in(FIRST), FIELD(stack.choice));
        set_register(translator, operand(translator, 0).index, FIRST, TAG_HEADER, UNKNOWN);
        break;
    default: cut(translator);
    }
    return next_line(translator);
}
