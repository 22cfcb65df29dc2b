/* arithmetic.c: the predicates that evaluate, compare and count.
 *
 * The compiler turns is/2 and the comparisons into instructions; their rows here serve call/N.
 */
#include "builtin/builtin.h"
#include "number/rational.h"

static bool builtin_is(Machine *machine, const Term *arguments) {
    Term value;
    return evaluate(&machine->arithmetic, arguments[1], &value)
           && unify_output(&machine->heap, arguments[0], value);
}

#define DEFINE_COMPARISON(name, accepted)                                                    \
    static bool builtin_##name(Machine *machine, const Term *arguments) {                    \
        Order order;                                                                         \
        return compare_expressions(&machine->arithmetic, arguments[0], arguments[1], &order) \
               && (order & (accepted)) != 0;                                                 \
    }

DEFINE_COMPARISON(less, ORDER_LESS)
DEFINE_COMPARISON(less_or_equal, ORDER_LESS | ORDER_EQUAL)
DEFINE_COMPARISON(greater, ORDER_GREATER)
DEFINE_COMPARISON(greater_or_equal, ORDER_GREATER | ORDER_EQUAL)
DEFINE_COMPARISON(equal, ORDER_EQUAL)
DEFINE_COMPARISON(not_equal, ORDER_LESS | ORDER_GREATER | ORDER_UNORDERED)

static bool builtin_succ(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term before = arguments[0], after = arguments[1];
    size_t size;
    if (!expect_size_or_variable(heap, before, &size)
        || !expect_size_or_variable(heap, after, &size))
        return false;
    if (!is_variable(before))
        return unify(heap, after, integer_add(heap, before, ONE));
    return expect_integer(heap, after) && !integer_is_zero(after)
           && unify(heap, before, integer_subtract(heap, after, ONE));
}

/* A bound that is an atom stands for infinity. */
static inline int compare_to_bound(Term integer, Term bound) {
    if (LIKELY(is_small_integer(integer & bound)))
        return ((int64_t)integer > (int64_t)bound) - ((int64_t)integer < (int64_t)bound);
    return is_atom(bound) ? -1 : integer_compare(integer, bound);
}

static bool enumerate_between(Machine *machine, const Term *state) {
    Heap *heap = &machine->heap;
    Term low = state[0], high = state[1], value = state[2];
    int order = compare_to_bound(low, high);
    if (order < 0) { /* Before binding, so that backtracking undoes the binding. */
        Term remaining[] = {integer_add(heap, low, ONE), high, value};
        push_alternative(machine, enumerate_between, remaining, COUNT_OF(remaining));
    }
    return order <= 0 && unify(heap, value, low);
}

/* The same for small integers, whose choice point can be used again as it stands. */
static bool count_on(Machine *machine, const Term *state) {
    Term low = state[0], high = state[1], value = state[2];
    if (low != high)
        keep_alternative(machine)[0] = make_small_integer(small_integer_value(low) + 1);
    return unify_immediate(&machine->heap, value, low);
}

static bool builtin_between(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term low = arguments[0], high = arguments[1], value = arguments[2];
    if (is_small_integer(low & high & value))
        return (int64_t)low <= (int64_t)value && (int64_t)value <= (int64_t)high;
    if (is_small_integer(low & high) && is_variable(value) && (int64_t)low < (int64_t)high) {
        Term remaining[] = {make_small_integer(small_integer_value(low) + 1), high, value};
        push_alternative(machine, count_on, remaining, COUNT_OF(remaining));
        return unify_immediate(heap, value, low);
    }
    bool endless = is_atom(high)
                   && (is_atom_named(heap, high, "inf") || is_atom_named(heap, high, "infinite"));
    if (!expect_integer(heap, low) || (!endless && !expect_integer(heap, high)))
        return false;
    if (is_variable(value))
        return enumerate_between(machine, arguments);
    return expect_integer(heap, value) && compare_to_bound(low, value) <= 0
           && compare_to_bound(value, high) <= 0;
}

static bool builtin_rational_parts(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    if (!is_rational(arguments[0]))
        return false;
    Ratio ratio = rational_parts(heap, arguments[0]);
    return unify(heap, arguments[1], ratio.numerator)
           && unify(heap, arguments[2], ratio.denominator);
}

static bool builtin_functions(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term list = ATOM_NIL;
    for (size_t slot = 0; slot < FUNCTION_SLOTS; slot++) {
        Functor functor = machine->arithmetic.functors[slot];
        if (functor != 0)
            list = make_list_cell(heap, make_indicator(heap, functor), list);
    }
    return unify(heap, arguments[0], list);
}

static bool builtin_seed_random(Machine *machine, const Term *arguments) {
    Term seed = arguments[0];
    if (is_integer(seed))
        machine->arithmetic.random_state = MAGNITUDE(seed).limbs[0] * (Limb)integer_sign(seed);
    machine->arithmetic.random_is_seeded = is_integer(seed);
    return true;
}

const Builtin arithmetic_builtins[] = {
    {"is", 2, builtin_is, PURE, "-Number, +Expression", "Number is the value of Expression."},
    {"<", 2, builtin_less, PURE, "+Left, +Right", "Left evaluates to less than Right."},
    {"=<", 2, builtin_less_or_equal, PURE, "+Left, +Right", "Left evaluates to at most Right."},
    {">", 2, builtin_greater, PURE, "+Left, +Right", "Left evaluates to more than Right."},
    {">=", 2, builtin_greater_or_equal, PURE, "+Left, +Right", "Left evaluates to at least Right."},
    {"=:=", 2, builtin_equal, PURE, "+Left, +Right", "Left and Right evaluate to equal numbers."},
    {"=\\=", 2, builtin_not_equal, PURE, "+Left, +Right",
     "Left and Right evaluate to different numbers."},
    {"succ", 2, builtin_succ, PURE, "?Before, ?After",
     "After is one more than Before, an integer of at least 0."},
    {"between", 3, builtin_between, NONDETERMINISTIC, "+Low, +High, ?Value",
     "Value is each integer from Low to High, which may be inf."},
    {"rational", 3, builtin_rational_parts, PURE, "@Term, ?Numerator, ?Denominator",
     "Term is a rational number with these parts, in lowest terms."},
    {"$functions", 1, builtin_functions, DETERMINISTIC, "-Indicators",
     "Indicators name the arithmetic functions, in no order."},
    {"$seed_random", 1, builtin_seed_random, DETERMINISTIC, "+Seed",
     "Random numbers follow from an integer, or else from the clock."},
    {0},
};
