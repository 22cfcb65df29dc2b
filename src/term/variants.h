/* variants.h: a set of terms in which two that differ only in their variables count as one.
 *
 * Each term is laid out breadth first, with no sharing and with offsets for pointers, so variants
 * have the very same cells. The records lie end to end in the order in which they came. A record
 * is known by its position, which stays valid as the set grows. It all counts against the budget.
 */
#ifndef HORNLET_VARIANTS_H
#define HORNLET_VARIANTS_H

#include "term/heap.h"

typedef struct {
    uint32_t hash, next_in_bucket;
    uint32_t size : 31, is_withdrawn : 1; /* A withdrawn record is never found. */
    uint32_t note;                        /* For the set's owner. */
    Term cells[];
} Variant;

/* It starts as {0}. */
typedef struct {
    Term *cells;
    uint32_t *buckets; /* None while the set is small. */
    uint32_t end, capacity, count, bucket_count;
} VariantSet;

/* A term that is ready to be looked up. It lies above the heap top: use it before building more. */
typedef struct {
    const Term *cells;
    size_t size;
    uint32_t hash;
    const Term *variables; /* The term's own, in a fixed order. They lie above the trail top. */
    size_t variable_count;
} VariantKey;

/* Raises an error for a cyclic term or an attributed variable. */
bool make_variant_key(Heap *heap, Term term, VariantKey *key);
Variant *variants_find(const VariantSet *set, const VariantKey *key); /* NULL if absent. */
Variant *variants_add(Memory *memory, VariantSet *set, const VariantKey *key);
Term restore_variant(Heap *heap, const Variant *variant);
/* Drops the records from a position on. With 0 it frees everything. */
void variants_truncate(Memory *memory, VariantSet *set, uint32_t end);
/* Saves memory, for a set that from now on is only read in order. */
void variants_drop_index(Memory *memory, VariantSet *set);

enum { VARIANT_HEADER_CELLS = sizeof(Variant) / sizeof(Term) };

static inline Variant *variant_at(const VariantSet *set, uint32_t position) {
    return (Variant *)(set->cells + position);
}
static inline uint32_t position_after(const VariantSet *set, uint32_t position) {
    return position + VARIANT_HEADER_CELLS + variant_at(set, position)->size;
}

#endif
