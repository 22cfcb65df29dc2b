/* machine.h: one whole Prolog, and what a built-in can ask of it.
 *
 * A machine is made of parts, each with one concern and a header of its own. Code that needs only
 * one part takes only that. Machines share nothing, so each can run on a thread of its own.
 */
#ifndef HORNLET_MACHINE_H
#define HORNLET_MACHINE_H

#include "code/clause.h"
#include "machine/budget.h"
#include "machine/children.h"
#include "machine/continuations.h"
#include "machine/exception.h"
#include "machine/globals.h"
#include "machine/limits.h"
#include "machine/profile.h"
#include "machine/shapes.h"
#include "machine/solutions.h"
#include "machine/tables.h"
#include "stream/stream.h"
#include "syntax/syntax.h"

/* How a query stands. From FAILED on, it has ended. */
typedef enum {
    OUTCOME_OPENED,
    OUTCOME_SUCCEEDED,
    OUTCOME_PAUSED,  /* Its slice is over. */
    OUTCOME_WAITING, /* For input that the client does not have yet. */
    OUTCOME_FAILED,
    OUTCOME_THREW, /* The ball is in `exception`, unless there was no memory to keep it in. */
    OUTCOME_HALTED,
    OUTCOME_LIMITED
} Outcome;

/* Code that belongs to no predicate. */
typedef struct {
    Code proceed[1], resume[1], retry_search[1], retry_builtin[1];
    Code catcher[1], woken[1]; /* Both just fail: it is their addresses that tell. */
    Code start[SIZE_EXECUTE_GOAL];
    Code succeeded[2], paused[2], waiting[2], failed[2], threw[2]; /* Each stops the emulator. */
} Routines;

typedef enum { UNKNOWN_ERROR, UNKNOWN_FAIL, UNKNOWN_WARNING } UnknownFlag;

/* What the calls that are decided at run time need (call.c). */
typedef struct {
    Term arguments[MAX_BUILTIN_ARITY]; /* Of the running built-in, dereferenced. */
    const Builtin *builtin;            /* The last that was called as a predicate. */
    UnknownFlag unknown;
    Predicate *call_body, *run_body, *run_pending, *tabled_call,
        *untabled_call; /* Looked up once. */
    Code search[2];     /* The entry of a tabled predicate's own clauses, if they are searched. */
} Calls;

struct Machine {
    /* Running. */
    Heap heap;
    Stack stack;
    uint64_t inferences;
    Calls calls;
    Routines routines;
    Exception exception;
    Budget budget;
    Limits limits;

    /* What outlives backtracking. */
    Solutions solutions;
    Globals globals;
    Tables tables;
    Continuations continuations;
    Shapes shapes;

    /* The layers below. */
    Program program;
    Arithmetic arithmetic;
    Streams streams;
    Syntaxes syntaxes;
    Profile profile;
    Children children;

    CELL_ALIGNED Term registers[];
};

/* A machine with no predicates and no console, or NULL when there is too little memory. */
Machine *machine_create(bool strict);
void machine_destroy(Machine *machine);

/* Removes the choice points that are newer than a level. */
void cut_to(Machine *machine, Choice *level);

/* For built-ins that are called as predicates. Each comes before any binding. */

/* On backtracking, calls `retry` with these terms. */
void push_alternative(Machine *machine, BuiltinFunction *retry, const Term *state, size_t count);
/* For a `retry` function, before it binds or builds: puts back the choice point that led to it.
 * Gives the terms that are saved there, among which a small integer may be changed. */
Term *keep_alternative(Machine *machine);

/* Visits each clause that may match the head in state[0], one on each backtrack. */
typedef bool ClauseVisitor(Machine *machine, Predicate *predicate, Clause *clause,
                           const Term *state);
bool search_clauses(Machine *machine, Predicate *predicate, ClauseVisitor *visit, const Term *state,
                    size_t count);

/* A choice point that has '$cleanup'(Goal) run, under a hold, when it is cut or backtracked into.
 */
void push_cleanup(Machine *machine, Term goal);

#endif
