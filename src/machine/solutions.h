/* solutions.h: where findall/3 keeps its answers while it backtracks. Calls may nest. */
#ifndef HORNLET_SOLUTIONS_H
#define HORNLET_SOLUTIONS_H

#include "machine/machine.h"

void solutions_begin(Machine *machine);
void solutions_add(Machine *machine, Term answer);
Term solutions_end(Machine *machine, Term tail); /* Gives the list. */
/* Drops the collections that an exception has cut short: those begun under this catcher. */
void solutions_abandon(Machine *machine, const Choice *catcher);

#endif
