/* limit_report.c: saying where a run was when it passed one of its limits, or at Ctrl-C.
 *
 * It is written in C, so there is nothing for a program to catch or hook. The report allocates
 * nothing and goes straight to the client, since a signal handler may have to make it.
 */
#include "code/block.h"
#include "machine/engine.h"

static void say(Machine *machine, const char *text) {
    stream_send(&machine->streams.standard[STANDARD_ERROR], text, strlen(text));
}

static void say_number(Machine *machine, uint64_t number) {
    char digits[24] = "", *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    say(machine, first);
}

/* The program chose the name, so it is clipped, and cannot start a line of its own. */
static void say_atom(Machine *machine, Term atom) {
    char shown[256] = "";
    Text text = atom_text(&machine->heap, atom);
    for (size_t index = 0; index < text.length && index < sizeof shown - 1; index++)
        shown[index] = (char)((unsigned char)text.bytes[index] < ' ' ? '?' : text.bytes[index]);
    say(machine, shown);
}

/* False if the address is in none of the program's own clauses. */
static bool say_place(Machine *machine, const Code *address, bool is_first) {
    const Block *block = block_at(&machine->program, address);
    if (!block || is_prelude(block->predicate) || block->predicate->flags & IS_GENERATED)
        return false;
    const Predicate *predicate = block->predicate;
    const Site *site = find_site(&machine->program, address, &predicate);
    say(machine, is_first ? "note: the program was in " : "note: called from ");
    if (is_private_atom(&machine->heap, functor_name(predicate->functor))) {
        say(machine, "a goal"); /* Such as the body of a test, which the prelude has named. */
    } else {
        say_atom(machine, functor_name(predicate->functor));
        say(machine, "/");
        say_number(machine, functor_arity(predicate->functor));
    }
    if (site && site->origin.line > 0) {
        say(machine, " at ");
        say_atom(machine, atom_at(site->origin.file));
        say(machine, ":");
        say_number(machine, site->origin.line);
    }
    say(machine, "\n");
    return true;
}

/* A suspension interrupted either the start of a predicate, or the WAKE after a built-in. */
static const Code *suspended_at(const Machine *machine, const Frame *frame) {
    const Code *resume = ((const Suspension *)frame)->resume;
    const Predicate *caller;
    return find_site(&machine->program, resume - SIZE_WAKE, &caller) ? resume - SIZE_WAKE : resume;
}

static void say_places(Machine *machine) {
    enum { MOST_PLACES = 5, MOST_FRAMES = 1000 };
    const Code *address = machine->stack.continuation, *last = NULL;
    const Frame *frame = machine->stack.frame;
    for (int depth = 0, shown = 0; frame && depth < MOST_FRAMES && shown < MOST_PLACES; depth++) {
        if (address == machine->routines.resume)
            address = suspended_at(machine, frame);
        if (address != last)
            shown += say_place(machine, last = address, shown == 0);
        address = frame->continuation;
        frame = frame->previous;
    }
}

void report_place(Machine *machine) {
    streams_flush_standard(&machine->streams);
    say(machine, "\n"); /* The terminal has echoed the key. */
    say_places(machine);
}

void report_limit(Machine *machine, const char *limit) {
    bool is_in_line = machine->streams.standard[STANDARD_ERROR].position.column > 0;
    say(machine, is_in_line ? "\nerror: the " : "error: the ");
    say(machine, limit);
    say(machine, " limit was exceeded\n");
    say_places(machine);
}

void report_being_stuck(Machine *machine, bool with_output) {
    if (with_output) {
        streams_rescue_output(&machine->streams, false, NULL);
        last_words_say(&machine->streams);
    }
    report_limit(machine, "time");
    say(machine, "note: it was busy in one built-in, or waiting to write\n");
}
