/* dicts.h: looking up a key, for the built-ins that take dicts. */
#ifndef HORNLET_BUILTIN_DICTS_H
#define HORNLET_BUILTIN_DICTS_H

#include "term/heap.h"

/* The index of the argument that holds the value, or 0. */
size_t find_dict_value(Heap *heap, Term key, Term dict);

#endif
