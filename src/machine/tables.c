/* tables.c: making, abandoning and freeing tables. */
#include "machine/tables.h"

static void resize_items(Memory *memory, Tables *tables, uint32_t capacity) {
    tables->items = memory_resize_charged(memory, tables->items, tables->capacity * sizeof(Table *),
                                          capacity * sizeof(Table *));
    tables->capacity = capacity;
}

Table *ensure_table(Memory *memory, Tables *tables, const VariantKey *call) {
    const Variant *known = variants_find(&tables->calls, call);
    if (known)
        return tables->items[known->note];
    if (tables->count == tables->capacity)
        resize_items(memory, tables, 2 * tables->count + 16);
    Table *table = memory_resize_charged(memory, NULL, 0, sizeof(Table));
    *table = (Table){.number = tables->count, .call_position = tables->calls.end};
    tables->items[tables->count++] = table; /* Owned before the next step can run out of memory. */
    variants_ensure(memory, &tables->calls, call)->note = table->number;
    return table;
}

void complete_table(Memory *memory, Table *table) {
    table->status = TABLE_COMPLETE;
    variants_drop_index(memory, &table->answers);
    variants_clear(memory, &table->keys);
    variants_clear(memory, &table->offers);
    variants_clear(memory, &table->waiting);
    if (table->conditional_count == 0)
        variants_clear(memory, &table->rules);
    if (table->bookmarks)
        table->bookmarks = memory_resize_charged(memory, table->bookmarks,
                                                 table->bookmark_capacity * sizeof(Bookmark), 0);
    table->bookmark_count = table->bookmark_capacity = 0;
}

void tables_truncate(Memory *memory, Tables *tables, uint32_t count) {
    uint32_t end = tables->calls.end;
    while (tables->count > count) {
        Table *table = tables->items[--tables->count];
        end = table->call_position;
        table->conditional_count = 0;
        complete_table(memory, table);
        variants_clear(memory, &table->answers);
        memory_resize_charged(memory, table, sizeof(Table), 0);
    }
    variants_truncate(memory, &tables->calls, end);
    if (count == 0) {
        resize_items(memory, tables, 0);
        ground_store_truncate(memory, &tables->ground, 0);
    }
}

static void forget_answers(Memory *memory, Table *table) {
    variants_clear(memory, &table->answers);
    variants_clear(memory, &table->keys);
    variants_clear(memory, &table->offers);
    variants_clear(memory, &table->rules);
    table->conditional_count = 0;
}

/* The incomplete tables from this one up run again when next called. A sum would then count its
 * parts twice, and a condition may be on a table that never runs again, so they start afresh. */
static void reopen_from(Memory *memory, Tables *tables, const Table *lowest) {
    while (tables->newest_incomplete && tables->newest_incomplete->depth >= lowest->depth) {
        Table *table = tables->newest_incomplete;
        table->status = TABLE_UNEVALUATED;
        forget_answers(memory, table);
        table->is_due = table->has_run_again = table->is_negated = false;
        table->agenda = (Agenda){0};
        table->best_news = NULL;
        table->news = (News){0};
        variants_clear(memory, &table->waiting);
        tables->newest_incomplete = table->below;
    }
}

/* An inner table may still be called again, so only the outermost frees what was made under it. */
void tables_abandon(Memory *memory, Tables *tables, const Choice *level) {
    while (tables->running && tables->running->level <= level) {
        const Table *table = tables->running;
        tables->interruptions++;
        tables->arrivals.count = tables->arrivals.end = 0;
        reopen_from(memory, tables, table);
        tables->running = table->caller;
        if (tables->running) {
            depend_on(tables->running, table);
        } else {
            tables_truncate(memory, tables, tables->count_at_outermost);
            if (tables->nodes_at_outermost < tables->ground.nodes.end)
                ground_store_truncate(memory, &tables->ground, tables->nodes_at_outermost);
        }
    }
}
