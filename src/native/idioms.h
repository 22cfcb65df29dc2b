/* idioms.h: how native code names the machine, and the steps that it takes again and again. */
#ifndef HORNLET_IDIOMS_H
#define HORNLET_IDIOMS_H

#include "machine/engine.h"
#include "native/processor.h"

#define FIELD(name) at(MACHINE, offsetof(Machine, name))
#define MEMBER(base, Type, name) at(base, offsetof(Type, name))
#define SPARE(index) FIELD(program.backend.spare[index])
#define WORD_OF(pointer) ((uint64_t)(uintptr_t)(pointer))

static inline Place stored_register(size_t index) {
    return at(MACHINE, (int64_t)(offsetof(Machine, registers) + index * sizeof(Term)));
}
static inline Place register_place(size_t index) {
    return index < HELD_REGISTERS ? in(held_register(index)) : stored_register(index);
}

/* What most C functions give native code: so the condition is BELOW, EQUAL or ABOVE. */
typedef uint64_t Verdict;
enum { VERDICT_FAILS, VERDICT_SUCCEEDS, VERDICT_NEEDS_EMULATOR };

/* Native code never goes on with a woken goal pending, so it need not look for one. */
static inline Verdict verdict_of(const Machine *machine, bool succeeded) {
    if (!succeeded)
        return VERDICT_FAILS;
    return machine->heap.pending_goals == ATOM_NIL ? VERDICT_SUCCEEDS : VERDICT_NEEDS_EMULATOR;
}

void write_note(Output *out);                        /* Of an attempt, all but its alternative. */
void write_trail(Output *out, Register variable);    /* After binding it. */
void write_set_choice(Output *out, Register choice); /* As set_choice. It changes the register. */
void write_c_call(Output *out);                  /* As cpu_call_c, from code that is jumped to. */
void write_restoring(Output *out, size_t count); /* Of registers, from the choice point FIRST. */
void write_pop(Output *out);
/* Leaves the top of the stack in SCRATCH, and the newest choice point in FIRST. */
void write_stack_top(Output *out);
/* After that, and once SCRATCH has been lowered: all but the alternative and the registers. */
void write_choice_point(Output *out, Place heap_top, Place trail_top);
void write_member(Output *out, size_t offset, Place source); /* Of SCRATCH. It may use FIRST. */
/* Has `term` follow one binding, and leaves EQUAL if it is unbound. */
void write_follow(Output *out, Register term);
/* Leaves EQUAL if the term has the tag, or if it is an atom or a small integer. */
void write_tag_test(Output *out, Register term, Tag tag);
void write_immediate_test(Output *out, Register term);
enum { BOUND_BITS = 3 }; /* One of these is set in any word but a variable. */

#endif
