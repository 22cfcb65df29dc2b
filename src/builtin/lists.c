/* lists.c: the list predicates that must be quick, or must notice a cyclic list. */
#include "builtin/builtin.h"

static Term make_fresh_list(Heap *heap, size_t length) {
    Term *cells = heap_allocate(heap, length > SIZE_MAX / 2 ? SIZE_MAX : 2 * length);
    Term list = ATOM_NIL;
    for (Term *cell = cells + 2 * length; cell > cells;) {
        cell -= 2;
        cell[0] = tag_pointer(cell, TAG_REFERENCE);
        cell[1] = list;
        list = tag_pointer(cell, TAG_LIST);
    }
    return list;
}

/* The state is the open tail, the length, the elements before the tail, and those to add. */
static bool enumerate_lengths(Machine *machine, const Term *state) {
    Heap *heap = &machine->heap;
    Term tail = state[0], length = state[1];
    int64_t known = small_integer_value(state[2]), added = small_integer_value(state[3]);
    Term remaining[] = {tail, length, state[2], make_small_integer(added + 1)};
    push_alternative(machine, enumerate_lengths, remaining, COUNT_OF(remaining));
    return unify(heap, tail, make_fresh_list(heap, (size_t)added))
           && unify(heap, length, make_small_integer(known + added));
}

static bool builtin_length(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term list = arguments[0], length = arguments[1];
    size_t known, wanted = 0;
    if (!expect_size_or_variable(heap, length, &wanted))
        return false;
    Term tail = skip_list(list, &known);
    if (tail == ATOM_NIL)
        return unify_immediate(heap, length, make_small_integer((int64_t)known));
    if (!is_variable(tail))
        return raise_type_error(heap, "list", list);
    if (!is_variable(length))
        return wanted >= known && unify(heap, tail, make_fresh_list(heap, wanted - known));
    Term state[] = {tail, length, make_small_integer((int64_t)known), make_small_integer(0)};
    return tail != length && enumerate_lengths(machine, state);
}

/* Whether two terms plainly cannot unify, going by their outermost words. */
static inline bool clash(Term left, Term right) {
    if (left == right || is_variable(left) || is_variable(right))
        return false;
    return tag_of(left) != tag_of(right) || !is_pointer(left)
           || (!is_list_cell(left) && *cell_of(left) != *cell_of(right));
}

/* Pairs, records and short lists mostly differ near their start. */
static inline bool plainly_differ(Term left, Term right) {
    enum { STEPS = 4 };
    for (size_t step = 0; step < STEPS; step++) {
        if (clash(left, right))
            return true;
        if (!is_compound(left) || !is_compound(right))
            return false;
        if (is_structure(left)) {
            for (size_t index = 0; index < arity_of(left) && index < STEPS; index++)
                if (clash(argument_of(left, index), argument_of(right, index)))
                    return true;
            return false;
        }
        if (clash(head_of(left), head_of(right)))
            return true;
        left = tail_of(left);
        right = tail_of(right);
    }
    return false;
}

typedef enum { NO_MATCH, MATCH, MATCH_IF_GOALS_SUCCEED } Match;

static Match try_match(Heap *heap, Term left, Term right) {
    if (plainly_differ(left, right))
        return NO_MATCH;
    Trial trial = begin_trial(heap);
    bool unifies = unify(heap, left, right), wakes = heap->pending_goals != trial.pending_goals;
    undo_trial(heap, trial);
    return !unifies ? NO_MATCH : wakes ? MATCH_IF_GOALS_SUCCEED : MATCH;
}

/* A constraint may yet refuse the first element, so the machine must make the choice. */
static void schedule_memberchk(Heap *heap, Term wanted, Term list) {
    Term first = make_pair(heap, ATOM_EQUALS, wanted, head_of(list));
    schedule_goal(heap, make_pair(heap, ATOM_SEMICOLON, make_pair(heap, ATOM_IF, first, ATOM_TRUE),
                                  BUILD(heap, "memberchk", wanted, tail_of(list))));
}

static bool builtin_memberchk(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term wanted = arguments[0], rest = arguments[1];
    /* Only a cyclic list has more elements than the heap has cells. */
    for (ptrdiff_t limit = heap->top - heap->base; is_list_cell(rest) && limit > 0; limit--) {
        Term element = head_of(rest);
        Match match = element == wanted ? MATCH : try_match(heap, wanted, element);
        if (match == MATCH)
            return unify(heap, wanted, element);
        if (match == MATCH_IF_GOALS_SUCCEED) {
            schedule_memberchk(heap, wanted, rest);
            return true;
        }
        rest = tail_of(rest);
    }
    if (is_variable(rest))
        return unify(heap, rest, make_list_cell(heap, wanted, make_variable(heap)));
    return rest != ATOM_NIL && raise_type_error(heap, "list", rest);
}

static bool builtin_skip_list(Machine *machine, const Term *arguments) {
    size_t length;
    Term tail = skip_list(arguments[1], &length);
    return unify(&machine->heap, arguments[0], make_small_integer((int64_t)length))
           && unify(&machine->heap, arguments[2], tail);
}

const Builtin list_builtins[] = {
    {"length", 2, builtin_length, NONDETERMINISTIC, "?List, ?Length", "List has Length elements."},
    {"memberchk", 2, builtin_memberchk, PURE, "?Element, +List",
     "Element unifies with the first member of List that it can."},
    {"$skip_list", 3, builtin_skip_list, PURE, "-Length, @List, -Tail",
     "Tail is what follows the Length elements of List."},
    {0},
};
