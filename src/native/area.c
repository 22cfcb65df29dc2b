/* area.c: finding a gap between the pieces, from the last that was added or the lowest freed. */
#include "native/area.h"
#include "platform/platform.h"

enum { ALIGNMENT = 64 }; /* A line of the processor's cache. */

bool area_create(Area *area) {
    area->ends = (Piece){&area->ends, &area->ends, platform_reserve_for_code(AREA_BYTES), 0};
    area->rover = &area->ends;
    return area->ends.start != NULL;
}

void area_destroy(Area *area) { platform_release(area->ends.start, AREA_BYTES); }

static unsigned char *gap_after(const Piece *piece) {
    return piece->start + (piece->length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static size_t room_after(const Area *area, const Piece *piece) {
    const unsigned char *end =
        piece->next == &area->ends ? area->ends.start + AREA_BYTES : piece->next->start;
    return (size_t)(end - gap_after(piece));
}

Addition add_piece(Area *area, Piece *piece, const Output *out) {
    size_t length = output_length(out);
    Piece *before = area->rover;
    while (room_after(area, before) < length) {
        before = before->next;
        if (before == area->rover)
            return AREA_IS_FULL;
    }
    unsigned char *start = gap_after(before);
    if (!platform_protect(start, length, PAGES_WRITABLE))
        return AREA_IS_REFUSED;
    link_output(out, start, (uintptr_t)start);
    if (!platform_protect(start, length, PAGES_EXECUTABLE))
        return AREA_IS_REFUSED;
    *piece = (Piece){before->next, before, start, length};
    piece->next->previous = piece;
    area->rover = before->next = piece;
    return PIECE_ADDED;
}

void remove_piece(Area *area, Piece *piece) {
    piece->previous->next = piece->next;
    piece->next->previous = piece->previous;
    if (area->rover->start >= piece->start)
        area->rover = piece->previous;
}
