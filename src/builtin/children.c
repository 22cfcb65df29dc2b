/* children.c: the primitives under the child processes of prelude/grader. Only the first may be
 * called if the client has lent none. */
#include "builtin/builtin.h"
#include "builtin/text.h"
#include "code/block.h"
#include "code/compile.h"
#include <errno.h>
#include <string.h>

static double seconds_of(Term milliseconds) {
    return (double)small_integer_value(milliseconds) / 1000;
}

/* NULL for []. */
static const char *bytes_of(Heap *heap, Term string) {
    Text text;
    return string != ATOM_NIL && expect_text(heap, string, TEXT_ATOMIC, &text) ? text.bytes : NULL;
}

static bool builtin_core_count(Machine *machine, const Term *arguments) {
    const Children *children = &machine->children;
    return children->core_count
           && unify(&machine->heap, arguments[0],
                    make_small_integer(children->core_count(children->context)));
}

static bool builtin_start_child(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *input = bytes_of(heap, arguments[0]);
    int child = machine->children.start(machine->children.context, input, seconds_of(arguments[1]));
    if (child == START_FAILED) {
        Term cause = make_string(heap, repaired_text(&heap->memory, strerror(errno)));
        return unify(heap, arguments[2], BUILD(heap, "failed", cause));
    }
    return child != START_NEEDS_INPUT
           && unify(heap, arguments[2],
                    child == STARTED_AS_CHILD ? atom_named(heap, "us") : make_small_integer(child));
}

static bool builtin_await_child(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    int child;
    const char *told = machine->children.await(machine->children.context, &child);
    if (!told)
        return raise_resource_error(heap, "memory");
    return unify(heap, arguments[0], make_small_integer(child))
           && unify(heap, arguments[1], make_string(heap, repaired_text(&heap->memory, told)));
}

static bool builtin_tell_parent(Machine *machine, const Term *arguments) {
    const char *text = bytes_of(&machine->heap, arguments[0]);
    machine->children.tell(machine->children.context, text);
    return true;
}

static bool builtin_confine_process(Machine *machine, const Term *arguments) {
    machine->children.confine(machine->children.context, seconds_of(arguments[0]),
                              saturated_size((uint64_t)small_integer_value(arguments[1])));
    return true;
}

static bool builtin_lift_run_limits(Machine *machine, const Term *arguments) {
    (void)arguments;
    lift_run_limit(machine, INFERENCES);
    lift_output_limit(&machine->streams);
    set_memory_limit(machine, SIZE_MAX);
    return true;
}

static void compile_if_waiting(Program *program, Predicate *predicate) {
    if (predicate->entry != predicate->stub || predicate->builtin
        || (predicate->flags & (IS_DEFINED | IS_TABLED)) != IS_DEFINED)
        return;
    prepare_predicate(program, predicate);
    scratch_release_all(&program->heap->memory);
}

/* Each round compiles what the one before has linked to. */
static bool builtin_compile_ahead(Machine *machine, const Term *arguments) {
    enum { ROUNDS = 3, LINKED_LIBRARY = IS_LIBRARY | IS_LINKED };
    (void)arguments;
    Program *program = &machine->program;
    for (int round = 0; round < ROUNDS; round++) {
        for (Predicate *predicate = program->first; predicate; predicate = predicate->next)
            if (!is_prelude(predicate) || (predicate->flags & LINKED_LIBRARY) == LINKED_LIBRARY)
                compile_if_waiting(program, predicate);
        for (size_t index = 0; index < SPECIALISATION_BUCKETS; index++)
            for (Specialisation *made = program->specialisations[index]; made; made = made->next)
                compile_if_waiting(program, &made->predicate);
    }
    return true;
}

/* What has been looked up already must be looked up again. */
static bool builtin_note_sought(Machine *machine, const Term *arguments) {
    (void)arguments;
    machine->program.notes_sought = true;
    forget_resolutions(&machine->program);
    discard_user_code(&machine->program);
    return true;
}

static bool may_leave_a_trace(const Predicate *predicate) {
    return predicate->builtin ? predicate->builtin->kind != PURE
                              : is_prelude(predicate) || predicate->flags & IS_TABLED;
}

static bool builtin_newly_sought(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term list = ATOM_NIL;
    Predicate *predicate = machine->program.has_newly_sought ? machine->program.first : NULL;
    for (; predicate; predicate = predicate->next) {
        if ((predicate->flags & (IS_SOUGHT | IS_REPORTED)) != IS_SOUGHT
            || !may_leave_a_trace(predicate))
            continue;
        predicate->flags |= IS_REPORTED;
        Term indicator = make_indicator(heap, predicate->functor);
        list =
            make_list_cell(heap, make_pair(heap, ATOM_COLON, predicate->module, indicator), list);
    }
    machine->program.has_newly_sought = false;
    return unify(heap, arguments[0], list);
}

const Builtin children_builtins[] = {
    {"$core_count", 1, builtin_core_count, DETERMINISTIC, "-Count",
     "How many processes can run at once. Fails if none can be started."},
    {"$start_child", 3, builtin_start_child, DETERMINISTIC, "+Input, +Milliseconds, -Child",
     "Child is a number, `us` or failed(Why). Input [] asks for a copy, and fails if none can be."},
    {"$await_child", 2, builtin_await_child, DETERMINISTIC, "-Child, -Text",
     "Child has ended, and has told this Text."},
    {"$tell_parent", 1, builtin_tell_parent, DETERMINISTIC, "+Text",
     "Sends Text. With [], stops the clock that the parent keeps."},
    {"$confine_process", 2, builtin_confine_process, DETERMINISTIC, "+Milliseconds, +Bytes",
     "Sets the kernel's limits, for good."},
    {"$lift_run_limits", 0, builtin_lift_run_limits, DETERMINISTIC, "",
     "Ends the run's limits on inferences, output and memory."},
    {"$compile_ahead", 0, builtin_compile_ahead, DETERMINISTIC, "",
     "Compiles the program and the libraries that it calls, lest each copy of the process do so."},
    {"$note_sought", 0, builtin_note_sought, DETERMINISTIC, "",
     "From now on, each predicate that is looked up for a program is noted."},
    {"$newly_sought", 1, builtin_newly_sought, DETERMINISTIC, "-List",
     "Each Module:Name/Arity among those that may not be pure, and has not been listed before."},
    {0},
};
