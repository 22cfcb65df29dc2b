/* arithmetic.c: choosing among the paths for small integers, for floats and for any numbers.
 *
 *     small integers --(another term)--> floats --(another term)--> C --(no number)--> the built-in
 *
 * Most blocks see only small integers, so they get just the first path, and hand anything else
 * back. One that is found to do so often is translated again, with them all.
 */
#include "machine/operands.h"
#include "native/translator.h"

static bool has_unboxed_operand(const Translator *translator, size_t first) {
    for (size_t index = first; index < first + 2; index++) {
        DecodedOperand source = operand(translator, index);
        if (source.kind == OPERAND_READ && fact_about(&translator->known, source.index) == UNBOXED)
            return true;
    }
    return false;
}

/* The C function keeps none of the floats that are in registers. */
static void pass_operands(Translator *translator, size_t first) {
    box_floats(translator);
    move_value(translator, in(FIRST), fetch(translator, operand(translator, first), FIRST));
    move_value(translator, in(SECOND), fetch(translator, operand(translator, first + 1), SECOND));
}

typedef void Path(Translator *translator);

/* Writes a path aside, which goes on at the next line. */
static Target path_target(Translator *translator, Path *path, Likelihood likelihood) {
    Knowledge known = translator->known;
    Target start = new_target(translator->out);
    begin_aside(translator->out, start);
    path(translator);
    cpu_jump(translator->out,
             label_target(translator, next_line(translator)->instruction.start, likelihood));
    end_aside(translator->out);
    translator->known = known;
    return start;
}

static Target other_target(Translator *translator, Path *path) {
    return translator->hints.has_other_numbers ? path_target(translator, path, USUAL)
                                               : hand_back_target(translator);
}

/* For what is no number. The bytecode's cold code runs the whole goal as a built-in. */
static Target cold_target(Translator *translator) {
    return translator->hints.has_other_numbers
               ? label_target(translator, operand(translator, 3).label, RARE)
               : hand_back_target(translator);
}

/* Computing. */

/* The function is passed as if it were the argument of a built-in. */
static Term compute_in_c(Machine *machine, Term left, Term right) {
    return compute_number(machine, machine->calls.arguments[0], left, right);
}

static void compute_any(Translator *translator) {
    prepare_for_change(translator);
    cpu_move_word(translator->out, FIELD(calls.arguments), function_of(translator->line));
    pass_operands(translator, 1);
    call_c(translator, WORD_OF(compute_in_c));
    cpu_jump_if(translator->out, BELOW, cold_target(translator)); /* NO_TERM */
    set_register(translator, operand(translator, 0).index, FIRST, 0, BOUND);
}

static void compute_floats(Translator *translator) {
    compute_reals(translator, path_target(translator, compute_any, RARE));
}

Line *translate_computation(Translator *translator) {
    const Line *line = translator->line;
    bool has_floats = has_real_path(line) && translator->hints.has_other_numbers;
    if (has_unboxed_operand(translator, 1) || !(has_integer_path(line) || has_floats)) {
        (has_floats ? compute_floats : compute_any)(translator);
        return next_line(translator);
    }
    Target any = other_target(translator, compute_any);
    Target floats = has_floats ? other_target(translator, compute_floats) : any;
    Value left = fetch(translator, operand(translator, 1), FIRST);
    require_integer(translator, &left, floats);
    Value right = fetch(translator, operand(translator, 2), SECOND);
    require_integer(translator, &right, floats);
    if (!has_integer_path(line)) {
        cpu_jump(translator->out, any);
        return NULL;
    }
    compute_integers(translator, left, right, any);
    set_register(translator, operand(translator, 0).index, FIRST, 0, SMALL_INTEGER);
    return next_line(translator);
}

/* Comparing. */

typedef struct {
    Condition of_integers, of_floats;
    unsigned orders;
} Relation;

static Relation relation_of(const Line *line) {
    switch (line->instruction.opcode) {
    case OP_LESS:
    case OP_LESS_CONSTANT: return (Relation){LESS, BELOW, ORDER_LESS};
    case OP_AT_MOST:
    case OP_AT_MOST_CONSTANT: return (Relation){AT_MOST, NOT_ABOVE, ORDER_LESS | ORDER_EQUAL};
    case OP_EQUAL:
    case OP_EQUAL_CONSTANT: return (Relation){EQUAL, EQUAL, ORDER_EQUAL};
    case OP_GREATER_CONSTANT: return (Relation){GREATER, ABOVE, ORDER_GREATER};
    case OP_AT_LEAST_CONSTANT: return (Relation){AT_LEAST, NOT_BELOW, ORDER_GREATER | ORDER_EQUAL};
    default: return (Relation){UNEQUAL, UNEQUAL, ~(unsigned)ORDER_EQUAL};
    }
}

static void fail_unless(Translator *translator, Condition condition) {
    cpu_jump_if(translator->out, negated(condition),
                label_target(translator, operand(translator, 2).label, USUAL));
}

static void compare_any(Translator *translator) {
    pass_operands(translator, 0);
    call_c(translator, WORD_OF(compare_numbers_slowly));
    cpu_jump_if(translator->out, BELOW, cold_target(translator)); /* NOT_COMPARED */
    cpu_test(translator->out, FIRST, (unsigned char)relation_of(translator->line).orders);
    fail_unless(translator, UNEQUAL);
}

static void compare_floats(Translator *translator) {
    compare_reals(translator, path_target(translator, compare_any, RARE));
    fail_unless(translator, relation_of(translator->line).of_floats);
}

Line *translate_comparison(Translator *translator) {
    if (has_unboxed_operand(translator, 0)) {
        compare_floats(translator);
        return next_line(translator);
    }
    Target other = other_target(translator, compare_floats);
    Value left = fetch(translator, operand(translator, 0), FIRST);
    require_integer(translator, &left, other);
    Value right = fetch(translator, operand(translator, 1), SECOND);
    require_integer(translator, &right, other);
    operate_on_value(translator, COMPARE, left.held, right);
    fail_unless(translator, relation_of(translator->line).of_integers);
    return next_line(translator);
}
