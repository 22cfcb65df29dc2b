/* watches.h: the choice points that must be told when they are cut.
 *
 * A cut usually just forgets choice points, however many there are. Two kinds cannot be forgotten.
 * One steps through the clauses of a predicate, which keeps its erased clauses for as long as it
 * has such readers. The other holds the cleanup goal of setup_call_cleanup/3. They form a chain of
 * their own, so a cut finds out with one comparison whether it passes any.
 */
#ifndef HORNLET_WATCHES_H
#define HORNLET_WATCHES_H

#include "code/cursor.h"
#include "machine/engine.h"

/* It follows the registers in its choice point. */
typedef struct {
    CELL_ALIGNED Choice *older;
    Predicate *predicate; /* NULL for a cleanup, whose goal is the one register. */
    uint64_t older_reader;
    Cursor cursor;
    ClauseVisitor *visit; /* NULL to run the clauses. */
} Watch;

static inline Watch *watch_of(Choice *choice) {
    return (Watch *)(choice->registers + choice->count);
}

static inline void push_watch(Machine *machine, const Term *registers, size_t count, Watch watch) {
    Choice *choice =
        push_choice(machine, machine->routines.retry_search, registers, count, sizeof(Watch));
    watch.older = machine->stack.watched;
    *watch_of(choice) = watch;
    machine->stack.watched = choice;
}

/* Ends the newest watch: schedules its cleanup, or gives the predicate that has lost a reader. */
Predicate *pop_watch(Machine *machine);

static inline void purge_if_unread(Program *program, Predicate *predicate) {
    if (predicate && predicate->erased && predicate->readers == 0)
        purge_clauses(program, predicate);
}

#endif
