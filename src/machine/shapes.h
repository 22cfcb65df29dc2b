/* shapes.h: compiling the control constructs that call/1 is given again and again.
 *
 * The *shape* of a goal is what is left of it without its data. A shape that is called often
 * becomes the one clause of a predicate with no name, which takes the data as its arguments:
 *
 *     call(( member(X, [1, 2]), X * X > 3 ))
 *     shape(X, [1, 2], X, X, 3)                    shape(A, B, C, D, E) :- member(A, B), C * D > E.
 *
 * Each shape has one place in a table of fixed size. It takes that place from another by being
 * called often while the other is not, and the code that it displaces is retired.
 */
#ifndef HORNLET_SHAPES_H
#define HORNLET_SHAPES_H

#include "code/program.h"

enum { MOST_SHAPE_WORDS = 96, MOST_SHAPE_ARGUMENTS = 48, SHAPE_PLACES = 128 };

/* The words are the functors and atoms of Module:Goal in the order written, with NO_TERM for each
 * argument that is left out. */
typedef struct {
    size_t length, arity;
    bool has_cut;
    uint64_t hash;
    Term words[MOST_SHAPE_WORDS], arguments[MOST_SHAPE_ARGUMENTS];
} Shape;

/* It lasts as long as the machine, since retired code may still refer to the predicate. */
typedef struct CompiledShape {
    Predicate predicate;
    struct CompiledShape *next;
    size_t length;
    Term words[MOST_SHAPE_WORDS];
} CompiledShape;

typedef struct {
    CompiledShape *compiled;
    size_t misses; /* Calls of other shapes, since that one was last called. */
} ShapePlace;

typedef struct {
    ShapePlace *rows[MOST_SHAPE_ARGUMENTS + 1]; /* For each arity, made when first needed. */
    CompiledShape *all;
} Shapes;

/* False for a goal that only the interpreter may run: a large one, one of the prelude's own, or one
 * with a part that is not yet known to be callable. */
bool find_shape(const Heap *heap, Term module, Term goal, Shape *shape);

/* Counts a call. Gives the predicate to call with the shape's arguments, or NULL if it has none. */
Predicate *predicate_for_shape(Program *program, Shapes *shapes, const Shape *shape);

void shapes_destroy(Program *program, Shapes *shapes);

#endif
