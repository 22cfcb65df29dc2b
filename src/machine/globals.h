/* globals.h: the terms that stay alive though no goal holds them.
 *
 * A global variable is the one argument of a term on the heap, its *holder*. So b_setval/2 is an
 * ordinary assignment, which the trail undoes, and the collector needs to know only the holders.
 */
#ifndef HORNLET_GLOBALS_H
#define HORNLET_GLOBALS_H

#include "machine/cells.h"
#include "term/heap.h"

typedef struct {
    Cells holders;      /* Each is Name(Value). The atom Name knows its place here. */
    Cells handles;      /* The terms that a client of the library holds. */
    Term attribute_log; /* If an atom, put_attr/3 adds to this variable while it holds a list. */
} Globals;

static inline Term find_holder(const Heap *heap, const Globals *globals, Term name) {
    uint32_t number = heap->atoms.entries[atom_index(name)].global;
    return number > 0 ? globals->holders.cells[number - 1] : NO_TERM;
}

/* A variable that has no value holds its own holder. */
static inline bool has_value(Term holder) { return arguments_of(holder)[0] != holder; }

/* The cell with a variable's value. It is good until the next collection. */
Term *ensure_global(Heap *heap, Globals *globals, Term name);

#endif
