/* test_streams.c: the standard streams as the client serves them, and waiting for input. */
#include "client.h"
#include <errno.h>

/* The goal gets one more byte each time that it waits. It must take `needed` of them. */
static void expect_fed(const char *goal, const char *input, size_t needed, const char *expected) {
    restart(false, NULL);
    console.input = input;
    console.ready = 0;
    HornletQuery *query = hornlet_open_text(engine, goal);
    size_t waits = 0;
    for (; hornlet_next(query) == HORNLET_WAITING; waits++) {
        EXPECT_NEXT(query, HORNLET_WAITING);
        ck_assert_int_eq(run("garbage_collect"), HORNLET_TRUE);
        console.ready = 1;
    }
    ck_assert_str_eq(shown_variable(query, "X"), expected);
    ck_assert_msg(waits == needed, "%s waited %zu times", goal, waits);
    hornlet_close(query);
}

START_TEST(input_may_come_a_byte_at_a_time) {
    expect_fed("read(X)", "f('é', 12).\nrest", 13, "f(é,12)");
    expect_fed("get_char(X)", "€rest", 3, "€");
    expect_fed("peek_char(X), get_char(X)", "😀rest", 4, "😀");
    expect_fed("read_line_to_string(user_input, X)", "a é\nrest", 5, "\"a é\"");
    expect_fed("read_line_to_codes(user_input, X)", "ab\nrest", 3, "[97,98]");
    expect_fed("read_string(user_input, _, X)", "ab", 3, "\"ab\"");
    expect_fed("skip(0'b), get_char(X)", "aabcd", 4, "c");
    expect_fed("catch(read(_), _, true), read(X)", "a b.\nc.\nd", 8, "c");
    expect_fed("(at_end_of_stream -> X = yes ; X = no)", "", 1, "yes");
}
END_TEST

START_TEST(one_long_term_does_not_use_up_the_memory_for_good) {
    static char input[5 << 20];
    memset(input, ' ', sizeof input);
    memcpy(input + sizeof input - sizeof "a. b.", "a. b.", sizeof "a. b.");
    console.input = input;
    console.ready = sizeof input;
    EXPECT("read(X)", "a");
    hornlet_set_limits(engine, &(HornletLimits){.memory_bytes = 6 << 20});
    EXPECT("length(_, 100000), read(X)", "b");
}
END_TEST

START_TEST(a_query_can_wait_anywhere) {
    expect_fed("with_output_to(string(X), (write(a), read(Y), write(Y)))", "b.\n", 3, "\"ab\"");
    expect_fed("(get_char(y) -> X = yes ; X = no)", "y", 1, "yes");
    expect_fed("findall(C, (between(1, 2, _), get_char(C)), X)", "ab", 2, "[a,b]");
    expect_fed("setup_call_cleanup(get_char(X), true, get_char(_))", "ab", 2, "a");
    expect_fed("consult(user), p(X)", "p(1).\n", 7, "1");
}
END_TEST

START_TEST(a_question_is_sent_before_the_wait_and_only_once) {
    console.input = "yes.\n";
    console.ready = 0;
    HornletQuery *query =
        hornlet_open_text(engine, "write('Sure? '), read(X), write(X), write(user_error, done)");
    EXPECT_NEXT(query, HORNLET_WAITING);
    ck_assert_str_eq(console.written[HORNLET_OUTPUT], "Sure? ");
    console.ready = SIZE_MAX;
    EXPECT_NEXT(query, HORNLET_TRUE);
    ck_assert_str_eq(console.written[HORNLET_OUTPUT], "Sure? yes");
    ck_assert_str_eq(console.written[HORNLET_ERRORS], "done");
}
END_TEST

START_TEST(a_waiting_query_that_is_closed_or_interrupted_loses_no_input) {
    console.input = "first.\n";
    console.ready = 3;
    EXPECT("read(X)", "waiting");
    HornletQuery *query = hornlet_open_text(engine, "read(X)");
    EXPECT_NEXT(query, HORNLET_WAITING);
    hornlet_interrupt(engine);
    EXPECT_NEXT(query, HORNLET_ERROR);
    hornlet_close(query);
    console.ready = SIZE_MAX;
    EXPECT("read(X)", "first");
}
END_TEST

START_TEST(a_query_above_a_paused_one_has_the_standard_output) {
    HornletQuery *query =
        hornlet_open_text(engine, "with_output_to(string(X), (write(a), get_char(_), write(b)))");
    console.ready = 0;
    EXPECT_NEXT(query, HORNLET_WAITING);
    ck_assert_int_eq(run("write(other)"), HORNLET_TRUE);
    console.ready = 1;
    EXPECT_NEXT(query, HORNLET_TRUE);
    ck_assert_str_eq(shown_variable(query, "X"), "\"ab\"");
    ck_assert_str_eq(console.written[HORNLET_OUTPUT], "other");
}
END_TEST

START_TEST(a_failed_read_is_an_error) {
    console.read_error = EIO;
    EXPECT_PART(answer("get_char(_)"), "io_error(read");
}
END_TEST

START_TEST(lost_output_is_an_error_and_is_remembered) {
    console.write_error = EPIPE;
    EXPECT_PART(answer("write(x), flush_output"), "io_error(write");
    ck_assert_int_eq(hornlet_destroy(engine), EPIPE);
    engine = NULL;
}
END_TEST

static bool is_raw, was_raw;

static bool set_raw(void *context, bool raw) {
    (void)context;
    was_raw |= is_raw = raw;
    return true;
}

START_TEST(a_lent_terminal_is_used_and_left_as_it_was) {
    restart(false, &(HornletProcess){.is_terminal = {true, true, true}, .set_raw = set_raw});
    console.input = "k";
    EXPECT("get_single_char(X)", "107");
    ck_assert(was_raw && !is_raw);
}
END_TEST

static bool meddle(void *was_refused, int stream, const char *bytes, size_t length) {
    (void)stream, (void)bytes, (void)length;
    *(bool *)was_refused = !hornlet_open_text(engine, "true") && !hornlet_new_atom(engine, "a");
    return true;
}

START_TEST(a_stream_function_cannot_use_the_engine) {
    hornlet_destroy(engine);
    bool was_refused = false;
    engine = hornlet_create(&(HornletOptions){.context = &was_refused, .write = meddle});
    EXPECT("write(x), X = done", "done");
    ck_assert(was_refused);
}
END_TEST

Suite *test_suite(void) {
    return SUITE("streams", input_may_come_a_byte_at_a_time,
                 one_long_term_does_not_use_up_the_memory_for_good, a_query_can_wait_anywhere,
                 a_question_is_sent_before_the_wait_and_only_once,
                 a_waiting_query_that_is_closed_or_interrupted_loses_no_input,
                 a_query_above_a_paused_one_has_the_standard_output, a_failed_read_is_an_error,
                 lost_output_is_an_error_and_is_remembered,
                 a_lent_terminal_is_used_and_left_as_it_was,
                 a_stream_function_cannot_use_the_engine);
}
