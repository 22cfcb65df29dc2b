/* memory.h: all memory from malloc, counted, and owned so that running out leaks nothing.
 *
 * No function here returns NULL. When memory runs out, or a request is over the budget, control
 * jumps to `escape`, where the machine raises a resource error. Code in between therefore needs
 * no clean-up, provided that it takes temporary memory from the scratch functions.
 */
#ifndef HORNLET_MEMORY_H
#define HORNLET_MEMORY_H

#include "term/text.h"
#include <setjmp.h>

/* There longjmp unwinds each frame, and native code has no tables for that. This form just jumps.
 */
#ifdef _WIN64
#undef setjmp
#define setjmp(escape) _setjmp(escape, NULL)
#endif

typedef struct ScratchBlock ScratchBlock;
typedef struct Slab Slab;
enum { SLAB_SIZES = 32 };

typedef struct {
    jmp_buf *escape;
    size_t limit;         /* The flag stack_limit: the budget for stacks and scratch, in bytes. */
    size_t stack_bytes;   /* What the stacks held when they were last measured. */
    size_t scratch_bytes; /* What scratch memory, and all else that is charged, holds now. */
    size_t lasting_bytes; /* Clauses, atoms and tables, which are outside the budget. */
    size_t lasting_alarm; /* Unless it is 0, lasting memory beyond this clears *alarm. */
    uint64_t **alarm;
    bool (*is_interrupted)(void *owner); /* Set by the machine: see heed_interruption. */
    void *owner;
    ScratchBlock *scratch;
    ScratchBlock *spare;
    void *ballast;
    Slab *slabs[SLAB_SIZES]; /* For each size in words, those that have room: see slabs.c. */
} Memory;

static inline bool memory_wants_measuring(const Memory *memory) {
    return memory->lasting_alarm > 0 && memory->lasting_bytes > memory->lasting_alarm;
}

_Noreturn void memory_exhausted(Memory *memory);

/* For work that can take hours, and for waits. If Ctrl-C or a limit is due, it abandons the work
 * as a lack of memory would, and the machine then throws that ball instead. */
static inline void heed_interruption(Memory *memory) {
    if (memory->is_interrupted(memory->owner))
        memory_exhausted(memory);
}

/* For a loop of short steps, which counts them. */
static inline void heed_now_and_then(Memory *memory, size_t steps) {
    if (UNLIKELY(steps % 4096 == 0))
        heed_interruption(memory);
}

void memory_destroy(Memory *memory);
/* Sets some memory aside, if it can. That is let go when malloc fails, to handle the error with. */
void memory_keep_ballast(Memory *memory);

/* Escapes unless `count` items of `size` bytes fit the budget. Call it before long work. */
void memory_require(Memory *memory, size_t count, size_t size);

/* Lasting memory: zeroed when first allocated, and freed by its owner. */
void *memory_allocate(Memory *memory, size_t bytes);
void *memory_resize(Memory *memory, void *block, size_t old_bytes, size_t new_bytes);
void memory_free(Memory *memory, void *block, size_t bytes);

/* The same for what comes and goes in great numbers, and is mostly small. A block has one byte or
 * more, is not zeroed, and is aligned only for a Term. */
void *memory_allocate_small(Memory *memory, size_t bytes);
void memory_free_small(Memory *memory, void *block, size_t bytes);
void memory_release_slabs(Memory *memory); /* Once every such block has been freed. */

/* The two halves of memory_allocate, for slabs.c. The block is not zeroed. */
void *memory_allocate_uncounted(Memory *memory, size_t bytes);
static inline void memory_count_lasting(Memory *memory, size_t bytes) {
    memory->lasting_bytes += bytes;
    if (memory_wants_measuring(memory))
        *memory->alarm = NULL;
}

/* As memory_resize, for long-lived buffers that a program can grow without end: these count
 * against the budget. A size of 0 frees the block. */
void *memory_resize_charged(Memory *memory, void *block, size_t old_bytes, size_t new_bytes);

/* Scratch memory: not zeroed, and released by the machine when the running built-in returns. */
void *scratch_allocate(Memory *memory, size_t count, size_t size);

/* Returns an array with the same first *capacity items and a larger *capacity. */
void *scratch_grow(Memory *memory, void *items, size_t *capacity, size_t size);

/* A loop that would pile up scratch memory can release all that came after a mark. Do not grow
 * an older array between the two. */
typedef struct {
    ScratchBlock *block;
    size_t used;
} ScratchMark;
ScratchMark scratch_mark(const Memory *memory);
void scratch_release(Memory *memory, ScratchMark mark);

static inline void scratch_release_all(Memory *memory) {
    if (memory->scratch)
        scratch_release(memory, (ScratchMark){0});
}

/* A growing array in scratch memory. It starts as {0}:
 *     ARRAY(Term) found = {0};
 *     ARRAY_PUSH(memory, found, term); */
#define ARRAY(Item)             \
    struct {                    \
        Item *items;            \
        size_t count, capacity; \
    }
#define ARRAY_PUSH(memory, array, ...)                                                         \
    do {                                                                                       \
        if ((array).count == (array).capacity)                                                 \
            (array).items =                                                                    \
                scratch_grow(memory, (array).items, &(array).capacity, sizeof *(array).items); \
        (array).items[(array).count] = (__VA_ARGS__);                                          \
        (array).count++;                                                                       \
    } while (0)

#endif
