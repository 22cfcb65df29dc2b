/* output.h: machine code while it is being written, with jumps that are filled in at the end.
 *
 * Code for a rare case is written *aside*: it goes after all the usual code, which so stays dense
 * and runs straight on. An aside must end with a jump, and may have asides of its own.
 *
 *     cpu_jump_if(out, OVERFLOWED, rare);
 *     begin_aside(out, rare);  ...  cpu_jump(out, back);  end_aside(out);
 */
#ifndef HORNLET_OUTPUT_H
#define HORNLET_OUTPUT_H

#include "term/memory.h"

enum { SECTION_DEPTH = 5, FIXED_ADDRESS = SECTION_DEPTH };

typedef uint32_t Target; /* Something to jump to. */
enum { NO_TARGET = 0 };

typedef struct {
    size_t section; /* Or FIXED_ADDRESS, for code that has been written earlier. */
    uintptr_t offset;
} Spot;

/* Four bytes that are to hold the distance from their own end to a target. */
typedef struct {
    Spot spot;
    Target target;
} Reference;

typedef ARRAY(unsigned char) Bytes;

typedef struct {
    Memory *memory;
    Bytes sections[SECTION_DEPTH];
    size_t depth; /* How many asides are open. */
    ARRAY(Spot) targets;
    ARRAY(Reference) references;
} Output;

Output begin_output(Memory *memory);

Target new_target(Output *out);
Target target_at(Output *out, const void *address);
void place_target(Output *out, Target target);

void begin_aside(Output *out, Target start);
void end_aside(Output *out);

void write_number(Output *out, uint64_t number, size_t bytes); /* The lowest byte first. */
void write_distance(Output *out, Target target);

static inline size_t section_length(const Output *out) { return out->sections[out->depth].count; }
size_t output_length(const Output *out);
/* Where a target will be, if the code starts at `start`. */
uintptr_t address_of(const Output *out, Target target, uintptr_t start);
/* Copies the code to `bytes`, with its distances right for running at `start`. */
void link_output(const Output *out, unsigned char *bytes, uintptr_t start);

#endif
