/* values.c: reading and writing the machine's registers, and finding out what they hold.
 *
 * Each test looks at the word as it is, since it is seldom a bound variable. Following a binding is
 * done aside, and comes back to the test:
 *
 *     again: has x1 the tag of a list?  no: aside         aside: is it a variable?  no: other
 *            ...                                                 x1 = its cell;  changed: again
 */
#include "native/translator.h"

/* A register may lead through a binding that failure will undo. So one that an alternative will
 * need is dereferenced in a copy. */
static bool must_stay(const Translator *translator, size_t index) {
    const Knowledge *known = &translator->known;
    return index >= TRACKED_REGISTERS || translator->line->uses.pinned & register_bit(index)
           || (known->stage >= ATTEMPT_NOTED && index < known->kept);
}

Value fetch(Translator *translator, DecodedOperand source, Register spare) {
    if (source.kind == OPERAND_CONSTANT)
        return (Value){spare, source.term, NO_HOME};
    Fact fact = fact_about(&translator->known, source.index);
    bool is_copied = fact == UNKNOWN && must_stay(translator, source.index);
    Place place = register_place(source.index);
    if (!is_copied && !place.is_memory)
        return (Value){place.base, fact, source.index};
    cpu_move(translator->out, in(spare), place);
    return (Value){spare, fact, is_copied ? NO_HOME : source.index};
}

void learn(Translator *translator, Value *value, Fact fact) {
    value->fact = fact;
    set_fact(&translator->known, value->home, fact);
}

void move_value(Translator *translator, Place target, Value value) {
    if (is_immediate(value.fact))
        cpu_move_word(translator->out, target, value.fact);
    else
        cpu_move(translator->out, target, in(value.held));
}

void operate_on_value(Translator *translator, IntegerOperator operation, Register target,
                      Value value) {
    if (is_immediate(value.fact))
        cpu_operate_word(translator->out, operation, in(target), value.fact);
    else
        cpu_operate(translator->out, operation, in(target), in(value.held));
}

void set_register(Translator *translator, size_t index, Register base, int64_t offset, Fact fact) {
    Place place = register_place(index);
    Register sum = !place.is_memory ? place.base : offset == 0 ? base : SCRATCH;
    cpu_move_sum(translator->out, sum, base, offset);
    cpu_move(translator->out, place, in(sum));
    set_fact(&translator->known, index, fact);
}

bool is_needed(const Translator *translator, size_t index) {
    return index >= TRACKED_REGISTERS || next_line(translator)->uses.live & register_bit(index);
}

void load_register(Translator *translator, size_t index, Place source) {
    cpu_move(translator->out, register_place(index), source);
    set_fact(&translator->known, index, UNKNOWN);
}

/* Tests. */

/* For a value that is a variable. It goes on if that is unbound. */
static void follow(Translator *translator, Value value, Target again) {
    write_follow(translator->out, value.held);
    if (value.home != NO_HOME)
        cpu_move(translator->out, register_place(value.home), in(value.held));
    cpu_jump_if(translator->out, UNEQUAL, again);
}

static Target here(Translator *translator) {
    Target target = new_target(translator->out);
    place_target(translator->out, target);
    return target;
}

/* After a test that starts at `again`, and that has left UNEQUAL if the word does not pass. */
static void retry_unless_passed(Translator *translator, Value value, Target again, Target unbound,
                                Target other) {
    Output *out = translator->out;
    if (value.fact != UNKNOWN) {
        cpu_jump_if(out, UNEQUAL, says_bound(value.fact) ? other : unbound);
        return;
    }
    Target aside = new_target(out);
    cpu_jump_if(out, UNEQUAL, aside);
    begin_aside(out, aside);
    cpu_test(out, value.held, BOUND_BITS);
    cpu_jump_if(out, UNEQUAL, other);
    follow(translator, value, again);
    cpu_jump(out, unbound);
    end_aside(out);
}

void require_bound(Translator *translator, Value *value, Target unbound) {
    Output *out = translator->out;
    if (says_bound(value->fact))
        return;
    Target again = here(translator), aside = new_target(out);
    cpu_test(out, value->held, BOUND_BITS);
    cpu_jump_if(out, EQUAL, aside);
    begin_aside(out, aside);
    follow(translator, *value, again);
    cpu_jump(out, unbound);
    end_aside(out);
    learn(translator, value, BOUND);
}

void require_unbound(Translator *translator, Value *value, Target bound) {
    Target again = here(translator);
    cpu_test(translator->out, value->held, BOUND_BITS);
    cpu_jump_if(translator->out, UNEQUAL, bound);
    follow(translator, *value, again);
    learn(translator, value, UNBOUND);
}

void dereference_value(Translator *translator, Value *value) {
    if (value->fact != UNKNOWN)
        return;
    Target done = new_target(translator->out);
    require_bound(translator, value, done);
    place_target(translator->out, done);
    learn(translator, value, UNKNOWN);
}

void require_tag(Translator *translator, Value *value, Tag tag, Target unbound, Target other) {
    Target again = here(translator);
    if (is_immediate(value->fact))
        move_value(translator, in(value->held), *value);
    write_tag_test(translator->out, value->held, tag);
    retry_unless_passed(translator, *value, again, unbound, other);
    if (!says_bound(value->fact))
        learn(translator, value, BOUND);
}

void require_integer(Translator *translator, Value *value, Target other) {
    if (says_integer(value->fact))
        return;
    require_tag(translator, value, TAG_INTEGER, other, other);
    learn(translator, value, SMALL_INTEGER);
}

void require_key(Translator *translator, Value *value, Term key, Target unbound, Target other) {
    Output *out = translator->out;
    if (value->fact == key)
        return;
    if (is_immediate(key)) {
        Target again = here(translator);
        cpu_operate_word(out, COMPARE, in(value->held), key);
        retry_unless_passed(translator, *value, again, unbound, other);
    } else if (key == FUNCTOR_LIST) {
        require_tag(translator, value, TAG_LIST, unbound, other);
    } else {
        require_tag(translator, value, TAG_COMPOUND, unbound, other);
        cpu_operate_word(out, COMPARE, at(value->held, -TAG_COMPOUND), key);
        cpu_jump_if(out, UNEQUAL, other);
    }
    learn(translator, value, key);
}

bool rules_out(Fact fact, Term key) {
    return fact == SMALL_INTEGER ? !is_small_integer(key) : is_key(fact) && fact != key;
}

/* Calling C. */

void call_c(Translator *translator, uint64_t function) {
    cpu_move_word(translator->out, in(SCRATCH), function);
    cpu_call(translator->out, routine(translator, ROUTINE_CALL_C));
    forget_variables(&translator->known);
}

void act_on_verdict(Translator *translator, Target fails, Target needs_emulator) {
    cpu_jump_if(translator->out, BELOW, fails);
    cpu_jump_if(translator->out, ABOVE, needs_emulator);
}
