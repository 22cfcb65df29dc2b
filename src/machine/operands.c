/* operands.c: what instructions do with terms that their usual path does not expect. */
#include "machine/operands.h"
#include "term/errors.h"
#include "term/order.h"
#include "term/unify.h"
#include <math.h>

/* Whether a term is a float, or an integer that a float holds exactly. */
static inline bool read_real(Term term, double *value) {
    enum { MANTISSA_BITS = 53 };
    if (is_small_integer(term)) {
        *value = (double)small_integer_value(term);
        return (uint64_t)((small_integer_value(term) >> MANTISSA_BITS) + 1) <= 1;
    }
    *value = is_float(term) ? float_value(term) : NAN;
    return !isnan(*value);
}

/* The commonest sums with a float. For any other it gives NaN. */
static inline double float_result(Functor functor, const Term *operands) {
    double left, right;
    if (is_small_integer(operands[0] & operands[1]) || !read_real(operands[0], &left)
        || !read_real(operands[1], &right))
        return NAN;
    switch (functor) {
    case FUNCTOR(ATOM_PLUS, 2): return left + right;
    case FUNCTOR(ATOM_MINUS, 2): return left - right;
    case FUNCTOR(ATOM_TIMES, 2): return left * right;
    case FUNCTOR(ATOM_SLASH, 2): return right != 0 ? left / right : NAN;
    default: return NAN;
    }
}

Term compute_number(Machine *machine, Functor functor, Term left, Term right) {
    Term operands[] = {dereference(left), dereference(right)}, result;
    double real = float_result(functor, operands);
    if (isnormal(real))
        return make_float(&machine->heap, real);
    if (is_number(operands[0]) && is_number(operands[1])
        && apply_function(&machine->arithmetic, functor, operands, &result))
        return result;
    clear_error(&machine->heap);
    return NO_TERM;
}

uint64_t compare_numbers_slowly(Machine *machine, Term left, Term right) {
    left = dereference(left);
    right = dereference(right);
    double first, second;
    if (read_real(left, &first) && read_real(right, &second))
        return first < second ? ORDER_LESS : first > second ? ORDER_GREATER : ORDER_EQUAL;
    Order order;
    if (is_number(left) && is_number(right)
        && compare_expressions(&machine->arithmetic, left, right, &order))
        return order;
    clear_error(&machine->heap);
    return NOT_COMPARED;
}

/* On an error, the cold code does the goal again and reports it. */
const Code *compute_slowly(Machine *machine, const Code *instruction, Functor functor,
                           size_t size) {
    Term result = compute_number(machine, functor, known_operand(machine, instruction[2]),
                                 known_operand(machine, instruction[3]));
    if (result == NO_TERM)
        return instruction[4].label;
    *register_at(machine, instruction[1].number) = result;
    return instruction + size;
}

const Code *compare_slowly(Machine *machine, const Code *instruction, unsigned orders) {
    uint64_t order = compare_numbers_slowly(machine, known_operand(machine, instruction[1]),
                                            known_operand(machine, instruction[2]));
    if (order == NOT_COMPARED)
        return instruction[4].label;
    return order & orders ? instruction + SIZE_LESS : instruction[3].label;
}

bool unify_slowly(Machine *machine, Term left, Term right) {
    bool unified = unify(&machine->heap, left, right);
    scratch_release_all(&machine->heap.memory);
    return unified;
}

bool are_identical(Machine *machine, Term left, Term right) {
    int order = compare_terms(&machine->heap, left, right);
    scratch_release_all(&machine->heap.memory);
    return order == 0;
}

/* For \=/2. It tries the unification, and undoes it. */
bool are_unifiable(Machine *machine, Term left, Term right) {
    Heap *heap = &machine->heap;
    Trial trial = begin_trial(heap);
    bool unified = unify_slowly(machine, left, right);
    bool is_undecided = unified && heap->pending_goals != trial.pending_goals;
    undo_trial(heap, trial);
    if (is_undecided) {
        Term equation = make_pair(heap, ATOM_EQUALS, left, right);
        schedule_goal(heap, make_compound(heap, FUNCTOR(ATOM_NOT, 1), &equation));
    }
    return unified && !is_undecided;
}

/* The template lists the cells that hold pointers, so the others are copied without a look. */
Term copy_template(Machine *machine, const Template *template) {
    size_t count = template->cell_count;
    Term *cells = heap_allocate(&machine->heap, count);
    memcpy(cells, template->cells, count * sizeof(Term));
    const Term *index = template->cells + count;
    for (const Term *end = index + template->pointer_count; index < end; index++)
        cells[*index] += (Term)(uintptr_t)cells;
    return cells[0];
}
