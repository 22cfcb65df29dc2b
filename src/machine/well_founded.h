/* well_founded.h: which conditional answers are true, and which false. */
#ifndef HORNLET_WELL_FOUNDED_H
#define HORNLET_WELL_FOUNDED_H

#include "machine/conditions.h"

/* For the incomplete tables from the leader up, which have found all their answers and rules. */
void decide_conditions(Memory *memory, Tables *tables, const Table *leader);

#endif
