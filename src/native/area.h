/* area.h: the memory that native code runs in. A page of it is writable or executable, never both.
 *
 * It is one range of addresses, so that any of the code can reach any other with a short jump.
 */
#ifndef HORNLET_AREA_H
#define HORNLET_AREA_H

#include "native/output.h"

/* A part of the area that is in use. Its owner keeps it, and the area links them in order. */
typedef struct Piece {
    struct Piece *next, *previous;
    unsigned char *start;
    size_t length;
} Piece;

typedef struct {
    Piece ends;   /* It has no length, and closes the ring of pieces. */
    Piece *rover; /* The search for room starts after this one. */
} Area;

enum { AREA_BYTES = 64 << 20 };

bool area_create(Area *area); /* False if the system refuses. */
void area_destroy(Area *area);

typedef enum { PIECE_ADDED, AREA_IS_FULL, AREA_IS_REFUSED } Addition;

/* Links the code into a free place. No native code may be running. After a refusal, none may run
 * again, since pages that it shares with this piece may no longer be executable. */
Addition add_piece(Area *area, Piece *piece, const Output *out);
/* The code may still be running, and stays as it is until the next piece is added. */
void remove_piece(Area *area, Piece *piece);

#endif
