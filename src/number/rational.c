/* rational.c: sums, products and powers of ratios, kept in lowest terms.
 *
 * Narrow ratios are computed in machine words. For the others, common factors are taken out before
 * multiplying, so that the divisors are sought in the smallest numbers that can have them.
 */
#include "number/rational.h"

#include <float.h>
#include <math.h>

static Term copy_integer(Heap *heap, Term integer) {
    if (is_small_integer(integer))
        return integer;
    return integer_from_natural(heap, MAGNITUDE(integer), is_negative_integer(integer));
}

Ratio rational_parts(Heap *heap, Term rational) {
    Ratio ratio = peek_ratio(rational);
    if (!is_fraction(rational))
        return ratio;
    return (Ratio){copy_integer(heap, ratio.numerator), copy_integer(heap, ratio.denominator)};
}

/* Sums and products. Their results are new, so it is safe to peek at the operands. */

static Term divide_exactly(Heap *heap, Term integer, Term factor) {
    return factor == ONE ? integer : integer_divide(heap, integer, factor).quotient;
}

/* Both are small integers, and the denominator is positive. */
static Term reduce_narrow(Heap *heap, int64_t numerator, int64_t denominator) {
    int64_t factor =
        (int64_t)limb_gcd((Limb)(numerator < 0 ? -numerator : numerator), (Limb)denominator);
    if (factor != 1) {
        numerator /= factor;
        denominator /= factor;
    }
    return make_rational(heap, make_small_integer(numerator), make_small_integer(denominator));
}

static inline int64_t narrow_product(Term left, Term right) {
    return small_integer_value(left) * small_integer_value(right);
}

static Term add_ratios(Heap *heap, Ratio left, Ratio right) {
    if (is_narrow_ratio(left) && is_narrow_ratio(right))
        return reduce_narrow(heap,
                             narrow_product(left.numerator, right.denominator)
                                 + narrow_product(right.numerator, left.denominator),
                             narrow_product(left.denominator, right.denominator));
    Term shared = integer_gcd(heap, left.denominator, right.denominator);
    Term left_rest = divide_exactly(heap, left.denominator, shared);
    Term right_rest = divide_exactly(heap, right.denominator, shared);
    Term sum = integer_add(heap, integer_multiply(heap, left.numerator, right_rest),
                           integer_multiply(heap, right.numerator, left_rest));
    Term factor = shared == ONE ? ONE : integer_gcd(heap, sum, shared);
    return make_rational(
        heap, divide_exactly(heap, sum, factor),
        integer_multiply(heap, left_rest, divide_exactly(heap, right.denominator, factor)));
}

static Term multiply_ratios(Heap *heap, Ratio left, Ratio right) {
    if (is_narrow_ratio(left) && is_narrow_ratio(right))
        return reduce_narrow(heap, narrow_product(left.numerator, right.numerator),
                             narrow_product(left.denominator, right.denominator));
    Term first = integer_gcd(heap, left.numerator, right.denominator);
    Term second = integer_gcd(heap, right.numerator, left.denominator);
    return make_rational(heap,
                         integer_multiply(heap, divide_exactly(heap, left.numerator, first),
                                          divide_exactly(heap, right.numerator, second)),
                         integer_multiply(heap, divide_exactly(heap, left.denominator, second),
                                          divide_exactly(heap, right.denominator, first)));
}

static Ratio opposite(Heap *heap, Ratio ratio) {
    return (Ratio){integer_negate(heap, ratio.numerator), ratio.denominator};
}

static Ratio reciprocal(Heap *heap, Ratio ratio) {
    if (!is_negative_integer(ratio.numerator))
        return (Ratio){ratio.denominator, ratio.numerator};
    return (Ratio){integer_negate(heap, ratio.denominator), integer_negate(heap, ratio.numerator)};
}

Term rational_negate(Heap *heap, Term rational) {
    Ratio ratio = opposite(heap, peek_ratio(rational));
    return make_rational(heap, ratio.numerator, ratio.denominator);
}

Term rational_add(Heap *heap, Term left, Term right) {
    return add_ratios(heap, peek_ratio(left), peek_ratio(right));
}

Term rational_subtract(Heap *heap, Term left, Term right) {
    return add_ratios(heap, peek_ratio(left), opposite(heap, peek_ratio(right)));
}

Term rational_multiply(Heap *heap, Term left, Term right) {
    return multiply_ratios(heap, peek_ratio(left), peek_ratio(right));
}

Term rational_divide(Heap *heap, Term dividend, Term divisor) {
    return multiply_ratios(heap, peek_ratio(dividend), reciprocal(heap, peek_ratio(divisor)));
}

/* Powers. */

/* The integer whose power of this degree is `integer`, or NO_TERM. Newton's method, from above. */
static Term exact_root(Heap *heap, Term integer, Term degree) {
    if (is_negative_integer(integer)) {
        Term root = integer_is_odd(degree) ? exact_root(heap, integer_negate(heap, integer), degree)
                                           : NO_TERM;
        return root == NO_TERM ? NO_TERM : integer_negate(heap, root);
    }
    size_t length = integer_bit_length(integer);
    if (length <= 1)
        return integer;
    if (!is_small_integer(degree) || (uint64_t)small_integer_value(degree) >= length)
        return NO_TERM;
    /* The method crawls unless it starts close, so a float gives the first bits. */
    enum { GUESSED_BITS = 30 };
    double root_bits = integer_logarithm(integer) / integer_to_double(degree);
    double shift = fmax(0, floor(root_bits) - GUESSED_BITS);
    Term guess = integer_from_double(heap, exp2(root_bits - shift) * (1 + 1e-5) + 1);
    Term root = integer_shift_left(heap, guess, (size_t)shift);
    for (Term lower = integer_subtract(heap, degree, ONE);;) {
        Division share = integer_divide(heap, integer, integer_power(heap, root, lower));
        int order = integer_compare(share.quotient, root);
        if (order >= 0)
            return order == 0 && share.remainder == ZERO ? root : NO_TERM;
        Term total = integer_add(heap, integer_multiply(heap, root, lower), share.quotient);
        root = integer_divide(heap, total, degree).quotient;
    }
}

Term rational_power(Heap *heap, Term base, Term exponent) {
    Ratio ratio = rational_parts(heap, base), power = peek_ratio(exponent);
    if (is_fraction(exponent)) {
        ratio.numerator = exact_root(heap, ratio.numerator, power.denominator);
        ratio.denominator = exact_root(heap, ratio.denominator, power.denominator);
        if (ratio.numerator == NO_TERM || ratio.denominator == NO_TERM)
            return NO_TERM;
    }
    if (is_negative_integer(power.numerator))
        ratio = reciprocal(heap, ratio);
    Term times = integer_absolute(heap, power.numerator);
    return make_rational(heap, integer_power(heap, ratio.numerator, times),
                         integer_power(heap, ratio.denominator, times));
}

/* Integers and floats. */

Term rational_round(Heap *heap, Term rational, double (*rounding)(double)) {
    Ratio ratio = peek_ratio(rational);
    Division division = integer_divide(heap, ratio.numerator, ratio.denominator);
    /* What is left rounds as a float does that has its sign, and lies on its side of a half. */
    Term twice = integer_shift_left(heap, integer_absolute(heap, division.remainder), 1);
    double rest = 0.5 + 0.25 * integer_compare(twice, ratio.denominator);
    int64_t step = (int64_t)rounding(integer_sign(division.remainder) * rest);
    return integer_add(heap, division.quotient, make_small_integer(step));
}

Term rational_from_double(Heap *heap, double value) {
    if (value == trunc(value))
        return integer_from_double(heap, value);
    int exponent;
    Term mantissa = integer_from_double(heap, ldexp(frexp(value, &exponent), DBL_MANT_DIG));
    return rational_divide(heap, mantissa,
                           integer_shift_left(heap, ONE, (size_t)(DBL_MANT_DIG - exponent)));
}

/* The first convergent of its continued fraction that is near enough. */
Term rational_near_double(Heap *heap, double value) {
    Ratio rest = peek_ratio(rational_from_double(heap, value));
    Ratio earlier = {ZERO, ONE}, latest = {ONE, ZERO};
    for (;;) {
        Division step =
            integer_divide(heap, integer_absolute(heap, rest.numerator), rest.denominator);
        Ratio next = {integer_add(heap, integer_multiply(heap, step.quotient, latest.numerator),
                                  earlier.numerator),
                      integer_add(heap, integer_multiply(heap, step.quotient, latest.denominator),
                                  earlier.denominator)};
        Term convergent = make_rational(heap, next.numerator, next.denominator);
        if (number_to_double(convergent) == fabs(value))
            return value < 0 ? rational_negate(heap, convergent) : convergent;
        rest = (Ratio){rest.denominator, step.remainder};
        earlier = latest;
        latest = next;
    }
}
