/* variants.c: laying terms out, and a chained hash table over the records. */
#include "term/variants.h"
#include "term/copy.h"

enum { SMALL_SET = 8, MOST_CELLS = (1 << 30) - 1 };
#define NO_POSITION UINT32_MAX

/* As copy.c does, it binds each old variable to its new cell, on the trail. */
static bool lay_out(Heap *heap, Term root, const Instances *known, size_t most_cells) {
    Term *start = heap_allocate(heap, 1);
    *start = root;
    for (Term *scan = start; scan < heap->top; scan++) {
        Term term = *scan = dereference(*scan);
        if (is_attributed(term))
            return false;
        if (is_variable(term)) {
            if (cell_of(term) < start) {
                *heap->trail_top++ = term;
                *scan = *cell_of(term) = tag_pointer(scan, TAG_REFERENCE);
            }
        } else if (is_box_header(term)) {
            scan += box_header_size(term);
        } else if (is_pointer(term)) {
            uint32_t node = known ? node_of(known, term) : NO_NODE;
            if (node != NO_NODE) {
                *scan = make_node_cell(node);
                continue;
            }
            size_t count = own_cells(term);
            if ((size_t)(heap->top - start) + count > most_cells)
                return false;
            Term *target = heap_allocate(heap, count);
            for (size_t index = 0; index < count; index++)
                target[index] = cell_of(term)[index];
            *scan = tag_pointer(target, tag_of(term));
        }
    }
    return true;
}

static uint32_t hash_cells(const Term *cells, size_t count) {
    uint64_t hash = 0;
    for (size_t index = 0; index < count; index++)
        hash = ((hash << 23 | hash >> 41) ^ cells[index]) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)(hash >> 32);
}

bool lay_out_key(Heap *heap, Term term, const Instances *known, size_t most_cells,
                 VariantKey *key) {
    Term *start = heap->top, *trail_mark = heap->trail_top;
    bool is_laid_out = lay_out(heap, term, known, most_cells);
    *key = (VariantKey){.cells = start,
                        .size = (size_t)(heap->top - start),
                        .variables = trail_mark,
                        .variable_count = (size_t)(heap->trail_top - trail_mark)};
    undo_trail(heap, trail_mark);
    heap->top = start;
    if (!is_laid_out)
        return false;
    for (Term *cell = start; cell < start + key->size; cell++) {
        if (is_pointer(*cell)) {
            if (is_node_cell(*cell))
                key->has_nodes = true;
            else
                *cell -= (Term)(uintptr_t)start;
        } else if (is_box_header(*cell)) {
            cell += box_header_size(*cell);
        }
    }
    key->hash = hash_cells(start, key->size);
    return true;
}

VariantKey key_of_cells(const Term *cells, size_t count) {
    return (VariantKey){.cells = cells, .size = count, .hash = hash_cells(cells, count)};
}

Term *copy_variant(Heap *heap, const Variant *variant) {
    Term *copy = heap_allocate(heap, variant->size);
    relocate_cells(copy, variant->cells, variant->size, (Term)(uintptr_t)copy);
    return copy;
}

static bool matches(const Variant *variant, const VariantKey *key) {
    return variant->hash == key->hash && variant->size == key->size && !variant->is_withdrawn
           && memcmp(variant->cells, key->cells, key->size * sizeof(Term)) == 0;
}

static uint32_t *bucket_for(const VariantSet *set, uint32_t hash) {
    return &set->buckets[hash & (set->bucket_count - 1)];
}

Variant *variants_find(const VariantSet *set, const VariantKey *key) {
    uint32_t position = set->buckets ? *bucket_for(set, key->hash) : 0;
    while (position < set->end) {
        Variant *variant = variant_at(set, position);
        if (matches(variant, key))
            return variant;
        position = set->buckets ? variant->next_in_bucket : position_after(set, position);
    }
    return NULL;
}

static void link_variant(VariantSet *set, uint32_t position) {
    Variant *variant = variant_at(set, position);
    uint32_t *bucket = bucket_for(set, variant->hash);
    variant->next_in_bucket = *bucket;
    *bucket = position;
}

static void resize_buckets(Memory *memory, VariantSet *set, uint32_t count) {
    set->buckets = memory_resize_charged(memory, set->buckets, set->bucket_count * sizeof(uint32_t),
                                         count * sizeof(uint32_t));
    set->bucket_count = count;
}

static void grow_index(Memory *memory, VariantSet *set) {
    uint32_t count = 4 * SMALL_SET;
    while (count < 4 * set->count)
        count *= 2;
    resize_buckets(memory, set, count);
    for (uint32_t index = 0; index < count; index++)
        set->buckets[index] = NO_POSITION;
    for (uint32_t position = 0; position < set->end; position = position_after(set, position))
        link_variant(set, position);
}

static void resize_cells(Memory *memory, VariantSet *set, size_t capacity) {
    if (capacity > MOST_CELLS)
        memory_exhausted(memory);
    set->cells = memory_resize_charged(memory, set->cells, set->capacity * sizeof(Term),
                                       capacity * sizeof(Term));
    set->capacity = (uint32_t)capacity;
}

Variant *variants_add(Memory *memory, VariantSet *set, const VariantKey *key) {
    size_t end = set->end + VARIANT_HEADER_CELLS + key->size;
    if (end > set->capacity)
        resize_cells(memory, set, end + set->end / 2);
    if (set->count >= SMALL_SET && 2 * set->count >= set->bucket_count)
        grow_index(memory, set);
    Variant *variant = variant_at(set, set->end);
    *variant =
        (Variant){.hash = key->hash, .size = key->size & MOST_CELLS, .has_nodes = key->has_nodes};
    memcpy(variant->cells, key->cells, key->size * sizeof(Term));
    if (set->buckets)
        link_variant(set, set->end);
    set->end = (uint32_t)end;
    set->count++;
    return variant;
}

void variants_drop_index(Memory *memory, VariantSet *set) {
    if (set->buckets)
        resize_buckets(memory, set, 0);
}

void variants_truncate(Memory *memory, VariantSet *set, uint32_t end) {
    for (uint32_t position = end; position < set->end; position = position_after(set, position)) {
        const Variant *variant = variant_at(set, position);
        /* Chains run from new to old, so the oldest record dropped knows what remains of one. */
        if (set->buckets
            && (variant->next_in_bucket < end || variant->next_in_bucket == NO_POSITION))
            *bucket_for(set, variant->hash) = variant->next_in_bucket;
        set->count--;
    }
    set->end = end;
    if (set->count < SMALL_SET)
        variants_drop_index(memory, set);
    if (end < set->capacity / 2 || (end == 0 && set->cells))
        resize_cells(memory, set, end);
}
