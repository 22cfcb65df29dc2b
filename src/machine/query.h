/* query.h: running a goal from C, one answer or one slice at a time.
 *
 * The emulator never calls itself, so all that a query needs in order to go on is on the machine's
 * stack, and it can return to C after any call. Opening a query puts three things there:
 *
 *     a choice point   keeps the goal, and what was running before; it is never resumed
 *     a frame          with no caller, whose continuation stops the emulator: an answer
 *     a choice point   whose alternative stops it too: no more answers. No ball gets past it.
 *
 * A query may be opened while others are, but only the newest can run or be closed.
 */
#ifndef HORNLET_QUERY_H
#define HORNLET_QUERY_H

#include "machine/machine.h"

typedef struct {
    Choice *outside; /* The first of the two choice points. */
    Frame *base;
    Outcome outcome; /* Of its last run. */
} Query;

/* The goal is called in module system. */
Query query_open(Machine *machine, Term goal);
Term query_goal(const Query *query);
/* Starts it, looks for its next answer, or goes on where it paused. Once it has ended, this gives
 * the same outcome again. */
Outcome query_run(Machine *machine, Query *query);
/* Runs the cleanups that are still due. The bindings stay only if it has just given an answer. */
void query_close(Machine *machine, Query *query);

/* Opens a query, runs it once and closes it. */
Outcome machine_solve(Machine *machine, Term goal);

/* A client can fill the heap while nothing runs. A query that is just opened allows collecting. */
bool is_collection_due(const Machine *machine);
void collect_if_due(Machine *machine);

#endif
