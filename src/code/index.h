/* index.h: finding the clauses that may match a goal, by hashing whichever arguments are bound.
 *
 * An index is made when a goal first needs it, and then follows every change in place.
 */
#ifndef HORNLET_INDEX_H
#define HORNLET_INDEX_H

#include "code/clause.h"

enum { FEW_CLAUSES = 8 }; /* So few are quicker to look through than to hash. */

/* The first links of two chains: the clauses with a goal's key, and those with a variable there. */
typedef struct {
    const Link *keyed, *unkeyed;
} Candidates;

/* The fewest candidates that any index gives. If none helps, all the clauses count as keyed. */
Candidates find_candidates(Program *program, Predicate *predicate, const Term *arguments);

/* Upkeep, for clause.c. Only the first can run out of memory, and it comes before the second. */
void prepare_indexes(Program *program, Predicate *predicate);
void add_to_indexes(Predicate *predicate, Clause *clause, bool in_front);
void note_erasure_in_indexes(Predicate *predicate, const Clause *clause);
/* Notes the erasure too, unless that has been done. */
void remove_from_indexes(Program *program, Predicate *predicate, Clause *clause, bool is_noted);
void free_indexes(Program *program, Predicate *predicate);

#endif
