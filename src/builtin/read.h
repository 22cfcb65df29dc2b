/* read.h: the variables of a term that has been read, as read_term/2 and the loader list them. */
#ifndef HORNLET_BUILTIN_READ_H
#define HORNLET_BUILTIN_READ_H

#include "syntax/reader.h"

/* A list of Name = Variable, for those that occur no more often than this. */
Term variable_names(Heap *heap, const Reading *reading, size_t most_occurrences);

/* The names that deserve a warning: _Name, __name and _1 say that a single occurrence is meant. */
Term unmarked_singletons(Heap *heap, const Reading *reading);

#endif
