/* dots.h: telling a dict's functional notation from a slip.
 *
 * `X = Y.z` reads as a key of Y, but a learner who writes it has left out the space after a full
 * stop, or is thinking of another language. Where a dict can hardly be meant, the reader raises
 * the syntax error that leads to such advice.
 */
#ifndef HORNLET_DOTS_H
#define HORNLET_DOTS_H

#include "syntax/reader.h"

/* The first of the dots of a clause that is likely a slip, or NULL. */
const Dot *find_stray_dot(Heap *heap, const Reading *reading);

#endif
