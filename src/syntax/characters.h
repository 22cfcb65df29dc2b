/* characters.h: the part that each Unicode character plays in Prolog text, and its case.
 *
 * The tables follow the Unicode data, whatever the locale: see docs/unicode.md.
 */
#ifndef HORNLET_CHARACTERS_H
#define HORNLET_CHARACTERS_H

#include "term/text.h"

typedef enum {
    CLASS_LOWER,       /* Starts an atom: a lowercase letter, or one that has no case. */
    CLASS_UPPER,       /* Starts a variable: a capital letter or the underscore. */
    CLASS_DIGIT,       /* 0 to 9. */
    CLASS_MARK,        /* Only continues a name: an accent, or another script's digit. */
    CLASS_SYMBOL,      /* Sticks to others of its class, as in =.. */
    CLASS_SOLO,        /* An atom by itself: ! ; */
    CLASS_PUNCTUATION, /* ( ) [ ] { } , | % and the three quotes. */
    CLASS_LAYOUT,      /* Line ends, and spaces of any width. */
    CLASS_INVISIBLE,   /* Has no width: a joiner, a soft hyphen, a byte order mark. */
    CLASS_CONTROL      /* Also private and unassigned codes, and what is no character. */
} CharacterClass;

extern const unsigned char ascii_classes[128];
CharacterClass unicode_class(int32_t character);

static inline CharacterClass character_class(int32_t character) {
    return (uint32_t)character < 128 ? (CharacterClass)ascii_classes[character]
                                     : unicode_class(character);
}

/* A letter, a digit or the underscore: what may follow the first character of a name. */
static inline bool is_alphanumeric(int32_t character) {
    return character_class(character) <= CLASS_MARK;
}

/* Word processors also end lines with Unicode's line and paragraph separators. */
static inline bool is_line_end(int32_t character) {
    return character == '\n' || character == '\r' || character == 0x2028 || character == 0x2029;
}

/* These return a character that has no other case as it is. */
int32_t to_uppercase(int32_t character);
int32_t to_lowercase(int32_t character);

typedef enum {
    IS_ASSIGNED,
    IS_ALPHABETIC,
    IS_LOWERCASE,
    IS_UPPERCASE,
    IS_DECIMAL /* A digit of any script. */
} CharacterProperty;

bool character_has(int32_t character, CharacterProperty property);

/* How many columns a terminal gives it: 0, 1 or 2. */
int character_width(int32_t character);

/* The ASCII character that a typographic dash or a curly quote stands for; any other as it is. */
int32_t plain_equivalent(int32_t character);

/* Whether the text is written without quotes. If so, it is read as one name. */
bool is_bare_name(Text text);

#endif
