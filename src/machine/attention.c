/* attention.c: all that happens between goals.
 *
 * Whatever wants the machine's attention lowers the heap's alarm: a full heap or stack, a woken
 * goal, a limit, Ctrl-C. So a call checks for them all with one comparison. The machine then puts
 * the live registers in a frame, a *suspension*, and does what is due as if the clause had called
 * it. That makes every live term reachable from the stack, which is all that the collector needs;
 * it lets woken goals run as ordinary goals; and it lets a query return to C and go on later.
 */
#include "machine/engine.h"

static void suspend(Machine *machine, size_t count, const Code *resume, Choice *level) {
    Suspension *suspension = stack_allocate(machine, sizeof(Suspension) + count * sizeof(Term));
    *suspension =
        (Suspension){machine->stack.frame, machine->stack.continuation, resume, level, count};
    memcpy(suspension->registers, machine->registers, count * sizeof(Term));
    machine->stack.frame = (Frame *)suspension;
    machine->stack.continuation = machine->routines.resume;
}

/* Inside a guard, the COMMIT that is to come must now cut real choice points. The attempt `woken`
 * tells it so, and the request for attention sends it down its slow path. */
const Code *resume_suspension(Machine *machine) {
    Heap *heap = &machine->heap;
    const Suspension *suspension = (const Suspension *)machine->stack.frame;
    memcpy(machine->registers, suspension->registers, suspension->count * sizeof(Term));
    machine->stack.frame = suspension->previous;
    machine->stack.continuation = suspension->continuation;
    if (suspension->level) {
        machine->stack.attempt =
            (Attempt){machine->routines.woken, heap->trail_top, heap->boundary, suspension->level};
        request_attention(heap);
    }
    return suspension->resume;
}

static bool is_only_counting(const Machine *machine) {
    return (machine->heap.alarm == EACH_CALL || machine->heap.alarm == EACH_CALL_PROFILED)
           && machine->heap.top <= machine->budget.collect_at
           && machine->inferences <= machine->limits.next_look;
}

const Code *do_what_is_due(Machine *machine) {
    Heap *heap = &machine->heap;
    bool is_waiting = machine->streams.is_waiting;
    machine->streams.is_waiting = false;
    if (!tend_memory(machine))
        return throw_overflow(machine);
    heap->alarm = machine->budget.collect_at; /* Before the limits are read: a signal may come. */
    if (!is_waiting && take_question(machine)) {
        report_place(machine);
        schedule_goal(heap, ATOM_INTERRUPTED);
    }
    Term interruption = take_interruption(machine);
    if (interruption != NO_TERM) {
        raise_ball(heap, interruption, true);
        return throw_pending(machine);
    }
    if (is_waiting || machine->limits.is_slice_over)
        return is_waiting ? machine->routines.waiting : machine->routines.paused;
    if (machine->profile.depth > 0 && heap->alarm)
        heap->alarm = EACH_CALL_PROFILED;
    else if (!EMULATOR_WATCHES_COUNT && machine->limits.next_look != UINT64_MAX && heap->alarm)
        heap->alarm = EACH_CALL;
    if (heap->pending_goals == ATOM_NIL)
        return machine->routines.resume;
    machine->registers[0] = heap->pending_goals;
    heap->pending_goals = ATOM_NIL;
    return machine->calls.run_pending->entry;
}

/* At a call or a return, where the live registers are just the arguments. */
static const Code *attend(Machine *machine, size_t live_registers, const Code *resume) {
    if (is_only_counting(machine))
        return resume;
    suspend(machine, live_registers, resume, NULL);
    return do_what_is_due(machine);
}

/* After Ctrl-C, the user has asked to trace from here. */
static const Code *hand_to_tracer(Machine *machine, const Predicate *callee) {
    Heap *heap = &machine->heap;
    set_interrupt_mode(machine, INTERRUPT_ASKS);
    Term goal = make_callable(heap, callee->functor, machine->registers);
    machine->registers[0] = make_pair(heap, ATOM_COLON, callee->module, goal);
    return attend(machine, 1, system_predicate(&machine->program, UPCALL(TRACE_CALL))->entry);
}

const Code *attend_call(Machine *machine, const Predicate *callee) {
    if (machine->limits.interrupt_mode == INTERRUPT_ASKS_WHILE_TRACING && !is_prelude(callee)
        && !(callee->flags & (IS_GENERATED | IS_TRANSPARENT)))
        return hand_to_tracer(machine, callee);
    if (machine->profile.depth > 0)
        profile_call(&machine->profile, &machine->program, callee);
    return attend(machine, functor_arity(callee->functor), callee->entry);
}

const Code *attend_return(Machine *machine) {
    if (machine->profile.depth > 0)
        profile_return(&machine->profile, &machine->program, machine->stack.continuation);
    return attend(machine, 0, machine->stack.continuation);
}

/* Goals cannot run under an attempt, so it becomes a real choice point. */
static void end_attempt(Machine *machine, size_t count) {
    Attempt attempt = machine->stack.attempt;
    Term *heap_top = machine->heap.boundary;
    machine->stack.attempt.alternative = NULL;
    if (!attempt.alternative || attempt.alternative == machine->routines.woken)
        return;
    Choice *choice = push_choice(machine, attempt.alternative, machine->registers, count, 0);
    choice->heap_top = heap_top;
    choice->trail_top = attempt.trail_top;
    set_choice(machine, choice);
}

/* In the middle of a clause, where the instruction says what is live. */
const Code *attend_in_clause(Machine *machine, const Code *wake, const Code *resume) {
    if (is_only_counting(machine))
        return resume;
    size_t count = live_set_end(wake[WAKE_LIVE_REGISTERS]);
    for (size_t index = 0; index < count; index++)
        if (!is_in_live_set(wake[WAKE_LIVE_REGISTERS], index))
            machine->registers[index] = ATOM_NIL; /* It may hold a term that is long gone. */
    if (wake[WAKE_LIVE_SLOTS].number != NO_FRAME)
        machine->stack.continuation = wake + SIZE_WAKE;
    bool was_woken = machine->stack.attempt.alternative == machine->routines.woken;
    Choice *level = was_woken ? machine->stack.attempt.level : machine->stack.choice;
    end_attempt(machine, count);
    suspend(machine, count, resume, wake[WAKE_GUARD].number == INSIDE_GUARD ? level : NULL);
    return do_what_is_due(machine);
}

/* Woken goals are part of the guard: if they fail, the next clause must still be tried. So they run
 * first, and the COMMIT is then done again. */
const Code *commit_slowly(Machine *machine, const Code *commit) {
    if (machine->heap.pending_goals != ATOM_NIL)
        return attend_in_clause(machine, commit, commit);
    bool was_woken = machine->stack.attempt.alternative == machine->routines.woken;
    machine->stack.attempt.alternative = NULL;
    cut_to(machine, was_woken ? machine->stack.attempt.level : machine->stack.choice);
    return commit + SIZE_COMMIT;
}
