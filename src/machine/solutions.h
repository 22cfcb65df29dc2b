/* solutions.h: where findall/3 keeps its answers while it backtracks. Calls may nest. */
#ifndef HORNLET_SOLUTIONS_H
#define HORNLET_SOLUTIONS_H

#include "machine/cells.h"
#include "machine/stack.h"

typedef struct {
    Cells kept;
    size_t start; /* Of the answers of the innermost collection, or 0 if there is none. */
} Solutions;

/* The level is the newest choice point. */
void solutions_begin(Heap *heap, Solutions *solutions, const Choice *level);
void solutions_add(Heap *heap, Solutions *solutions, Term answer);
Term solutions_end(Heap *heap, Solutions *solutions, Term tail); /* Gives the list. */
/* Drops the collections that were begun under this choice point, and have been cut short. */
void solutions_abandon(Heap *heap, Solutions *solutions, const Choice *level);

#endif
