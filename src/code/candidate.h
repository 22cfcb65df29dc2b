/* candidate.h: what a clause asks of its arguments, as far as a glance can tell.
 *
 *     fib(0, 1).                   its first argument has the key 0, and its second the key 1
 *     fib(N, F) :- N > 1, ...      no keys, but its first argument must be greater than 1
 *
 * This is what lets selection.c rule a clause out without running it.
 */
#ifndef HORNLET_CANDIDATE_H
#define HORNLET_CANDIDATE_H

#include "code/assembler.h"
#include "code/orders.h"

enum { SWITCHED_ARGUMENTS = 8 }; /* Later arguments are never looked at to choose a clause. */
#define NO_ARGUMENT SIZE_MAX

/* An argument compared with another, or if the other is NO_ARGUMENT with an integer. */
typedef struct {
    size_t argument, other;
    int64_t integer;
    unsigned orders; /* 0 if there is no comparison. */
} Comparison;

typedef struct {
    const Clause *clause;
    Term keys[SWITCHED_ARGUMENTS]; /* NO_TERM for a variable. */
    Comparison comparison;         /* Its first goal. */
    bool cuts_at_once;

    /* Known once it has been compiled. */
    Label start_label; /* After the NECK that it may start with. */
    bool starts_with_neck;
} Candidate;

Candidate describe_clause(const Clause *clause, size_t arity);

/* The outcomes of a comparison of small integers in which the clause may succeed. */
unsigned possible_orders(const Candidate *candidate, Comparison test);

#endif
