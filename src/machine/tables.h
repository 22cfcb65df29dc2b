/* tables.h: the calls of tabled predicates, and their answers. builtin/tabling.c fills them. */
#ifndef HORNLET_TABLES_H
#define HORNLET_TABLES_H

#include "machine/stack.h"
#include "term/ground_store.h"

typedef enum {
    TABLE_UNEVALUATED, /* Its clauses have yet to run, or were cut short. */
    TABLE_INCOMPLETE,  /* They are running, or have run and read an incomplete table. */
    TABLE_COMPLETE
} TableStatus;

/* How far one call in a table's clauses has read an incomplete table. */
typedef struct {
    uint32_t table, position;
} Bookmark;

/* The tables whose clauses must run again, in the order in which that came to be. */
typedef struct {
    struct Table *first, *last;
} Agenda;

/* A table has *news* when it has answers that some reader has missed. Such tables form a pairing
 * heap. Lower ranks go first, as in Dijkstra's search, but each table only once in a pass, which
 * keeps Bellman and Ford's bound where the ranks mislead. */
typedef struct {
    struct Table *child, *sibling, *previous; /* The previous of a first child is its parent. */
    double rank;
    uint32_t pass;
    bool is_pending, is_in_heap;
} News;

typedef struct Table {
    VariantSet answers;
    VariantSet keys;    /* With modes: each notes the position of its best answer. */
    VariantSet offers;  /* With modes that must not see an answer twice. */
    VariantSet waiting; /* The numbers of the tables that have read all its answers so far. */
    VariantSet rules;   /* Of its conditional answers: see conditions.h. */
    uint32_t conditional_count, false_count; /* Among its answers. */
    uint32_t number, call_position;
    TableStatus status;
    const Choice *level;          /* The newest choice point when its clauses began to run. */
    struct Table *caller, *below; /* Whose clauses called it; the previous incomplete table. */
    uint32_t depth;               /* Among the incomplete tables. */
    uint32_t lowest_depth;        /* Of those that it depends on. */
    Agenda agenda;                /* While it runs: what has become due since it began. */
    struct Table *best_news;      /* While it runs: the heap of the news since it began. */
    struct Table *next_due;
    News news;
    uint32_t current_pass; /* Of the news that it took last, as a leader. */
    bool is_due, has_run_again;
    bool is_negated; /* A tnot/1 of it has been delayed. */
    bool is_reading, has_nested_reader;
    Bookmark *bookmarks;
    uint32_t bookmark_count, bookmark_capacity, next_bookmark;
    uint64_t interruptions; /* How many there had been when the bookmarks were made. */
} Table;

typedef struct {
    VariantSet calls; /* Each notes the number of its table. */
    GroundStore ground;
    Table **items;
    uint32_t count, capacity;
    Table *running, *newest_incomplete;
    uint32_t count_at_outermost; /* How many tables are older than the outermost running call. */
    uint32_t nodes_at_outermost; /* Where the nodes end that those may use. */
    uint32_t suspended_count;    /* How many incomplete tables belong to older queries. */
    uint64_t interruptions;
    int64_t abolitions;
    bool has_had_delays; /* Until then, nobody need look for any. */
    bool are_obsolete;   /* To be abolished when none is running. */
    /* Answers of the running table. They go in before anyone could miss them: when a reader comes
     * to its end, or it stops running. */
    VariantBatch arrivals;
} Tables;

/* The table of a call, which is made if there is none. */
Table *ensure_table(Memory *memory, Tables *tables, const VariantKey *call);
/* Frees what only an incomplete table needs. */
void complete_table(Memory *memory, Table *table);

static inline Term restore_call(Heap *heap, Tables *tables, const Table *table) {
    return restore_variant(heap, &tables->ground, variant_at(&tables->calls, table->call_position),
                           SHARE_ALL);
}

/* A table's answers are instances of this term. */
static inline Term variables_of_call(Heap *heap, const VariantKey *call) {
    if (call->variable_count <= 1)
        return call->variable_count == 0 ? ATOM_NIL : call->variables[0];
    return make_compound(heap, FUNCTOR(ATOM_VAR, call->variable_count), call->variables);
}

static inline void depend_on(Table *table, const Table *other) {
    if (other->lowest_depth < table->lowest_depth)
        table->lowest_depth = other->lowest_depth;
}

/* Stops filling the tables that were begun under this choice point, and have been cut short. */
void tables_abandon(Memory *memory, Tables *tables, const Choice *level);
/* Frees all but the first `count`. */
void tables_truncate(Memory *memory, Tables *tables, uint32_t count);

#endif
