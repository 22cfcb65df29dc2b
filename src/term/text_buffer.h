/* text_buffer.h: text that grows in scratch memory. */
#ifndef HORNLET_TEXT_BUFFER_H
#define HORNLET_TEXT_BUFFER_H

#include "term/memory.h"

/* It starts as {.memory = memory}. */
typedef struct {
    Memory *memory;
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t length); /* Makes room for that many more bytes. */
/* Lengthens the text by `length` bytes, and returns them for the caller to fill. */
static inline char *buffer_extend(Buffer *buffer, size_t length) {
    if (length >= buffer->capacity - buffer->length) /* One byte is kept for the NUL. */
        buffer_grow(buffer, length);
    buffer->length += length;
    return buffer->bytes + buffer->length - length;
}
void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length);
static inline void buffer_add_text(Buffer *buffer, Text text) {
    buffer_add_bytes(buffer, text.bytes, text.length);
}
void buffer_add_name(Buffer *buffer, const char *name);
void buffer_encode_character(Buffer *buffer, int32_t character);
static inline void buffer_add_character(Buffer *buffer, int32_t character) {
    if (LIKELY(character < 0x80 && buffer->length + 1 < buffer->capacity))
        buffer->bytes[buffer->length++] = (char)character;
    else
        buffer_encode_character(buffer, character);
}
/* The text so far. A NUL follows it. */
Text buffer_text(Buffer *buffer);

#endif
