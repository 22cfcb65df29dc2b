/* walks.c: unifying two terms, and finding whether they are identical, by one walk over both.
 *
 * It takes small and plain terms only. At a box, a variable with attributes, or a term that may be
 * cyclic for all its length, C starts again from the two roots. What was bound by then stays bound.
 */
#include "native/walks.h"
#include "machine/operands.h"

enum { MOST_COMPOUNDS = 32 };
enum { LEFT_ROOT = 1, RIGHT_ROOT, STACK_BASE, COMPOUNDS_LEFT }; /* Spare words. */

/* Borrowed while it is inside compounds: the next two arguments, and how many pairs there are. */
#define LEFTS held_register(0)
#define RIGHTS held_register(1)
#define REMAINING held_register(2)

typedef struct {
    Output *out;
    Routine routine;
    Target same, different, too_hard;
} Outcomes;

static void write_dereference(Output *out, Register term, Target unbound) {
    Target again = new_target(out), variable = new_target(out);
    place_target(out, again);
    cpu_test(out, term, BOUND_BITS);
    cpu_jump_if(out, EQUAL, variable);
    begin_aside(out, variable);
    write_follow(out, term);
    cpu_jump_if(out, UNEQUAL, again);
    cpu_jump(out, unbound);
    end_aside(out);
}

/* A variable has met another term. */
static void write_meeting(Outcomes to, Register variable, Register value) {
    if (to.routine == ROUTINE_UNIFY) {
        cpu_test(to.out, variable, TAG_ATTRIBUTED);
        cpu_jump_if(to.out, UNEQUAL, to.too_hard);
        cpu_move(to.out, at(variable, 0), in(value));
        write_trail(to.out, variable);
    }
    cpu_jump(to.out, to.routine == ROUTINE_UNIFY ? to.same : to.different);
}

/* FIRST is unbound. Of two plain variables, the newer is bound. */
static void write_left_variable(Outcomes to, Target right_unbound) {
    Output *out = to.out;
    Target both = new_target(out), bind_left = new_target(out);
    write_dereference(out, SECOND, both);
    place_target(out, bind_left);
    write_meeting(to, FIRST, SECOND);
    place_target(out, both);
    cpu_operate(out, COMPARE, in(FIRST), in(SECOND));
    cpu_jump_if(out, EQUAL, to.same);
    cpu_jump_if(out, ABOVE, bind_left);
    cpu_jump(out, right_unbound);
}

/* Deals with FIRST and SECOND, unless they are different pointers with the same tag. */
static void write_leaves(Outcomes to) {
    Output *out = to.out;
    bool skips_variables = to.routine == ROUTINE_MAY_UNIFY;
    Target left_unbound = skips_variables ? to.same : new_target(out);
    Target right_unbound = skips_variables ? to.same : new_target(out);
    write_dereference(out, FIRST, left_unbound);
    write_dereference(out, SECOND, right_unbound);
    cpu_move(out, in(SCRATCH), in(FIRST));
    cpu_operate(out, EXCLUSIVE_OR, in(SCRATCH), in(SECOND));
    cpu_jump_if(out, EQUAL, to.same);
    cpu_test(out, SCRATCH, TAG_MASK);
    cpu_jump_if(out, UNEQUAL, to.different);
    write_immediate_test(out, FIRST);
    cpu_jump_if(out, EQUAL, to.different);
    if (skips_variables)
        return;

    begin_aside(out, left_unbound);
    write_left_variable(to, right_unbound);
    place_target(out, right_unbound);
    write_meeting(to, SECOND, FIRST);
    end_aside(out);
}

static void write_entering(Outcomes to, Target next_pair, Target finished) {
    Output *out = to.out;
    Target no_list = new_target(out);
    write_tag_test(out, FIRST, TAG_LIST);
    cpu_jump_if(out, UNEQUAL, no_list);
    cpu_move_sum(out, LEFTS, FIRST, -TAG_LIST);
    cpu_move_sum(out, RIGHTS, SECOND, -TAG_LIST);
    cpu_move_word(out, in(REMAINING), 2);
    cpu_jump(out, next_pair);

    place_target(out, no_list);
    cpu_test(out, FIRST, TAG_COMPOUND);
    cpu_jump_if(out, EQUAL, to.too_hard);
    cpu_move(out, in(REMAINING), at(FIRST, -TAG_COMPOUND));
    cpu_operate(out, COMPARE, in(REMAINING), at(SECOND, -TAG_COMPOUND));
    cpu_jump_if(out, UNEQUAL, to.different);
    cpu_move_sum(out, LEFTS, FIRST, sizeof(Term) - TAG_COMPOUND);
    cpu_move_sum(out, RIGHTS, SECOND, sizeof(Term) - TAG_COMPOUND);
    cpu_move_low_half(out, REMAINING, in(REMAINING));
    cpu_shift(out, SHIFT_UNSIGNED, REMAINING, ARITY_SHIFT);
    cpu_jump_if(out, EQUAL, finished);
}

static void push_position(Output *out) {
    cpu_push(out, LEFTS);
    cpu_push(out, RIGHTS);
    cpu_push(out, REMAINING);
}

static void pop_position(Output *out) {
    cpu_pop(out, REMAINING);
    cpu_pop(out, RIGHTS);
    cpu_pop(out, LEFTS);
}

static void write_leaving(Output *out, Target start, Target end) {
    place_target(out, start);
    cpu_move(out, in(STACK), SPARE(STACK_BASE));
    pop_position(out);
    cpu_jump(out, end);
}

/* The compounds that wait for an inner one to be finished lie on the processor's stack. */
static void write_compounds(Outcomes end) {
    Output *out = end.out;
    Outcomes to = {out, end.routine, new_target(out), new_target(out), new_target(out)};
    Target enter = new_target(out), next_pair = new_target(out), finished = new_target(out);
    Target look = new_target(out);
    push_position(out);
    cpu_move(out, SPARE(STACK_BASE), in(STACK));
    cpu_move_word(out, SPARE(COMPOUNDS_LEFT), MOST_COMPOUNDS);
    place_target(out, enter);
    write_entering(to, next_pair, finished);

    place_target(out, next_pair);
    cpu_move(out, in(FIRST), at(LEFTS, 0));
    cpu_move(out, in(SECOND), at(RIGHTS, 0));
    cpu_operate_word(out, ADD, in(LEFTS), sizeof(Term));
    cpu_operate_word(out, ADD, in(RIGHTS), sizeof(Term));
    cpu_operate(out, COMPARE, in(FIRST), in(SECOND));
    cpu_jump_if(out, UNEQUAL, look);
    place_target(out, to.same);
    cpu_operate_word(out, SUBTRACT, in(REMAINING), 1);
    cpu_jump_if(out, UNEQUAL, next_pair);
    place_target(out, finished);
    cpu_operate(out, COMPARE, in(STACK), SPARE(STACK_BASE));
    pop_position(out);
    cpu_jump_if(out, UNEQUAL, next_pair);
    cpu_jump(out, end.same);

    place_target(out, look);
    write_leaves(to);
    cpu_operate_word(out, SUBTRACT, SPARE(COMPOUNDS_LEFT), 1);
    cpu_jump_if(out, EQUAL, to.too_hard);
    cpu_operate_word(out, SUBTRACT, in(REMAINING), 1);
    cpu_jump_if(out, EQUAL, enter);
    push_position(out);
    cpu_jump(out, enter);

    write_leaving(out, to.different, end.different);
    write_leaving(out, to.too_hard, end.too_hard);
}

static void write_verdict(Output *out, Target start, Verdict verdict) {
    place_target(out, start);
    cpu_move_word(out, in(FIRST), verdict);
    cpu_operate_word(out, COMPARE, in(FIRST), VERDICT_SUCCEEDS);
    cpu_return(out);
}

static void write_walk(const Shared *shared, Routine routine, uint64_t function) {
    Output *out = shared->out;
    Outcomes end = {out, routine, new_target(out), new_target(out), new_target(out)};
    begin_routine(shared, routine);
    cpu_move(out, SPARE(LEFT_ROOT), in(FIRST));
    cpu_move(out, SPARE(RIGHT_ROOT), in(SECOND));
    write_leaves(end);
    write_compounds(end);
    write_verdict(out, end.different, VERDICT_FAILS);
    write_verdict(out, end.same, VERDICT_SUCCEEDS);
    place_target(out, end.too_hard);
    cpu_move(out, in(FIRST), SPARE(LEFT_ROOT));
    cpu_move(out, in(SECOND), SPARE(RIGHT_ROOT));
    cpu_move_word(out, in(SCRATCH), function);
    cpu_jump(out, shared->targets[ROUTINE_CALL_C]);
}

static Verdict unify_in_c(Machine *machine, Term left, Term right) {
    return verdict_of(machine, unify_slowly(machine, left, right));
}

static Verdict compare_in_c(Machine *machine, Term left, Term right) {
    return are_identical(machine, dereference(left), dereference(right));
}

/* Whatever is too hard for it may unify. */
static void write_filter(const Shared *shared) {
    Output *out = shared->out;
    Target may = new_target(out);
    Outcomes end = {out, ROUTINE_MAY_UNIFY, may, new_target(out), may};
    begin_routine(shared, ROUTINE_MAY_UNIFY);
    write_compounds(end);
    write_verdict(out, end.different, VERDICT_FAILS);
    write_verdict(out, may, VERDICT_SUCCEEDS);
}

void write_walks(const Shared *shared) {
    write_filter(shared);
    write_walk(shared, ROUTINE_UNIFY, WORD_OF(unify_in_c));
    write_walk(shared, ROUTINE_IDENTICAL, WORD_OF(compare_in_c));
}
