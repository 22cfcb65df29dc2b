/* dots.c: the three shapes of a dot that is a slip. */
#include "syntax/dots.h"
#include "term/walk.h"

static bool is_singleton(const Reading *reading, Term term) {
    for (size_t index = 0; is_variable(term) && index < reading->variables.count; index++)
        if (reading->variables.items[index].variable == term)
            return reading->variables.items[index].occurrences == 1;
    return false;
}

static bool is_connective(Term term) {
    switch (is_structure(term) ? functor_of(term) : NO_TERM) {
    case FUNCTOR(ATOM_NECK, 1):
    case FUNCTOR(ATOM_NECK, 2):
    case FUNCTOR(ATOM_COMMA, 2):
    case FUNCTOR(ATOM_SEMICOLON, 2):
    case FUNCTOR(ATOM_IF, 2):
    case FUNCTOR(ATOM_NOT, 1): return true;
    default: return false;
    }
}

static void collect_goals(Heap *heap, Term clause, PairTable *goals) {
    size_t base = heap->work.count;
    for (work_push(heap, clause); heap->work.count > base;) {
        Term term = work_pop(heap);
        pair_table_add(goals, term, 0);
        for (size_t index = is_connective(term) ? arity_of(term) : 0; index > 0; index--)
            work_push(heap, argument_of(term, index - 1));
    }
}

const Dot *find_stray_dot(Heap *heap, const Reading *reading) {
    Term head = reading->term;
    if (has_functor(head, FUNCTOR(ATOM_NECK, 2)))
        head = argument_of(head, 0);
    Term defined = is_compound_named(heap, head, ":=", 2) ? argument_of(head, 0) : NO_TERM;
    PairTable goals = {.memory = &heap->memory};
    collect_goals(heap, reading->term, &goals);
    for (size_t index = 0; index < reading->dots.count; index++) {
        const Dot *dot = &reading->dots.items[index];
        Term function = argument_of(dot->term, 1);
        bool is_call = is_compound(function) && !is_atom_named(heap, name_of(function), "get");
        bool has_no_dict = dot->term != defined && is_singleton(reading, argument_of(dot->term, 0));
        bool is_method = is_call && pair_table_find(&goals, dot->term, 0);
        bool is_next_clause = is_call && dot->is_last && has_functor(head, functor_of(function));
        if (has_no_dict || is_method || is_next_clause)
            return dot;
    }
    return NULL;
}
