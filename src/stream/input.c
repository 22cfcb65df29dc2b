/* input.c: filling a stream's buffer, and decoding characters from it. */
#include "stream/buffer.h"
#include "term/errors.h"
#include <errno.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

/* A built-in that has read more than this of standard input can no longer wait for the rest. */
enum { MOST_PUT_BACK = 1 << 24 };

void stream_begin_input(Stream *stream) {
    if (stream->number == STANDARD_INPUT)
        stream->owner->mark = (InputMark){stream_byte_offset(stream), stream->position};
}

static bool can_put_back(const Stream *stream) {
    int64_t mark = stream->owner->mark.byte_offset;
    return stream->number == STANDARD_INPUT && mark >= stream->buffer_offset
           && stream_byte_offset(stream) - mark <= MOST_PUT_BACK;
}

static void drop_spent(Stream *stream, size_t spent) {
    if (spent > 0) {
        memmove(stream->bytes, stream->bytes + spent, stream->length - spent);
        stream->buffer_offset += (int64_t)spent;
        stream->length -= spent;
        stream->next -= spent;
    }
}

bool streams_trim_input(Streams *streams) {
    Stream *stream = &streams->standard[STANDARD_INPUT];
    size_t needed = stream->length - stream->next + FILE_BUFFER_SIZE;
    if (stream->capacity <= 2 * needed)
        return false;
    drop_spent(stream, stream->next);
    stream_resize_buffer(stream, needed);
    return true;
}

static void make_room(Stream *stream) {
    drop_spent(stream, can_put_back(stream)
                           ? (size_t)(stream->owner->mark.byte_offset - stream->buffer_offset)
                           : stream->next);
    if (stream->length == stream->capacity)
        stream_resize_buffer(stream, stream->capacity ? 2 * stream->capacity : FILE_BUFFER_SIZE);
}

typedef enum {
    FOR_A_LINE, /* A terminal shows the prompt. */
    FOR_A_KEY,  /* It is raw for the while. */
    FOR_WHAT_IS_READY
} Purpose;

static ptrdiff_t read_once(Stream *stream, Purpose purpose) {
    Streams *streams = stream->owner;
    char *room = stream->bytes + stream->length;
    size_t capacity = stream->capacity - stream->length;
    if (stream->file)
        return platform_read(stream->file, room, capacity);
    if (!streams->console.read)
        return 0;
    bool makes_raw = purpose == FOR_A_KEY && !streams->is_raw && streams_set_raw(streams, true);
    ptrdiff_t count = streams->console.read(streams->console.context, room, capacity);
    int cause = errno;
    if (makes_raw)
        streams_set_raw(streams, false);
    errno = cause;
    return count;
}

/* Adds some input to the buffer, or says that none can be had. */
static bool fill(Stream *stream, Purpose purpose) {
    if (stream->exhausted || stream->error_number || stream->owner->is_waiting)
        return false;
    Streams *streams = stream->owner;
    bool is_typed_line = stream->terminal && purpose == FOR_A_LINE && stream != &streams->keyboard;
    make_room(stream);
    if (!stream->repositionable)
        streams_prepare_to_wait(streams, is_typed_line);
    if (is_typed_line && stream_is_standard(stream)) {
        streams->is_waiting = streams->wants_editor = streams_can_edit(streams);
        if (!streams->wants_editor && streams_pass_on_keys(streams))
            return true;
        if (streams->wants_editor || stream->exhausted)
            return false;
    }
    ptrdiff_t count;
    do {
        heed_interruption(&streams->heap->memory);
        count = read_once(stream, purpose);
    } while (count == READ_LATER && stream->file);
    if (count == READ_LATER) {
        heed_interruption(&streams->heap->memory);
        streams->is_waiting = purpose != FOR_WHAT_IS_READY;
        streams->wants_editor = false;
    } else if (count < 0) {
        stream->error_number = cause_of_failure();
    }
    stream->exhausted = count == 0;
    if (count <= 0)
        return false;
    stream->length += (size_t)count;
    Stream *output = &streams->standard[STANDARD_OUTPUT];
    if (is_typed_line && output->terminal) { /* The terminal has echoed a newline. */
        output->position.column = 0;
        streams->last_row.length = 0;
    }
    return true;
}

/* The byte `distance` places after the next one. */
static int byte_at(Stream *stream, size_t distance) {
    while (stream->next + distance >= stream->length)
        if (!fill(stream, FOR_A_LINE))
            return STREAM_END;
    return (unsigned char)stream->bytes[stream->next + distance];
}

/* A decoder takes the character whose first byte is at *distance, and moves past it. */

static int32_t from_windows_1252(int byte) {
    static const uint16_t from_0x80[] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

static int32_t decode_utf8(Stream *stream, size_t *distance) {
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
    int first = byte_at(stream, (*distance)++);
    if (first < 0x80)
        return first;
    if (first < 0xC2 || first > 0xF4)
        return from_windows_1252(first);
    size_t following = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    int32_t character = first & 0x3F >> following;
    for (size_t index = 0; index < following; index++) {
        int byte = byte_at(stream, *distance + index);
        if (byte < 0x80 || byte > 0xBF)
            return from_windows_1252(first);
        character = character << 6 | (byte & 0x3F);
    }
    if (character < least[following] || character > MAX_CHARACTER || is_surrogate(character))
        return from_windows_1252(first);
    *distance += following;
    return character;
}

static int32_t utf16_unit_at(Stream *stream, size_t distance) {
    int first = byte_at(stream, distance), second = byte_at(stream, distance + 1);
    if (second == STREAM_END)
        return STREAM_END;
    return stream->encoding == ENCODING_UTF16BE ? first << 8 | second : second << 8 | first;
}

static int32_t decode_utf16(Stream *stream, size_t *distance) {
    int32_t unit = utf16_unit_at(stream, *distance);
    *distance += unit == STREAM_END ? 1 : 2;
    if (unit == STREAM_END || unit >= 0xDC00 || !is_surrogate(unit))
        return unit == STREAM_END || is_surrogate(unit) ? REPLACEMENT_CHARACTER : unit;
    int32_t low = utf16_unit_at(stream, *distance);
    if (low < 0xDC00 || !is_surrogate(low))
        return REPLACEMENT_CHARACTER;
    *distance += 2;
    return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
}

static int32_t decode(Stream *stream, size_t *distance) {
    if (byte_at(stream, *distance) == STREAM_END)
        return STREAM_END;
    switch (stream->encoding) {
    case ENCODING_UTF8: return decode_utf8(stream, distance);
    case ENCODING_UTF16BE:
    case ENCODING_UTF16LE: return decode_utf16(stream, distance);
    default: return byte_at(stream, (*distance)++);
    }
}

static int32_t decode_folding(Stream *stream, size_t *distance) {
    int32_t character = decode(stream, distance);
    if (character != '\r' || stream->newline == NEWLINE_POSIX || stream->binary)
        return character;
    if (stream->newline != NEWLINE_ANY) {
        stream->newline = NEWLINE_DOS;
        while (character == '\r')
            character = decode(stream, distance);
        return character;
    }
    size_t further = *distance;
    if (decode(stream, &further) == '\n')
        *distance = further;
    return '\n';
}

int32_t stream_peek_ahead(Stream *stream, size_t distance) {
    size_t bytes = 0;
    int32_t character = decode_folding(stream, &bytes);
    for (; distance > 0 && character != STREAM_END; distance--)
        character = decode_folding(stream, &bytes);
    return character;
}

int32_t stream_decode_next(Stream *stream) {
    size_t bytes = 0;
    int32_t character = decode_folding(stream, &bytes);
    stream->next += bytes;
    if (character >= 0x80 && stream->encoding == ENCODING_UTF8 && stream->stray.line == 0
        && (bytes == 1 || stream->bytes[stream->next - 2] == '\r'))
        stream->stray = stream->position;
    return character;
}

int stream_peek_byte(Stream *stream) { return byte_at(stream, 0); }

int stream_get_byte(Stream *stream) {
    int byte = byte_at(stream, 0);
    if (byte != STREAM_END) {
        stream->next++;
        stream->position.offset++;
    }
    return byte;
}

int32_t stream_get_key(Stream *stream) {
    stream_begin_input(stream);
    if (stream->next == stream->length && !fill(stream, FOR_A_KEY))
        return STREAM_END;
    int32_t key = stream_get(stream);
    if (key != '\n' && !terminal_is_capable(stream->owner))
        stream_skip_blank_line_end(stream); /* It took Enter to send the key. */
    return key;
}

static bool input_waits(const Stream *stream, int milliseconds) {
    const Console *console = &stream->owner->console;
    return stream->terminal && stream->number == STANDARD_INPUT && console->input_waits
           && console->input_waits(console->context, milliseconds);
}

void stream_gather(Stream *stream, int milliseconds) {
    enum { ENOUGH = 1 << 12 };
    stream_begin_input(stream);
    while (stream->length - stream->next < ENOUGH
           && input_waits(stream, stream->next < stream->length ? 0 : milliseconds)
           && fill(stream, FOR_WHAT_IS_READY))
        continue;
}

/* The error that this records is seen only if the input cannot be put back. */
static bool put_back(Stream *stream) {
    Streams *streams = stream->owner;
    streams->is_waiting = can_put_back(stream);
    if (streams->is_waiting) {
        stream->next = (size_t)(streams->mark.byte_offset - stream->buffer_offset);
        stream->position = streams->mark.position;
    }
    return raise_resource_error(streams->heap, "input_buffer");
}

bool stream_finish_input(Stream *stream, bool consumed_end) {
    if (stream->number == STANDARD_INPUT && UNLIKELY(stream->owner->is_waiting))
        return put_back(stream);
    if (consumed_end && stream->exhausted) {
        if (stream->eof_action != EOF_RESET)
            stream->past_end = true;
        else if (!stream_is_in_memory(stream))
            stream->exhausted = false;
    }
    return stream_report_failure(stream);
}

static bool skip_mark(Stream *stream, const char *mark, Encoding encoding) {
    for (size_t index = 0; mark[index]; index++)
        if (byte_at(stream, index) != (unsigned char)mark[index])
            return false;
    stream->next += strlen(mark);
    stream_set_encoding(stream, encoding);
    return true;
}

void stream_detect_bom(Stream *stream) {
    stream->has_bom = skip_mark(stream, "\xEF\xBB\xBF", ENCODING_UTF8)
                      || skip_mark(stream, "\xFE\xFF", ENCODING_UTF16BE)
                      || skip_mark(stream, "\xFF\xFE", ENCODING_UTF16LE);
}

static bool is_ascii_text(int byte) { return byte >= '\t' && byte < 0x7F; }

void stream_guess_encoding(Stream *stream) {
    for (size_t zero = 0; zero < 2; zero++)
        if (byte_at(stream, zero) == 0 && byte_at(stream, zero + 2) == 0
            && is_ascii_text(byte_at(stream, 1 - zero)) && is_ascii_text(byte_at(stream, 3 - zero)))
            stream_set_encoding(stream, zero == 0 ? ENCODING_UTF16BE : ENCODING_UTF16LE);
}
