/* query.c: the way into the emulator, and the ways back out of it. */
#include "machine/query.h"
#include "code/definition.h"
#include "machine/engine.h"
#include "term/errors.h"
#include "term/walk.h"

/* The registers of the outside choice point. */
enum { GOAL, OUTER_PENDING_GOALS, OUTER_LIMITS, OUTER_SUSPENDED_TABLES, KEPT_COUNT };

Query query_open(Machine *machine, Term goal) {
    Heap *heap = &machine->heap;
    Stack *stack = &machine->stack;
    if (!machine->calls.run_pending) {
        machine->calls.call_body = system_predicate(&machine->program, UPCALL(CALL_BODY));
        machine->calls.run_body = system_predicate(&machine->program, UPCALL(RUN_BODY));
        machine->calls.run_pending = system_predicate(&machine->program, UPCALL(RUN_PENDING));
    }
    /* If there is room for all three, none of them can fail half way. */
    stack_allocate(machine, 2 * sizeof(Choice) + KEPT_COUNT * sizeof(Term) + sizeof(Frame));
    Term kept[KEPT_COUNT] = {goal, heap->pending_goals, exchange_limits(machine, ATOM_NIL),
                             make_small_integer(machine->tables.suspended_count)};
    const Table *incomplete = machine->tables.newest_incomplete;
    machine->tables.suspended_count = incomplete ? incomplete->depth + 1 : 0;
    Query query = {push_choice(machine, machine->routines.failed, kept, KEPT_COUNT, 0),
                   stack_allocate(machine, sizeof(Frame)), OUTCOME_OPENED};
    *query.base = (Frame){0};
    stack->frame = query.base;
    stack->continuation = machine->routines.succeeded;
    push_choice(machine, machine->routines.failed, NULL, 0, 0);
    heap->pending_goals = ATOM_NIL;
    return query;
}

Term query_goal(const Query *query) { return query->outside->registers[GOAL]; }

/* A longjmp has cut some instruction short. This leaves a machine that the collector can walk. */
static Outcome end_abruptly(Machine *machine, const Query *query, Outcome outcome) {
    forget_unfinished_work(&machine->heap);
    clear_error(&machine->heap);
    machine->heap.pending_goals = ATOM_NIL;
    machine->stack.attempt.alternative = NULL;
    machine->stack.frame = query->base;
    machine->stack.continuation = machine->routines.succeeded;
    set_choice(machine, machine->stack.choice);
    return outcome;
}

static const Code *way_back_in(Machine *machine, const Query *query) {
    switch (query->outcome) {
    case OUTCOME_OPENED: machine->registers[0] = query_goal(query); return machine->routines.start;
    case OUTCOME_SUCCEEDED: return machine->program.fail;
    default: return do_what_is_due(machine);
    }
}

/* A function of its own, because the compiler keeps nothing in registers across setjmp. */
static Outcome run_with_escape(Machine *machine, const Query *query) {
    jmp_buf escape;
    volatile bool is_recovering = false;
    machine->heap.memory.escape = &escape;
    switch (setjmp(escape)) {
    case 0: return emulate(machine, way_back_in(machine, query));
    case ESCAPE_HALT: return end_abruptly(machine, query, OUTCOME_HALTED);
    case ESCAPE_LIMIT: return end_abruptly(machine, query, OUTCOME_LIMITED);
    default:
        if (is_recovering) { /* Not even the error could be built. */
            forget_ball(machine);
            return end_abruptly(machine, query, OUTCOME_THREW);
        }
        is_recovering = true;
        const Code *handler = throw_overflow(machine);
        is_recovering = false;
        return emulate(machine, handler);
    }
}

Outcome query_run(Machine *machine, Query *query) {
    if (query->outcome >= OUTCOME_FAILED)
        return query->outcome;
    jmp_buf *outer = machine->heap.memory.escape;
    machine->streams.is_waiting = false;
    query->outcome = run_with_escape(machine, query);
    machine->heap.memory.escape = outer;
    return query->outcome;
}

/* Cuts the query's choice points away, and gives the cleanups that this calls for. The heap may be
 * over its budget, so they are built in the room beyond that. */
static Term cut_away(Machine *machine, const Query *query) {
    Heap *heap = &machine->heap;
    Term *limit = heap->limit;
    heap->limit = heap->end;
    Term cleanups = abandon_goals(machine, query->outside);
    heap->limit = limit;
    return cleanups;
}

static void return_outside(Machine *machine, const Query *query, uintptr_t old_stack_top) {
    Heap *heap = &machine->heap;
    const Choice *outside = query->outside;
    if (query->outcome == OUTCOME_SUCCEEDED)
        set_choice(machine, outside->previous);
    else
        backtrack_past(machine, outside, old_stack_top);
    heap->pending_goals = outside->registers[OUTER_PENDING_GOALS];
    exchange_limits(machine, outside->registers[OUTER_LIMITS]);
    machine->tables.suspended_count =
        (uint32_t)small_integer_value(outside->registers[OUTER_SUSPENDED_TABLES]);
    if (!machine->stack.choice->previous) /* Nothing can backtrack now. */
        heap->trail_top = heap->trail_base;
}

/* Cleanups that these leave in turn are dropped, so that closing always ends. */
static void run_cleanups(Machine *machine, Term cleanups) {
    Query query = query_open(machine, MAKE_UPCALL(&machine->heap, CLEAN_QUIETLY, cleanups));
    start_slice(machine, NEVER);
    query_run(machine, &query);
    uintptr_t old_stack_top = stack_top(&machine->stack);
    cut_away(machine, &query);
    return_outside(machine, &query, old_stack_top);
}

void query_close(Machine *machine, Query *query) {
    uintptr_t old_stack_top = stack_top(&machine->stack);
    Term cleanups = cut_away(machine, query);
    if (query->outcome == OUTCOME_LIMITED)
        plan_memory(machine);
    if (cleanups != ATOM_NIL)
        run_cleanups(machine, cleanups);
    return_outside(machine, query, old_stack_top);
}

Outcome machine_solve(Machine *machine, Term goal) {
    Query query = query_open(machine, goal);
    query_run(machine, &query);
    query_close(machine, &query);
    return query.outcome;
}
