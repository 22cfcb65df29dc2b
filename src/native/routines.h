/* routines.h: the native code that all blocks share. */
#ifndef HORNLET_ROUTINES_H
#define HORNLET_ROUTINES_H

#include "native/idioms.h"

typedef enum {
    /* These are jumped to. */
    ROUTINE_DOORWAY,    /* To the emulator's NATIVE, with its registers as they are. */
    ROUTINE_RUN,        /* Backend.run. */
    ROUTINE_HAND_BACK,  /* Has the emulator run the instruction FIRST as the opcode SCRATCH. */
    ROUTINE_EMULATE,    /* Has it run the instruction FIRST as it stands. */
    ROUTINE_RETURN,     /* Has it run the continuation. */
    ROUTINE_ENTER,      /* The native entry of a predicate that has none, which is in FIRST. */
    ROUTINE_LEAVE_TO_C, /* Goes where the function SCRATCH says, given FIRST, as LEAVE_TO does. */
    ROUTINE_BACKTRACK,  /* To the newest choice point, by the back of its alternative's door. */
    ROUTINE_POP_AND_BACKTRACK,
    ROUTINE_POP_AND_GO_ON, /* With the alternative of the choice point FIRST, by the front. */

    /* The rest are called. knowledge.h says what a spent choice point is. */
    ROUTINE_NOTE,           /* Notes an attempt. */
    ROUTINE_UNDO,           /* Undoes all since an attempt was noted. */
    ROUTINE_UNDO_SPENT,     /* Undoes all since the spent choice point was made. */
    ROUTINE_POP,            /* Removes that. It changes only SCRATCH. */
    ROUTINE_POP_TO_NOTE,    /* Removes it, and notes the attempt that it stood for. */
    ROUTINE_POP_TO_ATTEMPT, /* The same for a pushed attempt, with its alternative. */
    ROUTINE_PUSH_SPENT,     /* Makes one for SECOND registers. BELOW if there is no room. */
    ROUTINE_IS_COUNTING,    /* EQUAL if the alarm only counts calls, and no limit is due. */
    ROUTINE_BEFORE_BUILTIN, /* Brings the machine up to date, and points FIRST at the arguments. */

    /* These leave FIRST compared with VERDICT_SUCCEEDS. */
    ROUTINE_AFTER_BUILTIN,
    ROUTINE_CALL_C,    /* As cpu_call_c, with the machine up to date. */
    ROUTINE_UNIFY,     /* FIRST with SECOND. */
    ROUTINE_IDENTICAL, /* The same for ==. */
    ROUTINE_MAY_UNIFY, /* For two pointers with one tag. It binds nothing. */
    ROUTINE_COUNT
} Routine;

/* A door has three ways in:
 *
 *     jump ...        its back, for backtracking, with the choice point in FIRST
 *     opcode
 *     jump doorway    the door itself, for the emulator
 *     ...             its front, for a call or a return in native code
 */
enum { DOOR_BACK = -1 - JUMP_BYTES, DOOR_FRONT = JUMP_BYTES };

/* An output, with a target for each routine. */
typedef struct {
    Output *out;
    Target targets[ROUTINE_COUNT];
    Condition is_emulated; /* How an action of the emulator's compares with Backend.edge. */
} Shared;

static inline void begin_routine(const Shared *shared, Routine routine) {
    cpu_align(shared->out, 16);
    place_target(shared->out, shared->targets[routine]);
}

/* Writes them all, at targets that it makes. */
void write_shared_routines(Shared *shared, const uintptr_t *actions);

/* Goes to the instruction in a register: into its door, or if it has none to `emulate`. */
void write_dispatch(const Shared *shared, Register code, int way_in, Routine emulate);

#endif
