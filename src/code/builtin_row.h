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

typedef struct {
    const char *name;
    size_t arity;
    BuiltinFunction *function;
    BuiltinKind kind;
    /* "name(+Mode, ...): A sentence." The modes count: an argument marked `:` arrives with its
     * caller's module, and a pure built-in with only `@` arguments is compiled as a test. */
    const char *summary;
} Builtin;

/* The character that marks an argument in the summary, or 0 if the summary ends first. */
static inline char argument_mode(const Builtin *builtin, size_t index) {
    const char *next = builtin->summary + strlen(builtin->name);
    for (; next && index > 0; index--)
        next = strchr(next + 1, ' ');
    return next ? next[1] : '\0';
}

#endif
