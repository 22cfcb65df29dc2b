/* integer.h: arithmetic on integers of any size.
 *
 * Operands are dereferenced integers, small or big, and a result that fits is always small.
 * Nothing here fails: a result too large for the budget escapes as term/memory.h describes, before
 * the work starts. Bit operations see a negative number in two's complement.
 */
#ifndef HORNLET_INTEGER_H
#define HORNLET_INTEGER_H

#include "number/natural.h"
#include "term/fraction.h"

#define ZERO make_small_integer(0)
#define ONE make_small_integer(1)

Term integer_from_natural(Heap *heap, Natural magnitude, bool negative);

static inline bool integer_is_zero(Term integer) { return integer == ZERO; }
int integer_sign(Term integer);             /* -1, 0 or 1. */
int integer_compare(Term left, Term right); /* -1, 0 or 1. */
bool integer_is_odd(Term integer);
size_t integer_bit_length(Term integer);     /* Of its magnitude; 0 for 0. */
size_t integer_trailing_zeros(Term integer); /* It is not 0. */
double integer_logarithm(Term integer);      /* Of its magnitude, to base 2. */

Term integer_negate(Heap *heap, Term integer);
Term integer_absolute(Heap *heap, Term integer);
Term integer_add(Heap *heap, Term left, Term right);
Term integer_subtract(Heap *heap, Term left, Term right);
Term integer_multiply(Heap *heap, Term left, Term right);

typedef struct {
    Term quotient, remainder;
} Division;

/* The divisor is not 0. The first rounds toward zero, the second toward minus infinity. */
Division integer_divide(Heap *heap, Term dividend, Term divisor);
Division integer_divide_floor(Heap *heap, Term dividend, Term divisor);

Term integer_gcd(Heap *heap, Term left, Term right);
Term integer_power(Heap *heap, Term base, Term exponent); /* The exponent is not negative. */
/* No operand is negative, and the modulus is not 0. */
Term integer_power_modulo(Heap *heap, Term base, Term exponent, Term modulus);

Term integer_not(Heap *heap, Term integer);
Term integer_and(Heap *heap, Term left, Term right);
Term integer_or(Heap *heap, Term left, Term right);
Term integer_xor(Heap *heap, Term left, Term right);
Term integer_shift_left(Heap *heap, Term integer, size_t bits);
Term integer_shift_right(Heap *heap, Term integer, size_t bits);

/* The nearest float, with ties to even; infinite when it is out of range. */
double integer_to_double(Term integer);
/* Drops the fraction of a finite float. */
Term integer_from_double(Heap *heap, double value);

#endif
