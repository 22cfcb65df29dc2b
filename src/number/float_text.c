/* float_text.c: floats to and from decimal text.
 *
 * The C library does the rounding between binary and decimal, but never sees or supplies a decimal
 * point, which is all that a locale could change. Text is laid out here, from a row of digits.
 */
#include "number/number_text.h"
#include "number/rational.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The number 0.DIGITS * 10^point. */
typedef struct {
    char *digits;
    int64_t count, point;
} Decimal;

enum { EXPONENT_ROOM = 24 }; /* For an `e`, any int64_t and a NUL. */

/* There is EXPONENT_ROOM after the digits. */
static double decimal_value(Decimal decimal) {
    snprintf(decimal.digits + decimal.count, EXPONENT_ROOM, "e%lld",
             (long long)(decimal.point - decimal.count));
    return strtod(decimal.digits, NULL);
}

/* Reading. */

/* Stops growing once no run of digits could make up for it. */
static int64_t read_exponent(const char *text, const char *end) {
    int64_t exponent = 0;
    for (const char *cursor = text; cursor < end; cursor++)
        if (digit_value(*cursor) < 10 && exponent < INT64_MAX / 100)
            exponent = exponent * 10 + digit_value(*cursor);
    return memchr(text, '-', (size_t)(end - text)) ? -exponent : exponent;
}

double float_from_text(const char *text, size_t length) {
    /* A tie between two floats has fewer digits, so it only matters if any later one is not 0. */
    enum { DECISIVE_DIGITS = 800 };
    char digits[DECISIVE_DIGITS + EXPONENT_ROOM];
    Decimal decimal = {digits, 0, 0};
    const char *end = text + length;
    for (bool in_fraction = false; text < end && *text != 'e' && *text != 'E'; text++) {
        if (*text == '.') {
            in_fraction = true;
        } else if (*text == '0' && decimal.count == 0) {
            decimal.point -= in_fraction;
        } else {
            decimal.point += !in_fraction;
            if (decimal.count < DECISIVE_DIGITS)
                digits[decimal.count++] = *text;
            else if (*text != '0')
                digits[DECISIVE_DIGITS - 1] = '1';
        }
    }
    decimal.point += read_exponent(text, end);
    return decimal.count == 0 ? 0.0 : decimal_value(decimal);
}

/* Finding the digits. */

static void drop_trailing_zeros(Decimal *decimal) {
    while (decimal->count > 0 && decimal->digits[decimal->count - 1] == '0')
        decimal->count--;
}

/* Adds one in the last place. */
static void increment(Decimal *decimal) {
    while (decimal->count > 0 && decimal->digits[decimal->count - 1] == '9')
        decimal->count--;
    if (decimal->count > 0)
        decimal->digits[decimal->count - 1]++;
    else
        *decimal = (Decimal){memset(decimal->digits, '1', 1), 1, decimal->point + 1};
}

/* Keeps `count` digits, with ties to even. The decimal has no trailing zeros, before or after. */
static void round_to_digits(Decimal *decimal, int64_t count) {
    if (count >= decimal->count)
        return;
    char next = count < 0 ? '0' : decimal->digits[count];
    bool is_tie = next == '5' && count + 1 == decimal->count;
    bool is_odd = count > 0 && (decimal->digits[count - 1] - '0') % 2 == 1;
    decimal->count = count < 0 ? 0 : count;
    if (is_tie ? is_odd : next >= '5')
        increment(decimal);
    drop_trailing_zeros(decimal);
}

static Decimal nearest_decimal(double magnitude, int count, char *digits) {
    char text[DBL_DECIMAL_DIG + EXPONENT_ROOM];
    snprintf(text, sizeof text, "%.*e", count - 1, magnitude);
    const char *exponent = strchr(text, 'e');
    digits[0] = text[0];
    memcpy(digits + 1, exponent - (count - 1), (size_t)count - 1);
    return (Decimal){digits, count, strtol(exponent + 1, NULL, 10) + 1};
}

/* Any shorter answer shows up among DBL_DIG digits, as trailing zeros, if the float is normal. */
static Decimal shortest_decimal(double magnitude, char *digits) {
    int exponent;
    bool is_power_of_two = frexp(magnitude, &exponent) == 0.5;
    for (int count = magnitude < DBL_MIN ? 1 : DBL_DIG; count < DBL_DECIMAL_DIG; count++) {
        Decimal decimal = nearest_decimal(magnitude, count, digits);
        if (decimal_value(decimal) == magnitude)
            return decimal;
        if (is_power_of_two) { /* The gap above it is the wider, so a miss below may hit there. */
            increment(&decimal);
            if (decimal_value(decimal) == magnitude)
                return decimal;
        }
    }
    return nearest_decimal(magnitude, DBL_DECIMAL_DIG, digits);
}

/* A fraction's digits up to this place. A 1 stands in the last place for all that may follow, so
 * a tie rounds away from zero, as in SWI-Prolog. */
static Term fraction_digits(Heap *heap, Ratio ratio, int64_t places) {
    Term ten = make_small_integer(10);
    Term scale = integer_power(heap, ten, make_integer(heap, places - 1));
    Term scaled = integer_multiply(heap, integer_absolute(heap, ratio.numerator), scale);
    Term digits = integer_divide(heap, scaled, ratio.denominator).quotient;
    return integer_add(heap, integer_multiply(heap, digits, ten), ONE);
}

/* The digits of a finite number's magnitude. A float's do end, as M / 2^N is M * 5^N / 10^N. A
 * fraction gets enough to be rounded to this precision in any style. */
static Decimal exact_decimal(Heap *heap, Term number, size_t precision) {
    Term *mark = heap->top;
    int64_t places = 0;
    if (is_fraction(number)) {
        Ratio ratio = peek_ratio(number);
        size_t most_leading_zeros = integer_bit_length(ratio.denominator) / 3 + 1;
        places = (int64_t)precision + (int64_t)most_leading_zeros + 3;
        number = fraction_digits(heap, ratio, places);
    } else if (is_float(number)) {
        int exponent;
        frexp(float_value(number), &exponent);
        places = exponent < DBL_MANT_DIG ? DBL_MANT_DIG - exponent : 0;
        Term scale = integer_power(heap, make_small_integer(5), make_small_integer(places));
        Term mantissa = integer_from_double(heap, ldexp(float_value(number), (int)places));
        number = integer_multiply(heap, mantissa, scale);
    }
    Buffer digits = {.memory = &heap->memory};
    buffer_add_integer(&digits, heap, integer_absolute(heap, number), 10);
    heap->top = mark;
    int64_t count = (int64_t)digits.length;
    Decimal decimal = {digits.bytes, count, integer_is_zero(number) ? 1 : count - places};
    drop_trailing_zeros(&decimal);
    return decimal;
}

/* Laying them out. */

static void add_digits(Buffer *buffer, Decimal decimal, int64_t first, int64_t count) {
    char *bytes = buffer_extend(buffer, (size_t)count);
    for (int64_t place = first; place < first + count; place++)
        *bytes++ = place >= 0 && place < decimal.count ? decimal.digits[place] : '0';
}

static void add_fixed(Buffer *buffer, Decimal decimal, int64_t places) {
    int64_t whole = decimal.point > 0 ? decimal.point : 1;
    add_digits(buffer, decimal, decimal.point - whole, whole);
    if (places > 0) {
        buffer_add_character(buffer, '.');
        add_digits(buffer, decimal, decimal.point, places);
    }
}

static void add_scientific(Buffer *buffer, Decimal decimal, int64_t places, int exponent_width) {
    char exponent[EXPONENT_ROOM];
    snprintf(exponent, sizeof exponent, "e%+.*lld", exponent_width, (long long)decimal.point - 1);
    decimal.point = 1;
    add_fixed(buffer, decimal, places);
    buffer_add_name(buffer, exponent);
}

static bool is_tiny(Decimal decimal) { return decimal.point <= -4; }
static int64_t at_least_one(int64_t count) { return count > 1 ? count : 1; }

static void add_float(Buffer *buffer, double value) {
    if (signbit(value) && !isnan(value))
        buffer_add_character(buffer, '-');
    if (!isfinite(value)) {
        buffer_add_name(buffer, isnan(value) ? "1.5NaN" : "1.0Inf");
        return;
    }
    char digits[DBL_DECIMAL_DIG + EXPONENT_ROOM];
    Decimal decimal = shortest_decimal(fabs(value), digits);
    drop_trailing_zeros(&decimal);
    if (is_tiny(decimal) || (decimal.point > DBL_DIG && decimal.point >= decimal.count))
        add_scientific(buffer, decimal, at_least_one(decimal.count - 1), 1);
    else
        add_fixed(buffer, decimal, at_least_one(decimal.count - decimal.point));
}

void buffer_add_number(Buffer *buffer, Heap *heap, Term number) {
    if (is_float(number)) {
        add_float(buffer, float_value(number));
        return;
    }
    Ratio ratio = peek_ratio(number);
    buffer_add_integer(buffer, heap, ratio.numerator, 10);
    if (is_fraction(number)) {
        buffer_add_character(buffer, 'r');
        buffer_add_integer(buffer, heap, ratio.denominator, 10);
    }
}

static void add_in_style(Buffer *buffer, Decimal decimal, char style, int64_t precision) {
    if (style == 'f') {
        round_to_digits(&decimal, decimal.point + precision);
        add_fixed(buffer, decimal, precision);
    } else if (style == 'e') {
        round_to_digits(&decimal, 1 + precision);
        add_scientific(buffer, decimal, precision, 2);
    } else {
        round_to_digits(&decimal, at_least_one(precision));
        if (is_tiny(decimal) || decimal.point > at_least_one(precision))
            add_scientific(buffer, decimal, decimal.count - 1, 2);
        else
            add_fixed(buffer, decimal, decimal.count - decimal.point);
    }
}

void buffer_add_formatted(Buffer *buffer, Heap *heap, Term number, char style, size_t precision) {
    memory_require(&heap->memory, precision, 1);
    double value = is_float(number) ? float_value(number) : rational_sign(number);
    if (signbit(value) && !isnan(value))
        buffer_add_character(buffer, '-');
    if (isfinite(value))
        add_in_style(buffer, exact_decimal(heap, number, precision), style, (int64_t)precision);
    else
        buffer_add_name(buffer, isnan(value) ? "nan" : "inf");
}
