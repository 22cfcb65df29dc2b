/* shapes.c: taking the shape of a goal, and keeping the code of those that are called often.
 *
 * The length of a shape bounds each recursion here, also on a cyclic goal.
 */
#include "machine/shapes.h"
#include "code/body.h"
#include "code/clause.h"
#include "code/compile.h"
#include "code/orders.h"

enum { CALLS_BEFORE_COMPILING = 64 };

/* Taking a shape. Each function gives false if the goal can have none. */

static inline bool add_word(Shape *shape, Term word) {
    if (shape->length == MOST_SHAPE_WORDS)
        return false;
    shape->words[shape->length++] = word;
    shape->hash = shape->hash * 31 + word;
    return true;
}

static inline bool add_data(Shape *shape, Term term) {
    if (shape->arity == MOST_SHAPE_ARGUMENTS)
        return false;
    shape->arguments[shape->arity++] = term;
    return add_word(shape, NO_TERM);
}

/* The functions belong to the shape, so that the arithmetic is compiled too. */
static bool add_expression(Shape *shape, Term term) {
    if (!is_structure(term) || arity_of(term) == 0 || arity_of(term) > 2)
        return add_data(shape, term);
    return add_word(shape, functor_of(term)) && add_expression(shape, argument_of(term, 0))
           && (arity_of(term) == 1 || add_expression(shape, argument_of(term, 1)));
}

static bool add_goal(const Heap *heap, Shape *shape, Term goal);

static bool add_module(const Heap *heap, Shape *shape, Term module) {
    return is_atom(module) && !is_private_atom(heap, module) && add_word(shape, module);
}

/* The interpreter keeps a cut inside Module:Goal, and a clause would not. */
static bool add_qualified(const Heap *heap, Shape *shape, Term module, Term goal) {
    bool had_cut = shape->has_cut;
    shape->has_cut = false;
    if (!add_module(heap, shape, module) || !add_goal(heap, shape, goal) || shape->has_cut)
        return false;
    shape->has_cut = had_cut;
    return true;
}

/* The goals inside those that the compiler puts in line (code/steps.c) belong to the shape. */
static inline bool add_arguments(const Heap *heap, Shape *shape, Term goal) {
    Functor functor = functor_of(goal);
    if (is_control_functor(functor) || functor == FUNCTOR(ATOM_FORALL, 2))
        return add_goal(heap, shape, argument_of(goal, 0))
               && add_goal(heap, shape, argument_of(goal, 1));
    if (comparison_orders(functor))
        return add_expression(shape, argument_of(goal, 0))
               && add_expression(shape, argument_of(goal, 1));
    switch (functor) {
    case FUNCTOR(ATOM_COLON, 2):
        return add_qualified(heap, shape, argument_of(goal, 0), argument_of(goal, 1));
    case FUNCTOR(ATOM_NOT, 1):
    case FUNCTOR(ATOM_NOT_WORD, 1):
    case FUNCTOR(ATOM_ONCE, 1):
    case FUNCTOR(ATOM_IGNORE, 1): return add_goal(heap, shape, argument_of(goal, 0));
    case FUNCTOR(ATOM_FINDALL, 3):
        return add_data(shape, argument_of(goal, 0)) && add_goal(heap, shape, argument_of(goal, 1))
               && add_data(shape, argument_of(goal, 2));
    case FUNCTOR(ATOM_IS, 2):
        return add_data(shape, argument_of(goal, 0)) && add_expression(shape, argument_of(goal, 1));
    default:
        for (size_t index = 0; index < functor_arity(functor); index++)
            if (!add_data(shape, arguments_of(goal)[index]))
                return false;
        return functor_arity(functor) > 0;
    }
}

static bool add_goal(const Heap *heap, Shape *shape, Term goal) {
    if (is_structure(goal))
        return add_word(shape, functor_of(goal)) && add_arguments(heap, shape, goal);
    shape->has_cut |= goal == ATOM_CUT;
    return is_atom(goal) && add_word(shape, goal);
}

bool find_shape(const Heap *heap, Term module, Term goal, Shape *shape) {
    shape->length = shape->arity = 0;
    shape->hash = 0;
    shape->has_cut = false;
    return add_module(heap, shape, module) && add_goal(heap, shape, goal);
}

/* Compiling one. */

typedef struct {
    const Term *word, *parameter; /* The next of each. */
} ShapeReader;

static Term read_term(Heap *heap, ShapeReader *reader) {
    Term word = *reader->word++;
    if (word == NO_TERM)
        return *reader->parameter++;
    if (is_atom(word))
        return word;
    Term term = make_compound(heap, word, NULL);
    for (size_t index = 0; index < functor_arity(word); index++)
        arguments_of(term)[index] = read_term(heap, reader);
    return term;
}

static Term clause_for(Heap *heap, const Shape *shape, Functor functor) {
    Term head = make_compound(heap, functor, NULL);
    ShapeReader reader = {shape->words + 1, arguments_of(head)};
    Term body = make_pair(heap, ATOM_COLON, shape->words[0], read_term(heap, &reader));
    return make_pair(heap, ATOM_NECK, head, body);
}

static void forget_shape(Program *program, CompiledShape *compiled) {
    Predicate *predicate = &compiled->predicate;
    compiled->length = 0;
    if (predicate->clauses.first)
        erase_clause(program, predicate, predicate->clauses.first->clause);
}

/* The code is made now, and not at the call: a goal that is woken first might take the place. */
static void compile_shape(Program *program, CompiledShape *compiled, const Shape *shape) {
    Heap *heap = program->heap;
    Predicate *predicate = &compiled->predicate;
    forget_shape(program, compiled);
    add_clause(program, predicate, clause_for(heap, shape, predicate->functor), (Origin){0}, false);
    prepare_predicate(program, predicate);
    scratch_release_all(&heap->memory);
    memcpy(compiled->words, shape->words, shape->length * sizeof(Term));
    compiled->length = shape->length;
}

/* The table. */

static CompiledShape *add_compiled(Program *program, Shapes *shapes, size_t arity) {
    CompiledShape *compiled = memory_allocate(&program->heap->memory, sizeof(CompiledShape));
    compiled->predicate = (Predicate){.functor = FUNCTOR(ATOM_CALL_BODY, arity),
                                      .module = ATOM_USER,
                                      .flags = IS_DEFINED | IS_GENERATED};
    compiled->next = shapes->all;
    return shapes->all = compiled;
}

/* A shape loses its code, as any clause does, when a name that it calls changes its meaning. */
static bool has_code_for(const CompiledShape *compiled, const Shape *shape) {
    return compiled && compiled->predicate.block && compiled->length == shape->length
           && memcmp(compiled->words, shape->words, shape->length * sizeof(Term)) == 0;
}

Predicate *predicate_for_shape(Program *program, Shapes *shapes, const Shape *shape) {
    ShapePlace **row = &shapes->rows[shape->arity];
    if (UNLIKELY(!*row))
        *row = memory_allocate(&program->heap->memory, SHAPE_PLACES * sizeof(ShapePlace));
    ShapePlace *place = *row + key_place(shape->hash, SHAPE_PLACES - 1);
    if (!has_code_for(place->compiled, shape)) {
        if (++place->misses < CALLS_BEFORE_COMPILING)
            return NULL;
        if (!place->compiled)
            place->compiled = add_compiled(program, shapes, shape->arity);
        compile_shape(program, place->compiled, shape);
    }
    place->misses = 0;
    return &place->compiled->predicate;
}

void shapes_destroy(Program *program, Shapes *shapes) {
    for (CompiledShape *compiled = shapes->all, *next; compiled; compiled = next) {
        next = compiled->next;
        forget_shape(program, compiled);
        memory_free(&program->heap->memory, compiled, sizeof(CompiledShape));
    }
    for (size_t arity = 0; arity < COUNT_OF(shapes->rows); arity++)
        if (shapes->rows[arity])
            memory_free(&program->heap->memory, shapes->rows[arity],
                        SHAPE_PLACES * sizeof(ShapePlace));
}
