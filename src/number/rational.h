/* rational.h: exact arithmetic on rational numbers: integers and fractions (term/fraction.h).
 *
 * Operands are dereferenced rationals, and a whole result is an integer. As in integer.h, nothing
 * here fails.
 */
#ifndef HORNLET_RATIONAL_H
#define HORNLET_RATIONAL_H

#include "number/integer.h"
#include <math.h>

/* The parts, as terms of their own. */
Ratio rational_parts(Heap *heap, Term rational);

static inline int rational_sign(Term rational) {
    return integer_sign(peek_ratio(rational).numerator);
}

Term rational_negate(Heap *heap, Term rational);
Term rational_add(Heap *heap, Term left, Term right);
Term rational_subtract(Heap *heap, Term left, Term right);
Term rational_multiply(Heap *heap, Term left, Term right);
Term rational_divide(Heap *heap, Term dividend, Term divisor); /* The divisor is not 0. */

/* NO_TERM if the power is no rational number. The base is not 0 if the exponent is negative. */
Term rational_power(Heap *heap, Term base, Term exponent);

/* The integer that `rounding`, which is floor, ceil, trunc or round, would give. */
Term rational_round(Heap *heap, Term rational, double (*rounding)(double));

/* For a finite float: its exact value, and a simple rational that rounds to it. */
Term rational_from_double(Heap *heap, double value);
Term rational_near_double(Heap *heap, double value);

/* These take a float too. */

static inline bool is_nan(Term number) { return is_float(number) && isnan(float_value(number)); }

static inline bool has_minus_sign(Term number) {
    return is_float(number) ? signbit(float_value(number)) != 0 : is_negative_rational(number);
}

/* NaN stays as it is: its text has no sign, so two that look alike would not unify. */
static inline Term number_negate(Heap *heap, Term number) {
    if (!is_float(number))
        return rational_negate(heap, number);
    return is_nan(number) ? number : make_float(heap, -float_value(number));
}

/* The nearest float; infinite when it is out of range. */
static inline double number_to_double(Term number) {
    if (is_small_integer(number))
        return (double)small_integer_value(number);
    if (is_float(number))
        return float_value(number);
    return is_fraction(number) ? fraction_to_double(number) : integer_to_double(number);
}

#endif
