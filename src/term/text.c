/* text.c: counting, ordering and encoding UTF-8. */
#include "term/text.h"

/* How many characters start in eight bytes. */
static size_t count_starts(const char *bytes) {
    const uint64_t ones = 0x0101010101010101;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return (size_t)(((~word >> 7 | word >> 6) & ones) * ones >> 56);
}

Text text_from_bytes(const char *bytes, size_t length) {
    size_t character_count = 0, index = 0;
    for (; length - index >= 8; index += 8)
        character_count += count_starts(bytes + index);
    for (; index < length; index++)
        character_count += !is_continuation_byte(bytes[index]);
    return (Text){bytes, length, character_count};
}

/* UTF-8 sorts by bytes as its characters sort by code. */
int compare_text(Text left, Text right) {
    size_t common = left.length < right.length ? left.length : right.length;
    if (common > 0 && left.bytes[0] != right.bytes[0])
        return (unsigned char)left.bytes[0] - (unsigned char)right.bytes[0];
    int order = common > 0 ? memcmp(left.bytes, right.bytes, common) : 0;
    return order != 0 ? order : (left.length > right.length) - (left.length < right.length);
}

size_t utf8_encode(int32_t character, char bytes[MAX_UTF8_LENGTH]) {
    if (character < 0x80) {
        bytes[0] = (char)character;
        return 1;
    }
    size_t length = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t index = length - 1; index > 0; index--) {
        bytes[index] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (char)(0xF00 >> length | character);
    return length;
}

size_t utf8_skip(const char *bytes, size_t count) {
    size_t offset = 0;
    for (; count >= 8; offset += 8)
        count -= count_starts(bytes + offset);
    while (is_continuation_byte(bytes[offset]) || count-- > 0)
        offset++;
    return offset;
}

void store_text(char *room, Text text) {
    if (text.length > 0)
        memcpy(room, text.bytes, text.length);
    room[text.length] = '\0';
    uint64_t offset = 0;
    for (size_t index = 0; index < milestone_count(text); index++) {
        offset += utf8_skip(room + offset, MILESTONE_DISTANCE);
        memcpy(room + text.length + 1 + index * sizeof offset, &offset, sizeof offset);
    }
}

size_t stored_text_offset(Text text, size_t index) {
    size_t passed = milestone_count(text) > 0 ? index / MILESTONE_DISTANCE : 0;
    uint64_t offset = 0;
    if (passed > 0)
        memcpy(&offset, text.bytes + text.length + 1 + (passed - 1) * sizeof offset, sizeof offset);
    return (size_t)offset + utf8_skip(text.bytes + offset, index - passed * MILESTONE_DISTANCE);
}
