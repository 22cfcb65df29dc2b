/* candidate.c: reading a clause's head and first goal, in place. */
#include "code/candidate.h"

enum { ALL_ORDERS = ORDER_LESS | ORDER_EQUAL | ORDER_GREATER };

static size_t position_in_head(const Clause *clause, Term term, size_t arity) {
    for (size_t index = 0; is_variable(term) && index < arity; index++)
        if (argument_of(clause_head(clause), index) == term)
            return index;
    return NO_ARGUMENT;
}

/* Only two shapes count: two different arguments, and an argument with a small integer. */
static Comparison read_comparison(const Clause *clause, Term goal, size_t arity) {
    unsigned orders = comparison_orders(callable_functor(goal));
    if (!orders)
        return (Comparison){0};
    Term left = argument_of(goal, 0), right = argument_of(goal, 1);
    if (!is_variable(left)) { /* 1 < N is N > 1. */
        left = right;
        right = argument_of(goal, 0);
        orders = mirror_orders(orders);
    }
    Comparison found = {.argument = position_in_head(clause, left, arity),
                        .other = position_in_head(clause, right, arity),
                        .integer = is_small_integer(right) ? small_integer_value(right) : 0,
                        .orders = orders};
    bool knows_left = found.argument != NO_ARGUMENT;
    bool knows_right = found.other != NO_ARGUMENT || is_small_integer(right);
    return knows_left && knows_right && found.argument != found.other ? found : (Comparison){0};
}

static Term first_goal(const Clause *clause) {
    Term goal = is_rule(clause) ? argument_of(clause->cells[0], 1) : ATOM_TRUE;
    while (has_functor(goal, FUNCTOR(ATOM_COMMA, 2)))
        goal = argument_of(goal, 0);
    return goal;
}

Candidate describe_clause(const Clause *clause, size_t arity) {
    Term goal = first_goal(clause);
    Candidate candidate = {.clause = clause,
                           .comparison = read_comparison(clause, goal, arity),
                           .cuts_at_once = goal == ATOM_CUT};
    for (size_t index = 0; index < arity && index < SWITCHED_ARGUMENTS; index++) {
        Term argument = argument_of(clause_head(clause), index);
        candidate.keys[index] = is_variable(argument) ? NO_TERM : key_of(argument);
    }
    return candidate;
}

static unsigned order_of(int64_t left, int64_t right) {
    return left < right ? ORDER_LESS : left == right ? ORDER_EQUAL : ORDER_GREATER;
}

static bool compares(Comparison comparison, size_t argument, size_t other) {
    return comparison.orders && comparison.argument == argument && comparison.other == other;
}

static unsigned orders_between_arguments(const Candidate *candidate, size_t left, size_t right) {
    Term head = clause_head(candidate->clause);
    Comparison own = candidate->comparison;
    if (argument_of(head, left) == argument_of(head, right))
        return ORDER_EQUAL;
    if (compares(own, left, right))
        return own.orders;
    return compares(own, right, left) ? mirror_orders(own.orders) : ALL_ORDERS;
}

/* How a number that passes a comparison with one integer can compare with another: if N > 1, then
 * N is greater than 0. Nothing changes except next to the two, so six samples cover every case. */
static unsigned orders_implied(Comparison own, int64_t integer) {
    const int64_t samples[] = {own.integer - 1, own.integer, own.integer + 1,
                               integer - 1,     integer,     integer + 1};
    unsigned orders = 0;
    for (size_t index = 0; index < COUNT_OF(samples); index++)
        if (order_of(samples[index], own.integer) & own.orders)
            orders |= order_of(samples[index], integer);
    return orders;
}

unsigned possible_orders(const Candidate *candidate, Comparison test) {
    Term argument = argument_of(clause_head(candidate->clause), test.argument);
    if (!is_variable(argument) && !is_small_integer(argument))
        return 0; /* The head cannot match a small integer at all. */
    if (test.other != NO_ARGUMENT)
        return orders_between_arguments(candidate, test.argument, test.other);
    if (is_small_integer(argument))
        return order_of(small_integer_value(argument), test.integer);
    if (compares(candidate->comparison, test.argument, NO_ARGUMENT))
        return orders_implied(candidate->comparison, test.integer);
    return ALL_ORDERS;
}
