/* key.h: one word that sums up a term, so that clauses can be told apart without unifying.
 *
 *     foo, 7        the term itself
 *     f(X, a)       its functor, f/2
 *     2.5, "abc"    a hash of the box
 *
 * Terms with different keys do not unify. Terms with the same key may not either. A variable has no
 * key.
 */
#ifndef HORNLET_KEY_H
#define HORNLET_KEY_H

#include "term/term.h"

static inline uint64_t mix_hash(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * HASH_MULTIPLIER;
    return hash ^ hash >> 32;
}

static inline Term box_key(Term box) {
    uint64_t hash = 0;
    for (size_t index = 0; index < box_size(box); index++)
        hash = mix_hash(hash, box_words(box)[index]);
    return hash << TAG_BITS | TAG_BOX;
}

/* The term must not be a variable. */
static inline Term key_of(Term term) {
    if (is_compound(term))
        return functor_of(term);
    return UNLIKELY(is_box(term)) ? box_key(term) : term;
}

/* Where the search for a key starts in a table of mask + 1 places. */
static inline size_t key_place(Term key, size_t mask) {
    return (size_t)((key ^ key >> 32) * HASH_MULTIPLIER >> 32) & mask;
}

#endif
