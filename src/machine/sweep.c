/* sweep.c: finding the atoms outside the heap, and the retired code that is still running. */
#include "machine/sweep.h"
#include "code/block.h"
#include <stdlib.h>

static int compare_addresses(const void *left, const void *right) {
    uintptr_t first = *(const uintptr_t *)left, second = *(const uintptr_t *)right;
    return (first > second) - (first < second);
}

RetiredCode list_retired_code(Program *program) {
    ARRAY(uintptr_t) blocks = {0};
    for (Block *block = program->retired_blocks; block; block = block->next)
        ARRAY_PUSH(&program->heap->memory, blocks, (uintptr_t)block);
    if (blocks.count > 0)
        qsort(blocks.items, blocks.count, sizeof(uintptr_t), compare_addresses);
    return (RetiredCode){blocks.items, blocks.count};
}

/* A binary search for the last block that starts at or before the address. */
void mark_block_at(const RetiredCode *retired, const Code *address) {
    size_t low = 0, high = retired->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (retired->blocks[middle] <= (uintptr_t)address)
            low = middle;
        else
            high = middle;
    }
    Block *block = (Block *)retired->blocks[low];
    block->is_in_use |= block_contains(block, address);
}

static void mark_atoms_in(Heap *heap, const Term *cells, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (is_box_header(cells[index]))
            index += box_header_size(cells[index]);
        else
            mark_atom_in(heap, cells[index]);
    }
}

static void mark_atoms_in_blocks(Heap *heap, const Block *block) {
    for (; block; block = block->next)
        mark_atoms_in(heap, block->atoms, block->atom_count);
}

static void mark_atoms_in_stored(Heap *heap, const StoredTerm *stored) {
    if (stored)
        mark_atoms_in(heap, stored->cells, stored->size);
}

static void mark_atoms_in_variants(Heap *heap, const VariantSet *set) {
    for (uint32_t position = 0; position < set->end; position = position_after(set, position))
        mark_atoms_in(heap, variant_at(set, position)->cells, variant_at(set, position)->size);
}

/* A table's keys are parts of its answers. */
static void mark_atoms_in_tables(Heap *heap, const Tables *tables) {
    mark_atoms_in_variants(heap, &tables->calls);
    mark_atoms_in_variants(heap, &tables->ground.nodes);
    mark_atoms_in(heap, tables->arrivals.cells, tables->arrivals.end);
    for (uint32_t index = 0; index < tables->count; index++) {
        mark_atoms_in_variants(heap, &tables->items[index]->answers);
        mark_atoms_in_variants(heap, &tables->items[index]->offers);
    }
}

/* The names of predicates, modules and operators are pinned, and need no marking. */
void sweep_atoms(Machine *machine) {
    Heap *heap = &machine->heap;
    for (const Predicate *predicate = machine->program.first; predicate;
         predicate = predicate->next)
        for (const Link *link = predicate->clauses.last; link; link = link->previous)
            mark_atoms_in(heap, link->clause->cells, link->clause->size);
    for (const CompiledShape *shape = machine->shapes.all; shape; shape = shape->next)
        mark_atoms_in(heap, shape->words, shape->length);
    mark_atoms_in_blocks(heap, machine->program.blocks);
    mark_atoms_in_blocks(heap, machine->program.retired_blocks);
    mark_atoms_in(heap, machine->solutions.kept.cells, machine->solutions.kept.count);
    mark_atoms_in_tables(heap, &machine->tables);
    mark_atoms_in_stored(heap, machine->exception.ball);
    mark_atoms_in_stored(heap, machine->exception.goal);
    atoms_sweep(&heap->atoms);
    forget_resolutions(&machine->program);
}
