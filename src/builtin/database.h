/* database.h: what database.c and predicates.c share: naming a predicate, and who may change it. */
#ifndef HORNLET_DATABASE_H
#define HORNLET_DATABASE_H

#include "builtin/builtin.h"

typedef struct {
    Term module, head;
    Functor functor;
} Head;

/* Takes Module:Head apart, starting from head->module. False, with an error, if it is no head. */
bool read_head(Heap *heap, Term term, Head *head);

/* The module's own entry for the head. NULL, with an error, if the name is not the user's to
 * define. */
Predicate *own_predicate(Machine *machine, Head head);

bool refuse_change(Heap *heap, const Predicate *predicate);

/* Adds a clause as a file does: to a static predicate, unless it has been declared dynamic. */
bool load_clause(Machine *machine, Term clause, Origin origin);

#endif
