/* streams.c: finding streams, choosing the current ones, and opening and closing them.
 *
 * The options of open/4 are checked in prelude/system/streams.pl, and applied by stream_settings.c.
 */
#include "builtin/streams.h"

/* Finding a stream. */

bool is_stream_term(Term term) {
    return has_functor(term, FUNCTOR(ATOM_STREAM, 1)) && is_small_integer(argument_of(term, 0));
}

Stream *find_stream(Machine *machine, Term term) {
    Streams *streams = &machine->streams;
    Heap *heap = &machine->heap;
    if (is_stream_term(term))
        return streams_find_number(streams, small_integer_value(argument_of(term, 0)));
    Stream *stream = is_atom(term) ? streams_find_alias(streams, term) : NULL;
    if (stream || heap->strict)
        return stream;
    if (is_atom_named(heap, term, "current_input"))
        return streams->input;
    return is_atom_named(heap, term, "current_output") ? streams->output : NULL;
}

Stream *expect_stream(Machine *machine, Term term) {
    Stream *stream = find_stream(machine, term);
    if (stream)
        return stream;
    if (is_variable(term))
        raise_instantiation_error(&machine->heap);
    else if (is_atom(term) || is_stream_term(term))
        raise_existence_error(&machine->heap, "stream", term);
    else
        raise_domain_error(&machine->heap, "stream_or_alias", term);
    return NULL;
}

static Stream *refuse(Stream *stream, Term term, const char *action, const char *kind) {
    raise_permission_error(stream->owner->heap, action, kind,
                           term == NO_TERM ? stream_term(stream) : term);
    return NULL;
}

/* As in SWI-Prolog, text may pass through a binary stream, except in strict mode. */
static Stream *check_use(Stream *stream, Term term, bool input, StreamData data) {
    const char *action = input ? "input" : "output";
    if (!stream)
        return NULL;
    if (stream_is_input(stream) != input)
        return refuse(stream, term, action, "stream");
    if (data == BINARY_DATA && !stream->binary)
        return refuse(stream, term, action, "text_stream");
    if (data == TEXT_DATA && stream->binary && stream->owner->heap->strict)
        return refuse(stream, term, action, "binary_stream");
    return stream;
}

Stream *expect_output(Machine *machine, Term term, StreamData data) {
    Stream *stream = term == NO_TERM                              ? machine->streams.output
                     : term == ATOM_USER && !machine->heap.strict ? machine->streams.user_output
                                                                  : expect_stream(machine, term);
    return check_use(stream, term, false, data);
}

Stream *expect_input(Machine *machine, Term term, StreamData data) {
    Stream *stream = term == NO_TERM                              ? machine->streams.input
                     : term == ATOM_USER && !machine->heap.strict ? machine->streams.user_input
                                                                  : expect_stream(machine, term);
    stream = check_use(stream, term, true, data);
    if (stream && data != ANY_DATA && stream->past_end && stream->eof_action == EOF_ERROR)
        return refuse(stream, term, "input", "past_end_of_stream");
    if (stream)
        stream_begin_input(stream);
    return stream;
}

static bool builtin_is_stream(Machine *machine, const Term *arguments) {
    return find_stream(machine, arguments[0]) != NULL;
}

static bool builtin_streams(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Streams *streams = &machine->streams;
    Term list = ATOM_NIL;
    for (size_t index = streams->opened_count; index > 0; index--)
        list = make_list_cell(heap, stream_term(streams->opened[index - 1]), list);
    for (size_t index = COUNT_OF(streams->standard); index > 0; index--)
        list = make_list_cell(heap, stream_term(&streams->standard[index - 1]), list);
    return unify(heap, arguments[0], list);
}

Term position_term(Heap *heap, StreamPosition position, int64_t byte_offset) {
    return BUILD(heap, "$stream_position", make_small_integer(position.offset),
                 make_small_integer(position.line), make_small_integer(position.column),
                 make_small_integer(byte_offset));
}

/* The current streams. */

static bool unify_current(Machine *machine, Term term, Stream *current) {
    Heap *heap = &machine->heap;
    if (is_variable(term))
        return unify(heap, term, stream_term(current));
    if (heap->strict && !(is_stream_term(term) && find_stream(machine, term)))
        return raise_domain_error(heap, "stream", term);
    return expect_stream(machine, term) == current;
}

static bool builtin_current_input(Machine *machine, const Term *arguments) {
    return unify_current(machine, arguments[0], machine->streams.input);
}

static bool builtin_current_output(Machine *machine, const Term *arguments) {
    return unify_current(machine, arguments[0], machine->streams.output);
}

static bool builtin_set_input(Machine *machine, const Term *arguments) {
    Stream *stream = expect_input(machine, arguments[0], ANY_DATA);
    if (stream)
        machine->streams.input = stream;
    return stream != NULL;
}

static bool builtin_set_output(Machine *machine, const Term *arguments) {
    Stream *stream = expect_output(machine, arguments[0], ANY_DATA);
    if (stream)
        machine->streams.output = stream;
    return stream != NULL;
}

static bool builtin_prompt(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Streams *streams = &machine->streams;
    if (!unify(heap, arguments[0], make_atom(heap, streams_prompt(streams))))
        return false;
    Term prompt = dereference(arguments[1]);
    if (!expect_atom(heap, prompt))
        return false;
    if (streams->prompt != NO_TERM)
        unpin_atom(heap, streams->prompt);
    pin_atom(heap, streams->prompt = prompt);
    return true;
}

/* Opening and closing. */

const char *const mode_names[MODE_UPDATE + 1] = {"read", "write", "append", "update"};

static bool expect_variable(Heap *heap, Term term) {
    return is_variable(term) || raise_uninstantiation_error(heap, term);
}

static bool unify_opened(Heap *heap, Term term, const Stream *stream) {
    return stream && unify(heap, term, stream_term(stream));
}

static bool builtin_open(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = expect_path(heap, arguments[0]);
    if (!path || !expect_atom(heap, arguments[1]))
        return false;
    int mode = index_of_name(heap, arguments[1], mode_names, COUNT_OF(mode_names));
    if (mode < 0)
        return raise_domain_error(heap, "io_mode", arguments[1]);
    if (!expect_variable(heap, arguments[2]))
        return false;
    Stream *stream = stream_open_file(&machine->streams, path, (StreamMode)mode, arguments[0]);
    return unify_opened(heap, arguments[2], stream);
}

static bool builtin_open_source(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = expect_path(heap, arguments[0]);
    return path && expect_variable(heap, arguments[1])
           && unify_opened(heap, arguments[1],
                           stream_open_source(&machine->streams, path, arguments[0]));
}

static bool builtin_open_string(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text text;
    return expect_text(heap, arguments[0], TEXT_ANY, &text) && expect_variable(heap, arguments[1])
           && unify_opened(heap, arguments[1], stream_open_text(&machine->streams, text));
}

static bool builtin_close(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Stream *stream = expect_stream(machine, arguments[0]);
    if (stream && stream->stray.line > 0 && stream->file_name != NO_TERM)
        schedule_goal(heap, MAKE_UPCALL(heap, WARN_OF_STRAY, stream->file_name,
                                        make_small_integer(stream->stray.line)));
    return stream && stream_close(stream);
}

const Builtin streams_builtins[] = {
    {"is_stream", 1, builtin_is_stream, PURE, "@Term",
     "Term is an open stream, or the alias of one."},
    {"current_input", 1, builtin_current_input, PURE, "?Stream",
     "Stream is where read/1 and get_char/1 read from."},
    {"current_output", 1, builtin_current_output, PURE, "?Stream",
     "Stream is where write/1 and nl/0 write to."},
    {"set_input", 1, builtin_set_input, DETERMINISTIC, "+Stream",
     "Makes Stream the current input."},
    {"set_output", 1, builtin_set_output, DETERMINISTIC, "+Stream",
     "Makes Stream the current output."},
    {"prompt", 2, builtin_prompt, DETERMINISTIC, "?Old, +New",
     "Replaces the prompt that is shown when a program reads the keyboard."},
    {"open_string", 2, builtin_open_string, DETERMINISTIC, "+Text, -Stream",
     "Stream is a new input stream that holds Text."},
    {"close", 1, builtin_close, DETERMINISTIC, "+Stream",
     "Writes out any waiting output, and closes Stream."},
    {"$open", 3, builtin_open, DETERMINISTIC, "+File, +Mode, -Stream",
     "Opens a file as UTF-8 text."},
    {"$open_source", 2, builtin_open_source, DETERMINISTIC, "+File, -Stream",
     "Opens a program, whatever its encoding and line ends."},
    {"$streams", 1, builtin_streams, PURE, "-Streams", "Lists the open streams."},
    {0},
};
