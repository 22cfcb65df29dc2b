/* output.c: one growing section for each depth of aside, joined in that order at the end. */
#include "native/output.h"
#include <assert.h>

enum { DISTANCE_BYTES = 4 };

Output begin_output(Memory *memory) {
    Output out = {.memory = memory};
    new_target(&out); /* NO_TARGET */
    return out;
}

Target new_target(Output *out) { return target_at(out, NULL); }

Target target_at(Output *out, const void *address) {
    ARRAY_PUSH(out->memory, out->targets, (Spot){FIXED_ADDRESS, (uintptr_t)address});
    return (Target)(out->targets.count - 1);
}

void place_target(Output *out, Target target) {
    out->targets.items[target] = (Spot){out->depth, section_length(out)};
}

void begin_aside(Output *out, Target start) {
    assert(out->depth + 1 < SECTION_DEPTH);
    out->depth++;
    place_target(out, start);
}

void end_aside(Output *out) { out->depth--; }

/* It is quicker to copy the whole word. The processor's byte order is the one that is wanted. */
void write_number(Output *out, uint64_t number, size_t bytes) {
    Bytes *section = &out->sections[out->depth];
    while (section->capacity - section->count < sizeof number)
        section->items = scratch_grow(out->memory, section->items, &section->capacity, 1);
    memcpy(section->items + section->count, &number, sizeof number);
    section->count += bytes;
}

void write_distance(Output *out, Target target) {
    assert(target != NO_TARGET);
    ARRAY_PUSH(out->memory, out->references,
               (Reference){{out->depth, section_length(out)}, target});
    write_number(out, 0, DISTANCE_BYTES);
}

static size_t section_start(const Output *out, size_t section) {
    size_t start = 0;
    while (section-- > 0)
        start += out->sections[section].count;
    return start;
}

size_t output_length(const Output *out) { return section_start(out, SECTION_DEPTH); }

uintptr_t address_of(const Output *out, Target target, uintptr_t start) {
    Spot spot = out->targets.items[target];
    assert(spot.section != FIXED_ADDRESS || spot.offset != 0); /* It was never placed. */
    return spot.section == FIXED_ADDRESS ? spot.offset
                                         : start + section_start(out, spot.section) + spot.offset;
}

void link_output(const Output *out, unsigned char *bytes, uintptr_t start) {
    for (size_t section = 0; section < SECTION_DEPTH; section++)
        if (out->sections[section].count > 0)
            memcpy(bytes + section_start(out, section), out->sections[section].items,
                   out->sections[section].count);
    for (size_t index = 0; index < out->references.count; index++) {
        Reference reference = out->references.items[index];
        size_t offset = section_start(out, reference.spot.section) + reference.spot.offset;
        uint32_t distance = (uint32_t)(address_of(out, reference.target, start)
                                       - (start + offset + DISTANCE_BYTES));
        memcpy(bytes + offset, &distance, DISTANCE_BYTES);
    }
}
