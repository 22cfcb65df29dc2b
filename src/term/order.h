/* order.h: the standard order of terms. Comparing ends on cyclic terms too. */
#ifndef HORNLET_ORDER_H
#define HORNLET_ORDER_H

#include "term/heap.h"

/* Negative, zero or positive. */
int compare_terms(Heap *heap, Term left, Term right);

/* The same for dereferenced terms, with the commonest case in line. */
static inline int compare_quickly(Heap *heap, Term left, Term right) {
    if (is_small_integer(left & right))
        return ((int64_t)left > (int64_t)right) - ((int64_t)left < (int64_t)right);
    return compare_terms(heap, left, right);
}

/* Orders two numbers by their exact values, so 1 and 1.0 give 0. NaN is the least. */
int compare_numbers(Term left, Term right);

#endif
