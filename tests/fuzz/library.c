/* library.c: takes the input for a sequence of calls of hornlet.h, all of which its manual allows.
 *
 * Each call takes its arguments from the next bytes. So do the client's own functions: the
 * predicate back/2 makes more calls, and the streams and malloc fail when the bytes say so.
 * Besides crashes, this finds a constant that has changed, and an engine that no longer answers.
 */
#include "../stress/failing_allocator.h"
#include "api/hornlet.h"
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PICK(array) ((array)[next_byte() % COUNT_OF(array)])
#define REQUIRE(fact) require(fact, #fact)

enum { MOST_HANDLES = 64, MOST_QUERIES = 6, MOST_PARTS = 12, INPUTS_PER_ENGINE = 200 };

static const char *const goals[] = {
    "member(X, [1, f(Y), \"s\", 2.5, 1r3, _{a: Y}])",
    "between(1, inf, X), back(X, Y)",
    "setup_call_cleanup(true, member(X, [1, 2]), back(X, Y))",
    "setup_call_cleanup(true, member(X, [1, 2]), (read(Y), throw(Y)))",
    "catch(back(X, Y), X, garbage_collect)",
    "findall(X, (member(X, [_, g(_)]), back(X, Y)), Y)",
    "freeze(X, back(X, Y)), dif(X, Y)",
    "freeze(X, throw(X)), freeze(Y, halt(3))",
    "X = f(X, Y), Y = [X|Y]",
    "X = f(_), (Y = 1 ; Y = [_]), setarg(1, X, Y), nb_setval(kept, X)",
    "X is -(2 ** 63), Y is X rdiv 3 ** 200",
    "numlist(1, 500, X), garbage_collect, back(X, Y), garbage_collect_atoms",
    "with_output_to(string(X), (write(a), read(Y), back(Y, _), write(Y)))",
    "get_char(X), read_line_to_string(user_input, Y), print(X-Y), nl",
    "call_with_inference_limit((repeat, back(X, _), fail), 200, Y)",
    "reset((shift(X), back(X, _)), _, Y), call(Y)",
    "path(X, Y)",
    "abolish_all_tables",
    "retract(edge(X, Y)), assertz(edge(Y, X))",
    "length(X, 10000000)",
    "throw(f(X, Y))",
    "halt(2)",
    "abort",
    "f(",
};
static const char paths[] =
    ":- table path/2. :- dynamic edge/2. edge(1, 2). edge(2, 1). path(X, Y) :- edge(X, Y)."
    " path(X, Y) :- path(X, Z), ignore(back(Z, _)), edge(Z, Y).";
static const char *const programs[] = {paths, "back(X, X).", ":- read(X), back(X, _).",
                                       "path(a, b). edge(.", ":- halt."};
static const char *const names[] = {
    "back", "f",     "=",       ",",    ";",    ":",    "call", "is", "[|]",
    "[]",   "{}",    ".",       "dict", "$VAR", "",     "\xff", "é",  "$halt",
    "path", "throw", "assertz", "dif",  "sort", "user", "X",    "Y",  "\xed\xa0\x80"};
static const int64_t integers[] = {0,         1,         -1,           INT32_MAX,      INT64_MAX,
                                   INT64_MIN, 1LL << 60, -(1LL << 60), (1LL << 60) - 1};
static const double floats[] = {0.0, -0.0, 2.5, DBL_MAX, DBL_TRUE_MIN, INFINITY, NAN, -NAN};
static const uint64_t slices[] = {0, 1, 2, 7, 50, 1000, INT64_MAX, UINT64_MAX};
static const HornletLimits limits[] = {
    {.seconds = 30, .inferences = 20000, .memory_bytes = 16 << 20},
    {.seconds = 30, .inferences = 30, .output_bytes = 1, .memory_bytes = 16 << 20},
    {.seconds = 30, .inferences = 20000, .memory_bytes = 1},
    {.seconds = NAN, .inferences = 20000, .output_bytes = UINT64_MAX, .memory_bytes = 4 << 20}};

typedef struct {
    HornletTerm term;
    size_t mark;    /* From before it was made. */
    char *constant; /* The text of an atom or a string that was made here, or NULL. */
} Handle;

static struct {
    const uint8_t *next, *end;
    Hornlet *engine;
    int inputs;
    Handle handles[MOST_HANDLES];
    size_t handle_count;
    size_t outer_handles; /* Those that the running predicate must not release. */
    HornletQuery *queries[MOST_QUERIES];
    size_t query_count;
    bool is_in_predicate;
} client;

static void require(bool holds, const char *fact) {
    if (!holds) {
        fprintf(stderr, "This does not hold: %s\n", fact);
        abort();
    }
}

static uint8_t next_byte(void) { return client.next < client.end ? *client.next++ : 0; }

/* One of the usual texts, or now and then the next bytes. It lasts until the next call. */
static const char *next_text(const char *const *usual, size_t count) {
    static char text[32];
    size_t choice = next_byte(), length = 0;
    if (choice < 256 - sizeof text)
        return usual[choice % count];
    while (length < choice % sizeof text)
        text[length++] = (char)next_byte();
    text[length] = '\0';
    return text;
}

static const char *next_name(void) { return next_text(names, COUNT_OF(names)); }

/* Handles. */

static HornletTerm next_term(void) {
    size_t age = next_byte() % (client.handle_count + 1);
    return age < client.handle_count ? client.handles[client.handle_count - 1 - age].term
                                     : HORNLET_NO_TERM;
}

static void forget_handles(size_t kept) {
    while (client.handle_count > kept)
        free(client.handles[--client.handle_count].constant);
}

static char *copy_of_text(HornletTerm term) {
    const char *text = hornlet_text(client.engine, term);
    char *copy = text ? malloc(strlen(text) + 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

static HornletQuery *next_query(void) {
    size_t age = next_byte() % (4 * MOST_QUERIES);
    age = age < MOST_QUERIES ? age : 0; /* Mostly the newest. */
    return age < client.query_count ? client.queries[client.query_count - 1 - age] : NULL;
}

static HornletTerm make_term(void) {
    Hornlet *engine = client.engine;
    HornletTerm parts[MOST_PARTS];
    size_t kind = next_byte() % 12, count = kind < 3 ? next_byte() % MOST_PARTS : 1;
    for (size_t index = 0; index < count; index++)
        parts[index] = next_term();
    switch (kind) {
    case 0: return hornlet_new_list(engine, count, parts);
    case 1:
    case 2: return hornlet_new_compound(engine, next_name(), count, parts);
    case 3: return hornlet_new_variable(engine);
    case 4: return hornlet_new_atom(engine, next_name());
    case 5: return hornlet_new_string(engine, next_name());
    case 6: return hornlet_new_integer(engine, PICK(integers));
    case 7: return hornlet_new_float(engine, PICK(floats));
    case 8: return hornlet_copy(engine, parts[0]);
    case 9: return hornlet_argument(engine, parts[0], (size_t)(next_byte() % 5) - 1);
    case 10: return hornlet_error(engine);
    default: return hornlet_variable(next_query(), next_byte() % 2 ? "X" : "Y");
    }
}

static void add_handle(void) {
    size_t mark = hornlet_mark(client.engine);
    if (client.handle_count == MOST_HANDLES)
        return;
    HornletTerm term = make_term();
    HornletType type = hornlet_type(client.engine, term);
    REQUIRE((type == HORNLET_NOTHING) == (term == HORNLET_NO_TERM));
    client.handles[client.handle_count++] = (Handle){term, mark, NULL};
    /* While a query is open, it may be the binding of a variable. */
    if (client.query_count == 0 && !client.is_in_predicate
        && (type == HORNLET_ATOM || type == HORNLET_STRING))
        client.handles[client.handle_count - 1].constant = copy_of_text(term);
}

static void release_handles(void) {
    size_t count = next_byte() % 4 + 1;
    if (count <= client.handle_count - client.outer_handles) {
        hornlet_release(client.engine, client.handles[client.handle_count - count].mark);
        forget_handles(client.handle_count - count);
    }
}

static void inspect(const Handle *handle) {
    Hornlet *engine = client.engine;
    HornletType type = hornlet_type(engine, handle->term);
    int64_t integer, numerator, denominator;
    double real;
    bool is_rational = hornlet_get_rational(engine, handle->term, &numerator, &denominator);
    bool is_real = hornlet_get_float(engine, handle->term, &real);
    if (hornlet_get_integer(engine, handle->term, &integer))
        REQUIRE(is_rational && numerator == integer && denominator == 1 && real == (double)integer);
    REQUIRE(is_real || (!is_rational && type != HORNLET_FLOAT));
    REQUIRE(hornlet_arity(engine, handle->term) == 0 || type >= HORNLET_LIST_CELL);
    const char *text = hornlet_text(engine, handle->term);
    REQUIRE(!handle->constant || !text || strcmp(text, handle->constant) == 0);
    const char *shown = hornlet_show(engine, handle->term);
    REQUIRE(!shown || strlen(shown) > 0);
}

static void inspect_all(void) {
    for (size_t index = 0; index < client.handle_count; index++)
        inspect(&client.handles[index]);
}

static void unify_two(void) {
    HornletTerm left = next_term(), right = next_term();
    if (hornlet_unify(client.engine, left, right))
        REQUIRE(hornlet_type(client.engine, left) == hornlet_type(client.engine, right));
}

/* Queries. */

static void keep_query(HornletQuery *query) {
    REQUIRE(!query || !client.is_in_predicate);
    if (query && client.query_count == MOST_QUERIES)
        hornlet_close(query);
    else if (query)
        client.queries[client.query_count++] = query;
}

static void open_term(void) { keep_query(hornlet_open(client.engine, next_term())); }

static void open_text(void) {
    keep_query(hornlet_open_text(client.engine, next_text(goals, COUNT_OF(goals))));
}

static void run_query(void) {
    HornletQuery *query = next_query();
    bool is_its_turn =
        query && query == client.queries[client.query_count - 1] && !client.is_in_predicate;
    HornletStatus status = hornlet_next_slice(query, PICK(slices));
    REQUIRE(is_its_turn || status == HORNLET_ERROR);
    REQUIRE(status != HORNLET_LIMITED || hornlet_exceeded_limit(client.engine));
}

static void close_query(void) {
    HornletQuery *query = client.is_in_predicate ? NULL : next_query();
    if (query) {
        while (client.queries[--client.query_count] != query) {
        }
        hornlet_close(query);
    }
}

static void consult(void) {
    HornletStatus status =
        hornlet_consult_text(client.engine, PICK(names), next_text(programs, COUNT_OF(programs)));
    REQUIRE(status == HORNLET_ERROR || !client.is_in_predicate);
}

static void interrupt(void) { hornlet_interrupt(client.engine); }

static void set_limits(void) {
    if (!client.is_in_predicate)
        hornlet_set_limits(client.engine, &PICK(limits));
}

static void lack_memory(void) {
    static const long lengths[] = {1, 1, 2, 1000};
    long granted = next_byte();
    refuse_requests(granted < 128 ? granted % 8 : (granted - 128) * 4, PICK(lengths));
}

/* The client's functions. */

static void make_a_call(void) {
    static void (*const calls[])(void) = {
        add_handle, add_handle,  add_handle, add_handle, release_handles, inspect_all, unify_two,
        unify_two,  open_term,   open_text,  open_text,  run_query,       run_query,   run_query,
        run_query,  close_query, consult,    interrupt,  set_limits,      lack_memory};
    PICK(calls)();
}

static bool back(Hornlet *engine, const HornletTerm *arguments, void *context) {
    (void)context;
    size_t outer = client.handle_count;
    for (size_t index = 0; index < 2 && client.handle_count < MOST_HANDLES; index++)
        client.handles[client.handle_count++] = (Handle){.term = arguments[index]};
    client.outer_handles = client.handle_count;
    client.is_in_predicate = true;
    for (int count = next_byte() % 8; count > 0; count--)
        make_a_call();
    int ending = next_byte() % 8;
    bool succeeds = ending == 7 ? hornlet_throw(engine, next_term()) : ending != 6;
    forget_handles(outer);
    client.outer_handles = 0;
    client.is_in_predicate = false;
    return succeeds;
}

static ptrdiff_t read_input(void *context, char *bytes, size_t capacity) {
    /* The first ends the input once the bytes are used up. */
    static const char *const pieces[] = {"", "f(a).\n", "'a", "\xc3", "\xa9.\n"};
    (void)context;
    size_t choice = next_byte() % (COUNT_OF(pieces) + 3);
    errno = EIO;
    if (choice >= COUNT_OF(pieces))
        return choice == COUNT_OF(pieces) ? HORNLET_READ_FAILED : HORNLET_READ_LATER;
    size_t length = strlen(pieces[choice]) < capacity ? strlen(pieces[choice]) : capacity;
    memcpy(bytes, pieces[choice], length);
    return (ptrdiff_t)length;
}

static bool write_output(void *context, int stream, const char *bytes, size_t length) {
    (void)context, (void)stream, (void)bytes, (void)length;
    errno = EPIPE;
    return next_byte() != UINT8_MAX;
}

/* Engines. One serves for several inputs, as in target.c. */

static void retire(void) {
    hornlet_destroy(client.engine);
    forget_handles(0);
    client.engine = NULL;
    client.query_count = client.inputs = 0;
}

static void create_engine(bool strict) {
    client.engine =
        hornlet_create(&(HornletOptions){.iso = strict, .read = read_input, .write = write_output});
    REQUIRE(client.engine && hornlet_sandbox(client.engine, (const char *[]){NULL}));
    REQUIRE(hornlet_define(client.engine, "back", 2, back, NULL));
    hornlet_set_limits(client.engine, &limits[0]);
}

static void check_that_it_answers(void) {
    hornlet_set_limits(client.engine, &limits[0]);
    if (client.query_count > 0)
        hornlet_close(client.queries[0]);
    client.query_count = 0;
    inspect_all();
    forget_handles(0);
    hornlet_release(client.engine, 0);
    HornletQuery *query =
        hornlet_open_text(client.engine, "findall(N, between(1, 9, N), [_, X|_])");
    int64_t second;
    HornletStatus status = hornlet_next(query);
    REQUIRE(status != HORNLET_LIMITED);
    REQUIRE(status == HORNLET_TRUE);
    REQUIRE(hornlet_get_integer(client.engine, hornlet_variable(query, "X"), &second)
            && second == 2);
    hornlet_close(query);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool has_started;
    if (!has_started)
        has_started = atexit(retire) == 0;
    client.next = bytes;
    client.end = bytes + size;
    uint8_t manner = next_byte();
    bool is_strict = manner == UINT8_MAX, is_abandoned = manner == UINT8_MAX - 1;
    if (is_strict)
        retire();
    if (!client.engine)
        create_engine(is_strict);
    while (client.next < client.end)
        make_a_call();
    refuse_requests(0, 0);
    if (!is_abandoned)
        check_that_it_answers();
    if (is_strict || is_abandoned || ++client.inputs == INPUTS_PER_ENGINE
        || getenv("FRESH_MACHINES"))
        retire();
    return 0;
}
