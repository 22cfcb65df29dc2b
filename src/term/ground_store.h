/* ground_store.h: the large ground parts of calls and answers, each stored once.
 *
 * A ground subterm of more than 64 cells is a *node*: a record of variants.h, in which any large
 * argument is again just the position of a node. So all the suffixes of a list take the room of
 * the list, and equal terms still have equal cells. A node that is on the heap already is neither
 * walked nor built again (instances.h).
 */
#ifndef HORNLET_GROUND_STORE_H
#define HORNLET_GROUND_STORE_H

#include "term/variants.h"

/* It starts as {0}. */
typedef struct {
    VariantSet nodes;
    Instances instances;
    bool is_building; /* If this is left set, memory ran out and some copy is unfinished. */
} GroundStore;

typedef enum { AS_CALL, AS_ANSWER } KeyRole;

/* What a restored term may have in common with others. A program can tell only by setarg/3. */
typedef enum { SHARE_ALL, SHARE_PARTS_OF_CALLS } Sharing;

bool make_large_key(Heap *heap, GroundStore *store, Term term, KeyRole role, VariantKey *key);
Term restore_with_nodes(Heap *heap, GroundStore *store, const Variant *variant, Sharing sharing);

enum { MOST_INLINE_CELLS = 64 };

/* Raises an error for a cyclic term or an attributed variable. */
static inline bool make_variant_key(Heap *heap, GroundStore *store, Term term, KeyRole role,
                                    VariantKey *key) {
    return lay_out_key(heap, term, NULL, MOST_INLINE_CELLS, key)
           || make_large_key(heap, store, term, role, key);
}

static inline Term restore_variant(Heap *heap, GroundStore *store, const Variant *variant,
                                   Sharing sharing) {
    if (is_flat(variant) && variant->size > 1)
        return make_compound(heap, FUNCTOR(ATOM_VAR, variant->size), variant->cells);
    return variant->has_nodes ? restore_with_nodes(heap, store, variant, sharing)
                              : *copy_variant(heap, variant);
}

/* Drops the nodes from a position on. With 0 it frees everything. */
void ground_store_truncate(Memory *memory, GroundStore *store, uint32_t end);
/* For the collector, which must have marked the clock, and not yet have moved a cell. */
void ground_store_move(Memory *memory, GroundStore *store, Mover *move, const void *context);

#endif
