/* operators.c: what changes how text is read. prelude/system/operators.pl checks the arguments. */
#include "builtin/builtin.h"

static bool builtin_define_operator(Machine *machine, const Term *arguments) {
    int specifier = index_of_name(&machine->heap, arguments[1], specifier_names, SPECIFIER_COUNT);
    uint64_t priority = (uint64_t)small_integer_value(arguments[0]);
    if (!is_small_integer(arguments[0]) || priority > MAX_PRIORITY || specifier < 0
        || !is_atom(arguments[2]))
        return false;
    define_operator(&machine->syntax, arguments[2],
                    (Operator){(int)priority, (Specifier)specifier});
    return true;
}

static Term add_definitions(Heap *heap, const OperatorEntry *entry, Term list) {
    for (const Operator *as = entry->as + FIXITY_COUNT; as > entry->as;)
        if ((--as)->priority > 0)
            list =
                make_list_cell(heap,
                               BUILD(heap, "op", make_small_integer(as->priority),
                                     atom_named(heap, specifier_names[as->specifier]), entry->name),
                               list);
    return list;
}

static bool builtin_operators(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const Syntax *syntax = &machine->syntax;
    Term found = ATOM_NIL;
    if (is_atom(arguments[0]))
        found = add_definitions(heap, find_operators(syntax, arguments[0]), found);
    for (size_t index = 0; is_variable(arguments[0]) && index < syntax->operator_capacity; index++)
        found = add_definitions(heap, &syntax->operators[index], found);
    return unify(heap, arguments[1], found);
}

static bool builtin_define_conversion(Machine *machine, const Term *arguments) {
    int32_t from = character_of(&machine->heap, arguments[0]);
    int32_t to = character_of(&machine->heap, arguments[1]);
    if (from >= 0 && to >= 0)
        define_conversion(&machine->syntax, from, to);
    return from >= 0 && to >= 0;
}

/* Flags. */

static const char *const meaning_names[] = {"codes", "chars", "atom", "string"};
static const char *const switch_names[] = {"false", "true", "off", "on"};

static QuotesMeaning *quotes_flag(Syntax *syntax, Term flag) {
    if (is_atom_named(syntax->heap, flag, "double_quotes"))
        return &syntax->double_quotes;
    return is_atom_named(syntax->heap, flag, "back_quotes") ? &syntax->back_quotes : NULL;
}

static bool builtin_set_syntax_flag(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term flag = arguments[0], value = arguments[1];
    QuotesMeaning *meaning = quotes_flag(&machine->syntax, flag);
    int index = index_of_name(heap, value, meaning_names, COUNT_OF(meaning_names));
    if (meaning && index >= 0 && !(index == QUOTES_STRING && heap->strict)) {
        *meaning = (QuotesMeaning)index;
        return true;
    }
    int setting = index_of_name(heap, value, switch_names, COUNT_OF(switch_names));
    if (!is_atom_named(heap, flag, "char_conversion") || setting < 0)
        return raise_domain_error(heap, "flag_value", make_pair(heap, ATOM_PLUS, flag, value));
    machine->syntax.char_conversion = setting % 2;
    return true;
}

static bool builtin_syntax_flag(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const QuotesMeaning *meaning = quotes_flag(&machine->syntax, arguments[0]);
    if (!meaning && !is_atom_named(heap, arguments[0], "char_conversion"))
        return false;
    const char *name = meaning ? meaning_names[*meaning]
                               : switch_names[2 * heap->strict + machine->syntax.char_conversion];
    return unify(heap, arguments[1], atom_named(heap, name));
}

const Builtin operators_builtins[] = {
    {"$define_operator", 3, builtin_define_operator, DETERMINISTIC, "+Priority, +Type, +Name",
     "As op/3 for one name, without its checks."},
    {"$operators", 2, builtin_operators, PURE, "?Name, -List",
     "Lists op(Priority, Type, Name) for one name, or for all."},
    {"$define_conversion", 2, builtin_define_conversion, DETERMINISTIC, "+From, +To",
     "Tells the reader of a conversion between characters."},
    {"$set_syntax_flag", 2, builtin_set_syntax_flag, DETERMINISTIC, "+Flag, +Value",
     "Sets double_quotes, back_quotes or char_conversion."},
    {"$syntax_flag", 2, builtin_syntax_flag, DETERMINISTIC, "+Flag, -Value",
     "Gives one of the flags of '$set_syntax_flag'/2."},
    {0},
};
