/* unify.c: unification, by a loop for flat terms, one for small terms, and a walk for any. */
#include "term/unify.h"
#include "term/occurs.h"
#include "term/pair_walk.h"

static void bind_attributed(Heap *heap, Term variable, Term value) {
    schedule_goal(heap, MAKE_UPCALL(heap, WAKE, cell_of(variable)[1], value));
    bind_without_waking(heap, variable, value);
}

/* Of two variables, a plain one is bound before an attributed one, and else the younger. False if
 * neither term is a plain variable. */
static inline bool bind_if_plain(Heap *heap, Term left, Term right) {
    if (tag_of(left) == TAG_REFERENCE && (tag_of(right) != TAG_REFERENCE || right < left))
        bind_plain(heap, left, right);
    else if (tag_of(right) == TAG_REFERENCE)
        bind_plain(heap, right, left);
    else
        return false;
    return true;
}

static NOT_INLINED bool unify_rare_leaves(Heap *heap, Term left, Term right) {
    if (is_attributed(left) && (!is_attributed(right) || right < left))
        bind_attributed(heap, left, right);
    else if (is_attributed(right))
        bind_attributed(heap, right, left);
    else
        return is_box(left) && is_box(right) && boxes_are_equal(left, right);
    return true;
}

static inline bool unify_leaves(Heap *heap, Term left, Term right) {
    return left == right || bind_if_plain(heap, left, right)
           || (!is_immediate(left & right) && unify_rare_leaves(heap, left, right));
}

static inline bool are_distinct_compounds(Term left, Term right) {
    return left != right && tag_of(left) == tag_of(right) && is_compound(left);
}

static NOT_INLINED bool unify_compounds(Heap *heap, Term left, Term right) {
    PairWalk walk = pair_walk_begin(heap);
    bool unified;
    do {
        left = dereference(left);
        right = dereference(right);
        if (!are_distinct_compounds(left, right))
            unified = unify_leaves(heap, left, right);
        else if ((unified = functor_of(left) == functor_of(right)))
            pair_walk_enter(&walk, left, right);
    } while (unified && pair_walk_next(&walk, &left, &right));
    pair_walk_end(&walk);
    return unified;
}

/* Most terms are small, and a loop with a short stack of its own is the fastest way through those.
 * It enters only so many compounds, and leaves the rest to the walk. */
static NOT_INLINED bool unify_small(Heap *heap, const Term *lefts, const Term *rights,
                                    const Term *end) {
    Remainder outer[SMALL_DEPTH], here = {lefts, rights, end};
    for (size_t room = SMALL_COMPOUNDS, depth = 0;;) {
        if (here.lefts == here.end) {
            if (depth == 0)
                return true;
            here = outer[--depth];
        }
        Term left = dereference(*here.lefts++), right = dereference(*here.rights++);
        if (!are_distinct_compounds(left, right)) {
            if (!unify_leaves(heap, left, right))
                return false;
        } else if (UNLIKELY(room == 0 || depth == SMALL_DEPTH)) {
            room = 0; /* Or a term that is deep and shared would be walked many times. */
            if (!unify_compounds(heap, left, right))
                return false;
        } else {
            room--;
            if (here.lefts != here.end)
                outer[depth++] = here;
            if (!open_compounds(left, right, &here))
                return false;
        }
    }
}

/* Smaller still are those whose arguments are constants and plain variables, or that differ before
 * any other. This loop calls nothing, and so has no registers to save. */
static inline bool unify_flat(Heap *heap, Term left, Term right) {
    Remainder here;
    if (!open_compounds(left, right, &here))
        return false;
    for (; here.lefts != here.end; here.lefts++, here.rights++) {
        left = dereference(*here.lefts);
        right = dereference(*here.rights);
        if (left != right && !bind_if_plain(heap, left, right))
            return !is_immediate(left & right)
                   && unify_small(heap, here.lefts, here.rights, here.end);
    }
    return true;
}

static inline bool unify_unchecked(Heap *heap, Term left, Term right) {
    left = dereference(left);
    right = dereference(right);
    if (are_distinct_compounds(left, right))
        return unify_flat(heap, left, right);
    return unify_leaves(heap, left, right);
}

/* Many callers of unify take false for a plain "no" and go on. So an error is not left pending:
 * the unification stands, and the next goal throws. */
static NOT_INLINED bool unify_checked(Heap *heap, Term left, Term right, OccursCheck check) {
    Trial trial = begin_trial(heap);
    bool unified = unify_unchecked(heap, left, right);
    Term cycle = unified ? find_cyclic_binding(heap, trial, left) : NO_TERM;
    if (!unified || (cycle != NO_TERM && check != OCCURS_ERROR)) {
        undo_trial(heap, trial);
        return false;
    }
    keep_trial(heap, trial);
    if (cycle != NO_TERM) {
        heap->pending_goals = trial.pending_goals;
        Term ball = make_pair(heap, ATOM_ERROR, cycle, make_variable(heap));
        schedule_goal(heap, MAKE_UPCALL(heap, THROW, ball));
    }
    return true;
}

bool unify(Heap *heap, Term left, Term right) {
    return LIKELY(heap->occurs_check == OCCURS_UNCHECKED)
               ? unify_unchecked(heap, left, right)
               : unify_checked(heap, left, right, heap->occurs_check);
}

bool unify_with_occurs_check(Heap *heap, Term left, Term right) {
    return unify_checked(heap, left, right, OCCURS_FAILS);
}
