/* functions.c: what each arithmetic function makes of its operands.
 *
 * Rationals stay exact where they can, and become floats next to a float. A computed float must
 * be finite, unless a flag allows otherwise: only the constants inf and nan, and functions that
 * merely pass them on, give others.
 */
#include "number/functions.h"

#include "number/chance.h"
#include "number/rational.h"
#include "number/refusals.h"
#include "term/order.h"
#include <float.h>
#include <math.h>

/* Floats. */

static Term unbounded_result(Heap *heap, double value) {
    if (isnan(value))
        return heap->allows_undefined ? make_float(heap, NAN) : evaluation_error(heap, "undefined");
    return heap->allows_overflow ? make_float(heap, value)
                                 : evaluation_error(heap, "float_overflow");
}

static inline Term real_result(Heap *heap, double value) {
    return LIKELY(isfinite(value)) ? make_float(heap, value) : unbounded_result(heap, value);
}

static bool is_too_large(Term number) {
    return is_box(number) && !is_float(number) && isinf(number_to_double(number));
}

/* For a result that could hide an operand's overflow. */
static Term real_result_of_two(Heap *heap, const Term *operands, double value) {
    bool overflow = is_too_large(operands[0]) || is_too_large(operands[1]);
    return real_result(heap, overflow && !heap->allows_overflow ? INFINITY : value);
}

static inline bool has_float(const Term *operands) {
    return is_float(operands[0]) || is_float(operands[1]);
}

static inline bool has_fraction(const Term *operands) {
    return is_fraction(operands[0]) || is_fraction(operands[1]);
}

Order order_of_numbers(Term left, Term right) {
    int order;
    if (is_fraction(left) || is_fraction(right)) {
        if (is_nan(left) || is_nan(right))
            return ORDER_UNORDERED;
        order = compare_numbers(left, right);
    } else if (is_float(left) || is_float(right)) {
        double first = number_to_double(left), second = number_to_double(right);
        if (isunordered(first, second))
            return ORDER_UNORDERED;
        order = isinf(first) ? compare_numbers(left, right) : (first > second) - (first < second);
    } else {
        order = integer_compare(left, right);
    }
    return order < 0 ? ORDER_LESS : order > 0 ? ORDER_GREATER : ORDER_EQUAL;
}

/* Functions of any numbers. */

static Term add(Arithmetic *arithmetic, const Term *operands) {
    if (is_small_integer(operands[0] & operands[1]))
        return integer_add(arithmetic->heap, operands[0], operands[1]);
    if (has_float(operands))
        return real_result(arithmetic->heap,
                           number_to_double(operands[0]) + number_to_double(operands[1]));
    if (has_fraction(operands))
        return rational_add(arithmetic->heap, operands[0], operands[1]);
    return integer_add(arithmetic->heap, operands[0], operands[1]);
}

static Term subtract(Arithmetic *arithmetic, const Term *operands) {
    if (is_small_integer(operands[0] & operands[1]))
        return integer_subtract(arithmetic->heap, operands[0], operands[1]);
    if (has_float(operands))
        return real_result(arithmetic->heap,
                           number_to_double(operands[0]) - number_to_double(operands[1]));
    if (has_fraction(operands))
        return rational_subtract(arithmetic->heap, operands[0], operands[1]);
    return integer_subtract(arithmetic->heap, operands[0], operands[1]);
}

static Term multiply(Arithmetic *arithmetic, const Term *operands) {
    if (!has_float(operands))
        return has_fraction(operands)
                   ? rational_multiply(arithmetic->heap, operands[0], operands[1])
                   : integer_multiply(arithmetic->heap, operands[0], operands[1]);
    double product = number_to_double(operands[0]) * number_to_double(operands[1]);
    return real_result_of_two(arithmetic->heap, operands, product);
}

static Term divide(Arithmetic *arithmetic, const Term *operands) {
    Heap *heap = arithmetic->heap;
    if (!has_float(operands) && operands[1] == ZERO) {
        if (!(operands[0] == ZERO ? heap->allows_undefined : heap->allows_zero_divisor))
            return evaluation_error(heap, "zero_divisor");
    } else if (!has_float(operands)) {
        if (has_fraction(operands) || heap->prefers_rationals)
            return rational_divide(heap, operands[0], operands[1]);
        Division division = integer_divide(heap, operands[0], operands[1]);
        if (division.remainder == ZERO && !heap->strict)
            return division.quotient;
    }
    double dividend = number_to_double(operands[0]), divisor = number_to_double(operands[1]);
    if (divisor == 0 && dividend != 0 && isfinite(dividend))
        return heap->allows_zero_divisor ? make_float(heap, dividend / divisor)
                                         : evaluation_error(heap, "zero_divisor");
    return real_result_of_two(heap, operands, dividend / divisor);
}

static Term identity(Arithmetic *arithmetic, const Term *operands) {
    (void)arithmetic;
    return operands[0];
}

static Term negate(Arithmetic *arithmetic, const Term *operands) {
    return number_negate(arithmetic->heap, operands[0]);
}

static Term absolute(Arithmetic *arithmetic, const Term *operands) {
    return has_minus_sign(operands[0]) ? negate(arithmetic, operands) : operands[0];
}

static Term copy_sign(Arithmetic *arithmetic, const Term *operands) {
    bool agree = has_minus_sign(operands[0]) == has_minus_sign(operands[1]);
    return agree ? operands[0] : negate(arithmetic, operands);
}

static Term sign(Arithmetic *arithmetic, const Term *operands) {
    if (!is_float(operands[0]))
        return make_small_integer(rational_sign(operands[0]));
    double value = float_value(operands[0]);
    return isnan(value) ? operands[0] : make_float(arithmetic->heap, (value > 0) - (value < 0));
}

/* NaN loses to any number. Of two equal numbers -0.0 is the lesser, and otherwise a float wins. */
static Term extreme(Term left, Term right, Order wanted) {
    Order order = order_of_numbers(left, right);
    if (order == ORDER_UNORDERED)
        return is_nan(left) ? right : left;
    if (order == ORDER_EQUAL && has_minus_sign(left) != has_minus_sign(right))
        order = has_minus_sign(left) ? ORDER_LESS : ORDER_GREATER;
    return order == wanted || (order == ORDER_EQUAL && is_float(left)) ? left : right;
}

static Term minimum(Arithmetic *arithmetic, const Term *operands) {
    (void)arithmetic;
    return extreme(operands[0], operands[1], ORDER_LESS);
}

static Term maximum(Arithmetic *arithmetic, const Term *operands) {
    (void)arithmetic;
    return extreme(operands[0], operands[1], ORDER_GREATER);
}

/* Powers. */

static Term real_power(Heap *heap, const Term *operands) {
    double base = number_to_double(operands[0]), exponent = number_to_double(operands[1]);
    if (base == 0 && exponent < 0 && heap->allows_zero_divisor)
        return make_float(heap, pow(base, exponent));
    if (base == 0 && exponent < 0)
        return evaluation_error(heap, heap->strict ? "undefined" : "zero_divisor");
    if (!is_fraction(operands[1]) || base >= 0)
        return real_result_of_two(heap, operands, pow(base, exponent));
    Ratio ratio = peek_ratio(operands[1]); /* A negative number has only roots of odd degree. */
    double magnitude = integer_is_odd(ratio.denominator) ? pow(-base, exponent) : NAN;
    return real_result_of_two(heap, operands,
                              integer_is_odd(ratio.numerator) ? -magnitude : magnitude);
}

static Term power(Arithmetic *arithmetic, const Term *operands) {
    Heap *heap = arithmetic->heap;
    Term base = operands[0], exponent = operands[1];
    if (has_float(operands)) {
        /* SWI-Prolog gives an integer when one operand alone decides the result. */
        if (!heap->strict && (base == ONE || number_to_double(exponent) == 0))
            return ONE;
        if (!heap->strict && base == ZERO && number_to_double(exponent) > 0)
            return ZERO;
    } else if (has_fraction(operands)
               || (heap->prefers_rationals && is_negative_integer(exponent))) {
        if (is_negative_rational(exponent) && !expect_divisor(heap, base))
            return NO_TERM;
        Term exact = rational_power(heap, base, exponent);
        if (exact != NO_TERM)
            return exact;
    } else if (!is_negative_integer(exponent) || integer_bit_length(base) == 1) {
        return integer_power(heap, base, integer_absolute(heap, exponent));
    } else if (heap->strict && base != ZERO) {
        return type_error(heap, "float", base);
    }
    return real_power(heap, operands);
}

static Term double_star(Arithmetic *arithmetic, const Term *operands) {
    Heap *heap = arithmetic->heap;
    return heap->strict ? real_power(heap, operands) : power(arithmetic, operands);
}

/* Functions of floats. */

static double unchanged(double value) { return value; }
static double cotangent(double angle) { return 1 / tan(angle); }
static double inverse_cotangent(double value) { return atan(1 / value); }
static double inverse_hyperbolic_cotangent(double value) { return atanh(1 / value); }

static Term call_real(Heap *heap, double (*function)(double), Term number) {
    double operand = number_to_double(number);
    if (heap->strict && function == log && operand == 0)
        return evaluation_error(heap, "undefined");
    return real_result(heap, is_too_large(number) && !heap->allows_overflow ? INFINITY
                                                                            : function(operand));
}

static Term logarithm_to_base(Arithmetic *arithmetic, const Term *operands) {
    double base = number_to_double(operands[0]), value = number_to_double(operands[1]);
    return real_result_of_two(arithmetic->heap, operands, log(value) / log(base));
}

static Term angle_of_point(Arithmetic *arithmetic, const Term *operands) {
    double rise = number_to_double(operands[0]), run = number_to_double(operands[1]);
    bool undefined = arithmetic->heap->strict && rise == 0 && run == 0;
    return real_result_of_two(arithmetic->heap, operands, undefined ? NAN : atan2(rise, run));
}

static Term next_toward(Arithmetic *arithmetic, const Term *operands) {
    double next = nextafter(number_to_double(operands[0]), number_to_double(operands[1]));
    return real_result_of_two(arithmetic->heap, operands, next);
}

/* What a function that takes a float apart makes of an integer. The standard refuses one. */
static Term part_of_integer(Heap *heap, Term integer, Term part) {
    return heap->strict ? type_error(heap, "float", integer) : part;
}

static Term call_rounding(Heap *heap, double (*rounding)(double), Term number) {
    if (is_fraction(number))
        return rational_round(heap, number, rounding);
    if (!is_float(number))
        return part_of_integer(heap, number, number);
    double value = float_value(number);
    if (!isfinite(value))
        return heap->strict ? evaluation_error(heap, "undefined") : number;
    return integer_from_double(heap, rounding(value));
}

static Term nearest_integer(Arithmetic *arithmetic, const Term *operands) {
    Term number = operands[0];
    return is_integer(number) ? number : call_rounding(arithmetic->heap, round, number);
}

/* Adding a half first would round twice. */
static double round_half_up(double value) {
    return value - floor(value) < 0.5 ? floor(value) : ceil(value);
}

static Term rounded(Arithmetic *arithmetic, const Term *operands) {
    Heap *heap = arithmetic->heap;
    return call_rounding(heap, heap->strict ? round_half_up : round, operands[0]);
}

static Term integer_part(Arithmetic *arithmetic, const Term *operands) {
    if (!is_float(operands[0]))
        return call_rounding(arithmetic->heap, trunc, operands[0]);
    return real_result(arithmetic->heap, trunc(float_value(operands[0])));
}

static Term fractional_part(Arithmetic *arithmetic, const Term *operands) {
    if (is_fraction(operands[0]))
        return rational_subtract(arithmetic->heap, operands[0], integer_part(arithmetic, operands));
    if (!is_float(operands[0]))
        return part_of_integer(arithmetic->heap, operands[0], ZERO);
    double whole;
    return real_result(arithmetic->heap, modf(float_value(operands[0]), &whole));
}

/* Functions of rationals. */

static Term exact_quotient(Arithmetic *arithmetic, const Term *operands) {
    Heap *heap = arithmetic->heap;
    if (!expect_rational(heap, operands[0]) || !expect_rational(heap, operands[1])
        || !expect_divisor(heap, operands[1]))
        return NO_TERM;
    return rational_divide(heap, operands[0], operands[1]);
}

static Term numerator(Arithmetic *arithmetic, const Term *operands) {
    Heap *heap = arithmetic->heap;
    return expect_rational(heap, operands[0]) ? rational_parts(heap, operands[0]).numerator
                                              : NO_TERM;
}

static Term denominator(Arithmetic *arithmetic, const Term *operands) {
    Heap *heap = arithmetic->heap;
    return expect_rational(heap, operands[0]) ? rational_parts(heap, operands[0]).denominator
                                              : NO_TERM;
}

static Term make_exact(Heap *heap, Term number, Term (*convert)(Heap *, double)) {
    if (!is_float(number))
        return number;
    if (!isfinite(float_value(number)))
        return evaluation_error(heap, is_nan(number) ? "undefined" : "rational_overflow");
    return convert(heap, float_value(number));
}

static Term exact_rational(Arithmetic *arithmetic, const Term *operands) {
    return make_exact(arithmetic->heap, operands[0], rational_from_double);
}

static Term simple_rational(Arithmetic *arithmetic, const Term *operands) {
    return make_exact(arithmetic->heap, operands[0], rational_near_double);
}

static Term exact_order(Arithmetic *arithmetic, const Term *operands) {
    if (is_nan(operands[0]) || is_nan(operands[1]))
        return real_result(arithmetic->heap, NAN);
    return make_small_integer(compare_numbers(operands[0], operands[1]));
}

/* As `extreme`, but nothing is rounded, and of two equal numbers a rational wins. */
static Term exact_extreme(Term left, Term right, Order wanted) {
    if (is_nan(left) || is_nan(right) || (is_float(left) && is_float(right)))
        return extreme(left, right, wanted);
    int order = compare_numbers(left, right);
    if (order == 0)
        return is_float(left) ? right : left;
    return (order < 0) == (wanted == ORDER_LESS) ? left : right;
}

static Term exact_minimum(Arithmetic *arithmetic, const Term *operands) {
    (void)arithmetic;
    return exact_extreme(operands[0], operands[1], ORDER_LESS);
}

static Term exact_maximum(Arithmetic *arithmetic, const Term *operands) {
    (void)arithmetic;
    return exact_extreme(operands[0], operands[1], ORDER_GREATER);
}

/* Functions of integers. */

static Term quotient(Heap *heap, Term left, Term right) {
    return expect_divisor(heap, right) ? integer_divide(heap, left, right).quotient : NO_TERM;
}

static Term remainder_of(Heap *heap, Term left, Term right) {
    return expect_divisor(heap, right) ? integer_divide(heap, left, right).remainder : NO_TERM;
}

static Term floor_quotient(Heap *heap, Term left, Term right) {
    return expect_divisor(heap, right) ? integer_divide_floor(heap, left, right).quotient : NO_TERM;
}

static Term modulo(Heap *heap, Term left, Term right) {
    return expect_divisor(heap, right) ? integer_divide_floor(heap, left, right).remainder
                                       : NO_TERM;
}

static Term least_common_multiple(Heap *heap, Term left, Term right) {
    if (left == ZERO)
        return ZERO;
    Term factor = integer_divide(heap, left, integer_gcd(heap, left, right)).quotient;
    return integer_absolute(heap, integer_multiply(heap, factor, right));
}

static Term power_modulo(Arithmetic *arithmetic, const Term *operands) {
    Heap *heap = arithmetic->heap;
    if (!expect_natural(heap, operands[0]) || !expect_natural(heap, operands[1])
        || !expect_positive(heap, operands[2]))
        return NO_TERM;
    return integer_power_modulo(heap, operands[0], operands[1], operands[2]);
}

static Term successor(Arithmetic *arithmetic, const Term *operands) {
    return integer_add(arithmetic->heap, operands[0], ONE);
}

/* The magnitude of an integer, or else more bits than any number has. */
static size_t bit_distance(Term integer) {
    Natural magnitude = MAGNITUDE(integer);
    return magnitude.count > 1 ? SIZE_MAX : saturated_size(magnitude.limbs[0]);
}

static Term shift_left(Heap *heap, Term integer, Term bits) {
    return is_negative_integer(bits) ? integer_shift_right(heap, integer, bit_distance(bits))
                                     : integer_shift_left(heap, integer, bit_distance(bits));
}

static Term shift_right(Heap *heap, Term integer, Term bits) {
    return shift_left(heap, integer, integer_negate(heap, bits));
}

static Term get_bit(Heap *heap, Term integer, Term position) {
    if (!expect_natural(heap, integer) || !expect_natural(heap, position))
        return NO_TERM;
    return natural_bits_from(MAGNITUDE(integer), bit_distance(position)) & 1 ? ONE : ZERO;
}

static Term complement(Arithmetic *arithmetic, const Term *operands) {
    return integer_not(arithmetic->heap, operands[0]);
}

static Term highest_bit(Arithmetic *arithmetic, const Term *operands) {
    if (!expect_positive(arithmetic->heap, operands[0]))
        return NO_TERM;
    return make_small_integer((int64_t)integer_bit_length(operands[0]) - 1);
}

static Term lowest_bit(Arithmetic *arithmetic, const Term *operands) {
    if (!expect_positive(arithmetic->heap, operands[0]))
        return NO_TERM;
    return make_small_integer((int64_t)integer_trailing_zeros(operands[0]));
}

static Term count_bits(Arithmetic *arithmetic, const Term *operands) {
    if (!expect_natural(arithmetic->heap, operands[0]))
        return NO_TERM;
    Natural magnitude = MAGNITUDE(operands[0]);
    int64_t count = 0;
    for (size_t index = 0; index < magnitude.count; index++)
        count += (int64_t)limb_count_bits(magnitude.limbs[index]);
    return make_small_integer(count);
}

static Term largest_word(Arithmetic *arithmetic, const Term *operands) {
    (void)operands;
    return make_integer(arithmetic->heap, INT64_MAX);
}

static Term smallest_word(Arithmetic *arithmetic, const Term *operands) {
    (void)operands;
    return make_integer(arithmetic->heap, INT64_MIN);
}

const Function arithmetic_functions[] = {
    {"+", 2, NUMBERS, .compute = add},
    {"-", 2, NUMBERS, .compute = subtract},
    {"*", 2, NUMBERS, .compute = multiply},
    {"/", 2, NUMBERS, .compute = divide},
    {"^", 2, NUMBERS, .compute = power},
    {"**", 2, NUMBERS, .compute = double_star},
    {"-", 1, NUMBERS, .compute = negate},
    {"+", 1, NUMBERS, .compute = identity},
    {"eval", 1, NUMBERS, .compute = identity},
    {"abs", 1, NUMBERS, .compute = absolute},
    {"sign", 1, NUMBERS, .compute = sign},
    {"copysign", 2, NUMBERS, .compute = copy_sign},
    {"min", 2, NUMBERS, .compute = minimum},
    {"max", 2, NUMBERS, .compute = maximum},

    {"//", 2, INTEGER_PAIR, .pair = quotient},
    {"rem", 2, INTEGER_PAIR, .pair = remainder_of},
    {"div", 2, INTEGER_PAIR, .pair = floor_quotient},
    {"mod", 2, INTEGER_PAIR, .pair = modulo},
    {"gcd", 2, INTEGER_PAIR, .pair = integer_gcd},
    {"lcm", 2, INTEGER_PAIR, .pair = least_common_multiple},
    {"powm", 3, INTEGERS, .compute = power_modulo},
    {"succ", 1, INTEGERS, .compute = successor},

    {"/\\", 2, INTEGER_PAIR, .pair = integer_and},
    {"\\/", 2, INTEGER_PAIR, .pair = integer_or},
    {"xor", 2, INTEGER_PAIR, .pair = integer_xor},
    {"<<", 2, INTEGER_PAIR, .pair = shift_left},
    {">>", 2, INTEGER_PAIR, .pair = shift_right},
    {"getbit", 2, INTEGER_PAIR, .pair = get_bit},
    {"\\", 1, INTEGERS, .compute = complement},
    {"msb", 1, INTEGERS, .compute = highest_bit},
    {"lsb", 1, INTEGERS, .compute = lowest_bit},
    {"popcount", 1, INTEGERS, .compute = count_bits},

    {"round", 1, NUMBERS, .compute = rounded},
    {"truncate", 1, ROUNDING, .real = trunc},
    {"trunc", 1, ROUNDING, .real = trunc},
    {"floor", 1, ROUNDING, .real = floor},
    {"ceiling", 1, ROUNDING, .real = ceil},
    {"ceil", 1, ROUNDING, .real = ceil},
    {"integer", 1, NUMBERS, .compute = nearest_integer},
    {"float_integer_part", 1, NUMBERS, .compute = integer_part},
    {"float_fractional_part", 1, NUMBERS, .compute = fractional_part},
    {"nexttoward", 2, NUMBERS, .compute = next_toward},

    {"float", 1, REAL, .real = unchanged},
    {"sqrt", 1, REAL, .real = sqrt},
    {"exp", 1, REAL, .real = exp},
    {"log", 1, REAL, .real = log},
    {"log2", 1, REAL, .real = log2},
    {"log10", 1, REAL, .real = log10},
    {"log", 2, NUMBERS, .compute = logarithm_to_base},
    {"sin", 1, REAL, .real = sin},
    {"cos", 1, REAL, .real = cos},
    {"tan", 1, REAL, .real = tan},
    {"cot", 1, REAL, .real = cotangent},
    {"asin", 1, REAL, .real = asin},
    {"acos", 1, REAL, .real = acos},
    {"atan", 1, REAL, .real = atan},
    {"acot", 1, REAL, .real = inverse_cotangent},
    {"atan", 2, NUMBERS, .compute = angle_of_point},
    {"atan2", 2, NUMBERS, .compute = angle_of_point},
    {"sinh", 1, REAL, .real = sinh},
    {"cosh", 1, REAL, .real = cosh},
    {"tanh", 1, REAL, .real = tanh},
    {"asinh", 1, REAL, .real = asinh},
    {"acosh", 1, REAL, .real = acosh},
    {"atanh", 1, REAL, .real = atanh},
    {"acoth", 1, REAL, .real = inverse_hyperbolic_cotangent},
    {"lgamma", 1, REAL, .real = lgamma},
    {"erf", 1, REAL, .real = erf},
    {"erfc", 1, REAL, .real = erfc},

    {"pi", 0, CONSTANT, .constant = 3.14159265358979323846},
    {"e", 0, CONSTANT, .constant = 2.71828182845904523536},
    {"epsilon", 0, CONSTANT, .constant = DBL_EPSILON},
    {"inf", 0, CONSTANT, .constant = INFINITY},
    {"nan", 0, CONSTANT, .constant = NAN},
    {"max_integer", 0, NUMBERS, .compute = largest_word},
    {"min_integer", 0, NUMBERS, .compute = smallest_word},

    {"random", 1, INTEGERS, .compute = random_below},
    {"random_float", 0, NUMBERS, .compute = random_float},
    {"cputime", 0, NUMBERS, .compute = cpu_time},

    {"rdiv", 2, NUMBERS, .compute = exact_quotient, .needs_fractions = true},
    {"numerator", 1, NUMBERS, .compute = numerator, .needs_fractions = true},
    {"denominator", 1, NUMBERS, .compute = denominator, .needs_fractions = true},
    {"rational", 1, NUMBERS, .compute = exact_rational, .needs_fractions = true},
    {"rationalize", 1, NUMBERS, .compute = simple_rational, .needs_fractions = true},
    {"cmpr", 2, NUMBERS, .compute = exact_order, .needs_fractions = true},
    {"minr", 2, NUMBERS, .compute = exact_minimum, .needs_fractions = true},
    {"maxr", 2, NUMBERS, .compute = exact_maximum, .needs_fractions = true},
    {0},
};

Term call_function(Arithmetic *arithmetic, const Function *function, const Term *operands) {
    Heap *heap = arithmetic->heap;
    switch (function->kind) {
    case NUMBERS: return function->compute(arithmetic, operands);
    case REAL: return call_real(heap, function->real, operands[0]);
    case ROUNDING: return call_rounding(heap, function->real, operands[0]);
    case CONSTANT: return make_float(heap, function->constant);
    case INTEGERS:
    case INTEGER_PAIR: break;
    }
    for (size_t index = 0; index < function->arity; index++)
        if (!is_integer(operands[index]))
            return type_error(heap, "integer", operands[index]);
    return function->kind == INTEGERS ? function->compute(arithmetic, operands)
                                      : function->pair(heap, operands[0], operands[1]);
}
