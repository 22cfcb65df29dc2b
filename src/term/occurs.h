/* occurs.h: the occurs check, made after a unification and not during it.
 *
 * So plain unification pays nothing for it. The trail says what was bound, and only a binding to a
 * compound can have closed a cycle.
 */
#ifndef HORNLET_OCCURS_H
#define HORNLET_OCCURS_H

#include "term/heap.h"

/* After a trial has unified something with `root`: NO_TERM, unless that made a variable part of its
 * own value. If the flag asks for an error, it then gives occurs_check(Variable, Value). */
Term find_cyclic_binding(Heap *heap, Trial trial, Term root);

#endif
