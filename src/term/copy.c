/* copy.c: Cheney's copy, in which the new cells are themselves the queue of work.
 *
 * The first attempt treats the term as a tree. If it meets a subterm twice it gives up, and a
 * second attempt knows which subterms are shared and copies each of them once.
 */
#include "term/copy.h"
#include "term/walk.h"

typedef struct {
    Heap *heap;
    CopyMode mode;
    Term *start;
    size_t entered;
    PairTable *shared; /* NULL in the first attempt. */
} Copier;

/* The old variable is bound to the new one until the copy is done. */
static inline Term copy_variable(const Copier *copier, Term variable, const Term *place) {
    Heap *heap = copier->heap;
    Term *cell = cell_of(variable);
    if (cell >= copier->start)
        return variable;
    Term copy = is_attributed(variable) && copier->mode == KEEP_ATTRIBUTES
                    ? make_attributed(heap, cell[1])
                    : tag_pointer(place, TAG_REFERENCE);
    *heap->trail_top++ = variable;
    return *cell = copy;
}

/* The new cells still point at the old term; the scan reaches them later. */
static inline Term copy_cells(Heap *heap, Term term) {
    const Term *source = cell_of(term);
    if (is_list_cell(term))
        return make_list_cell(heap, source[0], source[1]);
    size_t count = own_cells(term);
    Term *target = heap_allocate(heap, count);
    for (size_t index = 0; index < count; index++)
        target[index] = source[index];
    return tag_pointer(target, tag_of(term));
}

/* Gives NO_TERM when the first attempt must give up. */
static inline Term copy_subterm(Copier *copier, Term term) {
    if (UNLIKELY(copier->shared)) {
        Term *copy = pair_table_find(copier->shared, term, 0);
        if (copy)
            return *copy != NO_TERM ? *copy : (*copy = copy_cells(copier->heap, term));
    } else if (UNLIKELY(++copier->entered > SHORT_WALK) && is_sharable(term)
               && !mark_cell(copier->heap, cell_of(term))) {
        return NO_TERM;
    }
    return copy_cells(copier->heap, term);
}

static bool attempt_copy(Copier copier, Term root) {
    Heap *heap = copier.heap;
    Term *trail_mark = heap->trail_top, *scan = copier.start;
    heap->top = scan;
    *heap_allocate(heap, 1) = root;
    for (; scan < heap->top; scan++) {
        if (is_immediate(*scan))
            continue;
        Term term = dereference(*scan);
        if (is_variable(term))
            *scan = copy_variable(&copier, term, scan);
        else if (is_box_header(term))
            scan += box_header_size(term);
        else if ((*scan = is_pointer(term) ? copy_subterm(&copier, term) : term) == NO_TERM)
            break;
    }
    undo_trail(heap, trail_mark);
    if (copier.entered > SHORT_WALK)
        clear_marks(heap);
    return scan == heap->top;
}

Term *copy_to_top(Heap *heap, Term term, CopyMode mode) {
    Copier copier = {heap, mode, heap->top, 0, NULL};
    if (!attempt_copy(copier, term)) {
        ScratchMark mark = scratch_mark(&heap->memory);
        PairTable shared = {.memory = &heap->memory};
        find_shared_subterms(heap, term, mode == KEEP_ATTRIBUTES, &shared);
        copier.shared = &shared;
        attempt_copy(copier, term);
        scratch_release(&heap->memory, mark);
    }
    return copier.start;
}

Term *copy_if_ground(Term *cells, Term *next, const Term *end, Term offset) {
    for (Term *scan = next;; cells = scan++) {
        Term term = dereference(*cells);
        /* While no other cell waits for the scan, a list of constants is copied in one go. */
        for (; is_list_cell(term) && scan == next && end - next >= 2; term = tail_of(term)) {
            Term head = head_of(term);
            if (!is_immediate(head))
                break;
            *cells = tag_pointer(next, TAG_LIST) + offset;
            next[0] = head;
            cells = next + 1;
            scan = next += 2;
        }
        *cells = term;
        if (is_variable(term))
            return NULL;
        if (is_pointer(term)) {
            const Term *source = cell_of(term);
            size_t count = own_cells(term);
            if (count > (size_t)(end - next))
                return NULL;
            *cells = tag_pointer(next, tag_of(term)) + offset;
            while (count-- > 0)
                *next++ = *source++;
        } else if (UNLIKELY(is_box_header(term))) {
            scan += box_header_size(term);
        }
        if (scan == next)
            return next;
    }
}

void relocate_cells(Term *target, const Term *source, size_t count, Term offset) {
    for (size_t index = 0; index < count; index++) {
        Term cell = source[index];
        target[index] = cell + offset * is_pointer(cell); /* A branch would be mispredicted. */
        if (UNLIKELY(is_box_header(cell))) {
            memcpy(target + index + 1, source + index + 1, box_header_size(cell) * sizeof(Term));
            index += box_header_size(cell);
        }
    }
}

static StoredTerm *store_term(Heap *heap, Term term) {
    Term *copy = copy_to_top(heap, term, KEEP_ATTRIBUTES);
    size_t size = (size_t)(heap->top - copy);
    heap->top = copy;
    StoredTerm *stored = memory_allocate(&heap->memory, sizeof(StoredTerm) + size * sizeof(Term));
    stored->size = size;
    move_cells(stored->cells, copy, size);
    return stored;
}

Term restore_cells(Heap *heap, const Term *cells, size_t count) {
    Term *copy = heap_allocate(heap, count);
    move_cells(copy, cells, count);
    return *copy;
}

void free_stored_term(Heap *heap, StoredTerm *stored) {
    if (stored)
        memory_free(&heap->memory, stored, sizeof(StoredTerm) + stored->size * sizeof(Term));
}

void heap_assign_lasting(Heap *heap, Term *cell, Term value) {
    value = dereference(value);
    if (is_pointer(value)) {
        value = copy_term(heap, value, KEEP_ATTRIBUTES);
        keep_from_backtracking(heap);
    }
    *cell = value;
}

void replace_stored_term(Heap *heap, StoredTerm **place, Term term) {
    free_stored_term(heap, *place);
    *place = NULL;
    if (term != NO_TERM)
        *place = store_term(heap, term);
}
