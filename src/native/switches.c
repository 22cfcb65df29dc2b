/* switches.c: the decision tree in front of the clauses. A switch on what is known is free. */
#include "native/translator.h"

enum { SUBJECT, IF_UNBOUND, IF_OTHER }; /* The operands that each switch on a key starts with. */

static const Code *label_operand(const Translator *translator, size_t index) {
    return operand(translator, index).label;
}

/* For the path on which the subject has turned out to be this. */
static Target case_target(Translator *translator, Value subject, Fact fact, const Code *label) {
    Knowledge known = translator->known;
    if (!says_bound(subject.fact) || is_key(fact))
        learn(translator, &subject, fact);
    /* An output is sometimes checked, but an input is hardly ever left open. */
    bool is_rare =
        fact == UNBOUND && !is_likely_output(translator, operand(translator, SUBJECT).index);
    Target target = label_target(translator, label, is_rare ? RARE : USUAL);
    translator->known = known;
    return target;
}

static Target unbound_case(Translator *translator, Value subject) {
    if (says_bound(subject.fact))
        return NO_TARGET;
    return case_target(translator, subject, UNBOUND, label_operand(translator, IF_UNBOUND));
}

/* Lists. */

enum { IF_NIL = IF_OTHER + 1, IF_LIST, HEAD, TAIL };

static void open_list(Translator *translator, Value list) {
    size_t head = operand(translator, HEAD).index, tail = operand(translator, TAIL).index;
    Place head_cell = at(list.held, -TAG_LIST), tail_cell = at(list.held, sizeof(Term) - TAG_LIST);
    if (head == list.home)
        load_register(translator, tail, tail_cell);
    load_register(translator, head, head_cell);
    if (head != list.home)
        load_register(translator, tail, tail_cell);
}

Line *translate_list_switch(Translator *translator) {
    Output *out = translator->out;
    Value subject = fetch(translator, operand(translator, SUBJECT), FIRST);
    if (says_unbound(subject.fact))
        return go_to_label(translator, label_operand(translator, IF_UNBOUND));
    if (rules_out(subject.fact, FUNCTOR_LIST))
        return go_to_label(translator,
                           label_operand(translator, subject.fact == ATOM_NIL ? IF_NIL : IF_OTHER));
    if (subject.fact != FUNCTOR_LIST) {
        Target no_list = new_target(out);
        Target nil = case_target(translator, subject, ATOM_NIL, label_operand(translator, IF_NIL));
        Target other = case_target(translator, subject, BOUND, label_operand(translator, IF_OTHER));
        begin_aside(out, no_list);
        cpu_operate_word(out, COMPARE, in(subject.held), ATOM_NIL);
        cpu_jump_if(out, EQUAL, nil);
        cpu_jump(out, other);
        end_aside(out);
        require_key(translator, &subject, FUNCTOR_LIST, unbound_case(translator, subject), no_list);
    }
    if (translator->line->instruction.opcode == OP_SWITCH_OPEN_LIST)
        open_list(translator, subject);
    return go_to_label(translator, label_operand(translator, IF_LIST));
}

/* Keys. */

enum { ENTRY_COUNT = IF_OTHER + 1, ENTRIES, MOST_COMPARED_ENTRIES = 16 };

static size_t entry_count(const Translator *translator) {
    return (size_t)operand(translator, ENTRY_COUNT).number;
}
static Term entry_key(const Translator *translator, size_t place) {
    return operand(translator, ENTRIES + 2 * place).term;
}
static const Code *entry_label(const Translator *translator, size_t place) {
    return label_operand(translator, ENTRIES + 2 * place + 1);
}

static const Code *label_for_fact(const Translator *translator, Fact fact) {
    for (size_t place = 0; place < entry_count(translator); place++)
        if (entry_key(translator, place) == fact)
            return entry_label(translator, place);
    return label_operand(translator, says_unbound(fact) ? IF_UNBOUND : IF_OTHER);
}

static bool has_key_with_tag(const Translator *translator, Tag tag) {
    for (size_t place = 0; place < entry_count(translator); place++)
        if (tag_of(entry_key(translator, place)) == tag)
            return true;
    return false;
}

static Term key_in_c(Machine *machine, Term box) {
    (void)machine;
    return box_key(box);
}

/* As key_of, into FIRST. A term of a kind that the table has no keys for can stand for its own. */
static void load_key(Translator *translator, Value subject) {
    Output *out = translator->out;
    Target loaded = new_target(out);
    cpu_move(out, in(FIRST), in(subject.held));
    if (has_key_with_tag(translator, TAG_BOX)) {
        Target box = new_target(out);
        write_tag_test(out, FIRST, TAG_BOX);
        cpu_jump_if(out, EQUAL, box);
        begin_aside(out, box);
        call_c(translator, WORD_OF(key_in_c));
        cpu_jump(out, loaded);
        end_aside(out);
    }
    if (has_key_with_tag(translator, TAG_HEADER)) {
        if (label_for_fact(translator, FUNCTOR_LIST) != label_operand(translator, IF_OTHER)) {
            cpu_move_word(out, in(SECOND), FUNCTOR_LIST);
            write_tag_test(out, FIRST, TAG_LIST);
            cpu_move_if(out, EQUAL, FIRST, in(SECOND));
        }
        write_tag_test(out, FIRST, TAG_COMPOUND);
        cpu_jump_if(out, UNEQUAL, loaded);
        cpu_move(out, in(FIRST), at(FIRST, -TAG_COMPOUND));
    }
    place_target(out, loaded);
}

static void try_entry(Translator *translator, Value subject, size_t place) {
    Term key = entry_key(translator, place);
    cpu_operate_word(translator->out, COMPARE, in(FIRST), key);
    cpu_jump_if(translator->out, EQUAL,
                case_target(translator, subject, tag_of(key) == TAG_BOX ? BOUND : key,
                            entry_label(translator, place)));
}

/* As key_place, and then a search from there to the next free place. */
static void search_table(Translator *translator, Value subject) {
    Output *out = translator->out;
    size_t count = entry_count(translator);
    Target other = label_target(translator, label_operand(translator, IF_OTHER), USUAL);
    Target *places = scratch_allocate(out->memory, count, sizeof(Target));
    cpu_move(out, in(SCRATCH), in(FIRST));
    cpu_shift(out, SHIFT_UNSIGNED, SCRATCH, 32);
    cpu_operate(out, EXCLUSIVE_OR, in(SCRATCH), in(FIRST));
    cpu_move_word(out, in(SECOND), HASH_MULTIPLIER);
    cpu_multiply(out, SCRATCH, in(SECOND));
    cpu_shift(out, SHIFT_UNSIGNED, SCRATCH, 32);
    cpu_operate_word(out, AND, in(SCRATCH), count - 1);
    cpu_jump_to_row(out);
    for (size_t place = 0; place < count; place++) {
        places[place] = entry_key(translator, place) == NO_TERM ? other : new_target(out);
        cpu_jump(out, places[place]);
    }
    for (size_t place = 0; place < count; place++) {
        if (places[place] != other) {
            place_target(out, places[place]);
            try_entry(translator, subject, place);
            cpu_jump(out, places[(place + 1) % count]);
        }
    }
}

Line *translate_key_switch(Translator *translator) {
    Value subject = fetch(translator, operand(translator, SUBJECT), FIRST);
    if (says_unbound(subject.fact) || is_key(subject.fact))
        return go_to_label(translator, label_for_fact(translator, subject.fact));
    Target unbound = unbound_case(translator, subject);
    if (entry_count(translator) == 1 && tag_of(entry_key(translator, 0)) != TAG_BOX) {
        require_key(translator, &subject, entry_key(translator, 0), unbound,
                    case_target(translator, subject, BOUND, label_operand(translator, IF_OTHER)));
        return go_to_label(translator, entry_label(translator, 0));
    }
    require_bound(translator, &subject, unbound);
    load_key(translator, subject);
    if (entry_count(translator) > MOST_COMPARED_ENTRIES) {
        search_table(translator, subject);
        return NULL;
    }
    for (size_t place = 0; place < entry_count(translator); place++)
        if (entry_key(translator, place) != NO_TERM)
            try_entry(translator, subject, place);
    return go_to_label(translator, label_operand(translator, IF_OTHER));
}

/* Orders. */

Line *translate_order_switch(Translator *translator) {
    enum { LEFT, RIGHT, UNLESS_INTEGERS, IF_LESS, IF_EQUAL, IF_GREATER };
    Output *out = translator->out;
    Target other = label_target(translator, label_operand(translator, UNLESS_INTEGERS),
                                translator->hints.has_other_numbers ? USUAL : RARE);
    Value left = fetch(translator, operand(translator, LEFT), FIRST);
    require_integer(translator, &left, other);
    Value right = fetch(translator, operand(translator, RIGHT), SECOND);
    require_integer(translator, &right, other);
    operate_on_value(translator, COMPARE, left.held, right);
    const Code *less = label_operand(translator, IF_LESS);
    const Code *equal = label_operand(translator, IF_EQUAL);
    const Code *greater = label_operand(translator, IF_GREATER);
    cpu_jump_if(out, less == equal ? AT_MOST : LESS, label_target(translator, less, USUAL));
    if (equal != less && equal != greater)
        cpu_jump_if(out, EQUAL, label_target(translator, equal, USUAL));
    return go_to_label(translator, greater);
}
