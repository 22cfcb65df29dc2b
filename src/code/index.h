/* index.h: finding the clauses that may match a goal, by hashing whichever arguments are bound.
 *
 * An index is made when a goal first needs it, and then follows every change in place.
 */
#ifndef HORNLET_INDEX_H
#define HORNLET_INDEX_H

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

/* Upkeep, for clause.c. Only the first can run out of memory, and it comes before the second. */
void prepare_indexes(Program *program, Predicate *predicate);
void add_to_indexes(Predicate *predicate, Clause *clause, bool in_front);
void note_erasure_in_indexes(Predicate *predicate, const Clause *clause);
void remove_from_indexes(Program *program, Predicate *predicate, Clause *clause);
void free_indexes(Program *program, Predicate *predicate);

#endif
