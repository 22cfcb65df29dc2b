/* cursor.c: stepping through two chains at once, past the clauses that cannot match. */
#include "code/cursor.h"
#include "code/image.h"
#include "code/index.h"

/* Compares only the keys, so a clause that passes may still fail to unify. */
static inline bool may_match(const Clause *clause, const Term *arguments, size_t arity) {
    const Term *parts = arguments_of(clause_head(clause));
    for (size_t index = 0; index < arity; index++) {
        Term own = parts[index], other = dereference(arguments[index]);
        if (own != other && !is_variable(own) && !is_variable(other)
            && (!is_pointer(own) || key_of(own) != key_of(other)))
            return false;
    }
    return true;
}

/* The first link, from this one on, whose clause existed in that generation and may match. */
static inline const Link *seek(const Link *link, uint64_t generation, const Term *arguments,
                               size_t arity) {
    for (; link; link = link->next) {
        const Clause *clause = link->clause;
        if (clause->order > (int64_t)generation)
            return NULL; /* All that follow are newer still. */
        if (clause->erased > generation && clause_birth(clause) <= generation
            && may_match(clause, arguments, arity))
            break;
    }
    return link;
}

Cursor open_cursor(Program *program, Predicate *predicate, const Term *arguments) {
    ensure_clauses(program, predicate);
    Candidates candidates = {predicate->clauses.first, NULL};
    if (predicate->clauses.count > FEW_CLAUSES)
        candidates = find_candidates(program, predicate, arguments);
    uint64_t generation = program->generation;
    size_t arity = functor_arity(predicate->functor);
    Cursor cursor = {.generation = generation};
    if (candidates.keyed)
        cursor.keyed = seek(candidates.keyed, generation, arguments, arity);
    if (candidates.unkeyed)
        cursor.unkeyed = seek(candidates.unkeyed, generation, arguments, arity);
    return cursor;
}

/* Merges the two chains, so that clauses are tried in the order in which they stand. */
Clause *advance_cursor(Cursor *cursor, const Term *arguments, size_t arity) {
    bool is_keyed =
        !cursor->unkeyed
        || (cursor->keyed && cursor->keyed->clause->order < cursor->unkeyed->clause->order);
    const Link **link = is_keyed ? &cursor->keyed : &cursor->unkeyed;
    Clause *clause = (*link)->clause;
    *link = (*link)->next ? seek((*link)->next, cursor->generation, arguments, arity) : NULL;
    return clause;
}
