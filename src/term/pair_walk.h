/* pair_walk.h: visiting two terms in step, as unifying and comparing do.
 *
 * Each first tries a loop over Remainders, with a short stack of its own. A term that is too large
 * for that may be cyclic, and goes to a PairWalk, which enters no pair twice once it has run long.
 */
#ifndef HORNLET_PAIR_WALK_H
#define HORNLET_PAIR_WALK_H

#include "term/walk.h"

typedef struct {
    Heap *heap;
    size_t base, entered;
    PairTable repeated;
} PairWalk;

static inline PairWalk pair_walk_begin(Heap *heap) {
    return (PairWalk){heap, heap->work.count, 0, {.memory = &heap->memory}};
}

/* The mark on the left term is a cheap filter: only pairs that pass it twice reach the table. */
static inline bool is_new_pair(PairWalk *walk, Term left, Term right) {
    return mark_cell(walk->heap, cell_of(left)) || pair_table_add(&walk->repeated, left, right);
}

/* Schedules the arguments of two compounds with one functor, leftmost on top. */
static inline void pair_walk_enter(PairWalk *walk, Term left, Term right) {
    if (UNLIKELY(++walk->entered > SHORT_WALK) && !is_new_pair(walk, left, right))
        return;
    const Term *lefts = arguments_of(left), *rights = arguments_of(right);
    for (size_t index = arity_of(left); index-- > 0;) {
        if (lefts[index] != rights[index]) {
            work_push(walk->heap, rights[index]);
            work_push(walk->heap, lefts[index]);
        }
    }
}

static inline bool pair_walk_next(PairWalk *walk, Term *left, Term *right) {
    if (walk->heap->work.count == walk->base)
        return false;
    *left = work_pop(walk->heap);
    *right = work_pop(walk->heap);
    return true;
}

static inline void pair_walk_end(PairWalk *walk) {
    walk->heap->work.count = walk->base;
    if (walk->entered > SHORT_WALK)
        clear_marks(walk->heap);
}

/* Arguments of two compounds that are still to be visited. */
typedef struct {
    const Term *lefts, *rights, *end;
} Remainder;

/* For two compounds with the same tag. False if their functors differ. */
static inline bool open_compounds(Term left, Term right, Remainder *remainder) {
    const Term *lefts = cell_of(left), *rights = cell_of(right);
    if (is_list_cell(left)) {
        *remainder = (Remainder){lefts, rights, lefts + 2};
        return true;
    }
    *remainder = (Remainder){lefts + 1, rights + 1, lefts + 1 + functor_arity(*lefts)};
    return *lefts == *rights;
}

enum { SMALL_DEPTH = 32, SMALL_COMPOUNDS = 4096 };

#endif
