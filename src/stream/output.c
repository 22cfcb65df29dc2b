/* output.c: encoding characters into a stream's buffer, and writing the buffer out.
 *
 * No failed write goes unnoticed. It is noted in the stream, and becomes an error in the built-in
 * that is writing, or else in the next one to use that stream. If it was a standard stream, the
 * table remembers it too, for the exit status.
 */
#include "stream/buffer.h"
#include <stdatomic.h>

enum { TAB_WIDTH = 8 };

static void advance(StreamPosition *position, Text text) {
    int64_t column = position->column;
    for (size_t index = 0; index < text.length; index++) {
        unsigned char byte = (unsigned char)text.bytes[index];
        if (LIKELY(byte > '\r')) {
            column += !is_continuation_byte(text.bytes[index]);
        } else if (byte == '\n' || byte == '\r') {
            position->line += byte == '\n';
            column = 0;
        } else if (byte == '\t') {
            column += TAB_WIDTH - column % TAB_WIDTH;
        } else {
            column += byte == '\b' ? -(column > 0) : 1;
        }
    }
    position->column = column;
    position->offset += (int64_t)text.character_count;
}

int64_t column_after(int64_t column, Text text) {
    StreamPosition position = {.column = column};
    advance(&position, text);
    return position.column;
}

bool stream_send(const Stream *stream, const char *bytes, size_t length) {
    const Console *console = &stream->owner->console;
    if (stream->file)
        return platform_write(stream->file, bytes, length);
    return !console->write || console->write(console->context, (int)stream->number, bytes, length);
}

static void rescue(Stream *stream) {
    size_t length = stream->length;
    if (length == 0 || stream_is_input(stream) || stream_is_in_memory(stream) || stream->muted)
        return;
    stream->length = 0;
    stream_send(stream, stream->bytes, length);
}

/* Files go first, since they are the least likely to block. */
void streams_rescue_output(Streams *streams, bool is_patient, void (*then)(void)) {
    if (is_patient && streams->unsettled > 0) {
        streams->after_rescue = then;
        return;
    }
    streams->unsettled++;
    for (size_t index = 0; index < streams->opened_count; index++)
        rescue(streams->opened[index]);
    rescue(&streams->standard[STANDARD_OUTPUT]);
    rescue(&streams->standard[STANDARD_ERROR]);
    if (then)
        then();
}

void streams_unsettle(Streams *streams) {
    streams->unsettled++;
    atomic_signal_fence(memory_order_seq_cst);
}

void streams_settle(Streams *streams) {
    atomic_signal_fence(memory_order_seq_cst);
    if (--streams->unsettled == 0 && UNLIKELY(streams->after_rescue != NULL))
        streams_rescue_output(streams, false, streams->after_rescue);
}

static void write_to_file(Stream *stream, const char *bytes, size_t length) {
    Streams *streams = stream->owner;
    Stream *standard_output = &streams->standard[STANDARD_OUTPUT],
           *standard_error = &streams->standard[STANDARD_ERROR];
    if (stream == standard_error)
        stream_drain(standard_output); /* They often go to the same place. */
    stream->buffer_offset += (int64_t)length;
    if (stream->terminal && stream_is_standard(stream) && !stream->muted)
        streams_note_shown(streams, bytes, length);
    if (stream->muted || stream_send(stream, bytes, length))
        return;
    int error_number = cause_of_failure();
    if (stream == standard_output || stream == standard_error)
        streams->lost_output = error_number;
    if (stream != standard_error) /* That is where the error would be reported. */
        stream->error_number = error_number;
}

bool stream_drain(Stream *stream) {
    if (stream->length > 0 && !stream_is_in_memory(stream)) {
        size_t length = stream->length;
        streams_unsettle(stream->owner);
        stream->length = 0; /* First, lest an impatient rescue cut in and write it again. */
        write_to_file(stream, stream->bytes, length);
        streams_settle(stream->owner);
    }
    return stream->error_number == 0;
}

bool stream_flush(Stream *stream) { return stream_drain(stream) || stream_report_failure(stream); }

void limit_output(Streams *streams, uint64_t bytes) {
    if (bytes < streams->output_limit && streams->output_bytes < streams->output_limit - bytes)
        streams->output_limit = streams->output_bytes + bytes;
}

uint64_t lift_output_limit(Streams *streams) {
    uint64_t limit = streams->output_limit;
    streams->output_limit = UINT64_MAX;
    if (limit == UINT64_MAX)
        return limit;
    return limit > streams->output_bytes ? limit - streams->output_bytes : 0;
}

static void add_bytes(Stream *stream, const char *bytes, size_t length) {
    Streams *streams = stream->owner;
    if (!stream_is_in_memory(stream)
        && UNLIKELY((streams->output_bytes += length) > streams->output_limit)) {
        request_attention(streams->heap);
        if (streams->output_bytes - streams->output_limit >= length)
            return;
        length -= streams->output_bytes - streams->output_limit;
    }
    if (UNLIKELY(length >= stream->capacity - stream->length)) {
        stream_drain(stream);
        if (stream_is_in_memory(stream)) {
            stream_resize_buffer(stream, stream->capacity + stream->capacity / 2 + length + 32);
        } else if (length >= FILE_BUFFER_SIZE) {
            streams_unsettle(streams);
            write_to_file(stream, bytes, length);
            streams_settle(streams);
            return;
        } else if (stream->capacity == 0) {
            stream_resize_buffer(stream, FILE_BUFFER_SIZE);
        }
    }
    memcpy(stream->bytes + stream->length, bytes, length);
    atomic_signal_fence(memory_order_release); /* A rescue must not see the length first. */
    stream->length += length;
}

static void add_utf16_unit(Stream *stream, int32_t unit) {
    char high = (char)(unit >> 8), low = (char)(unit & 0xFF);
    bool big_endian = stream->encoding == ENCODING_UTF16BE;
    add_bytes(stream, (char[]){big_endian ? high : low, big_endian ? low : high}, 2);
}

static bool add_encoded(Stream *stream, int32_t character) {
    if (stream->encoding == ENCODING_UTF8) {
        char bytes[MAX_UTF8_LENGTH];
        add_bytes(stream, bytes, utf8_encode(character, bytes));
        return true;
    }
    if (stream->encoding == ENCODING_UTF16BE || stream->encoding == ENCODING_UTF16LE) {
        if (character > 0xFFFF)
            add_utf16_unit(stream, 0xD800 + ((character - 0x10000) >> 10));
        add_utf16_unit(stream, character > 0xFFFF ? 0xDC00 + (character & 0x3FF) : character);
        return true;
    }
    if (character > (stream->encoding == ENCODING_ASCII ? 0x7F : 0xFF)) {
        stream->error_number = EILSEQ;
        return stream_report_failure(stream);
    }
    add_bytes(stream, &(char){(char)character}, 1);
    return true;
}

static bool add_character(Stream *stream, int32_t character) {
    if (character == '\n' && stream->newline == NEWLINE_DOS && !stream->after_return
        && !stream->binary)
        add_encoded(stream, '\r');
    stream->after_return = character == '\r';
    return add_encoded(stream, character);
}

static bool finish_output(Stream *stream, bool ended_line) {
    if (stream->buffering == BUFFER_NONE || (stream->buffering == BUFFER_LINE && ended_line))
        stream_drain(stream);
    return LIKELY(stream->error_number == 0) || stream_report_failure(stream);
}

bool stream_write(Stream *stream, Text text) {
    if (text.length == 0)
        return true;
    if (LIKELY(stream->encoding == ENCODING_UTF8 && stream->newline == NEWLINE_POSIX)) {
        add_bytes(stream, text.bytes, text.length);
    } else {
        for (const char *cursor = text.bytes; cursor < text.bytes + text.length;)
            if (!add_character(stream, utf8_next(&cursor)))
                return false;
    }
    stream->last_byte = (unsigned char)text.bytes[text.length - 1];
    int64_t line = stream->position.line;
    advance(&stream->position, text);
    return finish_output(stream, stream->position.line != line);
}

bool stream_put(Stream *stream, int32_t character) {
    char bytes[MAX_UTF8_LENGTH];
    return stream_write(stream, (Text){bytes, utf8_encode(character, bytes), 1});
}

bool stream_put_byte(Stream *stream, int byte) {
    if (stream_is_in_memory(stream) || byte < (int)stream->plain_limit)
        return stream_put(stream, byte); /* What a memory stream holds must stay UTF-8. */
    add_bytes(stream, &(char){(char)byte}, 1);
    stream->position.offset++;
    return finish_output(stream, false);
}

Text streams_prompt(const Streams *streams) {
    return streams->prompt == NO_TERM ? text_from_name("|: ")
                                      : atom_text(streams->heap, streams->prompt);
}

void streams_prepare_to_wait(Streams *streams, bool prompting) {
    Stream *output = &streams->standard[STANDARD_OUTPUT];
    if (prompting && output->terminal && output->position.column == 0) {
        Text prompt = streams_prompt(streams);
        add_bytes(output, prompt.bytes, prompt.length);
        advance(&output->position, prompt);
    }
    stream_drain(output);
}
