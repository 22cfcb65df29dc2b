/* text.h: from the terms that stand for text to a Text, and back.
 *
 * A Text taken from a term stays valid until the running built-in returns, and a NUL follows it.
 * [] is the empty text where a list is accepted, and otherwise the atom "[]".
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

/* The kind is one of TEXT_ATOM, TEXT_STRING, TEXT_CODES and TEXT_CHARS. */
Term make_text(Heap *heap, Text text, TextKind kind);
/* The kind is TEXT_CODES or TEXT_CHARS. */
Term make_text_list(Heap *heap, Text text, TextKind kind, Term tail);

/* Whether a term is an integer that UTF-8 can encode. */
static inline bool is_character_code(Term term) {
    int64_t code = small_integer_value(term);
    return is_small_integer(term) && code >= 0 && code <= MAX_CHARACTER
           && (code < 0xD800 || code > 0xDFFF);
}

#endif
