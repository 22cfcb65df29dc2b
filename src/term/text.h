/* text.h: a view of some UTF-8 text. All text inside Hornlet is well-formed UTF-8, and may
 * contain NUL characters; streams repair or refuse anything else on the way in. */
#ifndef HORNLET_TEXT_H
#define HORNLET_TEXT_H

#include "term/term.h"

typedef struct {
    const char *bytes;
    size_t length; /* In bytes. */
    size_t character_count;
} Text;

enum { MAX_CHARACTER = 0x10FFFF, MAX_UTF8_LENGTH = 4 };

Text text_from_bytes(const char *bytes, size_t length);
static inline Text text_from_name(const char *name) { return text_from_bytes(name, strlen(name)); }
int compare_text(Text left, Text right);
static inline bool is_same_text(Text left, Text right) {
    return left.length == right.length && memcmp(left.bytes, right.bytes, left.length) == 0;
}

/* A code that only UTF-16 uses, for half of a character. */
static inline bool is_surrogate(int32_t code) { return code >= 0xD800 && code <= 0xDFFF; }
static inline bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }

/* Returns the number of bytes written. */
size_t utf8_encode(int32_t character, char bytes[MAX_UTF8_LENGTH]);

/* Returns the character at *cursor, and moves past it. */
static inline int32_t utf8_next(const char **cursor) {
    int32_t character = (unsigned char)*(*cursor)++;
    if (character < 0x80)
        return character;
    int following = character < 0xE0 ? 1 : character < 0xF0 ? 2 : 3;
    character &= 0x3F >> following;
    for (; following > 0; following--)
        character = character << 6 | (*(*cursor)++ & 0x3F);
    return character;
}

/* The offset after `count` characters, when there is at least one more. */
size_t utf8_skip(const char *bytes, size_t count);

/* An atom or a string stores its bytes and a NUL. Unless it is all ASCII, *milestones* follow: the
 * offset of every 128th character, so that finding any character takes constant time. */
enum { MILESTONE_DISTANCE = 128 };

static inline size_t milestone_count(Text text) {
    return text.length == text.character_count ? 0
                                               : (text.character_count - 1) / MILESTONE_DISTANCE;
}
static inline size_t stored_text_size(Text text) {
    return text.length + 1 + milestone_count(text) * sizeof(uint64_t);
}
void store_text(char *room, Text text);
/* For an index below the character count. */
size_t stored_text_offset(Text text, size_t index);

static inline Text string_text(Term string) {
    const uint64_t *words = box_words(string);
    return (Text){(const char *)(words + 2), (size_t)words[0], (size_t)words[1]};
}

#endif
