/* sweep.h: the collector's part in freeing atoms and retired code. */
#ifndef HORNLET_SWEEP_H
#define HORNLET_SWEEP_H

#include "machine/machine.h"

typedef struct {
    uintptr_t *blocks; /* Their addresses, in order. */
    size_t count;
} RetiredCode;

RetiredCode list_retired_code(Program *program);
void mark_block_at(const RetiredCode *retired, const Code *address);

static inline void note_running_code(const RetiredCode *retired, const Code *address) {
    if (retired->count > 0)
        mark_block_at(retired, address);
}

/* For any cell but the header and words of a box. */
static inline void mark_atom_in(Heap *heap, Term cell) {
    if (is_atom(cell) || tag_of(cell) == TAG_HEADER)
        heap->atoms.entries[atom_index(is_atom(cell) ? cell : functor_name(cell))].marked = true;
}

/* Frees the atoms that neither the heap, which has marked its own, nor anything else mentions. */
void sweep_atoms(Machine *machine);

#endif
