/* evaluate.h: the value of an arithmetic expression.
 *
 * Results and errors are SWI-Prolog's, or the standard's when the heap is strict. A function here
 * that returns false leaves an error pending (term/errors.h). Any of them may build on the heap,
 * and none leaves scratch memory behind when it returns. Terms need not be dereferenced.
 */
#ifndef HORNLET_EVALUATE_H
#define HORNLET_EVALUATE_H

#include "term/heap.h"

enum { FUNCTION_SLOTS = 256 };

typedef struct {
    Heap *heap;
    uint64_t random_state;
    bool random_is_seeded;
    Functor functors[FUNCTION_SLOTS]; /* A hash table of the evaluable functors; 0 is free. */
    uint8_t rows[FUNCTION_SLOTS];     /* For each, its place in the table of functions. */
} Arithmetic;

/* Interns and pins the names of the functions, so the atom table must exist. */
void arithmetic_create(Arithmetic *arithmetic, Heap *heap);

bool is_evaluable(const Arithmetic *arithmetic, Functor functor);

bool evaluate(Arithmetic *arithmetic, Term expression, Term *result);

/* As evaluating the term with this functor and these operands, which are expressions. */
bool apply_function(Arithmetic *arithmetic, Functor functor, const Term *operands, Term *result);

/* One bit each, so that a comparison is a mask: `=\=` is everything but ORDER_EQUAL. */
typedef enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_UNORDERED = 8 } Order;

bool compare_expressions(Arithmetic *arithmetic, Term left, Term right, Order *order);

#endif
