/* walk.h: visiting a term without C recursion.
 *
 * The user chooses how deep a term is, so a walk keeps what is left to do on the heap's work
 * stack. A walk also ends on a cyclic term and stays linear on a shared one: once it has run
 * long, it marks each compound that it enters and enters none twice. Marking walks do not nest.
 */
#ifndef HORNLET_WALK_H
#define HORNLET_WALK_H

#include "term/heap.h"
#include "term/pair_table.h"

/* The work stack. A user notes `heap->work.count` first, and leaves it as it was. */

void work_grow(Heap *heap);
void work_release(Heap *heap); /* Gives back its memory. It must be empty. */

static inline void work_push(Heap *heap, Term item) {
    if (UNLIKELY(heap->work.count == heap->work.capacity))
        work_grow(heap);
    heap->work.items[heap->work.count++] = item;
}
static inline Term work_pop(Heap *heap) { return heap->work.items[--heap->work.count]; }

/* Marks. mark_cell says whether the cell was unmarked; clear_marks must follow. */

enum { SHORT_WALK = 256 }; /* Compounds that a walk enters before it starts to mark. */

static inline bool mark_cell(Heap *heap, const Term *cell) {
    size_t index = (size_t)(cell - heap->base), word = index / 64;
    uint64_t bits = heap->marks[word], bit = (uint64_t)1 << index % 64;
    if (bits == 0) { /* The words that are in use form a range, which clear_marks wipes. */
        heap->first_marked = word < heap->first_marked ? word : heap->first_marked;
        heap->last_marked = word > heap->last_marked ? word : heap->last_marked;
    }
    heap->marks[word] = bits | bit;
    return !(bits & bit);
}
void clear_marks(Heap *heap);
/* Removes the traces of any walk that a longjmp has cut short, and frees all scratch memory. */
void forget_unfinished_work(Heap *heap);

/* A walk over the subterms of a term, depth first and left to right:
 *
 *     Walk walk = walk_begin(heap, root);
 *     for (Term term; (term = walk_next(&walk)) != NO_TERM;)
 *         ...
 *     walk_end(&walk);
 *
 * A shared compound may be skipped after its first visit. Variables may be bound on the way. */
typedef struct {
    Heap *heap;
    size_t base, entered;
} Walk;

Walk walk_begin(Heap *heap, Term root);
Term walk_next(Walk *walk);
void walk_end(Walk *walk);

bool term_is_ground(Heap *heap, Term term);
bool term_is_acyclic(Heap *heap, Term term);
/* The distinct variables of a term, in order of first occurrence, as a list that ends in tail. */
Term term_variables(Heap *heap, Term term, Term tail);

/* A box this large is worth sharing, as a compound is. */
static inline bool is_sharable(Term term) {
    return is_compound(term) || (is_box(term) && box_size(term) > 8);
}

/* Adds the pair (Subterm, 0) for each sharable subterm that can be reached in two ways. Every
 * cycle passes through one of them. */
void find_shared_subterms(Heap *heap, Term root, bool with_attributes, PairTable *shared);

#endif
