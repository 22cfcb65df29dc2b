/* body.h: what counts as the body of a clause, or as a goal for call/1.
 *
 * A body is goals joined by control constructs. ISO has it checked as a whole before any of it
 * runs, so call((write(a), 1)) raises an error and writes nothing. A variable goal is wrapped in
 * call/1 at that moment, so that a cut to which it is bound later stays local to it:
 *
 *     a, ( G ; b )    becomes    a, ( call(G) ; b )
 */
#ifndef HORNLET_BODY_H
#define HORNLET_BODY_H

#include "term/heap.h"

static inline bool is_control_functor(Functor functor) {
    return functor == FUNCTOR(ATOM_COMMA, 2) || functor == FUNCTOR(ATOM_SEMICOLON, 2)
           || functor == FUNCTOR(ATOM_IF, 2) || functor == FUNCTOR(ATOM_SOFT_IF, 2)
           || functor == FUNCTOR(ATOM_BAR, 2);
}

static inline Term wrap_in_call(Heap *heap, Term goal) {
    return make_compound(heap, FUNCTOR(ATOM_CALL, 1), &goal);
}

/* The body with call/1 around each variable goal. Gives NO_TERM, and raises an error, if some
 * goal cannot be called. */
Term convert_body(Heap *heap, Term body);

/* Whether convert_body would accept it. */
bool is_valid_body(Heap *heap, Term body);

#endif
