/* characters.h: the part that each Unicode character plays in Prolog text, and its case.
 *
 * The tables follow Unicode 14, whatever the locale. An unassigned code counts as its neighbour.
 */
#ifndef HORNLET_CHARACTERS_H
#define HORNLET_CHARACTERS_H

#include "term/text.h"

typedef enum {
    CLASS_LOWER,       /* Starts an atom: a lowercase letter, or one that has no case. */
    CLASS_UPPER,       /* Starts a variable: a capital letter or the underscore. */
    CLASS_DIGIT,       /* 0 to 9. */
    CLASS_MARK,        /* Only continues a name: a combining accent. */
    CLASS_SYMBOL,      /* Sticks to others of its class, as in =.. */
    CLASS_SOLO,        /* An atom by itself: ! ; */
    CLASS_PUNCTUATION, /* ( ) [ ] { } , | % and the three quotes. */
    CLASS_LAYOUT,      /* Line ends, and spaces of any width. */
    CLASS_INVISIBLE,   /* Has no width: a joiner, a soft hyphen, a byte order mark. */
    CLASS_CONTROL      /* Also private codes, and any number that is not a character. */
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

/* Both are false of a letter that has no case, and of the underscore. */
bool is_uppercase(int32_t character);
bool is_lowercase(int32_t character);

/* The ASCII character that a typographic dash or a curly quote stands for; any other as it is. */
int32_t plain_equivalent(int32_t character);

/* Whether the text, without quotes, is read as one name. */
bool is_bare_name(Text text);

#endif
