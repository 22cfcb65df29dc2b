/* occurs.c: replaying the bindings of a unification, with a look into each value. */
#include "term/occurs.h"
#include "term/copy.h"
#include "term/walk.h"

enum {
    QUICK_NODES = 1024, /* So many are looked at by plain recursion, which is fastest. */
    FEW_BINDINGS = 4
};

/* Also true if there is no room left to tell. */
static bool may_occur(Term variable, Term term, size_t *room) {
    while (is_compound(term = dereference(term)) && arity_of(term) > 0) {
        const Term *argument = arguments_of(term), *last = argument + arity_of(term) - 1;
        if (*room == 0)
            return true;
        for (--*room; argument < last; argument++)
            if (!is_immediate(*argument) && may_occur(variable, *argument, room))
                return true;
        term = *last;
    }
    return term == variable;
}

static bool occurs_in(Heap *heap, Term variable, Term term) {
    if (!may_occur(variable, term, &(size_t){QUICK_NODES}))
        return false;
    Walk walk = walk_begin(heap, term);
    Term part;
    while ((part = walk_next(&walk)) != NO_TERM && part != variable)
        continue;
    walk_end(&walk);
    return part == variable;
}

/* A look at each of many bindings could be quadratic, where one look for any cycle is linear. It
 * cannot tell a new cycle from an old one, though, so if it finds one the replay decides. */
static bool needs_replay(Heap *heap, const Term *bound, size_t count, Term root) {
    size_t compounds = 0;
    for (size_t index = 0; index < count; index++)
        compounds += is_compound(*cell_of(bound[index]));
    return compounds > FEW_BINDINGS ? !term_is_acyclic(heap, root) : compounds > 0;
}

Term find_cyclic_binding(Heap *heap, Trial trial, Term root) {
    const Term *bound = trial.trail_top;
    size_t count = (size_t)(heap->trail_top - bound), base = heap->work.count;
    if (!needs_replay(heap, bound, count, root))
        return NO_TERM;
    for (size_t index = count; index-- > 0;) {
        work_push(heap, *cell_of(bound[index]));
        *cell_of(bound[index]) = bound[index];
    }
    Term found = NO_TERM;
    for (; heap->work.count > base; bound++) {
        Term value = work_pop(heap);
        if (found == NO_TERM && is_compound(value) && occurs_in(heap, *bound, value))
            found =
                heap->occurs_check == OCCURS_ERROR
                    ? copy_term(heap, BUILD(heap, "occurs_check", *bound, value), DROP_ATTRIBUTES)
                    : ATOM_TRUE;
        *cell_of(*bound) = value;
    }
    return found;
}
