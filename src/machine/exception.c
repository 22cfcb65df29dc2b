/* exception.c: throwing a ball, and finding who catches it.
 *
 * catch/3 leaves a choice point, its *catcher*. That outlives the catch/3 if the goal leaves choice
 * points of its own, and must then catch nothing:
 *
 *     catch(member(X, [1, 2]), _, true), throw(ball)
 *
 * So a catcher is *active* only while the frame of its catch/3 is one of those that the running
 * goal will return to. Exiting from the goal, and backtracking into it, need no bookkeeping.
 */
#include "machine/engine.h"
#include "platform/platform.h"
#include "term/errors.h"
#include "term/unify.h"
#include "term/walk.h"

/* In place of a context: the pending error is a whole ball. No term has this tag. */
enum { NEW_BALL = FUNCTOR(ATOM_NIL, 0), OLD_BALL = FUNCTOR(ATOM_NIL, 1) };

bool raise_ball(Heap *heap, Term ball, bool is_new) {
    return raise_error_in_context(heap, ball, is_new ? NEW_BALL : OLD_BALL);
}

void forget_ball(Machine *machine) {
    replace_stored_term(&machine->heap, &machine->exception.ball, NO_TERM);
}

void push_catcher(Machine *machine, const Term registers[CATCHER_REGISTERS]) {
    push_choice(machine, machine->routines.catcher, registers, CATCHER_REGISTERS, 0);
}

void pop_catcher_if_newest(Machine *machine) {
    const Choice *choice = machine->stack.choice;
    if (choice->alternative == machine->routines.catcher && choice->frame == machine->stack.frame)
        set_choice(machine, choice->previous);
}

/* Unwinding. */

/* Both chains run towards higher addresses, so one pass along each does. If no catcher is active,
 * this gives the choice point that the query began with. */
static Choice *find_active_catcher(const Machine *machine) {
    const Frame *frame = machine->stack.frame;
    Choice *choice = machine->stack.choice;
    for (; choice->alternative != machine->routines.failed; choice = choice->previous) {
        if (choice->alternative != machine->routines.catcher)
            continue;
        while (frame < choice->frame)
            frame = frame->previous;
        if (frame == choice->frame)
            break;
    }
    return choice;
}

Term abandon_goals(Machine *machine, Choice *level) {
    Heap *heap = &machine->heap;
    heap->pending_goals = ATOM_NIL;
    cut_to(machine, level);
    machine->stack.frame = level->frame;
    machine->stack.continuation = level->continuation;
    solutions_abandon(heap, &machine->solutions, level);
    tables_abandon(&heap->memory, &machine->tables, level);
    Term cleanups = heap->pending_goals;
    heap->pending_goals = ATOM_NIL;
    return cleanups;
}

/* After a runaway recursion, the system gets its pages back and the budget is planned afresh. */
void backtrack_past(Machine *machine, const Choice *choice, uintptr_t old_stack_top) {
    enum { MUCH = 1 << 20 };
    Heap *heap = &machine->heap;
    const Term *old_top = heap->top;
    undo_trail(heap, choice->trail_top);
    heap->top = heap_mark(heap, choice);
    set_choice(machine, choice->previous);
    size_t freed_stack = (uintptr_t)choice > old_stack_top ? (uintptr_t)choice - old_stack_top : 0;
    bool has_freed_much = old_top - heap->top > MUCH || freed_stack > MUCH;
    if (has_freed_much) {
        platform_discard(heap->top, (size_t)(old_top - heap->top) * sizeof(Term));
        platform_discard((void *)old_stack_top, freed_stack);
    }
    if (has_freed_much || heap->limit == heap->end)
        plan_memory(machine);
}

/* Cleanups that the cut to a catcher starts are run first, and then the ball is thrown again. */
static const Code *unwind(Machine *machine) {
    Heap *heap = &machine->heap;
    machine->stack.attempt.alternative = NULL;
    for (;;) {
        Choice *catcher = find_active_catcher(machine);
        uintptr_t old_stack_top = stack_top(&machine->stack);
        Term cleanups = abandon_goals(machine, catcher);
        if (cleanups != ATOM_NIL) {
            machine->registers[0] = cleanups;
            machine->registers[1] = restore_term(heap, machine->exception.ball);
            return system_predicate(&machine->program, UPCALL(CLEAN_AND_RETHROW))->entry;
        }
        if (catcher->alternative == machine->routines.failed)
            return machine->routines.threw;
        backtrack_past(machine, catcher, old_stack_top);
        Term ball = restore_term(heap, machine->exception.ball);
        bool is_caught = unify(heap, catcher->registers[CATCHER_PATTERN], ball)
                         && unify(heap, catcher->registers[CATCHER_OUTCOME], ATOM_TRUE);
        scratch_release_all(&heap->memory);
        if (is_caught) {
            forget_ball(machine);
            return machine->routines.proceed;
        }
    }
}

/* Throwing. */

static const Code *throw_error(Machine *machine, Culprit culprit) {
    Heap *heap = &machine->heap;
    if (!error_is_pending(heap))
        return machine->program.fail;
    Term ball = heap->error, context = heap->error_context;
    clear_error(heap);
    if (context != NEW_BALL && context != OLD_BALL)
        ball =
            make_pair(heap, ATOM_ERROR, ball, context != NO_TERM ? context : make_variable(heap));
    if (context != OLD_BALL)
        record_backtrace(machine, culprit);
    replace_stored_term(heap, &machine->exception.ball, ball);
    return unwind(machine);
}

const Code *throw_pending(Machine *machine) { return throw_error(machine, (Culprit){0}); }

/* If the goal was an unbound variable, the message is to show call(_). */
const Code *throw_from_goal(Machine *machine, const Code *call) {
    Heap *heap = &machine->heap;
    bool is_unbound =
        call[1].number == 0 && is_atom_named(heap, heap->error, "instantiation_error");
    Term goal = is_unbound ? make_compound(heap, FUNCTOR(ATOM_CALL, 1), NULL) : NO_TERM;
    return throw_error(machine, (Culprit){.goal = goal, .end = call + SIZE_EXECUTE_GOAL});
}

/* The error gets the built-in's name as its context, unless that name is private. */
const Code *throw_from_builtin(Machine *machine, const Builtin *builtin, const Code *wake) {
    Heap *heap = &machine->heap;
    Culprit culprit = {NO_TERM, wake, wake && wake[WAKE_LIVE_SLOTS].number != NO_FRAME};
    if (!error_is_pending(heap) || builtin->name[0] == '$' || heap->error_context == NEW_BALL)
        return throw_error(machine, culprit);
    Functor functor = FUNCTOR(atom_named(heap, builtin->name), builtin->arity);
    if (heap->error_context == NO_TERM) {
        Term indicator = make_pair(heap, ATOM_COLON, ATOM_SYSTEM, make_indicator(heap, functor));
        heap->error_context = BUILD(heap, "context", indicator, make_variable(heap));
    }
    culprit.goal = abbreviated_call(machine, functor);
    return throw_error(machine, culprit);
}

/* C code has jumped out half way, for lack of memory or because it was interrupted. */
const Code *throw_overflow(Machine *machine) {
    Heap *heap = &machine->heap;
    forget_unfinished_work(heap);
    Term interruption = is_interruption_due(machine) ? take_interruption(machine) : NO_TERM;
    if (interruption == NO_TERM && stack_budget(machine) < machine->budget.stack_limit)
        stop_at_limit(machine, "memory");
    heap->limit = heap->end; /* The ball may use the room beyond the budget. */
    if (interruption != NO_TERM)
        raise_ball(heap, interruption, true);
    else
        raise_resource_error(heap, "memory");
    return throw_pending(machine);
}
