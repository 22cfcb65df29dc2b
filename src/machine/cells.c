/* cells.c: growing and shrinking an array of cells. */
#include "machine/cells.h"

static void resize(Memory *memory, Cells *cells, size_t capacity) {
    cells->cells = memory_resize_charged(memory, cells->cells, cells->capacity * sizeof(Term),
                                         capacity * sizeof(Term));
    cells->capacity = capacity;
}

Term *cells_extend(Memory *memory, Cells *cells, size_t count) {
    if (count > cells->capacity - cells->count)
        resize(memory, cells, cells->count + cells->count / 2 + count + 1024);
    cells->count += count;
    return cells->cells + cells->count - count;
}

/* Some room is kept, so that a loop of small findall/3 calls does not allocate each time. */
void cells_truncate(Memory *memory, Cells *cells, size_t count) {
    enum { SPARE_CELLS = 1 << 15 };
    cells->count = count;
    if (cells->capacity > 4 * count + SPARE_CELLS)
        resize(memory, cells, count);
}

void cells_free(Memory *memory, Cells *cells) {
    cells->count = 0;
    resize(memory, cells, 0);
}
