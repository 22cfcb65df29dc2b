/* characters.c: character classes and case, as runs of neighbouring codes.
 *
 * To keep the tables short, most accents and foreign digits count as letters, and so does the
 * punctuation of the rarer scripts.
 */
#include "syntax/characters.h"
#include "number/number_text.h"

enum {
    L = CLASS_LOWER,
    U = CLASS_UPPER,
    D = CLASS_DIGIT,
    M = CLASS_MARK,
    S = CLASS_SYMBOL,
    O = CLASS_SOLO,
    P = CLASS_PUNCTUATION,
    W = CLASS_LAYOUT,
    I = CLASS_INVISIBLE,
    C = CLASS_CONTROL
};

/* A run lasts until the next begins. Capitals are in the runs of L: their case tells them apart. */
typedef struct {
    int32_t first, kind;
} ClassRun;

/* Capitals, and how far away their small letters are. At a distance of 1 the two alternate. */
typedef struct {
    int32_t first, last, distance;
} CaseRun;

/* clang-format off */
const unsigned char ascii_classes[128] = {
    C, C, C, C, C, C, C, C, C, W, W, W, W, W, C, C, C, C, C, C, C, C, C, C, C, C, C, C, C, C, C, C,
    W, O, P, S, S, P, S, P, P, P, S, S, P, S, S, S, D, D, D, D, D, D, D, D, D, D, S, O, S, S, S, S,
    S, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, U, P, S, P, S, U,
    P, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, P, P, P, S, C,
};

static const ClassRun class_runs[] = {
    {0x80, C}, {0x85, W}, {0x86, C}, {0xA0, W}, {0xA1, S}, {0xAA, L}, {0xAB, S}, {0xAD, I},
    {0xAE, S}, {0xB2, O}, {0xB4, S}, {0xB5, L}, {0xB6, S}, {0xB9, O}, {0xBA, L}, {0xBB, S},
    {0xBC, O}, {0xBF, S}, {0xC0, L}, {0xD7, S}, {0xD8, L}, {0xF7, S}, {0xF8, L}, {0x2C2, S},
    {0x2C6, L}, {0x2D2, S}, {0x2E0, L}, {0x2E5, S}, {0x2EC, L}, {0x2ED, S}, {0x2EE, L}, {0x2EF, S},
    {0x300, M}, {0x370, L}, {0x375, S}, {0x376, L}, {0x37E, S}, {0x37F, L}, {0x384, S}, {0x386, L},
    {0x387, S}, {0x388, L}, {0x3F6, S}, {0x3F7, L}, {0x482, S}, {0x483, L}, {0x55A, S}, {0x560, L},
    {0x589, S}, {0x591, L}, {0x5BE, S}, {0x5BF, L}, {0x5C0, S}, {0x5C1, L}, {0x5C3, S}, {0x5C4, L},
    {0x5C6, S}, {0x5C7, L}, {0x5F3, S}, {0x610, L}, {0x61B, S}, {0x620, L}, {0x66A, S}, {0x66E, L},
    {0x6D4, S}, {0x6D5, L}, {0x6DE, S}, {0x6DF, L}, {0x6E9, S}, {0x6EA, L}, {0x6FD, S}, {0x6FF, L},
    {0x964, S}, {0x966, L}, {0xE3F, S}, {0xE40, L}, {0x1680, W}, {0x1681, L}, {0x180E, I},
    {0x180F, L}, {0x1FBD, S}, {0x1FBE, L}, {0x1FBF, S}, {0x1FC2, L}, {0x1FCD, S}, {0x1FD0, L},
    {0x1FDD, S}, {0x1FE0, L}, {0x1FED, S}, {0x1FF2, L}, {0x1FFD, S}, {0x2000, W}, {0x200B, I},
    {0x2010, S}, {0x2028, W}, {0x202A, I}, {0x202F, W}, {0x2030, S}, {0x205F, W}, {0x2060, I},
    {0x2070, O}, {0x2071, L}, {0x2074, O}, {0x207A, S}, {0x207F, L}, {0x2080, O}, {0x208A, S},
    {0x2090, L}, {0x20A0, S}, {0x20D0, L}, {0x2100, S}, {0x2102, L}, {0x2103, S}, {0x2107, L},
    {0x2108, S}, {0x210A, L}, {0x2114, S}, {0x2115, L}, {0x2116, S}, {0x2119, L}, {0x211E, S},
    {0x2124, L}, {0x2125, S}, {0x2126, L}, {0x2127, S}, {0x2128, L}, {0x2129, S}, {0x212A, L},
    {0x212E, S}, {0x212F, L}, {0x213A, S}, {0x213C, L}, {0x2140, S}, {0x2145, L}, {0x214A, S},
    {0x214E, L}, {0x214F, S}, {0x2150, O}, {0x2160, L}, {0x2189, O}, {0x218A, S}, {0x2460, O},
    {0x249C, S}, {0x24EA, O}, {0x2500, S}, {0x2776, O}, {0x2794, S}, {0x2C00, L}, {0x2CE5, S},
    {0x2CEB, L}, {0x2CF9, S}, {0x2D00, L}, {0x2D70, S}, {0x2D7F, L}, {0x2E00, S}, {0x2E2F, L},
    {0x2E30, S}, {0x3000, W}, {0x3001, S}, {0x3005, L}, {0x3008, S}, {0x3021, L}, {0x3030, S},
    {0x3031, L}, {0x3036, S}, {0x3038, L}, {0x303D, S}, {0x3041, L}, {0x309B, S}, {0x309D, L},
    {0x30A0, S}, {0x30A1, L}, {0x30FB, S}, {0x30FC, L}, {0x3190, S}, {0x31A0, L}, {0x31C0, S},
    {0x31F0, L}, {0x3200, S}, {0x3400, L}, {0x4DC0, S}, {0x4E00, L}, {0xD800, C}, {0xF900, L},
    {0xFB29, S}, {0xFB2A, L}, {0xFBB2, S}, {0xFBD3, L}, {0xFD3E, S}, {0xFD50, L}, {0xFDCF, S},
    {0xFDF0, L}, {0xFDFC, S}, {0xFE00, L}, {0xFE10, S}, {0xFE20, L}, {0xFE30, S}, {0xFE70, L},
    {0xFEFF, I}, {0xFF01, S}, {0xFF10, L}, {0xFF1A, S}, {0xFF21, L}, {0xFF3B, S}, {0xFF41, L},
    {0xFF5B, S}, {0xFF66, L}, {0xFFE0, S}, {0xFFF9, I}, {0xFFFC, S}, {0x10000, L}, {0x1D000, S},
    {0x1D165, L}, {0x1D16A, S}, {0x1D16D, L}, {0x1D183, S}, {0x1D185, L}, {0x1D18C, S},
    {0x1D1AA, L}, {0x1D1AE, S}, {0x1D242, L}, {0x1D245, S}, {0x1D400, L}, {0x1F000, S},
    {0x1FBF0, L}, {0xE0001, I}, {0xE0100, L}, {0xF0000, C},
};

static const CaseRun case_runs[] = {
    {0xC0, 0xD6, 32}, {0xD8, 0xDE, 32}, {0x100, 0x12E, 1}, {0x132, 0x136, 1}, {0x139, 0x147, 1},
    {0x14A, 0x176, 1}, {0x178, 0x178, -121}, {0x179, 0x17D, 1}, {0x181, 0x181, 210},
    {0x182, 0x184, 1}, {0x186, 0x186, 206}, {0x187, 0x187, 1}, {0x189, 0x18A, 205},
    {0x18B, 0x18B, 1}, {0x18E, 0x18E, 79}, {0x18F, 0x18F, 202}, {0x190, 0x190, 203},
    {0x191, 0x191, 1}, {0x193, 0x193, 205}, {0x194, 0x194, 207}, {0x196, 0x196, 211},
    {0x197, 0x197, 209}, {0x198, 0x198, 1}, {0x19C, 0x19C, 211}, {0x19D, 0x19D, 213},
    {0x19F, 0x19F, 214}, {0x1A0, 0x1A4, 1}, {0x1A6, 0x1A6, 218}, {0x1A7, 0x1A7, 1},
    {0x1A9, 0x1A9, 218}, {0x1AC, 0x1AC, 1}, {0x1AE, 0x1AE, 218}, {0x1AF, 0x1AF, 1},
    {0x1B1, 0x1B2, 217}, {0x1B3, 0x1B5, 1}, {0x1B7, 0x1B7, 219}, {0x1B8, 0x1B8, 1},
    {0x1BC, 0x1BC, 1}, {0x1C4, 0x1C4, 2}, {0x1C7, 0x1C7, 2},
    {0x1CA, 0x1CA, 2}, {0x1CD, 0x1DB, 1}, {0x1DE, 0x1EE, 1}, {0x1F1, 0x1F1, 2}, {0x1F4, 0x1F4, 1},
    {0x1F6, 0x1F6, -97}, {0x1F7, 0x1F7, -56}, {0x1F8, 0x21E, 1}, {0x220, 0x220, -130},
    {0x222, 0x232, 1}, {0x23A, 0x23A, 10795}, {0x23B, 0x23B, 1}, {0x23D, 0x23D, -163},
    {0x23E, 0x23E, 10792}, {0x241, 0x241, 1}, {0x243, 0x243, -195}, {0x244, 0x244, 69},
    {0x245, 0x245, 71}, {0x246, 0x24E, 1}, {0x370, 0x372, 1}, {0x376, 0x376, 1},
    {0x37F, 0x37F, 116}, {0x386, 0x386, 38}, {0x388, 0x38A, 37}, {0x38C, 0x38C, 64},
    {0x38E, 0x38F, 63}, {0x391, 0x3A1, 32}, {0x3A3, 0x3AB, 32}, {0x3CF, 0x3CF, 8},
    {0x3D8, 0x3EE, 1}, {0x3F7, 0x3F7, 1}, {0x3F9, 0x3F9, -7}, {0x3FA, 0x3FA, 1},
    {0x3FD, 0x3FF, -130}, {0x400, 0x40F, 80}, {0x410, 0x42F, 32}, {0x460, 0x480, 1},
    {0x48A, 0x4BE, 1}, {0x4C0, 0x4C0, 15}, {0x4C1, 0x4CD, 1}, {0x4D0, 0x52E, 1}, {0x531, 0x556, 48},
    {0x10A0, 0x10C5, 7264}, {0x10C7, 0x10C7, 7264}, {0x10CD, 0x10CD, 7264}, {0x13A0, 0x13EF, 38864},
    {0x13F0, 0x13F5, 8}, {0x1C90, 0x1CBA, -3008}, {0x1CBD, 0x1CBF, -3008}, {0x1E00, 0x1E94, 1},
    {0x1EA0, 0x1EFE, 1}, {0x1F08, 0x1F0F, -8}, {0x1F18, 0x1F1D, -8}, {0x1F28, 0x1F2F, -8},
    {0x1F38, 0x1F3F, -8}, {0x1F48, 0x1F4D, -8}, {0x1F59, 0x1F59, -8}, {0x1F5B, 0x1F5B, -8},
    {0x1F5D, 0x1F5D, -8}, {0x1F5F, 0x1F5F, -8}, {0x1F68, 0x1F6F, -8}, {0x1F88, 0x1F8F, -8},
    {0x1F98, 0x1F9F, -8}, {0x1FA8, 0x1FAF, -8}, {0x1FB8, 0x1FB9, -8}, {0x1FBA, 0x1FBB, -74},
    {0x1FBC, 0x1FBC, -9}, {0x1FC8, 0x1FCB, -86}, {0x1FCC, 0x1FCC, -9}, {0x1FD8, 0x1FD9, -8},
    {0x1FDA, 0x1FDB, -100}, {0x1FE8, 0x1FE9, -8}, {0x1FEA, 0x1FEB, -112}, {0x1FEC, 0x1FEC, -7},
    {0x1FF8, 0x1FF9, -128}, {0x1FFA, 0x1FFB, -126}, {0x1FFC, 0x1FFC, -9}, {0x2132, 0x2132, 28},
    {0x2160, 0x216F, 16}, {0x2183, 0x2183, 1}, {0x24B6, 0x24CF, 26}, {0x2C00, 0x2C2F, 48},
    {0x2C60, 0x2C60, 1}, {0x2C67, 0x2C6B, 1}, {0x2C72, 0x2C72, 1}, {0x2C75, 0x2C75, 1},
    {0x2C80, 0x2CE2, 1}, {0x2CEB, 0x2CED, 1}, {0x2CF2, 0x2CF2, 1}, {0xA640, 0xA66C, 1},
    {0xA680, 0xA69A, 1}, {0xA722, 0xA72E, 1}, {0xA732, 0xA76E, 1}, {0xA779, 0xA77B, 1},
    {0xA77E, 0xA786, 1}, {0xA78B, 0xA78B, 1}, {0xA790, 0xA792, 1}, {0xA796, 0xA7A8, 1},
    {0xA7B4, 0xA7C2, 1}, {0xA7C7, 0xA7C9, 1}, {0xA7D0, 0xA7D0, 1}, {0xA7D6, 0xA7D8, 1},
    {0xA7F5, 0xA7F5, 1}, {0xFF21, 0xFF3A, 32}, {0x10400, 0x10427, 40}, {0x104B0, 0x104D3, 40},
    {0x10570, 0x1057A, 39}, {0x1057C, 0x1058A, 39}, {0x1058C, 0x10592, 39}, {0x10594, 0x10595, 39},
    {0x10C80, 0x10CB2, 64}, {0x118A0, 0x118BF, 32}, {0x16E40, 0x16E5F, 32}, {0x1E900, 0x1E921, 34},
};
/* clang-format on */

/* The last run that does not begin after the character. Either kind starts with its first code. */
static const void *find_run(const void *runs, size_t count, size_t size, int32_t character) {
    for (; count > 1; count -= count / 2) {
        const void *middle = (const char *)runs + count / 2 * size;
        int32_t first;
        memcpy(&first, middle, sizeof first);
        if (first <= character)
            runs = middle;
    }
    return runs;
}

static bool run_has_capital(const CaseRun *run, int32_t character) {
    return character >= run->first && character <= run->last
           && (run->distance != 1 || (character - run->first) % 2 == 0);
}

int32_t to_lowercase(int32_t character) {
    if (character < 128)
        return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
    const CaseRun *run = find_run(case_runs, COUNT_OF(case_runs), sizeof *run, character);
    return run_has_capital(run, character) ? character + run->distance : character;
}

int32_t to_uppercase(int32_t character) {
    enum { FINAL_SIGMA = 0x3C2, CAPITAL_SIGMA = 0x3A3 };
    if (character < 128)
        return character >= 'a' && character <= 'z' ? character - ('a' - 'A') : character;
    for (size_t index = 0; index < COUNT_OF(case_runs); index++)
        if (run_has_capital(&case_runs[index], character - case_runs[index].distance))
            return character - case_runs[index].distance;
    return character == FINAL_SIGMA ? CAPITAL_SIGMA : character;
}

enum { SHARP_S = 0xDF, DOTTED_CAPITAL_I = 0x130, DOTLESS_I = 0x131 }; /* These have no partner. */

bool is_uppercase(int32_t character) {
    return to_lowercase(character) != character || character == DOTTED_CAPITAL_I;
}

bool is_lowercase(int32_t character) {
    return to_uppercase(character) != character || character == SHARP_S || character == DOTLESS_I;
}

CharacterClass unicode_class(int32_t character) {
    if (character < 0 || character > MAX_CHARACTER)
        return CLASS_CONTROL;
    const ClassRun *run = find_run(class_runs, COUNT_OF(class_runs), sizeof *run, character);
    CharacterClass kind = (CharacterClass)run->kind;
    return kind == CLASS_LOWER && is_uppercase(character) ? CLASS_UPPER : kind;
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
    CharacterClass first = character_class(utf8_next(&cursor));
    if (first != CLASS_LOWER && first != CLASS_SYMBOL)
        return first == CLASS_SOLO && cursor == end;
    for (cursor = text.bytes; cursor < end;) {
        int32_t character = utf8_next(&cursor);
        if (first == CLASS_LOWER ? !is_alphanumeric(character)
                                 : character_class(character) != CLASS_SYMBOL
                                       || plain_equivalent(character) != character)
            return false;
    }
    return true;
}
