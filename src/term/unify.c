/* unify.c: unification and the standard order, as walks over two terms in step. */
#include "term/unify.h"
#include "term/fraction.h"
#include "term/occurs.h"
#include "term/walk.h"
#include <math.h>

typedef struct {
    Heap *heap;
    size_t base, entered;
    PairTable repeated;
} PairWalk;

static inline PairWalk pair_walk_begin(Heap *heap) {
    return (PairWalk){heap, heap->work.count, 0, {.memory = &heap->memory}};
}

/* The mark on the left term is a cheap filter: only pairs that pass it twice reach the table. */
static bool is_new_pair(PairWalk *walk, Term left, Term right) {
    if (mark_cell(walk->heap, cell_of(left)))
        return true;
    Term *seen = pair_table_insert(&walk->repeated, left, right);
    bool is_new = *seen == NO_TERM;
    *seen = ATOM_TRUE;
    return is_new;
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

#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))

static int compare_magnitudes(const uint64_t *left, size_t left_size, const uint64_t *right,
                              size_t right_size) {
    if (left_size != right_size)
        return ORDER(left_size, right_size);
    while (left_size > 1 && left[left_size - 1] == right[left_size - 1])
        left_size--;
    return ORDER(left[left_size - 1], right[left_size - 1]);
}

static int compare_integers(Term left, Term right) {
    if (is_small_integer(left) && is_small_integer(right))
        return ORDER((int64_t)left, (int64_t)right);
    if (is_small_integer(left))
        return is_negative_integer(right) ? 1 : -1;
    int sign = is_negative_integer(left) ? -1 : 1;
    if (is_small_integer(right) || box_kind(left) != box_kind(right))
        return sign;
    return sign
           * compare_magnitudes(box_words(left), box_size(left), box_words(right), box_size(right));
}

static int compare_integer_with_float(Term integer, double value) {
    if (isnan(value))
        return 1;
    if (isinf(value))
        return value > 0 ? -1 : 1;
    if (is_small_integer(integer)) {
        int64_t small = small_integer_value(integer);
        return (double)small != value ? ORDER((double)small, value) : ORDER(small, (int64_t)value);
    }
    int sign = is_negative_integer(integer) ? -1 : 1;
    if (sign * value < 1)
        return sign;
    uint64_t limbs[16]; /* A float is below 2^1024. Its fraction cannot matter at this size. */
    size_t size = 0;
    for (double rest = floor(fabs(value)); rest > 0; rest = floor(ldexp(rest, -64)))
        limbs[size++] = (uint64_t)fmod(rest, 0x1p64);
    return sign * compare_magnitudes(box_words(integer), box_size(integer), limbs, size);
}

int compare_numbers(Term left, Term right) {
    if (is_float(left) && is_float(right)) {
        double first = float_value(left), second = float_value(right);
        return isnan(first) || isnan(second) ? !isnan(first) - !isnan(second)
                                             : ORDER(first, second);
    }
    if (is_fraction(left))
        return compare_fraction(left, right);
    if (is_fraction(right))
        return -compare_fraction(right, left);
    if (is_float(left))
        return -compare_integer_with_float(right, float_value(left));
    return is_float(right) ? compare_integer_with_float(left, float_value(right))
                           : compare_integers(left, right);
}

typedef enum { RANK_VARIABLE, RANK_NUMBER, RANK_STRING, RANK_ATOM, RANK_COMPOUND } Rank;

static inline Rank rank_of(Term term) {
    switch (tag_of(term)) {
    case TAG_INTEGER: return RANK_NUMBER;
    case TAG_ATOM: return RANK_ATOM;
    case TAG_BOX: return is_string(term) ? RANK_STRING : RANK_NUMBER;
    default: return is_variable(term) ? RANK_VARIABLE : RANK_COMPOUND;
    }
}

/* A float comes before an equal rational, or in strict mode before every integer. */
static int order_numbers(const Heap *heap, Term left, Term right) {
    int by_type = is_float(right) - is_float(left);
    int order = heap->strict && by_type != 0 ? 0 : compare_numbers(left, right);
    if (order == 0 && is_float(left) && is_float(right)) /* -0.0 comes before 0.0. */
        return ORDER((int64_t)*box_words(left), (int64_t)*box_words(right));
    return order != 0 ? order : by_type;
}

static int order_atoms(const Heap *heap, Term left, Term right) {
    if (!heap->strict && (left == ATOM_NIL || right == ATOM_NIL)) /* It comes before any atom. */
        return ORDER(left, right);
    if (UNLIKELY(left == ATOM_DICT || right == ATOM_DICT)) /* And so does the name of dicts. */
        return left == ATOM_DICT ? -(right != ATOM_DICT) : 1;
    int order = compare_text(atom_text(heap, left), atom_text(heap, right));
    return order != 0 ? order : ORDER(left, right); /* One of two namesakes is private. */
}

static NOT_INLINED int compare_rare_roots(const Heap *heap, Term left, Term right) {
    if (rank_of(left) != rank_of(right))
        return ORDER(rank_of(left), rank_of(right));
    switch (rank_of(left)) {
    case RANK_VARIABLE: return ORDER(left, right);
    case RANK_NUMBER: return order_numbers(heap, left, right);
    case RANK_STRING: return compare_text(string_text(left), string_text(right));
    case RANK_ATOM: return order_atoms(heap, left, right);
    default:
        return arity_of(left) != arity_of(right) ? ORDER(arity_of(left), arity_of(right))
                                                 : order_atoms(heap, name_of(left), name_of(right));
    }
}

/* Compares two different words, but not the arguments of compounds. */
static inline int compare_roots(const Heap *heap, Term left, Term right) {
    if (is_small_integer(left & right))
        return ORDER((int64_t)left, (int64_t)right);
    if (is_compound(left) && is_compound(right) && functor_of(left) == functor_of(right))
        return 0;
    return compare_rare_roots(heap, left, right);
}

static NOT_INLINED int compare_by_walking(Heap *heap, Term left, Term right) {
    PairWalk walk = pair_walk_begin(heap);
    int order = 0;
    do {
        left = dereference(left);
        right = dereference(right);
        if (left == right)
            continue;
        order = compare_roots(heap, left, right);
        if (order == 0 && is_compound(left))
            pair_walk_enter(&walk, left, right);
    } while (order == 0 && pair_walk_next(&walk, &left, &right));
    pair_walk_end(&walk);
    return order;
}

/* As unify_small, for two compounds with one functor. */
static NOT_INLINED int compare_small(Heap *heap, Term left, Term right) {
    Remainder outer[SMALL_DEPTH], here;
    open_compounds(left, right, &here);
    for (size_t room = SMALL_COMPOUNDS, depth = 0;;) {
        if (here.lefts == here.end) {
            if (depth == 0)
                return 0;
            here = outer[--depth];
        }
        left = dereference(*here.lefts++);
        right = dereference(*here.rights++);
        if (left == right)
            continue;
        int order = compare_roots(heap, left, right);
        if (order == 0 && is_compound(left)) {
            if (UNLIKELY(room == 0 || depth == SMALL_DEPTH)) {
                room = 0;
                order = compare_by_walking(heap, left, right);
            } else {
                room--;
                if (here.lefts != here.end)
                    outer[depth++] = here;
                open_compounds(left, right, &here);
            }
        }
        if (order != 0)
            return order;
    }
}

int compare_terms(Heap *heap, Term left, Term right) {
    left = dereference(left);
    right = dereference(right);
    if (left == right)
        return 0;
    int order = compare_roots(heap, left, right);
    return order == 0 && is_compound(left) ? compare_small(heap, left, right) : order;
}
