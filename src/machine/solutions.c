/* solutions.c: the answers are kept as the very list that they will become.
 *
 * Each is a list cell followed by a copy, with offsets for pointers, and its tail points just past
 * it. So the end of a findall/3 moves them all to the heap in one pass:
 *
 *     [ outer start | level | last | f(1) | tail | f/1 | 1 | f(2) | tail | f/1 | 2 ]
 *
 * Before the answers of one collection stand three integers: where the collection around it starts,
 * the newest choice point when it began, and where its last answer is.
 */
#include "machine/solutions.h"
#include "term/copy.h"

enum { OUTER_START, LEVEL, LAST, HEADER_CELLS };

static Term *current_header(const Solutions *solutions) {
    return solutions->kept.cells + solutions->start - HEADER_CELLS;
}

void solutions_begin(Heap *heap, Solutions *solutions, const Choice *level) {
    Term *header = cells_extend(&heap->memory, &solutions->kept, HEADER_CELLS);
    header[OUTER_START] = make_small_integer((int64_t)solutions->start);
    header[LEVEL] = level_term(level);
    header[LAST] = make_small_integer(0);
    solutions->start = solutions->kept.count;
}

/* A small ground answer is copied straight to its place, if the array has room. */
static bool add_directly(Cells *kept, Term answer) {
    Term *cells = kept->cells + kept->count, offset = 0 - (Term)(uintptr_t)kept->cells;
    if (kept->capacity - kept->count < SMALL_COPY_CELLS)
        return false;
    cells[0] = answer;
    Term *end = is_immediate(answer)
                    ? cells + 2
                    : copy_if_ground(cells, cells + 2, cells + SMALL_COPY_CELLS, offset);
    if (!end)
        return false;
    cells[1] = tag_pointer(end, TAG_LIST) + offset;
    kept->count = (size_t)(end - kept->cells);
    return true;
}

/* Any other is copied to the top of the heap, moved out, and its room given back. */
static void add_by_way_of_heap(Heap *heap, Solutions *solutions, Term answer) {
    Term *top = heap->top, *cells = cell_of(make_list_cell(heap, answer, ATOM_NIL));
    if (is_pointer(answer))
        cells = copy_to_top(heap, tag_pointer(cells, TAG_LIST), KEEP_ATTRIBUTES) + 1;
    size_t count = (size_t)(heap->top - cells);
    cells[1] = tag_pointer(heap->top, TAG_LIST);
    Term offset = solutions->kept.count * sizeof(Term) - (Term)(uintptr_t)cells;
    relocate_cells(cells_extend(&heap->memory, &solutions->kept, count), cells, count, offset);
    heap->top = top;
}

void solutions_add(Heap *heap, Solutions *solutions, Term answer) {
    size_t place = solutions->kept.count - solutions->start;
    size_t last_size = place - (size_t)small_integer_value(current_header(solutions)[LAST]);
    if (last_size > SMALL_COPY_CELLS /* Then this one is likely to be large too. */
        || !add_directly(&solutions->kept, answer))
        add_by_way_of_heap(heap, solutions, answer);
    current_header(solutions)[LAST] = make_small_integer((int64_t)place);
}

static void drop_collection(Heap *heap, Solutions *solutions) {
    size_t outer_start = (size_t)small_integer_value(current_header(solutions)[OUTER_START]);
    cells_truncate(&heap->memory, &solutions->kept, solutions->start - HEADER_CELLS);
    solutions->start = outer_start;
}

Term solutions_end(Heap *heap, Solutions *solutions, Term tail) {
    size_t start = solutions->start, count = solutions->kept.count - start;
    Term *cells = heap_allocate(heap, count);
    Term *last = cells + small_integer_value(current_header(solutions)[LAST]);
    relocate_cells(cells, solutions->kept.cells + start, count,
                   (Term)(uintptr_t)cells - start * sizeof(Term));
    drop_collection(heap, solutions);
    if (count == 0)
        return tail;
    last[1] = tail;
    return tag_pointer(cells, TAG_LIST);
}

void solutions_abandon(Heap *heap, Solutions *solutions, const Choice *level) {
    while (solutions->start > 0 && level_of(current_header(solutions)[LEVEL]) <= level)
        drop_collection(heap, solutions);
}
