/* test_terms.c: building terms, taking them apart, and how long handles last. */
#include "client.h"
#include <stdlib.h>

static HornletTerm value_of(const char *goal) {
    HornletQuery *query = hornlet_open_text(engine, goal);
    EXPECT_NEXT(query, HORNLET_TRUE);
    HornletTerm value = hornlet_variable(query, "X");
    hornlet_close(query);
    return value;
}

START_TEST(each_type_is_built_and_told_apart) {
    HornletTerm atom = hornlet_new_atom(engine, "é a");
    HornletTerm parts[] = {
        hornlet_new_variable(engine),       hornlet_new_integer(engine, -3),
        hornlet_new_float(engine, 0.5),     atom,
        hornlet_new_string(engine, "s"),    hornlet_new_list(engine, 0, NULL),
        hornlet_new_list(engine, 1, &atom), hornlet_new_compound(engine, "g", 1, &atom)};
    HornletTerm whole = hornlet_new_compound(engine, "f", LENGTH_OF(parts), parts);
    ck_assert_int_eq(hornlet_arity(engine, whole), 8);
    for (size_t index = 0; index < LENGTH_OF(parts); index++)
        ck_assert_int_eq(hornlet_type(engine, hornlet_argument(engine, whole, index + 1)),
                         HORNLET_VARIABLE + index);
    ck_assert(hornlet_unify(engine, parts[0], parts[1]));
    ck_assert_str_eq(hornlet_show(engine, whole), "f(-3,-3,0.5,'é a',\"s\",[],['é a'],g('é a'))");
    ck_assert_str_eq(hornlet_text(engine, whole), "f");
    ck_assert_str_eq(hornlet_text(engine, atom), "é a");
    ck_assert_str_eq(hornlet_text(engine, parts[4]), "s");
    ck_assert_ptr_null(hornlet_text(engine, parts[1]));
    ck_assert(!hornlet_argument(engine, whole, 0) && !hornlet_argument(engine, whole, 9)
              && !hornlet_argument(engine, atom, 1));
}
END_TEST

START_TEST(numbers_come_back_exactly_or_not_at_all) {
    static const int64_t values[] = {0, -1, INT64_C(1) << 60, INT64_MAX, INT64_MIN};
    int64_t integer;
    double real;
    for (size_t index = 0; index < LENGTH_OF(values); index++) {
        HornletTerm term = hornlet_new_integer(engine, values[index]);
        ck_assert(hornlet_get_integer(engine, term, &integer) && integer == values[index]);
        ck_assert(hornlet_get_float(engine, term, &real) && real == (double)values[index]);
    }
    ck_assert(!hornlet_get_integer(engine, value_of("X is 2 ** 63"), &integer));
    ck_assert(!hornlet_get_integer(engine, value_of("X is -(2 ** 63) - 1"), &integer));
    ck_assert(!hornlet_get_integer(engine, hornlet_new_float(engine, 1), &integer));
    ck_assert(!hornlet_get_float(engine, value_of("X is 10 ** 400"), &real));
}
END_TEST

START_TEST(a_rational_comes_back_in_parts_or_as_a_float) {
    int64_t top, bottom;
    double real;
    HornletTerm term = value_of("X is -6 rdiv 2 ** 63");
    ck_assert_int_eq(hornlet_type(engine, term), HORNLET_RATIONAL);
    ck_assert(hornlet_get_rational(engine, term, &top, &bottom));
    ck_assert(top == -3 && bottom == INT64_C(1) << 62);
    ck_assert(hornlet_get_float(engine, term, &real) && real == -0x3p-62);
    ck_assert(!hornlet_get_integer(engine, term, &top));
    ck_assert(hornlet_get_rational(engine, value_of("X = 7"), &top, &bottom) && bottom == 1);
    ck_assert(!hornlet_get_rational(engine, value_of("X is 1 rdiv 2 ** 63"), &top, &bottom));
    ck_assert(!hornlet_get_rational(engine, value_of("X = 0.5"), &top, &bottom));
}
END_TEST

START_TEST(no_term_gives_no_term) {
    HornletTerm none = HORNLET_NO_TERM;
    int64_t integer;
    double real;
    ck_assert_int_eq(hornlet_type(engine, none), HORNLET_NOTHING);
    ck_assert_int_eq(hornlet_type(engine, 1000), HORNLET_NOTHING);
    ck_assert(!hornlet_new_list(engine, 1, &none) && !hornlet_new_compound(engine, "f", 1, &none)
              && !hornlet_copy(engine, none));
    ck_assert(!hornlet_text(engine, none) && !hornlet_show(engine, none)
              && !hornlet_arity(engine, none) && !hornlet_unify(engine, none, none));
    ck_assert(!hornlet_get_integer(engine, none, &integer)
              && !hornlet_get_float(engine, none, &real));
}
END_TEST

START_TEST(a_failed_unification_binds_nothing) {
    HornletTerm left = value_of("X = f(_, a)");
    ck_assert(!hornlet_unify(engine, left, value_of("X = f(1, b)")));
    ck_assert_int_eq(hornlet_type(engine, hornlet_argument(engine, left, 1)), HORNLET_VARIABLE);
    HornletTerm frozen = value_of("freeze(X, X > 1)");
    ck_assert(!hornlet_unify(engine, frozen, hornlet_new_integer(engine, 1)));
    ck_assert(hornlet_unify(engine, frozen, hornlet_new_integer(engine, 2)));
}
END_TEST

START_TEST(handles_outlast_backtracking_collections_and_atom_sweeps) {
    HornletTerm element = hornlet_new_variable(engine), copies[3], made[3];
    HornletQuery *query = hornlet_open(
        engine,
        hornlet_new_compound(engine, "member", 2,
                             (HornletTerm[]){element, value_of("X = [f(1.5), g(\"s\"), h]")}));
    for (int index = 0; index < 3; index++) {
        EXPECT_NEXT(query, HORNLET_TRUE);
        copies[index] = hornlet_copy(engine, element);
        made[index] = hornlet_new_list(engine, 2,
                                       (HornletTerm[]){hornlet_new_atom(engine, "unheard_of"),
                                                       hornlet_new_float(engine, index)});
        ck_assert_int_eq(run("forall(between(1, 30000, N), atom_concat(a, N, _)), garbage_collect"),
                         HORNLET_TRUE);
    }
    EXPECT_NEXT(query, HORNLET_FALSE);
    hornlet_close(query);
    ck_assert_int_eq(run("numlist(1, 100000, _), garbage_collect"), HORNLET_TRUE);
    ck_assert_int_eq(hornlet_type(engine, element), HORNLET_VARIABLE);
    ck_assert_str_eq(hornlet_show(engine, hornlet_new_list(engine, 3, copies)),
                     "[f(1.5),g(\"s\"),h]");
    ck_assert_str_eq(hornlet_show(engine, hornlet_new_list(engine, 3, made)),
                     "[[unheard_of,0.0],[unheard_of,1.0],[unheard_of,2.0]]");
}
END_TEST

START_TEST(releasing_ends_only_the_newer_handles) {
    HornletTerm older = hornlet_new_atom(engine, "older");
    size_t mark = hornlet_mark(engine);
    HornletTerm newer = hornlet_new_atom(engine, "newer");
    hornlet_release(engine, mark);
    ck_assert_int_eq(hornlet_type(engine, newer), HORNLET_NOTHING);
    ck_assert_str_eq(hornlet_text(engine, older), "older");
    hornlet_release(engine, 0);
    EXPECT("throw(ball)", "ball");
}
END_TEST

START_TEST(released_terms_are_collected_without_a_query) {
    hornlet_set_limits(engine, &(HornletLimits){.memory_bytes = 8 << 20});
    HornletTerm kept = hornlet_new_string(engine, "kept");
    size_t mark = hornlet_mark(engine);
    for (int count = 0; count < 300000; count++) {
        if (!hornlet_new_string(engine, "a string that takes several cells of the heap"))
            ck_abort_msg("no room for string %d", count);
        hornlet_release(engine, mark);
    }
    ck_assert_str_eq(hornlet_text(engine, kept), "kept");
}
END_TEST

START_TEST(a_term_beyond_the_limit_is_no_term) {
    enum { SIZE = 16 << 20 };
    char *text = calloc(SIZE + 1, 1);
    ck_assert_ptr_nonnull(text);
    memset(text, 'x', SIZE);
    hornlet_set_limits(engine, &(HornletLimits){.memory_bytes = 8 << 20});
    HornletTerm term = hornlet_new_string(engine, text);
    free(text);
    ck_assert_int_eq(term, HORNLET_NO_TERM);
    EXPECT("X = 1", "1");
    expect_health();
}
END_TEST

Suite *test_suite(void) {
    return SUITE("terms", each_type_is_built_and_told_apart,
                 numbers_come_back_exactly_or_not_at_all,
                 a_rational_comes_back_in_parts_or_as_a_float, no_term_gives_no_term,
                 a_failed_unification_binds_nothing,
                 handles_outlast_backtracking_collections_and_atom_sweeps,
                 releasing_ends_only_the_newer_handles,
                 released_terms_are_collected_without_a_query, a_term_beyond_the_limit_is_no_term);
}
