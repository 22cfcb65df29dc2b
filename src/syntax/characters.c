/* characters.c: character classes, case and width, as runs of neighbouring codes.
 *
 * The runs beyond ASCII's classes are generated from the Unicode data, and searched by halving.
 */
#include "syntax/characters.h"
#include "number/number_text.h"

enum {
    L = CLASS_LOWER,
    U = CLASS_UPPER,
    D = CLASS_DIGIT,
    S = CLASS_SYMBOL,
    O = CLASS_SOLO,
    P = CLASS_PUNCTUATION,
    W = CLASS_LAYOUT,
    C = CLASS_CONTROL
};

/* clang-format off */
const unsigned char ascii_classes[128] = {
    C, C, C, C, C, C, C, C, C, W, W, W, W, W, C, C, C, C, C, C, C, C, C, C, C, C, C, C, C, C, C, C,
    W, O, P, S, S, P, S, P, P, P, S, S, P, S, S, S, D, D, D, D, D, D, D, D, D, D, S, O, S, S, S, S,
    S, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, P, S, P, S, U,
    P, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, P, P, P, S, C,
};
/* clang-format on */

/* A run of like characters is one word, and lasts until the next begins. From the top, it has its
 * first code, a bit for each CharacterProperty, the width, and the CharacterClass. */
enum { CODE_SHIFT = 11, PROPERTY_SHIFT = 6, WIDTH_SHIFT = 4, WIDTH_MASK = 3, CLASS_MASK = 15 };

/* Each `step`th code from `first` to `first + span` has its other case at this distance. */
typedef struct {
    uint32_t first;
    uint16_t span, step;
    int32_t distance;
} CaseRun;

#include "syntax/unicode_tables.h"

/* The last run whose first word is not above the key, or else the first run. */
static const void *find_run(const void *runs, size_t count, size_t size, uint32_t key) {
    for (; count > 1; count -= count / 2) {
        const void *middle = (const char *)runs + count / 2 * size;
        if (*(const uint32_t *)middle <= key)
            runs = middle;
    }
    return runs;
}

static int32_t other_case(const CaseRun *runs, size_t count, int32_t character) {
    const CaseRun *run = find_run(runs, count, sizeof *run, (uint32_t)character);
    uint32_t place = (uint32_t)character - run->first;
    return place <= run->span && place % run->step == 0 ? character + run->distance : character;
}

int32_t to_lowercase(int32_t character) {
    if (character < 128)
        return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
    return other_case(to_lower_runs, COUNT_OF(to_lower_runs), character);
}

int32_t to_uppercase(int32_t character) {
    if (character < 128)
        return character >= 'a' && character <= 'z' ? character - ('a' - 'A') : character;
    return other_case(to_upper_runs, COUNT_OF(to_upper_runs), character);
}

/* A number that is no character is described as the last code, which is never assigned. */
static uint32_t description_of(int32_t character) {
    uint32_t code = (uint32_t)character > MAX_CHARACTER ? MAX_CHARACTER : (uint32_t)character;
    /* No run is empty, so a low code is in one of the first few. */
    size_t count = code < COUNT_OF(description_runs) ? code + 1 : COUNT_OF(description_runs);
    return *(const uint32_t *)find_run(description_runs, count, sizeof(uint32_t),
                                       ((code + 1) << CODE_SHIFT) - 1);
}

CharacterClass unicode_class(int32_t character) {
    return (CharacterClass)(description_of(character) & CLASS_MASK);
}

bool character_has(int32_t character, CharacterProperty property) {
    return description_of(character) >> (PROPERTY_SHIFT + property) & 1;
}

int character_width(int32_t character) {
    return (int)(description_of(character) >> WIDTH_SHIFT & WIDTH_MASK);
}

int32_t plain_equivalent(int32_t character) {
    if ((character >= 0x2010 && character <= 0x2015) || character == 0x2212)
        return '-';
    if (character >= 0x2018 && character <= 0x201F)
        return character <= 0x201B ? '\'' : '"';
    return character;
}

bool is_bare_name(Text text) {
    const char *cursor = text.bytes, *end = cursor + text.length;
    if (text.length == 0 || (text.length == 1 && cursor[0] == '.')
        || (text.length >= 2 && cursor[0] == '/' && cursor[1] == '*'))
        return false;
    int32_t initial = utf8_next(&cursor);
    CharacterClass first = character_class(initial);
    if (first != CLASS_LOWER && first != CLASS_SYMBOL) /* SWI-Prolog quotes the rarer solos. */
        return first == CLASS_SOLO && cursor == end && initial <= 0xFF;
    for (cursor = text.bytes; cursor < end;) {
        int32_t character = utf8_next(&cursor);
        if (first == CLASS_LOWER ? !is_alphanumeric(character)
                                 : character_class(character) != CLASS_SYMBOL
                                       || plain_equivalent(character) != character)
            return false;
    }
    return true;
}
