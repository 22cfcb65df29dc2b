/* test_predicates.c: predicates written in C. */
#include "client.h"

static bool add(Hornlet *own, const HornletTerm *arguments, void *context) {
    int64_t value;
    if (!hornlet_get_integer(own, arguments[0], &value))
        return hornlet_throw(own, hornlet_new_compound(own, "bad", 1, arguments));
    return hornlet_unify(own, arguments[1], hornlet_new_integer(own, value + *(int *)context));
}

static void define_add(void) {
    static int ten = 10;
    ck_assert(hornlet_define(engine, "add", 2, add, &ten));
}

START_TEST(a_predicate_succeeds_fails_or_throws) {
    define_add();
    EXPECT("maplist(add, [1, 2], X)", "[11,12]");
    EXPECT("add(1, 2)", "false");
    EXPECT("catch(add(f(a), _), X, true)", "bad(f(a))");
}
END_TEST

START_TEST(a_clause_may_call_a_predicate_that_is_defined_later) {
    CONSULT("p(X) :- add(1, X).");
    define_add();
    EXPECT("p(X)", "11");
}
END_TEST

START_TEST(a_binding_wakes_a_frozen_goal) {
    define_add();
    EXPECT("freeze(Y, X = woken(Y)), add(1, Y)", "woken(11)");
    EXPECT("freeze(Y, fail), (add(1, Y) -> X = bound ; X = refused)", "refused");
}
END_TEST

START_TEST(a_million_calls_take_no_more_memory) {
    define_add();
    CONSULT("count(10000000) :- !.\ncount(N) :- add(N, M), count(M).");
    hornlet_set_limits(engine, &(HornletLimits){.memory_bytes = 8 << 20});
    size_t mark = hornlet_mark(engine);
    ck_assert_int_eq(run("count(0)"), HORNLET_TRUE);
    ck_assert_int_eq(hornlet_mark(engine), mark);
}
END_TEST

START_TEST(a_name_that_is_taken_or_private_is_refused) {
    define_add();
    CONSULT("p(1).");
    ck_assert(!hornlet_define(engine, "add", 2, add, NULL));
    ck_assert(!hornlet_define(engine, "p", 1, add, NULL));
    ck_assert(!hornlet_define(engine, "is", 2, add, NULL));
    ck_assert(!hornlet_define(engine, "$mine", 2, add, NULL));
    ck_assert(!hornlet_define(engine, "wide", HORNLET_MOST_ARGUMENTS + 1, add, NULL));
    ck_assert(!hornlet_define(engine, ",", 2, add, NULL));
    restart(false, NULL);
    EXPECT_PART(answer("add(1, _)"), "existence_error");
}
END_TEST

static bool gather(Hornlet *own, const HornletTerm *arguments, void *context) {
    (void)context;
    hornlet_release(own, 0); /* Its arguments are not its to release. */
    return hornlet_unify(own, arguments[0],
                         hornlet_new_list(own, HORNLET_MOST_ARGUMENTS - 1, arguments + 1));
}

START_TEST(a_predicate_may_have_ten_arguments) {
    ck_assert(hornlet_define(engine, "gather", HORNLET_MOST_ARGUMENTS, gather, NULL));
    EXPECT("gather(X, 1, 2, 3, 4, 5, 6, 7, 8, 9)", "[1,2,3,4,5,6,7,8,9]");
}
END_TEST

static bool try_both(Hornlet *own, const HornletTerm *arguments, void *context) {
    (void)context;
    return hornlet_unify(own, arguments[0], arguments[1])
           || hornlet_unify(own, arguments[0], arguments[2]);
}

START_TEST(a_failed_unification_binds_and_wakes_nothing) {
    ck_assert(hornlet_define(engine, "try_both", 3, try_both, NULL));
    EXPECT("freeze(X, X == 2), try_both(f(a, X, a), f(a, 1, b), f(a, 2, a))", "2");
}
END_TEST

static bool reenter(Hornlet *own, const HornletTerm *arguments, void *context) {
    (void)arguments;
    HornletQuery *query = *(HornletQuery **)context;
    hornlet_close(query);
    return !hornlet_open_text(own, "true") && hornlet_next(query) == HORNLET_ERROR
           && hornlet_consult_text(own, "inner", "p.") == HORNLET_ERROR;
}

START_TEST(a_predicate_cannot_run_or_close_a_query) {
    HornletQuery *query = hornlet_open_text(engine, "reenter, X = done");
    ck_assert(hornlet_define(engine, "reenter", 0, reenter, (void *)&query));
    EXPECT_NEXT(query, HORNLET_TRUE);
    ck_assert_str_eq(shown_variable(query, "X"), "done");
}
END_TEST

static bool interrupt(Hornlet *own, const HornletTerm *arguments, void *context) {
    (void)arguments, (void)context;
    hornlet_interrupt(own);
    return true;
}

START_TEST(an_interrupt_aborts_the_running_query) {
    ck_assert(hornlet_define(engine, "interrupt", 0, interrupt, NULL));
    EXPECT_PART(answer("interrupt, repeat, fail"), "aborted");
    expect_health();
}
END_TEST

static bool hoard(Hornlet *own, const HornletTerm *arguments, void *context) {
    (void)arguments;
    while (hornlet_new_string(own, "more and more and more"))
        continue;
    return *(bool *)context = true;
}

START_TEST(a_predicate_that_lacks_memory_returns_before_the_query_ends) {
    bool has_returned = false;
    ck_assert(hornlet_define(engine, "hoard", 0, hoard, &has_returned));
    hornlet_set_limits(engine, &(HornletLimits){.memory_bytes = 8 << 20});
    EXPECT("hoard", "limited");
    ck_assert(has_returned);
    expect_health();
}
END_TEST

Suite *test_suite(void) {
    return SUITE("predicates", a_predicate_succeeds_fails_or_throws,
                 a_clause_may_call_a_predicate_that_is_defined_later, a_binding_wakes_a_frozen_goal,
                 a_million_calls_take_no_more_memory, a_name_that_is_taken_or_private_is_refused,
                 a_predicate_may_have_ten_arguments, a_failed_unification_binds_and_wakes_nothing,
                 a_predicate_cannot_run_or_close_a_query, an_interrupt_aborts_the_running_query,
                 a_predicate_that_lacks_memory_returns_before_the_query_ends);
}
