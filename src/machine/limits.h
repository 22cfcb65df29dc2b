/* limits.h: all that can stop a goal from outside: limits, Ctrl-C and the end of a slice.
 *
 * A limit *of a goal*, such as call_with_time_limit/2 sets, throws a ball, and so does Ctrl-C. Such
 * an *interruption* must not land in the middle of an update, so code can put a *hold* on it. The
 * limits and the holds that are in force form a list in a private global variable, innermost first:
 *
 *     [ limit(Kind, Expiry),  [],  limit(Kind, Expiry) ]
 *       this one can strike   hold  this one waits until the hold is lifted
 *
 * The list is changed as b_setval/2 would change it. So failure and exceptions put it right by
 * themselves, and there is no handler that a second limit could interrupt.
 *
 * A limit *of the run* throws nothing: it ends the query, and a hold delays it only for a moment.
 */
#ifndef HORNLET_LIMITS_H
#define HORNLET_LIMITS_H

#include "code/builtin_row.h"
#include <signal.h>

/* Time is in microseconds, on a clock that nobody can set. */
typedef enum { INFERENCES, TIME, MEASURE_COUNT } Measure;
#define NEVER SMALL_INTEGER_MAX

/* What a client with signals of its own can lend. Each function may be NULL. */
typedef struct {
    void *context;
    /* Has ring_timer called after this time, which is negative for never. Without a timer, the
     * machine looks at the clock every so many calls. */
    void (*set_timer)(void *context, double seconds);
    void (*set_watchdog)(void *context, double seconds); /* The run must have ended by then. */
    void (*catch_interrupts)(void *context);             /* Ctrl-C is to call interrupt_machine. */
} Signals;

/* What Ctrl-C does. The last also has the next call of a program's predicate go to the tracer. */
typedef enum { INTERRUPT_ABORTS, INTERRUPT_ASKS, INTERRUPT_ASKS_WHILE_TRACING } InterruptMode;

typedef struct {
    uint64_t next_look; /* After this many inferences, the limits must be looked at again. */
    volatile sig_atomic_t have_changed; /* Or at once, if this is set. */
    volatile sig_atomic_t interrupts;   /* How often Ctrl-C has been pressed, and not obeyed. */
    Term list_name;
    int64_t run_end[MEASURE_COUNT];
    int64_t slice_end;   /* In inferences. */
    int64_t abort_again; /* When Ctrl-C throws again, because it has not reached the prompt. */
    bool is_abort_final; /* That has happened, so the program may no longer catch anything. */
    bool is_slice_over, is_overdue, polls_clock, is_timer_set;
    bool is_quiet; /* A limit of the run is not reported. */
    InterruptMode interrupt_mode;
    Signals signals;
    int64_t start_time;
    int exit_status;      /* Given to halt/1. */
    const char *exceeded; /* Which limit has ended the run, such as "time". */
} Limits;

void limits_create(Machine *machine);

/* Limits of a goal, and holds. Each is lifted in turn, the innermost first. */

/* An INSISTENT limit is on time, and no hold delays it. */
typedef enum { LIMIT_INFERENCES, LIMIT_TIME, LIMIT_INSISTENT } LimitKind;

/* Gives the term limit(Kind, Expiry). Once it has struck, its Expiry is []. */
Term impose_limit(Machine *machine, LimitKind kind, int64_t amount);
void renew_limit(Machine *machine, Term limit, int64_t amount);
bool has_struck(const Machine *machine, Term ball); /* One that is still in the list threw it. */
void hold_interruptions(Machine *machine);
void lift_innermost(Machine *machine);
Term limits_in_force(const Machine *machine); /* The list. */
/* Puts another list in force, and gives the one that was. */
Term exchange_limits(Machine *machine, Term list);

/* These two may be called from a signal handler. A second Ctrl-C is not held back. */
void interrupt_machine(Machine *machine);
void ring_timer(Machine *machine);

/* The ball of Ctrl-C has arrived. Until then it is thrown again and again. */
void end_abort(Machine *machine);

void set_interrupt_mode(Machine *machine, InterruptMode mode);
/* For the machine, between goals: whether to ask about a Ctrl-C now. The next one will abort. */
bool take_question(Machine *machine);

/* Limits of the run. */

/* An amount from now. This never makes a limit looser. */
void limit_run(Machine *machine, Measure measure, int64_t amount);
/* Gives what was left of it, or NEVER. The timer is stopped, for the query is not running. */
int64_t lift_run_limit(Machine *machine, Measure measure);
void start_slice(Machine *machine, int64_t inferences);
void enforce_run_limits(Machine *machine);

/* Each ends the running query at once, with no ball and no hook. */
_Noreturn void stop_at_limit(Machine *machine, const char *limit);
_Noreturn void stop_at_halt(Machine *machine, int status);

/* For the machine, between goals: the ball to throw now, or NO_TERM. */
Term take_interruption(Machine *machine);
/* For a built-in that works or waits for long: whether it should give up. This takes nothing. */
bool is_interruption_due(Machine *machine);

/* Tells on standard error which limit was exceeded, and where (limit_report.c). */
void report_limit(Machine *machine, const char *limit);
void report_place(Machine *machine); /* Only where. */
/* As report_limit, from a signal handler, for a machine that is stuck past its time. */
void report_being_stuck(Machine *machine, bool with_output);

#endif
