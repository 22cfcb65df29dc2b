/* text.c: counting, ordering and encoding UTF-8. */
#include "term/text.h"

Text text_from_bytes(const char *bytes, size_t length) {
    size_t character_count = 0;
    for (size_t index = 0; index < length; index++)
        character_count += (bytes[index] & 0xC0) != 0x80;
    return (Text){bytes, length, character_count};
}

/* UTF-8 sorts by bytes as its characters sort by code. */
int compare_text(Text left, Text right) {
    size_t common = left.length < right.length ? left.length : right.length;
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
