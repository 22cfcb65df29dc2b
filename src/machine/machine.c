/* machine.c: making a machine, and destroying it. */
#include "code/definition.h"
#include "machine/engine.h"
#include "platform/platform.h"

enum { DEFAULT_STACK_LIMIT = 1 << 30, LEAST_AREA_BYTES = 12 << 20 };

static const size_t machine_bytes = sizeof(Machine) + REGISTER_COUNT * sizeof(Term);

/* With 32-bit pointers, the three areas of several machines must fit in 3 GB. */
static const size_t most_area_bytes = (size_t)(SIZE_MAX > UINT32_MAX ? 16 << 10 : 256) << 20;

/* The heap, the trail and the stack each get a fixed range of addresses, so nothing ever moves to
 * grow. When address space is short, they leave about half of it for everything else. */
static bool reserve_areas(Machine *machine) {
    size_t bytes = platform_address_space() / 6;
    for (bytes = bytes < most_area_bytes ? bytes : most_area_bytes; bytes >= LEAST_AREA_BYTES;
         bytes /= 2) {
        machine->stack.bytes = bytes / 4096 * 4096;
        machine->stack.area = platform_reserve(machine->stack.bytes);
        if (machine->stack.area
            && heap_reserve(&machine->heap, machine->stack.bytes / sizeof(Term))) {
            platform_expect_dense_use(machine->stack.area, machine->stack.bytes);
            return true;
        }
        platform_release(machine->stack.area, machine->stack.bytes);
        machine->stack.area = NULL;
    }
    return false;
}

static void write_routines(Routines *routines, const uintptr_t *actions) {
    *routines = (Routines){.proceed = {{actions[OP_PROCEED]}},
                           .resume = {{actions[OP_RESUME]}},
                           .retry_search = {{actions[OP_RETRY_SEARCH]}},
                           .retry_builtin = {{actions[OP_RETRY_BUILTIN]}},
                           .catcher = {{actions[OP_FAIL]}},
                           .woken = {{actions[OP_FAIL]}},
                           .start = {{actions[OP_EXECUTE_GOAL]}, {0}, {.term = ATOM_SYSTEM}},
                           .succeeded = {{actions[OP_STOP]}, {.number = OUTCOME_SUCCEEDED}},
                           .paused = {{actions[OP_STOP]}, {.number = OUTCOME_PAUSED}},
                           .waiting = {{actions[OP_STOP]}, {.number = OUTCOME_WAITING}},
                           .failed = {{actions[OP_STOP]}, {.number = OUTCOME_FAILED}},
                           .threw = {{actions[OP_STOP]}, {.number = OUTCOME_THREW}}};
}

/* At the bottom lie a frame and a choice point that are never resumed, so that each chain has an
 * end and no other code needs to test for an empty one. */
static void start_stack(Machine *machine) {
    Stack *stack = &machine->stack;
    stack->frame = (Frame *)(stack->area + stack->bytes - sizeof(Frame));
    *stack->frame = (Frame){0};
    stack->continuation = machine->routines.succeeded;
    stack->choice = (Choice *)stack->frame;
    stack->watched = push_choice(machine, machine->routines.failed, NULL, 0, 0);
    stack->choice->previous = NULL;
}

static bool create_parts(Machine *machine, bool strict) {
    Heap *heap = &machine->heap;
    jmp_buf escape;
    heap->memory.escape = &escape;
    if (setjmp(escape) != 0 || !reserve_areas(machine))
        return false;
    heap->strict = strict;
    memory_keep_ballast(&heap->memory);
    machine->budget.memory_limit = SIZE_MAX;
    write_routines(&machine->routines, emulator_actions());
    start_stack(machine);
    set_stack_limit(machine, DEFAULT_STACK_LIMIT);
    atoms_create(&heap->atoms, &heap->memory, strict);
    heap->atoms.allowance = machine->program.retired_allowance = 4 << 20;
    limits_create(machine);
    arithmetic_create(&machine->arithmetic, heap);
    streams_create(&machine->streams, heap);
    syntaxes_create(&machine->syntaxes, heap);
    program_create(&machine->program, &machine->arithmetic, emulator_actions());
    return true;
}

Machine *machine_create(bool strict) {
    Machine *machine = platform_reserve(machine_bytes);
    if (!machine)
        return NULL;
    bool is_complete = create_parts(machine, strict);
    machine->heap.memory.escape = NULL;
    if (!is_complete)
        machine_destroy(machine);
    return is_complete ? machine : NULL;
}

void machine_destroy(Machine *machine) {
    Heap *heap = &machine->heap;
    cells_free(&heap->memory, &machine->solutions.kept);
    memory_free(&heap->memory, machine->continuations.points,
                machine->continuations.capacity * sizeof(ResumePoint));
    cells_free(&heap->memory, &machine->globals.holders);
    cells_free(&heap->memory, &machine->globals.handles);
    tables_truncate(&heap->memory, &machine->tables, 0);
    free_stored_term(heap, machine->exception.ball);
    free_stored_term(heap, machine->exception.goal);
    shapes_destroy(&machine->program, &machine->shapes);
    program_destroy(&machine->program);
    syntaxes_destroy(&machine->syntaxes);
    if (machine->streams.heap)
        streams_destroy(&machine->streams);
    if (machine->arithmetic.heap)
        atoms_destroy(&heap->atoms);
    heap_release(heap);
    memory_release_slabs(&machine->heap.memory);
    memory_destroy(&heap->memory);
    platform_release(machine->stack.area, machine->stack.bytes);
    platform_release(machine, machine_bytes);
}
