/* machine.c: making a machine, and running a goal on it. */
#include "code/definition.h"
#include "machine/engine.h"
#include "platform/platform.h"
#include <math.h>

enum { ESCAPE_OVERFLOW = 1, ESCAPE_HALT };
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
        machine->stack_bytes = bytes / 4096 * 4096;
        machine->stack = platform_reserve(machine->stack_bytes);
        if (machine->stack && heap_reserve(&machine->heap, machine->stack_bytes / sizeof(Term)))
            return true;
        platform_release(machine->stack, machine->stack_bytes);
        machine->stack = NULL;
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
                           .succeeded = {{actions[OP_STOP]}, {.number = true}},
                           .failed = {{actions[OP_STOP]}, {.number = false}}};
}

/* At the bottom lie a frame with no slots, a choice point that is never resumed, and one that
 * holds the goal. */
static void reset_stack(Machine *machine, Term goal) {
    Heap *heap = &machine->heap;
    machine->frame = (Frame *)(machine->stack + machine->stack_bytes - sizeof(Frame));
    *machine->frame = (Frame){0};
    machine->continuation = machine->routines.succeeded;
    machine->choice = (Choice *)machine->frame;
    heap->trail_top = heap->trail_base;
    push_choice(machine, machine->routines.failed, NULL, 0, 0)->previous = NULL;
    machine->watched = push_choice(machine, machine->routines.failed, &goal, 1, 0);
}

static bool create_parts(Machine *machine, bool strict) {
    Heap *heap = &machine->heap;
    jmp_buf escape;
    heap->memory.escape = &escape;
    if (setjmp(escape) != 0 || !reserve_areas(machine))
        return false;
    heap->strict = strict;
    memory_keep_ballast(&heap->memory);
    machine->inference_limit = machine->last_inference = UINT64_MAX;
    machine->memory_limit = SIZE_MAX;
    machine->deadline = machine->end_time = HUGE_VAL;
    machine->start_time = platform_wall_seconds();
    write_routines(&machine->routines, emulator_actions());
    reset_stack(machine, ATOM_TRUE);
    set_stack_limit(machine, DEFAULT_STACK_LIMIT);
    atoms_create(&heap->atoms, &heap->memory, strict);
    heap->atoms.allowance = machine->program.retired_allowance = 4 << 20;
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

static void free_cells(Memory *memory, Cells *cells) {
    memory_resize_charged(memory, cells->cells, cells->capacity * sizeof(Term), 0);
}

void machine_destroy(Machine *machine) {
    Heap *heap = &machine->heap;
    platform_set_timer(HUGE_VAL, NULL);
    free_cells(&heap->memory, &machine->solutions);
    free_cells(&heap->memory, &machine->globals);
    tables_truncate(&heap->memory, &machine->tables, 0);
    free_stored_term(heap, machine->ball);
    free_stored_term(heap, machine->backtrace.goal);
    program_destroy(&machine->program);
    syntaxes_destroy(&machine->syntaxes);
    if (machine->streams.heap)
        streams_destroy(&machine->streams);
    if (machine->arithmetic.heap)
        arithmetic_destroy(&machine->arithmetic);
    atoms_destroy(&heap->atoms);
    heap_release(heap);
    memory_destroy(&heap->memory);
    platform_release(machine->stack, machine->stack_bytes);
    platform_release(machine, machine_bytes);
}

_Noreturn void machine_halt(Machine *machine, int status) {
    machine->exit_status = status;
    longjmp(*machine->heap.memory.escape, ESCAPE_HALT);
}

/* Apart from machine_solve, because the compiler keeps nothing in registers across setjmp. */
static bool run(Machine *machine, const Code *start) {
    jmp_buf escape;
    volatile bool is_recovering = false;
    machine->heap.memory.escape = &escape;
    switch (setjmp(escape)) {
    case 0: return emulate(machine, start);
    case ESCAPE_OVERFLOW:
        if (is_recovering)
            return false; /* Not even the error could be built. */
        is_recovering = true;
        const Code *handler = throw_overflow(machine);
        is_recovering = false;
        return emulate(machine, handler);
    default: return false;
    }
}

Term machine_solve(Machine *machine, Term goal) {
    jmp_buf *outer = machine->heap.memory.escape;
    machine->call_body = system_predicate(&machine->program, UPCALL(CALL_BODY));
    machine->run_pending = system_predicate(&machine->program, UPCALL(RUN_PENDING));
    Code start[] = {{machine->program.actions[OP_EXECUTE_GOAL]}, {0}, {.term = ATOM_SYSTEM}};
    reset_stack(machine, goal);
    Choice *bottom = machine->choice;
    machine->registers[0] = goal;
    machine->exit_status = NOT_HALTED;
    bool succeeded = run(machine, start);
    machine->heap.memory.escape = outer;
    if (!succeeded)
        return NO_TERM;
    cut_to(machine, bottom);
    return bottom->registers[0];
}

Term *cells_extend(Machine *machine, Cells *cells, size_t count) {
    if (count > cells->capacity - cells->count) {
        size_t capacity = cells->count + cells->count / 2 + count + 1024;
        cells->cells =
            memory_resize_charged(&machine->heap.memory, cells->cells,
                                  cells->capacity * sizeof(Term), capacity * sizeof(Term));
        cells->capacity = capacity;
    }
    cells->count += count;
    return cells->cells + cells->count - count;
}

void cells_truncate(Machine *machine, Cells *cells, size_t count) {
    enum { SPARE_CELLS = 1 << 15 };
    cells->count = count;
    if (cells->capacity > 4 * count + SPARE_CELLS) {
        cells->cells = memory_resize_charged(&machine->heap.memory, cells->cells,
                                             cells->capacity * sizeof(Term), count * sizeof(Term));
        cells->capacity = count;
    }
}
