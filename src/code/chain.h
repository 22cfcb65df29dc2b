/* chain.h: keeping clauses in order: all those of a predicate, or those with one key in an index.
 *
 * A search that is under way may still need an erased clause, so erasing takes two steps. First
 * the chain stops counting it, and later, when no search can see it, it is removed.
 */
#ifndef HORNLET_CHAIN_H
#define HORNLET_CHAIN_H

#include "code/clause.h"

void chain_add(Chain *chain, Link *link, bool in_front);
void chain_note_erasure(Chain *chain, const Link *link);
void chain_remove(Chain *chain, Link *link);

#endif
