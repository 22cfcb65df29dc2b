/* solutions.c: the answers are kept as the very list that they will become.
 *
 * Each is a list cell followed by a copy, with offsets for pointers, and its tail points just past
 * it. Before the answers of one collection stand two integers: where the collection around it
 * starts, and the newest choice point when it began.
 */
#include "machine/solutions.h"

enum { OUTER_START, LEVEL, HEADER_CELLS };

static const Term *current_header(const Machine *machine) {
    return machine->solutions.cells + machine->solutions_start - HEADER_CELLS;
}

void solutions_begin(Machine *machine) {
    Term *header = cells_extend(machine, &machine->solutions, HEADER_CELLS);
    header[OUTER_START] = make_small_integer((int64_t)machine->solutions_start);
    header[LEVEL] = level_term(machine->choice);
    machine->solutions_start = machine->solutions.count;
}

void solutions_add(Machine *machine, Term answer) {
    Heap *heap = &machine->heap;
    Term *top = heap->top, *cells = cell_of(make_list_cell(heap, answer, ATOM_NIL));
    if (is_pointer(answer))
        cells = copy_to_top(heap, tag_pointer(cells, TAG_LIST), KEEP_ATTRIBUTES) + 1;
    size_t count = (size_t)(heap->top - cells);
    cells[1] = tag_pointer(heap->top, TAG_LIST);
    Term offset = machine->solutions.count * sizeof(Term) - (Term)(uintptr_t)cells;
    relocate_cells(cells_extend(machine, &machine->solutions, count), cells, count, offset);
    heap->top = top;
}

static void drop_collection(Machine *machine) {
    size_t outer_start = (size_t)small_integer_value(current_header(machine)[OUTER_START]);
    cells_truncate(machine, &machine->solutions, machine->solutions_start - HEADER_CELLS);
    machine->solutions_start = outer_start;
}

Term solutions_end(Machine *machine, Term tail) {
    size_t start = machine->solutions_start, count = machine->solutions.count - start;
    if (start == 0)
        return tail;
    Term *cells = heap_allocate(&machine->heap, count), *last = cells;
    relocate_cells(cells, machine->solutions.cells + start, count,
                   (Term)(uintptr_t)cells - start * sizeof(Term));
    drop_collection(machine);
    if (count == 0)
        return tail;
    while (cell_of(last[1]) != cells + count)
        last = cell_of(last[1]);
    last[1] = tail;
    return tag_pointer(cells, TAG_LIST);
}

void solutions_abandon(Machine *machine, const Choice *catcher) {
    while (machine->solutions_start > 0 && level_of(current_header(machine)[LEVEL]) <= catcher)
        drop_collection(machine);
}
