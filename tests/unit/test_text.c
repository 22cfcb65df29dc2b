/* test_text.c: what takes C to check: the bytes of a source, printf's formats, and strict mode. */
#define _POSIX_C_SOURCE 200809L
#include "client.h"
#include <float.h>
#include <stdlib.h>
#include <unistd.h>

#define BYTES(literal) literal, sizeof(literal) - 1

/* Consults a file that defines text/1, and gives that text. */
static const char *decoded(const char *bytes, size_t length) {
    char path[] = "/tmp/hornlet-test-XXXXXX";
    int descriptor = mkstemp(path);
    ck_assert_int_eq(write(descriptor, bytes, length), (ssize_t)length);
    close(descriptor);
    restart(false, NULL);
    HornletStatus status = hornlet_consult_file(engine, path);
    unlink(path);
    ck_assert_msg(status == HORNLET_TRUE, "%s", shown_error());
    HornletQuery *query = hornlet_open_text(engine, "t(X)");
    EXPECT_NEXT(query, HORNLET_TRUE);
    return hornlet_text(engine, hornlet_variable(query, "X"));
}

START_TEST(a_byte_order_mark_selects_the_encoding) {
    ck_assert_str_eq(decoded(BYTES("\xEF\xBB\xBFt('h\xC3\xA9').")), "hé");
    ck_assert_str_eq(decoded(BYTES("\xFF\xFEt\0(\0'\0\xE9\0\x3D\xD8\x00\xDE'\0)\0.\0")), "é😀");
    ck_assert_str_eq(decoded(BYTES("\xFE\xFF\0t\0(\0'\0\xE9\xD8\x3D\xDE\x00\0'\0)\0.")), "é😀");
}
END_TEST

START_TEST(utf16_is_recognised_without_a_mark) {
    ck_assert_str_eq(decoded(BYTES("t\0(\0h\0)\0.\0")), "h");
    ck_assert_str_eq(decoded(BYTES("\0t\0(\0h\0)\0.")), "h");
}
END_TEST

START_TEST(broken_utf16_gives_replacement_characters) {
    ck_assert_str_eq(decoded(BYTES("\xFF\xFEt\0(\0'\0\x3D\xD8h\0\x00\xDE'\0)\0.\0")),
                     "\uFFFDh\uFFFD");
}
END_TEST

START_TEST(bytes_that_are_not_utf8_are_windows_1252) {
    ck_assert_str_eq(decoded(BYTES("t('caf\xE9 \x93x\x94 \xC3'). % \xC3")), "café “x” Ã");
    ck_assert_str_eq(decoded(BYTES("t('\xE0\x80\xAF').")), "à€¯");      /* Overlong. */
    ck_assert_str_eq(decoded(BYTES("t('\xED\xA1\xBF').")), "í¡¿");      /* A surrogate. */
    ck_assert_str_eq(decoded(BYTES("t('\xF4\xA1\xA1\xA1').")), "ô¡¡¡"); /* Beyond Unicode. */
}
END_TEST

START_TEST(every_line_end_in_a_source_is_one_newline) {
    ck_assert_str_eq(decoded(BYTES("t('a\r\nb\rc\n\r\r\nd').\r")), "a\nb\nc\n\n\nd");
    ck_assert_str_eq(decoded(BYTES("\xFF\xFEt\0(\0'\0x\0\r\0\n\0y\0'\0)\0.\0")), "x\ny");
}
END_TEST

START_TEST(characters_may_straddle_a_refill) {
    enum { COUNT = 50000 };
    static char bytes[5 * COUNT + 8], expected[4 * COUNT + 1];
    char *end = stpcpy(bytes, "t('"), *expected_end = expected;
    for (int index = 0; index < COUNT; index++) {
        end = stpcpy(end, "€\r\n");
        expected_end = stpcpy(expected_end, "€\n");
    }
    end = stpcpy(end, "').");
    ck_assert(strcmp(decoded(bytes, (size_t)(end - bytes)), expected) == 0);
}
END_TEST

START_TEST(formatting_agrees_with_printf) {
    static const double values[] = {0.0,  -0.0, 0.5,  1.5,      2.5,  0.125,   -0.001, 9.9999,
                                    99.5, 1e-4, 1e-5, 123456.0, 1e23, DBL_MAX, 5e-324};
    char expected[500], goal[200];
    for (size_t index = 0; index < LENGTH_OF(values); index++)
        for (int digits = 0; digits < 25; digits++) {
            double value = values[index];
            snprintf(expected, sizeof expected, "\"%.*f %.*e %.*g\"", digits, value, digits, value,
                     digits, value);
            snprintf(goal, sizeof goal,
                     "N = %d, F = %.17e, format(string(X), '~*f ~*e ~*g', [N, F, N, F, N, F])",
                     digits, value);
            EXPECT(goal, expected);
        }
}
END_TEST

START_TEST(strict_arithmetic_follows_the_standard) {
    restart(true, NULL);
    EXPECT("X is 4 / 2", "2.0");
    EXPECT("X is 5 ** 3", "125.0");
    EXPECT("X is 5 ^ 3", "125");
    EXPECT("X is 2.0 ^ 0", "1.0");
    EXPECT_PART(answer("X is 2 ^ (-1)"), "type_error(float,");
    EXPECT_PART(answer("X is floor(2)"), "type_error(float,");
    EXPECT_PART(answer("X is log(0)"), "evaluation_error(undefined)");
    EXPECT_PART(answer("X is atan2(0, 0)"), "evaluation_error(undefined)");
}
END_TEST

START_TEST(strict_syntax_has_none_of_the_extensions) {
    const char *goals[] = {"X = g()",  "X = g(x:-y)", "X = (\\ + \\)", "X = 12_345",
                           "X = 8'17", "X = 2e3",     "X = '\\s'",     "X = `x`"};
    for (size_t index = 0; index < LENGTH_OF(goals); index++)
        ck_assert_int_eq(run(goals[index]), HORNLET_TRUE);
    restart(true, NULL);
    for (size_t index = 0; index < LENGTH_OF(goals); index++)
        EXPECT_PART(answer(goals[index]), "syntax_error");
    EXPECT("X = g(- 7, -(7), \"A\")", "g(-7,- (7),[65])");
}
END_TEST

Suite *test_suite(void) {
    return SUITE("text", a_byte_order_mark_selects_the_encoding, utf16_is_recognised_without_a_mark,
                 broken_utf16_gives_replacement_characters,
                 bytes_that_are_not_utf8_are_windows_1252,
                 every_line_end_in_a_source_is_one_newline, characters_may_straddle_a_refill,
                 formatting_agrees_with_printf, strict_arithmetic_follows_the_standard,
                 strict_syntax_has_none_of_the_extensions);
}
