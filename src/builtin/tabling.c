/* tabling.c: the bookkeeping under prelude/library/tabling.pl, which explains the method.
 *
 * The incomplete tables form a stack, as in Tarjan's search for strongly connected components.
 * One that depends on none below it is the leader of all above it, and they complete together.
 * Until then the leader runs whichever of them is due. Prolog knows a table by its number.
 */
#include "builtin/builtin.h"
#include "machine/agenda.h"
#include "machine/well_founded.h"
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
    tables->has_had_delays = false;
    tables->abolitions++;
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
    return lay_out_flat_key(&machine->heap, answer, key)
           || make_variant_key(&machine->heap, &machine->tables.ground, answer, AS_ANSWER, key);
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
    Term variables = variables_of_call(heap, &key);
    return unify_output(heap, arguments[1], make_small_integer(table->number))
           && unify_output(heap, arguments[2], variables)
           && unify_output(heap, arguments[3],
                           table->status == TABLE_UNEVALUATED ? ATOM_TRUE : ATOM_FALSE);
}

static bool builtin_table_is_complete(Machine *machine, const Term *arguments) {
    const Table *table = table_of(machine, arguments[0]);
    return table && table->status == TABLE_COMPLETE;
}

static bool builtin_table_known(Machine *machine, const Term *arguments) {
    Tables *tables = &machine->tables;
    VariantKey key;
    if (!make_variant_key(&machine->heap, &tables->ground, arguments[0], AS_CALL, &key))
        return false;
    const Variant *call = variants_find(&tables->calls, &key);
    return call && tables->items[call->note]->status != TABLE_UNEVALUATED
           && unify(&machine->heap, arguments[1], make_small_integer(call->note));
}

static bool enumerate_tables(Machine *machine, const Term *state) {
    Heap *heap = &machine->heap;
    Term number = state[0], wanted = state[1], call = state[2];
    const Table *table = table_of(machine, number);
    if (!table)
        return false;
    Term rest[] = {make_small_integer(table->number + 1), wanted, call};
    push_alternative(machine, enumerate_tables, rest, COUNT_OF(rest));
    return table->status != TABLE_UNEVALUATED
           && !variant_at(&machine->tables.calls, table->call_position)->is_withdrawn
           && unify(heap, wanted, number)
           && unify(heap, call, restore_call(heap, &machine->tables, table));
}

static bool builtin_table_call(Machine *machine, const Term *arguments) {
    return enumerate_tables(machine, (Term[]){make_small_integer(0), arguments[0], arguments[1]});
}

/* Running clauses. */

static inline void admit_arrivals(Machine *machine) {
    Tables *tables = &machine->tables;
    if (tables->arrivals.count > 0) {
        uint32_t count = tables->running->answers.count;
        variants_add_batch(&machine->heap.memory, &tables->running->answers, &tables->arrivals);
        if (tables->running->answers.count > count)
            note_news(tables->running, 0);
    }
}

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
    admit_arrivals(machine);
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
    if (tables->has_had_delays)
        decide_conditions(&machine->heap.memory, tables, leader);
    while (tables->newest_incomplete != leader->below) {
        Table *table = tables->newest_incomplete;
        complete_table(&machine->heap.memory, table);
        /* If it will outlive an exception, so must the tables in its rules. */
        if (table->conditional_count > 0 && table->number < tables->count_at_outermost)
            tables->count_at_outermost = tables->count;
        tables->newest_incomplete = table->below;
    }
}

/* A table that proves to depend on an older one leaves what is due to the leader of that. */
static bool builtin_table_next(Machine *machine, const Term *arguments) {
    Tables *tables = &machine->tables;
    Table *table = table_of(machine, arguments[0]);
    if (!table || table->status != TABLE_INCOMPLETE)
        return false;
    admit_arrivals(machine);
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
    due->has_run_again = true;
    return unify(&machine->heap, arguments[1], restore_call(&machine->heap, tables, due));
}

/* Adding answers. */

/* Any order gives the same answers, so other values may all rank alike. */
static double rank_of_value(Term mode, Term value) {
    double number = is_number(value) && !is_big_integer(value) ? number_to_double(value) : 0;
    return mode == ATOM_MIN ? number : mode == ATOM_MAX ? -number : 0;
}

static bool has_delays(const Machine *machine) {
    return machine->tables.has_had_delays
           && starts_with_own_delay(&machine->tables,
                                    current_delays(&machine->heap, &machine->globals));
}

/* Whoever has read an answer that proves true has it in a rule, and needs no news. */
static void add_answer_with_care(Machine *machine, Table *table, const VariantKey *key) {
    uint32_t count = table->answers.count;
    Variant *answer = variants_ensure(&machine->heap.memory, &table->answers, key);
    if (table->answers.count > count)
        note_news(table, 0);
    else if (!is_conditional(answer))
        return;
    if (has_delays(machine))
        add_rule(&machine->heap.memory, &machine->tables, answer,
                 current_delays(&machine->heap, &machine->globals));
    else if (is_conditional(answer))
        decide_answer(table, answer, TRUTH_TRUE);
}

static bool builtin_table_add(Machine *machine, const Term *arguments) {
    Table *table = machine->tables.running;
    VariantKey key;
    if (!table || !make_answer_key(machine, arguments[0], &key))
        return false;
    if (!machine->tables.has_had_delays
        && variants_put_off(&table->answers, &machine->tables.arrivals, &key))
        return true;
    admit_arrivals(machine);
    if (machine->tables.has_had_delays)
        add_answer_with_care(machine, table, &key);
    else if (variants_insert(&machine->heap.memory, &table->answers, &key))
        note_news(table, 0);
    return true;
}

static bool builtin_table_offer(Machine *machine, const Term *arguments) {
    Table *table = machine->tables.running;
    VariantKey key;
    return table && make_answer_key(machine, arguments[0], &key)
           && variants_insert(&machine->heap.memory, &table->offers, &key);
}

/* Equal parts of a sum all count, so a repeat is known by how it came about. A later run finds
 * something new only by reading. After two readers there is no telling, and the value decides. */
static bool builtin_table_offer_part(Machine *machine, const Term *arguments) {
    const Table *table = machine->tables.running;
    if (table && table->is_reading)
        return !table->has_nested_reader || builtin_table_offer(machine, arguments);
    return table && !table->has_run_again;
}

static bool builtin_table_best(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const Table *table = machine->tables.running;
    VariantKey key;
    if (!table || !make_answer_key(machine, arguments[0], &key))
        return false;
    const Variant *known = variants_find(&table->keys, &key);
    return known && unify_output(heap, arguments[1], restore_answer(machine, table, known->note));
}

static bool builtin_table_replace(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Table *table = machine->tables.running;
    VariantKey key;
    if (!table || !make_answer_key(machine, arguments[1], &key))
        return false;
    if (has_delays(machine)) { /* If it proved false, the answer that it replaced would be lost. */
        Term call = argument_of(restore_call(heap, &machine->tables, table), 1);
        return raise_permission_error(heap, "aggregate", "conditional_answer",
                                      make_indicator(heap, callable_functor(call)));
    }
    uint32_t position = table->answers.end;
    variants_append(&heap->memory, &table->answers, &key);
    note_news(table, rank_of_value(arguments[2], arguments[3]));
    if (!make_answer_key(machine, arguments[0], &key))
        return false;
    uint32_t count = table->keys.count;
    Variant *known = variants_ensure(&heap->memory, &table->keys, &key);
    if (table->keys.count == count)
        variant_at(&table->answers, known->note)->is_withdrawn = true;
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

/* A flat answer binds the variables of the call straight from its record. */
static inline bool unify_answer(Machine *machine, Term answer, const Table *table,
                                uint32_t position) {
    Heap *heap = &machine->heap;
    const Variant *record = variant_at(&table->answers, position);
    if (is_flat(record) && record->size == 1)
        return unify_immediate(heap, answer, record->cells[0]);
    if (!is_flat(record) || !has_functor(answer, FUNCTOR(ATOM_VAR, record->size)))
        return unify(heap, answer, restore_answer(machine, table, position));
    const Term *variable = arguments_of(answer), *end = record->cells + record->size;
    for (const Term *value = record->cells; value < end; value++)
        if (!unify_immediate(heap, *variable++, *value))
            return false;
    return true;
}

static bool read_further(Machine *machine, const Term *state);

static inline bool read_answers(Machine *machine, const Term *state, bool is_retry) {
    Table *table = table_of(machine, state[READER_TABLE]);
    if (!table)
        return false;
    const VariantSet *answers = &table->answers;
    uint32_t position =
        skip_withdrawn(answers, (uint32_t)small_integer_value(state[READER_POSITION]));
    if (position >= answers->end && table == machine->tables.running)
        admit_arrivals(machine);
    if (position >= answers->end) {
        int64_t bookmark = small_integer_value(state[READER_BOOKMARK]);
        if (table->status == TABLE_INCOMPLETE && machine->tables.running)
            wait_for_answers(&machine->heap, machine->tables.running, table);
        if (bookmark != NO_BOOKMARK && machine->tables.running)
            finish_reading(machine->tables.running, bookmark, position);
        return false;
    }
    Term answer = state[READER_ANSWER];
    uint32_t next = position_after(answers, position);
    if (table->status != TABLE_COMPLETE || skip_withdrawn(answers, next) < answers->end) {
        if (is_retry)
            keep_alternative(machine);
        else
            push_alternative(machine, read_further, state, READER_SIZE);
        machine->stack.choice->registers[READER_POSITION] = make_small_integer(next);
    }
    if (UNLIKELY(variant_at(answers, position)->note))
        add_delay(&machine->heap, &machine->globals, &machine->tables,
                  make_literal(table, position), answer);
    return unify_answer(machine, answer, table, position);
}

static bool read_further(Machine *machine, const Term *state) {
    return read_answers(machine, state, true);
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
                                 arguments[1], make_small_integer(bookmark)},
                        false);
}

/* Bookmarks need every run to make the same calls. So a negation that was delayed once is delayed
 * again, even if it is false by now, unless no bookmark can follow it. */
static bool builtin_table_negate(Machine *machine, const Term *arguments) {
    Tables *tables = &machine->tables;
    Table *table = table_of(machine, arguments[0]), *reader = tables->running;
    if (!table)
        return false;
    Term literal = make_literal(table, NO_ANSWER);
    Truth truth = truth_of_literal(tables, literal);
    if (reader && table->status == TABLE_INCOMPLETE) {
        if (truth == TRUTH_FALSE && (!table->is_negated || reader->is_reading))
            return false;
        table->is_negated = true;
        depend_on(reader, table);
    } else if (truth != TRUTH_UNDEFINED) {
        return truth == TRUTH_TRUE;
    }
    add_delay(&machine->heap, &machine->globals, tables, literal, ATOM_NIL);
    return true;
}

const Builtin tabling_builtins[] = {
    {"abolish_all_tables", 0, builtin_abolish_all_tables, DETERMINISTIC, "",
     "Forgets the answers of every tabled predicate."},
    {"$table_find", 4, builtin_table_find, DETERMINISTIC, "+Call, -Table, -Variables, -MustRun",
     "The table for the variants of Call."},
    {"$table_is_complete", 1, builtin_table_is_complete, DETERMINISTIC, "+Table",
     "Table has all its answers."},
    {"$table_known", 2, builtin_table_known, DETERMINISTIC, "+Call, -Table",
     "There is a table for the variants of Call."},
    {"$table_call", 2, builtin_table_call, NONDETERMINISTIC, "-Table, -Call",
     "Each table in turn."},
    {"$table_negate", 1, builtin_table_negate, DETERMINISTIC, "+Table",
     "Table has no answer, or that is left as a delay."},
    {"$table_begin", 1, builtin_table_begin, DETERMINISTIC, "+Table",
     "Makes Table the running one."},
    {"$table_next", 2, builtin_table_next, DETERMINISTIC, "+Table, -Call",
     "Makes the next table that is due the running one, or leaves Table and fails."},
    {"$table_add", 1, builtin_table_add, DETERMINISTIC, "+Answer",
     "Adds Answer to the running table, unless it is there."},
    {"$table_offer", 1, builtin_table_offer, DETERMINISTIC, "+Answer",
     "The running table is offered Answer for the first time."},
    {"$table_offer_part", 1, builtin_table_offer_part, DETERMINISTIC, "+Answer",
     "No earlier run of the running table found Answer in this way."},
    {"$table_best", 2, builtin_table_best, DETERMINISTIC, "+Key, -Answer",
     "The running table keeps Answer for Key."},
    {"$table_replace", 4, builtin_table_replace, DETERMINISTIC, "+Key, +Answer, +Mode, +Value",
     "Makes Answer the running table's only one for Key. Its first Mode and Value rank it."},
    {"$table_answer", 2, builtin_table_answer, NONDETERMINISTIC, "+Table, ?Answer",
     "Each answer in turn, with those that come meanwhile."},
    {0},
};
