/* order.c: comparing numbers exactly, then the roots of two terms, and then their arguments. */
#include "term/order.h"
#include "term/fraction.h"
#include "term/pair_walk.h"
#include <math.h>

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

/* For two compounds with one functor. */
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
