/* exception.h: the ball that is in the air, and where it came from. */
#ifndef HORNLET_EXCEPTION_H
#define HORNLET_EXCEPTION_H

#include "code/opcode.h"
#include "term/copy.h"

enum { BACKTRACE_DEPTH = 48 };

/* The terms are copies off the heap, since catching a ball cuts the heap back. */
typedef struct {
    StoredTerm *ball;                       /* NULL once it has been caught. */
    StoredTerm *goal;                       /* The built-in that raised it, or NULL. */
    const Code *addresses[BACKTRACE_DEPTH]; /* Where the calls around it would have gone on. */
    size_t address_count;
} Exception;

/* As the raise_ functions of term/errors.h, for any ball. A ball thrown again keeps its origin. */
bool raise_ball(Heap *heap, Term ball, bool is_new);

/* A choice point that catches what the rest of the calling clause throws. It then unifies the
 * ball with the pattern, binds the outcome, and succeeds again. The recovery is for shift/1. */
enum { CATCHER_PATTERN, CATCHER_OUTCOME, CATCHER_RECOVERY, CATCHER_REGISTERS };
void push_catcher(Machine *machine, const Term registers[CATCHER_REGISTERS]);
void pop_catcher_if_newest(Machine *machine);

/* The user's goals that led to the last exception, innermost first (backtrace.c). */
Term backtrace_frames(Machine *machine);

#endif
