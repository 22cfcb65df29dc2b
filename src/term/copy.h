/* copy.h: copying a term, on the heap or out of it.
 *
 * A copy is one run of cells that points only into itself, with the term in its first cell. So
 * it can be moved anywhere by adding one offset to each pointer: that is how clauses, collected
 * solutions and exceptions survive backtracking. Copies keep cycles and sharing.
 */
#ifndef HORNLET_COPY_H
#define HORNLET_COPY_H

#include "term/heap.h"

typedef enum { DROP_ATTRIBUTES, KEEP_ATTRIBUTES } CopyMode;

/* Returns the first cell of a copy that runs to the top of the heap. */
Term *copy_to_top(Heap *heap, Term term, CopyMode mode);

static inline Term copy_term(Heap *heap, Term term, CopyMode mode) {
    return *copy_to_top(heap, term, mode);
}

/* The quick way for most answers and facts. Replaces the term in cells[0] by a copy in the cells
 * from `next` on, and adds `offset` bytes to each pointer. Gives the end of the copy, or NULL if
 * the term has a variable or does not fit before `end`. So it ends on a cycle, but shares nothing.
 */
Term *copy_if_ground(Term *cells, Term *next, const Term *end, Term offset);
enum { SMALL_COPY_CELLS = 256 }; /* Up to here, losing the sharing inside a term does no harm. */

/* Overwrites a cell for good, with a copy of the value that backtracking will not reclaim. */
void heap_assign_lasting(Heap *heap, Term *cell, Term value);

/* Copies cells, and adds `offset` bytes to each pointer among them. */
void relocate_cells(Term *target, const Term *source, size_t count, Term offset);

static inline void move_cells(Term *target, const Term *source, size_t count) {
    relocate_cells(target, source, count, (Term)(uintptr_t)target - (Term)(uintptr_t)source);
}

/* A term in lasting memory. C code may read `cells[0]` in place, but not bind or walk it. */
typedef struct {
    size_t size;
    CELL_ALIGNED Term cells[];
} StoredTerm;

Term restore_cells(Heap *heap, const Term *cells, size_t count);
/* Frees what a place holds, and stores a term there, or for NO_TERM nothing. */
void replace_stored_term(Heap *heap, StoredTerm **place, Term term);
void free_stored_term(Heap *heap, StoredTerm *stored); /* Accepts NULL. */

static inline Term restore_term(Heap *heap, const StoredTerm *stored) {
    return restore_cells(heap, stored->cells, stored->size);
}

#endif
