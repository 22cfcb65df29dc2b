/* attention.c: all that happens between goals.
 *
 * Whatever wants the machine's attention lowers the heap's alarm: a full heap or stack, a woken
 * goal, Ctrl-C. So a call checks for them all with one comparison. The machine then puts the live
 * registers in a frame, does what is due, and carries on where it was.
 */
#include "machine/engine.h"
#include "platform/platform.h"
#include "term/errors.h"
#include <math.h>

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

/* Limits. */

void set_inference_limit(Machine *machine, uint64_t limit) {
    machine->inference_limit = limit;
    request_attention(&machine->heap);
}

void set_deadline(Machine *machine, double deadline) {
    machine->deadline = deadline;
    double seconds = fmin(deadline, machine->end_time) - platform_wall_seconds();
    machine->polls_timer = !platform_set_timer(seconds, &machine->heap.alarm);
    request_attention(&machine->heap);
}

/* An alarm that is always passed, and that can be told from a request for attention. */
#define EACH_CALL ((Term *)sizeof(Term))

static bool is_only_counting(const Machine *machine) {
    enum { CALLS_BETWEEN_POLLS = 1024 };
    return machine->heap.alarm == EACH_CALL && machine->heap.top <= machine->collect_at
           && machine->inferences <= machine->inference_limit
           && machine->inferences <= machine->last_inference
           && machine->inferences % CALLS_BETWEEN_POLLS != 0;
}

const char *take_interruption(Machine *machine) {
    enforce_limits(machine);
    if (platform_take_interrupt())
        return "$aborted";
    if (platform_timer_has_rung() && machine->deadline < machine->end_time) {
        set_deadline(machine, HUGE_VAL);
        return "time_limit_exceeded";
    }
    if (machine->inferences <= machine->inference_limit)
        return NULL;
    set_inference_limit(machine, UINT64_MAX);
    return "inference_limit_exceeded";
}

/* Attending. */

static const Code *do_what_is_due(Machine *machine) {
    Heap *heap = &machine->heap;
    if (!tend_memory(machine))
        return throw_overflow(machine);
    /* The alarm is set before the flags are read, so that no signal is missed. */
    bool checks_each_call = machine->inference_limit != UINT64_MAX
                            || machine->last_inference != UINT64_MAX || machine->polls_timer;
    heap->alarm = checks_each_call ? EACH_CALL : machine->collect_at;
    const char *interruption = take_interruption(machine);
    if (interruption) {
        raise_ball(machine, atom_named(heap, interruption), true);
        return throw_pending(machine);
    }
    if (heap->pending_goals == ATOM_NIL)
        return machine->routines.resume;
    machine->registers[0] = heap->pending_goals;
    heap->pending_goals = ATOM_NIL;
    return machine->run_pending->entry;
}

const Code *attend(Machine *machine, size_t live_registers, const Code *resume) {
    if (is_only_counting(machine))
        return resume;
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
    if (is_only_counting(machine))
        return resume;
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
