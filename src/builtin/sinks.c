/* sinks.c: telling a sink from a stream, and the primitives under with_output_to/2. */
#include "builtin/sinks.h"

static unsigned sink_kind(const Heap *heap, Term term) {
    if (!is_structure(term) || arity_of(term) == 0 || arity_of(term) > 2)
        return 0;
    if (is_atom_named(heap, name_of(term), "codes"))
        return TEXT_CODES;
    if (is_atom_named(heap, name_of(term), "chars"))
        return TEXT_CHARS;
    if (functor_of(term) == FUNCTOR(ATOM_ATOM, 1))
        return TEXT_ATOM;
    return is_compound_named(heap, term, "string", 1) ? TEXT_STRING : 0;
}

bool is_sink(const Heap *heap, Term term) { return sink_kind(heap, term) != 0; }

bool unify_sink(Heap *heap, Term sink, Text text) {
    TextKind kind = (TextKind)sink_kind(heap, sink);
    return unify(heap, argument_of(sink, 0),
                 arity_of(sink) == 1
                     ? make_text(heap, text, kind)
                     : make_text_list(heap, text, kind == TEXT_CHARS, argument_of(sink, 1)));
}

Stream *expect_output_for_sink(Machine *machine, Term term) {
    if (term == NO_TERM || !is_compound(term) || is_stream_term(term))
        return expect_output(machine, term, TEXT_DATA);
    raise_type_error(&machine->heap, "output", term);
    return NULL;
}

/* Sends the current output to a sink's new memory stream, or to the stream given instead. */
static bool builtin_begin_capture(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term sink = arguments[0], previous = stream_term(machine->streams.output);
    Stream *stream = is_sink(heap, sink) ? stream_open_memory(&machine->streams)
                                         : expect_output_for_sink(machine, sink);
    if (!stream || !unify(heap, arguments[1], stream_term(stream))
        || !unify(heap, arguments[2], previous))
        return false;
    machine->streams.output = stream;
    return true;
}

static bool builtin_deliver_capture(Machine *machine, const Term *arguments) {
    if (!is_sink(&machine->heap, arguments[0]))
        return true;
    Stream *stream = expect_output(machine, arguments[1], TEXT_DATA);
    return stream && stream_is_in_memory(stream)
           && unify_sink(&machine->heap, arguments[0], stream_contents(stream));
}

/* The goal in between may have closed either stream. */
static bool builtin_end_capture(Machine *machine, const Term *arguments) {
    Stream *stream = find_stream(machine, arguments[1]);
    Stream *previous = find_stream(machine, arguments[2]);
    machine->streams.output = previous ? previous : machine->streams.user_output;
    return !stream || !is_sink(&machine->heap, arguments[0]) || stream_close(stream);
}

const Builtin sinks_builtins[] = {
    {"$begin_capture", 3, builtin_begin_capture, DETERMINISTIC, "+Sink, -Stream, -Previous",
     "Redirects the current output to Sink."},
    {"$deliver_capture", 2, builtin_deliver_capture, DETERMINISTIC, "?Sink, +Stream",
     "Unifies Sink with the output so far."},
    {"$end_capture", 3, builtin_end_capture, DETERMINISTIC, "+Sink, +Stream, +Previous",
     "Undoes '$begin_capture'/3."},
    {0},
};
