/* body.c: walks over the control constructs of a body, each with a stack of its own. */
#include "code/body.h"
#include "term/errors.h"
#include "term/walk.h"

static bool is_control(Term term) {
    return is_structure(term) && is_control_functor(functor_of(term));
}

typedef enum { BODY_PLAIN, BODY_WITH_VARIABLES, BODY_NOT_CALLABLE, BODY_ENDLESS } BodyKind;

static bool is_valid(BodyKind kind) { return kind == BODY_PLAIN || kind == BODY_WITH_VARIABLES; }

/* A tree has fewer nodes than the heap has cells. So a body that goes on for longer is cyclic, or
 * shares its parts so heavily that it could never be compiled. */
static BodyKind classify_body(Heap *heap, Term body) {
    BodyKind kind = BODY_PLAIN;
    size_t base = heap->work.count;
    size_t nodes_left = (size_t)(heap->top - heap->base);
    for (work_push(heap, body); heap->work.count > base && is_valid(kind);) {
        Term goal = dereference(work_pop(heap));
        if (is_control(goal)) {
            work_push(heap, arguments_of(goal)[1]);
            work_push(heap, arguments_of(goal)[0]);
            if (nodes_left-- == 0)
                kind = BODY_ENDLESS;
        } else if (!is_callable(goal)) {
            kind = is_variable(goal) ? BODY_WITH_VARIABLES : BODY_NOT_CALLABLE;
        }
    }
    heap->work.count = base;
    return kind;
}

bool is_valid_body(Heap *heap, Term body) { return is_valid(classify_body(heap, body)); }

/* Copies the control constructs and shares the goals. The work stack holds cells of the copy that
 * still point into the original. */
static Term wrap_variables(Heap *heap, Term body) {
    size_t base = heap->work.count;
    Term *root = heap_allocate(heap, 1);
    *root = body;
    for (work_push(heap, tag_pointer(root, TAG_REFERENCE)); heap->work.count > base;) {
        Term *cell = cell_of(work_pop(heap)), goal = dereference(*cell);
        if (is_variable(goal)) {
            *cell = wrap_in_call(heap, goal);
        } else if (is_control(goal)) {
            *cell = make_compound(heap, functor_of(goal), arguments_of(goal));
            work_push(heap, tag_pointer(arguments_of(*cell) + 1, TAG_REFERENCE));
            work_push(heap, tag_pointer(arguments_of(*cell), TAG_REFERENCE));
        }
    }
    return *root;
}

Term convert_body(Heap *heap, Term body) {
    switch (classify_body(heap, body)) {
    case BODY_PLAIN: return body;
    case BODY_WITH_VARIABLES: return wrap_variables(heap, body);
    case BODY_NOT_CALLABLE: raise_type_error(heap, "callable", body); return NO_TERM;
    default:
        if (term_is_acyclic(heap, body))
            memory_exhausted(&heap->memory);
        raise_representation_error(heap, "cyclic_term");
        return NO_TERM;
    }
}
