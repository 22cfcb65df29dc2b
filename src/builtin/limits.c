/* limits.c: the primitives under limits, holds, the sandbox and halt/1 (see machine/limits.h). */
#include "builtin/streams.h"

/* The prelude gives a count that is not negative. One beyond any run is as good as none. */
static int64_t amount_of(Term count) {
    return is_small_integer(count) ? small_integer_value(count) : NEVER;
}

static bool builtin_impose(Machine *machine, const Term *arguments) {
    static const char *const kinds[] = {
        [LIMIT_INFERENCES] = "inferences", [LIMIT_TIME] = "time", [LIMIT_INSISTENT] = "insistent"};
    int kind = index_of_name(&machine->heap, arguments[0], kinds, COUNT_OF(kinds));
    return unify(&machine->heap, arguments[2],
                 impose_limit(machine, (LimitKind)kind, amount_of(arguments[1])));
}

static bool builtin_renew(Machine *machine, const Term *arguments) {
    renew_limit(machine, arguments[0], amount_of(arguments[1]));
    return true;
}

static bool builtin_has_struck(Machine *machine, const Term *arguments) {
    return has_struck(machine, arguments[0]);
}

static bool builtin_hold(Machine *machine, const Term *arguments) {
    (void)arguments;
    hold_interruptions(machine);
    return true;
}

static bool builtin_lift(Machine *machine, const Term *arguments) {
    (void)arguments;
    lift_innermost(machine);
    return true;
}

static bool builtin_abort_is_final(Machine *machine, const Term *arguments) {
    (void)arguments;
    return machine->limits.is_abort_final;
}

static bool builtin_end_abort(Machine *machine, const Term *arguments) {
    (void)arguments;
    end_abort(machine);
    return true;
}

static bool builtin_on_interrupt(Machine *machine, const Term *arguments) {
    static const char *const modes[] = {[INTERRUPT_ABORTS] = "abort",
                                        [INTERRUPT_ASKS] = "ask",
                                        [INTERRUPT_ASKS_WHILE_TRACING] = "trace_next_call"};
    if (is_atom_named(&machine->heap, arguments[0], "abort_now"))
        interrupt_machine(machine);
    else
        set_interrupt_mode(machine, (InterruptMode)index_of_name(&machine->heap, arguments[0],
                                                                 modes, COUNT_OF(modes)));
    return true;
}

static bool builtin_limit_run(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Streams *streams = &machine->streams;
    int64_t amount = amount_of(arguments[1]);
    if (is_atom_named(heap, arguments[0], "milliseconds"))
        limit_run(machine, TIME, amount < NEVER / 1000 ? amount * 1000 : NEVER);
    else if (is_atom_named(heap, arguments[0], "inferences"))
        limit_run(machine, INFERENCES, amount);
    else if (is_atom_named(heap, arguments[0], "output"))
        limit_output(streams, (uint64_t)amount);
    else if (saturated_size((uint64_t)amount) < machine->budget.memory_limit)
        set_memory_limit(machine, saturated_size((uint64_t)amount));
    return true;
}

/* The edits are one built-in, so that no limit comes between them. What is added stays for good,
 * so it counts as output. */
static bool builtin_revise_last_words(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Streams *streams = &machine->streams;
    for (Term list = arguments[0]; is_list_cell(list); list = tail_of(list)) {
        Term edit = head_of(list), name = name_of(edit);
        size_t part = (size_t)small_integer_value(argument_of(edit, 0));
        Text text;
        if (is_atom_named(heap, name, "drop_line")) {
            last_words_drop_line(streams, part);
            continue;
        }
        if (!expect_text(heap, argument_of(edit, 1), TEXT_ATOMIC, &text))
            return false;
        if (is_atom_named(heap, name, "set"))
            last_words_clear(streams, part);
        else if ((streams->output_bytes += text.length) > streams->output_limit)
            request_attention(heap);
        last_words_add(streams, part, text);
    }
    return true;
}

static bool builtin_sandbox_folder(Machine *machine, const Term *arguments) {
    const char *path = expect_path(&machine->heap, arguments[0]);
    if (path)
        sandbox_add_folder(&machine->streams, path);
    return path != NULL;
}

static bool builtin_sandbox(Machine *machine, const Term *arguments) {
    (void)arguments;
    return sandbox_close(&machine->streams);
}

static bool builtin_halt(Machine *machine, const Term *arguments) {
    enforce_run_limits(machine);
    stop_at_halt(machine, (int)small_integer_value(arguments[0]));
}

const Builtin limits_builtins[] = {
    {"$impose", 3, builtin_impose, DETERMINISTIC, "+Kind, +Amount, -Limit",
     "Starts a limit of inferences, or of microseconds: `time` or `insistent`."},
    {"$renew", 2, builtin_renew, DETERMINISTIC, "+Limit, +Amount", "Allows Amount from now on."},
    {"$has_struck", 1, builtin_has_struck, DETERMINISTIC, "@Ball",
     "A limit that is still in force has thrown Ball."},
    {"$hold", 0, builtin_hold, DETERMINISTIC, "", "Holds back Ctrl-C and the limits in force."},
    {"$lift", 0, builtin_lift, DETERMINISTIC, "", "Ends the innermost limit or hold."},
    {"$abort_is_final", 0, builtin_abort_is_final, PURE, "",
     "Ctrl-C has been caught, and ignored."},
    {"$end_abort", 0, builtin_end_abort, DETERMINISTIC, "", "The prompt has obeyed Ctrl-C."},
    {"$on_interrupt", 1, builtin_on_interrupt, DETERMINISTIC, "+Mode",
     "Ctrl-C is to `abort`, to `ask`, or that and `trace_next_call`; `abort_now` obeys one."},
    {"$limit_run", 2, builtin_limit_run, DETERMINISTIC, "+What, +Amount",
     "Tightens the run's milliseconds, memory, output or inferences."},
    {"$revise_last_words", 1, builtin_revise_last_words, DETERMINISTIC, "+Edits",
     "Each is set(Part, Text), add(Part, Text) or drop_line(Part)."},
    {"$sandbox_folder", 1, builtin_sandbox_folder, DETERMINISTIC, "+Folder",
     "The sandbox, unless it is closed already, will let this be read."},
    {"$sandbox", 0, builtin_sandbox, DETERMINISTIC, "",
     "Closes the sandbox for good. Fails if the platform cannot resolve names."},
    {"$halt", 1, builtin_halt, DETERMINISTIC, "+Status", "Ends the query at once."},
    {0},
};
