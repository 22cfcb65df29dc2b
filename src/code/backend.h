/* backend.h: the hook for a second way to run bytecode. src/native/ is the one there is.
 *
 * The bytecode stays, and says what a program means. A back end takes over at a *door*: it changes
 * the first word of an instruction, so that the emulator comes to NATIVE there. It may hand back
 * at any instruction, with the machine just as the emulator would have left it.
 *
 * A block starts with COUNT in place of its first opcode, until it has run enough to be offered.
 */
#ifndef HORNLET_BACKEND_H
#define HORNLET_BACKEND_H

#include "code/opcode.h"

typedef struct Block Block;
typedef struct Native Native;           /* The back end's own state. */
typedef struct Translation Translation; /* What it keeps for one block. */

/* Native code is entered by the System V convention everywhere. On Windows, the compiler then saves
 * the further registers that a function must keep there. */
#ifdef _WIN64
typedef const Code *__attribute__((sysv_abi)) BackendEntry(Machine *machine, uintptr_t door);
#else
typedef const Code *BackendEntry(Machine *machine, uintptr_t door);
#endif

typedef struct {
    /* The block is hot. If it is being called, so many registers hold its arguments. */
    void (*translate)(Machine *machine, Block *block, size_t argument_count);
    /* The emulator often has to take over at this instruction, in a block that was translated. */
    void (*reconsider)(Machine *machine, Block *block, Opcode opcode);
    /* Shuts the block's doors. Its native code may be running, up to the next look at the alarm. */
    void (*forget)(Native *native, Block *block);
    /* A list of part(Offset, Instruction, Bytes): the block's native code. Or NO_TERM. */
    Term (*describe)(Machine *machine, const Block *block);
    void (*keep_map)(Machine *machine); /* Tells `perf` the name of all code from now on. */
    void (*destroy)(Native *native);
} BackendHooks;

typedef struct {
    const BackendHooks *hooks; /* NULL if there is no back end. */
    bool is_on;                /* The flag native_code. */
    Native *native;

    /* Runs from a door, and gives the instruction that the emulator is to go on with. */
    BackendEntry *run;
    /* What to run that as, whatever its first word says; or OPCODE_COUNT, to go by that word. */
    uint64_t resumed_opcode;
    uintptr_t edge;      /* Between the emulator's actions and the doors. */
    size_t until_sample; /* See take_sample in machine/engine.h. */
    uint64_t spare[5];   /* For native code's own use. */
} Backend;

/* The byte before a door is the opcode that it stands in for. */
static inline Opcode opcode_behind(uint64_t door) {
    return (Opcode)((const unsigned char *)(uintptr_t)door)[-1];
}

#endif
