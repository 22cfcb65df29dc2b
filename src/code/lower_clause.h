/* lower_clause.h: the compiler of one clause, as seen by that of a predicate. */
#ifndef HORNLET_LOWER_CLAUSE_H
#define HORNLET_LOWER_CLAUSE_H

#include "code/assembler.h"

/* How a clause is entered, which decides what its cut has to do. */
typedef enum {
    ENTERED_LAST,     /* With no alternative. */
    ENTERED_BY_TRY,   /* Perhaps with an alternative that has no choice point yet. */
    ENTERED_BY_SEARCH /* With the level to cut to in the register after its arguments. */
} Entrance;

/* Emits the code of a clause. Its head is matched starting with one argument. */
void compile_clause(Assembler *assembler, const Predicate *predicate, const Clause *clause,
                    Entrance entrance, size_t first_argument);

#endif
