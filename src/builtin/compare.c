/* compare.c: how two terms relate: in the standard order, as variants, and by unification. */
#include "builtin/builtin.h"
#include "term/order.h"
#include "term/walk.h"

#define DEFINE_COMPARISON(name, relation)                                              \
    static bool builtin_##name(Machine *machine, const Term *arguments) {              \
        return compare_quickly(&machine->heap, arguments[0], arguments[1]) relation 0; \
    }

DEFINE_COMPARISON(identical, ==)
DEFINE_COMPARISON(not_identical, !=)
DEFINE_COMPARISON(before, <)
DEFINE_COMPARISON(after, >)
DEFINE_COMPARISON(not_after, <=)
DEFINE_COMPARISON(not_before, >=)

static bool builtin_compare(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term order = arguments[0];
    if (!is_variable(order) && order != ATOM_LESS && order != ATOM_EQUALS && order != ATOM_GREATER)
        return expect_atom(heap, order) && raise_domain_error(heap, "order", order);
    static const Term names[] = {ATOM_LESS, ATOM_EQUALS, ATOM_GREATER};
    int sign = compare_quickly(heap, arguments[1], arguments[2]);
    return unify_immediate(heap, order, names[1 + (sign > 0) - (sign < 0)]);
}

static bool is_same_term(Term left, Term right) {
    return left == right || (is_box(left) && is_box(right) && boxes_are_equal(left, right));
}

static bool builtin_same_term(Machine *machine, const Term *arguments) {
    (void)machine;
    return is_same_term(arguments[0], arguments[1]);
}

/* Variants. One table holds the renaming in both directions, and the pairs of compounds seen. */

enum { LEFT_TO_RIGHT, RIGHT_TO_LEFT };

static bool rename_consistently(PairTable *table, Term variable, Term direction, Term partner) {
    Term *known = pair_table_insert(table, variable, direction);
    if (*known == NO_TERM)
        *known = partner;
    return *known == partner;
}

static bool builtin_variant(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    PairTable table = {.memory = &heap->memory};
    size_t base = heap->work.count, entered = 0;
    bool alike = true;
    work_push(heap, arguments[0]);
    work_push(heap, arguments[1]);
    while (alike && heap->work.count > base) {
        Term right = work_pop(heap), left = work_pop(heap);
        if (is_attributed(left) && is_attributed(right)) {
            work_push(heap, cell_of(left)[1]);
            work_push(heap, cell_of(right)[1]);
        }
        if (is_variable(left) && is_variable(right))
            alike = is_attributed(left) == is_attributed(right)
                    && rename_consistently(&table, left, LEFT_TO_RIGHT, right)
                    && rename_consistently(&table, right, RIGHT_TO_LEFT, left);
        else if (!is_compound(left) || !has_functor(right, functor_of(left)))
            alike = is_same_term(left, right);
        else if (++entered < SHORT_WALK || pair_table_add(&table, left, right))
            for (size_t index = arity_of(left); index > 0; index--) {
                work_push(heap, argument_of(left, index - 1));
                work_push(heap, argument_of(right, index - 1));
            }
    }
    heap->work.count = base;
    return alike;
}

/* Questions that a trial unification answers. */

static bool builtin_subsumes_term(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term variables = term_variables(heap, arguments[1], ATOM_NIL);
    Trial trial = begin_trial(heap);
    bool subsumes =
        unify(heap, arguments[0], arguments[1])
        && compare_terms(heap, variables, term_variables(heap, variables, ATOM_NIL)) == 0;
    undo_trial(heap, trial);
    return subsumes;
}

static bool builtin_unify(Machine *machine, const Term *arguments) {
    return unify(&machine->heap, arguments[0], arguments[1]);
}

static bool builtin_unify_with_occurs_check(Machine *machine, const Term *arguments) {
    return unify_with_occurs_check(&machine->heap, arguments[0], arguments[1]);
}

const Builtin compare_builtins[] = {
    {"==", 2, builtin_identical, PURE, "@Left, @Right", "The terms are identical."},
    {"\\==", 2, builtin_not_identical, PURE, "@Left, @Right", "The terms are not identical."},
    {"@<", 2, builtin_before, PURE, "@Left, @Right",
     "Left is before Right in the standard order of terms."},
    {"@>", 2, builtin_after, PURE, "@Left, @Right",
     "Left is after Right in the standard order of terms."},
    {"@=<", 2, builtin_not_after, PURE, "@Left, @Right",
     "Left is before Right in the standard order, or identical to it."},
    {"@>=", 2, builtin_not_before, PURE, "@Left, @Right",
     "Left is after Right in the standard order, or identical to it."},
    {"compare", 3, builtin_compare, PURE, "?Order, @Left, @Right",
     "Order is <, = or >, by the standard order of terms."},
    {"same_term", 2, builtin_same_term, PURE, "@Left, @Right",
     "The terms are one and the same in memory, or equal and atomic."},
    {"=@=", 2, builtin_variant, PURE, "@Left, @Right",
     "The terms differ at most in the names of their variables."},
    {"subsumes_term", 2, builtin_subsumes_term, PURE, "@General, @Specific",
     "Binding only General could make it Specific."},
    {"unify_with_occurs_check", 2, builtin_unify_with_occurs_check, PURE, "?Left, ?Right",
     "The terms unify without making a cyclic term."},
    {"$unify", 2, builtin_unify, PURE, "?Left, ?Right", "As =/2, when cycles are checked for."},
    {0},
};
