/* limits.c: ending a run that has passed one of its limits.
 *
 * No ball is thrown and no more Prolog runs, so there is nothing for a program to catch or hook.
 * The report allocates nothing and calls only `write`, since a signal handler may have to make it.
 */
#include "code/block.h"
#include "machine/engine.h"
#include "platform/platform.h"

static void say(const char *text) { platform_write(stderr, text, strlen(text)); }

static void say_number(uint64_t number) {
    char digits[24] = "", *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    say(first);
}

/* The program chose the name, so it is clipped, and cannot start a line of its own. */
static void say_atom(Heap *heap, Term atom) {
    char shown[256] = "";
    Text text = atom_text(heap, atom);
    for (size_t index = 0; index < text.length && index < sizeof shown - 1; index++)
        shown[index] = (char)((unsigned char)text.bytes[index] < ' ' ? '?' : text.bytes[index]);
    say(shown);
}

static bool say_place(Machine *machine, const Code *address, bool is_first) {
    const Block *block = block_at(&machine->program, address);
    if (!block || is_prelude(block->predicate))
        return false;
    const Predicate *predicate = block->predicate;
    const Site *site = find_site(&machine->program, address, &predicate);
    say(is_first ? "note: the program was in " : "note: called from ");
    say_atom(&machine->heap, functor_name(predicate->functor));
    say("/");
    say_number(functor_arity(predicate->functor));
    if (site && site->origin.line > 0) {
        say(" at ");
        say_atom(&machine->heap, atom_at(site->origin.file));
        say(":");
        say_number(site->origin.line);
    }
    say("\n");
    return true;
}

static void report(Machine *machine, const char *limit) {
    enum { MOST_PLACES = 5, MOST_FRAMES = 1000 };
    say(machine->streams.standard[2].position.column > 0 ? "\nerror: the " : "error: the ");
    say(limit);
    say(" limit was exceeded\n");
    const Code *address = machine->continuation, *last = NULL;
    const Frame *frame = machine->frame;
    for (int depth = 0, shown = 0; frame && depth < MOST_FRAMES && shown < MOST_PLACES; depth++) {
        if (address == machine->routines.resume) {
            address = ((const Suspension *)frame)->resume;
            const Predicate *caller;
            if (find_site(&machine->program, address - SIZE_WAKE, &caller))
                address -= SIZE_WAKE;
        }
        if (address != last)
            shown += say_place(machine, last = address, shown == 0);
        address = frame->continuation;
        frame = frame->previous;
    }
}

_Noreturn void stop_at_limit(Machine *machine, const char *limit) {
    streams_flush_all(&machine->streams);
    report(machine, limit);
    machine_halt(machine, EXIT_LIMIT);
}

void enforce_limits(Machine *machine) {
    if (machine->streams.output_bytes > machine->streams.output_limit)
        stop_at_limit(machine, "output");
    if (machine->inferences > machine->last_inference)
        stop_at_limit(machine, "inference");
    if (platform_timer_has_rung() && platform_wall_seconds() >= machine->end_time)
        stop_at_limit(machine, "time");
}

static void write_buffer(const Stream *stream) {
    if (stream->file && !stream_is_input(stream))
        platform_write(stream->file, stream->bytes, stream->length);
}

/* For a machine that does not attend. If the first attempt blocks, the second skips the output. */
static void last_words(void *context, int attempt) {
    Machine *machine = context;
    if (attempt == 0) {
        write_buffer(&machine->streams.standard[1]);
        for (size_t index = 0; index < machine->streams.opened_count; index++)
            write_buffer(machine->streams.opened[index]);
    }
    report(machine, "time");
    say("note: it was busy in one built-in, or waiting to write\n");
}

void limit_run_time(Machine *machine, double seconds) {
    double end = platform_wall_seconds() + seconds;
    if (!(end < machine->end_time))
        return;
    machine->end_time = end;
    platform_set_end(end, EXIT_LIMIT, last_words, machine);
    set_deadline(machine, machine->deadline);
}
