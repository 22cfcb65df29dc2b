/* processor.h: the processor's registers, and the few instructions that the translator needs.
 *
 * x86_64.c has their encodings. No other file knows any, and each names a register by its role.
 * As in C, the place that an instruction writes comes first. Only those that compute or compare
 * change the condition that cpu_jump_if and cpu_move_if look at.
 */
#ifndef HORNLET_PROCESSOR_H
#define HORNLET_PROCESSOR_H

#include "native/output.h"

// clang-format off
typedef enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15 } Register;
// clang-format on

/* What the emulator keeps in variables or in the machine, native code keeps here. */
#define STACK RSP /* The processor's own. */
#define MACHINE RBX
#define TOP R8
#define FRAME R9
#define INFERENCES R10
#define CONTINUATION R11

/* These hold nothing from one instruction of bytecode to the next. Any function here may use
 * SCRATCH: to move from memory to memory, or for a word that does not fit in 32 bits. */
#define FIRST RAX
#define SECOND RDX
#define SCRATCH RCX

/* The machine's first registers live in the processor's. C functions keep the first five. */
enum { HELD_REGISTERS = 7, KEPT_BY_C = 5 };
static inline Register held_register(size_t index) {
    static const Register registers[HELD_REGISTERS] = {RBP, R12, R13, R14, R15, RSI, RDI};
    return registers[index];
}

/* A register, or the word of memory at an offset from where it points. */
typedef struct {
    Register base;
    bool is_memory;
    int32_t offset;
} Place;
static inline Place in(Register base) { return (Place){base, false, 0}; }
static inline Place at(Register base, int64_t offset) {
    return (Place){base, true, (int32_t)offset};
}

/* The enumerators' values are part of the encodings. BELOW and ABOVE compare without a sign. */
typedef enum {
    OVERFLOWED = 0,
    BELOW = 2,
    NOT_BELOW,
    EQUAL,
    UNEQUAL,
    NOT_ABOVE,
    ABOVE,
    UNORDERED = 10,
    LESS = 12,
    AT_LEAST,
    AT_MOST,
    GREATER
} Condition;
static inline Condition negated(Condition condition) { return (Condition)(condition ^ 1); }

typedef enum {
    ADD = 0,
    OR = 1,
    AND = 4,
    SUBTRACT = 5,
    EXCLUSIVE_OR = 6,
    COMPARE = 7
} IntegerOperator;
typedef enum { SHIFT_LEFT = 4, SHIFT_UNSIGNED = 5, SHIFT_SIGNED = 7 } Shift;

/* Moving. */

void cpu_move(Output *out, Place target, Place source);
void cpu_move_word(Output *out, Place target, uint64_t word);
void cpu_move_if(Output *out, Condition condition, Register target, Place source);
void cpu_move_low_half(Output *out, Register target, Place source);
void cpu_move_sum(Output *out, Register target, Register base, int64_t offset);
void cpu_push(Output *out, Register source);
void cpu_pop(Output *out, Register target);

/* Integers. */

void cpu_operate(Output *out, IntegerOperator operation, Place target, Place source);
void cpu_operate_word(Output *out, IntegerOperator operation, Place target, uint64_t word);
void cpu_shift(Output *out, Shift shift, Register target, unsigned count);
void cpu_shift_by_scratch(Output *out, Shift shift, Register target);
void cpu_multiply(Output *out, Register target, Place source);
/* Divides FIRST by SCRATCH, with the remainder in SECOND. Narrow ones have 32 bits and no sign. */
void cpu_divide(Output *out, bool are_narrow);
void cpu_test(Output *out, Register source, unsigned char mask); /* EQUAL if no such bit is set. */
void cpu_test_bit(Output *out, Register bits, Register number);  /* BELOW if that bit is set. */

/* Floats, in registers of their own, which are numbered from 0. C functions keep none. */

typedef enum {
    REAL_ADD = 0x58,
    REAL_MULTIPLY,
    REAL_SUBTRACT = 0x5C,
    REAL_DIVIDE = 0x5E
} RealOperator;
enum { REAL_REGISTERS = 16 };

void cpu_real_from_bits(Output *out, unsigned target, Place source);
void cpu_real_to_bits(Output *out, Place target, unsigned source);
void cpu_real_from_integer(Output *out, unsigned target, Register source);
void cpu_real_move(Output *out, unsigned target, unsigned source);
void cpu_real_operate(Output *out, RealOperator operation, unsigned target, unsigned source);
void cpu_real_compare(Output *out, unsigned left, unsigned right); /* BELOW, ABOVE or UNORDERED. */

/* Jumping. */

enum { JUMP_BYTES = 5 };

void cpu_jump(Output *out, Target target);
void cpu_jump_if(Output *out, Condition condition, Target target);
void cpu_jump_through(Output *out, Place address);
void cpu_jump_far(Output *out, uintptr_t address); /* It changes no register. */
/* To row number SCRATCH of the cpu_jumps that must follow, one for each row. It uses SECOND. */
void cpu_jump_to_row(Output *out);
void cpu_call(Output *out, Target routine);
void cpu_return(Output *out);
void cpu_align(Output *out, size_t bytes); /* Pads with an instruction that must never run. */

/* Meeting C. */

/* The start and the end of a function (Machine *, uintptr_t), whose arguments go to MACHINE and
 * FIRST, and whose result is FIRST. */
void cpu_begin_function(Output *out);
void cpu_end_function(Output *out);
/* From a routine, calls the function at SCRATCH with (MACHINE, FIRST, SECOND). Gives FIRST. */
void cpu_call_c(Output *out);

#endif
