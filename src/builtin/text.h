/* text.h: from the terms that stand for text to a Text, and back.
 *
 * A Text taken from a term stays valid until the running built-in returns, and a NUL follows it.
 * [] is the empty text where a list is accepted. It is an atom only in strict ISO mode.
 */
#ifndef HORNLET_BUILTIN_TEXT_H
#define HORNLET_BUILTIN_TEXT_H

#include "term/heap.h"

typedef enum {
    TEXT_ATOM = 1,
    TEXT_STRING = 2,
    TEXT_NUMBER = 4,
    TEXT_CODES = 8,
    TEXT_CHARS = 16,
    TEXT_LIST = TEXT_CODES | TEXT_CHARS,
    TEXT_ATOMIC = TEXT_ATOM | TEXT_STRING | TEXT_NUMBER,
    TEXT_ANY = TEXT_ATOMIC | TEXT_LIST
} TextKind;

/* Both say whether the term is text of one of the kinds. The second records an error if not. */
bool get_text(Heap *heap, Term term, unsigned kinds, Text *text);
bool expect_text(Heap *heap, Term term, unsigned kinds, Text *text);
/* As expect_text, with the name of the type that the error should ask for. */
bool expect_text_as(Heap *heap, Term term, unsigned kinds, const char *type, Text *text);
bool expect_character_code(Heap *heap, Term term);

/* The kind is one of TEXT_ATOM, TEXT_STRING, TEXT_CODES and TEXT_CHARS. */
Term make_text(Heap *heap, Text text, TextKind kind);

/* Compares with a term that is text already, of whatever kind; unifies with any other. */
bool unify_text(Heap *heap, Term term, Text text, TextKind kind);

/* The byte offset of a character, for an index up to the character count. The text is all of that
 * of `source`. For an atom or a string this takes constant time. */
size_t text_offset(const Heap *heap, Term source, Text text, size_t index);
/* The offset of the character after the one at `offset`. */
static inline size_t text_step(Text text, size_t offset) {
    const char *cursor = text.bytes + offset;
    utf8_next(&cursor);
    return (size_t)(cursor - text.bytes);
}
static inline bool text_contains(Text text, int32_t character) {
    for (const char *cursor = text.bytes; cursor < text.bytes + text.length;)
        if (utf8_next(&cursor) == character)
            return true;
    return false;
}
/* The text between two byte offsets. No NUL follows it. */
Text text_between(Text text, size_t start, size_t end);
/* The first offset, from `start` on, at which the part occurs; NOT_FOUND if there is none. */
size_t text_search(Text text, size_t start, Text part);
#define NOT_FOUND SIZE_MAX

/* Whether a term is an integer that UTF-8 can encode. */
static inline bool is_character_code(Term term) {
    int64_t code = small_integer_value(term);
    return is_small_integer(term) && code >= 0 && code <= MAX_CHARACTER
           && !is_surrogate((int32_t)code);
}

#endif
