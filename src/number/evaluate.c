/* evaluate.c: walking an expression, and finding the function that each functor names.
 *
 * As in SWI-Prolog, operands are evaluated from right to left, and before the functor is looked
 * up, which decides the error when an expression has several. Each compound under way has a frame
 * on the work stack, in which numbers replace the operands one by one:
 *
 *     [ operand 1 ... operand N | the compound | how many operands are left ]
 */
#include "number/evaluate.h"

#include "number/functions.h"
#include "term/errors.h"
#include "term/limb.h"
#include "term/walk.h"

enum { SMALL_EXPRESSION = 64 }; /* In compounds. */

/* The table of functors. */

static inline size_t slot_of(const Arithmetic *arithmetic, Functor functor) {
    size_t slot = (size_t)((functor * HASH_MULTIPLIER) >> 56) % FUNCTION_SLOTS;
    while (arithmetic->functors[slot] != functor && arithmetic->functors[slot] != 0)
        slot = (slot + 1) % FUNCTION_SLOTS;
    return slot;
}

void arithmetic_create(Arithmetic *arithmetic, Heap *heap) {
    *arithmetic = (Arithmetic){.heap = heap};
    for (uint8_t row = 0; arithmetic_functions[row].name; row++) {
        const Function *function = &arithmetic_functions[row];
        if (function->needs_fractions && heap->strict)
            continue;
        Term name = atoms_intern_constant(&heap->atoms, function->name, strlen(function->name));
        size_t slot = slot_of(arithmetic, FUNCTOR(name, function->arity));
        arithmetic->functors[slot] = FUNCTOR(name, function->arity);
        arithmetic->rows[slot] = row;
    }
}

bool is_evaluable(const Arithmetic *arithmetic, Functor functor) {
    return arithmetic->functors[slot_of(arithmetic, functor)] != 0;
}

/* Below, NO_TERM in place of a value means that an error is pending. */

static Term not_evaluable(Heap *heap, Functor functor) {
    bool is_nil = functor == FUNCTOR(ATOM_NIL, 0) && !heap->strict;
    raise_type_error(heap, "evaluable", is_nil ? ATOM_NIL : make_indicator(heap, functor));
    return NO_TERM;
}

static Term type_error_with_hint(Heap *heap, Term type, Term culprit, const char *hint) {
    Term predicate = make_indicator(heap, FUNCTOR(ATOM_IS, 2));
    raise_error_in_context(heap, BUILD(heap, "type_error", type, culprit),
                           BUILD(heap, "context",
                                 make_pair(heap, ATOM_COLON, ATOM_SYSTEM, predicate),
                                 atom_named(heap, hint)));
    return NO_TERM;
}

static inline Term apply_to_numbers(Arithmetic *arithmetic, Functor functor, const Term *numbers) {
    Heap *heap = arithmetic->heap;
    size_t slot = slot_of(arithmetic, functor);
    if (UNLIKELY(arithmetic->functors[slot] == 0))
        return not_evaluable(heap, functor);
    Term value = call_function(arithmetic, &arithmetic_functions[arithmetic->rows[slot]], numbers);
    if (UNLIKELY(value == NO_TERM))
        heap->error_context =
            BUILD(heap, "context", make_indicator(heap, functor), make_variable(heap));
    return value;
}

/* "a" is the code of its one character, whichever kind of text double quotes make. */
static Term character_value(Heap *heap, Term text) {
    if (is_string(text) ? string_text(text).character_count != 1 : tail_of(text) != ATOM_NIL)
        return type_error_with_hint(heap, ATOM_NIL, text, "\"x\" must hold one character");
    if (is_string(text))
        return make_small_integer(utf8_next(&(const char *){string_text(text).bytes}));
    Term element = head_of(text);
    int64_t code =
        is_small_integer(element) ? small_integer_value(element) : character_of(heap, element);
    if (code >= 0 && code <= MAX_CHARACTER)
        return make_small_integer(code);
    raise_wrong_type(heap, "character", element);
    return NO_TERM;
}

/* The value of a term that has no operands and is not a number. */
static Term leaf_value(Arithmetic *arithmetic, Term term) {
    Heap *heap = arithmetic->heap;
    if (is_variable(term)) {
        raise_instantiation_error(heap);
        return NO_TERM;
    }
    if (is_string(term) || (is_list_cell(term) && !heap->strict))
        return character_value(heap, term);
    return apply_to_numbers(arithmetic, callable_functor(term), NULL);
}

/* The walk. Once it has run long it marks each compound, and remembers the value of any that it
 * meets again, so that it stays linear on a shared expression and notices a cyclic one. */

typedef struct {
    Arithmetic *arithmetic;
    Term root;
    size_t entered;
    uint64_t random_state; /* A value cannot be reused once chance has had a part. */
    PairTable repeated;    /* From a compound to its value, or to NO_TERM while it is under way. */
} Evaluation;

static void push_frame(Heap *heap, Term compound) {
    size_t arity = arity_of(compound);
    for (size_t index = 0; index < arity; index++)
        work_push(heap, argument_of(compound, index));
    work_push(heap, compound);
    work_push(heap, arity);
}

/* Starts on an operand. Returns its value, or the operand itself if it now has a frame. */
static Term enter(Evaluation *evaluation, Term term) {
    Arithmetic *arithmetic = evaluation->arithmetic;
    Heap *heap = arithmetic->heap;
    if (!is_structure(term) || (heap->strict && !is_evaluable(arithmetic, functor_of(term))))
        return leaf_value(arithmetic, term);
    if (UNLIKELY(++evaluation->entered > SHORT_WALK) && !mark_cell(heap, cell_of(term))) {
        /* With chance in it, the work can still be exponential. */
        heed_interruption(&heap->memory);
        Term *known = pair_table_find(&evaluation->repeated, term, 0);
        if (known && *known == NO_TERM)
            return type_error_with_hint(heap, atom_named(heap, "expression"), evaluation->root,
                                        "cyclic term");
        if (known && evaluation->random_state == arithmetic->random_state)
            return *known;
        *pair_table_insert(&evaluation->repeated, term, 0) = NO_TERM;
    }
    push_frame(heap, term);
    return term;
}

static void remember(Evaluation *evaluation, Term compound, Term value) {
    Term *known = pair_table_find(&evaluation->repeated, compound, 0);
    if (known)
        *known = value;
}

/* Gives the top frame the value of the operand that it waits for, unless the frame is new. Then
 * enters its next operand, or finishes it; returns as `enter` does. */
static Term advance(Evaluation *evaluation, Term latest) {
    WorkStack *work = &evaluation->arithmetic->heap->work;
    Term *left = &work->items[work->count - 1], compound = left[-1];
    Term *operands = left - 1 - arity_of(compound);
    if (latest != compound)
        operands[--*left] = latest;
    while (*left > 0 && is_number(operands[*left - 1]))
        --*left;
    if (*left > 0)
        return enter(evaluation, operands[*left - 1]);
    Term value = apply_to_numbers(evaluation->arithmetic, functor_of(compound), operands);
    work->count = (size_t)(operands - work->items);
    if (UNLIKELY(evaluation->repeated.count > 0))
        remember(evaluation, compound, value);
    return value;
}

/* The root is the whole expression that the term is part of, for an error to show. */
static Term walk_expression(Arithmetic *arithmetic, Term term, Term root) {
    Heap *heap = arithmetic->heap;
    Evaluation evaluation = {
        arithmetic, root, 0, arithmetic->random_state, {.memory = &heap->memory}};
    size_t base = heap->work.count;
    ScratchMark mark = scratch_mark(&heap->memory);
    Term latest = enter(&evaluation, term);
    while (latest != NO_TERM && heap->work.count > base)
        latest = advance(&evaluation, latest);
    heap->work.count = base;
    if (evaluation.entered > SHORT_WALK) {
        clear_marks(heap);
        scratch_release(&heap->memory, mark);
    }
    return latest;
}

static inline Term small_or_none(int64_t value) {
    return fits_small_integer(value) ? make_small_integer(value) : NO_TERM;
}

/* The commonest functions, where the operands and the value are small integers. Else NO_TERM. */
static inline Term apply_common(Functor functor, const Term *numbers) {
    if (functor == FUNCTOR(ATOM_ABS, 1) && is_small_integer(numbers[0])) {
        int64_t value = small_integer_value(numbers[0]);
        return small_or_none(value < 0 ? -value : value);
    }
    if (functor_arity(functor) != 2 || !is_small_integer(numbers[0] & numbers[1]))
        return NO_TERM;
    int64_t left = small_integer_value(numbers[0]), right = small_integer_value(numbers[1]);
    switch (functor) {
    case FUNCTOR(ATOM_PLUS, 2): return small_or_none(left + right);
    case FUNCTOR(ATOM_MINUS, 2): return small_or_none(left - right);
    case FUNCTOR(ATOM_TIMES, 2):
        return left == (int32_t)left && right == (int32_t)right ? small_or_none(left * right)
                                                                : NO_TERM;
    default: return NO_TERM;
    }
}

/* The value of a sum or difference of two small integers, or else the term as it is. Most leaves of
 * an expression are such, and this saves a call for each. */
static inline Term fold_leaf(Term term) {
    if (!is_structure(term))
        return term;
    Functor functor = functor_of(term);
    if (functor != FUNCTOR(ATOM_PLUS, 2) && functor != FUNCTOR(ATOM_MINUS, 2))
        return term;
    Term value = apply_common(functor, (Term[]){argument_of(term, 0), argument_of(term, 1)});
    return value != NO_TERM ? value : term;
}

/* Most expressions are small, and plain recursion is the fastest way through those. It enters only
 * so many compounds, and leaves the rest to the walk, with all that is no function. */
static Term evaluate_small(Arithmetic *arithmetic, Term term, Term root, size_t *room) {
    if (*room == 0 || !is_structure(term) || !is_evaluable(arithmetic, functor_of(term)))
        return walk_expression(arithmetic, term, root);
    --*room;
    Term numbers[MAX_FUNCTION_ARITY] = {0};
    for (size_t index = arity_of(term); index-- > 0;) {
        Term operand = fold_leaf(argument_of(term, index));
        numbers[index] =
            is_number(operand) ? operand : evaluate_small(arithmetic, operand, root, room);
        if (numbers[index] == NO_TERM)
            return NO_TERM;
    }
    Term value = apply_common(functor_of(term), numbers);
    return value != NO_TERM ? value : apply_to_numbers(arithmetic, functor_of(term), numbers);
}

static inline Term value_of(Arithmetic *arithmetic, Term expression) {
    expression = dereference(expression);
    if (LIKELY(is_number(expression)))
        return expression;
    return evaluate_small(arithmetic, expression, expression, &(size_t){SMALL_EXPRESSION});
}

/* The usual cases of the functions on small integers that have no instruction of their own. Gives
 * NO_TERM for any other. */
static inline Term apply_quickly(Functor functor, const Term *operands) {
    if (functor_arity(functor) == 0 || !is_small_integer(operands[0]))
        return NO_TERM;
    int64_t left = small_integer_value(operands[0]), right;
    switch (functor) {
    case FUNCTOR(ATOM_PLUS, 1): return operands[0];
    case FUNCTOR(ATOM_MINUS, 1): return small_or_none(-left);
    case FUNCTOR(ATOM_LSB, 1):
        return left > 0 ? make_small_integer((int64_t)limb_trailing_zeros((Limb)left)) : NO_TERM;
    case FUNCTOR(ATOM_MSB, 1):
        return left > 0 ? make_small_integer(63 - limb_leading_zeros((Limb)left)) : NO_TERM;
    case FUNCTOR(ATOM_POPCOUNT, 1):
        return left >= 0 ? make_small_integer((int64_t)limb_count_bits((Limb)left)) : NO_TERM;
    case FUNCTOR(ATOM_XOR, 2):
        return is_small_integer(operands[1]) ? (operands[0] ^ operands[1]) | TAG_INTEGER : NO_TERM;
    case FUNCTOR(ATOM_FLOOR_DIVIDE, 2):
        right = is_small_integer(operands[1]) ? small_integer_value(operands[1]) : 0;
        return right > 0 ? make_small_integer(left / right - (left % right < 0)) : NO_TERM;
    default: return NO_TERM;
    }
}

bool apply_function(Arithmetic *arithmetic, Functor functor, const Term *operands, Term *result) {
    Term quick = apply_quickly(functor, operands);
    if (quick != NO_TERM) {
        *result = quick;
        return true;
    }
    size_t arity = functor_arity(functor);
    if (UNLIKELY(!is_evaluable(arithmetic, functor)))
        return evaluate(arithmetic, make_callable(arithmetic->heap, functor, operands), result);
    Term numbers[MAX_FUNCTION_ARITY] = {0};
    for (size_t index = arity; index-- > 0;)
        if ((numbers[index] = value_of(arithmetic, operands[index])) == NO_TERM)
            return false;
    Term value = apply_common(functor, numbers);
    if (value == NO_TERM)
        value = apply_to_numbers(arithmetic, functor, numbers);
    if (value != NO_TERM)
        *result = value;
    return value != NO_TERM;
}

bool evaluate(Arithmetic *arithmetic, Term expression, Term *result) {
    Term value = value_of(arithmetic, expression);
    if (value != NO_TERM)
        *result = value;
    return value != NO_TERM;
}

bool compare_expressions(Arithmetic *arithmetic, Term left, Term right, Order *order) {
    if ((left = value_of(arithmetic, left)) == NO_TERM
        || (right = value_of(arithmetic, right)) == NO_TERM)
        return false;
    if (!is_small_integer(left & right))
        *order = order_of_numbers(left, right);
    else if (left == right)
        *order = ORDER_EQUAL;
    else
        *order = (int64_t)left < (int64_t)right ? ORDER_LESS : ORDER_GREATER;
    return true;
}
