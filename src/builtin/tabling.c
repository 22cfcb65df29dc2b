/* tabling.c: the bookkeeping under prelude/library/tabling.pl, which explains the method.
 *
 * The incomplete tables form a stack, as in Tarjan's search for strongly connected components.
 * One that depends on none below it is the leader of all above it, and they complete together.
 * Until then the leader runs whichever of them is due. Prolog knows a table by its number.
 */
#include "builtin/builtin.h"
#include "machine/agenda.h"
#include "number/rational.h"

/* The state of a reader's choice point. */
enum { READER_MARK, READER_TABLE, READER_POSITION, READER_ANSWER, READER_BOOKMARK, READER_SIZE };
enum { NO_BOOKMARK = -1 };
#define MARK_OF_READER make_small_integer(SMALL_INTEGER_MIN)

/* NULL if there is none. */
static Table *table_of(const Machine *machine, Term number) {
    return is_small_integer(number) && (uint64_t)small_integer_value(number) < machine->tables.count
               ? machine->tables.items[small_integer_value(number)]
               : NULL;
}

/* Tables that are still being read stay, but no new call finds them. */
static void abolish_tables(Machine *machine) {
    Tables *tables = &machine->tables;
    uint32_t kept = 0;
    for (const Choice *choice = machine->stack.choice; choice; choice = choice->previous) {
        if (choice->alternative == machine->routines.retry_builtin && choice->count == READER_SIZE
            && choice->registers[READER_MARK] == MARK_OF_READER) {
            const Table *table = table_of(machine, choice->registers[READER_TABLE]);
            kept = table && table->number >= kept ? table->number + 1 : kept;
        }
    }
    tables_truncate(&machine->heap.memory, tables, kept);
    for (uint32_t at = 0; at < tables->calls.end; at = position_after(&tables->calls, at))
        variant_at(&tables->calls, at)->is_withdrawn = true;
    tables->are_obsolete = false;
}

static bool builtin_abolish_all_tables(Machine *machine, const Term *arguments) {
    (void)arguments;
    machine->tables.are_obsolete = machine->tables.count > 0;
    if (machine->tables.are_obsolete && !machine->tables.running)
        abolish_tables(machine);
    return true;
}

/* Tables and stacks grow together here, and the stacks are otherwise measured only now and then.
 * Some room must remain, since every running table catches the resource error on its way out. */
static void measure_stacks(Machine *machine) {
    enum { HEADROOM_BYTES = 1 << 20 };
    machine->heap.memory.stack_bytes = stacks_in_use(machine) + HEADROOM_BYTES;
}

static inline bool make_answer_key(Machine *machine, Term answer, VariantKey *key) {
    return make_variant_key(&machine->heap, &machine->tables.ground, answer, AS_ANSWER, key);
}

/* Code outside the tables gets an answer that it may change, but for what a call put into it. */
static inline Term restore_answer(Machine *machine, const Table *table, uint32_t position) {
    return restore_variant(&machine->heap, &machine->tables.ground,
                           variant_at(&table->answers, position),
                           machine->tables.running ? SHARE_ALL : SHARE_PARTS_OF_CALLS);
}

static bool builtin_table_find(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    VariantKey key;
    if (machine->tables.are_obsolete && !machine->tables.running)
        abolish_tables(machine);
    if (machine->tables.running) {
        measure_stacks(machine);
    } else {
        machine->tables.count_at_outermost = machine->tables.count;
        machine->tables.nodes_at_outermost = machine->tables.ground.nodes.end;
    }
    if (!make_variant_key(heap, &machine->tables.ground, arguments[0], AS_CALL, &key))
        return false;
    const Table *table = ensure_table(&heap->memory, &machine->tables, &key);
    /* Only its own query can finish it, and its answers so far would pass for all. */
    if (table->status == TABLE_INCOMPLETE && table->depth < machine->tables.suspended_count)
        return raise_permission_error(heap, "access", "incomplete_table", arguments[0]);
    Term variables =
        key.variable_count == 0 ? ATOM_NIL
        : key.variable_count == 1
            ? key.variables[0]
            : make_compound(heap, FUNCTOR(ATOM_VAR, key.variable_count), key.variables);
    return unify(heap, arguments[1], make_small_integer(table->number))
           && unify(heap, arguments[2], variables)
           && unify(heap, arguments[3],
                    table->status == TABLE_UNEVALUATED ? ATOM_TRUE : ATOM_FALSE);
}

static bool builtin_table_is_complete(Machine *machine, const Term *arguments) {
    const Table *table = table_of(machine, arguments[0]);
    return table && table->status == TABLE_COMPLETE;
}

/* Running clauses. */

static void start_run(Tables *tables, Table *table) {
    tables->running = table;
    table->is_reading = false;
    table->next_bookmark = 0;
}

static bool builtin_table_begin(Machine *machine, const Term *arguments) {
    Tables *tables = &machine->tables;
    Table *table = table_of(machine, arguments[0]);
    if (!table || table->status != TABLE_UNEVALUATED)
        return false;
    table->status = TABLE_INCOMPLETE;
    table->level = machine->stack.choice;
    table->caller = tables->running;
    table->below = tables->newest_incomplete;
    table->depth = table->lowest_depth = table->below ? table->below->depth + 1 : 0;
    tables->newest_incomplete = table;
    if (table->number < tables->count_at_outermost) /* It will outlive an exception. */
        tables->nodes_at_outermost = UINT32_MAX;
    start_run(tables, table);
    return true;
}

static void complete_component(Machine *machine, const Table *leader) {
    Tables *tables = &machine->tables;
    for (; tables->newest_incomplete != leader->below;
         tables->newest_incomplete = tables->newest_incomplete->below)
        complete_table(&machine->heap.memory, tables->newest_incomplete);
}

/* A table that proves to depend on an older one leaves what is due to the leader of that. */
static bool builtin_table_next(Machine *machine, const Term *arguments) {
    Tables *tables = &machine->tables;
    Table *table = table_of(machine, arguments[0]);
    if (!table || table->status != TABLE_INCOMPLETE)
        return false;
    end_run(tables, table);
    bool is_leader = table->lowest_depth == table->depth;
    Table *due = is_leader ? take_due(&machine->heap.memory, tables, table) : NULL;
    if (!due) {
        if (is_leader)
            complete_component(machine, table);
        leave_table(tables);
        return false;
    }
    if (due != table) {
        due->caller = table;
        due->level = table->level;
    }
    start_run(tables, due);
    return unify(&machine->heap, arguments[1],
                 restore_variant(&machine->heap, &tables->ground,
                                 variant_at(&tables->calls, due->call_position), SHARE_ALL));
}

/* Adding answers. */

static void append_answer(Machine *machine, Table *table, const VariantKey *answer, double rank) {
    variants_add(&machine->heap.memory, &table->answers, answer);
    note_news(table, rank);
}

/* Any order gives the same answers, so other values may all rank alike. */
static double rank_of_value(Term mode, Term value) {
    double number = is_number(value) && !is_big_integer(value) ? number_to_double(value) : 0;
    return mode == ATOM_MIN ? number : mode == ATOM_MAX ? -number : 0;
}

static bool builtin_table_add(Machine *machine, const Term *arguments) {
    Table *table = machine->tables.running;
    VariantKey key;
    if (!table || !make_answer_key(machine, arguments[0], &key))
        return false;
    if (!variants_find(&table->answers, &key))
        append_answer(machine, table, &key, 0);
    return true;
}

static bool builtin_table_offer(Machine *machine, const Term *arguments) {
    Table *table = machine->tables.running;
    VariantKey key;
    return table && make_answer_key(machine, arguments[0], &key)
           && !variants_find(&table->offers, &key)
           && variants_add(&machine->heap.memory, &table->offers, &key);
}

static bool builtin_table_best(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const Table *table = machine->tables.running;
    VariantKey key;
    if (!table || !make_answer_key(machine, arguments[0], &key))
        return false;
    const Variant *known = variants_find(&table->keys, &key);
    return known && unify(heap, arguments[1], restore_answer(machine, table, known->note));
}

static bool builtin_table_replace(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Table *table = machine->tables.running;
    VariantKey key;
    if (!table || !make_answer_key(machine, arguments[1], &key))
        return false;
    uint32_t position = table->answers.end;
    append_answer(machine, table, &key, rank_of_value(arguments[2], arguments[3]));
    if (!make_answer_key(machine, arguments[0], &key))
        return false;
    Variant *known = variants_find(&table->keys, &key);
    if (known)
        variant_at(&table->answers, known->note)->is_withdrawn = true;
    else
        known = variants_add(&heap->memory, &table->keys, &key);
    known->note = position;
    return true;
}

/* Reading answers. */

static uint32_t skip_withdrawn(const VariantSet *set, uint32_t position) {
    while (position < set->end && variant_at(set, position)->is_withdrawn)
        position = position_after(set, position);
    return position;
}

/* If no answer led on to another incomplete table, none of them need be read again. */
static void finish_reading(Table *reader, int64_t bookmark, uint32_t position) {
    reader->is_reading = false;
    if (!reader->has_nested_reader && bookmark < reader->bookmark_count)
        reader->bookmarks[bookmark].position = position;
}

static bool read_answers(Machine *machine, const Term *state) {
    Table *table = table_of(machine, state[READER_TABLE]);
    if (!table)
        return false;
    const VariantSet *answers = &table->answers;
    uint32_t position =
        skip_withdrawn(answers, (uint32_t)small_integer_value(state[READER_POSITION]));
    if (position >= answers->end) {
        int64_t bookmark = small_integer_value(state[READER_BOOKMARK]);
        if (table->status == TABLE_INCOMPLETE && machine->tables.running)
            wait_for_answers(&machine->heap, machine->tables.running, table);
        if (bookmark != NO_BOOKMARK && machine->tables.running)
            finish_reading(machine->tables.running, bookmark, position);
        return false;
    }
    Term answer = state[READER_ANSWER];
    uint32_t next = skip_withdrawn(answers, position_after(answers, position));
    if (next < answers->end || table->status != TABLE_COMPLETE) {
        Term rest[] = {MARK_OF_READER, state[READER_TABLE], make_small_integer(next), answer,
                       state[READER_BOOKMARK]};
        push_alternative(machine, read_answers, rest, READER_SIZE);
    }
    return unify(&machine->heap, answer, restore_answer(machine, table, position));
}

/* The calls that do not follow an answer of an incomplete table come in the same order in every
 * run, so counting them tells which is which. */
static int64_t take_bookmark(Machine *machine, Table *reader, const Table *table) {
    reader->has_nested_reader = reader->is_reading;
    if (reader->is_reading)
        return NO_BOOKMARK;
    uint32_t index = reader->next_bookmark;
    if (index == 0 && reader->interruptions != machine->tables.interruptions) {
        reader->interruptions = machine->tables.interruptions;
        reader->bookmark_count = 0;
    }
    if (index >= reader->bookmark_count || reader->bookmarks[index].table != table->number) {
        if (index == reader->bookmark_capacity) {
            reader->bookmarks =
                memory_resize_charged(&machine->heap.memory, reader->bookmarks,
                                      index * sizeof(Bookmark), (2 * index + 2) * sizeof(Bookmark));
            reader->bookmark_capacity = 2 * index + 2;
        }
        reader->bookmarks[index] = (Bookmark){table->number, 0};
        reader->bookmark_count = index + 1;
    }
    reader->is_reading = true;
    return reader->next_bookmark++;
}

static bool builtin_table_answer(Machine *machine, const Term *arguments) {
    Table *table = table_of(machine, arguments[0]), *reader = machine->tables.running;
    int64_t bookmark = NO_BOOKMARK;
    if (table && reader && table->status == TABLE_INCOMPLETE) {
        depend_on(reader, table);
        bookmark = take_bookmark(machine, reader, table);
    }
    uint32_t position = bookmark == NO_BOOKMARK ? 0 : reader->bookmarks[bookmark].position;
    return read_answers(machine,
                        (Term[]){MARK_OF_READER, arguments[0], make_small_integer(position),
                                 arguments[1], make_small_integer(bookmark)});
}

const Builtin tabling_builtins[] = {
    {"abolish_all_tables", 0, builtin_abolish_all_tables, DETERMINISTIC, "",
     "Forgets the answers of every tabled predicate."},
    {"$table_find", 4, builtin_table_find, DETERMINISTIC, "+Call, -Table, -Variables, -MustRun",
     "The table for the variants of Call."},
    {"$table_is_complete", 1, builtin_table_is_complete, DETERMINISTIC, "+Table",
     "Table has all its answers."},
    {"$table_begin", 1, builtin_table_begin, DETERMINISTIC, "+Table",
     "Makes Table the running one."},
    {"$table_next", 2, builtin_table_next, DETERMINISTIC, "+Table, -Call",
     "Makes the next table that is due the running one, or leaves Table and fails."},
    {"$table_add", 1, builtin_table_add, DETERMINISTIC, "+Answer",
     "Adds Answer to the running table, unless it is there."},
    {"$table_offer", 1, builtin_table_offer, DETERMINISTIC, "+Answer",
     "The running table is offered Answer for the first time."},
    {"$table_best", 2, builtin_table_best, DETERMINISTIC, "+Key, -Answer",
     "The running table keeps Answer for Key."},
    {"$table_replace", 4, builtin_table_replace, DETERMINISTIC, "+Key, +Answer, +Mode, +Value",
     "Makes Answer the running table's only one for Key. Its first Mode and Value rank it."},
    {"$table_answer", 2, builtin_table_answer, NONDETERMINISTIC, "+Table, ?Answer",
     "Each answer in turn, with those that come meanwhile."},
    {0},
};
