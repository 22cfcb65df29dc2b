/* hornlet.h: Prolog for C programs. docs/embedding.md is the manual.
 *
 * An engine is one whole Prolog. Engines share nothing, so each may have a thread of its own, but
 * only one thread at a time may use an engine. The library sets no signal handler, never exits,
 * and reads and writes the standard streams only through the functions that it is given.
 *
 * All text is UTF-8, and ends with a NUL.
 */
#ifndef HORNLET_H
#define HORNLET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Hornlet Hornlet;
typedef struct HornletQuery HornletQuery;

/* A handle on a term. It survives collections, and lasts until it is released. A function that
 * cannot give one gives HORNLET_NO_TERM, and so does any function that is passed that. */
typedef uint32_t HornletTerm;
enum { HORNLET_NO_TERM = 0 };

typedef enum {
    HORNLET_TRUE,    /* An answer. */
    HORNLET_FALSE,   /* No more answers. */
    HORNLET_ERROR,   /* A ball that nothing caught: see hornlet_error. */
    HORNLET_HALTED,  /* By halt/1: see hornlet_exit_status. */
    HORNLET_LIMITED, /* By one of the HornletLimits: see hornlet_exceeded_limit. */
    HORNLET_PAUSED,  /* The slice is over. The query can go on. */
    HORNLET_WAITING  /* For input. The query can go on. */
} HornletStatus;

/* Engines. */

enum { HORNLET_INPUT, HORNLET_OUTPUT, HORNLET_ERRORS };     /* The standard streams. */
enum { HORNLET_READ_FAILED = -1, HORNLET_READ_LATER = -2 }; /* The first leaves errno set. */

typedef struct HornletProcess HornletProcess;
typedef struct HornletChildren HornletChildren;

/* Every member may be left zero. Then there is no input, and output goes nowhere. */
typedef struct {
    bool iso;      /* Strict ISO 13211-1, not the dialect of SWI-Prolog. */
    void *context; /* The first argument of each function below. */
    /* Gives how many bytes it has stored, 0 at the end of the input, or a HORNLET_READ_ value. */
    ptrdiff_t (*read)(void *context, char *bytes, size_t capacity);
    /* For HORNLET_OUTPUT or HORNLET_ERRORS. False, with errno set, if the bytes were lost. */
    bool (*write)(void *context, int stream, const char *bytes, size_t length);
    const HornletProcess *process;
} HornletOptions;

/* The options may be NULL. Gives NULL if there is too little memory. */
Hornlet *hornlet_create(const HornletOptions *options);
/* Frees its queries too, but runs no more Prolog. Gives 0, or the errno of output that was lost. */
int hornlet_destroy(Hornlet *engine);

/* Zero stands for no limit. Each query has the first three to itself. */
typedef struct {
    double seconds; /* Counted only while the query runs. */
    uint64_t inferences;
    uint64_t output_bytes;
    size_t memory_bytes; /* For the whole engine. */
} HornletLimits;

void hornlet_set_limits(Hornlet *engine, const HornletLimits *limits);
/* From now on no file can be changed, and only those below the folders, a list that ends with
 * NULL, can be read. False if this system cannot enforce that. */
bool hornlet_sandbox(Hornlet *engine, const char *const *folders);

/* Each loads all that it can into module `user`, and gives HORNLET_ERROR if any of it was faulty.
 * The name of a text stands for a file's: loading it again replaces what it defined. */
HornletStatus hornlet_consult_file(Hornlet *engine, const char *path);
HornletStatus hornlet_consult_text(Hornlet *engine, const char *name, const char *text);

/* What the last status stands for. */
HornletTerm hornlet_error(Hornlet *engine);
int hornlet_exit_status(const Hornlet *engine);
const char *hornlet_exceeded_limit(const Hornlet *engine); /* time, inference, output or memory */

/* Queries. Several may be open, but only the newest can run. One that is paused or waits keeps its
 * current input and output to itself: a newer one starts with the standard streams. A newer one
 * that calls a table which it is still filling gets a permission error. */

/* The goal is called in module `user`. These give NULL for lack of memory, and while the engine is
 * running, that is, inside a predicate or a stream function. */
HornletQuery *hornlet_open(Hornlet *engine, HornletTerm goal);
HornletQuery *hornlet_open_text(Hornlet *engine, const char *goal);
/* A query that does all that the command `hornlet` does for these arguments, which end with NULL.
 * It ends by halting. If they ask for --iso and the engine was made without `iso`, it does nothing
 * else, and the exit status is HORNLET_NEEDS_ISO. */
enum { HORNLET_NEEDS_ISO = -1 };
HornletQuery *hornlet_open_command(Hornlet *engine, const char *const *arguments);
/* After a command has passed its limit of time or inferences: tells on standard error of the loop
 * that it was in, if it finds one. The engine is then fit only to be destroyed. */
void hornlet_report_loop(Hornlet *engine);

/* Undoes the last answer's bindings and looks for another, or goes on after a pause or a wait. */
HornletStatus hornlet_next(HornletQuery *query);
/* The same, but it pauses after about so many inferences. */
HornletStatus hornlet_next_slice(HornletQuery *query, uint64_t inferences);
/* A variable of a query that was opened from text, once that has an answer. */
HornletTerm hornlet_variable(HornletQuery *query, const char *name);
/* Closes any newer queries, and then this one. Cleanups run. The last answer's bindings stay. */
void hornlet_close(HornletQuery *query);

/* Aborts the running query, or the paused one when it goes on, as Ctrl-C would. It may be called
 * from a signal handler, on the engine's thread. */
void hornlet_interrupt(Hornlet *engine);

/* Terms. */

HornletTerm hornlet_new_variable(Hornlet *engine);
HornletTerm hornlet_new_atom(Hornlet *engine, const char *text);
HornletTerm hornlet_new_string(Hornlet *engine, const char *text);
HornletTerm hornlet_new_integer(Hornlet *engine, int64_t value);
HornletTerm hornlet_new_float(Hornlet *engine, double value);
HornletTerm hornlet_new_compound(Hornlet *engine, const char *name, size_t arity,
                                 const HornletTerm *arguments);
HornletTerm hornlet_new_list(Hornlet *engine, size_t length, const HornletTerm *elements);
/* The term as it is now. Backtracking does not change a copy. */
HornletTerm hornlet_copy(Hornlet *engine, HornletTerm term);

typedef enum {
    HORNLET_NOTHING, /* HORNLET_NO_TERM, or a handle beyond those in use. */
    HORNLET_VARIABLE,
    HORNLET_INTEGER,
    HORNLET_FLOAT,
    HORNLET_ATOM,
    HORNLET_STRING,
    HORNLET_EMPTY_LIST,
    HORNLET_LIST_CELL, /* A compound of a head and a tail. */
    HORNLET_COMPOUND,
    HORNLET_RATIONAL /* One that is not an integer, such as 1r3. */
} HornletType;

HornletType hornlet_type(const Hornlet *engine, HornletTerm term);
/* False if the term is of another type, or out of range. Any number will do for a float, and
 * an integer for a rational. */
bool hornlet_get_integer(const Hornlet *engine, HornletTerm term, int64_t *value);
bool hornlet_get_float(const Hornlet *engine, HornletTerm term, double *value);
bool hornlet_get_rational(const Hornlet *engine, HornletTerm term, int64_t *numerator,
                          int64_t *denominator);
size_t hornlet_arity(const Hornlet *engine, HornletTerm term); /* 0 unless it is a compound. */
HornletTerm hornlet_argument(Hornlet *engine, HornletTerm compound, size_t position); /* From 1. */

/* The text of an atom or a string, or the name of a compound; and any term as writeq/1 shows it.
 * Each gives NULL, or text that lasts until the next call of either. */
const char *hornlet_text(Hornlet *engine, HornletTerm term);
const char *hornlet_show(Hornlet *engine, HornletTerm term);

/* Binds nothing unless it succeeds. */
bool hornlet_unify(Hornlet *engine, HornletTerm left, HornletTerm right);

/* Releases every handle that was made since the mark. Between queries it may collect garbage. */
size_t hornlet_mark(const Hornlet *engine);
void hornlet_release(Hornlet *engine, size_t mark);

/* Predicates in C. One gives at most one answer, and its handles are released when it returns. */

typedef bool HornletPredicate(Hornlet *engine, const HornletTerm *arguments, void *context);
enum { HORNLET_MOST_ARGUMENTS = 10 };

/* It becomes a built-in, which a program may replace like any other that is not ISO's. False if the
 * name is taken, or starts with `$`. */
bool hornlet_define(Hornlet *engine, const char *name, size_t arity, HornletPredicate *predicate,
                    void *context);
/* For a predicate to end with: `return hornlet_throw(engine, ball)`. */
bool hornlet_throw(Hornlet *engine, HornletTerm ball);

/* What a client that owns its process can lend to one engine. Every member may be left zero. */

struct HornletProcess {
    /* Has hornlet_ring called after this time, or never if that is negative. With no timer, a time
     * limit has the engine count its calls and look at the clock, which is slower. */
    void (*set_timer)(void *context, double seconds);
    /* The query's time limit ends then. One that runs on well past that is stuck. */
    void (*set_watchdog)(void *context, double seconds);
    /* The prompt has started: from now on Ctrl-C is to call hornlet_interrupt. */
    void (*catch_interrupts)(void *context);

    bool is_terminal[3];                      /* For each standard stream. */
    bool (*set_raw)(void *context, bool raw); /* Single keys, with no echo. False if it cannot. */
    bool (*input_waits)(void *context, int milliseconds); /* A read would return within this. */
    int (*columns)(void *context);                        /* 0 if unknown. */
    void (*suspend)(void *context);                       /* As Ctrl-Z does. */
    /* Turns bracketed paste on, until the keys stop being raw. */
    void (*mark_pastes)(void *context);
    void (*interrupt)(void *context); /* As Ctrl-C does. */

    /* Neither is called in the sandbox. The first leaves errno set if it fails. */
    bool (*change_directory)(void *context, const char *path);
    /* Runs the command `editor` on a file, at a line unless that is 0. True if it ended well. */
    bool (*run_editor)(void *context, const char *editor, const char *path, size_t line);

    const HornletChildren *children; /* Only --grade starts any. */
};

enum { HORNLET_CHILD_FAILED = -1, HORNLET_CHILD_IS_US = -2, HORNLET_NO_COPIES = -3 };

/* Child processes. None of these may be NULL. src/cli/children.c has those of the command. */
struct HornletChildren {
    /* Starts the program afresh with this input, or if that is NULL, copies the process. Gives the
     * child's number, or one of the values above. It is killed after so many seconds. */
    int (*start)(void *context, const char *input, double seconds);
    /* Waits for a child to end, and gives all that it has told. NULL if memory has run out. */
    const char *(*await)(void *context, int *child);
    /* In a child: sends text to the parent. With NULL, asks it to stop the clock. */
    void (*tell)(void *context, const char *text);
    /* In a child: has the kernel limit its processor time, and the growth of its memory. */
    void (*confine)(void *context, double seconds, size_t bytes);
    int (*core_count)(void *context);
};

/* Both are for signal handlers. After the second, which writes where the engine is stuck, and
 * first its buffered output if asked, the process must exit. */
void hornlet_ring(Hornlet *engine);
void hornlet_last_words(Hornlet *engine, bool with_output);
/* For the handler of a signal that is to end the process. Writes out what is buffered for every
 * stream, and calls `then`, which must not return. If it is patient and has cut into a write, it
 * returns, and the engine does all that after the write. Should a write block, call it again
 * without patience: it gives up that stream, and goes on with the others. */
void hornlet_rescue_output(Hornlet *engine, bool is_patient, void (*then)(void));

#ifdef __cplusplus
}
#endif

#endif
