/* machine.h: one whole Prolog: its terms, its program, its streams and its stacks. */
#ifndef HORNLET_MACHINE_H
#define HORNLET_MACHINE_H

#include "code/builtin_row.h"
#include "number/evaluate.h"
#include "stream/stream.h"
#include "syntax/syntax.h"
#include "term/heap.h"

struct Machine {
    Heap heap;
    Arithmetic arithmetic;
    Streams streams;
    Syntax syntax;
    char **command_line; /* Ends with NULL. */
};

/* A machine with no predicates, or NULL when there is too little memory. */
Machine *machine_create(bool strict);
void machine_destroy(Machine *machine);

/* Runs system:Name/0, and returns the exit status that it halted with. */
int machine_run(Machine *machine, const char *name);

/* On backtracking, calls `retry` with these terms. Push before binding anything. */
void push_alternative(Machine *machine, BuiltinFunction *retry, const Term *state, size_t count);

#endif
