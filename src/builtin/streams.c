/* streams.c: choosing, inspecting and setting up streams.
 *
 * The options of open/4 and its relatives are checked in prelude/system/streams.pl, so the
 * primitives here take one setting at a time.
 */
#include "builtin/streams.h"

/* The names of the values of each enumeration in stream/stream.h. */
static const char *const mode_names[] = {"read", "write", "append", "update"};
static const char *const eof_action_names[] = {"eof_code", "error", "reset"};
static const char *const buffering_names[] = {"full", "line", "false"};
static const char *const newline_names[] = {"posix", "dos", "detect", "detect"};
static const char *const encoding_names[] = {"utf8",  "iso_latin_1", "octet",
                                             "ascii", "utf16be",     "utf16le"};

/* Finding a stream. */

static bool is_stream_term(Term term) {
    return has_functor(term, FUNCTOR(ATOM_STREAM, 1)) && is_small_integer(argument_of(term, 0));
}

static Stream *find_stream(Machine *machine, Term term) {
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

/* Stray bytes, for the loader, which shows them in their line. */

static bool unify_stray(Heap *heap, Term term, StreamPosition stray) {
    return unify(heap, term,
                 stray.line == 0 ? atom_named(heap, "none")
                                 : make_pair(heap, ATOM_MINUS, make_small_integer(stray.line),
                                             make_small_integer(stray.offset)));
}

static bool builtin_take_stray(Machine *machine, const Term *arguments) {
    Stream *stream = expect_stream(machine, arguments[0]);
    if (!stream || !unify_stray(&machine->heap, arguments[1], stream->stray))
        return false;
    stream->stray.line = 0;
    return true;
}

static bool builtin_from_utf8(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text saved = atom_text(heap, arguments[0]);
    if (saved.length == saved.character_count)
        return unify(heap, arguments[1], arguments[0])
               && unify(heap, arguments[2], atom_named(heap, "none"));
    char *bytes = scratch_allocate(&heap->memory, saved.character_count, 1);
    for (size_t index = 0; index < saved.character_count; index++)
        bytes[index] = (char)utf8_next(&saved.bytes);
    StreamPosition stray;
    Text text = decoded_text(&heap->memory, bytes, saved.character_count, &stray);
    return unify(heap, arguments[1], make_atom(heap, text))
           && unify_stray(heap, arguments[2], stray);
}

/* Sinks. */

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
    if (!unify_opened(heap, arguments[1], stream) || !unify(heap, arguments[2], previous))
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
    bool usable = previous && !stream_is_input(previous);
    machine->streams.output = usable ? previous : machine->streams.user_output;
    return !stream || !is_sink(&machine->heap, arguments[0]) || stream_close(stream);
}

/* Properties. */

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

typedef struct {
    Heap *heap;
    ARRAY(Term) terms;
} Properties;

static void add(Properties *properties, const char *name, Term value) {
    Heap *heap = properties->heap;
    ARRAY_PUSH(&heap->memory, properties->terms,
               value == NO_TERM ? atom_named(heap, name) : BUILD(heap, name, value));
}

static void add_named(Properties *properties, const char *name, const char *value) {
    add(properties, name, atom_named(properties->heap, value));
}

static void add_aliases(Properties *properties, const Stream *stream) {
    const Streams *streams = stream->owner;
    if (stream == streams->user_input)
        add_named(properties, "alias", "user_input");
    if (stream == streams->user_output)
        add_named(properties, "alias", "user_output");
    if (stream == streams->user_error)
        add_named(properties, "alias", "user_error");
    for (size_t index = 0; index < streams->alias_count; index++)
        if (streams->aliases[index].stream == stream)
            add(properties, "alias", streams->aliases[index].name);
}

Term position_term(Heap *heap, StreamPosition position, int64_t byte_offset) {
    return BUILD(heap, "$stream_position", make_small_integer(position.offset),
                 make_small_integer(position.line), make_small_integer(position.column),
                 make_small_integer(byte_offset));
}

/* Looks ahead only where that cannot block. */
static const char *end_of_stream_state(Stream *stream) {
    if (stream->past_end)
        return "past";
    bool can_look = stream->repositionable || stream->exhausted;
    return can_look && stream_peek_byte(stream) == STREAM_END ? "at" : "not";
}

static bool builtin_stream_properties(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Stream *stream = expect_stream(machine, arguments[0]);
    if (!stream)
        return false;
    Properties found = {.heap = heap};
    if (stream->file_name != NO_TERM)
        add(&found, "file_name", stream->file_name);
    add_named(&found, "mode", mode_names[stream->mode]);
    add(&found, stream_is_input(stream) ? "input" : "output", NO_TERM);
    add_aliases(&found, stream);
    add(&found, "position", position_term(heap, stream->position, stream_byte_offset(stream)));
    if (stream_is_input(stream))
        add_named(&found, "end_of_stream", end_of_stream_state(stream));
    add_named(&found, "eof_action", eof_action_names[stream->eof_action]);
    add(&found, "reposition", stream->repositionable ? ATOM_TRUE : ATOM_FALSE);
    add_named(&found, "type", stream->binary ? "binary" : "text");
    add_named(&found, "buffer", buffering_names[stream->buffering]);
    add_named(&found, "encoding", encoding_names[stream->encoding]);
    add_named(&found, "newline", newline_names[stream->newline]);
    if (stream->has_bom)
        add(&found, "bom", ATOM_TRUE);
    if (stream->terminal)
        add(&found, "tty", ATOM_TRUE);
    return unify(heap, arguments[1],
                 make_list(heap, found.terms.items, found.terms.count, ATOM_NIL));
}

/* Settings. */

/* Well below the largest small integer, so that counting on from it is safe. */
static bool is_count(Term term) {
    return is_small_integer(term) && (uint64_t)small_integer_value(term) < SMALL_INTEGER_MAX / 2;
}

static bool builtin_set_stream_position(Machine *machine, const Term *arguments) {
    enum { OFFSET, LINE, COLUMN, BYTE, FIELD_COUNT };
    Heap *heap = &machine->heap;
    Term position = arguments[1];
    Stream *stream = expect_stream(machine, arguments[0]);
    if (!stream)
        return false;
    if (is_variable(position))
        return raise_instantiation_error(heap);
    bool shaped = is_compound_named(heap, position, "$stream_position", FIELD_COUNT);
    int64_t fields[FIELD_COUNT];
    for (size_t index = 0; index < FIELD_COUNT; index++) {
        if (!shaped || !is_count(argument_of(position, index)))
            return raise_domain_error(heap, "stream_position", position);
        fields[index] = small_integer_value(argument_of(position, index));
    }
    if (!stream->repositionable)
        return raise_permission_error(heap, "reposition", "stream", arguments[0]);
    return stream_seek(stream, fields[BYTE],
                       (StreamPosition){fields[OFFSET], fields[LINE], fields[COLUMN]});
}

static bool set_alias(Heap *heap, Stream *stream, Term name) {
    if (!expect_atom(heap, name))
        return false;
    Stream *holder = streams_find_alias(stream->owner, name);
    const Streams *streams = stream->owner;
    bool standard = holder == streams->user_input || holder == streams->user_output
                    || holder == streams->user_error;
    if (standard && stream_is_input(holder) != stream_is_input(stream))
        return raise_permission_error(heap, "alias", "stream", name);
    stream_set_alias(stream, name);
    return true;
}

/* What a memory stream holds stays UTF-8. Octets have no line ends, unless a program asks. */
static void set_encoding(Stream *stream, Encoding encoding) {
    if (PLATFORM_IS_WINDOWS && encoding == ENCODING_OCTET && stream->newline == NEWLINE_DETECT)
        stream->newline = NEWLINE_POSIX;
    if (!stream_is_in_memory(stream))
        stream_set_encoding(stream, encoding);
}

/* No value belongs to two of these settings, so the value says which is meant. */
static bool set_choice(Heap *heap, Stream *stream, Term value) {
    int choice;
    if ((choice = index_of_name(heap, value, eof_action_names, COUNT_OF(eof_action_names))) >= 0)
        stream->eof_action = (EofAction)choice;
    else if ((choice = index_of_name(heap, value, buffering_names, COUNT_OF(buffering_names))) >= 0)
        stream->buffering = (Buffering)choice;
    else if ((choice = index_of_name(heap, value, encoding_names, COUNT_OF(encoding_names))) >= 0)
        set_encoding(stream, (Encoding)choice);
    else if ((choice = index_of_name(heap, value, newline_names, COUNT_OF(newline_names))) >= 0)
        stream->newline = (Newline)choice;
    return choice >= 0;
}

static bool add_or_detect_bom(Stream *stream) {
    enum { BYTE_ORDER_MARK = 0xFEFF };
    if (stream_is_input(stream)) {
        stream_begin_input(stream);
        stream_detect_bom(stream);
        return stream->number != STANDARD_INPUT || stream_finish_input(stream, false);
    }
    StreamPosition start = stream->position;
    stream->has_bom = stream_put(stream, BYTE_ORDER_MARK);
    stream->position = start;
    return stream->has_bom;
}

static bool builtin_try_lock(Machine *machine, const Term *arguments) {
    Stream *stream = expect_stream(machine, arguments[0]);
    if (!stream)
        return false;
    LockResult result =
        stream->file ? platform_lock(stream->file, arguments[1] == ATOM_TRUE) : LOCK_REFUSED;
    return result == LOCK_REFUSED
               ? raise_permission_error(&machine->heap, "lock", "stream", arguments[0])
               : result == LOCK_TAKEN;
}

static bool builtin_has_pending(Machine *machine, const Term *arguments) {
    const Stream *stream = expect_stream(machine, arguments[0]);
    return stream && stream->next < stream->length;
}

static bool builtin_set_rights(Machine *machine, const Term *arguments) {
    Stream *stream = expect_stream(machine, arguments[0]);
    return stream
           && ((stream->file
                && platform_set_rights(stream->file, arguments[1] == ATOM_TRUE,
                                       arguments[2] == ATOM_TRUE, arguments[3] == ATOM_TRUE))
               || raise_permission_error(&machine->heap, "set_rights", "stream", arguments[0]));
}

static bool builtin_set_stream(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term name = arguments[1], value = arguments[2];
    Stream *stream = expect_stream(machine, arguments[0]);
    if (!stream)
        return false;
    if (is_atom_named(heap, name, "alias"))
        return set_alias(heap, stream, value);
    if (is_atom_named(heap, name, "bom"))
        return value != ATOM_TRUE || add_or_detect_bom(stream);
    if (is_atom_named(heap, name, "type")) {
        stream->binary = is_atom_named(heap, value, "binary");
        set_encoding(stream, stream->binary ? ENCODING_OCTET : ENCODING_UTF8);
    } else if (is_atom_named(heap, name, "muted") && !stream_is_input(stream)) {
        stream_flush(stream);
        stream->muted = value == ATOM_TRUE;
    } else if (is_atom_named(heap, name, "tty")) {
        stream->terminal = value == ATOM_TRUE;
    } else if (is_atom_named(heap, name, "reposition")) {
        stream->repositionable &= value == ATOM_TRUE;
    } else if (is_atom_named(heap, name, "line_position") && is_count(value)) {
        stream->position.column = small_integer_value(value);
    } else {
        return set_choice(heap, stream, value);
    }
    return true;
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
    {"set_stream_position", 2, builtin_set_stream_position, DETERMINISTIC, "+Stream, +Position",
     "Goes to a position that stream_property/2 gave."},
    {"$open", 3, builtin_open, DETERMINISTIC, "+File, +Mode, -Stream",
     "Opens a file as UTF-8 text."},
    {"$open_source", 2, builtin_open_source, DETERMINISTIC, "+File, -Stream",
     "Opens a program, whatever its encoding and line ends."},
    {"$take_stray", 2, builtin_take_stray, DETERMINISTIC, "+Stream, -Stray",
     "Stray is the Line-Offset of the first byte that was not UTF-8, or none. close/1 will not "
     "warn."},
    {"$from_utf8", 3, builtin_from_utf8, DETERMINISTIC, "+Bytes, ?Text, ?Stray",
     "Decodes an atom that has a character for each byte."},
    {"$try_lock", 2, builtin_try_lock, DETERMINISTIC, "+Stream, +Exclusive",
     "Locks the file, or fails if another process has."},
    {"$has_pending", 1, builtin_has_pending, DETERMINISTIC, "+Stream",
     "The buffer of an input stream holds something unread."},
    {"$set_rights", 4, builtin_set_rights, DETERMINISTIC, "+Stream, +Read, +Write, +Execute",
     "Says what may be done with a new file."},
    {"$set_stream", 3, builtin_set_stream, DETERMINISTIC, "+Stream, +Name, +Value",
     "Changes one setting of Stream."},
    {"$streams", 1, builtin_streams, PURE, "-Streams", "Lists the open streams."},
    {"$stream_properties", 2, builtin_stream_properties, DETERMINISTIC, "+Stream, -Properties",
     "Lists the properties of Stream."},
    {"$begin_capture", 3, builtin_begin_capture, DETERMINISTIC, "+Sink, -Stream, -Previous",
     "Redirects the current output to Sink."},
    {"$deliver_capture", 2, builtin_deliver_capture, DETERMINISTIC, "?Sink, +Stream",
     "Unifies Sink with the output so far."},
    {"$end_capture", 3, builtin_end_capture, DETERMINISTIC, "+Sink, +Stream, +Previous",
     "Undoes '$begin_capture'/3."},
    {0},
};
