/* children.c: the primitives under prelude/grader/children.pl. Only the first may be called if the
 * client has lent no child processes. */
#include "builtin/builtin.h"
#include "builtin/text.h"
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
    {0},
};
