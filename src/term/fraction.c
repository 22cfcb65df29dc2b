/* fraction.c: making, comparing and rounding fractions.
 *
 * Comparing takes no memory, so it cannot fail: a/b < c/d if a*d < c*b, and the two products are
 * made a limb at a time and forgotten. A float is compared as the ratio that it is.
 */
#include "term/fraction.h"

#include <float.h>
#include <math.h>

static Term *store_integer(Term *cell, Term integer) {
    size_t size = stored_integer_size(integer);
    if (is_small_integer(integer))
        *cell = integer;
    else
        memcpy(cell, cell_of(integer), size * sizeof(Term));
    return cell + size;
}

Term make_rational(Heap *heap, Term numerator, Term denominator) {
    if (denominator == make_small_integer(1))
        return numerator;
    size_t size = stored_integer_size(numerator) + stored_integer_size(denominator);
    Term *cells = heap_allocate(heap, 1 + size);
    cells[0] = box_header(BOX_FRACTION, size);
    store_integer(store_integer(cells + 1, numerator), denominator);
    return tag_pointer(cells, TAG_BOX);
}

/* Comparing. */

/* A product, from its lowest limb upward. */
typedef struct {
    Natural left, right;
    Limb carry[2];
} Product;

static Limb next_limb(Product *product, size_t column) {
    Natural left = product->left, right = product->right;
    Limb low = product->carry[0], middle = product->carry[1], high = 0;
    size_t index = column < right.count ? 0 : column - right.count + 1;
    for (; index < left.count && index <= column; index++) {
        LimbPair part = limb_multiply_add(left.limbs[index], right.limbs[column - index], low);
        low = part.low;
        middle += part.high;
        high += middle < part.high;
    }
    product->carry[0] = middle;
    product->carry[1] = high;
    return low;
}

/* Orders the magnitude of a ratio and top/bottom. */
static int compare_magnitude(Ratio ratio, Natural top, Natural bottom) {
    Product first = {MAGNITUDE(ratio.numerator), bottom, {0}};
    Product second = {MAGNITUDE(ratio.denominator), top, {0}};
    size_t first_size = first.left.count + bottom.count,
           second_size = second.left.count + top.count;
    int order = 0;
    for (size_t column = 0; column < first_size || column < second_size; column++) {
        Limb one = next_limb(&first, column), other = next_limb(&second, column);
        if (one != other)
            order = one < other ? -1 : 1;
    }
    return order;
}

/* No float has a bit further than this from the point, on either side, with a limb to spare. */
enum { FLOAT_REACH = DBL_MANT_DIG - DBL_MIN_EXP + 2 * LIMB_BITS };

/* Orders the magnitude of a ratio and mantissa * 2^exponent. */
static int compare_with_scaled(Ratio ratio, Limb mantissa, int exponent) {
    Limb limbs[FLOAT_REACH / LIMB_BITS + 2] = {0}, factor = exponent < 0 ? 1 : mantissa;
    size_t shift = (size_t)(exponent < 0 ? -exponent : exponent), place = shift / LIMB_BITS;
    LimbPair shifted = limb_multiply(factor, (Limb)1 << shift % LIMB_BITS);
    limbs[place] = shifted.low;
    limbs[place + 1] = shifted.high;
    Natural scaled = {limbs, place + 2};
    return exponent < 0 ? compare_magnitude(ratio, (Natural){&mantissa, 1}, scaled)
                        : compare_magnitude(ratio, scaled, (Natural){&(Limb){1}, 1});
}

int compare_fraction(Term fraction, Term number) {
    Ratio ratio = peek_ratio(fraction);
    int sign = is_negative_integer(ratio.numerator) ? -1 : 1;
    if (is_float(number)) {
        double value = sign * float_value(number);
        if (isnan(value))
            return 1;
        if (value <= 0 || isinf(value))
            return value <= 0 ? sign : -sign;
        int exponent;
        Limb mantissa = (Limb)ldexp(frexp(value, &exponent), DBL_MANT_DIG);
        return sign * compare_with_scaled(ratio, mantissa, exponent - DBL_MANT_DIG);
    }
    Ratio other = peek_ratio(number);
    if (is_negative_integer(other.numerator) != (sign < 0))
        return sign;
    if (is_narrow_ratio(ratio) && is_narrow_ratio(other)) {
        int64_t left =
            small_integer_value(ratio.numerator) * small_integer_value(other.denominator);
        int64_t right =
            small_integer_value(other.numerator) * small_integer_value(ratio.denominator);
        return (left > right) - (left < right);
    }
    return sign
           * compare_magnitude(ratio, MAGNITUDE(other.numerator), MAGNITUDE(other.denominator));
}

/* Rounding. */

/* The first 64 bits of an integer that is not 0, and how many bits it has. */
static Limb leading_bits(Term integer, int64_t *length) {
    Natural magnitude = MAGNITUDE(integer);
    Limb high = magnitude.limbs[magnitude.count - 1];
    Limb low = magnitude.count > 1 ? magnitude.limbs[magnitude.count - 2] : 0;
    unsigned zeros = limb_leading_zeros(high);
    *length = (int64_t)magnitude.count * LIMB_BITS - zeros;
    return high << zeros | low >> 1 >> (LIMB_BITS - 1 - zeros);
}

/* The leading bits give the float just below, or one very near it. Exact comparisons with the
 * points half-way between floats do the rest. */
static double nearest_magnitude(Ratio ratio) {
    enum { LEAST_EXPONENT = DBL_MIN_EXP - DBL_MANT_DIG };
    int64_t top_length, bottom_length;
    Limb top = leading_bits(ratio.numerator, &top_length);
    Limb bottom = leading_bits(ratio.denominator, &bottom_length);
    int64_t scale = top_length - bottom_length;
    if (scale > DBL_MAX_EXP || scale < LEAST_EXPONENT - 2)
        return scale > 0 ? INFINITY : 0;
    bool reaches_scale = compare_with_scaled(ratio, 1, (int)scale) >= 0;
    int64_t exponent = scale + reaches_scale - DBL_MANT_DIG; /* Of the float's last bit. */
    if (exponent < LEAST_EXPONENT)
        exponent = LEAST_EXPONENT;
    Limb quotient = limb_divide((LimbPair){0, top >> 1}, bottom); /* top / bottom * 2^63 */
    int64_t excess = LIMB_BITS - 1 - (scale - exponent);
    Limb mantissa = excess < LIMB_BITS ? quotient >> excess : 0;
    int order = compare_with_scaled(ratio, 2 * mantissa + 1, (int)exponent - 1);
    mantissa += order > 0 || (order == 0 && mantissa % 2 == 1);
    return ldexp((double)mantissa, (int)exponent);
}

double fraction_to_double(Term fraction) {
    Ratio ratio = peek_ratio(fraction);
    if (is_narrow_ratio(ratio))
        return (double)small_integer_value(ratio.numerator)
               / (double)small_integer_value(ratio.denominator);
    return is_negative_integer(ratio.numerator) ? -nearest_magnitude(ratio)
                                                : nearest_magnitude(ratio);
}
