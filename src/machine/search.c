/* search.c: the choice points that must be told when they are cut.
 *
 * One kind steps through the clauses of a predicate, which keeps its erased clauses for as long as
 * it has such readers. The other holds the cleanup goal of setup_call_cleanup/3.
 */
#include "code/compile.h"
#include "code/cursor.h"
#include "machine/engine.h"

typedef struct {
    CELL_ALIGNED Choice *older;
    Predicate *predicate; /* NULL for a cleanup. */
    uint64_t older_reader;
    Cursor cursor;
    ClauseVisitor *visit; /* NULL to run the clauses. */
} Watch;

static Watch *watch_of(Choice *choice) { return (Watch *)(choice->registers + choice->count); }

static void push_watch(Machine *machine, const Term *registers, size_t count, Watch watch) {
    Choice *choice =
        push_choice(machine, machine->routines.retry_search, registers, count, sizeof(Watch));
    watch.older = machine->watched;
    *watch_of(choice) = watch;
    machine->watched = choice;
}

void push_cleanup(Machine *machine, Term goal) { push_watch(machine, &goal, 1, (Watch){0}); }

/* Gives the predicate that has lost a reader, if it is one. */
static Predicate *pop_watch(Machine *machine) {
    Choice *choice = machine->watched;
    const Watch *watch = watch_of(choice);
    machine->watched = watch->older;
    if (watch->predicate) {
        watch->predicate->readers--;
        watch->predicate->newest_reader = watch->older_reader;
    } else {
        schedule_goal(&machine->heap, MAKE_UPCALL(&machine->heap, CLEANUP, choice->registers[0]));
    }
    return watch->predicate;
}

static void purge_if_unread(Machine *machine, Predicate *predicate) {
    if (predicate && predicate->erased && predicate->readers == 0)
        purge_clauses(&machine->program, predicate);
}

void release_watched(Machine *machine, const Choice *level) {
    while (machine->watched < level) {
        set_choice(machine, machine->watched->previous);
        purge_if_unread(machine, pop_watch(machine));
    }
}

static const Term *goal_arguments(const Machine *machine, ClauseVisitor *visit) {
    if (!visit)
        return machine->registers;
    return is_atom(machine->registers[0]) ? NULL : arguments_of(machine->registers[0]);
}

static inline const Code *use_clause(Machine *machine, Predicate *predicate, Clause *clause,
                                     ClauseVisitor *visit, const Choice *level) {
    size_t arity = functor_arity(predicate->functor);
    const Code *next = machine->routines.proceed;
    if (visit || (!is_rule(clause) && !machine->program.occurs_check)) {
        if (visit ? !visit(machine, predicate, clause, machine->registers)
                  : !unify_fact(&machine->heap, clause, machine->registers, arity))
            next = machine->program.fail;
    } else {
        machine->registers[arity] = level_term(level);
        next = clause->erased == NOT_ERASED && clause->block
                   ? clause->block->code
                   : compile_alone(&machine->program, predicate, clause);
    }
    scratch_release_all(&machine->heap.memory);
    return next;
}

static inline const Code *begin(Machine *machine, Predicate *predicate, ClauseVisitor *visit,
                                size_t count) {
    const Term *arguments = goal_arguments(machine, visit);
    Cursor cursor = open_cursor(&machine->program, predicate, arguments);
    if (!has_candidates(&cursor))
        return machine->program.fail;
    Clause *clause = advance_cursor(&cursor, arguments, functor_arity(predicate->functor));
    const Choice *level = machine->choice;
    if (has_candidates(&cursor)) {
        push_watch(machine, machine->registers, count,
                   (Watch){NULL, predicate, predicate->newest_reader, cursor, visit});
        predicate->readers++;
        predicate->newest_reader = cursor.generation;
    }
    return use_clause(machine, predicate, clause, visit, level);
}

const Code *start_search(Machine *machine, Predicate *predicate) {
    return begin(machine, predicate, NULL, functor_arity(predicate->functor));
}

bool search_clauses(Machine *machine, Predicate *predicate, ClauseVisitor *visit, const Term *state,
                    size_t count) {
    memcpy(machine->registers, state, count * sizeof(Term));
    return begin(machine, predicate, visit, count) == machine->routines.proceed;
}

/* Backtracking has just popped the choice point. If there is more to try, it goes back on. */
const Code *resume_search(Machine *machine) {
    Watch *watch = watch_of(machine->watched);
    Predicate *predicate = watch->predicate;
    if (!predicate) {
        pop_watch(machine);
        schedule_goal(&machine->heap, ATOM_FAIL);
        return machine->routines.proceed;
    }
    ClauseVisitor *visit = watch->visit;
    const Choice *level = machine->choice;
    Clause *clause = advance_cursor(&watch->cursor, goal_arguments(machine, visit),
                                    functor_arity(predicate->functor));
    if (has_candidates(&watch->cursor))
        set_choice(machine, machine->watched);
    else
        pop_watch(machine);
    const Code *next = use_clause(machine, predicate, clause, visit, level);
    purge_if_unread(machine, predicate);
    return next;
}
