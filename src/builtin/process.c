/* process.c: what the prompt asks of the terminal, which the client may have lent. */
#include "builtin/streams.h"
#include "syntax/cycles.h"

static bool builtin_catch_interrupts(Machine *machine, const Term *arguments) {
    (void)arguments;
    const Signals *signals = &machine->limits.signals;
    if (signals->catch_interrupts)
        signals->catch_interrupts(signals->context);
    return true;
}

static bool builtin_cycles(Machine *machine, const Term *arguments) {
    return unify(&machine->heap, arguments[1], find_cycles(&machine->heap, arguments[0]));
}

static bool builtin_raw_terminal(Machine *machine, const Term *arguments) {
    Stream *input = machine->streams.user_input;
    bool raw = arguments[0] == atom_named(&machine->heap, "true");
    if (raw)
        stream_gather(input, 0); /* A Ctrl-D that was typed ahead would not survive the change. */
    return (!raw || (input->terminal && stream_is_standard(input)))
           && streams_set_raw(&machine->streams, raw);
}

static bool builtin_typed_ahead(Machine *machine, const Term *arguments) {
    enum { MOST = 64, PATIENCE_MILLISECONDS = 100 };
    Heap *heap = &machine->heap;
    Stream *input = machine->streams.user_input;
    stream_gather(input, arguments[0] == atom_named(heap, "soon") ? PATIENCE_MILLISECONDS : 0);
    Term bytes = ATOM_NIL;
    size_t count = input->length - input->next;
    for (count = count < MOST ? count : MOST; count > 0; count--) {
        unsigned char byte = (unsigned char)input->bytes[input->next + count - 1];
        bytes = make_list_cell(heap, make_small_integer(byte), bytes);
    }
    return unify(heap, arguments[1], bytes);
}

static bool builtin_terminal_columns(Machine *machine, const Term *arguments) {
    const Console *console = &machine->streams.console;
    int columns = console->columns ? console->columns(console->context) : 0;
    return columns > 1 && unify(&machine->heap, arguments[0], make_small_integer(columns));
}

static bool builtin_suspend(Machine *machine, const Term *arguments) {
    (void)arguments;
    if (!stream_flush(machine->streams.user_output))
        return false;
    const Console *console = &machine->streams.console;
    if (console->suspend && !machine->streams.is_sandboxed
        && machine->limits.run_end[TIME] == NEVER)
        console->suspend(console->context); /* It stops the timer's handler, and our parent too. */
    return true;
}

const Builtin process_builtins[] = {
    {"$catch_interrupts", 0, builtin_catch_interrupts, DETERMINISTIC, "",
     "From now on Ctrl-C aborts the running goal, not the process."},
    {"$cycles", 2, builtin_cycles, PURE, "+Term, -Cycles",
     "Cycles are the Head = Body that find_cycles gives for Term."},
    {"$raw_terminal", 1, builtin_raw_terminal, DETERMINISTIC, "+Raw",
     "While Raw is true, the terminal gives single keys and echoes none."},
    {"$typed_ahead", 2, builtin_typed_ahead, DETERMINISTIC, "+When, -Bytes",
     "The first unread Bytes of the terminal, `now` or `soon`."},
    {"$terminal_columns", 1, builtin_terminal_columns, DETERMINISTIC, "-Columns",
     "The width of the window. Fails if it is unknown."},
    {"$suspend", 0, builtin_suspend, DETERMINISTIC, "", "Stops the job, as Ctrl-Z does."},
    {0},
};
