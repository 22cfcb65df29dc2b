/* handles.c: giving terms to the client, safe from the collector and from backtracking. */
#include "api/api.h"
#include "term/walk.h"

Term guarded(Hornlet *engine, Action *action, const void *request) {
    if (engine->activity == RUNNING) /* A stream function, in the middle of some built-in. */
        return NO_TERM;
    Heap *heap = &engine->machine->heap;
    jmp_buf escape, *outer = heap->memory.escape;
    Term *boundary = heap->boundary;
    volatile Term result = NO_TERM;
    heap->memory.escape = &escape;
    if (setjmp(escape) == 0) {
        result = action(engine, request);
    } else {
        engine->has_lacked_memory = true;
        heap->boundary = boundary > heap->floor ? boundary : heap->floor;
    }
    heap->memory.escape = outer;
    forget_unfinished_work(heap);
    return result;
}

/* A predicate's handles are gone before anything can backtrack. Any other must outlast that. */
HornletTerm add_handle(Hornlet *engine, Term term) {
    Heap *heap = &engine->machine->heap;
    Cells *handles = &engine->machine->globals.handles;
    if (handles->count == UINT32_MAX)
        memory_exhausted(&heap->memory);
    *cells_extend(&heap->memory, handles, 1) = term;
    if (is_pointer(term) && engine->activity == IDLE)
        keep_from_backtracking(heap);
    return (HornletTerm)handles->count;
}

typedef struct {
    Action *action;
    const void *request;
} Making;

static Term make_and_add(Hornlet *engine, const void *request) {
    const Making *making = request;
    Term term = making->action(engine, making->request);
    return term != NO_TERM ? add_handle(engine, term) : HORNLET_NO_TERM;
}

HornletTerm handle_on(Hornlet *engine, Action *action, const void *request) {
    return (HornletTerm)guarded(engine, make_and_add, &(Making){action, request});
}

Term term_of(const Hornlet *engine, HornletTerm handle) {
    const Cells *handles = &engine->machine->globals.handles;
    return handle > 0 && handle <= handles->count ? dereference(handles->cells[handle - 1])
                                                  : NO_TERM;
}
