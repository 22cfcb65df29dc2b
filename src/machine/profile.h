/* profile.h: counting each predicate's calls, and sampling its time.
 *
 * While a profile runs, the alarm stays low, so every call and return comes to attention.c, which
 * reports it here. Code that is not being profiled has nothing to test. The totals are kept in the
 * predicates and only grow, so a profile is the difference between two readings, and may nest.
 */
#ifndef HORNLET_PROFILE_H
#define HORNLET_PROFILE_H

#include "code/block.h"

typedef struct {
    size_t depth;         /* How many profiles are running. */
    Predicate *called;    /* The latest that a program could name. */
    const Code *returned; /* Where the latest return led, unless such a call has come since. */
    int64_t next_sample;  /* On the clock. */
    double cpu_seconds;   /* At the last sample. */
} Profile;

void profile_set_depth(Profile *profile, Program *program, size_t depth);
void profile_call(Profile *profile, Program *program, const Predicate *callee);
void profile_return(Profile *profile, Program *program, const Code *continuation);

#endif
