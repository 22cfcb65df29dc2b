/* ranks.c: finding the ranks of keys, and a radix sort that starts at their highest digit. */
#include "builtin/ranks.h"
#include "term/limb.h"
#include <math.h>

enum { DEEPEST_LEAF = 6, DIGIT_BITS = 8, FEW_ITEMS = 16 };

#define TOP_BIT ((uint64_t)1 << 63)

typedef enum { LEAF_INTEGER, LEAF_FLOAT, LEAF_ATOM, LEAF_STRING, LEAF_OTHER } LeafKind;

/* The way to the leftmost leaf, which all keys must have in common. */
typedef struct {
    Functor functors[DEEPEST_LEAF];
    size_t depth;
    LeafKind kind;
} Spine;

/* [], the name of dicts and NaN have places of their own in the standard order. */
static inline LeafKind kind_of_leaf(Term leaf) {
    if (is_small_integer(leaf))
        return LEAF_INTEGER;
    if (is_atom(leaf))
        return leaf == ATOM_NIL || leaf == ATOM_DICT ? LEAF_OTHER : LEAF_ATOM;
    if (is_float(leaf))
        return isnan(float_value(leaf)) ? LEAF_OTHER : LEAF_FLOAT;
    return is_string(leaf) ? LEAF_STRING : LEAF_OTHER;
}

static Spine spine_of(Term key) {
    Spine spine = {0};
    for (; spine.depth < DEEPEST_LEAF && is_compound(key) && arity_of(key) > 0; spine.depth++) {
        spine.functors[spine.depth] = functor_of(key);
        key = argument_of(key, 0);
    }
    spine.kind = kind_of_leaf(key);
    return spine;
}

static uint64_t rank_of_text(Text text) {
    uint64_t rank = 0;
    for (size_t index = 0; index < sizeof rank && index < text.length; index++)
        rank |= (uint64_t)(unsigned char)text.bytes[index] << (56 - 8 * index);
    return rank;
}

static inline uint64_t rank_of_leaf(const Heap *heap, Term leaf, LeafKind kind) {
    if (kind == LEAF_INTEGER)
        return (uint64_t)small_integer_value(leaf) ^ TOP_BIT;
    if (kind != LEAF_FLOAT)
        return rank_of_text(kind == LEAF_ATOM ? atom_text(heap, leaf) : string_text(leaf));
    uint64_t bits = *box_words(leaf); /* A sign, and then a magnitude that orders as an integer. */
    return bits & TOP_BIT ? ~bits : bits | TOP_BIT;
}

Ranking rank_items(const Heap *heap, SortItem *ranked, const SortItem *items, size_t count,
                   bool descending) {
    const Spine spine = spine_of(items[0].key);
    if (spine.kind == LEAF_OTHER)
        return UNRANKED;
    for (size_t index = 0; index < count; index++) {
        Term term = items[index].key;
        for (size_t level = 0; level < spine.depth; level++) {
            if (!has_functor(term, spine.functors[level]))
                return UNRANKED;
            term = argument_of(term, 0);
        }
        if (kind_of_leaf(term) != spine.kind)
            return UNRANKED;
        uint64_t rank = rank_of_leaf(heap, term, spine.kind);
        ranked[index].rank = descending ? ~rank : rank;
        ranked[index].element = items[index].element;
    }
    bool is_exact = spine.depth == 0 && (spine.kind == LEAF_INTEGER || spine.kind == LEAF_FLOAT);
    return is_exact ? RANKED_EXACTLY : RANKED_ROUGHLY;
}

/* Inserts each item in turn into `sorted`, which may be the same array. */
static void insert_by_rank(SortItem *sorted, const SortItem *items, size_t count) {
    for (size_t next = 0; next < count; next++) {
        SortItem item = items[next];
        size_t place = next;
        for (; place > 0 && item.rank < sorted[place - 1].rank; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = item;
    }
}

static unsigned bit_length(uint64_t number) { return LIMB_BITS - limb_leading_zeros(number); }

/* Deals the items into piles by the leading bits of their distance from the lowest, and sorts the
 * long piles likewise. One insertion sort then tidies all the short ones. Each level takes five
 * bits or more off the distances, so the recursion is shallow. */
void sort_by_rank(SortItem *items, size_t count, SortItem *spare) {
    if (count <= FEW_ITEMS) {
        insert_by_rank(items, items, count);
        return;
    }
    uint64_t lowest = UINT64_MAX, highest = 0;
    bool is_sorted = true;
    for (size_t index = 0; index < count; index++) {
        uint64_t rank = items[index].rank;
        is_sorted &= rank >= highest;
        lowest = rank < lowest ? rank : lowest;
        highest = rank > highest ? rank : highest;
    }
    if (is_sorted)
        return;
    unsigned width = bit_length(highest - lowest);
    unsigned digit = bit_length(count) < DIGIT_BITS ? bit_length(count) : DIGIT_BITS;
    unsigned shift = width > digit ? width - digit : 0;
    size_t piles = (size_t)((highest - lowest) >> shift) + 1, places[(1 << DIGIT_BITS) + 1];
    memset(places, 0, (piles + 1) * sizeof *places);
    for (size_t index = 0; index < count; index++)
        places[((items[index].rank - lowest) >> shift) + 1]++;
    for (size_t pile = 1; pile < piles; pile++)
        places[pile] += places[pile - 1];
    for (size_t index = 0; index < count; index++) /* Each place moves to the end of its pile. */
        spare[places[(items[index].rank - lowest) >> shift]++] = items[index];
    for (size_t pile = 0, start = 0; shift > 0 && pile < piles; start = places[pile++])
        if (places[pile] - start > FEW_ITEMS)
            sort_by_rank(spare + start, places[pile] - start, items + start);
    insert_by_rank(items, spare, count);
}
