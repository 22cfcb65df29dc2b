/* natural.h: arithmetic on unsigned numbers of many limbs, least significant first.
 *
 * The caller provides the room for each result. The functions that take no Memory may work in
 * place, and return what did not fit: a carry, a borrow, lost bits or a remainder. The others use
 * scratch memory and give it back, and escape (term/memory.h) if they are interrupted.
 */
#ifndef HORNLET_NATURAL_H
#define HORNLET_NATURAL_H

#include "term/limb.h"
#include "term/memory.h"

/* The same value without leading zeros. */
static inline Natural natural_trim(Natural number) {
    while (number.count > 0 && number.limbs[number.count - 1] == 0)
        number.count--;
    return number;
}

/* It is trimmed. */
static inline size_t natural_bit_length(Natural number) {
    if (number.count == 0)
        return 0;
    return number.count * LIMB_BITS - limb_leading_zeros(number.limbs[number.count - 1]);
}

/* Both are trimmed, or they are equally long. */
int natural_compare(Natural left, Natural right);
/* The 64 bits from a position upward, with zeros past the end. */
Limb natural_bits_from(Natural number, size_t position);

/* These write as many limbs as their first operand has; a second operand is no longer. */
Limb natural_add(Limb *sum, Natural left, Natural right);
Limb natural_subtract(Limb *difference, Natural left, Natural right);
Limb natural_scale(Limb *product, Natural number, Limb factor, Limb addend);
Limb natural_divide_by_limb(Limb *quotient, Natural dividend, Limb divisor);
Limb natural_shift_left(Limb *result, Natural number, unsigned bits); /* Fewer than 64. */
void natural_shift_right(Limb *result, Natural number, unsigned bits);

/* The product has as many limbs as both operands together. */
void natural_multiply(Memory *memory, Limb *product, Natural left, Natural right);

/* The divisor is trimmed, not 0, and no longer than the dividend. The remainder has as many limbs
 * as the divisor, and the quotient one more than the difference of the lengths. */
void natural_divide(Memory *memory, Limb *quotient, Limb *remainder, Natural dividend,
                    Natural divisor);

/* Both are trimmed, and the first is not the smaller. Returns the length of the result. */
size_t natural_gcd(Memory *memory, Limb *result, Natural larger, Natural smaller);

#endif
