/* agenda.c: a queue of the tables that are due, fed from a heap of those that have news. */
#include "machine/agenda.h"

void wait_for_answers(Heap *heap, const Table *reader, Table *table) {
    Term number = make_small_integer(reader->number);
    VariantKey key = key_of_cells(&number, 1);
    variants_ensure(&heap->memory, &table->waiting, &key);
}

static void extend_agenda(Agenda *agenda, Agenda more) {
    if (more.first) {
        *(agenda->first ? &agenda->last->next_due : &agenda->first) = more.first;
        agenda->last = more.last;
    }
}

/* The heap of news. */

static bool comes_before(const News *first, const News *second) {
    return first->pass != second->pass ? first->pass < second->pass : first->rank < second->rank;
}

static Table *meld(Table *first, Table *second) {
    if (!first || !second)
        return first ? first : second;
    Table *parent = comes_before(&second->news, &first->news) ? second : first;
    Table *child = parent == first ? second : first;
    child->news.previous = parent;
    child->news.sibling = parent->news.child;
    if (child->news.sibling)
        child->news.sibling->news.previous = child;
    parent->news.child = child;
    return parent;
}

/* Makes a table, which is not a root, the root of a heap of its own. */
static Table *detach(Table *table) {
    if (table) {
        News *news = &table->news, *previous = &news->previous->news;
        *(previous->child == table ? &previous->child : &previous->sibling) = news->sibling;
        if (news->sibling)
            news->sibling->news.previous = news->previous;
        news->previous = news->sibling = NULL;
    }
    return table;
}

/* Melds the children in pairs, and then the pairs from the last to the first. */
static Table *without_root(Table *root) {
    Table *pairs = NULL, *heap = NULL;
    while (root->news.child) {
        Table *first = detach(root->news.child), *pair = meld(first, detach(root->news.child));
        pair->news.sibling = pairs;
        pairs = pair;
    }
    while (pairs) {
        Table *pair = pairs;
        pairs = pair->news.sibling;
        pair->news.sibling = NULL;
        heap = meld(heap, pair);
    }
    return heap;
}

/* Runs. */

void end_run(Tables *tables, Table *owner) {
    Table *table = tables->running;
    if (table != owner)
        leave_table(tables);
    News *news = &table->news;
    if (news->is_pending && !news->is_in_heap) {
        news->is_in_heap = true;
        news->pass = news->pass > owner->current_pass ? news->pass : owner->current_pass;
        owner->best_news = meld(owner->best_news, table);
    } else if (news->previous) { /* Its rank may have fallen. */
        owner->best_news = meld(owner->best_news, detach(table));
    }
}

void leave_table(Tables *tables) {
    Table *table = tables->running, *caller = table->caller;
    tables->running = caller;
    if (table->status == TABLE_INCOMPLETE) {
        depend_on(caller, table);
        extend_agenda(&caller->agenda, table->agenda);
        caller->best_news = meld(caller->best_news, table->best_news);
    }
    table->agenda = (Agenda){0};
    table->best_news = NULL;
}

/* Gives the greatest number of calls that one of the readers makes. */
static uint32_t wake_readers(Memory *memory, const Tables *tables, Table *table, Agenda *agenda) {
    VariantSet *waiting = &table->waiting;
    uint32_t most_calls = 0;
    for (uint32_t at = 0; at < waiting->end; at = position_after(waiting, at)) {
        Table *reader = tables->items[small_integer_value(variant_at(waiting, at)->cells[0])];
        if (reader->status == TABLE_INCOMPLETE && !reader->is_due) {
            reader->is_due = true;
            reader->next_due = NULL;
            extend_agenda(agenda, (Agenda){reader, reader});
            most_calls = reader->bookmark_count > most_calls ? reader->bookmark_count : most_calls;
        }
    }
    variants_truncate(memory, waiting, 0);
    return most_calls;
}

/* Takes all the news of the best rank. A reader makes all its calls again, however little is new,
 * so one with many calls is worth running only for more news than that. */
static void take_news(Memory *memory, const Tables *tables, Table *leader) {
    enum { CALLS_FOR_EACH_NEWS = 8 };
    const News best = leader->best_news->news;
    uint32_t taken = 0, wanted = 0;
    leader->current_pass = best.pass;
    while (leader->best_news
           && (taken < wanted || !comes_before(&best, &leader->best_news->news))) {
        Table *table = leader->best_news;
        leader->best_news = without_root(table);
        table->news = (News){.pass = table->news.pass + 1};
        uint32_t worth = wake_readers(memory, tables, table, &leader->agenda) / CALLS_FOR_EACH_NEWS;
        wanted = worth > wanted ? worth : wanted;
        taken++;
    }
}

Table *take_due(Memory *memory, const Tables *tables, Table *leader) {
    while (!leader->agenda.first && leader->best_news)
        take_news(memory, tables, leader);
    Table *table = leader->agenda.first;
    if (table) {
        leader->agenda.first = table->next_due;
        table->is_due = false;
    }
    return table;
}
