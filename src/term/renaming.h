/* renaming.h: a term with new variables, which shares all that it can with the old one.
 *
 * Only the compounds that lead to a new variable are built again. Finding that a subterm is ground
 * takes a walk, so a renaming reports the large ones that it found, and the next need not look.
 */
#ifndef HORNLET_RENAMING_H
#define HORNLET_RENAMING_H

#include "term/heap.h"

enum { MOST_KNOWN_GROUND = 8 };

/* Large ground terms, the latest first. */
typedef struct {
    Term terms[MOST_KNOWN_GROUND];
    size_t count;
    bool changed;
} KnownGround;

/* The variables of `kept` stay, and the new ones have no attributes. Gives NO_TERM for a cyclic
 * term. */
Term rename_variables(Heap *heap, Term term, Term kept, KnownGround *known);

#endif
