/* character_io.c: reading and writing characters, bytes and runs of text.
 *
 * Each predicate has a form with a stream and a form for the current stream. Outside strict mode
 * a character may be given as an atom, a code or a string, whichever predicate it is given to.
 */
#include "builtin/streams.h"

typedef enum { AS_CHAR, AS_CODE, AS_BYTE } Unit;

static StreamData data_of(Unit unit) { return unit == AS_BYTE ? BINARY_DATA : TEXT_DATA; }

static bool is_byte(Term term) {
    return is_small_integer(term) && (uint64_t)small_integer_value(term) <= UINT8_MAX;
}

/* The character or byte that a bound term stands for; -1 if none. */
static int32_t value_of(Heap *heap, Term term, Unit unit) {
    if (unit == AS_BYTE)
        return is_byte(term) ? (int32_t)small_integer_value(term) : -1;
    if (is_character_code(term))
        return unit == AS_CODE || !heap->strict ? (int32_t)small_integer_value(term) : -1;
    if (is_string(term) && string_text(term).character_count == 1 && !heap->strict)
        return utf8_next(&(const char *){string_text(term).bytes});
    return unit == AS_CHAR || !heap->strict ? character_of(heap, term) : -1;
}

static bool raise_bad_unit(Heap *heap, Term term, Unit unit, bool input) {
    if (unit == AS_BYTE)
        return raise_wrong_type(heap, input ? "in_byte" : "byte", term);
    if (!heap->strict || unit == AS_CHAR)
        return raise_wrong_type(heap, input && heap->strict ? "in_character" : "character", term);
    if (!is_integer(term))
        return raise_wrong_type(heap, "integer", term);
    return raise_representation_error(heap, input ? "in_character_code" : "character_code");
}

/* Input of one character or byte. */

static Term make_unit(Heap *heap, int32_t value, Unit unit) {
    if (unit != AS_CHAR)
        return make_small_integer(value);
    return value == STREAM_END ? ATOM_END_OF_FILE : make_character(heap, value);
}

static bool take(Machine *machine, Term source, Term result, Unit unit, bool consume) {
    Heap *heap = &machine->heap;
    Stream *stream = expect_input(machine, source, data_of(unit));
    if (!stream)
        return false;
    int32_t wanted = is_variable(result) ? 0 : value_of(heap, result, unit);
    if (wanted == STREAM_END && result != make_unit(heap, STREAM_END, unit))
        return raise_bad_unit(heap, result, unit, true);
    int32_t value;
    if (unit == AS_BYTE)
        value = consume ? stream_get_byte(stream) : stream_peek_byte(stream);
    else
        value = consume ? stream_get(stream) : stream_peek(stream);
    if (!stream_finish_input(stream, consume && value == STREAM_END))
        return false;
    return is_variable(result) ? unify(heap, result, make_unit(heap, value, unit))
                               : value == wanted;
}

/* Defines builtin_NAME for the current input, and builtin_NAME_from for a given stream. */
#define DEFINE_INPUT(name, unit, consume)                                        \
    static bool builtin_##name(Machine *machine, const Term *arguments) {        \
        return take(machine, NO_TERM, arguments[0], unit, consume);              \
    }                                                                            \
    static bool builtin_##name##_from(Machine *machine, const Term *arguments) { \
        return take(machine, arguments[0], arguments[1], unit, consume);         \
    }
DEFINE_INPUT(get_char, AS_CHAR, true)
DEFINE_INPUT(get_code, AS_CODE, true)
DEFINE_INPUT(get_byte, AS_BYTE, true)
DEFINE_INPUT(peek_char, AS_CHAR, false)
DEFINE_INPUT(peek_code, AS_CODE, false)
DEFINE_INPUT(peek_byte, AS_BYTE, false)

static bool builtin_at_end_of_stream(Machine *machine, const Term *arguments) {
    Stream *stream = expect_input(machine, arguments[0], ANY_DATA);
    return stream && stream_peek_byte(stream) == STREAM_END && stream_finish_input(stream, false);
}

static bool builtin_get_key(Machine *machine, const Term *arguments) {
    Stream *stream = streams_keys(&machine->streams);
    if (!machine->streams.user_input->terminal)
        return false;
    int32_t key = stream_get_key(stream);
    return stream_finish_input(stream, key == STREAM_END)
           && unify(&machine->heap, arguments[0], make_small_integer(key));
}

/* Input of a run of text. */

/* Reads up to `limit` characters. */
static bool read_run(Heap *heap, Stream *stream, size_t limit, Text *text) {
    Buffer buffer = {.memory = &heap->memory};
    for (int32_t character; limit > 0 && (character = stream_get(stream)) != STREAM_END; limit--)
        buffer_add_character(&buffer, character);
    *text = buffer_text(&buffer);
    return stream_finish_input(stream, limit > 0);
}

static bool builtin_read_rest(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Stream *stream = expect_input(machine, arguments[0], TEXT_DATA);
    Text text;
    return stream && read_run(heap, stream, SIZE_MAX, &text)
           && unify(heap, arguments[1], make_atom(heap, text));
}

static bool builtin_read_string(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Stream *stream = expect_input(machine, arguments[0], TEXT_DATA);
    Term length = arguments[1];
    size_t limit = SIZE_MAX;
    Text text;
    return stream && expect_size_or_variable(heap, length, &limit)
           && read_run(heap, stream, limit, &text)
           && unify(heap, arguments[2], make_string(heap, text))
           && (!is_variable(length)
               || unify(heap, length, make_small_integer((int64_t)text.character_count)));
}

static bool builtin_read_field(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Stream *stream = expect_input(machine, arguments[0], TEXT_DATA);
    Text separators, padding;
    if (!stream || !expect_text(heap, arguments[1], TEXT_ANY, &separators)
        || !expect_text(heap, arguments[2], TEXT_ANY, &padding))
        return false;
    Buffer buffer = {.memory = &heap->memory};
    size_t unpadded_length = 0;
    int32_t character = stream_get(stream);
    while (text_contains(padding, character))
        character = stream_get(stream);
    for (; character != STREAM_END && !text_contains(separators, character);
         character = stream_get(stream)) {
        buffer_add_character(&buffer, character);
        if (!text_contains(padding, character))
            unpadded_length = buffer.length;
    }
    buffer.length = unpadded_length;
    return stream_finish_input(stream, character == STREAM_END)
           && unify(heap, arguments[3], make_small_integer(character))
           && unify(heap, arguments[4], make_string(heap, buffer_text(&buffer)));
}

/* Output. */

static bool put(Machine *machine, Term target, Term term, Unit unit) {
    Heap *heap = &machine->heap;
    if (is_variable(term))
        return raise_instantiation_error(heap);
    Stream *stream = expect_output(machine, target, data_of(unit));
    if (!stream)
        return false;
    int32_t value = value_of(heap, term, unit);
    if (value < 0)
        return raise_bad_unit(heap, term, unit, false);
    return unit == AS_BYTE ? stream_put_byte(stream, value) : stream_put(stream, value);
}

/* Defines builtin_NAME for the current output, and builtin_NAME_to for a given stream. */
#define DEFINE_OUTPUT(name, unit)                                              \
    static bool builtin_##name(Machine *machine, const Term *arguments) {      \
        return put(machine, NO_TERM, arguments[0], unit);                      \
    }                                                                          \
    static bool builtin_##name##_to(Machine *machine, const Term *arguments) { \
        return put(machine, arguments[0], arguments[1], unit);                 \
    }
DEFINE_OUTPUT(put_char, AS_CHAR)
DEFINE_OUTPUT(put_code, AS_CODE)
DEFINE_OUTPUT(put_byte, AS_BYTE)

static bool builtin_nl(Machine *machine, const Term *arguments) {
    (void)arguments;
    return put(machine, NO_TERM, make_small_integer('\n'), AS_CODE);
}

static bool builtin_nl_to(Machine *machine, const Term *arguments) {
    return put(machine, arguments[0], make_small_integer('\n'), AS_CODE);
}

/* The spaces are gathered first, so that the budget refuses a count that would never end. */
static bool put_spaces(Machine *machine, Term target, Term expression) {
    Heap *heap = &machine->heap;
    Stream *stream = expect_output(machine, target, TEXT_DATA);
    Term value;
    size_t count = 0;
    if (!stream || !evaluate(&machine->arithmetic, expression, &value))
        return false;
    if (!is_integer(value))
        return raise_type_error(heap, "integer_expression", value);
    if (!is_negative_integer(value) && !expect_size(heap, value, &count))
        return false;
    if (count == 0)
        return true;
    char *spaces = memset(scratch_allocate(&heap->memory, count, 1), ' ', count);
    return stream_write(stream, text_from_bytes(spaces, count));
}

static bool builtin_tab(Machine *machine, const Term *arguments) {
    return put_spaces(machine, NO_TERM, arguments[0]);
}

static bool builtin_tab_to(Machine *machine, const Term *arguments) {
    return put_spaces(machine, arguments[0], arguments[1]);
}

static bool builtin_flush(Machine *machine, const Term *arguments) {
    (void)arguments;
    return stream_flush(machine->streams.output);
}

static bool builtin_flush_stream(Machine *machine, const Term *arguments) {
    Stream *stream = expect_output(machine, arguments[0], ANY_DATA);
    return stream && stream_flush(stream);
}

const Builtin character_io_builtins[] = {
    {"get_char", 1, builtin_get_char, DETERMINISTIC, "?Char",
     "Reads the next character, or end_of_file."},
    {"get_char", 2, builtin_get_char_from, DETERMINISTIC, "+Stream, ?Char",
     "Reads the next character of Stream, or end_of_file."},
    {"get_code", 1, builtin_get_code, DETERMINISTIC, "?Code",
     "Reads the code of the next character, or -1 at the end."},
    {"get_code", 2, builtin_get_code_from, DETERMINISTIC, "+Stream, ?Code",
     "Reads the code of the next character of Stream, or -1."},
    {"get_byte", 1, builtin_get_byte, DETERMINISTIC, "?Byte",
     "Reads the next byte of binary input, or -1 at the end."},
    {"get_byte", 2, builtin_get_byte_from, DETERMINISTIC, "+Stream, ?Byte",
     "Reads the next byte of a binary Stream, or -1 at the end."},
    {"peek_char", 1, builtin_peek_char, DETERMINISTIC, "?Char",
     "As get_char/1, but leaves the character to be read."},
    {"peek_char", 2, builtin_peek_char_from, DETERMINISTIC, "+Stream, ?Char",
     "As get_char/2, but leaves the character to be read."},
    {"peek_code", 1, builtin_peek_code, DETERMINISTIC, "?Code",
     "As get_code/1, but leaves the character to be read."},
    {"peek_code", 2, builtin_peek_code_from, DETERMINISTIC, "+Stream, ?Code",
     "As get_code/2, but leaves the character to be read."},
    {"peek_byte", 1, builtin_peek_byte, DETERMINISTIC, "?Byte",
     "As get_byte/1, but leaves the byte to be read."},
    {"peek_byte", 2, builtin_peek_byte_from, DETERMINISTIC, "+Stream, ?Byte",
     "As get_byte/2, but leaves the byte to be read."},
    {"at_end_of_stream", 1, builtin_at_end_of_stream, DETERMINISTIC, "+Stream",
     "Stream has nothing left to read."},
    {"$get_key", 1, builtin_get_key, DETERMINISTIC, "-Code",
     "Reads one key of the terminal. Fails if the input is not a terminal."},
    {"read_string", 3, builtin_read_string, DETERMINISTIC, "+Stream, ?Length, -String",
     "Reads Length characters, or all that are left."},
    {"read_string", 5, builtin_read_field, DETERMINISTIC,
     "+Stream, +Separators, +Padding, -Separator, -String",
     "Reads up to one of the Separators, and strips Padding from both ends."},
    {"$read_rest", 2, builtin_read_rest, DETERMINISTIC, "+Stream, -Atom",
     "Reads all that is left, which as an atom stays off the heap."},
    {"put_char", 1, builtin_put_char, DETERMINISTIC, "+Char", "Writes a character."},
    {"put_char", 2, builtin_put_char_to, DETERMINISTIC, "+Stream, +Char",
     "Writes a character to Stream."},
    {"put_code", 1, builtin_put_code, DETERMINISTIC, "+Code",
     "Writes the character with this code."},
    {"put_code", 2, builtin_put_code_to, DETERMINISTIC, "+Stream, +Code",
     "Writes the character with this code to Stream."},
    {"put_byte", 1, builtin_put_byte, DETERMINISTIC, "+Byte", "Writes a byte of binary output."},
    {"put_byte", 2, builtin_put_byte_to, DETERMINISTIC, "+Stream, +Byte",
     "Writes a byte to a binary Stream."},
    {"nl", 0, builtin_nl, DETERMINISTIC, "", "Starts a new line."},
    {"nl", 1, builtin_nl_to, DETERMINISTIC, "+Stream", "Starts a new line on Stream."},
    {"tab", 1, builtin_tab, DETERMINISTIC, "+Count",
     "Writes Count spaces. Count may be an arithmetic expression."},
    {"tab", 2, builtin_tab_to, DETERMINISTIC, "+Stream, +Count", "Writes Count spaces to Stream."},
    {"flush_output", 0, builtin_flush, DETERMINISTIC, "",
     "Writes out what is waiting in the current output's buffer."},
    {"flush_output", 1, builtin_flush_stream, DETERMINISTIC, "+Stream",
     "Writes out what is waiting in the buffer of Stream."},
    {0},
};
