/* api.h: what the files behind hornlet.h share.
 *
 * A handle is a place, counted from 1, in an array that the collector takes for roots. The layers
 * below report a lack of memory by a longjmp, which must never cross the client's own code. So
 * whatever can allocate runs inside `guarded`.
 */
#ifndef HORNLET_API_H
#define HORNLET_API_H

#include "api/hornlet.h"
#include "machine/query.h"

typedef struct Foreign Foreign;

/* While it is RUNNING, the client can only be inside one of its stream functions. */
typedef enum { IDLE, RUNNING, IN_PREDICATE } Activity;

/* In place of a ball, where there may be no memory for one. No program can throw these atoms. */
enum { OUT_OF_MEMORY = ATOM_MAIN, OUT_OF_TURN = ATOM_CALL_TEXT };

struct Hornlet {
    Machine *machine;
    HornletLimits limits;
    HornletQuery *newest;
    Foreign *foreigns;
    Activity activity;
    HornletTerm error;      /* A handle that is never released. */
    size_t kept_handles;    /* So many cannot be released now. */
    bool has_lacked_memory; /* Since the running predicate was called. */
    char *text;             /* What hornlet_text or hornlet_show gave last. */
};

/* Gives what the action gives, or NO_TERM if memory ran out. */
typedef Term Action(Hornlet *engine, const void *request);
Term guarded(Hornlet *engine, Action *action, const void *request);

HornletTerm add_handle(Hornlet *engine, Term term); /* It can run out of memory. */
/* Runs an action, and gives a handle on its result. */
HornletTerm handle_on(Hornlet *engine, Action *action, const void *request);
Term term_of(const Hornlet *engine, HornletTerm handle); /* Dereferenced, or NO_TERM. */

/* Opens a query on the goal that an action makes, asks for one answer, and closes it. */
HornletStatus solve_once(Hornlet *engine, Action *make_goal, const void *request);

void collect_while_idle(Hornlet *engine); /* If that is due. */
void free_queries(Hornlet *engine);
void free_foreigns(Foreign *foreigns);

#endif
