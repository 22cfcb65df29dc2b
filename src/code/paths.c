/* paths.c: following a path, and finding one at which two terms differ. */
#include "code/paths.h"
#include "code/key.h"

enum { STEP_BITS = 8, WIDEST_STEP = 255, MAX_DEPTH = 8, COMPARED_NODES = 64 };

bool add_path(Paths *paths, Path path) {
    size_t place = 0;
    while (place < MAX_PATHS && paths->items[place] != NO_PATH && paths->items[place] < path)
        place++;
    if (paths->items[MAX_PATHS - 1] != NO_PATH || paths->items[place] == path)
        return false;
    memmove(&paths->items[place + 1], &paths->items[place], (MAX_PATHS - 1 - place) * sizeof path);
    paths->items[place] = path;
    return true;
}

/* A term that has no such argument ends the path early. Any term that unifies with it does too. */
static Term follow(Path path, const Term *arguments) {
    Term term = dereference(arguments[(path & WIDEST_STEP) - 1]);
    while ((path >>= STEP_BITS) != NO_PATH && is_compound(term)
           && (path & WIDEST_STEP) <= arity_of(term))
        term = argument_of(term, (path & WIDEST_STEP) - 1);
    return term;
}

Term key_along(const Paths *paths, const Term *arguments) {
    uint64_t hash = 0;
    for (size_t index = 0; index < MAX_PATHS && paths->items[index] != NO_PATH; index++) {
        Term term = follow(paths->items[index], arguments);
        if (is_variable(term))
            return NO_TERM;
        hash = mix_hash(hash, key_of(term));
    }
    return hash | 1; /* Never NO_TERM. */
}

/* The arguments of two compounds that have one functor. */
typedef struct {
    const Term *lefts, *rights;
    size_t arity, depth;
    Path path;
} Pair;

Path find_clash(const Term *lefts, const Term *rights, size_t arity) {
    Pair queue[COMPARED_NODES];
    size_t count = 0;
    queue[count++] = (Pair){lefts, rights, arity, 0, NO_PATH};
    for (const Pair *pair = queue; pair < queue + count; pair++) {
        for (size_t index = 0; index < pair->arity && index < WIDEST_STEP; index++) {
            Term left = dereference(pair->lefts[index]), right = dereference(pair->rights[index]);
            if (is_variable(left) || is_variable(right))
                continue;
            Path path = pair->path | (Path)(index + 1) << STEP_BITS * pair->depth;
            if (key_of(left) != key_of(right))
                return path;
            if (is_compound(left) && pair->depth + 1 < MAX_DEPTH && count < COMPARED_NODES)
                queue[count++] = (Pair){arguments_of(left), arguments_of(right), arity_of(left),
                                        pair->depth + 1, path};
        }
    }
    return NO_PATH;
}
