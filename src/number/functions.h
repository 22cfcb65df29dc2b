/* functions.h: the table of arithmetic functions, which evaluate.c applies to numbers. */
#ifndef HORNLET_FUNCTIONS_H
#define HORNLET_FUNCTIONS_H

#include "number/evaluate.h"

enum { MAX_FUNCTION_ARITY = 3 };

/* What the operands must be. Any number becomes a float for a REAL function. */
typedef enum { NUMBERS, INTEGERS, INTEGER_PAIR, REAL, ROUNDING, CONSTANT } FunctionKind;

typedef struct {
    const char *name;
    size_t arity;
    FunctionKind kind;
    bool needs_fractions; /* Strict ISO mode has none, and so lacks this function. */
    union {
        Term (*compute)(Arithmetic *arithmetic, const Term *operands); /* NO_TERM for an error. */
        Term (*pair)(Heap *heap, Term left, Term right);               /* INTEGER_PAIR */
        double (*real)(double operand);                                /* REAL and ROUNDING */
        double constant;
    };
} Function;

/* It ends with a row that has no name. */
extern const Function arithmetic_functions[];

/* The operands are numbers. Returns NO_TERM, with an error pending, if there is no result. */
Term call_function(Arithmetic *arithmetic, const Function *function, const Term *operands);

/* Orders two numbers as arithmetic does: an integer is rounded before it meets a float, but a
 * fraction is not. */
Order order_of_numbers(Term left, Term right);

#endif
