/* control.c: the primitives under cut, catch/3, cleanup and findall/3 in the prelude. */
#include "builtin/builtin.h"

static bool builtin_level(Machine *machine, const Term *arguments) {
    return unify(&machine->heap, arguments[0], level_term(machine->stack.choice));
}

/* The level is looked for, so that no integer can pass for one. */
static bool builtin_cut(Machine *machine, const Term *arguments) {
    Choice *level = machine->stack.choice;
    while (level->previous && level_term(level) != arguments[0])
        level = level->previous;
    if (!level->previous)
        return raise_domain_error(&machine->heap, "choice_point", arguments[0]);
    cut_to(machine, level);
    return true;
}

static bool builtin_catch(Machine *machine, const Term *arguments) {
    push_catcher(machine, arguments);
    return true;
}

static bool builtin_leave_catch(Machine *machine, const Term *arguments) {
    (void)arguments;
    pop_catcher_if_newest(machine);
    return true;
}

static bool builtin_throw(Machine *machine, const Term *arguments) {
    return is_variable(arguments[0]) ? raise_instantiation_error(&machine->heap)
                                     : raise_ball(&machine->heap, arguments[0], true);
}

static bool builtin_rethrow(Machine *machine, const Term *arguments) {
    return raise_ball(&machine->heap, arguments[0], false);
}

static bool builtin_error_trail(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const StoredTerm *goal = machine->exception.goal;
    return unify(heap, arguments[0], goal ? restore_term(heap, goal) : ATOM_NIL)
           && unify(heap, arguments[1], backtrace_frames(machine));
}

static bool builtin_await_cleanup(Machine *machine, const Term *arguments) {
    push_cleanup(machine, arguments[0]);
    return true;
}

static bool builtin_delimiter(Machine *machine, const Term *arguments) {
    return unify(&machine->heap, arguments[2], make_delimiter(machine, arguments[0], arguments[1]));
}

static bool builtin_shift(Machine *machine, const Term *arguments) {
    return shift_to_delimiter(machine, arguments[0]);
}

static bool builtin_resume_frame(Machine *machine, const Term *arguments) {
    return resume_frame(machine, arguments[0], arguments[1]);
}

static bool builtin_schedule(Machine *machine, const Term *arguments) {
    schedule_goal(&machine->heap, arguments[0]);
    return true;
}

static bool builtin_strip_module(Machine *machine, const Term *arguments) {
    Term module = ATOM_USER, plain = strip_module(arguments[0], &module);
    return unify_output(&machine->heap, arguments[1], module)
           && unify_output(&machine->heap, arguments[2], plain);
}

static bool builtin_findall_start(Machine *machine, const Term *arguments) {
    if (machine->heap.strict && !expect_list_or_partial_list(&machine->heap, arguments[0]))
        return false;
    solutions_begin(&machine->heap, &machine->solutions, machine->stack.choice);
    return true;
}

static bool builtin_findall_add(Machine *machine, const Term *arguments) {
    solutions_add(&machine->heap, &machine->solutions, arguments[0]);
    return true;
}

static bool builtin_findall_collect(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    return unify(heap, arguments[0], solutions_end(heap, &machine->solutions, arguments[1]));
}

const Builtin control_builtins[] = {
    {"throw", 1, builtin_throw, DETERMINISTIC, "+Ball",
     "Abandons the running goals, up to a catch/3 that matches a copy of Ball."},
    {"strip_module", 3, builtin_strip_module, PURE, ":Term, -Module, -Plain",
     "Term is Plain in Module."},
    {"shift", 1, builtin_shift, NONDETERMINISTIC, "+Ball",
     "Leaves the nearest reset/3 that matches Ball, and hands it the rest of its goal."},
    {"$delimiter", 3, builtin_delimiter, DETERMINISTIC, "?Ball, ?Continuation, -Delimiter",
     "The term by which shift/1 knows the frame of a reset/3."},
    {"$resume_frame", 2, builtin_resume_frame, NONDETERMINISTIC, "+Frame, +Level",
     "Goes on with a frame that shift/1 has captured."},
    {"$level", 1, builtin_level, DETERMINISTIC, "-Level", "The newest choice point."},
    {"$cut", 1, builtin_cut, DETERMINISTIC, "+Level", "Removes the choice points after it."},
    {"$catch", 3, builtin_catch, NONDETERMINISTIC, "?Catcher, -Outcome, +Recovery",
     "Succeeds, and again with Outcome bound on catching a ball."},
    {"$leave_catch", 0, builtin_leave_catch, DETERMINISTIC, "",
     "Removes this clause's catcher, unless there are choice points after it."},
    {"$rethrow", 1, builtin_rethrow, DETERMINISTIC, "+Ball",
     "As throw/1, keeping the trail of the last exception."},
    {"$error_trail", 2, builtin_error_trail, DETERMINISTIC, "-Goal, -Frames",
     "The built-in goal (or []) and the calls of the last exception."},
    {"$await_cleanup", 1, builtin_await_cleanup, NONDETERMINISTIC, "+Goal",
     "Leaves a choice point whose end runs Goal."},
    {"$schedule", 1, builtin_schedule, DETERMINISTIC, "+Goal", "Runs Goal next."},
    {"$findall_start", 1, builtin_findall_start, DETERMINISTIC, "@List",
     "Starts collecting answers."},
    {"$findall_add", 1, builtin_findall_add, DETERMINISTIC, "+Answer", "Keeps a copy."},
    {"$findall_collect", 2, builtin_findall_collect, DETERMINISTIC, "-List, ?Tail",
     "Takes the answers kept since the last start."},
    {0},
};
