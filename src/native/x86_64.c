/* x86_64.c: the encodings of x86-64. tests/unit/test_encodings.c shows each to objdump.
 *
 * Nearly every instruction has one shape, whose two operands are a register and a place:
 *
 *     prefix    REX          opcode    ModRM            SIB    offset    constant
 *               0100 W R.B   [0F] xx   mode reg place
 *
 * W asks for 64 bits. R and B are the fourth bits of the two registers. An instruction with only a
 * place uses the field `reg` as more of its opcode.
 */
#include "native/processor.h"
#include "platform/platform.h"

typedef enum { NARROW = 0, BYTE = 0x40, WIDE = 0x48 } Width; /* The REX byte that it needs. */

static bool fits_byte(int64_t number) { return number == (int8_t)number; }
static bool fits_half(int64_t number) { return number == (int32_t)number; }

static void write_byte(Output *out, unsigned byte) { write_number(out, byte, 1); }

static void write_rex(Output *out, Width width, unsigned field, Register base) {
    unsigned rex = width | (field >> 3) << 2 | base >> 3;
    if (rex != 0)
        write_byte(out, 0x40 | rex);
}

/* RSP and R12 as a base are spelt with a SIB byte, and RBP and R13 always take an offset. */
static void write_place(Output *out, unsigned field, Place place) {
    enum { NO_OFFSET, BYTE_OFFSET, HALF_OFFSET, NO_MEMORY };
    unsigned base = place.base & 7;
    unsigned mode = !place.is_memory                   ? NO_MEMORY
                    : place.offset == 0 && base != RBP ? NO_OFFSET
                    : fits_byte(place.offset)          ? BYTE_OFFSET
                                                       : HALF_OFFSET;
    write_byte(out, mode << 6 | (field & 7) << 3 | base);
    if (place.is_memory && base == RSP)
        write_byte(out, 0x24);
    if (mode == BYTE_OFFSET || mode == HALF_OFFSET)
        write_number(out, (uint64_t)place.offset, mode == BYTE_OFFSET ? 1 : 4);
}

static void encode(Output *out, Width width, unsigned opcode, unsigned field, Place place) {
    write_rex(out, width, field, place.base);
    if (opcode > 0xFF)
        write_byte(out, opcode >> 8);
    write_byte(out, opcode & 0xFF);
    write_place(out, field, place);
}

/* The other shape, in which the register is part of the opcode. */
static void encode_short(Output *out, Width width, unsigned opcode, Register operand) {
    write_rex(out, width, 0, operand);
    write_byte(out, opcode + (operand & 7));
}

/* For the instructions that come in pairs: one writes its place, and the next but one reads it. */
static void encode_either_way(Output *out, unsigned opcode, Place target, Place source) {
    if (target.is_memory && source.is_memory) {
        cpu_move(out, in(SCRATCH), source);
        source = in(SCRATCH);
    }
    if (source.is_memory)
        encode(out, WIDE, opcode + 2, target.base, source);
    else
        encode(out, WIDE, opcode, source.base, target);
}

/* Moving. */

void cpu_move(Output *out, Place target, Place source) {
    if (target.is_memory || source.is_memory || target.base != source.base)
        encode_either_way(out, 0x89, target, source);
}

void cpu_move_word(Output *out, Place target, uint64_t word) {
    if (!target.is_memory && word <= UINT32_MAX) { /* Writing 32 bits clears the rest. */
        encode_short(out, NARROW, 0xB8, target.base);
        write_number(out, word, 4);
    } else if (fits_half((int64_t)word)) {
        encode(out, WIDE, 0xC7, 0, target);
        write_number(out, word, 4);
    } else {
        Register loaded = target.is_memory ? SCRATCH : target.base;
        encode_short(out, WIDE, 0xB8, loaded);
        write_number(out, word, 8);
        cpu_move(out, target, in(loaded));
    }
}

void cpu_move_if(Output *out, Condition condition, Register target, Place source) {
    encode(out, WIDE, 0x0F40 + condition, target, source);
}

void cpu_move_low_half(Output *out, Register target, Place source) {
    encode(out, NARROW, 0x8B, target, source);
}

void cpu_move_sum(Output *out, Register target, Register base, int64_t offset) {
    if (offset == 0)
        cpu_move(out, in(target), in(base));
    else
        encode(out, WIDE, 0x8D, target, at(base, offset));
}

void cpu_push(Output *out, Register source) { encode_short(out, NARROW, 0x50, source); }
void cpu_pop(Output *out, Register target) { encode_short(out, NARROW, 0x58, target); }

/* Integers. */

void cpu_operate(Output *out, IntegerOperator operation, Place target, Place source) {
    encode_either_way(out, operation << 3 | 1, target, source);
}

void cpu_operate_word(Output *out, IntegerOperator operation, Place target, uint64_t word) {
    if (!fits_half((int64_t)word)) {
        cpu_move_word(out, in(SCRATCH), word);
        cpu_operate(out, operation, target, in(SCRATCH));
        return;
    }
    bool is_short = fits_byte((int64_t)word);
    encode(out, WIDE, is_short ? 0x83 : 0x81, operation, target);
    write_number(out, word, is_short ? 1 : 4);
}

void cpu_shift(Output *out, Shift shift, Register target, unsigned count) {
    encode(out, WIDE, 0xC1, shift, in(target));
    write_byte(out, count);
}

void cpu_shift_by_scratch(Output *out, Shift shift, Register target) {
    encode(out, WIDE, 0xD3, shift, in(target));
}

void cpu_multiply(Output *out, Register target, Place source) {
    encode(out, WIDE, 0x0FAF, target, source);
}

/* The dividend has twice the width, with its upper half in SECOND. */
void cpu_divide(Output *out, bool are_narrow) {
    if (are_narrow)
        encode(out, NARROW, 0x31, SECOND, in(SECOND));
    else
        encode_short(out, WIDE, 0x99, RAX);
    encode(out, are_narrow ? NARROW : WIDE, 0xF7, are_narrow ? 6 : 7, in(SCRATCH));
}

void cpu_test(Output *out, Register source, unsigned char mask) {
    encode(out, source >= RSP ? BYTE : NARROW, 0xF6, 0, in(source));
    write_byte(out, mask);
}

void cpu_test_bit(Output *out, Register bits, Register number) {
    encode(out, WIDE, 0x0FA3, number, in(bits));
}

/* Floats. */

static void encode_real(Output *out, unsigned prefix, Width width, unsigned opcode, unsigned real,
                        Place place) {
    write_byte(out, prefix);
    encode(out, width, 0x0F00 | opcode, real, place);
}

void cpu_real_from_bits(Output *out, unsigned target, Place source) {
    encode_real(out, 0x66, WIDE, 0x6E, target, source);
}

void cpu_real_to_bits(Output *out, Place target, unsigned source) {
    encode_real(out, 0x66, WIDE, 0x7E, source, target);
}

/* Converting keeps the register's upper half, so it is cleared first, not to wait for that. */
void cpu_real_from_integer(Output *out, unsigned target, Register source) {
    encode_real(out, 0x66, NARROW, 0x57, target, in((Register)target));
    encode_real(out, 0xF2, WIDE, 0x2A, target, in(source));
}

void cpu_real_move(Output *out, unsigned target, unsigned source) {
    encode_real(out, 0x66, NARROW, 0x28, target, in((Register)source));
}

void cpu_real_operate(Output *out, RealOperator operation, unsigned target, unsigned source) {
    encode_real(out, 0xF2, NARROW, operation, target, in((Register)source));
}

void cpu_real_compare(Output *out, unsigned left, unsigned right) {
    encode_real(out, 0x66, NARROW, 0x2E, left, in((Register)right));
}

/* Jumping. */

void cpu_jump(Output *out, Target target) {
    write_byte(out, 0xE9);
    write_distance(out, target);
}

void cpu_jump_if(Output *out, Condition condition, Target target) {
    write_byte(out, 0x0F);
    write_byte(out, 0x80 + condition);
    write_distance(out, target);
}

void cpu_jump_through(Output *out, Place address) { encode(out, NARROW, 0xFF, 4, address); }

/* Through the word that follows the instruction. */
void cpu_jump_far(Output *out, uintptr_t address) {
    write_number(out, 0x25FF, 6);
    write_number(out, address, 8);
}

void cpu_jump_to_row(Output *out) {
    Target rows = new_target(out);
    write_number(out, 0x158D48, 3); /* lea rdx, [rip + rows] */
    write_distance(out, rows);
    write_number(out, 0x890C8D48, 4); /* lea rcx, [rcx + 4 * rcx], as a row has five bytes */
    cpu_operate(out, ADD, in(SCRATCH), in(SECOND));
    cpu_jump_through(out, in(SCRATCH));
    place_target(out, rows);
}

void cpu_call(Output *out, Target routine) {
    write_byte(out, 0xE8);
    write_distance(out, routine);
}

void cpu_return(Output *out) { write_byte(out, 0xC3); }

void cpu_align(Output *out, size_t bytes) {
    while (section_length(out) % bytes != 0)
        write_byte(out, 0xCC);
}

/* Meeting C, by the System V convention. A call needs the stack at a multiple of 16, and with this
 * much on it, it is at one inside a routine. */

static const Register saved[] = {RBX, RBP, R12, R13, R14, R15};

void cpu_begin_function(Output *out) {
    for (size_t index = 0; index < COUNT_OF(saved); index++)
        cpu_push(out, saved[index]);
    cpu_move(out, in(MACHINE), in(RDI));
    cpu_move(out, in(FIRST), in(RSI));
}

void cpu_end_function(Output *out) {
    for (size_t index = COUNT_OF(saved); index-- > 0;)
        cpu_pop(out, saved[index]);
    cpu_return(out);
}

/* Windows has its arguments in other registers, and lends the function four words of the stack. It
 * keeps every register that System V keeps. */
static void call_windows_c(Output *out) {
    const uint64_t shadow_bytes = 32;
    cpu_move(out, in(R8), in(SECOND));
    cpu_move(out, in(RDX), in(FIRST));
    cpu_move(out, in(RAX), in(SCRATCH));
    cpu_move(out, in(RCX), in(MACHINE));
    cpu_operate_word(out, SUBTRACT, in(STACK), shadow_bytes);
    encode(out, NARROW, 0xFF, 2, in(RAX));
    cpu_operate_word(out, ADD, in(STACK), shadow_bytes);
}

void cpu_call_c(Output *out) {
    if (PLATFORM_IS_WINDOWS) {
        call_windows_c(out);
        return;
    }
    cpu_move(out, in(RDI), in(MACHINE));
    cpu_move(out, in(RSI), in(FIRST));
    encode(out, NARROW, 0xFF, 2, in(SCRATCH));
}
