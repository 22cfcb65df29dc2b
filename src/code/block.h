/* block.h: the code of one predicate or one clause, with what is known about it.
 *
 * Code that is out of date may still be running, so it is only retired. The collector frees a
 * retired block once no frame or choice point leads into it.
 */
#ifndef HORNLET_BLOCK_H
#define HORNLET_BLOCK_H

#include "code/clause.h"
#include "code/decoder.h"

/* A goal of the user's, for error messages: the nth call of `callee` in a clause. */
typedef struct {
    uint32_t start, end; /* The offsets in the block of its instruction, and of the next. */
    Origin origin;
    uint32_t occurrence;
    Functor callee;
    Term module; /* In which the callee was looked up. */
} Site;

struct Block {
    Block *next, *previous;
    Predicate *predicate;
    Clause *clause; /* NULL if the block holds the whole predicate. */
    size_t bytes;
    size_t length, instruction_length; /* In words. Templates and large sets come last. */
    size_t site_count, atom_count;
    Site *sites;
    Term *atoms; /* Every atom or functor that the code mentions. */
    Translation *translation;
    uint32_t calls_left; /* Until it is hot. While that is not 0, it starts with COUNT. */
    Opcode first_opcode; /* What COUNT stands in for. */
    bool is_in_use;
    Code code[];
};

static inline const Code *instructions_end(const Block *block) {
    return block->code + block->instruction_length;
}

/* The end counts, because an instruction is known by the address that follows it. */
static inline bool block_contains(const Block *block, const Code *address) {
    return (uintptr_t)address - (uintptr_t)block->code <= block->length * sizeof(Code);
}

static inline Block *block_starting_at(const Code *start) {
    return (Block *)((uintptr_t)start - offsetof(Block, code));
}

/* The instruction that starts there, even if COUNT or a door stands in for it (backend.h). */
Instruction instruction_in(const Program *program, const Block *block, const Code *start);

/* Gives the first instruction its own opcode back, if it has COUNT. */
void stop_counting(const Program *program, Block *block);
/* With false, all code goes back to the emulator, and stays there. */
void set_backend(Program *program, bool is_on);

/* Makes a finished block the code of its predicate or clause. */
void install_block(Program *program, Block *block);
void retire_block(Program *program, Block *block);
void add_to_retired(Program *program, Block *block); /* One that was never installed. */
/* Drops the predicate's code, so that its next call decides afresh how to run it. */
void reset_entry(Program *program, Predicate *predicate);
/* Retires all code but the prelude's, because a name that it calls has changed its meaning. */
void discard_user_code(Program *program);
/* Has retired code, which may still be running, look this predicate up again at each call. */
void unlink_calls(Program *program, const Predicate *callee);
/* Frees the retired blocks that are not marked as in use, and clears that mark. */
void sweep_blocks(Program *program);
void free_all_blocks(Program *program);

Block *block_at(const Program *program, const Code *address); /* Or NULL. */
/* The goal whose instruction ends at this address, or NULL. */
const Site *find_site(const Program *program, const Code *address, const Predicate **caller);

#endif
