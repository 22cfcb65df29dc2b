/* test_number.c: long arithmetic on limbs, number text, and the evaluator's walk. */
#include "number/integer.h"
#include "number/number_text.h"
#include "term/errors.h"
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness.h"

/* Lengths in limbs, on both sides of each point at which the method changes. */
static const size_t lengths[] = {1, 2, 3, 24, 25, 27, 28, 29, 47, 48, 49, 55, 56, 57, 97, 200, 411};
enum { LONGEST = 411 };

static Limb next_random(Limb *state) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    return *state ^= *state << 17;
}

/* Runs of extreme limbs provoke the carries and corrections that uniform ones almost never do. */
static Term awkward_integer(Limb *state, size_t count) {
    static const Limb extremes[] = {0, 1, LIMB_MAX, LIMB_MAX - 1, (Limb)1 << 63};
    Limb limbs[LONGEST], kind = 0;
    for (size_t index = 0; index < count; index++) {
        if (index == 0 || next_random(state) % (count / 3 + 1) == 0)
            kind = next_random(state) % (COUNT_OF(extremes) + 2);
        limbs[index] = kind < COUNT_OF(extremes) ? extremes[kind] : next_random(state);
    }
    limbs[count - 1] += limbs[count - 1] == 0;
    return integer_from_natural(heap, (Natural){limbs, count}, false);
}

static void for_each_pair(void (*check)(Term left, Term right)) {
    Limb state = 1;
    for (int round = 0; round < 6; round++)
        for (size_t first = 0; first < COUNT_OF(lengths); first++)
            for (size_t second = 0; second < COUNT_OF(lengths); second++) {
                Term *mark = heap->top;
                Term left = awkward_integer(&state, lengths[first]);
                check(left, awkward_integer(&state, lengths[second]));
                heap->top = mark;
            }
}

static Term small(int64_t value) { return make_small_integer(value); }
static Term power_of(int64_t base, int64_t exponent) {
    return integer_power(heap, small(base), small(exponent));
}
static bool same(Term left, Term right) { return integer_compare(left, right) == 0; }

static const char *text_of(Term number) {
    Buffer buffer = {.memory = &heap->memory};
    buffer_add_number(&buffer, heap, number);
    return buffer_text(&buffer).bytes;
}

static const char *formatted(Term number, char style, size_t precision) {
    Buffer buffer = {.memory = &heap->memory};
    buffer_add_formatted(&buffer, heap, number, style, precision);
    return buffer_text(&buffer).bytes;
}

static double read_float(const char *text) { return float_from_text(text, strlen(text)); }

static void check_product(Term left, Term right) {
    Natural factor = MAGNITUDE(right);
    Term expected = small(0);
    for (size_t index = factor.count; index-- > 0;) {
        Term limb = integer_from_natural(heap, (Natural){&factor.limbs[index], 1}, false);
        expected = integer_add(heap, integer_shift_left(heap, expected, LIMB_BITS),
                               integer_multiply(heap, left, limb));
    }
    ck_assert(same(integer_multiply(heap, left, right), expected));
}

START_TEST(a_product_is_the_sum_of_its_rows) { for_each_pair(check_product); }
END_TEST

static void check_division(Term quotient, Term divisor) {
    Term product = integer_multiply(heap, quotient, divisor);
    Term remainders[] = {small(0), integer_subtract(heap, divisor, small(1))};
    for (size_t index = 0; index < COUNT_OF(remainders); index++) {
        Division found =
            integer_divide(heap, integer_add(heap, product, remainders[index]), divisor);
        ck_assert(same(found.quotient, quotient) && same(found.remainder, remainders[index]));
    }
}

START_TEST(division_undoes_multiplication) { for_each_pair(check_division); }
END_TEST

static void check_gcd(Term left, Term right) {
    if (MAGNITUDE(right).count > 50)
        return;
    Term found = integer_gcd(heap, left, right);
    while (!integer_is_zero(right)) {
        Term remainder = integer_divide(heap, left, right).remainder;
        left = right;
        right = remainder;
    }
    ck_assert(same(found, left));
}

START_TEST(gcd_agrees_with_plain_euclid) { for_each_pair(check_gcd); }
END_TEST

START_TEST(a_result_that_fits_is_small) {
    Term limit = power_of(2, 60);
    ck_assert(is_big_integer(limit));
    ck_assert(integer_negate(heap, limit) == small(SMALL_INTEGER_MIN));
    ck_assert(integer_subtract(heap, limit, small(1)) == small(SMALL_INTEGER_MAX));
    ck_assert(same(integer_divide(heap, small(SMALL_INTEGER_MIN), small(-1)).quotient, limit));
    ck_assert(integer_xor(heap, limit, limit) == small(0));
}
END_TEST

START_TEST(integers_read_back_in_every_radix) {
    Limb state = 2;
    for (unsigned radix = 2; radix <= MAX_RADIX; radix++)
        for (size_t index = 0; index < COUNT_OF(lengths); index++) {
            Term integer = awkward_integer(&state, lengths[index]);
            Buffer digits = {.memory = &heap->memory};
            buffer_add_integer(&digits, heap, integer, radix);
            ck_assert(digits.bytes[0] != '0');
            ck_assert(same(integer_from_digits(heap, digits.bytes, digits.length, radix), integer));
        }
}
END_TEST

START_TEST(a_power_of_ten_prints_all_its_zeros) {
    for (size_t zeros = 0; zeros < 2000; zeros += 19) {
        const char *text = text_of(power_of(10, (int64_t)zeros));
        ck_assert(text[0] == '1' && strspn(text + 1, "0") == zeros && text[1 + zeros] == '\0');
    }
}
END_TEST

START_TEST(a_float_prints_as_briefly_as_reads_back) {
    static const char *const texts[] = {
        "0.0",     "0.1",      "100000000000000.0",       "1.0e+15",
        "0.0001",  "1.0e-5",   "1234567890123456.5",      "0.30000000000000004",
        "1.0e+23", "5.0e-324", "1.7976931348623157e+308", "5.684341886080802e-14"};
    for (size_t index = 0; index < COUNT_OF(texts); index++)
        ck_assert_str_eq(text_of(make_float(heap, strtod(texts[index], NULL))), texts[index]);
    ck_assert_str_eq(text_of(make_float(heap, -0.0)), "-0.0");
    ck_assert_str_eq(text_of(make_float(heap, -INFINITY)), "-1.0Inf");
    ck_assert_str_eq(text_of(make_float(heap, NAN)), "1.5NaN");
}
END_TEST

START_TEST(a_distant_digit_breaks_a_tie_between_floats) {
    char text[2000] = "9007199254740993.";
    memset(text + strlen(text), '0', 1500);
    ck_assert(read_float(text) == 9007199254740992.0);
    memcpy(text + strlen(text), "1", sizeof "1");
    ck_assert(read_float(text) == 9007199254740994.0);
}
END_TEST

START_TEST(an_absurd_exponent_reads_as_infinity_or_zero) {
    ck_assert(isinf(read_float("1.0e99999999999999999999999")));
    ck_assert(read_float("1.0e-99999999999999999999999") == 0);
    ck_assert(read_float("0.0e99999999999999999999999") == 0);
}
END_TEST

START_TEST(formatting_agrees_with_printf) {
    static const double values[] = {0.0,  -0.0, 0.5,  1.5,      2.5,  0.125,   -0.001, 9.9999,
                                    99.5, 1e-4, 1e-5, 123456.0, 1e23, DBL_MAX, 5e-324};
    char expected[400];
    for (size_t index = 0; index < COUNT_OF(values); index++)
        for (int precision = 0; precision < 25; precision++) {
            Term number = make_float(heap, values[index]);
            snprintf(expected, sizeof expected, "%.*f", precision, values[index]);
            ck_assert_str_eq(formatted(number, 'f', (size_t)precision), expected);
            snprintf(expected, sizeof expected, "%.*e", precision, values[index]);
            ck_assert_str_eq(formatted(number, 'e', (size_t)precision), expected);
            snprintf(expected, sizeof expected, "%.*g", precision, values[index]);
            ck_assert_str_eq(formatted(number, 'g', (size_t)precision), expected);
        }
}
END_TEST

START_TEST(formatting_keeps_every_digit_of_an_integer) {
    Term integer = integer_add(heap, power_of(10, 20), small(1));
    ck_assert_str_eq(formatted(integer, 'f', 1), "100000000000000000001.0");
    ck_assert_str_eq(formatted(integer, 'e', 20), "1.00000000000000000001e+20");
    ck_assert_str_eq(formatted(power_of(-10, 401), 'g', 6), "-1e+401");
}
END_TEST

static Term value_of(Term expression) {
    Term value = NO_TERM;
    ck_assert(evaluate(&machine->arithmetic, expression, &value));
    ck_assert_uint_eq(heap->work.count, 0);
    return value;
}

START_TEST(an_expression_may_be_a_million_deep) {
    Term sum = small(0);
    for (int depth = 0; depth < 1000000; depth++)
        sum = depth % 2 ? make_pair(heap, ATOM_PLUS, sum, small(1))
                        : make_pair(heap, ATOM_PLUS, small(1), sum);
    ck_assert(value_of(sum) == small(1000000));
}
END_TEST

START_TEST(a_shared_operand_is_not_evaluated_again_and_again) {
    Term sum = small(1);
    for (int depth = 0; depth < 200; depth++)
        sum = make_pair(heap, ATOM_PLUS, sum, sum);
    ck_assert(same(value_of(sum), power_of(2, 200)));
}
END_TEST

START_TEST(a_shared_random_operand_is_drawn_each_time) {
    Term sum = BUILD(heap, "random", small(2));
    for (int depth = 0; depth < 14; depth++)
        sum = make_pair(heap, ATOM_PLUS, sum, sum);
    machine->arithmetic.random_is_seeded = true;
    ck_assert_double_eq_tol(integer_to_double(value_of(sum)), 8192, 300);
}
END_TEST

START_TEST(a_cyclic_expression_is_a_type_error) {
    Term sum = make_pair(heap, ATOM_PLUS, small(0), small(1)), value;
    arguments_of(sum)[0] = sum;
    ck_assert(!evaluate(&machine->arithmetic, sum, &value));
    ck_assert(is_compound_named(heap, heap->error, "type_error", 2));
    ck_assert(is_atom_named(heap, argument_of(heap->error, 0), "expression"));
}
END_TEST

static Term strict_outcome(const char *name, Term left, Term right) {
    Term value;
    heap->strict = true;
    Functor functor = FUNCTOR(atom_named(heap, name), right == NO_TERM ? 1 : 2);
    bool succeeded = apply_function(&machine->arithmetic, functor, (Term[]){left, right}, &value);
    value = succeeded ? value : argument_of(heap->error, 0);
    clear_error(heap);
    return value;
}

START_TEST(strict_mode_follows_the_standard) {
    ck_assert_str_eq(text_of(strict_outcome("/", small(4), small(2))), "2.0");
    ck_assert_str_eq(text_of(strict_outcome("**", small(5), small(3))), "125.0");
    ck_assert_str_eq(text_of(strict_outcome("^", small(5), small(3))), "125");
    ck_assert_str_eq(text_of(strict_outcome("^", make_float(heap, 2), small(0))), "1.0");
    ck_assert(is_atom_named(heap, strict_outcome("^", small(2), small(-1)), "float"));
    ck_assert(is_atom_named(heap, strict_outcome("floor", small(2), NO_TERM), "float"));
    ck_assert(is_atom_named(heap, strict_outcome("log", small(0), NO_TERM), "undefined"));
    ck_assert(is_atom_named(heap, strict_outcome("atan2", small(0), small(0)), "undefined"));
}
END_TEST

Suite *test_suite(void) {
    return SUITE("number", a_product_is_the_sum_of_its_rows, division_undoes_multiplication,
                 gcd_agrees_with_plain_euclid, a_result_that_fits_is_small,
                 integers_read_back_in_every_radix, a_power_of_ten_prints_all_its_zeros,
                 a_float_prints_as_briefly_as_reads_back,
                 a_distant_digit_breaks_a_tie_between_floats,
                 an_absurd_exponent_reads_as_infinity_or_zero, formatting_agrees_with_printf,
                 formatting_keeps_every_digit_of_an_integer, an_expression_may_be_a_million_deep,
                 a_shared_operand_is_not_evaluated_again_and_again,
                 a_shared_random_operand_is_drawn_each_time, a_cyclic_expression_is_a_type_error,
                 strict_mode_follows_the_standard);
}
