/* routines.h: the native code that all blocks share, and how native code names the machine. */
#ifndef HORNLET_ROUTINES_H
#define HORNLET_ROUTINES_H

#include "machine/engine.h"
#include "native/processor.h"

#define FIELD(name) at(MACHINE, offsetof(Machine, name))
#define MEMBER(base, Type, name) at(base, offsetof(Type, name))
#define WORD_OF(pointer) ((uint64_t)(uintptr_t)(pointer))

static inline Place stored_register(size_t index) {
    return at(MACHINE, (int64_t)(offsetof(Machine, registers) + index * sizeof(Term)));
}
static inline Place register_place(size_t index) {
    return index < HELD_REGISTERS ? in(held_register(index)) : stored_register(index);
}

typedef enum {
    /* These are jumped to. */
    ROUTINE_DOORWAY,   /* To the emulator's NATIVE, with its registers as they are. */
    ROUTINE_RUN,       /* Backend.run. */
    ROUTINE_HAND_BACK, /* Has the emulator run the instruction FIRST as the opcode SCRATCH. */
    ROUTINE_EMULATE,   /* Has it run the instruction FIRST as it stands. */
    ROUTINE_RETURN,    /* Has it run the continuation. */
    ROUTINE_ENTER,     /* The native entry of a predicate that has none, which is in FIRST. */
    ROUTINE_BACKTRACK, /* To the newest choice point. */
    /* These are called. */
    ROUTINE_NOTE,        /* Notes an attempt. */
    ROUTINE_UNDO,        /* Undoes all since an attempt was noted. */
    ROUTINE_IS_COUNTING, /* EQUAL if the alarm was lowered only to count calls, and none is due. */
    ROUTINE_CALL_C,      /* As cpu_call_c, with the machine up to date. Compares FIRST with 1. */
    ROUTINE_UNIFY,       /* FIRST with SECOND. Gives a Verdict likewise. */
    ROUTINE_COUNT
} Routine;

/* What most C functions give native code: so the condition is BELOW, EQUAL or ABOVE. */
typedef uint64_t Verdict;
enum { VERDICT_FAILS, VERDICT_SUCCEEDS, VERDICT_NEEDS_EMULATOR };

/* Native code never goes on with a woken goal pending, so it need not look for one. */
static inline Verdict verdict_of(const Machine *machine, bool succeeded) {
    if (!succeeded)
        return VERDICT_FAILS;
    return machine->heap.pending_goals == ATOM_NIL ? VERDICT_SUCCEEDS : VERDICT_NEEDS_EMULATOR;
}

/* An output, with a target for each routine. */
typedef struct {
    Output *out;
    Target targets[ROUTINE_COUNT];
    Condition is_emulated; /* How an action of the emulator's compares with Backend.edge. */
} Shared;

/* Writes them all, at targets that it makes. */
void write_shared_routines(Shared *shared, uintptr_t native_action);

/* Pieces of them that blocks also use in line. */

/* Goes to the instruction in a register: to the native code behind its door, or else to `emulate`.
 */
void write_dispatch(const Shared *shared, Register code, Routine emulate);
void write_note(Output *out);
void write_trail(Output *out, Register variable);    /* After binding it. */
void write_set_choice(Output *out, Register choice); /* As set_choice. It changes the register. */
/* Has `term` follow one binding, and leaves EQUAL if it is unbound. */
void write_follow(Output *out, Register term);
/* Leaves EQUAL if the term has the tag, or if it is an atom or a small integer. */
void write_tag_test(Output *out, Register term, Tag tag);
void write_immediate_test(Output *out, Register term);
enum { BOUND_BITS = 3 }; /* One of these is set in any word but a variable. */

#endif
