/* machine.h: one whole Prolog: its terms, its program, its streams and its stacks. */
#ifndef HORNLET_MACHINE_H
#define HORNLET_MACHINE_H

#include "code/clause.h"
#include "machine/tables.h"
#include "stream/stream.h"
#include "syntax/syntax.h"
#include "term/copy.h"

/* Frames and choice points share one stack, which grows downwards. Its top is the lower of the
 * newest frame and the newest choice point, so a frame lasts as long as either needs it. */

typedef struct Frame {
    struct Frame *previous;
    const Code *continuation; /* Where the clause of `previous` goes on. */
    CELL_ALIGNED Term slots[];
} Frame;

typedef struct Choice {
    struct Choice *previous;
    const Code *alternative;
    Frame *frame;
    const Code *continuation;
    Term *heap_top, *trail_top;
    size_t count;
    CELL_ALIGNED Term registers[]; /* Whatever else its alternative needs comes after them. */
} Choice;

/* An alternative that has no choice point yet (see code/lower_clause.c). */
typedef struct {
    const Code *alternative; /* NULL if there is none. */
    Term *trail_top, *boundary;
    Choice *level; /* What COMMIT cuts to, if goals were woken before it. */
} Attempt;

/* Code that belongs to no predicate. */
typedef struct {
    Code proceed[1], resume[1], retry_search[1], retry_builtin[1];
    Code catcher[1], woken[1]; /* Both just fail: it is their addresses that tell. */
    Code succeeded[2], failed[2];
} Routines;

/* Where the last exception came from. */
enum { BACKTRACE_DEPTH = 48 };
typedef struct {
    StoredTerm *goal;
    const Code *addresses[BACKTRACE_DEPTH];
    size_t count;
} Backtrace;

/* A growing array of cells that counts against the memory budget. */
typedef struct {
    Term *cells;
    size_t count, capacity;
} Cells;

typedef enum { UNKNOWN_ERROR, UNKNOWN_FAIL, UNKNOWN_WARNING } UnknownFlag;

struct Machine {
    Heap heap;
    Frame *frame;
    const Code *continuation;
    Choice *choice;
    Choice *watched;       /* The newest choice point that must be told when it is cut. */
    const Choice *resumed; /* The one that backtracking popped last. */
    Attempt attempt;
    uintptr_t stack_alarm, stack_floor; /* Below these, attention and then an overflow. */
    uint64_t inferences;
    Term arguments[MAX_BUILTIN_ARITY]; /* Of the running built-in. */
    const Builtin *builtin;            /* The last that was called as a predicate. */

    char *stack;
    size_t stack_bytes, stack_limit;
    Term *collect_at;
    CELL_ALIGNED Term spare_cell; /* For the collector. */
    uint64_t collections;
    uint64_t inference_limit; /* UINT64_MAX if there is none. */
    double deadline;          /* On the wall clock; infinite if there is none. */
    bool polls_timer;
    double end_time; /* This and the next two are limits of the whole run: see limits.c. */
    uint64_t last_inference;
    size_t memory_limit;
    Cells solutions; /* See solutions.h. */
    size_t solutions_start;
    Cells globals; /* For each global variable, a term whose one argument is its value. */
    Tables tables;
    StoredTerm *ball;
    Backtrace backtrace;
    UnknownFlag unknown;
    Routines routines;
    Predicate *call_body, *run_pending;
    int exit_status;
    double start_time;

    Program program;
    Arithmetic arithmetic;
    Streams streams;
    Syntaxes syntaxes;
    char **command_line; /* Ends with NULL. */
    CELL_ALIGNED Term registers[];
};

/* A machine with no predicates, or NULL when there is too little memory. */
Machine *machine_create(bool strict);
void machine_destroy(Machine *machine);

/* Runs a goal in module system as once/1 would. Gives the goal with its bindings, or NO_TERM if it
 * failed, raised an exception or halted. The collector may have moved any other term. */
Term machine_solve(Machine *machine, Term goal);
enum { NOT_HALTED = -1 };
/* Ends machine_solve at once, leaving the status in `exit_status`. */
_Noreturn void machine_halt(Machine *machine, int status);

/* For built-ins that are called as predicates. Each comes before any binding. */

/* On backtracking, calls `retry` with these terms. */
void push_alternative(Machine *machine, BuiltinFunction *retry, const Term *state, size_t count);

/* Visits each clause that may match the head in state[0], one on each backtrack. */
typedef bool ClauseVisitor(Machine *machine, Predicate *predicate, Clause *clause,
                           const Term *state);
bool search_clauses(Machine *machine, Predicate *predicate, ClauseVisitor *visit, const Term *state,
                    size_t count);

/* A choice point that catches what the rest of the calling clause throws. It then unifies the
 * ball with the catcher, binds the outcome, and succeeds again. */
void push_catcher(Machine *machine, Term catcher, Term outcome);
void pop_catcher_if_newest(Machine *machine);
/* A choice point that has '$cleanup'(Goal) run when it is cut or backtracked into. */
void push_cleanup(Machine *machine, Term goal);

/* For any built-in. */

void cut_to(Machine *machine, Choice *level);
static inline Term level_term(const Choice *level) { return (Term)(uintptr_t)level | TAG_INTEGER; }
static inline Choice *level_of(Term term) { return (Choice *)(uintptr_t)(term - TAG_INTEGER); }

/* As the raise_ functions of term/errors.h, for any ball. A ball thrown again keeps its origin. */
bool raise_ball(Machine *machine, Term ball, bool is_new);
/* The user's goals that led to the last exception, innermost first. */
Term backtrace_frames(Machine *machine);

Term *cells_extend(Machine *machine, Cells *cells, size_t count);
void cells_truncate(Machine *machine, Cells *cells, size_t count);

size_t stack_in_use(const Machine *machine);  /* In bytes. */
size_t stacks_in_use(const Machine *machine); /* With the heap and the trail. */
void set_stack_limit(Machine *machine, size_t bytes);
/* Passing one of these lifts it, and throws inference_limit_exceeded or time_limit_exceeded. */
void set_inference_limit(Machine *machine, uint64_t limit);
void set_deadline(Machine *machine, double deadline);
void request_collection(Machine *machine);

/* Limits of the whole run. They only ever tighten, and passing one halts the machine. */
enum { EXIT_LIMIT = 3 };
void limit_run_time(Machine *machine, double seconds);
void limit_run_memory(Machine *machine, size_t bytes);
void enforce_limits(Machine *machine);

#endif
