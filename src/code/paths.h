/* paths.h: places inside the arguments of a goal, for an index to take its keys from.
 *
 * A path has a byte for each step down, the first step lowest, and each is a position plus one:
 *
 *     book(info(Number, _), [Author|_])      Number is at 0x0101, and Author at 0x0102
 */
#ifndef HORNLET_PATHS_H
#define HORNLET_PATHS_H

#include "term/term.h"

typedef uint64_t Path;
enum { NO_PATH = 0, MAX_PATHS = 6 };

/* In increasing order, and then NO_PATH. */
typedef struct {
    Path items[MAX_PATHS];
} Paths;

static inline Path path_to_argument(size_t position) { return position + 1; }

bool add_path(Paths *paths, Path path); /* False if it is there already, or there is no room. */

/* A hash of the keys at the ends of the paths, or NO_TERM if a variable is on the way to any. */
Term key_along(const Paths *paths, const Term *arguments);

/* One of the shallowest places at which two lists of arguments have different keys, or NO_PATH. It
 * looks only at their first nodes. */
Path find_clash(const Term *lefts, const Term *rights, size_t arity);

#endif
