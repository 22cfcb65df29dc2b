/* memory.c: counted allocation, and scratch memory as a stack of blocks. */
#include "term/memory.h"
#include <stdlib.h>

struct ScratchBlock {
    ScratchBlock *older;
    size_t used, capacity;
    max_align_t bytes[];
};

enum { SCRATCH_BLOCK_BYTES = 32768, BALLAST_BYTES = 4 << 20 };

_Noreturn void memory_exhausted(Memory *memory) { longjmp(*memory->escape, 1); }

void memory_destroy(Memory *memory) {
    scratch_release_all(memory);
    free(memory->spare);
    free(memory->ballast);
    memory->spare = memory->ballast = NULL;
}

/* Only if as much again is free, or this would take back the room that an error is reported in. */
void memory_keep_ballast(Memory *memory) {
    if (memory->ballast)
        return;
    void *twice = malloc((size_t)2 * BALLAST_BYTES);
    void *half = twice ? realloc(twice, BALLAST_BYTES) : NULL;
    memory->ballast = half ? half : twice;
}

/* Small requests pass even when the budget is spent, so that an overflow can be handled. */
void memory_require(Memory *memory, size_t count, size_t size) {
    enum { RESERVE_BYTES = 1 << 20 };
    size_t stacks = memory->stack_bytes < memory->limit ? memory->stack_bytes : memory->limit;
    size_t room = memory->limit - stacks + RESERVE_BYTES;
    if (memory->scratch_bytes > room || count > (room - memory->scratch_bytes) / size)
        memory_exhausted(memory);
}

void *memory_allocate(Memory *memory, size_t bytes) {
    return memory_resize(memory, NULL, 0, bytes);
}

static void *resize(Memory *memory, void *block, size_t bytes) {
    void *resized = realloc(block, bytes > 0 ? bytes : 1);
    if (!resized) {
        free(memory->ballast);
        memory->ballast = NULL;
        memory_exhausted(memory);
    }
    return resized;
}

void *memory_allocate_uncounted(Memory *memory, size_t bytes) {
    return resize(memory, NULL, bytes);
}

void *memory_resize(Memory *memory, void *block, size_t old_bytes, size_t new_bytes) {
    void *resized = resize(memory, block, new_bytes);
    if (old_bytes == 0)
        memset(resized, 0, new_bytes);
    memory_count_lasting(memory, new_bytes - old_bytes);
    return resized;
}

void memory_free(Memory *memory, void *block, size_t bytes) {
    free(block);
    memory->lasting_bytes -= bytes;
}

void *memory_resize_charged(Memory *memory, void *block, size_t old_bytes, size_t new_bytes) {
    if (new_bytes > old_bytes)
        memory_require(memory, new_bytes - old_bytes, 1);
    if (new_bytes == 0)
        free(block);
    void *resized = new_bytes > 0 ? resize(memory, block, new_bytes) : NULL;
    memory->scratch_bytes += new_bytes - old_bytes;
    return resized;
}

static size_t block_bytes(size_t capacity) { return sizeof(ScratchBlock) + capacity; }

static ScratchBlock *add_block(Memory *memory, size_t capacity) {
    ScratchBlock *block = memory->spare;
    if (capacity < SCRATCH_BLOCK_BYTES)
        capacity = SCRATCH_BLOCK_BYTES;
    if (block && capacity == SCRATCH_BLOCK_BYTES)
        memory->spare = NULL;
    else
        block = memory_resize_charged(memory, NULL, 0, block_bytes(capacity));
    block->older = memory->scratch;
    block->used = 0;
    block->capacity = capacity;
    return memory->scratch = block;
}

void *scratch_allocate(Memory *memory, size_t count, size_t size) {
    if (count > SCRATCH_BLOCK_BYTES)
        memory_require(memory, count, size);
    size_t bytes = (count * size + _Alignof(max_align_t) - 1) & ~(_Alignof(max_align_t) - 1);
    ScratchBlock *block = memory->scratch;
    if (!block || bytes > block->capacity - block->used)
        block = add_block(memory, bytes);
    void *items = (char *)block->bytes + block->used;
    block->used += bytes;
    return items;
}

void *scratch_grow(Memory *memory, void *items, size_t *capacity, size_t size) {
    size_t larger = *capacity > 0 ? *capacity * 2 : 16;
    void *grown = scratch_allocate(memory, larger, size);
    if (*capacity > 0)
        memcpy(grown, items, *capacity * size);
    *capacity = larger;
    return grown;
}

ScratchMark scratch_mark(const Memory *memory) {
    return (ScratchMark){memory->scratch, memory->scratch ? memory->scratch->used : 0};
}

void scratch_release(Memory *memory, ScratchMark mark) {
    while (memory->scratch != mark.block) {
        ScratchBlock *block = memory->scratch;
        memory->scratch = block->older;
        if (!memory->spare && block->capacity == SCRATCH_BLOCK_BYTES)
            memory->spare = block;
        else
            memory_resize_charged(memory, block, block_bytes(block->capacity), 0);
    }
    if (mark.block)
        mark.block->used = mark.used;
}
