/* limits.c: finding out which limit has expired, and when to look again.
 *
 * Nothing here runs while no limit is set. A time limit costs one signal, if the client has a
 * timer. Otherwise, and for inferences, attention.c looks at `next_look` on every call.
 */
#include "machine/engine.h"
#include "platform/platform.h"

enum { KIND, EXPIRY };
enum { HOLD = ATOM_NIL, STRUCK = ATOM_NIL };
enum { CALLS_BETWEEN_LOOKS = 1024 };
enum { HANDLER_MICROSECONDS = 500000 }; /* For a program that catches Ctrl-C to tidy up in. */

/* How long a hold can delay the end of the run or of a slice. An update takes far less. */
static const int64_t grace[MEASURE_COUNT] = {[INFERENCES] = 100000, [TIME] = 50000};

static int64_t read_measure(const Machine *machine, Measure measure) {
    return measure == TIME ? platform_microseconds() : (int64_t)machine->inferences;
}

static int64_t from_now(const Machine *machine, Measure measure, int64_t amount) {
    int64_t now = read_measure(machine, measure);
    return amount < NEVER - now ? now + amount : NEVER;
}

static void note_change(Machine *machine) {
    machine->limits.have_changed = true;
    request_attention(&machine->heap);
}

void interrupt_machine(Machine *machine) {
    machine->limits.interrupts = machine->limits.interrupts > 0 ? 2 : 1;
    note_change(machine);
}

void end_abort(Machine *machine) {
    machine->limits.abort_again = NEVER;
    machine->limits.is_abort_final = false;
    machine->limits.interrupt_mode = INTERRUPT_ABORTS;
}

void set_interrupt_mode(Machine *machine, InterruptMode mode) {
    machine->limits.interrupt_mode = mode;
    note_change(machine);
}

void ring_timer(Machine *machine) { note_change(machine); }

/* The list of limits and holds. */

static Term *list_cell(const Machine *machine) {
    return arguments_of(find_holder(&machine->heap, &machine->globals, machine->limits.list_name));
}

Term limits_in_force(const Machine *machine) { return *list_cell(machine); }

static void add_innermost(Machine *machine, Term item) {
    Term *list = list_cell(machine);
    heap_assign(&machine->heap, list, make_list_cell(&machine->heap, item, *list));
}

static LimitKind kind_of(Term limit) {
    return (LimitKind)small_integer_value(arguments_of(limit)[KIND]);
}

static Measure measure_of(Term limit) {
    return kind_of(limit) == LIMIT_INFERENCES ? INFERENCES : TIME;
}

/* The expiry is overwritten without a trace on the trail: a limit that has struck stays so. */
void renew_limit(Machine *machine, Term limit, int64_t amount) {
    arguments_of(limit)[EXPIRY] = make_small_integer(from_now(machine, measure_of(limit), amount));
    note_change(machine);
}

Term impose_limit(Machine *machine, LimitKind kind, int64_t amount) {
    Term limit = BUILD(&machine->heap, "limit", make_small_integer(kind), STRUCK);
    add_innermost(machine, limit);
    renew_limit(machine, limit, amount);
    return limit;
}

static const char *ball_name(Term limit) {
    return measure_of(limit) == TIME ? "time_limit_exceeded" : "inference_limit_exceeded";
}

bool has_struck(const Machine *machine, Term ball) {
    for (Term list = *list_cell(machine); list != ATOM_NIL; list = tail_of(list))
        if (head_of(list) != HOLD && arguments_of(head_of(list))[EXPIRY] == STRUCK
            && is_atom_named(&machine->heap, ball, ball_name(head_of(list))))
            return true;
    return false;
}

void hold_interruptions(Machine *machine) { add_innermost(machine, HOLD); }

void lift_innermost(Machine *machine) {
    Term *list = list_cell(machine);
    if (*list == ATOM_NIL)
        return;
    if (head_of(*list) != HOLD || machine->limits.is_overdue)
        note_change(machine);
    heap_assign(&machine->heap, list, tail_of(*list));
}

Term exchange_limits(Machine *machine, Term list) {
    Term old = *list_cell(machine);
    if (list != old)
        heap_assign(&machine->heap, list_cell(machine), list);
    note_change(machine);
    return old;
}

/* Looking at them all. */

typedef struct {
    int64_t now[MEASURE_COUNT];
    int64_t next[MEASURE_COUNT]; /* The nearest expiry that is still to come. */
    Term striking;               /* The outermost limit that has expired and is not held back. */
    bool is_held;                /* There is a hold. */
    bool is_overdue;             /* Something has expired, and has to wait. */
    const char *exceeded;        /* A limit of the run. */
    bool is_slice_over, is_aborted;
} Survey;

/* Whether something that expires then strikes now, given how long it can be kept waiting. */
static bool strikes(Survey *survey, Measure measure, int64_t expiry, int64_t delay) {
    int64_t lateness = survey->now[measure] - expiry;
    if (lateness <= 0 && expiry < survey->next[measure])
        survey->next[measure] = expiry;
    survey->is_overdue |= lateness > 0;
    return lateness > delay;
}

static Survey survey_limits(const Machine *machine) {
    const Limits *limits = &machine->limits;
    Survey survey = {.now = {read_measure(machine, INFERENCES), read_measure(machine, TIME)},
                     .next = {NEVER, NEVER}};
    for (Term list = *list_cell(machine); list != ATOM_NIL; list = tail_of(list)) {
        Term item = head_of(list);
        survey.is_held |= item == HOLD;
        if (item == HOLD || arguments_of(item)[EXPIRY] == STRUCK)
            continue;
        int64_t delay = survey.is_held && kind_of(item) != LIMIT_INSISTENT ? NEVER : 0;
        int64_t expiry = small_integer_value(arguments_of(item)[EXPIRY]);
        if (strikes(&survey, measure_of(item), expiry, delay))
            survey.striking = item;
    }
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (strikes(&survey, measure, limits->run_end[measure], survey.is_held * grace[measure]))
            survey.exceeded = measure == TIME ? "time" : "inference";
    survey.is_slice_over =
        strikes(&survey, INFERENCES, limits->slice_end, survey.is_held * grace[INFERENCES]);
    bool is_unheeded = strikes(&survey, TIME, limits->abort_again, survey.is_held * NEVER);
    int presses = limits->interrupts + (limits->abort_again != NEVER);
    survey.is_aborted =
        is_unheeded || (limits->interrupts > 0 && presses > (survey.is_held ? 1 : 0));
    survey.is_overdue |= limits->interrupts > 0;
    return survey;
}

static void set_timer(Limits *limits, int64_t now, int64_t deadline) {
    if (limits->signals.set_timer && (deadline != NEVER || limits->is_timer_set))
        limits->signals.set_timer(limits->signals.context,
                                  deadline != NEVER ? (double)(deadline - now + 1) / 1e6 : -1);
    limits->is_timer_set = deadline != NEVER;
    limits->polls_clock = limits->is_timer_set && !limits->signals.set_timer;
}

/* Failure or a ball can lift a limit or a hold unannounced. So while calls are counted at all, the
 * next look is never far off. */
static void plan_next_look(Limits *limits, const Survey *survey) {
    set_timer(limits, survey->now[TIME], survey->next[TIME]);
    int64_t next = survey->next[INFERENCES], soon = survey->now[INFERENCES] + CALLS_BETWEEN_LOOKS;
    bool counts_calls = next != NEVER || limits->polls_clock || survey->is_overdue;
    limits->next_look = counts_calls ? (uint64_t)(next < soon ? next : soon) : UINT64_MAX;
    if (limits->interrupt_mode == INTERRUPT_ASKS_WHILE_TRACING)
        limits->next_look = 0;
    limits->is_overdue = survey->is_overdue;
    limits->is_slice_over = survey->is_slice_over;
}

static void enforce_output_limit(Machine *machine) {
    if (machine->streams.output_bytes > machine->streams.output_limit)
        stop_at_limit(machine, "output");
}

bool take_question(Machine *machine) {
    Limits *limits = &machine->limits;
    if (limits->interrupts != 1 || limits->interrupt_mode == INTERRUPT_ABORTS
        || limits->abort_again != NEVER || !survey_limits(machine).is_aborted)
        return false;
    limits->interrupts = 0;
    set_interrupt_mode(machine, INTERRUPT_ABORTS);
    return true;
}

Term take_interruption(Machine *machine) {
    Limits *limits = &machine->limits;
    enforce_output_limit(machine);
    if (!limits->have_changed && machine->inferences <= limits->next_look)
        return NO_TERM;
    limits->have_changed = false; /* First, so that a signal from now on is not missed. */
    Survey survey = survey_limits(machine);
    if (survey.exceeded)
        stop_at_limit(machine, survey.exceeded);
    plan_next_look(limits, &survey);
    if (!survey.is_aborted && survey.striking == NO_TERM)
        return NO_TERM;
    note_change(machine); /* The ball will lift some limits. */
    if (survey.is_aborted) {
        limits->interrupts = 0;
        limits->is_abort_final = limits->abort_again != NEVER;
        limits->abort_again = survey.now[TIME] + HANDLER_MICROSECONDS;
        return ATOM_ABORTED;
    }
    arguments_of(survey.striking)[EXPIRY] = STRUCK;
    return atom_named(&machine->heap, ball_name(survey.striking));
}

bool is_interruption_due(Machine *machine) {
    Limits *limits = &machine->limits;
    if (!limits->have_changed && !limits->polls_clock && !limits->is_overdue)
        return false;
    Survey survey = survey_limits(machine);
    bool is_due = survey.exceeded || survey.is_aborted || survey.striking != NO_TERM;
    if (is_due) /* With no timer, nothing else tells take_interruption to look. */
        limits->have_changed = true;
    return is_due;
}

/* Limits of the run. */

void limit_run(Machine *machine, Measure measure, int64_t amount) {
    Limits *limits = &machine->limits;
    int64_t end = amount != NEVER ? from_now(machine, measure, amount) : NEVER;
    if (end >= limits->run_end[measure])
        return;
    limits->run_end[measure] = end;
    if (measure == TIME && limits->signals.set_watchdog)
        limits->signals.set_watchdog(limits->signals.context, (double)amount / 1e6);
    note_change(machine);
}

int64_t lift_run_limit(Machine *machine, Measure measure) {
    int64_t end = machine->limits.run_end[measure];
    machine->limits.run_end[measure] = NEVER;
    set_timer(&machine->limits, 0, NEVER);
    return end != NEVER ? end - read_measure(machine, measure) : NEVER;
}

void start_slice(Machine *machine, int64_t inferences) {
    machine->limits.slice_end = from_now(machine, INFERENCES, inferences);
    note_change(machine);
}

void enforce_run_limits(Machine *machine) {
    enforce_output_limit(machine);
    const char *exceeded = survey_limits(machine).exceeded;
    if (exceeded)
        stop_at_limit(machine, exceeded);
}

_Noreturn void stop_at_limit(Machine *machine, const char *limit) {
    streams_flush_all(&machine->streams);
    last_words_say(&machine->streams);
    if (!machine->limits.is_quiet)
        report_limit(machine, limit);
    machine->limits.exceeded = limit;
    longjmp(*machine->heap.memory.escape, ESCAPE_LIMIT);
}

_Noreturn void stop_at_halt(Machine *machine, int status) {
    last_words_say(&machine->streams);
    machine->limits.exit_status = status;
    longjmp(*machine->heap.memory.escape, ESCAPE_HALT);
}

static bool is_interrupted(void *machine) { return is_interruption_due(machine); }

void limits_create(Machine *machine) {
    static const char name[] = "$limits";
    Heap *heap = &machine->heap;
    machine->limits = (Limits){.next_look = UINT64_MAX,
                               .list_name = atoms_intern_constant(&heap->atoms, name, strlen(name)),
                               .run_end = {NEVER, NEVER},
                               .slice_end = NEVER,
                               .abort_again = NEVER,
                               .start_time = platform_microseconds()};
    *ensure_global(heap, &machine->globals, machine->limits.list_name) = ATOM_NIL;
    heap->memory.is_interrupted = is_interrupted;
    heap->memory.owner = machine;
}
