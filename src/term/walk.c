/* walk.c: the work stack, marks, and the questions that one walk can answer. */
#include "term/walk.h"

void work_grow(Heap *heap) {
    WorkStack *work = &heap->work;
    size_t capacity = work->capacity > 0 ? work->capacity * 2 : 1024;
    work->items = memory_resize_charged(&heap->memory, work->items, work->capacity * sizeof(Term),
                                        capacity * sizeof(Term));
    work->capacity = capacity;
}

void work_release(Heap *heap) {
    memory_resize_charged(&heap->memory, heap->work.items, heap->work.capacity * sizeof(Term), 0);
    heap->work = (WorkStack){0};
}

void clear_marks(Heap *heap) {
    if (heap->first_marked <= heap->last_marked)
        memset(heap->marks + heap->first_marked, 0,
               (heap->last_marked - heap->first_marked + 1) * sizeof(uint64_t));
    heap->first_marked = SIZE_MAX;
    heap->last_marked = 0;
}

void forget_unfinished_work(Heap *heap) {
    scratch_release_all(&heap->memory);
    clear_marks(heap);
    heap->work.count = 0;
}

static inline void push_arguments(Heap *heap, Term compound) {
    const Term *arguments = arguments_of(compound);
    for (size_t index = arity_of(compound); index-- > 0;)
        work_push(heap, arguments[index]);
}

Walk walk_begin(Heap *heap, Term root) {
    Walk walk = {heap, heap->work.count, 0};
    work_push(heap, root);
    return walk;
}

Term walk_next(Walk *walk) {
    Heap *heap = walk->heap;
    while (heap->work.count > walk->base) {
        Term term = dereference(work_pop(heap));
        if (!is_compound(term))
            return term;
        if (++walk->entered <= SHORT_WALK || mark_cell(heap, cell_of(term))) {
            push_arguments(heap, term);
            return term;
        }
    }
    return NO_TERM;
}

void walk_end(Walk *walk) {
    walk->heap->work.count = walk->base;
    if (walk->entered > SHORT_WALK)
        clear_marks(walk->heap);
}

/* Gives the first argument that may hold a variable, or else a constant, and stacks the others. */
static inline Term descend(Heap *heap, Term compound) {
    if (is_list_cell(compound)) {
        const Term *cells = untag(compound, TAG_LIST);
        if (is_immediate(cells[0]))
            return cells[1];
        if (!is_immediate(cells[1]))
            work_push(heap, cells[1]);
        return cells[0];
    }
    const Term *arguments = arguments_of(compound);
    Term first = ATOM_NIL;
    for (size_t index = arity_of(compound); index-- > 0;) {
        if (is_immediate(arguments[index]))
            continue;
        if (first != ATOM_NIL)
            work_push(heap, first);
        first = arguments[index];
    }
    return first;
}

/* As walk_next, but it gives only variables, and passes constants by without stacking them. It
 * gives up, with NO_TERM, on entering the compound that is number `limit`. */
static inline Term next_variable(Walk *walk, size_t limit) {
    Heap *heap = walk->heap;
    size_t entered = walk->entered, base = walk->base;
    Term found = NO_TERM;
    while (heap->work.count > base && entered != limit) {
        Term term = dereference(work_pop(heap));
        while (is_compound(term) && ++entered != limit
               && (entered <= SHORT_WALK || mark_cell(heap, cell_of(term))))
            term = dereference(descend(heap, term));
        if (is_variable(term)) {
            found = term;
            break;
        }
    }
    walk->entered = entered;
    return found;
}

/* Passes over constants, and on into last arguments, for as long as that needs no stack. What it
 * gives has the same variables as the term, and a cycle if that has one. */
static inline Term skip_constants(Term term) {
    Term noted = NO_TERM; /* See skip_list. */
    for (size_t steps = 0; is_compound(term = dereference(term)) && term != noted; steps++) {
        if ((steps & (steps - 1)) == 0)
            noted = term;
        size_t arity = arity_of(term);
        if (arity == 0)
            return ATOM_NIL;
        for (size_t index = 0; index + 1 < arity; index++)
            if (!is_atomic(argument_of(term, index)))
                return term;
        term = arguments_of(term)[arity - 1];
    }
    return term;
}

bool term_is_ground(Heap *heap, Term term) {
    term = skip_constants(term);
    if (!is_compound(term))
        return !is_variable(term);
    Walk walk = walk_begin(heap, term);
    bool is_ground = next_variable(&walk, SIZE_MAX) == NO_TERM;
    walk_end(&walk);
    return is_ground;
}

/* Each variable is bound for the length of the walk, so that it is met only once. */
Term term_variables(Heap *heap, Term term, Term tail) {
    Term list, *end = &list, *trail_mark = heap->trail_top;
    Walk walk = walk_begin(heap, term);
    while ((term = next_variable(&walk, SIZE_MAX)) != NO_TERM) {
        *end = make_list_cell(heap, term, tail);
        end = cell_of(*end) + 1;
        *heap->trail_top++ = term;
        *cell_of(term) = ATOM_NIL;
    }
    walk_end(&walk);
    undo_trail(heap, trail_mark);
    *end = tail;
    return list;
}

void find_shared_subterms(Heap *heap, Term root, bool with_attributes, PairTable *shared) {
    size_t base = heap->work.count;
    work_push(heap, root);
    while (heap->work.count > base) {
        Term term = dereference(work_pop(heap));
        if (with_attributes && is_attributed(term)) {
            if (mark_cell(heap, cell_of(term)))
                work_push(heap, cell_of(term)[1]);
        } else if (is_sharable(term) && !mark_cell(heap, cell_of(term))) {
            pair_table_insert(shared, term, 0);
        } else if (is_compound(term)) {
            push_arguments(heap, term);
        }
    }
    clear_marks(heap);
}

/* A depth-first search that fails on meeting a shared subterm which it has not yet left. */
static bool shared_subterms_are_acyclic(Heap *heap, Term root, const PairTable *shared) {
    enum { ENTERED = ATOM_FALSE, LEFT = ATOM_TRUE };
    size_t base = heap->work.count;
    work_push(heap, root);
    while (heap->work.count > base) {
        Term term = dereference(work_pop(heap));
        if (tag_of(term) == TAG_HEADER)
            *cell_of(term) = LEFT;
        if (!is_compound(term))
            continue;
        Term *state = pair_table_find(shared, term, 0);
        if (state && *state == ENTERED) {
            heap->work.count = base;
            return false;
        }
        if (state && *state == LEFT)
            continue;
        if (state) {
            *state = ENTERED;
            work_push(heap, tag_pointer(state, TAG_HEADER));
        }
        push_arguments(heap, term);
    }
    return true;
}

bool term_is_acyclic(Heap *heap, Term term) {
    term = skip_constants(term);
    if (!is_compound(term))
        return true;
    Walk walk = walk_begin(heap, term);
    while (next_variable(&walk, SHORT_WALK) != NO_TERM)
        continue;
    walk_end(&walk);
    if (walk.entered < SHORT_WALK)
        return true;
    ScratchMark mark = scratch_mark(&heap->memory);
    PairTable shared = {.memory = &heap->memory};
    find_shared_subterms(heap, term, false, &shared);
    bool acyclic = shared.count == 0 || shared_subterms_are_acyclic(heap, term, &shared);
    scratch_release(&heap->memory, mark);
    return acyclic;
}
