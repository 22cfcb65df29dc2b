/* delays.c: what prelude/library/wfs.pl needs to know of delays, literals and rules. */
#include "builtin/builtin.h"
#include "machine/conditions.h"

static bool builtin_delay_undefined(Machine *machine, const Term *arguments) {
    (void)arguments;
    add_delay(&machine->heap, &machine->globals, &machine->tables, UNDEFINED_LITERAL, ATOM_NIL);
    return true;
}

static bool builtin_delays(Machine *machine, const Term *arguments) {
    return unify(&machine->heap, arguments[0], current_delays(&machine->heap, &machine->globals));
}

/* If its table has been abolished, all that is known of a delay is that it was undefined. */
static bool builtin_delayed(Machine *machine, const Term *arguments) {
    Term delay = arguments[0];
    bool is_current = argument_of(delay, DELAY_OWNER) == owner_of_delays(&machine->tables);
    return unify(&machine->heap, arguments[1],
                 is_current ? argument_of(delay, DELAY_LITERAL) : UNDEFINED_LITERAL)
           && unify(&machine->heap, arguments[2], argument_of(delay, DELAY_ANSWER));
}

static bool builtin_literal(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Tables *tables = &machine->tables;
    if (arguments[0] == UNDEFINED_LITERAL)
        return false;
    const Table *table = table_in_literal(tables, arguments[0]);
    uint32_t position = position_in_literal(arguments[0]);
    Term call = restore_call(heap, tables, table);
    VariantKey key;
    if (!make_variant_key(heap, &tables->ground, call, AS_CALL, &key))
        return false;
    Term variables = variables_of_call(heap, &key);
    Term stored = position == NO_ANSWER
                      ? make_small_integer(table->number)
                      : restore_variant(heap, &tables->ground,
                                        variant_at(&table->answers, position), SHARE_ALL);
    return unify(heap, arguments[1], position == NO_ANSWER ? ATOM_MINUS : ATOM_PLUS)
           && unify(heap, arguments[2], call) && unify(heap, arguments[3], variables)
           && unify(heap, arguments[4], stored);
}

static bool builtin_conditional_answers(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const Table *table = machine->tables.items[small_integer_value(arguments[0])];
    ARRAY(Term) literals = {0};
    for (uint32_t at = 0; at < table->answers.end; at = position_after(&table->answers, at))
        if (is_conditional(variant_at(&table->answers, at)))
            ARRAY_PUSH(&heap->memory, literals, make_literal(table, at));
    return unify(heap, arguments[1], make_list(heap, literals.items, literals.count, ATOM_NIL));
}

/* NO_TERM if a literal is false. */
static Term undefined_literals(Machine *machine, const Variant *rule) {
    Term literals = ATOM_NIL;
    for (size_t index = rule->size - 1; index > 0; index--) {
        Truth truth = truth_of_literal(&machine->tables, rule->cells[index]);
        if (truth == TRUTH_FALSE)
            return NO_TERM;
        if (truth == TRUTH_UNDEFINED)
            literals = make_list_cell(&machine->heap, rule->cells[index], literals);
    }
    return literals;
}

static bool builtin_rules(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    if (arguments[0] == UNDEFINED_LITERAL)
        return false;
    const Table *table = table_in_literal(&machine->tables, arguments[0]);
    ARRAY(Term) rules = {0};
    for (uint32_t link = variant_at(&table->answers, position_in_literal(arguments[0]))->note; link;
         link = variant_at(&table->rules, link - 1)->note) {
        Term literals = undefined_literals(machine, variant_at(&table->rules, link - 1));
        if (literals != NO_TERM)
            ARRAY_PUSH(&heap->memory, rules, literals);
    }
    return unify(heap, arguments[1], make_list(heap, rules.items, rules.count, ATOM_NIL));
}

const Builtin delays_builtins[] = {
    {"$delay_undefined", 0, builtin_delay_undefined, DETERMINISTIC, "",
     "Adds a delay that is never decided."},
    {"$delays", 1, builtin_delays, DETERMINISTIC, "-Delays", "The delays so far, newest first."},
    {"$delayed", 3, builtin_delayed, DETERMINISTIC, "+Delay, -Literal, -Answer",
     "The parts of a delay."},
    {"$literal", 5, builtin_literal, DETERMINISTIC, "+Literal, -Sign, -Call, -Variables, -Stored",
     "Stored is an answer for the Variables of Call, or the table that is negated."},
    {"$conditional_answers", 2, builtin_conditional_answers, DETERMINISTIC, "+Table, -Literals",
     "The answers of Table that are not known to be true."},
    {"$rules", 2, builtin_rules, DETERMINISTIC, "+Literal, -Rules",
     "The undefined literals of each rule that may still give this answer."},
    {0},
};
