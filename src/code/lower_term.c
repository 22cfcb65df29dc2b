/* lower_term.c: operations that build a term, and ones that unify with it.
 *
 * Each compound takes one instruction, with its arguments in registers. A large term, or a ground
 * one, is instead copied whole from a template.
 */
#include "code/lower.h"
#include "term/copy.h"

enum { SMALL_TERM_NODES = 200, TEMPLATE_NODES = 6 };

/* Counts nodes, but stops soon after SMALL_TERM_NODES. */
static size_t measure(Term term, size_t count, bool *has_variable) {
    *has_variable |= is_marker(term);
    size_t arity = is_compound(term) ? arity_of(term) : 0;
    count++;
    for (size_t index = 0; index < arity && count <= SMALL_TERM_NODES; index++)
        count = measure(argument_of(term, index), count, has_variable);
    return count;
}

bool is_small_term(Term term) {
    bool has_variable = false;
    return measure(term, 0, &has_variable) <= SMALL_TERM_NODES;
}

static void emit_unify(Lowering *lowering, Value left, Value right) {
    Operand both[] = {operand(READS, left), operand(READS, right)};
    if (lowering->program->occurs_check) {
        const Predicate *checked =
            system_predicate(lowering->program, UPCALL(UNIFY_CHECKING));
        lower_builtin(lowering, checked->builtin, both, FAIL_LABEL);
    } else {
        add_operation(lowering, OP_GET_VALUE, both, 2);
        lowering->may_have_pending = true;
    }
}

/* The template has variables of its own. Each then becomes the clause's, or is bound to it. */
static Value put_template(Lowering *lowering, Term term) {
    Heap *heap = lowering->heap;
    Term *cells = copy_to_top(heap, term, DROP_ATTRIBUTES), *end = heap->top;
    ARRAY(Value) found = {0};
    size_t stamp = ++lowering->stamp;
    for (Term *cell = cells; cell < end; cell++) {
        if (is_box_header(*cell)) {
            cell += box_header_size(*cell);
        } else if (is_marker(*cell)) {
            Variable *variable = &lowering->variables.items[marked_value(*cell)];
            if (variable->stamp != stamp) {
                ARRAY_PUSH(lowering->memory, found, marked_value(*cell));
                variable->stamp = stamp;
                variable->cell = cell;
            }
            *cell = tag_pointer(variable->cell, TAG_REFERENCE);
        }
    }
    Value result = new_value(lowering);
    Label label = add_template(lowering->routine.assembler, cells, (size_t)(end - cells));
    EMIT(lowering, OP_PUT_TEMPLATE, operand(WRITES, result), operand(DATA, label));
    for (size_t index = 0; index < found.count; index++) {
        Value value = found.items[index];
        const Variable *variable = &lowering->variables.items[value];
        Operand distance = operand(WORD, (size_t)(end - variable->cell));
        if (variable->is_set) {
            EMIT(lowering, OP_FILL, operand(READS, value), distance);
        } else {
            EMIT(lowering, OP_FETCH, operand(WRITES, value), distance);
            set_variable(lowering, value);
        }
    }
    heap->top = cells;
    return result;
}

static Value put_float(Lowering *lowering, Term term) {
    Value result = new_value(lowering);
    EMIT(lowering, OP_PUT_FLOAT, operand(WRITES, result),
         (Operand){.role = WORD, .word.term = *box_words(term)});
    return result;
}

static Value put_term(Lowering *lowering, Term term) {
    if (is_float(term))
        return put_float(lowering, term);
    bool has_variable = false;
    size_t nodes = measure(term, 0, &has_variable);
    if (is_box(term) || nodes > (has_variable ? SMALL_TERM_NODES : TEMPLATE_NODES))
        return put_template(lowering, term);
    const Operand *arguments = lower_arguments(lowering, arguments_of(term), arity_of(term));
    Value result = new_value(lowering);
    if (is_list_cell(term))
        EMIT(lowering, OP_PUT_LIST, operand(WRITES, result));
    else
        EMIT(lowering, OP_PUT_STRUCTURE, operand(WRITES, result), constant(functor_of(term)));
    add_operands(lowering, arguments, arity_of(term));
    return result;
}

Operand lower_known(Lowering *lowering, Term term) {
    if (is_immediate(term))
        return constant(term);
    if (!is_marker(term))
        return operand(READS, put_term(lowering, term));
    if (is_unset(lowering, term)) {
        EMIT(lowering, OP_PUT_VARIABLE, operand(WRITES, marked_value(term)));
        set_variable(lowering, marked_value(term));
    }
    return operand(READS, marked_value(term));
}

Operand in_register(Lowering *lowering, Operand known) {
    if (known.role == READS)
        return known;
    Value value = new_value(lowering);
    EMIT(lowering, OP_PUT_CONSTANT, operand(WRITES, value), known);
    return operand(READS, value);
}

/* The instruction itself creates a variable that first occurs among these terms, and only once. */
Operand *lower_arguments(Lowering *lowering, const Term *terms, size_t count) {
    Operand *operands = scratch_allocate(lowering->memory, count, sizeof(Operand));
    for (size_t index = count; index-- > 0;)
        if (!is_marker(dereference(terms[index])))
            operands[index] = lower_known(lowering, dereference(terms[index]));
    size_t stamp = ++lowering->stamp;
    for (size_t index = 0; index < count; index++) {
        Term term = dereference(terms[index]);
        if (is_marker(term) && lowering->variables.items[marked_value(term)].stamp == stamp)
            lower_known(lowering, term);
        else if (is_marker(term))
            lowering->variables.items[marked_value(term)].stamp = stamp;
    }
    for (size_t index = 0; index < count; index++) {
        Term term = dereference(terms[index]);
        if (is_marker(term))
            operands[index] =
                operand(is_unset(lowering, term) ? CREATES : READS, marked_value(term));
        if (is_unset(lowering, term))
            set_variable(lowering, marked_value(term));
    }
    return operands;
}

/* What a matching instruction does with one argument. If it cannot deal with it there and then,
 * it takes it out into a new value. */
static Operand match_operand(Lowering *lowering, Term term, size_t stamp, bool takes_constants) {
    if (is_immediate(term) && takes_constants)
        return constant(term);
    if (!is_marker(term) || lowering->variables.items[marked_value(term)].stamp == stamp)
        return operand(CREATES, new_value(lowering));
    if (!is_unset(lowering, term))
        return operand(READS, marked_value(term));
    set_variable(lowering, marked_value(term));
    lowering->variables.items[marked_value(term)].stamp = stamp;
    return operand(CREATES, marked_value(term));
}

static void match_compound(Lowering *lowering, Value subject, Term pattern) {
    static const Opcode list_opcodes[] = {OP_GET_LIST_WW, OP_GET_LIST_RW, OP_GET_LIST_WR,
                                          OP_GET_LIST_RR};
    size_t arity = arity_of(pattern), stamp = ++lowering->stamp;
    Operand *parts = scratch_allocate(lowering->memory, arity, sizeof(Operand));
    for (size_t index = 0; index < arity; index++)
        parts[index] =
            match_operand(lowering, argument_of(pattern, index), stamp, is_structure(pattern));
    size_t known = arity == 2 ? (parts[0].role != CREATES) + 2U * (parts[1].role != CREATES) : 1;
    bool is_special = is_list_cell(pattern) || known == 0;
    if (is_list_cell(pattern))
        EMIT(lowering, list_opcodes[known], operand(READS, subject));
    else
        EMIT(lowering, is_special ? OP_GET_PAIR : OP_GET_STRUCTURE, operand(READS, subject),
             constant(functor_of(pattern)));
    for (size_t index = 0; index < arity; index++) {
        Operand part = parts[index];
        part.role = is_special && part.role == CREATES ? WRITES : part.role;
        add_operands(lowering, &part, 1);
    }
    lowering->may_have_pending = true;
    for (size_t index = 0; index < arity; index++)
        if (parts[index].role == CREATES && parts[index].word.number >= lowering->variables.count)
            lower_match(lowering, (Value)parts[index].word.number, argument_of(pattern, index));
}

void lower_match(Lowering *lowering, Value subject, Term pattern) {
    if (is_unset(lowering, pattern)) {
        EMIT(lowering, OP_MOVE, operand(WRITES, marked_value(pattern)), operand(READS, subject));
        set_variable(lowering, marked_value(pattern));
    } else if (is_immediate(pattern)) {
        EMIT(lowering, OP_GET_CONSTANT, operand(READS, subject), constant(pattern));
        lowering->may_have_pending = true;
    } else if (is_compound(pattern) && is_small_term(pattern) && !lowering->program->occurs_check) {
        match_compound(lowering, subject, pattern);
    } else {
        emit_unify(lowering, subject, (Value)lower_known(lowering, pattern).word.number);
    }
}

void lower_unification(Lowering *lowering, Term left, Term right) {
    bool keeps_order = is_unset(lowering, right) || (is_marker(left) && !is_unset(lowering, left));
    Operand subject = in_register(lowering, lower_known(lowering, keeps_order ? left : right));
    lower_match(lowering, (Value)subject.word.number, keeps_order ? right : left);
}
