/* lower_build.c: operations that build a term.
 *
 * Each compound takes one instruction, with its arguments in registers, so inner terms come first:
 *
 *     f(X, [Y], Y)        put_list T new:Y []          Y first occurs here, so this creates it
 *                         put_structure R f/3 X T Y
 *
 * A large term, or a ground one of more than a few nodes, is instead copied whole from a template.
 */
#include "code/lower.h"
#include "term/copy.h"

enum {
    SMALL_TERM_NODES = 200,
    TEMPLATE_NODES = 6 /* A ground term with more is quicker to copy than to build. */
};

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

typedef ARRAY(Value) Values;

/* Turns the markers in a copy into variables of the copy's own, and lists them. The first place
 * of each becomes an unbound variable, and its other places refer to that. */
static Values replace_markers(Lowering *lowering, Term *cells, const Term *end) {
    Values found = {0};
    size_t stamp = ++lowering->stamp;
    for (Term *cell = cells; cell < end; cell++) {
        if (is_box_header(*cell)) {
            cell += box_header_size(*cell); /* Raw bits could look like anything. */
        } else if (is_marker(*cell)) {
            Variable *variable = variable_of(lowering, *cell);
            if (variable->stamp != stamp) {
                ARRAY_PUSH(lowering->memory, found, marked_value(*cell));
                variable->stamp = stamp;
                variable->cell = cell;
            }
            *cell = tag_pointer(variable->cell, TAG_REFERENCE);
        }
    }
    return found;
}

/* A fresh copy of the template ends at the heap top, so its variables are at known distances from
 * there. Each then becomes the clause's variable, or is bound to it if that is set already. */
static Value put_template(Lowering *lowering, Term term) {
    Heap *heap = lowering->heap;
    Term *cells = copy_to_top(heap, term, DROP_ATTRIBUTES), *end = heap->top;
    Values found = replace_markers(lowering, cells, end);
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

/* An instruction cannot read a variable that it creates itself. So one that occurs twice among its
 * operands, as in f(X, X), is created beforehand. */
static void create_repeated_variables(Lowering *lowering, const Term *terms, size_t count) {
    size_t stamp = ++lowering->stamp;
    for (size_t index = 0; index < count; index++) {
        Term term = dereference(terms[index]);
        if (!is_marker(term))
            continue;
        if (variable_of(lowering, term)->stamp == stamp)
            lower_known(lowering, term);
        variable_of(lowering, term)->stamp = stamp;
    }
}

static Operand variable_operand(Lowering *lowering, Term marker) {
    if (!is_unset(lowering, marker))
        return operand(READS, marked_value(marker));
    set_variable(lowering, marked_value(marker));
    return operand(CREATES, marked_value(marker));
}

/* Variables come last, because building another argument may set them. The others go from right to
 * left, so that a list is built from its end and few of its parts are live at once. */
Operand *lower_arguments(Lowering *lowering, const Term *terms, size_t count) {
    Operand *operands = scratch_allocate(lowering->memory, count, sizeof(Operand));
    for (size_t index = count; index-- > 0;)
        if (!is_marker(dereference(terms[index])))
            operands[index] = lower_known(lowering, dereference(terms[index]));
    create_repeated_variables(lowering, terms, count);
    for (size_t index = 0; index < count; index++)
        if (is_marker(dereference(terms[index])))
            operands[index] = variable_operand(lowering, dereference(terms[index]));
    return operands;
}
