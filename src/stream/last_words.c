/* last_words.c: text that is kept ready for standard output, to be written when the run ends.
 *
 * No Prolog runs after a limit, and a signal handler may have to end a run that is stuck. So what
 * must be said even then, such as the report of `--test`, is worded beforehand. It is in parts,
 * so that keeping it up to date costs only as much as what changes.
 */
#include "stream/buffer.h"

void last_words_add(Streams *streams, size_t part_number, Text text) {
    LastWordsPart *part = &streams->last_words[part_number];
    if (text.length == 0)
        return;
    if (text.length > part->capacity - part->end) {
        size_t capacity = part->end + part->end / 2 + text.length;
        part->bytes = memory_resize(&streams->heap->memory, part->bytes, part->capacity, capacity);
        part->capacity = capacity;
    }
    memcpy(part->bytes + part->end, text.bytes, text.length);
    part->end += text.length;
}

void last_words_clear(Streams *streams, size_t part_number) {
    LastWordsPart *part = &streams->last_words[part_number];
    part->start = part->end = 0;
}

void last_words_drop_line(Streams *streams, size_t part_number) {
    LastWordsPart *part = &streams->last_words[part_number];
    while (part->start < part->end)
        if (part->bytes[part->start++] == '\n')
            return;
}

void last_words_say(Streams *streams) {
    for (size_t number = 0; number < LAST_WORDS_PARTS; number++) {
        LastWordsPart part = streams->last_words[number];
        last_words_clear(streams, number); /* First, lest the time limit cut in and repeat it. */
        if (part.start < part.end
            && !stream_send(&streams->standard[STANDARD_OUTPUT], part.bytes + part.start,
                            part.end - part.start))
            streams->lost_output = cause_of_failure();
    }
}
