/* refusals.h: the errors of arithmetic functions. Those that give a Term give NO_TERM. */
#ifndef HORNLET_REFUSALS_H
#define HORNLET_REFUSALS_H

#include "number/integer.h"
#include "term/errors.h"

static inline Term evaluation_error(Heap *heap, const char *cause) {
    raise_evaluation_error(heap, cause);
    return NO_TERM;
}

static inline Term type_error(Heap *heap, const char *type, Term culprit) {
    raise_type_error(heap, type, culprit);
    return NO_TERM;
}

static inline bool expect_rational(Heap *heap, Term number) {
    return !is_float(number) || raise_type_error(heap, "rational", number);
}

static inline bool expect_divisor(Heap *heap, Term integer) {
    return integer != ZERO || raise_evaluation_error(heap, "zero_divisor");
}

static inline bool expect_natural(Heap *heap, Term integer) {
    return integer_sign(integer) >= 0 || raise_domain_error(heap, "not_less_than_zero", integer);
}

static inline bool expect_positive(Heap *heap, Term integer) {
    return integer_sign(integer) > 0 || raise_domain_error(heap, "not_less_than_one", integer);
}

#endif
