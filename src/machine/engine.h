/* engine.h: what the files of this folder ask of one another. Built-ins need only machine.h.
 *
 * The sections are in order: each file calls only those above it, and emulator.c calls them all.
 * The emulator stores its frame and heap top in the machine before it leaves its usual path. A
 * function that returns code gives the instruction to go on with, which may be one that fails.
 */
#ifndef HORNLET_ENGINE_H
#define HORNLET_ENGINE_H

#include "machine/machine.h"

/* Why C code has jumped out to query.c. The first is what term/memory.c says. */
enum { ESCAPE_OVERFLOW = 1, ESCAPE_HALT, ESCAPE_LIMIT };

/* The stack (stack.c). */

void stack_alarm_passed(Machine *machine, uintptr_t top);
void *stack_allocate(Machine *machine, size_t bytes);
Choice *push_choice(Machine *machine, const Code *alternative, const Term *registers, size_t count,
                    size_t extra_bytes);

/* A cell that is older than the newest choice point must be trailed when it is bound. */
static inline void set_choice(Machine *machine, Choice *choice) {
    machine->stack.choice = choice;
    machine->heap.boundary = heap_mark(&machine->heap, choice);
}

/* Searched predicates (search.c, over watches.c). */

const Code *start_search(Machine *machine, Predicate *predicate);
const Code *resume_search(Machine *machine);

/* Collection (collector.c, over sweep.c). Every live term must be on the stack. */

void collect(Machine *machine, bool with_atoms);

/* The memory budget (budget.c). */

void plan_memory(Machine *machine);
/* Collects if that is due. False if the program is then over the limit. */
bool tend_memory(Machine *machine);

/* Where an exception came from (backtrace.c). */

/* The goal that failed, if no continuation leads back to it. */
typedef struct {
    Term goal;       /* Or NO_TERM. */
    const Code *end; /* The address that follows its instruction, or NULL. */
    bool has_frame;  /* Then its clause's continuation is in the frame. */
} Culprit;

void record_backtrace(Machine *machine, Culprit culprit);
/* The running built-in as a goal, with only the start of each argument. */
Term abbreviated_call(Machine *machine, Functor functor);

/* Exceptions (exception.c). Each throw_ function just fails if no error is pending. */

/* Gives up the goals that began under a choice point, and returns to where that was made. Their
 * bindings stay. Gives the cleanups that must now run, newest first. */
Term abandon_goals(Machine *machine, Choice *level);
/* Undoes all since the newest choice point, and removes it. */
void backtrack_past(Machine *machine, const Choice *choice, uintptr_t old_stack_top);
void forget_ball(Machine *machine);

const Code *throw_pending(Machine *machine);
const Code *throw_from_goal(Machine *machine, const Code *call); /* At an EXECUTE_GOAL. */
/* For a built-in that ran in line, `wake` is the instruction after it; else NULL. */
const Code *throw_from_builtin(Machine *machine, const Builtin *builtin, const Code *wake);
const Code *throw_overflow(Machine *machine);

/* Built-ins (builtin_call.c). */

const Code *call_builtin(Machine *machine, const Builtin *builtin);
const Code *retry_builtin(Machine *machine, const Choice *choice);
/* After one has returned false: it fails, throws, or will be called again when it has input. */
const Code *recover_from_builtin(Machine *machine, const Builtin *builtin, const Code *wake);

/* Calls that are decided at run time (call.c). */

/* Spreads the goal in the first register, and the extra arguments after it, over the registers.
 * Gives the predicate to call; or NULL, perhaps with an error pending. */
Predicate *spread_goal(Machine *machine, size_t extra, Term module);
const Code *prepare_call(Machine *machine, Predicate *predicate);

/* Attention (attention.c): collection, limits, pauses and woken goals. */

/* An alarm that is always passed, and that can be told from a request for attention. */
#define EACH_CALL ((Term *)sizeof(Term))
/* The same for a profile. Native code counts calls by itself under the first, but not under this.
 */
#define EACH_CALL_PROFILED ((Term *)(2 * sizeof(Term)))

/* In WebAssembly every query runs in slices, and no native code counts for it. So there the
 * emulator compares the count at each call, and the alarm need not be EACH_CALL. */
#ifdef __wasm__
enum { EMULATOR_WATCHES_COUNT = true };
#else
enum { EMULATOR_WATCHES_COUNT = false };
#endif

const Code *do_what_is_due(Machine *machine); /* The newest frame must be a Suspension. */
const Code *attend_call(Machine *machine, const Predicate *callee);
const Code *attend_return(Machine *machine);
const Code *attend_in_clause(Machine *machine, const Code *wake, const Code *resume);
const Code *commit_slowly(Machine *machine, const Code *commit);
const Code *resume_suspension(Machine *machine);

/* Finding the code that is worth translating (heat.c). */

void offer_block(Machine *machine, Block *block, size_t argument_count);
/* A clause that loops by backtracking is hot without being called. So now and then the emulator
 * says where native code or a retry has sent it, and with which opcode if that was to a slow path.
 */
void take_sample(Machine *machine, const Code *address, Opcode opcode);

/* The emulator (emulator.c), which query.c calls. */

/* Runs until STOP, and gives its operand. */
Outcome emulate(Machine *machine, const Code *next);
const uintptr_t *emulator_actions(void);

#endif
