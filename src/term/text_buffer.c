/* text_buffer.c: a buffer grows by doubling, and leaves its old bytes to be freed as scratch. */
#include "term/text_buffer.h"

void buffer_grow(Buffer *buffer, size_t length) {
    enum { NEGLIGIBLE_BYTES = 4096 };
    if (length > NEGLIGIBLE_BYTES)
        memory_require(buffer->memory, length, 1);
    size_t capacity = buffer->capacity * 2 + length + 64;
    char *bytes = scratch_allocate(buffer->memory, capacity, 1);
    if (buffer->length > 0)
        memcpy(bytes, buffer->bytes, buffer->length);
    buffer->bytes = bytes;
    buffer->capacity = capacity;
}

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length) {
    if (length > 0)
        memcpy(buffer_extend(buffer, length), bytes, length);
}

void buffer_add_name(Buffer *buffer, const char *name) {
    buffer_add_bytes(buffer, name, strlen(name));
}

void buffer_encode_character(Buffer *buffer, int32_t character) {
    char bytes[MAX_UTF8_LENGTH];
    if (character < 0x80)
        *buffer_extend(buffer, 1) = (char)character;
    else
        buffer_add_bytes(buffer, bytes, utf8_encode(character, bytes));
}

Text buffer_text(Buffer *buffer) {
    *buffer_extend(buffer, 0) = '\0';
    return text_from_bytes(buffer->bytes, buffer->length);
}
