/* budget.c: how far the heap and the stack may grow, and when to collect.
 *
 * The heap, the trail, the stack and scratch memory share one limit. They are measured only when
 * an alarm is passed, and each alarm is then set to take at most half of the room that is left.
 */
#include "machine/engine.h"
#include "machine/query.h"

enum {
    MEGABYTE = 1 << 20,
    UNCHECKED_CELLS = 1 << 20, /* More than code builds between two looks at the alarm. */
    LEAST_HEAP_GROWTH = 8 * MEGABYTE
};

static size_t smaller(size_t first, size_t second) { return first < second ? first : second; }
static size_t larger(size_t first, size_t second) { return first > second ? first : second; }

size_t stacks_in_use(const Machine *machine) {
    const Heap *heap = &machine->heap;
    size_t cells = (size_t)(heap->top - heap->base) + (size_t)(heap->trail_top - heap->trail_base);
    return cells * sizeof(Term) + stack_in_use(&machine->stack);
}

size_t stack_budget(const Machine *machine) {
    size_t lasting = smaller(machine->heap.memory.lasting_bytes, machine->budget.memory_limit);
    return smaller(machine->budget.stack_limit, machine->budget.memory_limit - lasting);
}

static bool is_over_budget(const Machine *machine) {
    return stacks_in_use(machine) + machine->heap.memory.scratch_bytes > stack_budget(machine);
}

/* There is some room beyond the limit, so that an overflow can be handled where it happens. */
static size_t room_left(const Machine *machine) {
    size_t ceiling = stack_budget(machine) + stack_budget(machine) / 8 + MEGABYTE / 2;
    size_t used = stacks_in_use(machine) + machine->heap.memory.scratch_bytes;
    return larger(ceiling - smaller(ceiling, used), MEGABYTE / 16); /* Enough for the error. */
}

/* The stack may double before it is measured again. Past its floor, it overflows at once. */
static void plan_stack(Machine *machine) {
    size_t room = room_left(machine), used = stack_in_use(&machine->stack);
    uintptr_t top = stack_top(&machine->stack);
    room = smaller(room, machine->stack.bytes - used);
    machine->stack.floor = top - room;
    machine->stack.alarm = top - smaller(larger(used, MEGABYTE), room / 2);
    machine->heap.memory.limit = stack_budget(machine);
    machine->heap.memory.stack_bytes = stacks_in_use(machine);
}

/* The heap grows to a multiple of what is live, so that collecting costs a fixed share. */
void plan_memory(Machine *machine) {
    Heap *heap = &machine->heap;
    size_t used = stacks_in_use(machine), free_cells = (size_t)(heap->end - heap->top);
    size_t room = smaller(room_left(machine) / sizeof(Term),
                          free_cells - smaller(free_cells, UNCHECKED_CELLS));
#ifdef HORNLET_COLLECT_ALWAYS
    size_t growth = used < 4096 ? 0 : used / 16;
#else
    size_t growth = larger(3 * used, LEAST_HEAP_GROWTH);
#endif
    plan_stack(machine);
    heap->limit = heap->top + room;
    machine->budget.collect_at = heap->top + smaller(growth / sizeof(Term), room / 2);
    request_attention(heap);
}

/* A fifth of the reserved range is left for the room beyond the limit. */
void set_stack_limit(Machine *machine, size_t bytes) {
    size_t heap_bytes = (size_t)(machine->heap.end - machine->heap.base) * sizeof(Term);
    size_t most = (heap_bytes - UNCHECKED_CELLS * sizeof(Term)) / 5 * 4;
    machine->budget.stack_limit = smaller(bytes, most);
    plan_memory(machine);
}

/* Clauses and atoms may take half of what is free before everything is measured again. */
static void plan_lasting(Machine *machine) {
    Memory *memory = &machine->heap.memory;
    size_t limit = machine->budget.memory_limit;
    size_t used = smaller(stacks_in_use(machine) + memory->lasting_bytes, limit);
    if (limit == SIZE_MAX)
        return;
    size_t share = larger((limit - used) / 2, limit / 64);
    memory->lasting_alarm = memory->lasting_bytes + share;
    /* The table of atoms doubles and never shrinks, so garbage must go before it fills that. */
    machine->heap.atoms.allowance = smaller(machine->heap.atoms.allowance, share / 2);
}

void set_memory_limit(Machine *machine, size_t bytes) {
    machine->budget.memory_limit = bytes;
    machine->heap.memory.lasting_alarm = 0;
    machine->heap.memory.alarm = &machine->heap.alarm;
    plan_lasting(machine);
    plan_memory(machine);
}

void request_collection(Machine *machine) {
    machine->budget.collect_at = NULL;
    request_attention(&machine->heap);
}

bool is_collection_due(const Machine *machine) {
    const Heap *heap = &machine->heap;
    return heap->top > machine->budget.collect_at
           || heap->atoms.recent_bytes > heap->atoms.allowance
           || machine->program.retired_bytes > machine->program.retired_allowance
           || memory_wants_measuring(&heap->memory);
}

/* Sweeping the atoms means walking every clause, so that waits until new atoms take about as much
 * room as all else. Retired code is treated likewise. */
static void collect_and_plan(Machine *machine) {
    Heap *heap = &machine->heap;
    bool with_atoms = heap->atoms.recent_bytes > heap->atoms.allowance
                      || !machine->budget.collect_at || memory_wants_measuring(&heap->memory);
    heap->memory.limit = SIZE_MAX / 2; /* The collector's own tables are outside the budget. */
    collect(machine, with_atoms);
    machine->budget.collections++;
    memory_keep_ballast(&heap->memory);
    size_t used = stacks_in_use(machine) + heap->memory.scratch_bytes;
    if (with_atoms)
        heap->atoms.allowance = larger(used + heap->memory.lasting_bytes / 2, 4 * MEGABYTE);
    machine->program.retired_allowance =
        2 * machine->program.retired_bytes + larger(used, MEGABYTE);
    plan_lasting(machine);
    plan_memory(machine);
}

void collect_if_due(Machine *machine) {
    if (is_collection_due(machine))
        collect_and_plan(machine);
}

/* A collection frees no stack, but the heap that it frees may bring the total under the limit. */
bool tend_memory(Machine *machine) {
    bool stack_has_grown = stack_top(&machine->stack) < machine->stack.alarm;
    if (is_collection_due(machine) || (stack_has_grown && is_over_budget(machine))) {
        collect_and_plan(machine);
        return !is_over_budget(machine);
    }
    if (stack_has_grown)
        plan_stack(machine);
    return true;
}
