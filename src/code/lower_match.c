/* lower_match.c: operations that unify a value with a term written in the clause.
 *
 * The term is known now, so the walk that unification would make over it is unrolled: one
 * instruction for each compound, from the outside in.
 *
 *     [point(X, 0)|T]        get_list_ww S P T                   S is the subject
 *                            get_structure P point/2 new:X 0
 *
 * The same code serves both directions. If S is unbound, the first instruction binds it to a new
 * list cell whose head P is unbound, and the second then builds the point there.
 */
#include "code/lower.h"

static void emit_unify(Lowering *lowering, Value left, Value right) {
    Operand both[] = {operand(READS, left), operand(READS, right)};
    if (lowering->heap->occurs_check) {
        const Predicate *checked = system_predicate(lowering->program, UPCALL(UNIFY));
        lower_builtin(lowering, checked->builtin, both, FAIL_LABEL);
    } else {
        add_operation(lowering, OP_GET_VALUE, both, 2);
        lowering->may_have_pending = true;
    }
}

/* What a matching instruction does with one argument. If it cannot deal with it there and then, it
 * takes it out into a temporary, to be matched afterwards. That is so for a compound, and for the
 * second X in f(X, X) if the first is what sets it. The matching instructions make no occurs check,
 * so when that is wanted it is so for any variable that is set already. */
static Operand match_operand(Lowering *lowering, Term term, size_t stamp, bool takes_constants) {
    if (is_immediate(term) && takes_constants)
        return constant(term);
    if (!is_marker(term) || variable_of(lowering, term)->stamp == stamp)
        return operand(CREATES, new_value(lowering));
    if (!is_unset(lowering, term))
        return lowering->heap->occurs_check ? operand(CREATES, new_value(lowering))
                                            : operand(READS, marked_value(term));
    set_variable(lowering, marked_value(term));
    variable_of(lowering, term)->stamp = stamp;
    return operand(CREATES, marked_value(term));
}

static bool is_taken_out(Operand part) { return part.role == CREATES; }

/* Lists and pairs are most of what programs take apart, so they have instructions that need not
 * look at their operands to know what to do with each part. */
static Opcode matching_opcode(Term pattern, const Operand *parts) {
    if (arity_of(pattern) != 2)
        return OP_GET_STRUCTURE;
    bool takes_first = is_taken_out(parts[0]), takes_second = is_taken_out(parts[1]);
    if (!is_list_cell(pattern))
        return takes_first && takes_second ? OP_GET_PAIR : OP_GET_STRUCTURE;
    if (takes_first)
        return takes_second ? OP_GET_LIST_WW : OP_GET_LIST_WR;
    return takes_second ? OP_GET_LIST_RW : OP_GET_LIST_RR;
}

static void emit_match(Lowering *lowering, Value subject, Term pattern, const Operand *parts) {
    Opcode opcode = matching_opcode(pattern, parts);
    EMIT(lowering, opcode, operand(READS, subject));
    if (!is_list_cell(pattern))
        add_operand(lowering, constant(functor_of(pattern)));
    for (size_t index = 0, arity = arity_of(pattern); index < arity; index++) {
        Operand part = parts[index];
        if (is_taken_out(part) && opcode != OP_GET_STRUCTURE)
            part.role = WRITES; /* The others have `w` operands, not `x`. */
        add_operand(lowering, part);
    }
    lowering->may_have_pending = true;
}

static void match_compound(Lowering *lowering, Value subject, Term pattern) {
    size_t arity = arity_of(pattern), stamp = ++lowering->stamp;
    bool takes_constants = !is_list_cell(pattern);
    Operand *parts = scratch_allocate(lowering->memory, arity, sizeof(Operand));
    for (size_t index = 0; index < arity; index++)
        parts[index] = match_operand(lowering, argument_of(pattern, index), stamp, takes_constants);
    emit_match(lowering, subject, pattern, parts);
    for (size_t index = 0; index < arity; index++)
        if (is_taken_out(parts[index]) && is_temporary(lowering, value_of(parts[index])))
            lower_match(lowering, value_of(parts[index]), argument_of(pattern, index));
}

/* A pattern that is too large to recurse on is built, and then unified as a whole. */
void lower_match(Lowering *lowering, Value subject, Term pattern) {
    if (is_unset(lowering, pattern)) {
        EMIT(lowering, OP_MOVE, operand(WRITES, marked_value(pattern)), operand(READS, subject));
        set_variable(lowering, marked_value(pattern));
    } else if (is_immediate(pattern)) {
        EMIT(lowering, OP_GET_CONSTANT, operand(READS, subject), constant(pattern));
        lowering->may_have_pending = true;
    } else if (is_compound(pattern) && is_small_term(pattern)) {
        match_compound(lowering, subject, pattern);
    } else {
        emit_unify(lowering, subject, value_of(lower_known(lowering, pattern)));
    }
}

/* One side is built and the other matched against it. An unset variable is the best pattern, as it
 * only names the other side. A set one is the best subject, as it is built already. */
void lower_unification(Lowering *lowering, Term left, Term right) {
    bool is_left_set = is_marker(left) && !is_unset(lowering, left);
    bool is_left_subject = is_left_set || is_unset(lowering, right);
    Term subject = is_left_subject ? left : right, pattern = is_left_subject ? right : left;
    lower_match(lowering, value_of(in_register(lowering, lower_known(lowering, subject))), pattern);
}
