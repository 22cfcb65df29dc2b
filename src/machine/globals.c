/* globals.c: making a global variable. */
#include "machine/globals.h"

Term *ensure_global(Heap *heap, Globals *globals, Term name) {
    Term holder = find_holder(heap, globals, name);
    if (holder == NO_TERM) {
        holder = make_compound(heap, FUNCTOR(name, 1), NULL);
        *cells_extend(&heap->memory, &globals->holders, 1) = arguments_of(holder)[0] = holder;
        keep_from_backtracking(heap);
        heap->atoms.entries[atom_index(name)].global = (uint32_t)globals->holders.count;
    }
    return arguments_of(holder);
}
