/* renaming.c: a walk that builds each compound after its arguments, if one of them has changed.
 *
 * For the while, each variable is bound to a new cell, and the cell after that holds what takes its
 * place. A first walk over the kept term gives its variables themselves.
 */
#include "term/renaming.h"
#include "term/walk.h"

enum { LARGE_TERM = 64 }; /* Compounds. */

/* In this order, so that a compound is the greatest of its arguments. */
typedef enum { GROUND, KEPT, RENAMED } Outcome;

static Outcome greater(Outcome left, Outcome right) { return left > right ? left : right; }

typedef struct {
    Term term;
    Outcome outcome;
    bool large;
} Result;

/* A compound whose arguments are being visited. */
typedef struct {
    Term term;
    size_t next, entered_before;
} Visit;

typedef struct {
    Heap *heap;
    KnownGround *known;
    const Term *start;
    Outcome of_variables;
    size_t entered;
    PairTable seen; /* Once the walk is long: a compound's outcome, and its result. */
    ARRAY(Visit) visits;
    ARRAY(Result) results;
} Renamer;

enum { SEEN_OUTCOME, SEEN_RESULT };

static bool is_known(const KnownGround *known, Term term) {
    for (size_t index = 0; index < known->count; index++)
        if (known->terms[index] == term)
            return true;
    return false;
}

static void note_if_large_and_ground(KnownGround *known, Result result) {
    if (result.outcome != GROUND || !result.large || is_known(known, result.term))
        return;
    if (known->count < MOST_KNOWN_GROUND)
        known->count++;
    memmove(known->terms + 1, known->terms, (known->count - 1) * sizeof(Term));
    known->terms[0] = result.term;
    known->changed = true;
}

/* A compound like this one, whose arguments the caller fills. */
static inline Term make_alike(Heap *heap, Term term) {
    Term *cells = heap_allocate(heap, own_cells(term));
    cells[0] = *cell_of(term);
    return tag_pointer(cells, tag_of(term));
}

static inline Result renamed_variable(const Renamer *renamer, Term variable) {
    Heap *heap = renamer->heap;
    Term *pair = cell_of(variable);
    if (pair < renamer->start) {
        pair = heap_allocate(heap, 2);
        pair[0] = tag_pointer(pair, TAG_REFERENCE);
        pair[1] = renamer->of_variables == KEPT ? variable : pair[0];
        *heap->trail_top++ = variable;
        *cell_of(variable) = pair[0];
    }
    return (Result){pair[1], pair[1] == pair[0] ? RENAMED : KEPT, false};
}

/* Most terms are too small to be cyclic or worth remembering, and so can be walked by recursion.
 * This replaces a compound by its result, or gives false if it turns out to be no such term. */
static bool rename_small(Renamer *renamer, Term *compound, Outcome *outcome_so_far) {
    enum { MOST_PARTS = 8 };
    Term term = *compound, parts[MOST_PARTS];
    if (is_known(renamer->known, term))
        return true;
    size_t count = arity_of(term);
    if (count > MOST_PARTS || ++renamer->entered > LARGE_TERM)
        return false;
    Outcome outcome = GROUND;
    const Term *old = arguments_of(term);
    for (size_t index = 0; index < count; index++) {
        parts[index] = dereference(old[index]);
        if (is_variable(parts[index])) {
            Result variable = renamed_variable(renamer, parts[index]);
            parts[index] = variable.term;
            outcome = greater(outcome, variable.outcome);
        } else if (is_compound(parts[index]) && !rename_small(renamer, &parts[index], &outcome)) {
            return false;
        }
    }
    *outcome_so_far = greater(*outcome_so_far, outcome);
    if (outcome == RENAMED) {
        Term *fresh = arguments_of(*compound = make_alike(renamer->heap, term));
        for (size_t index = 0; index < count; index++)
            fresh[index] = parts[index];
    }
    return true;
}

/* Pushes the term's result, or else a visit. False if the term is inside itself. */
static bool enter(Renamer *renamer, Term term) {
    Memory *memory = &renamer->heap->memory;
    Result result = {term, GROUND, false};
    if (is_variable(term)) {
        result = renamed_variable(renamer, term);
    } else if (is_compound(term) && !is_known(renamer->known, term)) {
        const Term *outcome = NULL;
        if (++renamer->entered > SHORT_WALK) {
            outcome = pair_table_find(&renamer->seen, term, SEEN_OUTCOME);
            if (!outcome)
                pair_table_insert(&renamer->seen, term, SEEN_OUTCOME);
        }
        if (!outcome) {
            Visit visit = {term, 0, renamer->entered};
            ARRAY_PUSH(memory, renamer->visits, visit);
            return true;
        }
        if (*outcome == NO_TERM)
            return false;
        result.outcome = (Outcome)small_integer_value(*outcome);
        if (result.outcome == RENAMED)
            result.term = *pair_table_find(&renamer->seen, term, SEEN_RESULT);
    }
    ARRAY_PUSH(memory, renamer->results, result);
    return true;
}

/* Replaces the results of a compound's arguments by its own. */
static void leave(Renamer *renamer, Visit visit) {
    size_t count = arity_of(visit.term);
    renamer->results.count -= count;
    const Result *parts = renamer->results.items + renamer->results.count;
    Result result = {visit.term, GROUND, renamer->entered - visit.entered_before > LARGE_TERM};
    for (size_t index = 0; index < count; index++)
        result.outcome = greater(result.outcome, parts[index].outcome);
    if (result.outcome != GROUND && result.large)
        for (size_t index = 0; index < count; index++)
            note_if_large_and_ground(renamer->known, parts[index]);
    if (result.outcome == RENAMED) {
        result.term = make_alike(renamer->heap, visit.term);
        for (size_t index = 0; index < count; index++)
            arguments_of(result.term)[index] = parts[index].term;
    }
    if (visit.entered_before > SHORT_WALK) {
        *pair_table_find(&renamer->seen, visit.term, SEEN_OUTCOME) =
            make_small_integer(result.outcome);
        if (result.outcome == RENAMED)
            *pair_table_insert(&renamer->seen, visit.term, SEEN_RESULT) = result.term;
    }
    ARRAY_PUSH(&renamer->heap->memory, renamer->results, result);
}

static Term rename_from(Renamer *renamer, Term root, Outcome of_variables) {
    renamer->of_variables = of_variables;
    root = dereference(root);
    if (is_atomic(root) || (is_compound(root) && rename_small(renamer, &root, &(Outcome){GROUND})))
        return root;
    enter(renamer, root);
    while (renamer->visits.count > 0) {
        Visit *visit = &renamer->visits.items[renamer->visits.count - 1];
        if (visit->next == arity_of(visit->term)) {
            renamer->visits.count--;
            leave(renamer, *visit);
        } else if (!enter(renamer, dereference(arguments_of(visit->term)[visit->next++]))) {
            return NO_TERM;
        }
    }
    Result result = renamer->results.items[--renamer->results.count];
    note_if_large_and_ground(renamer->known, result);
    return result.term;
}

Term rename_variables(Heap *heap, Term term, Term kept, KnownGround *known) {
    Term *trail_mark = heap->trail_top;
    ScratchMark mark = scratch_mark(&heap->memory);
    Renamer renamer = {
        .heap = heap, .known = known, .start = heap->top, .seen = {.memory = &heap->memory}};
    Term result = rename_from(&renamer, kept, KEPT);
    if (result != NO_TERM)
        result = rename_from(&renamer, term, RENAMED);
    undo_trail(heap, trail_mark);
    scratch_release(&heap->memory, mark);
    return result;
}
