/* test_engines.c: consulting, halting, limits, the sandbox, and what an engine leaves alone. */
#define _POSIX_C_SOURCE 200809L
#include "client.h"
#include <signal.h>
#include <time.h>
#include <unistd.h>

START_TEST(a_file_is_consulted_and_a_missing_one_is_an_error) {
    ck_assert_int_eq(hornlet_consult_file(engine, "programs/queens1.pl"), HORNLET_TRUE);
    EXPECT("once(source_file(F)), file_base_name(F, X)", "'queens1.pl'");
    ck_assert_int_eq(hornlet_consult_file(engine, "no/such/file.pl"), HORNLET_ERROR);
    EXPECT_PART(shown_error(), "existence_error(source_sink");
}
END_TEST

START_TEST(a_text_replaces_the_one_of_its_name) {
    CONSULT("p(1).");
    CONSULT("p(2).");
    EXPECT("findall(Y, p(Y), X)", "[2]");
}
END_TEST

START_TEST(a_faulty_text_is_loaded_as_far_as_it_can_be) {
    ck_assert_int_eq(hornlet_consult_text(engine, "faulty", "p(1).\np(a b).\np(3).\n"),
                     HORNLET_ERROR);
    EXPECT_PART(shown_error(), "faulty:2");
    EXPECT("findall(Y, p(Y), X)", "[1,3]");
    ck_assert_int_eq(hornlet_consult_text(engine, "faulty", ":- atom_length(_, _).\n"),
                     HORNLET_ERROR);
    EXPECT_PART(shown_error(), "instantiation_error");
    expect_health();
}
END_TEST

START_TEST(halting_ends_only_the_query) {
    EXPECT("with_output_to(string(_), findall(_, catch(halt(7), _, true), _))", "halted");
    ck_assert_int_eq(hornlet_exit_status(engine), 7);
    expect_health();
}
END_TEST

START_TEST(the_loader_survives_a_halt) {
    ck_assert_int_eq(
        hornlet_consult_text(engine, "test", ":- module(m, []).\np(1).\n:- halt(3).\np(2).\n"),
        HORNLET_HALTED);
    ck_assert_int_eq(hornlet_exit_status(engine), 3);
    expect_health();
    CONSULT("p(4).");
    EXPECT("findall(Y, p(Y), X)", "[4]");
}
END_TEST

static void expect_limit(HornletLimits limits, const char *goal, const char *name) {
    for (int round = 0; round < 2; round++) {
        hornlet_set_limits(engine, &limits);
        EXPECT(goal, "limited");
        ck_assert_str_eq(hornlet_exceeded_limit(engine), name);
        EXPECT("X = 1", "1");
        expect_health();
    }
}

START_TEST(time_is_limited) {
    expect_limit((HornletLimits){.seconds = 0.2}, "catch((repeat, fail), _, true)", "time");
    expect_limit((HornletLimits){.seconds = 0.2}, "sleep(1000)", "time");
    EXPECT("catch(call_with_time_limit(0.05, sleep(1000)), X, true)", "time_limit_exceeded");
}
END_TEST

START_TEST(inferences_are_limited) {
    expect_limit((HornletLimits){.inferences = 10000}, "findall(_, (repeat, fail), _)",
                 "inference");
}
END_TEST

START_TEST(output_is_limited) {
    expect_limit((HornletLimits){.output_bytes = 100}, "repeat, write(x), fail", "output");
}
END_TEST

START_TEST(memory_is_limited) {
    CONSULT("grow(L) :- grow([x|L]).\ndeep :- deep, deep.");
    expect_limit((HornletLimits){.memory_bytes = 8 << 20}, "catch(grow([]), _, true)", "memory");
    expect_limit((HornletLimits){.memory_bytes = 8 << 20}, "deep", "memory");
    expect_limit((HornletLimits){.memory_bytes = 8 << 20}, "findall(x, repeat, _)", "memory");
}
END_TEST

START_TEST(the_least_time_is_still_a_limit) {
    hornlet_set_limits(engine, &(HornletLimits){.seconds = 1e-9});
    EXPECT("sleep(1000)", "limited");
}
END_TEST

START_TEST(the_loader_survives_a_limit_anywhere) {
    const char *text =
        ":- table t/1.\nt(1).\n:- dynamic d/1.\n:- initialization(t(_)).\n:- repeat, fail.\n";
    for (uint64_t limit = 1; limit < 3000; limit += 37) {
        hornlet_set_limits(engine, &(HornletLimits){.inferences = limit});
        ck_assert_int_eq(hornlet_consult_text(engine, "test", text), HORNLET_LIMITED);
        expect_health();
    }
}
END_TEST

START_TEST(the_sandbox_reads_only_its_folders_and_changes_nothing) {
    ck_assert(hornlet_sandbox(engine, (const char *[]){"programs", NULL}));
    ck_assert_int_eq(hornlet_consult_file(engine, "programs/queens1.pl"), HORNLET_TRUE);
    EXPECT_PART(answer("open('README.md', read, _)"), "permission_error");
    EXPECT_PART(answer("open('programs/new.txt', write, _)"), "permission_error");
    restart(false, NULL);
    EXPECT("open('README.md', read, S), get_char(S, X)", "#");
}
END_TEST

START_TEST(engines_share_nothing) {
    const char *draw = "X is random(1 << 60)";
    char first[32];
    ck_assert_int_eq(run("set_random(seed(1))"), HORNLET_TRUE);
    snprintf(first, sizeof first, "%s", answer(draw));
    ck_assert_int_eq(run("assertz(p), op(700, xfx, likes), set_prolog_flag(double_quotes, atom), "
                         "nb_setval(v, 1), set_random(seed(1))"),
                     HORNLET_TRUE);
    Hornlet *changed = engine;
    engine = hornlet_create(NULL);
    EXPECT("current_predicate(p/0) ; current_op(_, _, likes) ; nb_current(v, _)", "false");
    EXPECT("X = \"a\"", "\"a\"");
    ck_assert_str_ne(answer(draw), first);
    ck_assert_int_eq(hornlet_destroy(engine), 0);
    engine = changed;
    EXPECT(draw, first);
    EXPECT("p, X = (\"a\" likes b)", "a likes b");
}
END_TEST

START_TEST(the_process_is_left_alone) {
    static const int signals[] = {SIGINT, SIGALRM, SIGPIPE, SIGSEGV, SIGTERM, SIGVTALRM, SIGPROF};
    struct sigaction before[LENGTH_OF(signals)], after;
    for (size_t index = 0; index < LENGTH_OF(signals); index++)
        sigaction(signals[index], NULL, &before[index]);
    FILE *capture = tmpfile();
    ck_assert(capture && dup2(fileno(capture), STDOUT_FILENO) >= 0
              && dup2(fileno(capture), STDERR_FILENO) >= 0);
    hornlet_destroy(engine);
    engine = hornlet_create(NULL);
    hornlet_set_limits(engine, &(HornletLimits){.seconds = 100, .inferences = 1000000});
    ck_assert_int_eq(hornlet_consult_text(engine, "noisy", "a b.\n:- print(x), nl(user_error).\n"),
                     HORNLET_ERROR);
    EXPECT("call_with_time_limit(50, read(X))", "end_of_file");
    EXPECT("repeat, fail", "limited");
    HornletQuery *query = hornlet_open_command(engine, (const char *[]){NULL});
    EXPECT_NEXT(query, HORNLET_HALTED);
    for (size_t index = 0; index < LENGTH_OF(signals); index++) {
        sigaction(signals[index], NULL, &after);
        ck_assert(after.sa_handler == before[index].sa_handler);
    }
    tear_down();
    fflush(NULL);
    ck_assert_int_eq(lseek(fileno(capture), 0, SEEK_END), 0);
    fclose(capture);
}
END_TEST

START_TEST(a_command_is_a_query_that_halts) {
    HornletQuery *query =
        hornlet_open_command(engine, (const char *[]){"-g", "write(hi), halt(4)", NULL});
    EXPECT_NEXT(query, HORNLET_HALTED);
    ck_assert_int_eq(hornlet_exit_status(engine), 4);
    EXPECT_PART(console.written[HORNLET_OUTPUT], "hi");
    hornlet_close(query);
    expect_health();
}
END_TEST

static double timer, watchdog;
static void note_timer(void *context, double seconds) {
    (void)context;
    timer = seconds;
}
static void note_watchdog(void *context, double seconds) {
    (void)context;
    watchdog = seconds;
}
static bool ring_late(Hornlet *own, const HornletTerm *arguments, void *context) {
    (void)arguments, (void)context;
    ck_assert(timer > 0 && timer < 0.51);
    nanosleep(&(struct timespec){.tv_nsec = 600000000}, NULL);
    hornlet_ring(own);
    return true;
}

START_TEST(a_lent_timer_ends_a_query) {
    restart(false, &(HornletProcess){.set_timer = note_timer, .set_watchdog = note_watchdog});
    ck_assert(hornlet_define(engine, "ring_late", 0, ring_late, NULL));
    hornlet_set_limits(engine, &(HornletLimits){.seconds = 0.5});
    EXPECT("ring_late, repeat, fail", "limited");
    ck_assert(timer < 0 && watchdog > 0);
}
END_TEST

static bool be_stuck(Hornlet *own, const HornletTerm *arguments, void *context) {
    (void)arguments, (void)context;
    hornlet_last_words(own, true);
    ck_assert_str_eq(console.written[HORNLET_OUTPUT], "buffered");
    EXPECT_PART(console.written[HORNLET_ERRORS], "time limit");
    return true;
}

START_TEST(last_words_send_the_output_and_say_why) {
    ck_assert(hornlet_define(engine, "be_stuck", 0, be_stuck, NULL));
    ck_assert_int_eq(run("write(buffered), be_stuck"), HORNLET_TRUE);
}
END_TEST

Suite *test_suite(void) {
    return SUITE("engines", a_file_is_consulted_and_a_missing_one_is_an_error,
                 a_text_replaces_the_one_of_its_name, a_faulty_text_is_loaded_as_far_as_it_can_be,
                 halting_ends_only_the_query, the_loader_survives_a_halt, time_is_limited,
                 inferences_are_limited, output_is_limited, memory_is_limited,
                 the_least_time_is_still_a_limit, the_loader_survives_a_limit_anywhere,
                 the_sandbox_reads_only_its_folders_and_changes_nothing, engines_share_nothing,
                 the_process_is_left_alone, a_command_is_a_query_that_halts,
                 a_lent_timer_ends_a_query, last_words_send_the_output_and_say_why);
}
