/* state.h: what the back end keeps, for a machine and for each block that it has translated. */
#ifndef HORNLET_STATE_H
#define HORNLET_STATE_H

#include "native/area.h"
#include "native/routines.h"

struct Native {
    const Program *program;
    Area area;
    Piece routines;
    const void *addresses[ROUTINE_COUNT];
    Condition is_emulated;
    FILE *map; /* For `perf`, or NULL. */
};

struct Translation {
    Piece piece;
    bool has_other_numbers;
    size_t door_count;
    uint32_t doors[]; /* Their offsets in the block. */
};

/* Showing native code to people (description.c). */

Term describe_translation(Machine *machine, const Native *native, const Block *block);
/* With no predicate, the piece is the routines. */
void add_to_map(const Native *native, const Piece *piece, const Predicate *predicate);

#endif
