/* limb.h: one digit of a big integer, in base 2^64, and the steps that need a double word. */
#ifndef HORNLET_LIMB_H
#define HORNLET_LIMB_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t Limb;
enum { LIMB_BITS = 64 };
#define LIMB_MAX UINT64_MAX

typedef struct {
    Limb low, high;
} LimbPair;

/* An unsigned number, least significant limb first. */
typedef struct {
    const Limb *limbs;
    size_t count;
} Natural;

#if defined __GNUC__ && defined __SIZEOF_INT128__ && !defined HORNLET_ISO_C
__extension__ typedef unsigned __int128 DoubleLimb;

static inline LimbPair limb_multiply(Limb left, Limb right) {
    DoubleLimb product = (DoubleLimb)left * right;
    return (LimbPair){(Limb)product, (Limb)(product >> LIMB_BITS)};
}

/* The divisor exceeds the high limb, so that the quotient is one limb. */
static inline Limb limb_divide(LimbPair dividend, Limb divisor) {
    return (Limb)(((DoubleLimb)dividend.high << LIMB_BITS | dividend.low) / divisor);
}

/* The limb is not 0. */
static inline unsigned limb_leading_zeros(Limb limb) { return (unsigned)__builtin_clzll(limb); }

#else

static inline LimbPair limb_multiply(Limb left, Limb right) {
    Limb left_low = (uint32_t)left, left_high = left >> 32;
    Limb right_low = (uint32_t)right, right_high = right >> 32;
    Limb first = left_high * right_low + (left_low * right_low >> 32);
    Limb second = left_low * right_high + (uint32_t)first;
    return (LimbPair){left * right, left_high * right_high + (first >> 32) + (second >> 32)};
}

static inline Limb limb_divide(LimbPair dividend, Limb divisor) {
    for (int step = 0; step < LIMB_BITS; step++) { /* The quotient enters the low limb. */
        Limb overflow = dividend.high >> (LIMB_BITS - 1);
        dividend.high = dividend.high << 1 | dividend.low >> (LIMB_BITS - 1);
        dividend.low <<= 1;
        if (overflow || dividend.high >= divisor) {
            dividend.high -= divisor;
            dividend.low |= 1;
        }
    }
    return dividend.low;
}

static inline unsigned limb_leading_zeros(Limb limb) {
    unsigned zeros = 0;
    while (!(limb << zeros >> (LIMB_BITS - 1)))
        zeros++;
    return zeros;
}

#endif

/* left * right + addend, which cannot overflow. */
static inline LimbPair limb_multiply_add(Limb left, Limb right, Limb addend) {
    LimbPair result = limb_multiply(left, right);
    result.low += addend;
    result.high += result.low < addend;
    return result;
}

/* Euclid's algorithm, which changes to the quicker division of 32 bits as soon as it can. */
static inline Limb limb_gcd(Limb left, Limb right) {
    for (Limb remainder; right != 0; left = right, right = remainder)
        remainder = (left | right) >> 32 ? left % right : (uint32_t)left % (uint32_t)right;
    return left;
}

/* Adds up the bits in pairs, then in fours, then in bytes. */
static inline size_t limb_count_bits(Limb limb) {
    limb -= limb >> 1 & 0x5555555555555555U;
    limb = (limb & 0x3333333333333333U) + (limb >> 2 & 0x3333333333333333U);
    return (size_t)(((limb + (limb >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* The limb is not 0. */
static inline size_t limb_trailing_zeros(Limb limb) {
#if defined(__GNUC__) && !defined(HORNLET_ISO_C)
    return (size_t)__builtin_ctzll(limb);
#else
    return limb_count_bits((limb & (0 - limb)) - 1);
#endif
}

#endif
