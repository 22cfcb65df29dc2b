/* search.c: stepping through the clauses of a predicate that is not compiled whole.
 *
 * A cursor (code/cursor.h) looks one clause ahead, so the last match leaves no choice point. A fact
 * is unified where it lies, and a rule is compiled by itself when it is first needed. clause/2 and
 * retract/1 take the same steps, with a visitor in place of running the clause.
 */
#include "code/compile.h"
#include "machine/watches.h"

/* A visitor's first register holds the whole head. */
static const Term *goal_arguments(const Machine *machine, ClauseVisitor *visit) {
    if (!visit)
        return machine->registers;
    return is_atom(machine->registers[0]) ? NULL : arguments_of(machine->registers[0]);
}

/* The level is what a cut in the clause cuts to. It is passed after the arguments. */
static inline const Code *use_clause(Machine *machine, Predicate *predicate, Clause *clause,
                                     ClauseVisitor *visit, const Choice *level) {
    size_t arity = functor_arity(predicate->functor);
    const Code *next = machine->routines.proceed;
    if (visit || !is_rule(clause)) {
        if (visit ? !visit(machine, predicate, clause, machine->registers)
                  : !unify_fact(&machine->heap, clause, machine->registers, arity))
            next = machine->program.fail;
    } else {
        machine->registers[arity] = level_word(level);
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
    const Choice *level = machine->stack.choice;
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
    Watch *watch = watch_of(machine->stack.watched);
    Predicate *predicate = watch->predicate;
    if (!predicate) { /* A cleanup: it runs, and then the failure goes on. */
        pop_watch(machine);
        schedule_goal(&machine->heap, ATOM_FAIL);
        return machine->routines.proceed;
    }
    ClauseVisitor *visit = watch->visit;
    const Choice *level = machine->stack.choice;
    Clause *clause = advance_cursor(&watch->cursor, goal_arguments(machine, visit),
                                    functor_arity(predicate->functor));
    if (has_candidates(&watch->cursor))
        set_choice(machine, machine->stack.watched);
    else
        pop_watch(machine);
    const Code *next = use_clause(machine, predicate, clause, visit, level);
    purge_if_unread(&machine->program, predicate);
    return next;
}
