/* choices.c: attempts, choice points and cuts. They lie on the stack just as the emulator's do. */
#include "native/translator.h"

/* It also leaves the newest choice point in FIRST. */
void push_on_stack(Translator *translator, size_t bytes) {
    Output *out = translator->out;
    pop_spent_choice(translator);
    write_stack_top(out);
    cpu_operate_word(out, SUBTRACT, in(SCRATCH), bytes);
    cpu_operate(out, COMPARE, in(SCRATCH), FIELD(stack.alarm));
    cpu_jump_if(out, BELOW, hand_back_target(translator));
}

static void push_new_choice(Translator *translator, size_t count) {
    Output *out = translator->out;
    push_on_stack(translator, sizeof(Choice) + count * sizeof(Term));
    cpu_move_word(out, MEMBER(SCRATCH, Choice, count), count);
    if (translator->known.stage == ATTEMPT_NOTED) {
        write_choice_point(out, FIELD(heap.boundary), FIELD(stack.attempt.trail_top));
    } else {
        write_choice_point(out, in(TOP), FIELD(heap.trail_top));
        cpu_move(out, FIELD(heap.boundary), in(TOP));
    }
}

static void push_choice_point(Translator *translator, Line *alternative, size_t count) {
    Output *out = translator->out;
    Knowledge *known = &translator->known;
    if (known->spent != count) {
        push_new_choice(translator, count);
    } else {
        cpu_move(out, in(SCRATCH), FIELD(stack.choice));
        if (translator->line->instruction.opcode == OP_CHOICE)
            write_member(out, offsetof(Choice, continuation), in(CONTINUATION));
    }
    cpu_move_word(out, in(FIRST), WORD_OF(alternative->instruction.start));
    write_member(out, offsetof(Choice, alternative), in(FIRST));
    for (size_t index = 0; index < count; index++)
        write_member(out, offsetof(Choice, registers) + index * sizeof(Term),
                     register_place(index));
    if (known->stage != ATTEMPT_NOTED)
        replace_facts(known, FRESH, UNBOUND);
    known->spent = NONE_SPENT;
    end_attempt(known);
    open_door(translator, alternative, count);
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
    pop_spent_choice(translator);
    Value level = fetch(translator, operand(translator, 0), FIRST);
    cpu_move_sum(out, FIRST, level.held, -TAG_HEADER);
    cpu_operate(out, COMPARE, FIELD(stack.watched), in(FIRST));
    cpu_jump_if(out, BELOW, hand_back_target(translator));
    write_set_choice(out, FIRST);
}

/* In a large decision tree, a clause is tried with many different alternatives. */
static bool has_many_alternatives(const Line *clause) {
    enum { MANY = 2 };
    size_t count = 0;
    for (const Version *version = clause->versions; version; version = version->next)
        count += version->known.stage == ATTEMPT_PLANNED;
    return count >= MANY;
}

static void try_clause(Translator *translator) {
    Knowledge *known = &translator->known;
    size_t arity = functor_arity(translator->lines.block->predicate->functor);
    if (known->spent != arity)
        pop_spent_choice(translator);
    if (is_long_block(translator) && has_many_alternatives(labelled_line(translator, 0))) {
        push_choice_point(translator, labelled_line(translator, 1), arity);
        known->stage = ATTEMPT_PUSHED;
        known->kept = arity;
    } else {
        plan_attempt(translator, labelled_line(translator, 1), arity);
    }
}

static void commit(Translator *translator) {
    Knowledge *known = &translator->known;
    if (known->stage == ATTEMPT_NOTED && known->spent == NONE_SPENT)
        cpu_move(translator->out, FIELD(heap.boundary), FIELD(stack.attempt.boundary));
    else if (known->stage == ATTEMPT_NOTED)
        pop_spent_choice(translator);
    else if (known->stage == ATTEMPT_PUSHED)
        write_pop(translator->out);
    end_attempt(known);
}

static void get_level(Translator *translator) {
    cpu_move(translator->out, in(FIRST), FIELD(stack.choice));
    if (translator->known.spent != NONE_SPENT || translator->known.stage == ATTEMPT_PUSHED)
        cpu_move(translator->out, in(FIRST), MEMBER(FIRST, Choice, previous));
    set_register(translator, operand(translator, 0).index, FIRST, TAG_HEADER, UNKNOWN);
}

Line *translate_choice(Translator *translator) {
    Output *out = translator->out;
    Knowledge *known = &translator->known;
    const Line *line = translator->line;
    switch (line->instruction.opcode) {
    case OP_TRY: try_clause(translator); return labelled_line(translator, 0);
    case OP_ATTEMPT: plan_attempt(translator, labelled_line(translator, 0), SIZE_MAX); break;
    case OP_TRY_DEEP:
        push_choice_point(translator, labelled_line(translator, 1), operand(translator, 2).number);
        return labelled_line(translator, 0);
    case OP_CHOICE:
        cpu_move_word(out, in(CONTINUATION), WORD_OF(line->instruction.start + SIZE_CHOICE));
        push_choice_point(translator, labelled_line(translator, 0), 0);
        break;
    case OP_NECK:
        if (known->alternative)
            push_choice_point(translator, known->alternative, operand(translator, 0).number);
        end_attempt(known);
        break;
    case OP_COMMIT: commit(translator); break;
    case OP_GET_LEVEL: get_level(translator); break;
    default: cut(translator);
    }
    return next_line(translator);
}
