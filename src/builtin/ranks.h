/* ranks.h: sorting by numbers that stand for terms, which needs no comparison of the terms.
 *
 * The keys of one list are mostly alike: all integers, say, or all Name-Age with an atom in front.
 * The leftmost leaf of each then gives a *rank*, a number that is never lower for a later key:
 *
 *     7, point(7, 2), [7]      the integer
 *     2.5, 2.5-a               the bits of the float
 *     ann-31, "ann"            the first eight bytes
 *
 * Only keys of equal rank are left to be compared.
 */
#ifndef HORNLET_RANKS_H
#define HORNLET_RANKS_H

#include "term/heap.h"

typedef struct {
    union {
        Term key;
        uint64_t rank;
    };
    Term element;
} SortItem;

typedef enum {
    UNRANKED,       /* The keys are not alike. */
    RANKED_ROUGHLY, /* Keys of one rank may differ. */
    RANKED_EXACTLY
} Ranking;

/* Copies one item or more to `ranked`, with ranks for keys. `descending` reverses the ranks. */
Ranking rank_items(const Heap *heap, SortItem *ranked, const SortItem *items, size_t count,
                   bool descending);

/* A stable sort. The spare array is as long as the other. */
void sort_by_rank(SortItem *items, size_t count, SortItem *spare);

#endif
