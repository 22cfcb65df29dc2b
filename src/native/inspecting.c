/* inspecting.c: the instructions that look at terms, and bind nothing. */
#include "machine/operands.h"
#include "native/translator.h"

/* Type tests. */

enum {
    VARIABLE_TYPES = 1 << TAG_REFERENCE | 1 << TAG_ATTRIBUTED,
    BOX_TYPES = (1 << NIL_TYPE) - (1 << FIRST_BOX_TYPE),
    BOUND_TYPES = 1 << TAG_COMPOUND | 1 << TAG_LIST | 1 << TAG_ATOM | 1 << TAG_INTEGER | BOX_TYPES
                  | 1 << NIL_TYPE
};

/* The types (see type_of) that a term may have, given this fact. */
static unsigned possible_types(Fact fact) {
    if (says_integer(fact))
        return 1U << TAG_INTEGER;
    if (is_atom(fact))
        return 1U << type_of(fact);
    if (is_key(fact))
        return 1U << (fact == FUNCTOR_LIST ? TAG_LIST : TAG_COMPOUND);
    return says_bound(fact) ? BOUND_TYPES : says_unbound(fact) ? VARIABLE_TYPES : ~0U;
}

static bool tells_apart(unsigned types, unsigned group) {
    return (types & group) != 0 && (types & group) != group;
}

/* As type_of, for a bound term, but it looks for [] or into a box only if the test cares. */
static void test_type(Translator *translator, Register term, unsigned types, Target fails) {
    Output *out = translator->out;
    Target found = new_target(out);
    cpu_move(out, in(SCRATCH), in(term));
    cpu_operate_word(out, AND, in(SCRATCH), TAG_MASK);
    if (tells_apart(types, 1 << TAG_ATOM | 1 << NIL_TYPE)) {
        cpu_move_word(out, in(SECOND), NIL_TYPE);
        cpu_operate_word(out, COMPARE, in(term), ATOM_NIL);
        cpu_move_if(out, EQUAL, SCRATCH, in(SECOND));
    }
    if (tells_apart(types, BOX_TYPES)) {
        cpu_operate_word(out, COMPARE, in(SCRATCH), TAG_BOX);
        cpu_jump_if(out, UNEQUAL, found);
        cpu_move(out, in(SCRATCH), at(term, -TAG_BOX));
        cpu_shift(out, SHIFT_UNSIGNED, SCRATCH, BOX_KIND_SHIFT);
        cpu_operate_word(out, AND, in(SCRATCH), BOX_KIND_MASK);
        cpu_operate_word(out, ADD, in(SCRATCH), FIRST_BOX_TYPE);
    } else if (types & BOX_TYPES) {
        types |= 1 << TAG_BOX;
    }
    place_target(out, found);
    cpu_move_word(out, in(SECOND), types);
    cpu_test_bit(out, SECOND, SCRATCH);
    cpu_jump_if(out, NOT_BELOW, fails);
}

/* Where an unbound variable goes. */
static Target unbound_target(Translator *translator, Value value, const Code *label) {
    Knowledge known = translator->known;
    learn(translator, &value, UNBOUND);
    Target target = label_target(translator, label, USUAL);
    translator->known = known;
    return target;
}

Line *translate_type_test(Translator *translator) {
    Output *out = translator->out;
    Value value = fetch(translator, operand(translator, 0), FIRST);
    unsigned types = (unsigned)operand(translator, 1).number, possible = possible_types(value.fact);
    const Code *passes = next_line(translator)->instruction.start;
    const Code *fails = operand(translator, 2).label;
    if (!tells_apart(types, possible))
        return go_to_label(translator, types & possible ? passes : fails);
    Target unbound =
        says_bound(value.fact)
            ? NO_TARGET
            : unbound_target(translator, value, types & VARIABLE_TYPES ? passes : fails);
    if (!tells_apart(types, BOUND_TYPES)) {
        require_bound(translator, &value, unbound);
        return go_to_label(translator, types & BOUND_TYPES ? passes : fails);
    }
    if (!(types & 1 << TAG_INTEGER) || types & 1 << TAG_ATOM) {
        require_bound(translator, &value, unbound);
        test_type(translator, value.held, types, label_target(translator, fails, USUAL));
        return next_line(translator);
    }
    /* What is tested for being a number is mostly a small integer, and that is worth knowing. */
    Target other = new_target(out);
    require_tag(translator, &value, TAG_INTEGER, unbound, other);
    begin_aside(out, other);
    test_type(translator, value.held, types, label_target(translator, fails, USUAL));
    cpu_jump(out,
             label_target(translator, passes, translator->hints.has_other_numbers ? USUAL : RARE));
    end_aside(out);
    learn(translator, &value, SMALL_INTEGER);
    return next_line(translator);
}

/* Comparing two terms. */

typedef struct {
    Value left, right;
} Pair;

/* Leaves EQUAL if they are the same word. */
static Pair compare_words(Translator *translator) {
    Value left = fetch(translator, operand(translator, 0), FIRST);
    dereference_value(translator, &left);
    Value right = fetch(translator, operand(translator, 1), SECOND);
    dereference_value(translator, &right);
    operate_on_value(translator, COMPARE, left.held, right);
    return (Pair){left, right};
}

static void pass_pair(Translator *translator, Pair pair) {
    move_value(translator, in(FIRST), pair.left);
    move_value(translator, in(SECOND), pair.right);
}

static bool is_one_word(Fact fact) { return says_immediate(fact) || says_unbound(fact); }

Line *translate_identity(Translator *translator) {
    Output *out = translator->out;
    bool wants_same = translator->line->instruction.opcode == OP_IDENTICAL;
    Pair pair = compare_words(translator);
    Target fails = label_target(translator, operand(translator, 2).label, USUAL);
    if (is_one_word(pair.left.fact) || is_one_word(pair.right.fact)) {
        cpu_jump_if(out, wants_same ? UNEQUAL : EQUAL, fails);
        return next_line(translator);
    }
    Target passes = new_target(out);
    Target same = wants_same ? passes : fails, different = wants_same ? fails : passes;
    cpu_jump_if(out, EQUAL, same);
    write_immediate_test(out, pair.left.held);
    cpu_jump_if(out, EQUAL, different);
    pass_pair(translator, pair);
    cpu_call(out, routine(translator, ROUTINE_IDENTICAL));
    cpu_jump_if(out, wants_same ? UNEQUAL : EQUAL, fails);
    place_target(out, passes);
    return next_line(translator);
}

static Verdict are_not_unifiable_in_c(Machine *machine, Term left, Term right) {
    return verdict_of(machine, !are_unifiable(machine, left, right));
}

/* It may schedule a goal, and must not do so twice. So it hands back at the next line. */
Line *translate_not_unifiable(Translator *translator) {
    Output *out = translator->out;
    const Line *next = next_line(translator);
    Pair pair = compare_words(translator);
    Target fails = failure_target(translator), passes = new_target(out);
    cpu_jump_if(out, EQUAL, fails);
    if (says_immediate(pair.left.fact) && says_immediate(pair.right.fact))
        return next_line(translator);
    move_value(translator, in(SCRATCH), pair.right);
    cpu_operate(out, AND, in(SCRATCH), in(pair.left.held));
    write_immediate_test(out, SCRATCH);
    cpu_jump_if(out, EQUAL, passes);
    pass_pair(translator, pair);
    call_c(translator, WORD_OF(are_not_unifiable_in_c));
    act_on_verdict(translator, fails,
                   hand_back_as(translator, next->instruction.start, next->whole));
    place_target(out, passes);
    return next_line(translator);
}

/* arg/3. The word for a position, less that for 1, is the offset of its cell from the first. */
Line *translate_argument(Translator *translator) {
    Output *out = translator->out;
    Target other = hand_back_target(translator);
    Value position = fetch(translator, operand(translator, 1), FIRST);
    require_integer(translator, &position, other);
    Value structure = fetch(translator, operand(translator, 2), SECOND);
    if (!is_key(structure.fact) || possible_types(structure.fact) != 1 << TAG_COMPOUND)
        require_tag(translator, &structure, TAG_COMPOUND, other, other);
    move_value(translator, in(FIRST), position);
    cpu_operate_word(out, SUBTRACT, in(FIRST), make_small_integer(1));
    cpu_move_low_half(out, SCRATCH, at(structure.held, -TAG_COMPOUND));
    cpu_shift(out, SHIFT_UNSIGNED, SCRATCH, ARITY_SHIFT);
    cpu_shift(out, SHIFT_LEFT, SCRATCH, TAG_BITS);
    cpu_operate(out, COMPARE, in(FIRST), in(SCRATCH));
    cpu_jump_if(out, NOT_BELOW, other);
    cpu_operate(out, ADD, in(FIRST), in(structure.held));
    load_register(translator, operand(translator, 0).index, at(FIRST, sizeof(Term) - TAG_COMPOUND));
    return next_line(translator);
}
