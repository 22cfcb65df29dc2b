/* builtin.h: the predicates written in C, one family to a file.
 *
 * A built-in takes its arguments dereferenced. It returns false to fail, or to throw the error
 * that is pending (term/errors.h); the machine adds the predicate's name from its row. It never
 * calls a goal: what needs to is written in Prolog, over primitives whose names start with `$`.
 */
#ifndef HORNLET_BUILTIN_H
#define HORNLET_BUILTIN_H

#include "machine/machine.h"
#include "term/errors.h"
#include "term/unify.h"

/* Each family is an array of rows that ends with {0}. */
#define BUILTIN_FAMILIES(X) \
    X(type)                 \
    X(arithmetic)           \
    X(compare)              \
    X(term)                 \
    X(hashing)              \
    X(list)                 \
    X(dict)                 \
    X(sort)                 \
    X(tree)                 \
    X(conversion)           \
    X(characters)           \
    X(concat)               \
    X(subtext)              \
    X(read)                 \
    X(source)               \
    X(write)                \
    X(operators)            \
    X(streams)              \
    X(stream_settings)      \
    X(sinks)                \
    X(odd_line)             \
    X(character_io)         \
    X(format)               \
    X(files)                \
    X(process)              \
    X(children)             \
    X(control)              \
    X(database)             \
    X(predicates)           \
    X(barriers)             \
    X(attributes)           \
    X(tabling)              \
    X(delays)               \
    X(globals)              \
    X(limits)               \
    X(profile)              \
    X(engine)

#define AS_FAMILY_DECLARATION(family) extern const Builtin family##_builtins[];
BUILTIN_FAMILIES(AS_FAMILY_DECLARATION)

void register_builtins(Machine *machine);

/* A variable leaves `size` as it was. */
static inline bool expect_size_or_variable(Heap *heap, Term term, size_t *size) {
    return is_variable(term) || expect_size(heap, term, size);
}

/* The index of an atom among some names, or -1. */
static inline int index_of_name(const Heap *heap, Term atom, const char *const *names,
                                size_t count) {
    for (size_t index = 0; index < count; index++)
        if (is_atom_named(heap, atom, names[index]))
            return (int)index;
    return -1;
}

#endif
