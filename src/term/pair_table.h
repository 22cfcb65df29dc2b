/* pair_table.h: a hash table in scratch memory, from a pair of words to a word. */
#ifndef HORNLET_PAIR_TABLE_H
#define HORNLET_PAIR_TABLE_H

#include "term/memory.h"

typedef struct {
    Term first, second, value; /* The first is 0 only in a free entry. */
} PairEntry;

/* It starts as {.memory = memory}. */
typedef struct {
    Memory *memory;
    PairEntry *entries;
    size_t count, capacity;
} PairTable;

/* The place of the pair's value, which starts as NO_TERM. It is valid until the next insertion. */
Term *pair_table_insert(PairTable *table, Term first, Term second);
Term *pair_table_find(const PairTable *table, Term first, Term second); /* NULL if absent. */

/* For a table that serves as a set. False if the pair was in it already. */
static inline bool pair_table_add(PairTable *table, Term first, Term second) {
    Term *seen = pair_table_insert(table, first, second);
    bool is_new = *seen == NO_TERM;
    *seen = ATOM_TRUE;
    return is_new;
}

#endif
