/* state.h: what the back end keeps, for a machine and for each block that it has translated. */
#ifndef HORNLET_STATE_H
#define HORNLET_STATE_H

#include "native/area.h"
#include "native/lines.h"
#include "native/routines.h"

struct Native {
    const Program *program;
    Area area;
    Piece routines;
    const void *addresses[ROUTINE_COUNT];
    Condition is_emulated;
    FILE *map; /* For `perf`, or NULL. */
};

/* What has been seen of a block as it ran. It decides only which cases are made quick. */
typedef struct {
    RegisterSet outputs;    /* The arguments that were unbound in the call that made it hot. */
    bool has_other_numbers; /* Than small integers. If not, those are handed back. */
    bool needs_more_code;   /* Than the usual budget allows. */
} Hints;

struct Translation {
    Piece piece;
    Hints hints;
    bool is_cut_short; /* By its budget. */
    size_t door_count;
    uint32_t doors[]; /* Their offsets in the block. */
};

/* Showing native code to people (description.c). */

Term describe_translation(Machine *machine, const Native *native, const Block *block);
/* With no predicate, the piece is the routines. */
void add_to_map(const Native *native, const Piece *piece, const Predicate *predicate);

#endif
