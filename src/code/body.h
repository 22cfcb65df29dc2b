/* body.h: the control constructs of a clause body, checked and then laid out in a row.
 *
 *     a, ( b -> c ; d ), e        a  OPEN b THEN c ELSE d CLOSE  e
 *
 * Negation, once/1, forall/2 and their like become the same few steps, so the rest of the
 * compiler needs neither recursion nor a case for each.
 */
#ifndef HORNLET_BODY_H
#define HORNLET_BODY_H

#include "code/program.h"

static inline bool is_control_functor(Functor functor) {
    return functor == FUNCTOR(ATOM_COMMA, 2) || functor == FUNCTOR(ATOM_SEMICOLON, 2)
           || functor == FUNCTOR(ATOM_IF, 2) || functor == FUNCTOR(ATOM_SOFT_IF, 2)
           || functor == FUNCTOR(ATOM_BAR, 2);
}

/* The body with call/1 around each variable goal. Gives NO_TERM, and raises an error, if some
 * goal cannot be called. */
Term convert_body(Heap *heap, Term body);

typedef enum {
    STEP_GOAL,
    STEP_CUT,
    STEP_FAIL,
    STEP_OPEN,
    STEP_THEN,
    STEP_ELSE,
    STEP_CLOSE
} StepKind;
typedef enum { DISJUNCTION, IF_THEN_ELSE, SOFT_IF_THEN_ELSE } Construct;

#define WHOLE_CLAUSE SIZE_MAX

typedef struct {
    StepKind kind;
    bool is_last; /* For a goal or an OPEN: the clause ends when it does. */
    Term goal, module;
    Predicate *predicate;
    Construct construct;
    size_t scope; /* For a cut: the OPEN of the condition that it is local to, or WHOLE_CLAUSE. */
    bool has_cut; /* For an OPEN: a cut is local to its condition. */
} Step;

typedef ARRAY(Step) Steps;

Steps flatten_body(Program *program, Term body, Term module);

#endif
