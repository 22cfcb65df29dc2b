/* small_integer.h: arithmetic on tagged words, for the emulator.
 *
 * Each function takes two small integers. It gives false if the result is not a small integer or
 * is an error, and leaves that case to number/functions.c.
 */
#ifndef HORNLET_SMALL_INTEGER_H
#define HORNLET_SMALL_INTEGER_H

#include "term/term.h"

static inline bool small_result(int64_t value, Term *result) {
    *result = make_small_integer(value);
    return fits_small_integer(value);
}

#if defined(__GNUC__) && !defined(HORNLET_ISO_C)
/* With its tag taken off, a word is the integer times eight, and overflows when that does. */
static inline bool small_add(Term left, Term right, Term *result) {
    return !__builtin_add_overflow((int64_t)left, (int64_t)(right - TAG_INTEGER),
                                   (int64_t *)result);
}
static inline bool small_subtract(Term left, Term right, Term *result) {
    return !__builtin_sub_overflow((int64_t)left, (int64_t)(right - TAG_INTEGER),
                                   (int64_t *)result);
}
static inline bool small_multiply(Term left, Term right, Term *result) {
    int64_t product;
    bool overflows =
        __builtin_mul_overflow(small_integer_value(left), (int64_t)(right - TAG_INTEGER), &product);
    *result = (Term)product + TAG_INTEGER;
    return !overflows;
}
#else
static inline bool small_add(Term left, Term right, Term *result) {
    return small_result(small_integer_value(left) + small_integer_value(right), result);
}
static inline bool small_subtract(Term left, Term right, Term *result) {
    return small_result(small_integer_value(left) - small_integer_value(right), result);
}
static inline bool small_multiply(Term left, Term right, Term *result) {
    int64_t first = small_integer_value(left), second = small_integer_value(right);
    return first > INT32_MIN && first < INT32_MAX && second > INT32_MIN && second < INT32_MAX
           && small_result(first * second, result);
}
#endif

/* Many processors divide 32-bit words much faster. */
static inline bool are_narrow(Term left, Term right) {
    return (left | right) >> (32 + TAG_BITS) == 0;
}

static inline bool small_divide(Term left, Term right, Term *result) {
    int64_t dividend = small_integer_value(left), divisor = small_integer_value(right);
    return divisor != 0
           && small_result(are_narrow(left, right) ? (uint32_t)dividend / (uint32_t)divisor
                                                   : dividend / divisor,
                           result);
}
static inline bool small_modulo(Term left, Term right, Term *result) {
    int64_t dividend = small_integer_value(left), divisor = small_integer_value(right);
    if (divisor <= 0)
        return false;
    int64_t remainder =
        are_narrow(left, right) ? (uint32_t)dividend % (uint32_t)divisor : dividend % divisor;
    *result = make_small_integer(remainder < 0 ? remainder + divisor : remainder);
    return true;
}
static inline bool small_and(Term left, Term right, Term *result) {
    *result = left & right;
    return true;
}
static inline bool small_or(Term left, Term right, Term *result) {
    *result = left | right;
    return true;
}
static inline bool small_shift_left(Term left, Term right, Term *result) {
    uint64_t count = (uint64_t)small_integer_value(right);
    return count < 60 && small_multiply(left, make_small_integer((int64_t)1 << count), result);
}
static inline bool small_shift_right(Term left, Term right, Term *result) {
    uint64_t count = (uint64_t)small_integer_value(right);
    return count < 64 && small_result(small_integer_value(left) >> count, result);
}
static inline bool small_minimum(Term left, Term right, Term *result) {
    *result = (int64_t)left < (int64_t)right ? left : right;
    return true;
}
static inline bool small_maximum(Term left, Term right, Term *result) {
    *result = (int64_t)left > (int64_t)right ? left : right;
    return true;
}
static inline bool small_absolute(Term left, Term unused, Term *result) {
    (void)unused;
    int64_t value = small_integer_value(left);
    return small_result(value < 0 ? -value : value, result);
}
static inline bool small_sign(Term left, Term unused, Term *result) {
    (void)unused;
    int64_t value = small_integer_value(left);
    return small_result((value > 0) - (value < 0), result);
}

#endif
