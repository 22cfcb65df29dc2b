/* walks.h: the routines that unify and compare two terms. */
#ifndef HORNLET_WALKS_H
#define HORNLET_WALKS_H

#include "native/routines.h"

void write_walks(const Shared *shared);

#endif
