/* operators.c: the built-ins that change how text is read: operators, conversions and flags. */
#include "builtin/term_io.h"

static bool is_priority(Term term) {
    return is_small_integer(term) && (uint64_t)small_integer_value(term) <= MAX_PRIORITY;
}

static int specifier_of(const Heap *heap, Term term) {
    return index_of_name(heap, term, specifier_names, SPECIFIER_COUNT);
}

/* There is one table for all modules, so a qualifier means nothing. */
static Term without_module(Term term) {
    bool qualified = has_functor(term, FUNCTOR(ATOM_COLON, 2)) && is_atom(argument_of(term, 0));
    return qualified ? argument_of(term, 1) : term;
}

static bool expect_definable(Syntax *syntax, Term name, Operator definition) {
    Heap *heap = syntax->heap;
    if (!expect_atom(heap, name))
        return false;
    if (name == ATOM_COMMA)
        return raise_permission_error(heap, "modify", "operator", name);
    Fixity fixity = fixity_of(definition.specifier);
    const Operator *as = find_operators(syntax, name)->as;
    bool clashes = heap->strict && definition.priority > 0 && fixity != PREFIX
                   && as[fixity == INFIX ? POSTFIX : INFIX].priority > 0;
    bool misuses_bar = name == ATOM_BAR && definition.priority > 0
                       && (fixity != INFIX || definition.priority <= ARGUMENT_PRIORITY + 1);
    if (clashes || misuses_bar || name == ATOM_NIL || name == ATOM_CURLY)
        return raise_permission_error(heap, "create", "operator", name);
    return true;
}

static bool builtin_op(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term priority = arguments[0], specifier = arguments[1], names = without_module(arguments[2]);
    if (is_atom(names) && names != ATOM_NIL)
        names = make_list_cell(heap, names, ATOM_NIL);
    size_t length;
    if (is_variable(specifier))
        return raise_instantiation_error(heap);
    if (!expect_integer(heap, priority) || !expect_atom(heap, specifier)
        || !expect_list(heap, names, &length))
        return false;
    if (!is_priority(priority))
        return raise_domain_error(heap, "operator_priority", priority);
    if (specifier_of(heap, specifier) < 0)
        return raise_domain_error(heap, "operator_specifier", specifier);
    Operator definition = {(int)small_integer_value(priority),
                           (Specifier)specifier_of(heap, specifier)};
    for (Term rest = names; rest != ATOM_NIL; rest = tail_of(rest))
        if (!expect_definable(&machine->syntax, without_module(head_of(rest)), definition))
            return false;
    for (Term rest = names; rest != ATOM_NIL; rest = tail_of(rest))
        define_operator(&machine->syntax, without_module(head_of(rest)), definition);
    return true;
}

/* The state is a term, and a list of those to unify it with in turn. */
static bool enumerate_list(Machine *machine, const Term *state) {
    Term wanted = state[0], list = state[1];
    if (list == ATOM_NIL)
        return false;
    if (tail_of(list) != ATOM_NIL)
        push_alternative(machine, enumerate_list, (Term[]){wanted, tail_of(list)}, 2);
    return unify(&machine->heap, wanted, head_of(list));
}

static Term add_if_matching(Heap *heap, Term wanted, Term candidate, Term list) {
    Trial trial = begin_trial(heap);
    bool matches = unify(heap, wanted, candidate);
    undo_trial(heap, trial);
    return matches ? make_list_cell(heap, candidate, list) : list;
}

static Term add_definitions(Heap *heap, Term wanted, const OperatorEntry *entry, Term list) {
    for (const Operator *as = entry->as; as < entry->as + FIXITY_COUNT; as++)
        if (as->priority > 0)
            list = add_if_matching(heap, wanted,
                                   BUILD(heap, "op", make_small_integer(as->priority),
                                         atom_named(heap, specifier_names[as->specifier]),
                                         entry->name),
                                   list);
    return list;
}

static bool builtin_current_op(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const Syntax *syntax = &machine->syntax;
    Term priority = arguments[0], specifier = arguments[1], name = without_module(arguments[2]);
    if (!is_variable(priority) && !is_priority(priority))
        return (heap->strict || expect_integer(heap, priority))
               && raise_domain_error(heap, "operator_priority", priority);
    if (!is_variable(specifier) && specifier_of(heap, specifier) < 0)
        return (heap->strict || expect_atom(heap, specifier))
               && raise_domain_error(heap, "operator_specifier", specifier);
    if (!is_variable(name) && !expect_atom(heap, name))
        return false;
    Term wanted = BUILD(heap, "op", priority, specifier, name), found = ATOM_NIL;
    if (is_atom(name))
        found = add_definitions(heap, wanted, find_operators(syntax, name), found);
    else
        for (size_t index = 0; index < syntax->operator_capacity; index++)
            found = add_definitions(heap, wanted, &syntax->operators[index], found);
    return enumerate_list(machine, (Term[]){wanted, found});
}

static bool expect_conversion_character(Heap *heap, Term term) {
    if (character_of(heap, term) >= 0)
        return true;
    return heap->strict && !is_variable(term) ? raise_representation_error(heap, "character")
                                              : raise_wrong_type(heap, "character", term);
}

static bool builtin_char_conversion(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    if (!expect_conversion_character(heap, arguments[0])
        || !expect_conversion_character(heap, arguments[1]))
        return false;
    define_conversion(&machine->syntax, character_of(heap, arguments[0]),
                      character_of(heap, arguments[1]));
    return true;
}

static Term add_conversion(Syntax *syntax, Term wanted, int32_t from, Term list) {
    Heap *heap = syntax->heap;
    Term to = make_character(heap, convert_character(syntax, from));
    return add_if_matching(heap, wanted,
                           make_pair(heap, ATOM_MINUS, make_character(heap, from), to), list);
}

/* Of the characters that stand for themselves, this enumerates only those of Latin-1. */
static bool builtin_current_char_conversion(Machine *machine, const Term *arguments) {
    enum { LATIN1_COUNT = 256 };
    Heap *heap = &machine->heap;
    Syntax *syntax = &machine->syntax;
    for (size_t index = 0; index < 2; index++)
        if (!is_variable(arguments[index]) && character_of(heap, arguments[index]) < 0)
            return raise_type_error(heap, "character", arguments[index]);
    Term wanted = make_pair(heap, ATOM_MINUS, arguments[0], arguments[1]), found = ATOM_NIL;
    if (!is_variable(arguments[0])) {
        found = add_conversion(syntax, wanted, character_of(heap, arguments[0]), found);
    } else {
        for (size_t index = 0; index < syntax->conversion_count; index++)
            if (syntax->conversions[index].from >= LATIN1_COUNT)
                found = add_conversion(syntax, wanted, syntax->conversions[index].from, found);
        for (int32_t from = LATIN1_COUNT; from-- > 0;)
            found = add_conversion(syntax, wanted, from, found);
    }
    return enumerate_list(machine, (Term[]){wanted, found});
}

/* Flags. */

static const char *const meaning_names[] = {"codes", "chars", "atom", "string"};
static const char *const switch_names[] = {"false", "true", "off", "on"};

bool set_quotes_meaning(const Heap *heap, Term value, QuotesMeaning *meaning) {
    int index = index_of_name(heap, value, meaning_names, COUNT_OF(meaning_names));
    if (index < 0 || (index == QUOTES_STRING && heap->strict))
        return false;
    *meaning = (QuotesMeaning)index;
    return true;
}

static QuotesMeaning *quotes_flag(Syntax *syntax, Term flag) {
    if (is_atom_named(syntax->heap, flag, "double_quotes"))
        return &syntax->double_quotes;
    return is_atom_named(syntax->heap, flag, "back_quotes") ? &syntax->back_quotes : NULL;
}

static bool builtin_set_syntax_flag(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term flag = arguments[0], value = arguments[1];
    QuotesMeaning *meaning = quotes_flag(&machine->syntax, flag);
    if (meaning && set_quotes_meaning(heap, value, meaning))
        return true;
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
    {"op", 3, builtin_op, DETERMINISTIC,
     "op(+Priority, +Type, +Names): Makes an atom, or each in a list, an operator; 0 removes it."},
    {"current_op", 3, builtin_current_op, NONDETERMINISTIC,
     "current_op(?Priority, ?Type, ?Name): Name is an operator of that priority and type."},
    {"char_conversion", 2, builtin_char_conversion, DETERMINISTIC,
     "char_conversion(+From, +To): Outside quotes, From is read as To while the flag "
     "char_conversion is on."},
    {"current_char_conversion", 2, builtin_current_char_conversion, NONDETERMINISTIC,
     "current_char_conversion(?From, ?To): The character From is converted to To."},
    {"$set_syntax_flag", 2, builtin_set_syntax_flag, DETERMINISTIC,
     "'$set_syntax_flag'(+Flag, +Value): Sets double_quotes, back_quotes or char_conversion."},
    {"$syntax_flag", 2, builtin_syntax_flag, DETERMINISTIC,
     "'$syntax_flag'(+Flag, -Value): Gives one of the flags of '$set_syntax_flag'/2."},
    {0},
};
