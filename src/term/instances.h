/* instances.h: which terms on the heap are known to equal a stored ground term (ground_store.h).
 *
 * A term is known by its address, so recognising it takes no walk. That knowledge must not outlive
 * the term, the bindings that made it ground, or a setarg/3 on any part of it.
 */
#ifndef HORNLET_INSTANCES_H
#define HORNLET_INSTANCES_H

#include "term/heap.h"

/* For a term too small to be stored by itself. It is noted so that a change to it is seen. */
#define NO_NODE UINT32_MAX

typedef struct {
    Term term;
    int64_t time; /* What the clock said when it was noted. */
    uint32_t node, next_in_bucket;
} Instance;

/* Oldest first, with as many buckets as there is room for items. */
typedef struct {
    Instance *items;
    uint32_t *buckets;
    uint32_t count, capacity;
} InstanceList;

/* It starts as {0}. */
typedef struct {
    InstanceList borrowed; /* The program's own terms, known until it backtracks. */
    InstanceList kept;     /* Copies that backtracking leaves alone. */
    Term clock;            /* A term on the heap, whose argument backtracking turns back. */
} Instances;

/* Forgets what backtracking has undone, and starts a new time. It comes before any look-up. */
void instances_advance(Heap *heap, Instances *instances);
const Instance *find_instance(const Instances *instances, Term term); /* NULL if unknown. */
void add_instance(Memory *memory, Instances *instances, InstanceList *list, Term term,
                  uint32_t node);
void forget_instances(Memory *memory, Instances *instances);

/* Gives a term's new address, or NO_TERM if it is garbage. */
typedef Term Mover(const void *context, Term term);
void move_instances(Instances *instances, Mover *move, const void *context);

static inline uint32_t node_of(const Instances *instances, Term term) {
    const Instance *instance = find_instance(instances, term);
    return instance ? instance->node : NO_NODE;
}

/* To be called before an argument of a compound is overwritten. */
static inline void note_mutation(Memory *memory, Instances *instances, Term compound) {
    if (UNLIKELY(instances->clock != NO_TERM) && find_instance(instances, compound))
        forget_instances(memory, instances);
}

#endif
