/* budget.h: how much memory a program may use, and when the collector runs. */
#ifndef HORNLET_BUDGET_H
#define HORNLET_BUDGET_H

#include "code/builtin_row.h"

typedef struct {
    Term *collect_at;    /* When the heap's top passes this. NULL asks for a full collection. */
    size_t stack_limit;  /* The flag: for the heap, the trail, the stack and scratch memory. */
    size_t memory_limit; /* Of the run: for those, and for clauses and atoms too. */
    uint64_t collections;
    CELL_ALIGNED Term spare_cell; /* For the collector. */
} Budget;

size_t stacks_in_use(const Machine *machine); /* The heap, the trail and the stack, in bytes. */
/* What the stacks may hold: their own limit, or what the run's memory limit leaves them. */
size_t stack_budget(const Machine *machine);
void set_stack_limit(Machine *machine, size_t bytes);
void set_memory_limit(Machine *machine, size_t bytes); /* SIZE_MAX for none. */
void request_collection(Machine *machine);

#endif
