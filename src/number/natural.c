/* natural.c: school arithmetic on short numbers, and divide and conquer on long ones.
 *
 * Multiplication is Karatsuba's, division is Burnikel and Ziegler's, and the greatest common
 * divisor is Lehmer's. Each recursion halves a length, so the C stack stays shallow.
 */
#include "number/natural.h"

/* The lengths, in limbs, at which the cleverer methods start to pay. */
enum { KARATSUBA_THRESHOLD = 28, RECURSIVE_DIVISION_THRESHOLD = 48 };

static const Natural one = {(const Limb[]){1}, 1};

static Natural low_part(Natural number, size_t count) { return (Natural){number.limbs, count}; }
static Natural high_part(Natural number, size_t skipped) {
    return (Natural){number.limbs + skipped, number.count - skipped};
}

int natural_compare(Natural left, Natural right) {
    if (left.count != right.count)
        return left.count < right.count ? -1 : 1;
    for (size_t index = left.count; index-- > 0;)
        if (left.limbs[index] != right.limbs[index])
            return left.limbs[index] < right.limbs[index] ? -1 : 1;
    return 0;
}

Limb natural_bits_from(Natural number, size_t position) {
    size_t index = position / LIMB_BITS, offset = position % LIMB_BITS;
    Limb low = index < number.count ? number.limbs[index] : 0;
    Limb high = index + 1 < number.count ? number.limbs[index + 1] : 0;
    return offset == 0 ? low : low >> offset | high << (LIMB_BITS - offset);
}

/* Addition, subtraction and shifts. */

Limb natural_add(Limb *sum, Natural left, Natural right) {
    Limb carry = 0;
#pragma GCC unroll 4
    for (size_t index = 0; index < right.count; index++) {
        Limb partial = left.limbs[index] + right.limbs[index], total = partial + carry;
        carry = (Limb)(partial < left.limbs[index]) + (total < partial);
        sum[index] = total;
    }
    for (size_t index = right.count; index < left.count; index++) {
        sum[index] = left.limbs[index] + carry;
        carry = sum[index] < carry;
    }
    return carry;
}

Limb natural_subtract(Limb *difference, Natural left, Natural right) {
    Limb borrow = 0;
#pragma GCC unroll 4
    for (size_t index = 0; index < right.count; index++) {
        Limb partial = left.limbs[index] - right.limbs[index], total = partial - borrow;
        borrow = (Limb)(partial > left.limbs[index]) + (total > partial);
        difference[index] = total;
    }
    for (size_t index = right.count; index < left.count; index++) {
        Limb limb = left.limbs[index];
        difference[index] = limb - borrow;
        borrow = limb < borrow;
    }
    return borrow;
}

Limb natural_shift_left(Limb *result, Natural number, unsigned bits) {
    return natural_scale(result, number, (Limb)1 << bits, 0);
}

void natural_shift_right(Limb *result, Natural number, unsigned bits) {
    for (size_t index = 0; index < number.count; index++)
        result[index] = natural_bits_from(number, index * LIMB_BITS + bits);
}

/* Multiplication. */

/* Unrolled, because the speed of so short a loop depends on where it lies in memory. */
static Limb scale_with_carries(Limb *product, const Limb *limb, const Limb *end, Limb factor,
                               Limb carry) {
#pragma GCC unroll 8
    while (limb < end) {
        LimbPair step = limb_multiply_add(*limb++, factor, carry);
        *product++ = step.low;
        carry = step.high;
    }
    return carry;
}

/* With a small factor the high half of a product is small too, and adding it to the next low half
 * hardly ever overflows. Until it does, no step has to wait for the one before. */
Limb natural_scale(Limb *product, Natural number, Limb factor, Limb addend) {
    enum { SMALL_FACTOR_BITS = 48, BATCH = 8 };
    const Limb *limb = number.limbs, *end = limb + number.count;
    if (factor >> SMALL_FACTOR_BITS == 0) {
        for (; end - limb >= BATCH; limb += BATCH, product += BATCH) {
#pragma GCC unroll 8
            for (size_t index = 0; index < BATCH; index++) {
                LimbPair step = limb_multiply(limb[index], factor);
                Limb sum = step.low + addend;
                if (UNLIKELY(sum < addend))
                    return scale_with_carries(product + index, limb + index, end, factor, addend);
                product[index] = sum;
                addend = step.high;
            }
        }
    }
    return scale_with_carries(product, limb, end, factor, addend);
}

static Limb add_multiple(Limb *total, Natural number, Limb factor) {
    Limb carry = 0;
#pragma GCC unroll 4
    for (size_t index = 0; index < number.count; index++) {
        LimbPair step = limb_multiply_add(number.limbs[index], factor, total[index]);
        total[index] = step.low + carry;
        carry = step.high + (total[index] < carry);
    }
    return carry;
}

static Limb subtract_multiple(Limb *total, Natural number, Limb factor) {
    Limb borrow = 0;
#pragma GCC unroll 4
    for (size_t index = 0; index < number.count; index++) {
        /* As total - x is ~(~total + x), this is add_multiple, with its short chain of carries. */
        LimbPair step = limb_multiply_add(number.limbs[index], factor, ~total[index]);
        Limb sum = step.low + borrow;
        borrow = step.high + (sum < borrow);
        total[index] = ~sum;
    }
    return borrow;
}

static void multiply_by_rows(Limb *product, Natural longer, Natural shorter) {
    product[longer.count] = natural_scale(product, longer, shorter.limbs[0], 0);
    for (size_t row = 1; row < shorter.count; row++)
        product[longer.count + row] = add_multiple(product + row, longer, shorter.limbs[row]);
}

static void multiply(Memory *memory, Limb *product, Natural left, Natural right, Limb *spare);

/* For operands of very different lengths: only the longer is cut in two. */
static void multiply_halves(Memory *memory, Limb *product, Natural longer, Natural shorter,
                            size_t half, Limb *spare) {
    Natural upper = {spare, longer.count - half + shorter.count};
    multiply(memory, product, low_part(longer, half), shorter, spare);
    multiply(memory, spare, high_part(longer, half), shorter, spare + upper.count);
    natural_add(product + half, upper, (Natural){product + half, shorter.count});
}

static Natural add_halves(Limb *sum, Natural number, size_t half) {
    sum[half] = natural_add(sum, low_part(number, half), high_part(number, half));
    return (Natural){sum, half + (sum[half] != 0)};
}

/* (aB + b)(cB + d) needs only three products, as ad + bc = (a + b)(c + d) - ac - bd. */
static void multiply_karatsuba(Memory *memory, Limb *product, Natural left, Natural right,
                               size_t half, Limb *spare) {
    Natural whole = {product, left.count + right.count};
    heed_interruption(memory);
    multiply(memory, product, low_part(left, half), low_part(right, half), spare);
    multiply(memory, product + 2 * half, high_part(left, half), high_part(right, half), spare);

    Natural left_sum = add_halves(spare, left, half);
    Natural right_sum = add_halves(spare + half + 1, right, half);
    Limb *middle_limbs = spare + 2 * (half + 1);
    Natural middle = {middle_limbs, left_sum.count + right_sum.count};
    multiply(memory, middle_limbs, left_sum, right_sum, spare + 4 * (half + 1));
    natural_subtract(middle_limbs, middle, low_part(whole, 2 * half));
    natural_subtract(middle_limbs, middle, high_part(whole, 2 * half));
    natural_add(product + half, high_part(whole, half), natural_trim(middle));
}

static void multiply(Memory *memory, Limb *product, Natural left, Natural right, Limb *spare) {
    Natural longer = left.count < right.count ? right : left;
    Natural shorter = left.count < right.count ? left : right;
    size_t half = (longer.count + 1) / 2;
    if (shorter.count < KARATSUBA_THRESHOLD)
        multiply_by_rows(product, longer, shorter);
    else if (shorter.count <= half)
        multiply_halves(memory, product, longer, shorter, half, spare);
    else
        multiply_karatsuba(memory, product, longer, shorter, half, spare);
}

/* Numbers with many factors of 2, such as factorials and powers of ten, end in limbs that are 0. */
static Natural skip_zeros(Natural number, Limb **product) {
    size_t zeros = 0;
    while (zeros + 2 < number.count && (number.limbs[zeros] | number.limbs[zeros + 1]) == 0)
        zeros += 2;
    if (zeros > 0)
        memset(*product, 0, zeros * sizeof(Limb));
    *product += zeros;
    return high_part(number, zeros);
}

void natural_multiply(Memory *memory, Limb *product, Natural left, Natural right) {
    left = skip_zeros(left, &product);
    right = skip_zeros(right, &product);
    if (left.count < KARATSUBA_THRESHOLD || right.count < KARATSUBA_THRESHOLD) {
        multiply(memory, product, left, right, NULL);
        return;
    }
    /* A level of recursion takes twice its length, and less than 16 limbs for rounding up. */
    size_t spare = 4 * (left.count > right.count ? left.count : right.count) + 16 * LIMB_BITS;
    ScratchMark mark = scratch_mark(memory);
    multiply(memory, product, left, right, scratch_allocate(memory, spare, sizeof(Limb)));
    scratch_release(memory, mark);
}

/* Division. */

Limb natural_divide_by_limb(Limb *quotient, Natural dividend, Limb divisor) {
    Limb remainder = 0;
    for (size_t index = dividend.count; index-- > 0;) {
        Limb limb = dividend.limbs[index];
        quotient[index] = limb_divide((LimbPair){limb, remainder}, divisor);
        remainder = limb - quotient[index] * divisor;
    }
    return remainder;
}

/* In the next three functions the divisor's top bit is set, and `rest` is `count` limbs longer
 * than the divisor, with a quotient that fits `count` limbs. They leave the remainder in `rest`.
 * A quotient guessed from the leading limbs alone is then at most 2 too large (Knuth, 4.3.1). */

static void divide_by_rows(Limb *quotient, size_t count, Limb *rest, Natural divisor) {
    Limb leading = divisor.limbs[divisor.count - 1];
    for (size_t row = count; row-- > 0;) {
        Limb *window = rest + row;
        LimbPair top = {window[divisor.count - 1], window[divisor.count]};
        Limb guess = top.high < leading ? limb_divide(top, leading) : LIMB_MAX;
        Limb excess = top.high - subtract_multiple(window, divisor, guess);
        for (; excess != 0; guess--)
            excess += natural_add(window, (Natural){window, divisor.count}, divisor);
        quotient[row] = guess;
    }
}

static void divide(Memory *memory, Limb *quotient, size_t count, Limb *rest, Natural divisor);

/* The same guess and correction, with a "digit" of `count` limbs. */
static void divide_by_guess(Memory *memory, Limb *quotient, size_t count, Limb *rest,
                            Natural divisor) {
    size_t ignored = divisor.count - count;
    Natural leading = high_part(divisor, ignored), guess = {quotient, count};
    Natural remainder = {rest, divisor.count};
    Limb excess = 0;
    if (natural_compare((Natural){rest + divisor.count, count}, leading) < 0) {
        divide(memory, quotient, count, rest + ignored, leading);
    } else {
        memset(quotient, 0xFF, count * sizeof(Limb));
        excess = natural_add(rest + ignored, high_part(remainder, ignored), leading);
    }
    ScratchMark mark = scratch_mark(memory);
    Limb *product = scratch_allocate(memory, divisor.count, sizeof(Limb));
    natural_multiply(memory, product, guess, low_part(divisor, ignored));
    excess -= natural_subtract(rest, remainder, (Natural){product, divisor.count});
    scratch_release(memory, mark);
    for (; excess != 0; natural_subtract(quotient, guess, one))
        excess += natural_add(rest, remainder, divisor);
}

static void divide(Memory *memory, Limb *quotient, size_t count, Limb *rest, Natural divisor) {
    if (count < RECURSIVE_DIVISION_THRESHOLD || divisor.count < RECURSIVE_DIVISION_THRESHOLD) {
        divide_by_rows(quotient, count, rest, divisor);
    } else if (count < divisor.count) {
        divide_by_guess(memory, quotient, count, rest, divisor);
    } else {
        size_t half = count / 2;
        divide(memory, quotient + half, count - half, rest + half, divisor);
        divide(memory, quotient, half, rest, divisor);
    }
}

void natural_divide(Memory *memory, Limb *quotient, Limb *remainder, Natural dividend,
                    Natural divisor) {
    for (; divisor.limbs[0] == 0; divisor = high_part(divisor, 1)) { /* See skip_zeros. */
        *remainder++ = dividend.limbs[0];
        dividend = high_part(dividend, 1);
    }
    if (divisor.count == 1) {
        remainder[0] = natural_divide_by_limb(quotient, dividend, divisor.limbs[0]);
        return;
    }
    heed_interruption(memory);
    ScratchMark mark = scratch_mark(memory);
    Limb *rest = scratch_allocate(memory, dividend.count + 1 + divisor.count, sizeof(Limb));
    Limb *scaled = rest + dividend.count + 1;
    unsigned bits = limb_leading_zeros(divisor.limbs[divisor.count - 1]);
    rest[dividend.count] = natural_shift_left(rest, dividend, bits);
    natural_shift_left(scaled, divisor, bits);
    divide(memory, quotient, dividend.count - divisor.count + 1, rest,
           (Natural){scaled, divisor.count});
    natural_shift_right(remainder, (Natural){rest, divisor.count}, bits);
    scratch_release(memory, mark);
}

/* The greatest common divisor. */

typedef struct {
    int64_t of_larger, of_smaller; /* One is positive, and the other is not. */
} Cofactors;

/* Runs Euclid's algorithm on the leading bits for as long as they decide each quotient, and says
 * how to get the same two remainders from the whole numbers. False if they decide nothing. */
static bool predict_remainders(Natural larger, Natural smaller, Cofactors next[2]) {
    enum { LEADING_BITS = 61 };
    size_t length = natural_bit_length(larger);
    size_t position = length > LEADING_BITS ? length - LEADING_BITS : 0;
    int64_t top = (int64_t)natural_bits_from(larger, position);
    int64_t bottom = (int64_t)natural_bits_from(smaller, position);
    next[0] = (Cofactors){1, 0};
    next[1] = (Cofactors){0, 1};
    while (bottom + next[1].of_larger != 0 && bottom + next[1].of_smaller != 0) {
        Cofactors first = next[0], second = next[1];
        int64_t quotient = (top + first.of_larger) / (bottom + second.of_larger);
        if (quotient != (top + first.of_smaller) / (bottom + second.of_smaller))
            break;
        next[0] = second;
        next[1] = (Cofactors){first.of_larger - quotient * second.of_larger,
                              first.of_smaller - quotient * second.of_smaller};
        int64_t remainder = top - quotient * bottom;
        top = bottom;
        bottom = remainder;
    }
    return next[0].of_smaller != 0;
}

/* The result is no longer than `smaller`, so higher limbs can be ignored. */
static Natural combine(Limb *result, Natural larger, Natural smaller, Cofactors cofactors) {
    larger.count = smaller.count;
    if (cofactors.of_larger > 0) {
        natural_scale(result, larger, (Limb)cofactors.of_larger, 0);
        subtract_multiple(result, smaller, (Limb)-cofactors.of_smaller);
    } else {
        natural_scale(result, smaller, (Limb)cofactors.of_smaller, 0);
        subtract_multiple(result, larger, (Limb)-cofactors.of_larger);
    }
    return natural_trim((Natural){result, smaller.count});
}

size_t natural_gcd(Memory *memory, Limb *result, Natural larger, Natural smaller) {
    ScratchMark mark = scratch_mark(memory);
    size_t size = larger.count;
    Limb *room = scratch_allocate(memory, 4 * size, sizeof(Limb));
    for (size_t turn = 0; smaller.count > 0; turn = 1 - turn) {
        Limb *first = room + 2 * size * turn, *second = first + size;
        Cofactors next[2];
        heed_interruption(memory);
        if (predict_remainders(larger, smaller, next)) {
            Natural remainder = combine(first, larger, smaller, next[0]);
            smaller = combine(second, larger, smaller, next[1]);
            larger = remainder;
        } else {
            natural_divide(memory, first, second, larger, smaller);
            memcpy(first, smaller.limbs, smaller.count * sizeof(Limb));
            larger = (Natural){first, smaller.count};
            smaller = natural_trim((Natural){second, smaller.count});
        }
    }
    memcpy(result, larger.limbs, larger.count * sizeof(Limb));
    scratch_release(memory, mark);
    return larger.count;
}
