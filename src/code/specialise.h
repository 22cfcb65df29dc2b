/* specialise.h: maplist/3 and its kin, compiled afresh for a closure that a clause names.
 *
 * A *specialisation* shares the clauses of a predicate of library(apply), and takes the same
 * arguments. But its code knows the functor of the closure, and so needs no call/N. For the goal
 * maplist(scale(3), Xs, Ys), this clause is compiled as the one below it:
 *
 *     map([A|As], [B|Bs], Goal) :- call(Goal, A, B), map(As, Bs, Goal).
 *     map([A|As], [B|Bs], Goal) :- Goal = _:scale(N), user:scale(N, A, B), map(As, Bs, Goal).
 *
 * That relies on each predicate of the library having one closure, which it only calls or hands on.
 */
#ifndef HORNLET_SPECIALISE_H
#define HORNLET_SPECIALISE_H

#include "code/program.h"

/* NULL for any other predicate. */
static inline const Specialisation *as_specialisation(const Predicate *predicate) {
    return predicate->flags & IS_SPECIALISED ? (const Specialisation *)predicate : NULL;
}

/* What to call for a goal in a clause of `owner`, in place of its callee; or NULL. */
Predicate *specialised_callee(Program *program, const Predicate *owner, Predicate *callee,
                              Term module, Term goal);

/* The body that stands for a goal in a clause of `owner`, if it calls the closure; or NO_TERM. */
Term direct_call(Heap *heap, const Predicate *owner, Term module, Term goal);

#endif
