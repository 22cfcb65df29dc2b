/* unify.h: the two walks over a pair of terms. Both end on cyclic terms. */
#ifndef HORNLET_UNIFY_H
#define HORNLET_UNIFY_H

#include "term/heap.h"

/* After a failure some bindings may remain, until backtracking or undo_trial. Binding an
 * attributed variable schedules '$wake'(Attributes, Value). This obeys the flag occurs_check. */
bool unify(Heap *heap, Term left, Term right);
/* The same, and quicker where `output` is a plain variable and `value` is none. */
static inline bool unify_output(Heap *heap, Term output, Term value) {
    if (tag_of(output) != TAG_REFERENCE || *cell_of(output) != output || is_variable(value)
        || heap->occurs_check != OCCURS_UNCHECKED)
        return unify(heap, output, value);
    bind_plain(heap, output, value);
    return true;
}
/* This fails where it would make a cycle, whatever the flag says. */
bool unify_with_occurs_check(Heap *heap, Term left, Term right);

/* For the result of a built-in that is called often: an atom or a small integer. */
static inline bool unify_immediate(Heap *heap, Term term, Term immediate) {
    term = dereference(term);
    if (tag_of(term) != TAG_REFERENCE)
        return term == immediate || unify(heap, term, immediate);
    bind_plain(heap, term, immediate);
    return true;
}

/* The standard order of terms: negative, zero or positive. */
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
