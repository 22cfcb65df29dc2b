/* reals.c: computing with floats, which stay off the heap while an expression is worked out.
 *
 * The first two registers for floats are for the operands. Each of the others stands for one of the
 * machine's registers, while that is UNBOXED. An infinite or undefined result is left to C, which
 * knows what the flags say about it.
 */
#include "native/translator.h"

enum { LEFT, RIGHT };
_Static_assert(TRACKED_REGISTERS + RIGHT < REAL_REGISTERS, "Each needs a register for floats.");

static bool find_operator(Functor function, RealOperator *found) {
    switch (function) {
    case FUNCTOR(ATOM_PLUS, 2): *found = REAL_ADD; return true;
    case FUNCTOR(ATOM_MINUS, 2): *found = REAL_SUBTRACT; return true;
    case FUNCTOR(ATOM_TIMES, 2): *found = REAL_MULTIPLY; return true;
    case FUNCTOR(ATOM_SLASH, 2): *found = REAL_DIVIDE; return true;
    default: return false;
    }
}

bool has_real_path(const Line *line) {
    return is_comparison(line->instruction.opcode)
           || find_operator(function_of(line), &(RealOperator){REAL_ADD});
}

/* Only an integer that a float holds exactly. */
static void convert_integer(Translator *translator, unsigned real, Value value, Target otherwise) {
    enum { MANTISSA_BITS = 53 };
    Output *out = translator->out;
    move_value(translator, in(SCRATCH), value);
    cpu_shift(out, SHIFT_SIGNED, SCRATCH, TAG_BITS);
    cpu_real_from_integer(out, real, SCRATCH);
    cpu_shift(out, SHIFT_SIGNED, SCRATCH, MANTISSA_BITS);
    cpu_operate_word(out, ADD, in(SCRATCH), 1);
    cpu_operate_word(out, COMPARE, in(SCRATCH), 1);
    cpu_jump_if(out, ABOVE, otherwise);
}

static void load_real(Translator *translator, unsigned real, DecodedOperand source,
                      Target otherwise) {
    Output *out = translator->out;
    if (source.kind == OPERAND_READ && fact_about(&translator->known, source.index) == UNBOXED) {
        cpu_real_move(out, real, real_register(source.index));
        return;
    }
    Value value = fetch(translator, source, FIRST);
    if (says_integer(value.fact)) {
        convert_integer(translator, real, value, otherwise);
        return;
    }
    Target no_box = new_target(out), loaded = new_target(out);
    require_tag(translator, &value, TAG_BOX, otherwise, no_box);
    cpu_operate_word(out, COMPARE, at(value.held, -TAG_BOX), box_header(BOX_FLOAT, 1));
    cpu_jump_if(out, UNEQUAL, otherwise);
    cpu_real_from_bits(out, real, at(value.held, sizeof(Term) - TAG_BOX));
    place_target(out, loaded);

    begin_aside(out, no_box);
    write_tag_test(out, value.held, TAG_INTEGER);
    cpu_jump_if(out, UNEQUAL, otherwise);
    convert_integer(translator, real, value, otherwise);
    cpu_jump(out, loaded);
    end_aside(out);
}

/* The float is in LEFT. */
static void set_real(Translator *translator, size_t index) {
    Output *out = translator->out;
    if (index < TRACKED_REGISTERS) {
        cpu_real_move(out, real_register(index), LEFT);
        set_fact(&translator->known, index, UNBOXED);
        return;
    }
    box_float(translator, index, LEFT);
}

/* In these two, one operand is known not to be a small integer. */

void compute_reals(Translator *translator, Target otherwise) {
    Output *out = translator->out;
    RealOperator operation = REAL_ADD;
    find_operator(function_of(translator->line), &operation);
    load_real(translator, LEFT, operand(translator, 1), otherwise);
    load_real(translator, RIGHT, operand(translator, 2), otherwise);
    cpu_real_operate(out, operation, LEFT, RIGHT);
    cpu_real_move(out, RIGHT, LEFT);
    cpu_real_operate(out, REAL_SUBTRACT, RIGHT, LEFT); /* Zero for any finite float. */
    cpu_real_compare(out, RIGHT, RIGHT);
    cpu_jump_if(out, UNORDERED, otherwise);
    set_real(translator, operand(translator, 0).index);
}

void compare_reals(Translator *translator, Target otherwise) {
    load_real(translator, LEFT, operand(translator, 0), otherwise);
    load_real(translator, RIGHT, operand(translator, 1), otherwise);
    cpu_real_compare(translator->out, LEFT, RIGHT);
    cpu_jump_if(translator->out, UNORDERED, otherwise);
}

Line *translate_put_float(Translator *translator) {
    uint64_t bits;
    memcpy(&bits, &(double){operand(translator, 1).real}, sizeof bits);
    cpu_move_word(translator->out, in(FIRST), bits);
    cpu_real_from_bits(translator->out, LEFT, in(FIRST));
    set_real(translator, operand(translator, 0).index);
    return next_line(translator);
}
