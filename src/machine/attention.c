/* attention.c: all that happens between goals.
 *
 * Whatever wants the machine's attention lowers the heap's alarm: a full heap or stack, a woken
 * goal, Ctrl-C. So a call checks for them all with one comparison. The machine then puts the live
 * registers in a frame, does what is due, and carries on where it was.
 */
#include "machine/engine.h"
#include "platform/platform.h"
#include "term/errors.h"

enum {
    MEGABYTE = 1 << 20,
    UNCHECKED_CELLS = 1 << 20, /* More than code builds between two looks at the alarm. */
    LEAST_HEAP_GROWTH = 8 * MEGABYTE
};

static size_t smaller(size_t first, size_t second) { return first < second ? first : second; }
static size_t larger(size_t first, size_t second) { return first > second ? first : second; }

size_t stack_in_use(const Machine *machine) {
    return (uintptr_t)machine->stack + machine->stack_bytes - stack_top(machine, machine->frame);
}

static size_t stacks_in_use(const Machine *machine) {
    const Heap *heap = &machine->heap;
    size_t cells = (size_t)(heap->top - heap->base) + (size_t)(heap->trail_top - heap->trail_base);
    return cells * sizeof(Term) + stack_in_use(machine);
}

static bool is_over_budget(const Machine *machine) {
    return stacks_in_use(machine) + machine->heap.memory.scratch_bytes > machine->stack_limit;
}

/* There is some room beyond the limit, so that an overflow can be handled where it happens. */
static size_t room_left(const Machine *machine) {
    size_t ceiling = machine->stack_limit + machine->stack_limit / 8 + MEGABYTE / 2;
    return ceiling - smaller(ceiling, stacks_in_use(machine) + machine->heap.memory.scratch_bytes);
}

static void plan_stack(Machine *machine) {
    size_t room = room_left(machine), used = stack_in_use(machine);
    uintptr_t top = stack_top(machine, machine->frame);
    room = smaller(room, machine->stack_bytes - used);
    machine->stack_floor = top - room;
    machine->stack_alarm = top - smaller(larger(used, MEGABYTE), room / 2);
    machine->heap.memory.limit = machine->stack_limit;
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
    machine->collect_at = heap->top + smaller(growth / sizeof(Term), room / 2);
    request_attention(heap);
}

void set_stack_limit(Machine *machine, size_t bytes) {
    size_t heap_bytes = (size_t)(machine->heap.end - machine->heap.base) * sizeof(Term);
    size_t most = (heap_bytes - UNCHECKED_CELLS * sizeof(Term)) / 5 * 4;
    machine->stack_limit = smaller(bytes, most);
    plan_memory(machine);
}

void request_collection(Machine *machine) {
    machine->collect_at = NULL;
    request_attention(&machine->heap);
}

static bool is_collection_due(const Machine *machine) {
    const Heap *heap = &machine->heap;
    return heap->top > machine->collect_at || heap->atoms.recent_bytes > heap->atoms.allowance
           || machine->program.retired_bytes > machine->program.retired_allowance;
}

static void collect_and_plan(Machine *machine) {
    Heap *heap = &machine->heap;
    bool with_atoms = heap->atoms.recent_bytes > heap->atoms.allowance || !machine->collect_at;
    heap->memory.limit = SIZE_MAX / 2; /* The collector's own tables are outside the budget. */
    collect(machine, with_atoms);
    machine->collections++;
    size_t used = stacks_in_use(machine) + heap->memory.scratch_bytes;
    if (with_atoms)
        heap->atoms.allowance = larger(used + heap->memory.lasting_bytes / 2, 4 * MEGABYTE);
    machine->program.retired_allowance =
        2 * machine->program.retired_bytes + larger(used, MEGABYTE);
    plan_memory(machine);
}

static void suspend(Machine *machine, size_t count, const Code *resume, Choice *level) {
    Suspension *suspension = stack_allocate(machine, sizeof(Suspension) + count * sizeof(Term));
    *suspension = (Suspension){machine->frame, machine->continuation, resume, level, count};
    memcpy(suspension->registers, machine->registers, count * sizeof(Term));
    machine->frame = (Frame *)suspension;
    machine->continuation = machine->routines.resume;
}

const Code *resume_suspension(Machine *machine) {
    Heap *heap = &machine->heap;
    const Suspension *suspension = (const Suspension *)machine->frame;
    memcpy(machine->registers, suspension->registers, suspension->count * sizeof(Term));
    machine->frame = suspension->previous;
    machine->continuation = suspension->continuation;
    if (suspension->level) {
        machine->attempt =
            (Attempt){machine->routines.woken, heap->trail_top, heap->boundary, suspension->level};
        request_attention(heap);
    }
    return suspension->resume;
}

static const Code *do_what_is_due(Machine *machine) {
    Heap *heap = &machine->heap;
    bool stack_has_grown = stack_top(machine, machine->frame) < machine->stack_alarm;
    if (is_collection_due(machine) || (stack_has_grown && is_over_budget(machine))) {
        collect_and_plan(machine);
        if (is_over_budget(machine))
            return throw_overflow(machine);
    } else if (stack_has_grown) {
        plan_stack(machine);
    }
    heap->alarm = machine->collect_at; /* Before the flag is read, so that no signal is missed. */
    if (platform_take_interrupt()) {
        raise_ball(machine, atom_named(heap, "$aborted"), true);
        return throw_pending(machine);
    }
    if (heap->pending_goals == ATOM_NIL)
        return machine->routines.resume;
    machine->registers[0] = heap->pending_goals;
    heap->pending_goals = ATOM_NIL;
    return machine->run_pending->entry;
}

const Code *attend(Machine *machine, size_t live_registers, const Code *resume) {
    suspend(machine, live_registers, resume, NULL);
    return do_what_is_due(machine);
}

/* Goals cannot run under an attempt, so it becomes a real choice point. */
static void end_attempt(Machine *machine, size_t count) {
    Attempt attempt = machine->attempt;
    Term *heap_top = machine->heap.boundary;
    machine->attempt.alternative = NULL;
    if (!attempt.alternative || attempt.alternative == machine->routines.woken)
        return;
    Choice *choice = push_choice(machine, attempt.alternative, machine->registers, count, 0);
    choice->heap_top = heap_top;
    choice->trail_top = attempt.trail_top;
    set_choice(machine, choice);
}

const Code *attend_in_clause(Machine *machine, const Code *wake, const Code *resume) {
    size_t count = live_set_end(wake[2]);
    for (size_t index = 0; index < count; index++)
        if (!is_in_live_set(wake[2], index))
            machine->registers[index] = ATOM_NIL;
    if (wake[3].number != NO_FRAME)
        machine->continuation = wake + SIZE_WAKE;
    bool was_woken = machine->attempt.alternative == machine->routines.woken;
    Choice *level = was_woken ? machine->attempt.level : machine->choice;
    end_attempt(machine, count);
    suspend(machine, count, resume, wake[1].number == INSIDE_GUARD ? level : NULL);
    return do_what_is_due(machine);
}

const Code *commit_slowly(Machine *machine, const Code *commit) {
    if (machine->heap.pending_goals != ATOM_NIL)
        return attend_in_clause(machine, commit, commit);
    bool was_woken = machine->attempt.alternative == machine->routines.woken;
    machine->attempt.alternative = NULL;
    cut_to(machine, was_woken ? machine->attempt.level : machine->choice);
    return commit + SIZE_COMMIT;
}
