/* steps.h: a clause body, laid out in a row.
 *
 *     a, ( b -> c ; d ), e        a  OPEN b THEN c ELSE d CLOSE  e
 *     ( a ; b )                   OPEN a ELSE b CLOSE
 *     \+ a                        OPEN a THEN FAIL ELSE CLOSE
 *
 * Negation, once/1, forall/2 and their like become the same few steps, so the rest of the compiler
 * needs neither recursion nor a case for each.
 */
#ifndef HORNLET_STEPS_H
#define HORNLET_STEPS_H

#include "code/program.h"

typedef enum {
    STEP_GOAL,
    STEP_CUT,
    STEP_FAIL,
    STEP_OPEN, /* A construct starts. */
    STEP_THEN, /* Its condition ends. A disjunction has none. */
    STEP_ELSE, /* Its first branch ends. */
    STEP_CLOSE
} StepKind;
typedef enum { DISJUNCTION, IF_THEN_ELSE, SOFT_IF_THEN_ELSE } Construct;

#define WHOLE_CLAUSE SIZE_MAX

typedef struct {
    StepKind kind;
    bool is_last; /* For a goal or an OPEN: the clause ends when it does. */

    /* For a goal. */
    Term goal, module;      /* Without its qualifier, and the module that it runs in. */
    bool inherits_context;  /* Its context is that of the clause's caller. */
    Predicate *predicate;   /* What it calls. */
    Predicate *specialised; /* What to call instead, with the same arguments, or NULL. */

    /* For an OPEN. */
    Construct construct;
    bool has_cut; /* A cut is local to its condition. */

    size_t scope; /* For a cut: the OPEN of the condition that it is local to, or WHOLE_CLAUSE. */
} Step;

typedef ARRAY(Step) Steps;

Steps flatten_body(Program *program, Term body, const Predicate *owner);

#endif
