/* test_threads.c: two engines at once, each on a thread of its own. It suits ThreadSanitizer. */
#include "client.h"
#include <pthread.h>

static const char program[] =
    ":- table fib/2.\nfib(0, 0).\nfib(1, 1).\n"
    "fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, G), fib(B, H), F is G + H.\n"
    "work(X) :- own(N), op(200, xfy, to), set_random(seed(N)), _ is random(9) + 7 ** 500,\n"
    "    forall(between(1, 2000, I), (atom_concat(a, I, A), assertz(seen(A)))),\n"
    "    garbage_collect, get_time(T), format_time(atom(_), '%F %T', T),\n"
    "    format('~4f~n', [T]), catch(open('no/such/file', read, _), _, true),\n"
    "    catch(call_with_time_limit(0.01, (repeat, fail)), time_limit_exceeded, true),\n"
    "    fib(N, X).\n";

typedef struct {
    int64_t given, found;
} Job;

static bool own(Hornlet *hornlet, const HornletTerm *arguments, void *job) {
    return hornlet_unify(hornlet, arguments[0], hornlet_new_integer(hornlet, ((Job *)job)->given));
}

static void *work(void *context) {
    Job *job = context;
    Hornlet *hornlet = hornlet_create(NULL);
    if (hornlet && hornlet_define(hornlet, "own", 1, own, job)
        && hornlet_consult_text(hornlet, "work", program) == HORNLET_TRUE) {
        HornletQuery *query = hornlet_open_text(hornlet, "work(X)");
        while (hornlet_next_slice(query, 1000) == HORNLET_PAUSED)
            continue;
        hornlet_get_integer(hornlet, hornlet_variable(query, "X"), &job->found);
    }
    hornlet_destroy(hornlet);
    return NULL;
}

START_TEST(two_engines_run_at_once) {
    Job jobs[] = {{.given = 30}, {.given = 50}};
    pthread_t threads[LENGTH_OF(jobs)];
    for (size_t index = 0; index < LENGTH_OF(jobs); index++)
        ck_assert_int_eq(pthread_create(&threads[index], NULL, work, &jobs[index]), 0);
    for (size_t index = 0; index < LENGTH_OF(jobs); index++)
        ck_assert_int_eq(pthread_join(threads[index], NULL), 0);
    ck_assert_int_eq(jobs[0].found, 832040);
    ck_assert_int_eq(jobs[1].found, 12586269025);
}
END_TEST

Suite *test_suite(void) { return SUITE("threads", two_engines_run_at_once); }
