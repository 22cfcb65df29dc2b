/* engine.h: what the emulator calls when an instruction leaves its usual path.
 *
 * The emulator stores its frame and heap top in the machine first. A function here that returns
 * code gives the instruction to go on with, which may be one that fails.
 */
#ifndef HORNLET_ENGINE_H
#define HORNLET_ENGINE_H

#include "machine/machine.h"

/* Runs until STOP, and gives its operand. */
bool emulate(Machine *machine, const Code *next);
const uintptr_t *emulator_actions(void);

/* The stack (stack.c). */

static inline uintptr_t stack_top(const Machine *machine, const Frame *frame) {
    uintptr_t first = (uintptr_t)frame, second = (uintptr_t)machine->choice;
    return first < second ? first : second;
}
void stack_alarm_passed(Machine *machine, uintptr_t top);
void *stack_allocate(Machine *machine, size_t bytes);

/* Backtracking keeps what lies below the floor, whatever the choice point says. */
static inline Term *heap_mark(const Heap *heap, const Choice *choice) {
    return choice->heap_top > heap->floor ? choice->heap_top : heap->floor;
}
static inline void set_choice(Machine *machine, Choice *choice) {
    machine->choice = choice;
    machine->heap.boundary = heap_mark(&machine->heap, choice);
}

Choice *push_choice(Machine *machine, const Code *alternative, const Term *registers, size_t count,
                    size_t extra_bytes);
void release_watched(Machine *machine, const Choice *level);
const Code *call_builtin(Machine *machine, const Builtin *builtin);
const Code *retry_builtin(Machine *machine, const Choice *choice);

/* Searched predicates (search.c). */

const Code *start_search(Machine *machine, Predicate *predicate);
const Code *resume_search(Machine *machine);

/* Calls that are decided at run time (call.c). */

/* Spreads the goal in the first register, and the extra arguments after it, over the registers.
 * Gives the predicate to call; or NULL, perhaps with an error pending. */
Predicate *spread_goal(Machine *machine, size_t extra, Term module);
const Code *prepare_call(Machine *machine, Predicate *predicate);

/* Attention (attention.c): interrupts, limits, collection and woken goals. */

/* A frame that keeps the registers while the machine attends to something. */
typedef struct {
    Frame *previous;
    const Code *continuation, *resume;
    Choice *level; /* If a COMMIT is still to come, what it must cut to. */
    size_t count;
    CELL_ALIGNED Term registers[];
} Suspension;

/* The name of the ball that Ctrl-C or a limit wants thrown, or NULL. */
const char *take_interruption(Machine *machine);
const Code *attend(Machine *machine, size_t live_registers, const Code *resume);
const Code *attend_in_clause(Machine *machine, const Code *wake, const Code *resume);
const Code *commit_slowly(Machine *machine, const Code *commit);
const Code *resume_suspension(Machine *machine);

/* The memory budget (budget.c). */

void plan_memory(Machine *machine);
/* Collects if that is due. False if the program is then over the limit. */
bool tend_memory(Machine *machine);

/* What the stacks may hold: their own limit, or what the run's memory limit leaves them. */
size_t stack_budget(const Machine *machine);

/* Limits of the run (limits.c). */
_Noreturn void stop_at_limit(Machine *machine, const char *limit);

/* Collection (collector.c). Every live term must be on the stack. */
void collect(Machine *machine, bool with_atoms);

/* Exceptions (exception.c). Each fails if no error is pending. */

const Code *throw_pending(Machine *machine);
const Code *throw_from_goal(Machine *machine, const Code *call); /* At an EXECUTE_GOAL. */
/* For a built-in that ran in line, `wake` is the instruction after it; else NULL. */
const Code *throw_from_builtin(Machine *machine, const Builtin *builtin, const Code *wake);
const Code *throw_overflow(Machine *machine);

#endif
