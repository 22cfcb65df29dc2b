/* integer_text.c: integers to and from digits.
 *
 * A group is as many digits as fit in a limb. A short number is converted a group at a time. A
 * long one is cut in two at a power of the radix, so that it costs a few multiplications rather
 * than the square of its length.
 */
#include "number/integer.h"
#include "number/number_text.h"

#include <math.h>

enum { SHORT_GROUPS = 24 };

typedef struct {
    Heap *heap;
    unsigned radix;
    size_t group_length;
    Limb group_base;
    Term powers[LIMB_BITS]; /* The radix to the power `group_length << level`. */
} Converter;

/* Prepares for a number of up to `length` digits. */
static void converter_begin(Converter *converter, Heap *heap, unsigned radix, size_t length) {
    converter->heap = heap;
    converter->radix = radix;
    converter->group_length = 0;
    converter->group_base = 1;
    for (Limb limit = LIMB_MAX / radix; converter->group_base <= limit; converter->group_length++)
        converter->group_base *= radix;
    if (length <= SHORT_GROUPS * converter->group_length)
        return;
    Term *powers = converter->powers;
    powers[0] = integer_from_natural(heap, (Natural){&converter->group_base, 1}, false);
    for (size_t level = 1; converter->group_length << level < length; level++)
        powers[level] = integer_multiply(heap, powers[level - 1], powers[level - 1]);
}

/* The highest level whose power cuts a number of this length in two. */
static size_t cutting_level(const Converter *converter, size_t length) {
    size_t level = 0;
    while (converter->group_length << (level + 1) < length)
        level++;
    return level;
}

static Limb read_group(const char *digits, size_t length, unsigned radix) {
    Limb value = 0;
    for (size_t index = 0; index < length; index++)
        value = value * radix + digit_value(digits[index]);
    return value;
}

static Term read_short(const Converter *converter, const char *digits, size_t length) {
    size_t step = converter->group_length, count = 1;
    Limb limbs[SHORT_GROUPS + 1] = {read_group(digits, length % step, converter->radix)};
    for (size_t start = length % step; start < length; start += step, count++)
        limbs[count] = natural_scale(limbs, (Natural){limbs, count}, converter->group_base,
                                     read_group(digits + start, step, converter->radix));
    return integer_from_natural(converter->heap, (Natural){limbs, count}, false);
}

static Term read_digits(const Converter *converter, const char *digits, size_t length) {
    if (length <= SHORT_GROUPS * converter->group_length)
        return read_short(converter, digits, length);
    Heap *heap = converter->heap;
    size_t level = cutting_level(converter, length), cut = converter->group_length << level;
    Term high = read_digits(converter, digits, length - cut);
    Term low = read_digits(converter, digits + length - cut, cut);
    return integer_add(heap, integer_multiply(heap, high, converter->powers[level]), low);
}

Term integer_from_digits(Heap *heap, const char *digits, size_t length, unsigned radix) {
    enum { ALWAYS_SMALL_LENGTH = 11 }; /* 36^11 < 2^60 */
    if (length <= ALWAYS_SMALL_LENGTH)
        return make_small_integer((int64_t)read_group(digits, length, radix));
    Converter converter;
    converter_begin(&converter, heap, radix, length);
    return read_digits(&converter, digits, length);
}

/* Writes backward from `end`, with no leading zeros, and returns the start. */
static char *write_group(char *end, Limb value, unsigned radix) {
    for (; radix == 10 && value >= 100; value /= 100) { /* Half as many long divisions. */
        unsigned pair = (unsigned)(value % 100);
        *--end = (char)('0' + pair % 10);
        *--end = (char)('0' + pair / 10);
    }
    do {
        Limb rest = radix == 10 ? value / 10 : value / radix; /* A constant divides faster. */
        *--end = "0123456789abcdefghijklmnopqrstuvwxyz"[value - rest * radix];
        value = rest;
    } while (value != 0);
    return end;
}

static void write_short(const Converter *converter, char *end, Natural rest) {
    Limb limbs[SHORT_GROUPS];
    for (size_t written = 0; rest.count > 0; written += converter->group_length) {
        Limb group = natural_divide_by_limb(limbs, rest, converter->group_base);
        write_group(end - written, group, converter->radix);
        rest = natural_trim((Natural){limbs, rest.count});
    }
}

/* The `length` bytes before `end` hold '0', and are enough for the integer's magnitude. */
static void write_digits(const Converter *converter, char *end, size_t length, Term integer) {
    if (length <= SHORT_GROUPS * converter->group_length) {
        write_short(converter, end, MAGNITUDE(integer));
        return;
    }
    Term *mark = converter->heap->top;
    size_t level = cutting_level(converter, length), cut = converter->group_length << level;
    Division parts = integer_divide(converter->heap, integer, converter->powers[level]);
    write_digits(converter, end, cut, parts.remainder);
    write_digits(converter, end - cut, length - cut, parts.quotient);
    converter->heap->top = mark;
}

static void add_big_magnitude(Buffer *buffer, Heap *heap, Term integer, unsigned radix) {
    size_t length = (size_t)((double)integer_bit_length(integer) / log2(radix)) + 2;
    char *digits = memset(buffer_extend(buffer, length), '0', length);
    Term *mark = heap->top;
    Converter converter;
    converter_begin(&converter, heap, radix, length);
    write_digits(&converter, digits + length, length, integer);
    heap->top = mark;

    size_t zeros = 0;
    while (digits[zeros] == '0')
        zeros++;
    memmove(digits, digits + zeros, length - zeros);
    buffer->length -= zeros;
}

void buffer_add_integer(Buffer *buffer, Heap *heap, Term integer, unsigned radix) {
    if (is_negative_integer(integer))
        buffer_add_character(buffer, '-');
    if (is_small_integer(integer)) {
        char digits[LIMB_BITS], *end = digits + sizeof digits;
        char *start = write_group(end, MAGNITUDE(integer).limbs[0], radix);
        buffer_add_bytes(buffer, start, (size_t)(end - start));
    } else {
        add_big_magnitude(buffer, heap, integer, radix);
    }
}
