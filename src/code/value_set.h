/* value_set.h: a set of values that can be listed and emptied in time proportional to its size.
 *
 * A clause may have a million values, of which few are live at once. Listing a bit set at each
 * label would make compiling it take quadratic time.
 */
#ifndef HORNLET_VALUE_SET_H
#define HORNLET_VALUE_SET_H

#include "term/memory.h"
#include <string.h>

typedef uint32_t Value; /* A variable of a clause, or a result that the compiler needs. */
#define NOWHERE UINT32_MAX

typedef struct {
    Value *members;
    uint32_t *places; /* Of each value among the members, or NOWHERE. */
    size_t count;
} ValueSet;

static inline ValueSet value_set_create(Memory *memory, size_t value_count) {
    ValueSet set = {.members = scratch_allocate(memory, value_count, sizeof(Value)),
                    .places = scratch_allocate(memory, value_count, sizeof(uint32_t))};
    memset(set.places, 0xFF, value_count * sizeof(uint32_t)); /* All NOWHERE. */
    return set;
}

static inline bool value_set_has(const ValueSet *set, Value value) {
    return set->places[value] != NOWHERE;
}

/* Returns whether it was absent. */
static inline bool value_set_add(ValueSet *set, Value value) {
    if (value_set_has(set, value))
        return false;
    set->places[value] = (uint32_t)set->count;
    set->members[set->count++] = value;
    return true;
}

/* Returns whether it was present. The last member fills the gap. */
static inline bool value_set_remove(ValueSet *set, Value value) {
    uint32_t place = set->places[value];
    if (place == NOWHERE)
        return false;
    Value last = set->members[--set->count];
    set->members[place] = last;
    set->places[last] = place;
    set->places[value] = NOWHERE;
    return true;
}

#endif
