/* process.c: what the prompt asks of the terminal and the process, which the client may have lent.
 */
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
    if (raw) /* A Ctrl-D that was typed ahead would not survive the change. */
        stream_gather(streams_keys(&machine->streams), 0);
    return (!raw || (input->terminal && stream_is_standard(input)))
           && streams_set_raw(&machine->streams, raw);
}

static bool builtin_typed_ahead(Machine *machine, const Term *arguments) {
    enum { MOST = 64, PATIENCE_MILLISECONDS = 100 };
    Heap *heap = &machine->heap;
    Stream *input = streams_keys(&machine->streams);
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

static bool builtin_interrupt(Machine *machine, const Term *arguments) {
    (void)arguments;
    const Console *console = &machine->streams.console;
    if (console->interrupt)
        console->interrupt(console->context);
    else
        interrupt_machine(machine);
    return true;
}

static bool builtin_mark_pastes(Machine *machine, const Term *arguments) {
    (void)arguments;
    const Console *console = &machine->streams.console;
    if (console->mark_pastes)
        console->mark_pastes(console->context);
    return true;
}

static bool builtin_can_edit(Machine *machine, const Term *arguments) {
    (void)arguments;
    return streams_can_edit(&machine->streams);
}

static bool builtin_plain_lines(Machine *machine, const Term *arguments) {
    (void)arguments;
    machine->streams.is_plain = true;
    return true;
}

static bool builtin_last_row(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    LastRow *row = &machine->streams.last_row;
    if (row->length == sizeof row->bytes)
        return false;
    row->bytes[row->length] = '\0';
    return unify(heap, arguments[0], make_string(heap, repaired_text(&heap->memory, row->bytes)));
}

static bool builtin_supply_input(Machine *machine, const Term *arguments) {
    Text text;
    if (!expect_text(&machine->heap, arguments[0], TEXT_ANY, &text))
        return false;
    streams_supply_input(&machine->streams, text.bytes, text.length);
    return true;
}

static bool builtin_input_is_buffered(Machine *machine, const Term *arguments) {
    (void)arguments;
    const Stream *input = machine->streams.user_input;
    return input->next < input->length;
}

static bool builtin_drop_input(Machine *machine, const Term *arguments) {
    (void)arguments;
    streams_drop_input(&machine->streams);
    return true;
}

static bool builtin_can_run_editor(Machine *machine, const Term *arguments) {
    (void)arguments;
    return machine->streams.console.run_editor && !machine->streams.is_sandboxed;
}

static bool builtin_run_editor(Machine *machine, const Term *arguments) {
    const Console *console = &machine->streams.console;
    const char *editor = expect_path(&machine->heap, arguments[0]);
    const char *path = editor ? expect_path(&machine->heap, arguments[1]) : NULL;
    if (!path || !builtin_can_run_editor(machine, arguments))
        return false;
    streams_flush_all(&machine->streams);
    streams_set_raw(&machine->streams, false);
    return console->run_editor(console->context, editor, path,
                               (size_t)small_integer_value(arguments[2]));
}

/* In the sandbox, a program could otherwise choose which files the names of its tests lead to. */
static bool builtin_change_directory(Machine *machine, const Term *arguments) {
    const Console *console = &machine->streams.console;
    const char *path = expect_path(&machine->heap, arguments[0]);
    return path && console->change_directory && !machine->streams.is_sandboxed
           && (console->change_directory(console->context, path)
               || raise_file_error(&machine->heap, "change", "working_directory", arguments[0]));
}

const Builtin process_builtins[] = {
    {"$can_run_editor", 0, builtin_can_run_editor, DETERMINISTIC, "",
     "The client has lent a way to, and there is no sandbox."},
    {"$run_editor", 3, builtin_run_editor, DETERMINISTIC, "+Editor, +File, +Line",
     "Waits for the editor, and fails if that does."},
    {"$change_directory", 1, builtin_change_directory, DETERMINISTIC, "+Folder",
     "Fails in the sandbox, or if the client has not lent its folder."},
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
    {"$interrupt", 0, builtin_interrupt, DETERMINISTIC, "", "Does what Ctrl-C does."},
    {"$mark_pastes", 0, builtin_mark_pastes, DETERMINISTIC, "",
     "The terminal brackets pasted text, for as long as it stays raw."},
    {"$can_edit", 0, builtin_can_edit, DETERMINISTIC, "", "The line editor can be used."},
    {"$plain_lines", 0, builtin_plain_lines, DETERMINISTIC, "", "From now on it cannot."},
    {"$last_row", 1, builtin_last_row, DETERMINISTIC, "-String",
     "What has been sent to the terminal's last line. Fails if that is very long."},
    {"$supply_input", 1, builtin_supply_input, DETERMINISTIC, "+Text",
     "Adds Text to standard input. An empty one stands for its end."},
    {"$input_is_buffered", 0, builtin_input_is_buffered, DETERMINISTIC, "",
     "Some of user_input has arrived and is unread."},
    {"$drop_input", 0, builtin_drop_input, DETERMINISTIC, "",
     "Skips what has arrived of standard input."},
    {0},
};
