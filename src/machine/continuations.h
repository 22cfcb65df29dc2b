/* continuations.h: taking frames off the stack as terms, for shift/1, and putting them back.
 *
 * What remains to be done is a chain of frames, each with an address to go on at and some live
 * slots. A captured frame is the term '$frame'(Address, Slot...), which the collector, copying and
 * assert/1 treat like any other. Calling it makes a new frame, so it can be called many times.
 *
 * A program can take such a term apart, so nothing in it is trusted. The address must be one that
 * has been captured, a *resume point*, and the levels to cut to are not in the term at all: a cut
 * in a resumed frame goes back to where its continuation was called.
 */
#ifndef HORNLET_CONTINUATIONS_H
#define HORNLET_CONTINUATIONS_H

#include "code/opcode.h"

typedef struct {
    const Code *address; /* Its block is never freed. */
    size_t frame_bytes, term_count;
    /* A bit for each of the first live slots that holds a level: as an instruction keeps one, or
     * as the prelude does. */
    uint64_t level_words, level_terms;
} ResumePoint;

typedef struct {
    ResumePoint *points; /* In order of address. */
    size_t count, capacity;
} Continuations;

/* The term that reset/3 keeps in a slot of its frame, by which shift/1 knows that frame. */
Term make_delimiter(Machine *machine, Term ball, Term continuation);

/* Each is for a built-in that is called as a predicate, and changes where that returns to. */

/* Leaves the nearest reset/3 whose ball unifies, and gives it the frames in between. */
bool shift_to_delimiter(Machine *machine, Term ball);
/* Makes a captured frame the next to go on. */
bool resume_frame(Machine *machine, Term frame, Term level);

#endif
