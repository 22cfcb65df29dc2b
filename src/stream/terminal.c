/* terminal.c: what a line editor needs from the standard streams.
 *
 * The editor is in Prolog. It takes keys from one stream, `keyboard`, and adds each finished line
 * to the buffer of another, standard input. So a program never sees a key that has not been edited,
 * and the editor never sees the rest of a line that a program has begun.
 */
#include "stream/buffer.h"
#include <stdlib.h>

bool terminal_is_capable(const Streams *streams) {
    static const char plain[][8] = {"", "dumb", "emacs", "unknown"};
    const char *name = getenv("TERM");
    for (size_t index = 0; name && index < COUNT_OF(plain); index++)
        if (strcmp(name, plain[index]) == 0)
            return false;
    return name && !streams->is_plain && !getenv("INSIDE_EMACS");
}

bool streams_set_raw(Streams *streams, bool raw) {
    const Console *console = &streams->console;
    if (raw != streams->is_raw && console->set_raw && console->set_raw(console->context, raw))
        streams->is_raw = raw;
    return raw == streams->is_raw;
}

bool streams_can_edit(const Streams *streams) {
    const Stream *input = &streams->standard[STANDARD_INPUT],
                 *output = &streams->standard[STANDARD_OUTPUT];
    return input->terminal && output->terminal && streams->user_input == input
           && streams->user_output == output && !input->binary && !output->muted
           && streams->console.set_raw && !streams->is_sandboxed && terminal_is_capable(streams);
}

Stream *streams_keys(Streams *streams) {
    return stream_is_standard(streams->user_input) ? &streams->keyboard : streams->user_input;
}

void streams_supply_input(Streams *streams, const char *bytes, size_t length) {
    Stream *input = &streams->standard[STANDARD_INPUT];
    input->exhausted = length == 0;
    if (length == 0)
        return;
    if (length > input->capacity - input->length)
        stream_resize_buffer(input, 2 * input->capacity + length);
    memcpy(input->bytes + input->length, bytes, length);
    input->length += length;
}

void streams_drop_input(Streams *streams) {
    Stream *input = &streams->standard[STANDARD_INPUT];
    input->next = input->length;
    input->position.column = 0;
}

bool streams_pass_on_keys(Streams *streams) {
    Stream *keyboard = &streams->keyboard;
    size_t length = keyboard->length - keyboard->next;
    if (length == 0) {
        streams->standard[STANDARD_INPUT].exhausted = keyboard->exhausted;
        keyboard->exhausted = false;
        return false;
    }
    const char *start = keyboard->bytes + keyboard->next, *end = memchr(start, '\n', length);
    length = end ? (size_t)(end - start) + 1 : length;
    streams_supply_input(streams, start, length);
    keyboard->next += length;
    return true;
}

void stream_skip_blank_line_end(Stream *stream) {
    size_t next = stream->next;
    while (next < stream->length && stream->bytes[next] == ' ')
        next++;
    if (next < stream->length && stream->bytes[next] == '\n')
        stream->next = next + 1;
}

void streams_note_shown(Streams *streams, const char *bytes, size_t length) {
    LastRow *row = &streams->last_row;
    for (size_t index = 0; index < length; index++) {
        if (bytes[index] == '\n' || bytes[index] == '\r')
            row->length = 0;
        else if (row->length < sizeof row->bytes)
            row->bytes[row->length++] = bytes[index];
    }
}
