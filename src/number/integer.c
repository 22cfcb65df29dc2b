/* integer.c: signs and boxes around the unsigned arithmetic of natural.c.
 *
 * A result is computed straight into a box of the largest size that it may need, on top of the
 * heap. What it turns out not to need is then given back.
 */
#include "number/integer.h"

#include <float.h>
#include <math.h>

static bool both_small(Term left, Term right) { return is_small_integer(left & right); }

/* Bits and digits are counted in a size_t, and doubling such a count must not overflow. */
#define MOST_LIMBS (SIZE_MAX / 2 / LIMB_BITS)

static void require_limbs(Heap *heap, size_t count, size_t copies) {
    if (count > MOST_LIMBS)
        memory_exhausted(&heap->memory);
    memory_require(&heap->memory, count, copies * sizeof(Limb));
}

static Limb *begin_integer(Heap *heap, size_t count) {
    enum { NEGLIGIBLE_LIMBS = 1024 };
    if (count > NEGLIGIBLE_LIMBS)
        require_limbs(heap, count, 1);
    return heap_allocate(heap, 1 + count) + 1;
}

/* Nothing may have been built since begin_integer. */
static Term finish_integer(Heap *heap, Limb *limbs, size_t count, bool negative) {
    count = natural_trim((Natural){limbs, count}).count;
    if (count == 0 || (count == 1 && limbs[0] <= (Limb)SMALL_INTEGER_MAX + negative)) {
        int64_t value = count == 0 ? 0 : (int64_t)limbs[0];
        heap->top = limbs - 1;
        return make_small_integer(negative ? -value : value);
    }
    heap->top = limbs + count;
    limbs[-1] = box_header(negative ? BOX_NEGATIVE : BOX_POSITIVE, count);
    return tag_pointer(limbs - 1, TAG_BOX);
}

Term integer_from_natural(Heap *heap, Natural magnitude, bool negative) {
    Limb *limbs = begin_integer(heap, magnitude.count);
    memmove(limbs, magnitude.limbs, magnitude.count * sizeof(Limb));
    return finish_integer(heap, limbs, magnitude.count, negative);
}

/* Drops all that was built since `mark`, except this integer. */
static Term keep_only(Heap *heap, Term *mark, Term integer) {
    heap->top = mark;
    if (is_small_integer(integer) || cell_of(integer) < mark)
        return integer;
    return integer_from_natural(heap, MAGNITUDE(integer), is_negative_integer(integer));
}

/* Questions. */

int integer_sign(Term integer) { return is_negative_integer(integer) ? -1 : integer != ZERO; }

int integer_compare(Term left, Term right) {
    if (both_small(left, right))
        return ((int64_t)left > (int64_t)right) - ((int64_t)left < (int64_t)right);
    if (is_negative_integer(left) != is_negative_integer(right))
        return is_negative_integer(left) ? -1 : 1;
    int order = natural_compare(MAGNITUDE(left), MAGNITUDE(right));
    return is_negative_integer(left) ? -order : order;
}

bool integer_is_odd(Term integer) { return MAGNITUDE(integer).limbs[0] & 1; }

size_t integer_bit_length(Term integer) { return natural_bit_length(MAGNITUDE(integer)); }

size_t integer_trailing_zeros(Term integer) {
    const Limb *limbs = MAGNITUDE(integer).limbs;
    size_t index = 0;
    while (limbs[index] == 0)
        index++;
    return index * LIMB_BITS + limb_trailing_zeros(limbs[index]);
}

/* Sums and products. */

Term integer_negate(Heap *heap, Term integer) { return integer_subtract(heap, ZERO, integer); }

Term integer_absolute(Heap *heap, Term integer) {
    return is_negative_integer(integer) ? integer_negate(heap, integer) : integer;
}

/* Adds to `left` the magnitude of `right`, with the given sign. */
static Term add_signed(Heap *heap, Term left, Term right, bool right_is_negative) {
    Natural first = MAGNITUDE(left), second = MAGNITUDE(right);
    bool swapped = natural_compare(first, second) < 0;
    Natural larger = swapped ? second : first, smaller = swapped ? first : second;
    Limb *limbs = begin_integer(heap, larger.count + 1);
    limbs[larger.count] = is_negative_integer(left) == right_is_negative
                              ? natural_add(limbs, larger, smaller)
                              : natural_subtract(limbs, larger, smaller);
    bool negative = swapped ? right_is_negative : is_negative_integer(left);
    return finish_integer(heap, limbs, larger.count + 1, negative);
}

Term integer_add(Heap *heap, Term left, Term right) {
    if (both_small(left, right))
        return make_integer(heap, small_integer_value(left) + small_integer_value(right));
    return add_signed(heap, left, right, is_negative_integer(right));
}

Term integer_subtract(Heap *heap, Term left, Term right) {
    if (both_small(left, right))
        return make_integer(heap, small_integer_value(left) - small_integer_value(right));
    return add_signed(heap, left, right, !is_negative_integer(right));
}

static bool is_half_word(Term integer) {
    return is_small_integer(integer) && small_integer_value(integer) >= INT32_MIN
           && small_integer_value(integer) <= INT32_MAX;
}

Term integer_multiply(Heap *heap, Term left, Term right) {
    if (is_half_word(left) && is_half_word(right))
        return make_integer(heap, small_integer_value(left) * small_integer_value(right));
    Natural first = MAGNITUDE(left), second = MAGNITUDE(right);
    if (first.count == 0 || second.count == 0)
        return ZERO;
    size_t count = first.count + second.count;
    Limb *limbs = begin_integer(heap, count);
    if (count == 2)
        limbs[1] = natural_scale(limbs, (Natural){first.limbs, 1}, second.limbs[0], 0);
    else
        natural_multiply(&heap->memory, limbs, first, second);
    return finish_integer(heap, limbs, count,
                          is_negative_integer(left) != is_negative_integer(right));
}

/* Division. */

Division integer_divide(Heap *heap, Term dividend, Term divisor) {
    if (both_small(dividend, divisor)) {
        int64_t top = small_integer_value(dividend), bottom = small_integer_value(divisor);
        return (Division){make_integer(heap, top / bottom), make_small_integer(top % bottom)};
    }
    Natural top = MAGNITUDE(dividend), bottom = MAGNITUDE(divisor);
    if (top.count < bottom.count)
        return (Division){ZERO, dividend};
    /* The remainder waits just above the quotient, and moves down once that is trimmed. */
    size_t count = top.count - bottom.count + 1;
    Limb *quotient = begin_integer(heap, count), *remainder = begin_integer(heap, bottom.count);
    natural_divide(&heap->memory, quotient, remainder, top, bottom);
    bool negative = is_negative_integer(dividend);
    Division result;
    result.quotient =
        finish_integer(heap, quotient, count, negative != is_negative_integer(divisor));
    result.remainder = integer_from_natural(heap, (Natural){remainder, bottom.count}, negative);
    return result;
}

Division integer_divide_floor(Heap *heap, Term dividend, Term divisor) {
    Division result = integer_divide(heap, dividend, divisor);
    if (result.remainder != ZERO && is_negative_integer(dividend) != is_negative_integer(divisor)) {
        result.quotient = integer_subtract(heap, result.quotient, ONE);
        result.remainder = integer_add(heap, result.remainder, divisor);
    }
    return result;
}

Term integer_gcd(Heap *heap, Term left, Term right) {
    Natural first = MAGNITUDE(left), second = MAGNITUDE(right);
    if (both_small(left, right))
        return make_integer(heap, (int64_t)limb_gcd(first.limbs[0], second.limbs[0]));
    if (natural_compare(first, second) < 0)
        return integer_gcd(heap, right, left);
    Limb *limbs = begin_integer(heap, first.count);
    return finish_integer(heap, limbs, natural_gcd(&heap->memory, limbs, first, second), false);
}

/* Powers. */

/* Squares once for each bit of the exponent. The modulus may be NO_TERM, for none. */
static Term square_and_multiply(Heap *heap, Term base, Term exponent, Term modulus) {
    Natural bits = MAGNITUDE(exponent);
    Term *mark = heap->top, power = ONE;
    for (size_t position = integer_bit_length(exponent); position-- > 0;) {
        power = integer_multiply(heap, power, power);
        if (natural_bits_from(bits, position) & 1)
            power = integer_multiply(heap, power, base);
        if (modulus != NO_TERM)
            power = integer_divide(heap, power, modulus).remainder;
        power = keep_only(heap, mark, power);
    }
    return power;
}

double integer_logarithm(Term integer) {
    size_t length = integer_bit_length(integer);
    size_t ignored = length > LIMB_BITS ? length - LIMB_BITS : 0;
    return (double)ignored + log2((double)natural_bits_from(MAGNITUDE(integer), ignored));
}

/* Escapes unless there is room for the power, and for the work of its last squaring. */
static void require_power(Heap *heap, Term base, Term exponent) {
    enum { WORKING_COPIES = 4 };
    double limbs = integer_logarithm(base) * integer_to_double(exponent) / LIMB_BITS;
    require_limbs(heap, limbs < (double)SIZE_MAX ? (size_t)limbs : SIZE_MAX, WORKING_COPIES);
}

Term integer_power(Heap *heap, Term base, Term exponent) {
    if (exponent == ZERO)
        return ONE;
    size_t length = integer_bit_length(base);
    if (length <= 1)
        return base == ZERO || integer_is_odd(exponent) ? base : ONE;
    if (is_half_word(exponent) && length < LIMB_BITS
        && (uint64_t)small_integer_value(exponent) * length < LIMB_BITS) {
        int64_t power = 1;
        for (int64_t count = small_integer_value(exponent); count > 0; count--)
            power *= (int64_t)MAGNITUDE(base).limbs[0];
        bool is_negative = is_negative_integer(base) && integer_is_odd(exponent);
        return make_integer(heap, is_negative ? -power : power);
    }
    if (!is_small_integer(exponent) || length > LIMB_BITS || small_integer_value(exponent) > 64)
        require_power(heap, base, exponent);
    size_t zeros = integer_trailing_zeros(base); /* Factors of 2 need only a shift. */
    Term odd_part = integer_shift_right(heap, base, zeros);
    return integer_shift_left(heap, square_and_multiply(heap, odd_part, exponent, NO_TERM),
                              zeros * (size_t)MAGNITUDE(exponent).limbs[0]);
}

Term integer_power_modulo(Heap *heap, Term base, Term exponent, Term modulus) {
    base = integer_divide(heap, base, modulus).remainder;
    return modulus == ONE ? ZERO : square_and_multiply(heap, base, exponent, modulus);
}

/* Bits. */

Term integer_not(Heap *heap, Term integer) {
    return integer_subtract(heap, make_small_integer(-1), integer);
}

/* Turns a magnitude into two's complement or back, a limb at a time. */
typedef struct {
    Limb sign, carry;
} Complement;

static Complement begin_complement(bool negative) {
    return (Complement){negative ? LIMB_MAX : 0, negative};
}

static Limb complement_next(Complement *complement, Limb limb) {
    limb = (limb ^ complement->sign) + complement->carry;
    complement->carry &= limb == 0;
    return limb;
}

typedef enum { BITS_AND, BITS_OR, BITS_XOR } BitOperation;

static Limb combine_limbs(BitOperation operation, Limb left, Limb right) {
    return operation == BITS_AND  ? left & right
           : operation == BITS_OR ? left | right
                                  : left ^ right;
}

static Term combine_bits(Heap *heap, BitOperation operation, Term left, Term right) {
    if (both_small(left, right))
        return combine_limbs(operation, left, right) | TAG_INTEGER;
    Natural first = MAGNITUDE(left), second = MAGNITUDE(right);
    Complement of_first = begin_complement(is_negative_integer(left));
    Complement of_second = begin_complement(is_negative_integer(right));
    Complement of_result =
        begin_complement(combine_limbs(operation, of_first.sign, of_second.sign));
    size_t count = (first.count > second.count ? first.count : second.count) + 1;
    Limb *limbs = begin_integer(heap, count);
    for (size_t index = 0; index < count; index++) {
        Limb one = complement_next(&of_first, index < first.count ? first.limbs[index] : 0);
        Limb other = complement_next(&of_second, index < second.count ? second.limbs[index] : 0);
        limbs[index] = complement_next(&of_result, combine_limbs(operation, one, other));
    }
    return finish_integer(heap, limbs, count, of_result.sign != 0);
}

Term integer_and(Heap *heap, Term left, Term right) {
    return combine_bits(heap, BITS_AND, left, right);
}
Term integer_or(Heap *heap, Term left, Term right) {
    return combine_bits(heap, BITS_OR, left, right);
}
Term integer_xor(Heap *heap, Term left, Term right) {
    return combine_bits(heap, BITS_XOR, left, right);
}

Term integer_shift_left(Heap *heap, Term integer, size_t bits) {
    if (integer == ZERO || bits == 0)
        return integer;
    Natural magnitude = MAGNITUDE(integer);
    size_t padding = bits / LIMB_BITS, count = padding + magnitude.count + 1;
    Limb *limbs = begin_integer(heap, count);
    memset(limbs, 0, padding * sizeof(Limb));
    limbs[count - 1] = natural_shift_left(limbs + padding, magnitude, bits % LIMB_BITS);
    return finish_integer(heap, limbs, count, is_negative_integer(integer));
}

Term integer_shift_right(Heap *heap, Term integer, size_t bits) {
    if (is_negative_integer(integer))
        return integer_not(heap, integer_shift_right(heap, integer_not(heap, integer), bits));
    Natural magnitude = MAGNITUDE(integer);
    size_t dropped = bits / LIMB_BITS;
    if (dropped >= magnitude.count)
        return ZERO;
    Natural kept = {magnitude.limbs + dropped, magnitude.count - dropped};
    Limb *limbs = begin_integer(heap, kept.count);
    natural_shift_right(limbs, kept, bits % LIMB_BITS);
    return finish_integer(heap, limbs, kept.count, false);
}

/* Floats. */

double integer_to_double(Term integer) {
    if (is_small_integer(integer))
        return (double)small_integer_value(integer);
    size_t length = integer_bit_length(integer);
    double magnitude = INFINITY;
    if (length <= DBL_MAX_EXP) {
        /* One low bit stands for all that are ignored, so that a near tie is not taken for one. */
        size_t ignored = length > LIMB_BITS ? length - LIMB_BITS : 0;
        Limb leading = natural_bits_from(MAGNITUDE(integer), ignored);
        leading |= integer_trailing_zeros(integer) < ignored;
        magnitude = ldexp((double)leading, (int)ignored);
    }
    return is_negative_integer(integer) ? -magnitude : magnitude;
}

Term integer_from_double(Heap *heap, double value) {
    if (fabs(value) < (double)SMALL_INTEGER_MAX)
        return make_small_integer((int64_t)value);
    int exponent;
    Term mantissa = make_small_integer((int64_t)ldexp(frexp(value, &exponent), DBL_MANT_DIG));
    return integer_shift_left(heap, mantissa, (size_t)(exponent - DBL_MANT_DIG));
}
