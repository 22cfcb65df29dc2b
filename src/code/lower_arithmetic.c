/* lower_arithmetic.c: is/2 and the comparisons, without building their expressions.
 *
 * The instructions take only numbers. But X may turn out to be 1+2, or an atom, or unbound. For
 * anything like that they go to cold code, which builds the expression after all and runs the whole
 * goal again as the built-in, and so raises the very same error:
 *
 *     Z is X + 1        add_constant Z X 1 @cold
 *                       @join: ...
 *                       @cold: put_structure E (+)/2 X 1;  builtin (is)/2 new:Z E;  jump @join
 */
#include "code/lower.h"
#include "code/orders.h"

/* Made of numbers, set variables, and functions of one or two arguments. An unset variable is sure
 * to be an error, which is left to the built-in. */
static bool is_plain_expression(const Lowering *lowering, Term term) {
    if (!is_structure(term))
        return is_number(term) || (is_marker(term) && !is_unset(lowering, term));
    size_t arity = arity_of(term);
    return (arity == 1 || arity == 2)
           && is_evaluable(lowering->program->arithmetic, functor_of(term))
           && is_plain_expression(lowering, argument_of(term, 0))
           && (arity == 1 || is_plain_expression(lowering, argument_of(term, 1)));
}

static bool can_compute(const Lowering *lowering, Term term) {
    return is_small_term(term) && is_plain_expression(lowering, term);
}

static Opcode function_opcode(Functor functor) {
#define AS_OPCODE_CASE(opcode, name, arity) \
    case FUNCTOR(ATOM_##name, arity): return OP_##opcode;
    switch (functor) {
        FUNCTION_OPCODES(AS_OPCODE_CASE)
    default: return OP_FUNCTION;
    }
}

/* Sums are so common that their instructions do not ask whether an operand is a constant. There is
 * one for two registers and one for adding a constant, so X - 1 becomes X + -1. */
static void emit_sum(Lowering *lowering, Opcode opcode, Value result, Operand left, Operand right,
                     Label slow) {
    int64_t step = right.role == CONSTANT ? small_integer_value(right.word.term) : 0;
    /* -0.0 - 0 is not -0.0 + 0, and the least integer has no negation. */
    if (step != 0 && step != SMALL_INTEGER_MIN) {
        right = constant(make_small_integer(opcode == OP_ADD ? step : -step));
        opcode = OP_ADD_CONSTANT;
    } else {
        right = in_register(lowering, right);
    }
    left = in_register(lowering, left);
    EMIT(lowering, opcode, operand(WRITES, result), left, right, operand(BRANCHES, slow));
}

/* A function of one argument is given it twice. */
static void emit_function(Lowering *lowering, Functor functor, Value result, Operand left,
                          Operand right, Label slow) {
    Opcode opcode = function_opcode(functor);
    if (opcode == OP_ADD || opcode == OP_SUBTRACT) {
        emit_sum(lowering, opcode, result, left, right, slow);
        return;
    }
    EMIT(lowering, opcode, operand(WRITES, result), left, right, operand(BRANCHES, slow));
    if (opcode == OP_FUNCTION)
        add_operand(lowering, constant(functor));
}

static Operand compute(Lowering *lowering, Term term, Label slow);

/* X is Y cannot be a mere move, because Y may be an expression. It is computed as X is +Y. */
static void compute_into(Lowering *lowering, Value result, Term term, Label slow) {
    bool is_leaf = !is_structure(term);
    Functor functor = is_leaf ? FUNCTOR(ATOM_PLUS, 1) : functor_of(term);
    Operand left = compute(lowering, is_leaf ? term : argument_of(term, 0), slow);
    Operand right =
        functor_arity(functor) == 2 ? compute(lowering, argument_of(term, 1), slow) : left;
    emit_function(lowering, functor, result, left, right, slow);
}

static Operand compute(Lowering *lowering, Term term, Label slow) {
    if (!is_structure(term))
        return lower_known(lowering, term);
    Value result = new_value(lowering);
    compute_into(lowering, result, term, slow);
    return operand(READS, result);
}

bool lower_is(Lowering *lowering, const Step *step) {
    Term target = argument_of(step->goal, 0), expression = argument_of(step->goal, 1);
    if (!can_compute(lowering, expression))
        return false;
    if (is_number(expression)) {
        lower_unification(lowering, target, expression);
        return true;
    }
    Value result = new_value(lowering);
    Detour detour = plan_detour(lowering);
    compute_into(lowering, result, expression, detour.start);
    begin_detour(lowering, detour);
    Operand arguments[] = {operand(CREATES, result), lower_known(lowering, expression)};
    lower_builtin(lowering, step->predicate->builtin, arguments, FAIL_LABEL);
    end_detour(lowering, detour);
    lower_match(lowering, result, target);
    return true;
}

static Opcode comparison_opcode(unsigned orders, bool with_constant) {
    switch (orders) {
    case ORDER_LESS: return with_constant ? OP_LESS_CONSTANT : OP_LESS;
    case ORDER_LESS | ORDER_EQUAL: return with_constant ? OP_AT_MOST_CONSTANT : OP_AT_MOST;
    case ORDER_EQUAL: return with_constant ? OP_EQUAL_CONSTANT : OP_EQUAL;
    case ORDER_GREATER: return OP_GREATER_CONSTANT;
    case ORDER_GREATER | ORDER_EQUAL: return OP_AT_LEAST_CONSTANT;
    default: return with_constant ? OP_UNEQUAL_CONSTANT : OP_UNEQUAL;
    }
}

/* The instructions want a constant on the right. For two registers there is no "greater", since
 * X > Y is Y < X. */
static bool must_mirror(Operand left, Operand right, unsigned orders) {
    if (right.role == CONSTANT)
        return false;
    return left.role == CONSTANT || orders == ORDER_GREATER
           || orders == (ORDER_GREATER | ORDER_EQUAL);
}

static void emit_comparison(Lowering *lowering, Operand left, Operand right, unsigned orders,
                            Label failure, Label slow) {
    left = in_register(lowering, left);
    EMIT(lowering, comparison_opcode(orders, right.role == CONSTANT), left, right,
         operand(BRANCHES, failure), operand(BRANCHES, slow));
}

bool lower_comparison(Lowering *lowering, const Step *step, Label failure) {
    Term goal = step->goal;
    if (!can_compute(lowering, argument_of(goal, 0))
        || !can_compute(lowering, argument_of(goal, 1)))
        return false;
    unsigned orders = comparison_orders(functor_of(goal));
    Detour detour = plan_detour(lowering);
    Operand first = compute(lowering, argument_of(goal, 0), detour.start);
    Operand second = compute(lowering, argument_of(goal, 1), detour.start);
    if (must_mirror(first, second, orders))
        emit_comparison(lowering, second, first, mirror_orders(orders), failure, detour.start);
    else
        emit_comparison(lowering, first, second, orders, failure, detour.start);
    begin_detour(lowering, detour);
    lower_builtin(lowering, step->predicate->builtin,
                  lower_arguments(lowering, arguments_of(goal), 2), failure);
    end_detour(lowering, detour);
    return true;
}
