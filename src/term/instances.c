/* instances.c: two stacks of terms, each with a chained hash table over their addresses. */
#include "term/instances.h"

#define END_OF_CHAIN UINT32_MAX

static uint32_t *bucket_for(const InstanceList *list, Term term) {
    return &list->buckets[(term * HASH_MULTIPLIER) >> 32 & (list->capacity - 1)];
}

static void link_instance(InstanceList *list, uint32_t index) {
    uint32_t *bucket = bucket_for(list, list->items[index].term);
    list->items[index].next_in_bucket = *bucket;
    *bucket = index;
}

static void link_all(InstanceList *list) {
    for (uint32_t index = 0; index < list->capacity; index++)
        list->buckets[index] = END_OF_CHAIN;
    for (uint32_t index = 0; index < list->count; index++)
        link_instance(list, index);
}

/* The buckets follow the items in one block. */
static void resize(Memory *memory, InstanceList *list, uint32_t capacity) {
    enum { BYTES = sizeof(Instance) + sizeof(uint32_t) };
    if (capacity > UINT32_MAX / BYTES)
        memory_exhausted(memory);
    list->items = memory_resize_charged(memory, list->items, (size_t)list->capacity * BYTES,
                                        (size_t)capacity * BYTES);
    list->buckets = capacity > 0 ? (uint32_t *)(list->items + capacity) : NULL;
    list->capacity = capacity;
    link_all(list);
}

static int64_t time_of(const Instances *instances) {
    return small_integer_value(argument_of(instances->clock, 0));
}

static void start_clock(Heap *heap, Instances *instances) {
    instances->clock = make_list_cell(heap, make_small_integer(0), ATOM_NIL);
    keep_from_backtracking(heap);
}

static void drop_undone(Instances *instances) {
    InstanceList *list = &instances->borrowed;
    while (list->count > 0 && list->items[list->count - 1].time > time_of(instances)) {
        const Instance *newest = &list->items[--list->count];
        *bucket_for(list, newest->term) = newest->next_in_bucket;
    }
}

void instances_advance(Heap *heap, Instances *instances) {
    if (instances->clock == NO_TERM)
        start_clock(heap, instances);
    drop_undone(instances);
    heap_assign(heap, arguments_of(instances->clock), make_small_integer(time_of(instances) + 1));
}

static const Instance *find_in(const InstanceList *list, Term term) {
    uint32_t index = list->count > 0 ? *bucket_for(list, term) : END_OF_CHAIN;
    while (index != END_OF_CHAIN && list->items[index].term != term)
        index = list->items[index].next_in_bucket;
    return index == END_OF_CHAIN ? NULL : &list->items[index];
}

const Instance *find_instance(const Instances *instances, Term term) {
    const Instance *kept = find_in(&instances->kept, term);
    if (kept)
        return kept;
    const Instance *borrowed = find_in(&instances->borrowed, term);
    return borrowed && borrowed->time <= time_of(instances) ? borrowed : NULL;
}

void add_instance(Memory *memory, Instances *instances, InstanceList *list, Term term,
                  uint32_t node) {
    if (list->count == list->capacity)
        resize(memory, list, list->capacity > 0 ? 2 * list->capacity : 64);
    list->items[list->count] = (Instance){.term = term, .time = time_of(instances), .node = node};
    link_instance(list, list->count++);
}

void forget_instances(Memory *memory, Instances *instances) {
    instances->borrowed.count = instances->kept.count = 0;
    resize(memory, &instances->borrowed, 0);
    resize(memory, &instances->kept, 0);
    instances->clock = NO_TERM;
}

static void move_list(InstanceList *list, Mover *move, const void *context) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < list->count; index++) {
        Instance instance = list->items[index];
        instance.term = move(context, instance.term);
        if (instance.term != NO_TERM)
            list->items[count++] = instance;
    }
    list->count = count;
    link_all(list);
}

void move_instances(Instances *instances, Mover *move, const void *context) {
    if (instances->clock == NO_TERM)
        return;
    drop_undone(instances);
    move_list(&instances->borrowed, move, context);
    move_list(&instances->kept, move, context);
    instances->clock = move(context, instances->clock);
}
