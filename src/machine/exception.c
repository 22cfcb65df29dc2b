/* exception.c: throwing a ball, and remembering where it came from.
 *
 * catch/3 leaves a choice point. That is active while the frame of its catch/3 is one of those
 * that the running goal will return to, so exiting and coming back need no bookkeeping.
 */
#include "code/block.h"
#include "machine/engine.h"
#include "machine/solutions.h"
#include "platform/platform.h"
#include "term/errors.h"
#include "term/unify.h"
#include "term/walk.h"

/* In place of a context: the pending error is a whole ball. No term has this tag. */
enum { NEW_BALL = FUNCTOR(ATOM_NIL, 0), OLD_BALL = FUNCTOR(ATOM_NIL, 1) };
enum { CATCHER, OUTCOME, CATCHER_REGISTERS };
enum { SHOWN_NODES = 40 }; /* Of each argument of the goal that raised an error. */

bool raise_ball(Machine *machine, Term ball, bool is_new) {
    return raise_error_in_context(&machine->heap, ball, is_new ? NEW_BALL : OLD_BALL);
}

void push_catcher(Machine *machine, Term catcher, Term outcome) {
    Term state[] = {catcher, outcome};
    push_choice(machine, machine->routines.catcher, state, CATCHER_REGISTERS, 0);
}

void pop_catcher_if_newest(Machine *machine) {
    const Choice *choice = machine->choice;
    if (choice->alternative == machine->routines.catcher && choice->frame == machine->frame)
        set_choice(machine, choice->previous);
}

/* The backtrace. It keeps only addresses, because most exceptions are caught and never shown. */

static void replace_stored(Heap *heap, StoredTerm **place, Term term) {
    free_stored_term(heap, *place);
    *place = NULL;
    if (term != NO_TERM)
        *place = store_term(heap, term);
}

static void add_address(Backtrace *backtrace, const Code *address) {
    if (backtrace->count < BACKTRACE_DEPTH)
        backtrace->addresses[backtrace->count++] = address;
}

/* The goal that failed, if no continuation leads back to it. */
typedef struct {
    Term goal;
    const Code *end;
    bool has_frame; /* Then its clause's continuation is in the frame. */
} Culprit;

static void record_backtrace(Machine *machine, Culprit culprit) {
    Backtrace *backtrace = &machine->backtrace;
    const Code *continuation = culprit.has_frame ? NULL : machine->continuation;
    backtrace->count = 0;
    if (culprit.end)
        add_address(backtrace, culprit.end);
    for (const Frame *frame = machine->frame; frame && backtrace->count < BACKTRACE_DEPTH;) {
        if (continuation == machine->routines.resume)
            continuation = ((const Suspension *)frame)->resume - SIZE_WAKE;
        if (continuation)
            add_address(backtrace, continuation);
        continuation = frame->continuation;
        frame = frame->previous;
    }
    replace_stored(&machine->heap, &backtrace->goal, culprit.goal);
}

Term backtrace_frames(Machine *machine) {
    Heap *heap = &machine->heap;
    Term frames = ATOM_NIL;
    for (size_t index = machine->backtrace.count; index-- > 0;) {
        const Predicate *caller;
        const Site *site =
            find_site(&machine->program, machine->backtrace.addresses[index], &caller);
        if (!site)
            continue;
        Term frame =
            BUILD(heap, "frame", predicate_indicator(heap, caller), atom_at(site->origin.file),
                  make_small_integer(site->origin.line), make_small_integer(site->origin.offset),
                  make_indicator(heap, site->callee), make_small_integer(site->occurrence));
        frames = make_list_cell(heap, frame, frames);
    }
    return frames;
}

/* The first nodes of a term, with `...` for the rest. */
static Term abbreviate(Heap *heap, Term term, size_t *room) {
    if (!is_compound(term))
        return term;
    if (arity_of(term) > *room)
        return atom_named(heap, "...");
    *room -= arity_of(term);
    Term copy = make_compound(heap, functor_of(term), arguments_of(term));
    for (size_t index = 0; index < arity_of(term); index++)
        arguments_of(copy)[index] = abbreviate(heap, argument_of(term, index), room);
    return copy;
}

/* Unwinding. */

static Choice *find_active_catcher(const Machine *machine) {
    const Frame *frame = machine->frame;
    for (Choice *choice = machine->choice; choice; choice = choice->previous) {
        if (choice->alternative != machine->routines.catcher)
            continue;
        while (frame < choice->frame)
            frame = frame->previous;
        if (frame == choice->frame)
            return choice;
    }
    return NULL;
}

static void give_back_pages(Machine *machine, const Term *old_top, uintptr_t old_stack_top) {
    Heap *heap = &machine->heap;
    platform_discard(heap->top, (size_t)(old_top - heap->top) * sizeof(Term));
    platform_discard((void *)old_stack_top, stack_top(machine, machine->frame) - old_stack_top);
}

static void return_to(Machine *machine, const Choice *catcher, uintptr_t old_stack_top) {
    enum { MUCH = 1 << 20 };
    Heap *heap = &machine->heap;
    const Term *old_top = heap->top;
    undo_trail(heap, catcher->trail_top);
    heap->top = heap_mark(heap, catcher);
    memcpy(machine->registers, catcher->registers, CATCHER_REGISTERS * sizeof(Term));
    set_choice(machine, catcher->previous);
    solutions_abandon(machine, catcher);
    if (old_top - heap->top > MUCH || stack_top(machine, machine->frame) - old_stack_top > MUCH) {
        give_back_pages(machine, old_top, old_stack_top);
        plan_memory(machine);
    } else if (heap->limit == heap->end) {
        plan_memory(machine);
    }
}

/* Cleanups that the cut to a catcher starts are run first, and then the ball is thrown again. */
static const Code *unwind(Machine *machine) {
    Heap *heap = &machine->heap;
    machine->attempt.alternative = NULL;
    for (Choice *catcher; (catcher = find_active_catcher(machine)) != NULL;) {
        uintptr_t old_stack_top = stack_top(machine, machine->frame);
        heap->pending_goals = ATOM_NIL;
        cut_to(machine, catcher);
        machine->frame = catcher->frame;
        machine->continuation = catcher->continuation;
        if (heap->pending_goals != ATOM_NIL) {
            machine->registers[0] = heap->pending_goals;
            machine->registers[1] = restore_term(heap, machine->ball);
            heap->pending_goals = ATOM_NIL;
            return system_predicate(&machine->program, UPCALL(CLEAN_AND_RETHROW))->entry;
        }
        return_to(machine, catcher, old_stack_top);
        Term ball = restore_term(heap, machine->ball);
        bool is_caught = unify(heap, machine->registers[CATCHER], ball)
                         && unify(heap, machine->registers[OUTCOME], ATOM_TRUE);
        scratch_release_all(&heap->memory);
        if (is_caught) {
            replace_stored(heap, &machine->ball, NO_TERM);
            return machine->routines.proceed;
        }
    }
    return machine->routines.failed;
}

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
    replace_stored(heap, &machine->ball, ball);
    return unwind(machine);
}

const Code *throw_pending(Machine *machine) { return throw_error(machine, (Culprit){0}); }

const Code *throw_from_goal(Machine *machine, const Code *call) {
    Heap *heap = &machine->heap;
    bool is_unbound =
        call[1].number == 0 && is_atom_named(heap, heap->error, "instantiation_error");
    Term goal = is_unbound ? make_compound(heap, FUNCTOR(ATOM_CALL, 1), NULL) : NO_TERM;
    return throw_error(machine, (Culprit){.goal = goal, .end = call + SIZE_EXECUTE_GOAL});
}

const Code *throw_from_builtin(Machine *machine, const Builtin *builtin, const Code *wake) {
    Heap *heap = &machine->heap;
    Culprit culprit = {NO_TERM, wake, wake && wake[3].number != NO_FRAME};
    if (!error_is_pending(heap) || builtin->name[0] == '$' || heap->error_context == NEW_BALL)
        return throw_error(machine, culprit);
    Functor functor = FUNCTOR(atom_named(heap, builtin->name), builtin->arity);
    if (heap->error_context == NO_TERM) {
        Term indicator = make_pair(heap, ATOM_COLON, ATOM_SYSTEM, make_indicator(heap, functor));
        heap->error_context = BUILD(heap, "context", indicator, make_variable(heap));
    }
    for (size_t index = 0; index < builtin->arity; index++)
        machine->arguments[index] =
            abbreviate(heap, dereference(machine->arguments[index]), &(size_t){SHOWN_NODES});
    culprit.goal = builtin->arity > 0 ? make_compound(heap, functor, machine->arguments)
                                      : functor_name(functor);
    return throw_error(machine, culprit);
}

/* What ran out of memory, or was interrupted, stopped half way: first its traces are removed. */
const Code *throw_overflow(Machine *machine) {
    Heap *heap = &machine->heap;
    scratch_release_all(&heap->memory);
    clear_marks(heap);
    heap->work.count = 0;
    const char *interruption = platform_is_interrupted() ? take_interruption(machine) : NULL;
    if (!interruption && stack_budget(machine) < machine->stack_limit)
        stop_at_limit(machine, "memory");
    heap->limit = heap->end;
    if (interruption)
        raise_ball(machine, atom_named(heap, interruption), true);
    else
        raise_resource_error(heap, "memory");
    return throw_pending(machine);
}
