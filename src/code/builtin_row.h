/* builtin_row.h: what the compiler and the emulator know of a predicate written in C. */
#ifndef HORNLET_BUILTIN_ROW_H
#define HORNLET_BUILTIN_ROW_H

#include "term/term.h"

typedef struct Machine Machine;
typedef bool BuiltinFunction(Machine *machine, const Term *arguments);

enum { MAX_BUILTIN_ARITY = 10 };

typedef enum {
    PURE,            /* At most one answer, and no effect but bindings: needs no choice point. */
    DETERMINISTIC,   /* At most one answer. Like a pure one, it runs in line in its caller. */
    NONDETERMINISTIC /* Called as a predicate, so it may use push_alternative. */
} BuiltinKind;

/* How a built-in treats an argument. Only the last two change the code that calls it. */
typedef enum {
    MODE_INPUT = '+',
    MODE_OUTPUT = '-',
    MODE_EITHER = '?',
    MODE_INSPECTED = '@', /* Never bound. A pure built-in with only these is compiled as a test. */
    MODE_QUALIFIED = ':'  /* Arrives as Module:Term, with its caller's module. */
} Mode;

/* {"atom_length", 2, builtin_atom_length, PURE, "+Atom, ?Length", "Atom has Length characters."} */
typedef struct {
    const char *name;
    size_t arity;
    BuiltinFunction *function;
    BuiltinKind kind;
    const char *modes;   /* A Mode and a name for each argument, with ", " between arguments. */
    const char *summary; /* For help/1 alone. */
} Builtin;

static inline Mode argument_mode(const Builtin *builtin, size_t index) {
    const char *argument = builtin->modes;
    for (; index > 0; index--)
        argument = strchr(argument, ' ') + 1;
    return (Mode)*argument;
}

#endif
