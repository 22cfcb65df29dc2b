/* integers.c: computing with small integers, as machine/small_integer.h does.
 *
 * The word for n is 8n + 7. With the tag taken off one operand, the processor's own sum is the word
 * for the sum, and overflows just when that is too large. The result is left in FIRST.
 */
#include "native/translator.h"

Functor function_of(const Line *line) {
    Opcode opcode = line->instruction.opcode;
    return opcode == OP_FUNCTION ? operand_of(line, 4).term : function_of_opcode(opcode);
}

bool has_integer_path(const Line *line) {
    Functor function = function_of(line);
    return line->instruction.opcode != OP_FUNCTION || function == FUNCTOR(ATOM_PLUS, 1)
           || function == FUNCTOR(ATOM_MINUS, 1);
}

/* Eight times the integer. */
static void load_scaled(Translator *translator, Register target, Value value) {
    if (is_small_integer(value.fact))
        cpu_move_word(translator->out, in(target), value.fact - TAG_INTEGER);
    else
        cpu_move_sum(translator->out, target, value.held, -TAG_INTEGER);
}

static void load_plain(Translator *translator, Register target, Value value) {
    if (is_small_integer(value.fact)) {
        cpu_move_word(translator->out, in(target), (uint64_t)small_integer_value(value.fact));
    } else {
        cpu_move(translator->out, in(target), in(value.held));
        cpu_shift(translator->out, SHIFT_SIGNED, target, TAG_BITS);
    }
}

static void tag_scaled(Output *out, Target overflow) {
    cpu_jump_if(out, OVERFLOWED, overflow);
    cpu_operate_word(out, OR, in(FIRST), TAG_INTEGER);
}

static void add(Translator *translator, Value left, Value right, Target overflow) {
    if (is_small_integer(right.fact)) {
        move_value(translator, in(FIRST), left);
        cpu_operate_word(translator->out, ADD, in(FIRST), right.fact - TAG_INTEGER);
    } else {
        load_scaled(translator, FIRST, left);
        cpu_operate(translator->out, ADD, in(FIRST), in(right.held));
    }
    cpu_jump_if(translator->out, OVERFLOWED, overflow);
}

/* The words for n and -n add up to twice the tag. */
static void negate_into_scratch(Translator *translator, Value value, Target overflow) {
    move_value(translator, in(FIRST), value);
    cpu_move_word(translator->out, in(SCRATCH), 2 * TAG_INTEGER);
    cpu_operate(translator->out, SUBTRACT, in(SCRATCH), in(FIRST));
    cpu_jump_if(translator->out, OVERFLOWED, overflow);
}

static void sign(Translator *translator, Value value) {
    Output *out = translator->out;
    move_value(translator, in(FIRST), value);
    cpu_operate_word(out, COMPARE, in(FIRST), make_small_integer(0));
    cpu_move_word(out, in(SCRATCH), make_small_integer(1));
    cpu_move_if(out, GREATER, FIRST, in(SCRATCH));
    cpu_move_word(out, in(SCRATCH), make_small_integer(-1));
    cpu_move_if(out, LESS, FIRST, in(SCRATCH));
}

static void choose(Translator *translator, Value left, Value right, Condition prefers_right) {
    move_value(translator, in(FIRST), left);
    move_value(translator, in(SECOND), right);
    cpu_operate(translator->out, COMPARE, in(FIRST), in(SECOND));
    cpu_move_if(translator->out, prefers_right, FIRST, in(SECOND));
}

/* Dividing. */

static bool is_power_of_two(Fact fact) {
    int64_t value = small_integer_value(fact);
    return is_small_integer(fact) && value > 0 && (value & (value - 1)) == 0;
}

/* By a positive divisor only, which stays in SCRATCH. */
static void divide(Translator *translator, Value left, Value right, Target otherwise) {
    Output *out = translator->out;
    Target wide = new_target(out), done = new_target(out);
    load_plain(translator, SCRATCH, right);
    cpu_operate_word(out, COMPARE, in(SCRATCH), 0);
    cpu_jump_if(out, AT_MOST, otherwise);
    load_plain(translator, FIRST, left);
    cpu_move(out, in(SECOND), in(FIRST));
    cpu_operate(out, OR, in(SECOND), in(SCRATCH));
    cpu_shift(out, SHIFT_UNSIGNED, SECOND, 32);
    cpu_jump_if(out, UNEQUAL, wide);
    cpu_divide(out, true);
    place_target(out, done);

    begin_aside(out, wide);
    cpu_divide(out, false);
    cpu_jump(out, done);
    end_aside(out);
}

static void tag_plain(Output *out) {
    cpu_shift(out, SHIFT_LEFT, FIRST, TAG_BITS);
    cpu_operate_word(out, OR, in(FIRST), TAG_INTEGER);
}

static void modulo(Translator *translator, Value left, Value right, Target otherwise) {
    Output *out = translator->out;
    if (is_power_of_two(right.fact)) {
        move_value(translator, in(FIRST), left);
        cpu_operate_word(out, AND, in(FIRST), right.fact - (1 << TAG_BITS));
        return;
    }
    divide(translator, left, right, otherwise);
    cpu_move(out, in(FIRST), in(SECOND));
    cpu_operate(out, ADD, in(SCRATCH), in(SECOND));
    cpu_operate_word(out, COMPARE, in(FIRST), 0);
    cpu_move_if(out, LESS, FIRST, in(SCRATCH));
    tag_plain(out);
}

/* Shifting. */

static void load_count(Translator *translator, Value count, Target otherwise) {
    enum { WIDTH = 60 };
    load_plain(translator, SCRATCH, count);
    cpu_operate_word(translator->out, COMPARE, in(SCRATCH), WIDTH);
    cpu_jump_if(translator->out, NOT_BELOW, otherwise);
}

static void shift_left(Translator *translator, Value left, Value count, Target otherwise) {
    Output *out = translator->out;
    load_count(translator, count, otherwise);
    load_scaled(translator, FIRST, left);
    cpu_move_word(out, in(SECOND), 1);
    cpu_shift_by_scratch(out, SHIFT_LEFT, SECOND);
    cpu_multiply(out, FIRST, in(SECOND));
    tag_scaled(out, otherwise);
}

static void shift_right(Translator *translator, Value left, Value count, Target otherwise) {
    load_count(translator, count, otherwise);
    move_value(translator, in(FIRST), left);
    cpu_shift_by_scratch(translator->out, SHIFT_SIGNED, FIRST);
    cpu_operate_word(translator->out, OR, in(FIRST), TAG_INTEGER);
}

/* The left operand may be in FIRST, and the right one in SECOND. */
void compute_integers(Translator *translator, Value left, Value right, Target otherwise) {
    Output *out = translator->out;
    Functor function = function_of(translator->line);
    switch (function) {
    case FUNCTOR(ATOM_PLUS, 1): move_value(translator, in(FIRST), left); break;
    case FUNCTOR(ATOM_PLUS, 2): add(translator, left, right, otherwise); break;
    case FUNCTOR(ATOM_MINUS, 2):
        move_value(translator, in(FIRST), left);
        operate_on_value(translator, SUBTRACT, FIRST, right);
        tag_scaled(out, otherwise);
        break;
    case FUNCTOR(ATOM_MINUS, 1):
        negate_into_scratch(translator, left, otherwise);
        cpu_move(out, in(FIRST), in(SCRATCH));
        break;
    case FUNCTOR(ATOM_ABS, 1):
        negate_into_scratch(translator, left, otherwise);
        cpu_move_if(out, GREATER, FIRST, in(SCRATCH));
        break;
    case FUNCTOR(ATOM_TIMES, 2):
        load_scaled(translator, FIRST, left);
        load_plain(translator, SECOND, right);
        cpu_multiply(out, FIRST, in(SECOND));
        tag_scaled(out, otherwise);
        break;
    case FUNCTOR(ATOM_DIVIDE, 2):
        divide(translator, left, right, otherwise);
        tag_plain(out);
        break;
    case FUNCTOR(ATOM_MOD, 2): modulo(translator, left, right, otherwise); break;
    case FUNCTOR(ATOM_SHIFT_LEFT, 2): shift_left(translator, left, right, otherwise); break;
    case FUNCTOR(ATOM_SHIFT_RIGHT, 2): shift_right(translator, left, right, otherwise); break;
    case FUNCTOR(ATOM_MIN, 2): choose(translator, left, right, GREATER); break;
    case FUNCTOR(ATOM_MAX, 2): choose(translator, left, right, LESS); break;
    case FUNCTOR(ATOM_SIGN, 1): sign(translator, left); break;
    default:
        move_value(translator, in(FIRST), left);
        operate_on_value(translator, function == FUNCTOR(ATOM_BIT_AND, 2) ? AND : OR, FIRST, right);
    }
}
