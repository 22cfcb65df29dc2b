/* emulator.c: the loop that runs instructions (code/opcode.h).
 *
 * It is one function, so that the next instruction, the heap top and the frame stay in processor
 * registers, and each instruction jumps straight to the next. The instructions are in three files
 * that are included into its body. It never calls itself: a goal inside a goal is just a call.
 *
 *     next    the instruction that is running; next[1] is its first operand
 *     top     the first free cell of the heap
 *     frame   the frame of the running clause, or of the nearest caller that has one
 *
 * With gcc or clang, an instruction's first word is the address of its code, and DISPATCH jumps
 * through it. In ISO C that word is the opcode, and DISPATCH goes back to a switch.
 */
#include "code/block.h"
#include "machine/operands.h"
#include "machine/small_integer.h"

#if defined(__GNUC__) && !defined(HORNLET_ISO_C)
#define AS_ACTION(name, operands, sentence) (uintptr_t) && do_##name,
#define DISPATCH() goto *(const void *)(uintptr_t)next->action
#define RUN_AS(opcode) goto *(const void *)actions[opcode]
#else
#define AS_ACTION(name, operands, sentence) OP_##name,
#define AS_CASE(name, operands, sentence) \
    case OP_##name:                       \
        goto do_##name;
#define DISPATCH() RUN_AS((Opcode)next->action)
#define RUN_AS(opcode)     \
    do {                   \
        wanted = (opcode); \
        goto dispatch;     \
    } while (0)
#endif

#define INSTRUCTION(name) do_##name:
#define GO_TO(code)    \
    do {               \
        next = (code); \
        DISPATCH();    \
    } while (0)
#define DONE(name) GO_TO(next + SIZE_##name)

/* Operand n, as a register and as a slot. */
#define X(n) (*register_at(machine, next[n].number))
#define Y(n) (*(Term *)((char *)frame->slots + next[n].number))

/* C functions find the heap top and the frame in the machine, and may change them. */
#define OUTSIDE(statement)            \
    do {                              \
        machine->heap.top = top;      \
        machine->stack.frame = frame; \
        statement;                    \
        top = machine->heap.top;      \
        frame = machine->stack.frame; \
    } while (0)
/* For a function that gives the instruction to go on with. */
#define LEAVE_TO(call)        \
    do {                      \
        OUTSIDE(next = call); \
        DISPATCH();           \
    } while (0)

/* Makes room on the stack. */
#define PUSH(pointer, bytes)                                                  \
    do {                                                                      \
        uintptr_t address = stack_top_with(&machine->stack, frame) - (bytes); \
        if (UNLIKELY(address < machine->stack.alarm))                         \
            OUTSIDE(stack_alarm_passed(machine, address));                    \
        (pointer) = (void *)address;                                          \
    } while (0)

/* The one test for all that can happen between goals: see attention.c. */
#define WANTS_ATTENTION() UNLIKELY((uintptr_t)top > (uintptr_t)machine->heap.alarm)

#define SAMPLE(address, opcode)                                     \
    do {                                                            \
        if (UNLIKELY(machine->program.backend.until_sample-- == 0)) \
            OUTSIDE(take_sample(machine, address, opcode));         \
    } while (0)

/* There are usually so few that a call of memcpy would cost more. */
static inline void copy_registers(Term *target, const Term *source, size_t count) {
    while (count-- > 0)
        target[count] = source[count];
}

/* Called with no machine, it only gives its table of actions: a label has no name outside. */
static Outcome run(Machine *machine, const Code *next, const uintptr_t **table) {
    static const uintptr_t actions[] = {OPCODES(AS_ACTION)};
    if (!machine) {
        *table = actions;
        return OUTCOME_FAILED;
    }
    Term *top = machine->heap.top;
    Frame *frame = machine->stack.frame;
#ifdef AS_CASE
    Opcode wanted = (Opcode)next->action;
dispatch:
    switch (wanted) {
        OPCODES(AS_CASE)
    default: return OUTCOME_FAILED;
    }
#else
    DISPATCH();
#endif
#include "machine/instructions_arithmetic.h"
#include "machine/instructions_control.h"
#include "machine/instructions_terms.h"
}

Outcome emulate(Machine *machine, const Code *next) { return run(machine, next, NULL); }

const uintptr_t *emulator_actions(void) {
    const uintptr_t *table;
    run(NULL, NULL, &table);
    return table;
}
