/* variants.h: a set of terms in which two that differ only in their variables count as one.
 *
 * Each term is laid out breadth first, with no sharing and with offsets for pointers, so variants
 * have the very same cells. The records lie end to end in the order in which they came. A record
 * is known by its position, which stays valid as the set grows. It all counts against the budget.
 * One cell may stand for a large ground subterm, a node of ground_store.h.
 */
#ifndef HORNLET_VARIANTS_H
#define HORNLET_VARIANTS_H

#include "term/instances.h"

typedef struct {
    uint32_t size : 30, has_nodes : 1;
    uint32_t is_withdrawn : 1; /* A withdrawn record is never found. */
    uint32_t note;             /* For the set's owner. */
    Term cells[];
} Variant;

/* An entry of the index. It has the hash, so a search reads no record but the one that it finds. */
typedef struct {
    uint32_t hash, position;
} VariantSlot;

/* It starts as {0}. */
typedef struct {
    Term *cells;
    VariantSlot *slots; /* None while the set is small. */
    uint32_t end, capacity, count, slot_count;
} VariantSet;

/* A term that is ready to be looked up. It lies above the heap top: use it before building more. */
typedef struct {
    const Term *cells;
    size_t size;
    uint32_t hash;
    bool has_nodes;
    const Term *variables; /* The term's own, in a fixed order. They lie above the trail top. */
    size_t variable_count;
} VariantKey;

/* Each subterm that is known as a node takes one cell; `known` may be NULL. False if the term has
 * an attributed variable, or needs more cells than it may have. */
bool lay_out_key(Heap *heap, Term term, const Instances *known, size_t most_cells, VariantKey *key);
/* A shorter layout for what most answers are: an atom or a small integer, or var(A, B, ...) of a
 * few of those. Its cells are just the values. False for any other term. A set that has such a key
 * must always try this layout first. */
bool lay_out_flat_key(Heap *heap, Term term, VariantKey *key);
VariantKey key_of_cells(const Term *cells, size_t count); /* For a record of small integers. */
Variant *variants_find(const VariantSet *set, const VariantKey *key); /* NULL if absent. */
/* The record of a key, which is added if it is absent. A new one is the last in the set. */
Variant *variants_ensure(Memory *memory, VariantSet *set, const VariantKey *key);
/* For a set that is never searched, and so needs no index. */
Variant *variants_append(Memory *memory, VariantSet *set, const VariantKey *key);
/* The term is in the first cell. The caller must fill any cell that stands for a node. */
Term *copy_variant(Heap *heap, const Variant *variant);
/* Drops the records from a position on. With 0 it frees everything. */
void variants_truncate(Memory *memory, VariantSet *set, uint32_t end);
/* Saves memory, for a set that from now on is only read in order. */
void variants_drop_index(Memory *memory, VariantSet *set);

/* A search of a large set mostly waits for memory. Keys that are put off, and then added together,
 * do that waiting side by side. It starts as {0}. */
enum { BATCH_KEYS = 32, BATCH_CELLS = 256 };
typedef struct {
    uint32_t count, end;
    VariantKey keys[BATCH_KEYS];
    Term cells[BATCH_CELLS];
} VariantBatch;

/* False if the set is too small to gain by it, or the batch has no room. */
bool variants_put_off(const VariantSet *set, VariantBatch *batch, const VariantKey *key);
/* Adds those that are absent, in order, and empties the batch. */
void variants_add_batch(Memory *memory, VariantSet *set, VariantBatch *batch);

enum { VARIANT_HEADER_CELLS = sizeof(Variant) / sizeof(Term) };

static inline Variant *variant_at(const VariantSet *set, uint32_t position) {
    return (Variant *)(set->cells + position);
}
static inline bool is_flat(const Variant *variant) { return is_immediate(variant->cells[0]); }
static inline uint32_t position_of_variant(const VariantSet *set, const Variant *variant) {
    return (uint32_t)((const Term *)variant - set->cells);
}
static inline uint32_t position_after(const VariantSet *set, uint32_t position) {
    return position + VARIANT_HEADER_CELLS + variant_at(set, position)->size;
}

/* False if the key was there already. */
static inline bool variants_insert(Memory *memory, VariantSet *set, const VariantKey *key) {
    uint32_t count = set->count;
    variants_ensure(memory, set, key);
    return set->count > count;
}

static inline void variants_clear(Memory *memory, VariantSet *set) {
    if (set->cells)
        variants_truncate(memory, set, 0);
}

/* No record holds an attributed variable, so that tag is free to mark a node. */
static inline bool is_node_cell(Term cell) { return is_attributed(cell); }
static inline Term make_node_cell(uint32_t position) {
    return (Term)position << TAG_BITS | TAG_ATTRIBUTED;
}
static inline uint32_t position_in_node_cell(Term cell) { return (uint32_t)(cell >> TAG_BITS); }

#endif
