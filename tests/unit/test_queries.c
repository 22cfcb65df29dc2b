/* test_queries.c: answers, errors, nesting, closing, slices and interrupts. */
#include "client.h"

START_TEST(answers_come_in_order_and_then_no_more) {
    HornletQuery *query = hornlet_open_text(engine, "member(X, [a, b])");
    EXPECT_NEXT(query, HORNLET_TRUE);
    ck_assert_str_eq(shown_variable(query, "X"), "a");
    EXPECT_NEXT(query, HORNLET_TRUE);
    ck_assert_str_eq(shown_variable(query, "X"), "b");
    ck_assert_int_eq(hornlet_variable(query, "Y"), HORNLET_NO_TERM);
    EXPECT_NEXT(query, HORNLET_FALSE);
    EXPECT_NEXT(query, HORNLET_FALSE);
}
END_TEST

START_TEST(errors_are_terms) {
    EXPECT("throw(ball(1.5, \"s\"))", "ball(1.5,\"s\")");
    EXPECT_PART(answer("X is 1 / 0"), "error(evaluation_error(zero_divisor),");
    EXPECT_PART(answer("a b"), "error(syntax_error(");
    EXPECT_PART(answer("missing"), "existence_error(procedure,missing/0)");
    EXPECT_NEXT(hornlet_open(engine, hornlet_new_variable(engine)), HORNLET_ERROR);
    EXPECT_PART(shown_error(), "instantiation_error");
}
END_TEST

START_TEST(a_query_that_could_not_be_opened_is_harmless) {
    HornletQuery *query = hornlet_open(engine, HORNLET_NO_TERM);
    ck_assert_ptr_null(query);
    EXPECT_NEXT(query, HORNLET_ERROR);
    ck_assert_int_eq(hornlet_variable(query, "X"), HORNLET_NO_TERM);
    hornlet_close(query);
}
END_TEST

START_TEST(only_the_newest_query_runs) {
    HornletQuery *query = hornlet_open_text(engine, "between(1, 3, X)");
    EXPECT_NEXT(query, HORNLET_TRUE);
    HornletQuery *inner = hornlet_open_text(engine, "member(X, [a, b]), garbage_collect");
    EXPECT_NEXT(inner, HORNLET_TRUE);
    EXPECT_NEXT(query, HORNLET_ERROR);
    EXPECT_PART(shown_error(), "permission_error(run,query,out_of_turn)");
    hornlet_close(inner);
    EXPECT("halt", "halted");
    EXPECT("throw(up)", "up");
    EXPECT_NEXT(query, HORNLET_TRUE);
    ck_assert_str_eq(shown_variable(query, "X"), "2");
}
END_TEST

START_TEST(closing_runs_cleanups_from_the_newest_query_on) {
    HornletQuery *query =
        hornlet_open_text(engine, "setup_call_cleanup(true, repeat, write(outer))");
    EXPECT_NEXT(query, HORNLET_TRUE);
    EXPECT_NEXT(hornlet_open_text(engine, "setup_call_cleanup(true, repeat, write(inner))"),
                HORNLET_TRUE);
    hornlet_close(query);
    ck_assert_str_eq(console.written[HORNLET_OUTPUT], "innerouter");
}
END_TEST

START_TEST(destroying_runs_no_cleanup) {
    EXPECT_NEXT(hornlet_open_text(engine, "setup_call_cleanup(true, repeat, write(late))"),
                HORNLET_TRUE);
    tear_down();
    ck_assert_str_eq(console.written[HORNLET_OUTPUT], "");
}
END_TEST

static HornletQuery *paused(const char *goal) {
    HornletQuery *query = hornlet_open_text(engine, goal);
    for (int slice = 0; slice < 3; slice++)
        ck_assert_int_eq(hornlet_next_slice(query, 3000), HORNLET_PAUSED);
    return query;
}

static const char *const stalling =
    ":- dynamic stalls/0.\nstalls.\nstall :- repeat, \\+ stalls, !.\n"
    ":- table t/1.\nt(1).\nt(X) :- t(Y), Y < 3, stall, X is Y + 1.\n";

START_TEST(a_paused_query_can_be_closed_anywhere) {
    static const char *const goals[] = {
        "findall(Y, (Y = 1 ; stall), _)",
        "t(_)",
        "with_output_to(string(_), stall)",
        "setup_call_cleanup(true, true, stall)",
        "setup_call_cleanup(stall, true, true)",
        "call_with_time_limit(100, stall)",
        "open_string(\":- stall.\", S), load_files(s, [stream(S)])"};
    CONSULT(stalling);
    for (size_t index = 0; index < LENGTH_OF(goals); index++) {
        hornlet_close(paused(goals[index]));
        expect_health();
    }
    EXPECT("retract(stalls), setof(Y, t(Y), X)", "[1,2,3]");
    hornlet_close(paused("setup_call_cleanup(true, (repeat, fail), assertz(cleaned(1)))"));
    EXPECT("findall(Y, cleaned(Y), X)", "[1]");
}
END_TEST

START_TEST(a_query_runs_above_a_paused_one) {
    CONSULT(stalling);
    HornletQuery *query = paused("findall(Y, t(Y), L), msort(L, X)");
    expect_health();
    ck_assert_int_eq(run("retract(stalls)"), HORNLET_TRUE);
    EXPECT_NEXT(query, HORNLET_TRUE);
    ck_assert_str_eq(shown_variable(query, "X"), "[1,2,3]");
}
END_TEST

START_TEST(the_cleanups_of_a_limited_query_run) {
    hornlet_set_limits(engine, &(HornletLimits){.inferences = 5000});
    EXPECT("setup_call_cleanup(true, (repeat, fail), write(clean))", "limited");
    ck_assert_str_eq(console.written[HORNLET_OUTPUT], "clean");
}
END_TEST

START_TEST(slices_change_no_answer) {
    const char *goal = "findall(P, (permutation([1, 2, 3, 4], P), freeze(V, P = [2|_]), catch((V = "
                       "1, throw(x)), x, true)), X)";
    char whole[256];
    snprintf(whole, sizeof whole, "%s", answer(goal));
    EXPECT_PART(whole, "[[2,1,3,4],");
    for (uint64_t size = 0; size < 40; size++) {
        HornletQuery *query = hornlet_open_text(engine, goal);
        int pauses = 0;
        while (hornlet_next_slice(query, size) == HORNLET_PAUSED)
            pauses++;
        ck_assert_int_gt(pauses, 0);
        ck_assert_str_eq(shown_variable(query, "X"), whole);
        hornlet_close(query);
    }
}
END_TEST

START_TEST(a_limit_spans_the_slices_of_its_own_query) {
    hornlet_set_limits(engine, &(HornletLimits){.inferences = 20000});
    HornletQuery *query = paused("repeat, fail");
    EXPECT("repeat, fail", "limited");
    int pauses = 0;
    while (hornlet_next_slice(query, 1000) == HORNLET_PAUSED)
        pauses++;
    ck_assert(pauses >= 8 && pauses <= 12);
    EXPECT_NEXT(query, HORNLET_LIMITED);
}
END_TEST

START_TEST(time_passes_only_while_a_query_runs) {
    hornlet_set_limits(engine, &(HornletLimits){.seconds = 0.5});
    HornletQuery *query =
        hornlet_open_text(engine, "member(_, [1, 2]), numlist(1, 5000, L), last(L, _)");
    EXPECT_NEXT(query, HORNLET_TRUE);
    EXPECT("sleep(1000)", "limited");
    EXPECT_NEXT(query, HORNLET_TRUE);
}
END_TEST

START_TEST(a_long_sleep_does_not_outlast_a_slice) { hornlet_close(paused("sleep(1000)")); }
END_TEST

START_TEST(an_interrupt_aborts_a_paused_query_and_no_later_one) {
    HornletQuery *query = paused("repeat, fail");
    hornlet_interrupt(engine);
    EXPECT("X = newer", "newer");
    EXPECT_NEXT(query, HORNLET_ERROR);
    EXPECT_PART(shown_error(), "aborted");
    hornlet_close(query);
    hornlet_interrupt(engine);
    expect_health();
}
END_TEST

START_TEST(small_queries_leave_nothing_behind) {
    hornlet_set_limits(engine, &(HornletLimits){.memory_bytes = 8 << 20});
    static const char *const cases[][2] = {{"member(X, [f(1.5), b])", "f(1.5)"},
                                           {"fail", "false"},
                                           {"throw(f(x))", "f(x)"},
                                           {"halt", "halted"}};
    for (size_t count = 0; count < 100000; count++)
        if (strcmp(answer(cases[count % 4][0]), cases[count % 4][1]) != 0)
            ck_abort_msg("query %zu went wrong", count);
}
END_TEST

START_TEST(a_text_is_consulted_above_a_paused_load) {
    CONSULT(stalling);
    HornletQuery *query = paused("open_string(\":- module(m, []). :- user:stall. p(1).\", S), "
                                 "load_files(s, [stream(S)]), m:p(X)");
    ck_assert_int_eq(hornlet_consult_text(engine, "other", "q(2). :- retract(stalls)."),
                     HORNLET_TRUE);
    EXPECT("q(X)", "2");
    EXPECT_NEXT(query, HORNLET_TRUE);
    ck_assert_str_eq(shown_variable(query, "X"), "1");
}
END_TEST

START_TEST(a_table_that_a_paused_query_fills_gives_no_partial_answer) {
    CONSULT(stalling);
    HornletQuery *query = paused("setof(Y, t(Y), X)");
    EXPECT_PART(answer("retract(stalls), t(_)"), "permission_error(access,incomplete_table,");
    EXPECT_NEXT(query, HORNLET_TRUE);
    ck_assert_str_eq(shown_variable(query, "X"), "[1,2,3]");
}
END_TEST

Suite *test_suite(void) {
    return SUITE("queries", answers_come_in_order_and_then_no_more, errors_are_terms,
                 a_query_that_could_not_be_opened_is_harmless, only_the_newest_query_runs,
                 closing_runs_cleanups_from_the_newest_query_on, destroying_runs_no_cleanup,
                 a_paused_query_can_be_closed_anywhere, a_query_runs_above_a_paused_one,
                 the_cleanups_of_a_limited_query_run, slices_change_no_answer,
                 a_limit_spans_the_slices_of_its_own_query, time_passes_only_while_a_query_runs,
                 a_long_sleep_does_not_outlast_a_slice,
                 an_interrupt_aborts_a_paused_query_and_no_later_one,
                 small_queries_leave_nothing_behind, a_text_is_consulted_above_a_paused_load,
                 a_table_that_a_paused_query_fills_gives_no_partial_answer);
}
