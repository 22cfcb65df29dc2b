/* variants.c: laying terms out, and an open hash table over the records. */
#include "term/variants.h"
#include "term/copy.h"

enum { SMALL_SET = 8, LARGE_INDEX = 1 << 15, MOST_FLAT_CELLS = 32, MOST_CELLS = (1 << 30) - 1 };
#define NO_POSITION UINT32_MAX

static inline uint64_t add_to_hash(uint64_t hash, Term cell) {
    return ((hash << 23 | hash >> 41) ^ cell) * HASH_MULTIPLIER;
}

static inline uint32_t hash_cells(const Term *cells, size_t count) {
    uint64_t hash = 0;
    for (size_t index = 0; index < count; index++)
        hash = add_to_hash(hash, cells[index]);
    return (uint32_t)(hash >> 32);
}

static inline Term offset_pointer(size_t index, Tag tag) { return index * sizeof(Term) | tag; }

/* Each variable is bound, on the trail, to a stand-in: a box pointer to its first cell in the key.
 * No real box lies that high. */
static inline bool lay_out(Heap *heap, Term root, const Instances *known, size_t most_cells,
                           VariantKey *key) {
    Term *cells = heap_allocate(heap, 1);
    size_t size = 1;
    cells[0] = root;
    for (size_t scan = 0; scan < size; scan++) {
        Term term = cells[scan] = dereference(cells[scan]);
        uint32_t node;
        if (is_immediate(term))
            continue;
        if (tag_of(term) == TAG_HEADER) {
            scan += is_box_header(term) ? box_header_size(term) : 0;
        } else if (is_attributed(term)) {
            return false;
        } else if (is_variable(term)) {
            *heap->trail_top++ = term;
            *cell_of(term) = tag_pointer(cells + scan, TAG_BOX);
            cells[scan] = offset_pointer(scan, TAG_REFERENCE);
        } else if (cell_of(term) >= cells) {
            cells[scan] = offset_pointer((size_t)(cell_of(term) - cells), TAG_REFERENCE);
        } else if (known && (node = node_of(known, term)) != NO_NODE) {
            cells[scan] = make_node_cell(node);
            key->has_nodes = true;
        } else {
            size_t count = own_cells(term);
            if (size + count > most_cells)
                return false;
            Term *target = heap_allocate(heap, count);
            for (size_t index = 0; index < count; index++)
                target[index] = cell_of(term)[index];
            cells[scan] = offset_pointer(size, tag_of(term));
            size += count;
        }
    }
    key->size = size;
    key->hash = hash_cells(cells, size);
    return true;
}

bool lay_out_key(Heap *heap, Term term, const Instances *known, size_t most_cells,
                 VariantKey *key) {
    Term *start = heap->top, *trail_mark = heap->trail_top;
    *key = (VariantKey){.cells = start, .variables = trail_mark};
    bool is_laid_out = lay_out(heap, term, known, most_cells, key);
    key->variable_count = (size_t)(heap->trail_top - trail_mark);
    undo_trail(heap, trail_mark);
    heap->top = start;
    return is_laid_out;
}

bool lay_out_flat_key(Heap *heap, Term term, VariantKey *key) {
    const Term *values = &term;
    size_t size = 1;
    if (is_structure(term)) {
        values = arguments_of(term);
        size = arity_of(term);
        if (name_of(term) != ATOM_VAR || size < 2 || size > MOST_FLAT_CELLS)
            return false;
    }
    Term *cells = heap_allocate(heap, size);
    heap->top = cells;
    uint64_t hash = 0;
    for (size_t index = 0; index < size; index++) {
        Term value = cells[index] = dereference(values[index]);
        if (!is_immediate(value))
            return false;
        hash = add_to_hash(hash, value);
    }
    *key = (VariantKey){.cells = cells, .size = size, .hash = (uint32_t)(hash >> 32)};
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

static inline bool matches(const Variant *variant, const VariantKey *key) {
    if (variant->size != key->size || variant->is_withdrawn)
        return false;
    for (size_t index = key->size; index-- > 0;)
        if (variant->cells[index] != key->cells[index])
            return false;
    return true;
}

/* The index is searched by linear probing, from a place that rises with the hash. So a larger index
 * is filled from a smaller one nearly in order, which is kind to the cache. */

static inline uint32_t home_of(const VariantSet *set, uint32_t hash) {
    return (uint32_t)((uint64_t)hash * set->slot_count >> 32);
}

static inline uint32_t place_after(const VariantSet *set, uint32_t place) {
    return (place + 1) & (set->slot_count - 1);
}

/* The slot that has the key, or else the empty one where it belongs. */
static inline VariantSlot *find_slot(const VariantSet *set, const VariantKey *key) {
    for (uint32_t place = home_of(set, key->hash);; place = place_after(set, place)) {
        VariantSlot *slot = &set->slots[place];
        if (slot->position == NO_POSITION
            || (slot->hash == key->hash && matches(variant_at(set, slot->position), key)))
            return slot;
    }
}

Variant *variants_find(const VariantSet *set, const VariantKey *key) {
    if (set->slots) {
        uint32_t position = find_slot(set, key)->position;
        return position == NO_POSITION ? NULL : variant_at(set, position);
    }
    for (uint32_t position = 0; position < set->end; position = position_after(set, position))
        if (matches(variant_at(set, position), key))
            return variant_at(set, position);
    return NULL;
}

static inline void place_slot(VariantSet *set, VariantSlot slot) {
    uint32_t place = home_of(set, slot.hash);
    while (set->slots[place].position != NO_POSITION)
        place = place_after(set, place);
    set->slots[place] = slot;
}

static VariantSlot slot_for(const VariantSet *set, uint32_t position) {
    const Variant *variant = variant_at(set, position);
    return (VariantSlot){hash_cells(variant->cells, variant->size), position};
}

/* The slots that follow are placed again, so that the gap hides none of them. */
static void remove_slot(VariantSet *set, VariantSlot slot) {
    uint32_t place = home_of(set, slot.hash);
    while (set->slots[place].position != slot.position)
        place = place_after(set, place);
    set->slots[place].position = NO_POSITION;
    while (place = place_after(set, place), (slot = set->slots[place]).position != NO_POSITION) {
        set->slots[place].position = NO_POSITION;
        place_slot(set, slot);
    }
}

void variants_drop_index(Memory *memory, VariantSet *set) {
    if (set->slots)
        set->slots =
            memory_resize_charged(memory, set->slots, set->slot_count * sizeof(VariantSlot), 0);
    set->slot_count = 0;
}

static void grow_index(Memory *memory, VariantSet *set) {
    VariantSet old = *set;
    uint32_t count = 4 * SMALL_SET;
    while (count < 2 * set->count)
        count *= 2;
    set->slots = memory_resize_charged(memory, NULL, 0, count * sizeof(VariantSlot));
    set->slot_count = count;
    for (uint32_t place = 0; place < count; place++)
        set->slots[place] = (VariantSlot){UINT32_MAX, NO_POSITION};
    for (uint32_t place = 0; place < old.slot_count; place++)
        if (old.slots[place].position != NO_POSITION)
            place_slot(set, old.slots[place]);
    if (!old.slots)
        for (uint32_t position = 0; position < set->end; position = position_after(set, position))
            place_slot(set, slot_for(set, position));
    variants_drop_index(memory, &old);
}

static void resize_cells(Memory *memory, VariantSet *set, size_t capacity) {
    if (capacity > MOST_CELLS)
        memory_exhausted(memory);
    set->cells = memory_resize_charged(memory, set->cells, set->capacity * sizeof(Term),
                                       capacity * sizeof(Term));
    set->capacity = (uint32_t)capacity;
}

static inline Variant *append(Memory *memory, VariantSet *set, const VariantKey *key) {
    size_t end = set->end + VARIANT_HEADER_CELLS + key->size;
    if (end > set->capacity)
        resize_cells(memory, set, end + set->end / 2);
    Variant *variant = variant_at(set, set->end);
    *variant = (Variant){.size = key->size & MOST_CELLS, .has_nodes = key->has_nodes};
    for (size_t index = 0; index < key->size; index++)
        variant->cells[index] = key->cells[index];
    set->end = (uint32_t)end;
    set->count++;
    return variant;
}

Variant *variants_append(Memory *memory, VariantSet *set, const VariantKey *key) {
    variants_drop_index(memory, set);
    return append(memory, set, key);
}

Variant *variants_ensure(Memory *memory, VariantSet *set, const VariantKey *key) {
    if (set->count >= set->slot_count / 4 * 3) {
        if (set->count < SMALL_SET) {
            Variant *known = variants_find(set, key);
            return known ? known : variants_append(memory, set, key);
        }
        grow_index(memory, set);
    }
    VariantSlot *slot = find_slot(set, key);
    if (slot->position != NO_POSITION)
        return variant_at(set, slot->position);
    Variant *variant = append(memory, set, key);
    *slot = (VariantSlot){key->hash, position_of_variant(set, variant)};
    return variant;
}

bool variants_put_off(const VariantSet *set, VariantBatch *batch, const VariantKey *key) {
    if (set->slot_count < LARGE_INDEX || batch->count == BATCH_KEYS
        || key->size > BATCH_CELLS - batch->end)
        return false;
    PREFETCH(&set->slots[home_of(set, key->hash)]);
    Term *cells = batch->cells + batch->end;
    for (size_t index = 0; index < key->size; index++)
        cells[index] = key->cells[index];
    batch->end += (uint32_t)key->size;
    batch->keys[batch->count++] = (VariantKey){
        .cells = cells, .size = key->size, .hash = key->hash, .has_nodes = key->has_nodes};
    return true;
}

/* 0 if it is not near its home. This has no branch that could be mispredicted. */
static inline uint32_t likely_position(const VariantSet *set, uint32_t hash) {
    uint32_t place = home_of(set, hash), position = 0;
    for (int step = 0; step < 3; step++, place = place_after(set, place))
        position |= set->slots[place].position & (0U - (set->slots[place].hash == hash));
    return position < set->end ? position : 0;
}

void variants_add_batch(Memory *memory, VariantSet *set, VariantBatch *batch) {
    const VariantKey *end = batch->keys + batch->count;
    for (const VariantKey *key = batch->keys; key < end; key++)
        PREFETCH(set->cells + likely_position(set, key->hash));
    for (const VariantKey *key = batch->keys; key < end; key++)
        variants_ensure(memory, set, key);
    batch->count = batch->end = 0;
}

void variants_truncate(Memory *memory, VariantSet *set, uint32_t end) {
    if (end == 0)
        set->count = set->end = 0;
    for (uint32_t position = end; position < set->end; position = position_after(set, position)) {
        if (set->slots)
            remove_slot(set, slot_for(set, position));
        set->count--;
    }
    set->end = end;
    if (set->count < SMALL_SET)
        variants_drop_index(memory, set);
    if (end < set->capacity / 2 || (end == 0 && set->cells))
        resize_cells(memory, set, end);
}
