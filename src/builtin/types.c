/* types.c: the type tests. The compiler puts the commonest in line; these serve call/1. */
#include "builtin/builtin.h"
#include "term/walk.h"

/* [] is a reserved word rather than an atom, except in strict ISO mode. */
static bool is_reserved(const Heap *heap, Term term) { return term == ATOM_NIL && !heap->strict; }

static bool is_proper_list(Term term) {
    size_t length;
    return skip_list(term, &length) == ATOM_NIL;
}

#define DEFINE_TYPE_TEST(name, condition)                                 \
    static bool builtin_##name(Machine *machine, const Term *arguments) { \
        (void)machine;                                                    \
        return condition;                                                 \
    }

DEFINE_TYPE_TEST(var, is_variable(arguments[0]))
DEFINE_TYPE_TEST(nonvar, !is_variable(arguments[0]))
DEFINE_TYPE_TEST(attvar, is_attributed(arguments[0]))
DEFINE_TYPE_TEST(atom, is_atom(arguments[0]) && !is_reserved(&machine->heap, arguments[0]))
DEFINE_TYPE_TEST(number, is_number(arguments[0]))
DEFINE_TYPE_TEST(integer, is_integer(arguments[0]))
DEFINE_TYPE_TEST(rational, is_rational(arguments[0]))
DEFINE_TYPE_TEST(float, is_float(arguments[0]))
DEFINE_TYPE_TEST(string, is_string(arguments[0]))
DEFINE_TYPE_TEST(atomic, is_atomic(arguments[0]))
DEFINE_TYPE_TEST(compound, is_compound(arguments[0]))
DEFINE_TYPE_TEST(callable, is_callable(arguments[0]) && !is_reserved(&machine->heap, arguments[0]))
DEFINE_TYPE_TEST(is_list, is_proper_list(arguments[0]))
DEFINE_TYPE_TEST(ground, term_is_ground(&machine->heap, arguments[0]))
DEFINE_TYPE_TEST(acyclic_term, term_is_acyclic(&machine->heap, arguments[0]))

const Builtin type_builtins[] = {
    {"var", 1, builtin_var, PURE, "@Term", "Term is an unbound variable."},
    {"nonvar", 1, builtin_nonvar, PURE, "@Term", "Term is not an unbound variable."},
    {"attvar", 1, builtin_attvar, PURE, "@Term", "Term is a variable with attributes."},
    {"atom", 1, builtin_atom, PURE, "@Term", "Term is an atom."},
    {"number", 1, builtin_number, PURE, "@Term", "Term is an integer, a fraction or a float."},
    {"integer", 1, builtin_integer, PURE, "@Term", "Term is an integer."},
    {"rational", 1, builtin_rational, PURE, "@Term",
     "Term is an integer, or a fraction such as 1r3."},
    {"float", 1, builtin_float, PURE, "@Term", "Term is a floating-point number."},
    {"string", 1, builtin_string, PURE, "@Term", "Term is a string."},
    {"atomic", 1, builtin_atomic, PURE, "@Term", "Term is an atom, number, string or []."},
    {"compound", 1, builtin_compound, PURE, "@Term", "Term has a name and arguments."},
    {"callable", 1, builtin_callable, PURE, "@Term", "Term is an atom or a compound."},
    {"is_list", 1, builtin_is_list, PURE, "@Term", "Term is a list that ends in []."},
    {"ground", 1, builtin_ground, PURE, "@Term", "Term holds no unbound variable."},
    {"acyclic_term", 1, builtin_acyclic_term, PURE, "@Term", "No part of Term contains itself."},
    {0},
};
