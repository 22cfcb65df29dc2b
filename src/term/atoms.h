/* atoms.h: the table that gives each distinct name one index.
 *
 * An atom lives while a term or a clause mentions it. A C table that keeps an atom from one
 * built-in to the next must pin it. An atom's text never moves, and a NUL follows it.
 *
 * In the system's own text, a `$` and a small letter start a *private* name, such as '$halt' or the
 * module '$loader'. The same letters from a program make another atom. So a program cannot name a
 * primitive, a prelude module or the system's global variables, however it builds the goal, and its
 * own '$halt' is its own. A private atom that the prelude puts in a term does work there, which is
 * how closures are handed out; so whatever lists names must leave the private ones out.
 */
#ifndef HORNLET_ATOMS_H
#define HORNLET_ATOMS_H

#include "term/memory.h"

typedef struct {
    Text text; /* Its bytes are NULL in a free entry. */
    uint32_t hash;
    uint32_t next; /* In the same bucket, or on the free list; 0 ends either. */
    uint32_t pins;
    uint32_t global; /* Which global variable has this name, counting from 1; or 0. */
    bool marked;
    bool is_private;
    bool borrowed; /* The text is constant data, not ours to free. */
} AtomEntry;

typedef struct {
    AtomEntry *entries;
    size_t count, capacity;
    uint32_t *buckets; /* As many as the capacity, a power of two. */
    uint32_t first_free;
    bool nil_has_text;   /* In strict mode, the text "[]" names the empty list. */
    bool is_building;    /* The prelude is being read, so all text is the system's own. */
    size_t recent_bytes; /* Taken by atoms made since the last sweep. */
    size_t allowance;    /* When they take more than this, a sweep is due. */
    Memory *memory;
    uint32_t characters[0x80]; /* The index of each ASCII character made since the last sweep. */
} AtomTable;

void atoms_create(AtomTable *atoms, Memory *memory, bool strict);
void atoms_destroy(AtomTable *atoms);
Term atoms_intern(AtomTable *atoms, Text text);
/* For the system's own text, which outlives the table. The atom is pinned. */
Term atoms_intern_constant(AtomTable *atoms, const char *bytes, size_t length);
/* Frees every atom that is neither marked nor pinned, and clears the marks. */
void atoms_sweep(AtomTable *atoms);

#endif
