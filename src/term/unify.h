/* unify.h: making two terms equal by binding their variables. It ends on cyclic terms too. */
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

#endif
