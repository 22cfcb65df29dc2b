/* unifying.c: the GET instructions. Each has a path that reads a term, and one that binds.
 *
 * The two end up knowing different things, so they go on in different versions of the next line.
 * A variable with attributes is handed back, since the emulator will have a goal to wake.
 */
#include "native/translator.h"

static void require_plain(Translator *translator, Value variable) {
    if (variable.fact == FRESH)
        return;
    cpu_test(translator->out, variable.held, TAG_ATTRIBUTED);
    cpu_jump_if(translator->out, UNEQUAL, hand_back_target(translator));
}

static void bind(Translator *translator, Value variable, Value value) {
    prepare_for_change(translator);
    move_value(translator, at(variable.held, 0), value);
    if (variable.fact != FRESH)
        write_trail(translator->out, variable.held);
    forget_variables(&translator->known);
}

/* Unifying two terms. */

static void pass_both(Translator *translator, Value left, Value right) {
    bool is_swapped = left.held == SECOND || right.held == FIRST; /* The order does not matter. */
    move_value(translator, in(FIRST), is_swapped ? right : left);
    move_value(translator, in(SECOND), is_swapped ? left : right);
}

static void call_unify(Translator *translator, Value left, Value right) {
    prepare_for_change(translator);
    pass_both(translator, left, right);
    cpu_call(translator->out, routine(translator, ROUTINE_UNIFY));
    forget_variables(&translator->known);
    act_on_verdict(translator, failure_target(translator), hand_back_target(translator));
}

/* Only for two variables is it worth a call to find which to bind. */
static void bind_or_call_unify(Translator *translator, Value variable, Value value) {
    Output *out = translator->out;
    if (says_unbound(value.fact)) {
        call_unify(translator, variable, value);
        return;
    }
    prepare_for_change(translator);
    Knowledge before = translator->known;
    Target done = new_target(out);
    if (!says_bound(value.fact)) {
        Target both = new_target(out);
        begin_aside(out, both);
        call_unify(translator, variable, value);
        cpu_jump(out, done);
        end_aside(out);
        require_bound(translator, &value, both);
    }
    require_plain(translator, variable);
    bind(translator, variable, value);
    place_target(out, done);
    translator->known = before;
    forget_variables(&translator->known);
}

typedef void Action(Translator *translator, Value first, Value second);

/* An action that may bind, written aside. It cannot come back to code that has not prepared for a
 * change. There it only prepares, and has another version start the line again. */
static Target binding_target(Translator *translator, Action *action, Value first, Value second,
                             Target done) {
    Knowledge known = translator->known;
    Target start = new_target(translator->out);
    begin_aside(translator->out, start);
    if (!is_ready_for_change(&known)) {
        prepare_for_change(translator);
        if (action == bind_or_call_unify)
            learn(translator, &first, UNBOUND);
        done = line_target(translator, translator->line);
    } else {
        action(translator, first, second);
    }
    cpu_jump(translator->out, done);
    end_aside(translator->out);
    translator->known = known;
    return start;
}

/* Both are bound. Two different words can unify only if they are compounds or boxes. */
static void unify_bound(Translator *translator, Value left, Value right, Target done) {
    Output *out = translator->out;
    operate_on_value(translator, COMPARE, left.held, right);
    Target failure = failure_target(translator);
    if (says_immediate(left.fact) || says_immediate(right.fact)) {
        cpu_jump_if(out, UNEQUAL, failure);
        return;
    }
    Target deep = binding_target(translator, call_unify, left, right, done);
    cpu_jump_if(out, EQUAL, done);
    write_immediate_test(out, left.held);
    cpu_jump_if(out, EQUAL, failure);
    if (translator->known.stage == ATTEMPT_PLANNED) { /* Most fail, and then need no undoing. */
        cpu_move(out, in(SCRATCH), in(left.held));
        cpu_operate(out, EXCLUSIVE_OR, in(SCRATCH), in(right.held));
        cpu_test(out, SCRATCH, TAG_MASK);
        cpu_jump_if(out, UNEQUAL, failure);
        pass_both(translator, left, right);
        cpu_call(out, routine(translator, ROUTINE_MAY_UNIFY));
        cpu_jump_if(out, BELOW, failure);
    }
    cpu_jump(out, deep);
}

static int certainty(Fact fact) { return is_immediate(fact) ? 2 : says_bound(fact); }

/* One of them may be in FIRST, and the other in SECOND. */
static void unify_values(Translator *translator, Value left, Value right) {
    if (certainty(left.fact) > certainty(right.fact)) {
        unify_values(translator, right, left);
        return;
    }
    if (says_unbound(left.fact) || says_unbound(right.fact)) {
        bool is_left = says_unbound(left.fact);
        bind_or_call_unify(translator, is_left ? left : right, is_left ? right : left);
        return;
    }
    Knowledge before = translator->known;
    Target done = new_target(translator->out);
    if (!says_bound(right.fact))
        require_bound(translator, &right,
                      binding_target(translator, bind_or_call_unify, right, left, done));
    if (says_bound(left.fact)) {
        if (is_immediate(left.fact))
            move_value(translator, in(left.held), left);
        unify_bound(translator, left, right, done);
    } else {
        Target unbound = binding_target(translator, bind_or_call_unify, left, right, done);
        if (is_immediate(right.fact)) {
            require_key(translator, &left, right.fact, unbound, failure_target(translator));
        } else {
            require_bound(translator, &left, unbound);
            unify_bound(translator, left, right, done);
        }
    }
    place_target(translator->out, done);
    if (is_ready_for_change(&before)) { /* The paths that bind have joined this one. */
        translator->known = before;
        forget_variables(&translator->known);
    }
}

Line *translate_get_value(Translator *translator) {
    Value left = fetch(translator, operand(translator, 0), FIRST);
    unify_values(translator, left, fetch(translator, operand(translator, 1), SECOND));
    return next_line(translator);
}

/* Matching a term against a constant or a pattern. */

static void bind_subject(Translator *translator, Value variable, Term key) {
    require_plain(translator, variable);
    if (is_immediate(key)) {
        bind(translator, variable, (Value){SECOND, key, NO_HOME});
        return;
    }
    Pattern pattern = pattern_of(translator->line);
    fill_known_cells(translator, pattern);
    cpu_move_sum(translator->out, SECOND, TOP, pattern_tag(pattern));
    bind(translator, variable, (Value){SECOND, BOUND, NO_HOME});
    fill_fresh_cells(translator, pattern);
}

static bool is_taken_out(DecodedOperand argument) {
    return argument.kind == OPERAND_WRITE || argument.kind == OPERAND_FRESH;
}

/* Unifying uses FIRST, so a subject that is there waits in a spare word. */
static void unify_arguments(Translator *translator, Value subject, Pattern pattern) {
    Output *out = translator->out;
    bool is_spared = false;
    for (size_t index = 0; index < functor_arity(pattern.functor); index++) {
        DecodedOperand argument = operand(translator, pattern.first_operand + index);
        if (is_taken_out(argument))
            continue;
        if (subject.held == FIRST && !is_spared)
            cpu_move(out, SPARE(0), in(FIRST));
        is_spared = subject.held == FIRST;
        cpu_move(out, in(SECOND),
                 argument_cell(pattern, subject.held, -(int64_t)pattern_tag(pattern), index));
        unify_values(translator, (Value){SECOND, UNKNOWN, NO_HOME},
                     fetch(translator, argument, FIRST));
        if (is_spared)
            cpu_move(out, in(FIRST), SPARE(0));
    }
}

/* One of them may go to the subject's own register, and so must be the last. */
static void take_arguments_out(Translator *translator, Value subject, Pattern pattern) {
    for (int is_last = 0; is_last <= 1; is_last++) {
        for (size_t index = 0; index < functor_arity(pattern.functor); index++) {
            DecodedOperand argument = operand(translator, pattern.first_operand + index);
            if (!is_taken_out(argument) || (argument.index == subject.home) != is_last)
                continue;
            Place cell =
                argument_cell(pattern, subject.held, -(int64_t)pattern_tag(pattern), index);
            if (is_needed(translator, argument.index))
                load_register(translator, argument.index, cell);
            else
                set_fact(&translator->known, argument.index, UNKNOWN);
        }
    }
}

static void read_subject(Translator *translator, Value subject, Term key, Target unbound) {
    if (subject.fact != key)
        require_key(translator, &subject, key, unbound, failure_target(translator));
    if (!is_immediate(key)) {
        unify_arguments(translator, subject, pattern_of(translator->line));
        take_arguments_out(translator, subject, pattern_of(translator->line));
    }
}

/* Writes one of the two paths aside, for a subject that has been dereferenced. */
static Target other_path(Translator *translator, Value subject, Term key, bool binds) {
    Knowledge known = translator->known;
    Target start = new_target(translator->out);
    begin_aside(translator->out, start);
    if (binds) {
        bind_subject(translator, subject, key);
    } else {
        learn(translator, &subject, BOUND);
        read_subject(translator, subject, key, NO_TARGET);
    }
    cpu_jump(translator->out, line_target(translator, next_line(translator)));
    end_aside(translator->out);
    translator->known = known;
    return start;
}

static Line *match(Translator *translator, Term key) {
    Value subject = fetch(translator, operand(translator, 0), FIRST);
    if (rules_out(subject.fact, key))
        return backtrack(translator);
    if (subject.fact == UNKNOWN && is_likely_output(translator, operand(translator, 0).index))
        require_unbound(translator, &subject, other_path(translator, subject, key, false));
    if (says_unbound(subject.fact))
        bind_subject(translator, subject, key);
    else if (says_bound(subject.fact))
        read_subject(translator, subject, key, NO_TARGET);
    else
        read_subject(translator, subject, key, other_path(translator, subject, key, true));
    return next_line(translator);
}

Line *translate_get_constant(Translator *translator) {
    return match(translator, operand(translator, 1).term);
}

Line *translate_match(Translator *translator) {
    return match(translator, pattern_of(translator->line).functor);
}
