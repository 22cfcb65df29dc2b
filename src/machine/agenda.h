/* agenda.h: which incomplete table runs next.
 *
 * A reader that comes to the end of a table waits for it. A later answer is news, and when the
 * leader takes that news, the waiting tables are due to run again.
 */
#ifndef HORNLET_AGENDA_H
#define HORNLET_AGENDA_H

#include "machine/tables.h"

void wait_for_answers(Heap *heap, const Table *reader, Table *table);

/* The running table has a new answer. */
static inline void note_news(Table *table, double rank) {
    if (table->waiting.count > 0 && (!table->news.is_pending || rank < table->news.rank)) {
        table->news.is_pending = true;
        table->news.rank = rank;
    }
}

/* The clauses of the running table have ended. It is `owner`, or one that `owner` ran again. */
void end_run(Tables *tables, Table *owner);
/* The running table returns to its caller, which takes over whatever is left to do. */
void leave_table(Tables *tables);
/* NULL if nothing is left to do. */
Table *take_due(Memory *memory, const Tables *tables, Table *leader);

#endif
