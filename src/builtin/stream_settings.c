/* stream_settings.c: telling and changing the properties of an open stream.
 *
 * Options are checked in prelude/system/streams.pl, so the primitives here take one at a time.
 */
#include "builtin/streams.h"

/* The names of the values of the enumerations in stream/stream.h. */
static const char *const eof_action_names[] = {"eof_code", "error", "reset"};
static const char *const buffering_names[] = {"full", "line", "false"};
static const char *const newline_names[] = {"posix", "dos", "detect", "detect"};
static const char *const encoding_names[] = {"utf8",  "iso_latin_1", "octet",
                                             "ascii", "utf16be",     "utf16le"};

/* Properties. */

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

const Builtin stream_settings_builtins[] = {
    {"set_stream_position", 2, builtin_set_stream_position, DETERMINISTIC, "+Stream, +Position",
     "Goes to a position that stream_property/2 gave."},
    {"$try_lock", 2, builtin_try_lock, DETERMINISTIC, "+Stream, +Exclusive",
     "Locks the file, or fails if another process has."},
    {"$has_pending", 1, builtin_has_pending, DETERMINISTIC, "+Stream",
     "The buffer of an input stream holds something unread."},
    {"$set_rights", 4, builtin_set_rights, DETERMINISTIC, "+Stream, +Read, +Write, +Execute",
     "Says what may be done with a new file."},
    {"$set_stream", 3, builtin_set_stream, DETERMINISTIC, "+Stream, +Name, +Value",
     "Changes one setting of Stream."},
    {"$stream_properties", 2, builtin_stream_properties, DETERMINISTIC, "+Stream, -Properties",
     "Lists the properties of Stream."},
    {0},
};
