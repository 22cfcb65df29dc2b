/* cycles.c: a depth-first search, in which a cycle shows as a way back to an open compound. */
#include "syntax/cycles.h"
#include "term/walk.h"

enum { UNSEEN, OPEN, SETTLED };

typedef struct {
    Term compound;
    size_t next_argument;
} Visit;

Term find_cycles(Heap *heap, Term term) {
    Memory *memory = &heap->memory;
    PairTable states = {.memory = memory};
    ARRAY(Visit) path = {0};
    ARRAY(Term) equations = {0};
    for (;;) {
        Term *state = is_compound(term) ? pair_table_insert(&states, term, 0) : NULL;
        if (state && *state == UNSEEN) {
            *state = OPEN;
            ARRAY_PUSH(memory, path, (Visit){term, 0});
        } else if (state && *state == OPEN) {
            *state = SETTLED;
            Term body = make_compound(heap, functor_of(term), arguments_of(term));
            ARRAY_PUSH(memory, equations, make_pair(heap, ATOM_EQUALS, term, body));
        }
        Visit *visit = NULL;
        for (; path.count > 0; path.count--) {
            visit = &path.items[path.count - 1];
            if (visit->next_argument < arity_of(visit->compound))
                break;
            *pair_table_find(&states, visit->compound, 0) = SETTLED;
        }
        if (path.count == 0)
            return make_list(heap, equations.items, equations.count, ATOM_NIL);
        term = argument_of(visit->compound, visit->next_argument++);
    }
}
