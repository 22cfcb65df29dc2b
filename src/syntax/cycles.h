/* cycles.h: a finite description of a cyclic term. */
#ifndef HORNLET_CYCLES_H
#define HORNLET_CYCLES_H

#include "term/heap.h"

/* Returns a list of Head = Body. Every cycle in the term passes through one of the Heads, which
 * are compounds inside it. A Body is equal to its Head but has another address, so a walk that
 * stops at the address of each Head can go through the term and the Bodies, and will end. */
Term find_cycles(Heap *heap, Term term);

#endif
