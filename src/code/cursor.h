/* cursor.h: the search through the clauses of a predicate that is not compiled whole.
 *
 * A cursor always stands one candidate ahead, so the machine knows when it is trying the last one
 * and need leave no choice point. It sees the clauses of the generation in which it was opened,
 * whatever is asserted or retracted meanwhile: ISO's "logical update view".
 */
#ifndef HORNLET_CURSOR_H
#define HORNLET_CURSOR_H

#include "code/clause.h"

/* A place in the candidates for one goal: those with its key, merged with those that have a
 * variable there. Each link is at a clause that may match, or is NULL. */
typedef struct {
    const Link *keyed, *unkeyed;
    uint64_t generation;
} Cursor;

Cursor open_cursor(Program *program, Predicate *predicate, const Term *arguments);
/* Takes the next candidate, which must exist, and moves on to the one after. */
Clause *advance_cursor(Cursor *cursor, const Term *arguments, size_t arity);

static inline bool has_candidates(const Cursor *cursor) { return cursor->keyed || cursor->unkeyed; }

#endif
