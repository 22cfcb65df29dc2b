/* pair_table.c: open addressing, in a table that doubles when three quarters of it are used. */
#include "term/pair_table.h"

static PairEntry *probe(const PairTable *table, Term first, Term second) {
    uint64_t hash = (first + second * 0xC2B2AE3D27D4EB4FU) * HASH_MULTIPLIER;
    for (size_t index = (size_t)(hash >> 32 ^ hash >> 11);; index++) {
        PairEntry *entry = &table->entries[index & (table->capacity - 1)];
        if (entry->first == 0 || (entry->first == first && entry->second == second))
            return entry;
    }
}

static void grow_table(PairTable *table) {
    PairTable old = *table;
    table->capacity = old.capacity > 0 ? old.capacity * 2 : 64;
    table->entries = scratch_allocate(table->memory, table->capacity, sizeof(PairEntry));
    memset(table->entries, 0, table->capacity * sizeof(PairEntry));
    for (size_t index = 0; index < old.capacity; index++)
        if (old.entries[index].first != 0)
            *probe(table, old.entries[index].first, old.entries[index].second) = old.entries[index];
}

Term *pair_table_insert(PairTable *table, Term first, Term second) {
    if (table->count * 4 >= table->capacity * 3)
        grow_table(table);
    PairEntry *entry = probe(table, first, second);
    if (entry->first == 0) {
        *entry = (PairEntry){first, second, NO_TERM};
        table->count++;
    }
    return &entry->value;
}

Term *pair_table_find(const PairTable *table, Term first, Term second) {
    if (table->count == 0)
        return NULL;
    PairEntry *entry = probe(table, first, second);
    return entry->first != 0 ? &entry->value : NULL;
}
