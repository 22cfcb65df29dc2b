/* ground_store.c: finding the nodes in a term from the leaves up, and building them from the top.
 */
#include "term/ground_store.h"
#include "term/errors.h"
#include "term/walk.h"

/* A node's note is this bit, and above it the index that its kept copy had, if it had one. */
enum { IS_PART_OF_CALL = 1 };

static void note_copy(GroundStore *store, uint32_t index) {
    uint32_t position = store->instances.kept.items[index].node;
    if (position != NO_NODE) {
        Variant *node = variant_at(&store->nodes, position);
        node->note = index << 1 | (node->note & IS_PART_OF_CALL);
    }
}

static Term kept_copy(const GroundStore *store, uint32_t position) {
    const InstanceList *kept = &store->instances.kept;
    uint32_t index = variant_at(&store->nodes, position)->note >> 1;
    return index < kept->count && kept->items[index].node == position ? kept->items[index].term
                                                                      : NO_TERM;
}

static void forget_unfinished_copies(Memory *memory, GroundStore *store) {
    if (store->is_building)
        forget_instances(memory, &store->instances);
    store->is_building = false;
}

/* Storing. The *size* of a term is its number of cells, until that is one of these. */

enum { LARGE = MOST_INLINE_CELLS + 1, NOT_GROUND };

static size_t add_sizes(size_t first, size_t second) {
    if (first == NOT_GROUND || second == NOT_GROUND)
        return NOT_GROUND;
    return first + second < LARGE ? first + second : LARGE;
}

/* A compound or a box, and how many of its arguments are counted in its size. */
typedef struct {
    Term term;
    size_t done, size;
    size_t key_cells; /* What its open parts will take in a key, where nothing is shared. */
} Visit;

static Visit begin_visit(Term term) {
    size_t cells = own_cells(term);
    return (Visit){term, 0, cells < LARGE ? cells : LARGE, cells};
}

/* Laying a key out cannot be interrupted, so one that can never fit is refused beforehand. */
static void add_open_argument(Memory *memory, Visit *visit, size_t key_cells) {
    visit->size = NOT_GROUND;
    visit->key_cells += key_cells;
    if (visit->key_cells > memory->limit / sizeof(Term))
        memory_exhausted(memory);
}

/* The large arguments of the term are known by now. */
static uint32_t ensure_node(Heap *heap, GroundStore *store, Term term, KeyRole role) {
    VariantKey key;
    lay_out_key(heap, term, &store->instances, SIZE_MAX, &key);
    Variant *node = variants_ensure(&heap->memory, &store->nodes, &key);
    if (role == AS_CALL)
        node->note |= IS_PART_OF_CALL;
    return position_of_variant(&store->nodes, node);
}

static void borrow(Heap *heap, GroundStore *store, Visit visit, KeyRole role) {
    Instances *instances = &store->instances;
    if (visit.size == LARGE)
        add_instance(&heap->memory, instances, &instances->borrowed, visit.term,
                     ensure_node(heap, store, visit.term, role));
    else if (is_compound(visit.term) && !find_instance(instances, visit.term))
        add_instance(&heap->memory, instances, &instances->borrowed, visit.term, NO_NODE);
}

/* Makes every large ground subterm known. False for a cyclic term. */
static bool store_nodes(Heap *heap, GroundStore *store, Term root, KeyRole role) {
    enum { SUSPICIOUS_DEPTH = 1 << 16 };
    ARRAY(Visit) path = {0};
    PairTable open_terms = {.memory = &heap->memory}; /* Seen, and not ground. */
    bool is_acyclic = false;
    Visit visit = begin_visit(root);
    for (;;) {
        if (is_compound(visit.term) && visit.done < arity_of(visit.term)) {
            Term argument = argument_of(visit.term, visit.done++);
            if (is_immediate(argument))
                continue;
            const Term *seen = pair_table_find(&open_terms, argument, 0);
            if (is_variable(argument)) {
                visit.size = NOT_GROUND;
            } else if (seen) {
                add_open_argument(&heap->memory, &visit, (size_t)small_integer_value(*seen));
            } else if (node_of(&store->instances, argument) != NO_NODE) {
                visit.size = add_sizes(visit.size, LARGE);
            } else {
                ARRAY_PUSH(&heap->memory, path, visit);
                visit = begin_visit(argument);
                if (path.count == SUSPICIOUS_DEPTH && !is_acyclic) {
                    if (!term_is_acyclic(heap, root))
                        return false;
                    is_acyclic = true;
                }
            }
            continue;
        }
        if (visit.size != NOT_GROUND)
            borrow(heap, store, visit, role);
        if (path.count == 0)
            return true;
        Visit inner = visit;
        visit = path.items[--path.count];
        if (inner.size == NOT_GROUND) {
            *pair_table_insert(&open_terms, inner.term, 0) =
                make_small_integer((int64_t)inner.key_cells);
            add_open_argument(&heap->memory, &visit, inner.key_cells);
        } else {
            visit.size = add_sizes(visit.size, inner.size);
        }
    }
}

bool make_large_key(Heap *heap, GroundStore *store, Term term, KeyRole role, VariantKey *key) {
    term = dereference(term);
    forget_unfinished_copies(&heap->memory, store);
    instances_advance(heap, &store->instances);
    if (!is_variable(term) && node_of(&store->instances, term) == NO_NODE) {
        ScratchMark mark = scratch_mark(&heap->memory);
        bool is_acyclic = store_nodes(heap, store, term, role);
        scratch_release(&heap->memory, mark);
        if (!is_acyclic)
            return raise_type_error(heap, "acyclic_term", term);
    }
    return lay_out_key(heap, term, &store->instances, SIZE_MAX, key)
           || raise_type_error(heap, "free_of_attvar", term);
}

/* Restoring. */

/* Leaves on the work stack each cell that stands for a node, with that node and how to share it.
 * If the record is a node to keep, `position` is its own. */
static Term *copy_record(Heap *heap, GroundStore *store, const Variant *record, uint32_t position,
                         Sharing sharing) {
    Instances *instances = &store->instances;
    Term *copy = copy_variant(heap, record);
    for (size_t index = 0; index < record->size; index++) {
        Term cell = record->cells[index];
        if (is_box_header(cell)) {
            index += box_header_size(cell);
        } else if (is_node_cell(cell)) {
            copy[index] = ATOM_NIL;
            work_push(heap, tag_pointer(&copy[index], TAG_REFERENCE));
            work_push(heap, cell);
            work_push(heap, sharing);
        } else if (position != NO_NODE && (index == 0 || is_compound(cell))) {
            add_instance(&heap->memory, instances, &instances->kept, copy[index],
                         index == 0 ? position : NO_NODE);
            note_copy(store, instances->kept.count - 1);
        }
    }
    return copy;
}

Term restore_with_nodes(Heap *heap, GroundStore *store, const Variant *variant, Sharing sharing) {
    forget_unfinished_copies(&heap->memory, store);
    instances_advance(heap, &store->instances);
    /* Only a node that repeats can make a copy larger than the store, and then without bound. */
    enum { MOST_REPEATED_CELLS = 1 << 22 };
    size_t base = heap->work.count, copied = 0;
    const Term *root = copy_record(heap, store, variant, NO_NODE, sharing);
    while (heap->work.count > base) {
        sharing = (Sharing)work_pop(heap);
        uint32_t position = position_in_node_cell(work_pop(heap));
        Term *place = cell_of(work_pop(heap));
        const Variant *node = variant_at(&store->nodes, position);
        if (sharing != SHARE_ALL && !(node->note & IS_PART_OF_CALL)
            && copied <= (size_t)store->nodes.end + MOST_REPEATED_CELLS) {
            copied += node->size;
            *place = *copy_record(heap, store, node, NO_NODE, sharing);
        } else if ((*place = kept_copy(store, position)) == NO_TERM) {
            store->is_building = true;
            *place = *copy_record(heap, store, node, position, SHARE_ALL);
        }
    }
    if (store->is_building)
        keep_from_backtracking(heap);
    store->is_building = false;
    return *root;
}

void ground_store_truncate(Memory *memory, GroundStore *store, uint32_t end) {
    forget_instances(memory, &store->instances);
    variants_truncate(memory, &store->nodes, end);
}

void ground_store_move(Memory *memory, GroundStore *store, Mover *move, const void *context) {
    forget_unfinished_copies(memory, store);
    move_instances(&store->instances, move, context);
    for (uint32_t index = 0; index < store->instances.kept.count; index++)
        note_copy(store, index);
}
