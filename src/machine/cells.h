/* cells.h: a growing array of cells off the heap, which counts against the memory budget. */
#ifndef HORNLET_CELLS_H
#define HORNLET_CELLS_H

#include "term/memory.h"

typedef struct {
    Term *cells;
    size_t count, capacity;
} Cells;

/* Adds cells at the end, for the caller to fill. The others may move. */
Term *cells_extend(Memory *memory, Cells *cells, size_t count);
void cells_truncate(Memory *memory, Cells *cells, size_t count);
void cells_free(Memory *memory, Cells *cells);

#endif
