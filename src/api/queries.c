/* queries.c: the client's queries, each with an allowance of its own (see machine/query.h). */
#include "api/api.h"
#include "builtin/streams.h"
#include <stdlib.h>
#include <string.h>

/* What is left of a query's limits. */
typedef struct {
    int64_t measures[MEASURE_COUNT];
    uint64_t output_bytes;
} Allowance;

struct HornletQuery {
    Hornlet *engine;
    HornletQuery *older;
    Query query;
    Allowance left;
    int64_t input, output; /* The numbers of its current streams, while it is paused or waits. */
    int older_interrupts;  /* They wait until the older query can go on. */
};

static int64_t amount_or_never(double amount) {
    return amount > 0 && amount < (double)NEVER ? (int64_t)amount : NEVER;
}

static Allowance full_allowance(const HornletLimits *limits) {
    return (Allowance){{[INFERENCES] = amount_or_never((double)limits->inferences),
                        [TIME] = amount_or_never(limits->seconds * 1e6)},
                       limits->output_bytes > 0 ? limits->output_bytes : UINT64_MAX};
}

static bool is_suspended(const HornletQuery *query) {
    return query->query.outcome == OUTCOME_PAUSED || query->query.outcome == OUTCOME_WAITING;
}

/* A query may stop inside with_output_to/2, which must not capture a newer query's output. */
static void put_streams_aside(HornletQuery *query, Streams *streams) {
    query->input = streams->input->number;
    query->output = streams->output->number;
    streams->input = streams->user_input;
    streams->output = streams->user_output;
}

static void take_streams_back(const HornletQuery *query, Streams *streams) {
    Stream *input = streams_find_number(streams, query->input);
    Stream *output = streams_find_number(streams, query->output);
    streams->input = input ? input : streams->user_input;
    streams->output = output ? output : streams->user_output;
}

/* The machine runs only between these two. */

static void enter(HornletQuery *query, int64_t slice) {
    Machine *machine = query->engine->machine;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        limit_run(machine, measure, query->left.measures[measure]);
    limit_output(&machine->streams, query->left.output_bytes);
    if (is_suspended(query))
        take_streams_back(query, &machine->streams);
    start_slice(machine, slice);
    query->engine->activity = RUNNING;
}

static void leave(HornletQuery *query) {
    Machine *machine = query->engine->machine;
    streams_flush_standard(&machine->streams);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        query->left.measures[measure] = lift_run_limit(machine, measure);
    query->left.output_bytes = lift_output_limit(&machine->streams);
    if (!is_suspended(query))
        end_abort(machine);
    query->engine->activity = IDLE;
}

/* Opening. */

typedef struct {
    HornletQuery *query;
    Action *make_goal;
    const void *request;
} Opening;

static Term start_query(Hornlet *engine, const void *request) {
    const Opening *opening = request;
    Machine *machine = engine->machine;
    if (streams_trim_input(&machine->streams)) /* The stacks may have what that frees. */
        set_memory_limit(machine, machine->budget.memory_limit);
    Term goal = opening->make_goal(engine, opening->request);
    if (goal != NO_TERM)
        opening->query->query = query_open(machine, goal);
    return goal;
}

static HornletQuery *open_query(Hornlet *engine, Action *make_goal, const void *request) {
    HornletQuery *query = engine->activity == IDLE ? malloc(sizeof *query) : NULL;
    if (!query || guarded(engine, start_query, &(Opening){query, make_goal, request}) == NO_TERM) {
        free(query);
        return NULL;
    }
    query->older_interrupts = engine->machine->limits.interrupts;
    engine->machine->limits.interrupts = 0;
    query->engine = engine;
    query->older = engine->newest;
    query->left = full_allowance(&engine->limits);
    return engine->newest = query;
}

static Term goal_in_user(Hornlet *engine, const void *handle) {
    Term goal = term_of(engine, *(const HornletTerm *)handle);
    return goal != NO_TERM ? make_pair(&engine->machine->heap, ATOM_COLON, ATOM_USER, goal) : goal;
}

HornletQuery *hornlet_open(Hornlet *engine, HornletTerm goal) {
    return open_query(engine, goal_in_user, &goal);
}

static Term goal_from_text(Hornlet *engine, const void *text) {
    Heap *heap = &engine->machine->heap;
    return MAKE_UPCALL(heap, CALL_TEXT, make_string(heap, repaired_text(&heap->memory, text)),
                       make_variable(heap));
}

HornletQuery *hornlet_open_text(Hornlet *engine, const char *goal) {
    return open_query(engine, goal_from_text, goal);
}

static Term command_goal(Hornlet *engine, const void *request) {
    Heap *heap = &engine->machine->heap;
    ARRAY(Term) words = {0};
    for (const char *const *word = request; *word; word++)
        ARRAY_PUSH(&heap->memory, words, system_atom(heap, *word));
    return MAKE_UPCALL(heap, MAIN, make_list(heap, words.items, words.count, ATOM_NIL));
}

HornletQuery *hornlet_open_command(Hornlet *engine, const char *const *arguments) {
    return open_query(engine, command_goal, arguments);
}

/* Running. */

static Term *error_place(Hornlet *engine) {
    return &engine->machine->globals.handles.cells[engine->error - 1];
}

static Term keep_ball(Hornlet *engine, const void *request) {
    (void)request;
    Machine *machine = engine->machine;
    *error_place(engine) = restore_term(&machine->heap, machine->exception.ball);
    keep_from_backtracking(&machine->heap);
    return ATOM_TRUE;
}

static HornletStatus refuse(Hornlet *engine, Term reason) {
    *error_place(engine) = reason;
    return HORNLET_ERROR;
}

HornletStatus hornlet_next_slice(HornletQuery *query, uint64_t inferences) {
    static const HornletStatus statuses[] = {
        [OUTCOME_SUCCEEDED] = HORNLET_TRUE,  [OUTCOME_FAILED] = HORNLET_FALSE,
        [OUTCOME_THREW] = HORNLET_ERROR,     [OUTCOME_HALTED] = HORNLET_HALTED,
        [OUTCOME_LIMITED] = HORNLET_LIMITED, [OUTCOME_PAUSED] = HORNLET_PAUSED,
        [OUTCOME_WAITING] = HORNLET_WAITING};
    if (!query)
        return HORNLET_ERROR;
    Hornlet *engine = query->engine;
    if (engine->activity != IDLE || engine->newest != query)
        return refuse(engine, OUT_OF_TURN);
    if (query->query.outcome < OUTCOME_FAILED) {
        enter(query, inferences < (uint64_t)NEVER ? (int64_t)inferences : NEVER);
        query_run(engine->machine, &query->query);
        leave(query);
        if (is_suspended(query))
            put_streams_aside(query, &engine->machine->streams);
        if (query->query.outcome == OUTCOME_THREW
            && !(engine->machine->exception.ball && guarded(engine, keep_ball, NULL)))
            refuse(engine, OUT_OF_MEMORY);
    }
    return statuses[query->query.outcome];
}

HornletStatus hornlet_next(HornletQuery *query) { return hornlet_next_slice(query, UINT64_MAX); }

static Term error_term(Hornlet *engine, const void *request) {
    (void)request;
    Heap *heap = &engine->machine->heap;
    Term error = *error_place(engine);
    if (error != OUT_OF_TURN && error != OUT_OF_MEMORY)
        return error;
    Term formal = error == OUT_OF_MEMORY
                      ? BUILD(heap, "resource_error", atom_named(heap, "memory"))
                      : BUILD(heap, "permission_error", atom_named(heap, "run"),
                              atom_named(heap, "query"), atom_named(heap, "out_of_turn"));
    return make_pair(heap, ATOM_ERROR, formal, make_variable(heap));
}

HornletTerm hornlet_error(Hornlet *engine) { return handle_on(engine, error_term, NULL); }

int hornlet_exit_status(const Hornlet *engine) { return engine->machine->limits.exit_status; }

const char *hornlet_exceeded_limit(const Hornlet *engine) {
    return engine->machine->limits.exceeded;
}

typedef struct {
    Term goal;
    const char *name;
} VariableRequest;

static Term find_variable(Hornlet *engine, const void *request) {
    const VariableRequest *wanted = request;
    if (!has_functor(wanted->goal, UPCALL(CALL_TEXT)))
        return NO_TERM;
    for (Term list = argument_of(wanted->goal, 1); is_list_cell(list); list = tail_of(list))
        if (is_atom_named(&engine->machine->heap, argument_of(head_of(list), 0), wanted->name))
            return argument_of(head_of(list), 1);
    return NO_TERM;
}

HornletTerm hornlet_variable(HornletQuery *query, const char *name) {
    if (!query)
        return HORNLET_NO_TERM;
    return handle_on(query->engine, find_variable,
                     &(VariableRequest){query_goal(&query->query), name});
}

/* Closing. */

/* The cleanups get a fresh allowance, since it may be a limit that calls for them. */
static Term close_newest(Hornlet *engine, const void *request) {
    (void)request;
    engine->newest->left = full_allowance(&engine->limits);
    enter(engine->newest, NEVER);
    end_abort(engine->machine);
    query_close(engine->machine, &engine->newest->query);
    return ATOM_TRUE;
}

static void free_newest(Hornlet *engine) {
    HornletQuery *query = engine->newest;
    engine->newest = query->older;
    free(query);
}

void hornlet_close(HornletQuery *query) {
    if (!query || query->engine->activity != IDLE)
        return;
    Hornlet *engine = query->engine;
    for (const HornletQuery *older = query->older; engine->newest != older; free_newest(engine)) {
        guarded(engine, close_newest, NULL);
        leave(engine->newest);
        engine->machine->limits.interrupts = engine->newest->older_interrupts;
    }
}

void free_queries(Hornlet *engine) {
    while (engine->newest)
        free_newest(engine);
}

HornletStatus solve_once(Hornlet *engine, Action *make_goal, const void *request) {
    HornletQuery *query = open_query(engine, make_goal, request);
    if (!query)
        return refuse(engine, engine->activity == IDLE ? OUT_OF_MEMORY : OUT_OF_TURN);
    HornletStatus status = hornlet_next(query);
    hornlet_close(query);
    return status;
}

/* Explaining a limit. */

static Term report_goal(Hornlet *engine, const void *request) {
    (void)engine, (void)request;
    return ATOM_REPORT_LOOP;
}

/* The prelude runs the program's goal again with no effects. These limits hold even if it errs. */
void hornlet_report_loop(Hornlet *engine) {
    Machine *machine = engine->machine;
    const char *exceeded = machine->limits.exceeded;
    if (!exceeded || (strcmp(exceeded, "time") != 0 && strcmp(exceeded, "inference") != 0))
        return;
    engine->limits = (HornletLimits){.seconds = 2, .output_bytes = 4096};
    machine->limits.is_quiet = true;
    machine->streams.standard[STANDARD_OUTPUT].muted = true;
    sandbox_close(&machine->streams);
    hornlet_next(open_query(engine, report_goal, NULL));
}

/* Collecting between queries, inside one that never runs. */

static Term idle_goal(Hornlet *engine, const void *request) {
    (void)engine, (void)request;
    return ATOM_TRUE;
}

static Term collect_garbage(Hornlet *engine, const void *request) {
    (void)request;
    collect_if_due(engine->machine);
    return ATOM_TRUE;
}

void collect_while_idle(Hornlet *engine) {
    HornletQuery *query =
        is_collection_due(engine->machine) ? open_query(engine, idle_goal, NULL) : NULL;
    if (query)
        guarded(engine, collect_garbage, NULL);
    hornlet_close(query);
}

/* Consulting. */

typedef struct {
    const char *name, *text;
} Source;

static Term loading_goal(Hornlet *engine, const void *request) {
    Heap *heap = &engine->machine->heap;
    const Source *source = request;
    Term name = system_atom(heap, source->name);
    return MAKE_UPCALL(heap, LOAD_FOR_CLIENT,
                       source->text
                           ? BUILD(heap, "text", name,
                                   make_string(heap, repaired_text(&heap->memory, source->text)))
                           : BUILD(heap, "file", name));
}

HornletStatus hornlet_consult_file(Hornlet *engine, const char *path) {
    return solve_once(engine, loading_goal, &(Source){path, NULL});
}

HornletStatus hornlet_consult_text(Hornlet *engine, const char *name, const char *text) {
    return solve_once(engine, loading_goal, &(Source){name, text});
}
