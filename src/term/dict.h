/* dict.h: a dict is a compound whose name no text spells, so it is copied and unified like any.
 *
 *     point{y: 2, x: 1}    dict(point, 1, x, 2, y)
 *
 * The keys are atoms and small integers, in the standard order. A program can take the name from
 * one dict and build a malformed one, which may give odd answers but must do no harm.
 */
#ifndef HORNLET_DICT_H
#define HORNLET_DICT_H

#include "term/term.h"

static inline bool is_dict(Term term) {
    return is_structure(term) && name_of(term) == ATOM_DICT && arity_of(term) % 2 == 1;
}

/* Entries count from 0. */
static inline size_t dict_size(Term dict) { return arity_of(dict) / 2; }
static inline size_t dict_value_index(size_t entry) { return 2 * entry + 1; }
static inline size_t dict_key_index(size_t entry) { return 2 * entry + 2; }
static inline Term dict_key(Term dict, size_t entry) {
    return argument_of(dict, dict_key_index(entry));
}

#endif
