/* test_native_slices.c: an embedded query is paused and stopped alike on both back ends. */
#include "client.h"

static const char *const program =
    "sum(0, Sum, Sum) :- !.\n"
    "sum(N, Sum0, Sum) :- Sum1 is Sum0 + N * 0.5, M is N - 1, sum(M, Sum1, Sum).\n"
    "depth(0, 0) :- !.\n"
    "depth(N, Depth) :- M is N - 1, depth(M, Less), Depth is Less + 1.\n"
    "both(Sum-Depth) :- sum(20000, 0, Sum), depth(20000, Depth).\n"
    "spin :- spin.\n";

static int count_pauses(const char *setting, uint64_t size) {
    restart(false, NULL);
    ck_assert_int_eq(run(setting), HORNLET_TRUE);
    CONSULT(program);
    HornletQuery *query = hornlet_open_text(engine, "both(X)");
    int pauses = 0;
    while (hornlet_next_slice(query, size) == HORNLET_PAUSED)
        pauses++;
    ck_assert_str_eq(shown_variable(query, "X"), "100005000.0-20000");
    hornlet_close(query);
    return pauses;
}

START_TEST(slices_are_as_long_as_on_the_emulator) {
    static const uint64_t sizes[] = {7, 100, 4999};
    for (size_t index = 0; index < LENGTH_OF(sizes); index++) {
        int pauses = count_pauses("set_prolog_flag(native_code, false)", sizes[index]);
        ck_assert_int_gt(pauses, 0);
        ck_assert_int_eq(count_pauses("set_prolog_flag(native_code, true)", sizes[index]), pauses);
    }
}
END_TEST

START_TEST(a_paused_hot_loop_can_be_redefined_or_interrupted) {
    CONSULT(program);
    HornletQuery *query = hornlet_open_text(engine, "spin");
    ck_assert_int_eq(hornlet_next_slice(query, 50000), HORNLET_PAUSED);
    hornlet_interrupt(engine);
    EXPECT_NEXT(query, HORNLET_ERROR);
    EXPECT_PART(shown_error(), "aborted");
    hornlet_close(query);

    query = hornlet_open_text(engine, "spin");
    ck_assert_int_eq(hornlet_next_slice(query, 50000), HORNLET_PAUSED);
    CONSULT("spin.\n");
    ck_assert_int_eq(hornlet_next_slice(query, 50000), HORNLET_TRUE);
    hornlet_close(query);
    expect_health();
}
END_TEST

Suite *test_suite(void) {
    return SUITE("native slices", slices_are_as_long_as_on_the_emulator,
                 a_paused_hot_loop_can_be_redefined_or_interrupted);
}
