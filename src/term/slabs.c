/* slabs.c: small blocks of lasting memory, cut from larger ones.
 *
 * A program may assert and retract millions of clauses, and malloc is slow at that and scatters
 * them. A *slab* holds blocks of one size, each after a word that points back to the slab:
 *
 *     [ Slab | slab, block | slab, block | ... not yet used ]
 *
 * It goes back to malloc when its last block is freed, so other sizes can have the room.
 */
#include "term/memory.h"
#include <stdlib.h>

enum { SLAB_BYTES = 8192 };

typedef union Place {
    Slab *slab;
    union Place *next_free;
    CELL_ALIGNED Term alignment;
} Place;

struct Slab {
    Slab *next, *previous; /* Among the slabs of its size that have room. */
    Place *first_free;
    size_t used, capacity; /* In blocks. */
    Place places[];
};

/* A sanitizer must see every block by itself. */
static bool fits_a_slab(size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
    (void)bytes;
    return false;
#else
    return bytes <= SLAB_SIZES * sizeof(Place);
#endif
}

static size_t words_for(size_t bytes) { return (bytes + sizeof(Place) - 1) / sizeof(Place); }

static void open_slab(Slab **list, Slab *slab) {
    slab->previous = NULL;
    slab->next = *list;
    if (*list)
        (*list)->previous = slab;
    *list = slab;
}

static void close_slab(Slab **list, const Slab *slab) {
    *(slab->previous ? &slab->previous->next : list) = slab->next;
    if (slab->next)
        slab->next->previous = slab->previous;
}

void *memory_allocate_small(Memory *memory, size_t bytes) {
    if (!fits_a_slab(bytes))
        return memory_allocate(memory, bytes);
    size_t words = words_for(bytes);
    Slab **list = &memory->slabs[words - 1], *slab = *list;
    if (UNLIKELY(!slab)) {
        slab = memory_allocate_uncounted(memory, SLAB_BYTES);
        *slab = (Slab){.capacity = (SLAB_BYTES - sizeof(Slab)) / sizeof(Place) / (1 + words)};
        open_slab(list, slab);
    }
    Place *place = slab->first_free;
    if (place)
        slab->first_free = place->next_free;
    else /* With no gaps, the blocks in use are the first ones. */
        place = &slab->places[slab->used * (1 + words)];
    place->slab = slab;
    if (++slab->used == slab->capacity)
        close_slab(list, slab);
    memory_count_lasting(memory, bytes);
    return place + 1;
}

void memory_free_small(Memory *memory, void *block, size_t bytes) {
    if (!fits_a_slab(bytes)) {
        memory_free(memory, block, bytes);
        return;
    }
    Place *place = (Place *)block - 1;
    Slab **list = &memory->slabs[words_for(bytes) - 1], *slab = place->slab;
    place->next_free = slab->first_free;
    slab->first_free = place;
    memory->lasting_bytes -= bytes;
    if (slab->used-- == slab->capacity) {
        open_slab(list, slab);
    } else if (slab->used == 0 && (slab->next || slab->previous)) { /* The only one stays. */
        close_slab(list, slab);
        free(slab);
    }
}

void memory_release_slabs(Memory *memory) {
    for (Slab **list = memory->slabs; list < memory->slabs + SLAB_SIZES; list++) {
        for (Slab *slab = *list, *next; slab; slab = next) {
            next = slab->next;
            free(slab);
        }
        *list = NULL;
    }
}
