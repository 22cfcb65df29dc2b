/* operators.c: what changes how text is read: operators, flags and the source module.
 *
 * As in SWI-Prolog, a name or a flag without Module: in front belongs to the source module, the
 * one that is being loaded, and not to the module of the clause that makes the call.
 */
#include "builtin/options.h"

/* Takes any Module: off a term, and gives the syntax that the rest is about. */
static Syntax *strip_syntax(Machine *machine, Syntax *syntax, Term *term) {
    Term module = syntax->module;
    *term = strip_module(*term, &module);
    return module == syntax->module ? syntax : module_syntax(&machine->syntaxes, module);
}

/* Operators. */

static bool expect_specifier(Heap *heap, Term type, Specifier *specifier) {
    int index = index_of_name(heap, type, specifier_names, SPECIFIER_COUNT);
    if (index < 0)
        return raise_domain_error(heap, "operator_specifier", type);
    *specifier = (Specifier)index;
    return true;
}

/* Whether the reader could not tell such an operator from punctuation, or from another one. */
static bool is_ambiguous(const Syntax *syntax, Term name, int priority, Fixity fixity) {
    if (name == ATOM_NIL || name == ATOM_CURLY)
        return true;
    if (priority == 0)
        return false;
    if (name == ATOM_BAR && (fixity != INFIX || priority <= ARGUMENT_PRIORITY + 1))
        return true;
    return syntax->heap->strict && fixity != PREFIX
           && find_operators(syntax, name).as[fixity == INFIX ? POSTFIX : INFIX].priority > 0;
}

static bool expect_operator_name(const Syntax *syntax, Term name, int priority, Fixity fixity) {
    Heap *heap = syntax->heap;
    if (!expect_name(heap, name))
        return false;
    if (name == ATOM_COMMA)
        return raise_permission_error(heap, "modify", "operator", name);
    return !is_ambiguous(syntax, name, priority, fixity)
           || raise_permission_error(heap, "create", "operator", name);
}

static bool builtin_op(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term type = arguments[1], names = arguments[2];
    Syntax *outer = strip_syntax(machine, machine->syntaxes.source, &names);
    if (is_atom(names) && names != ATOM_NIL)
        names = make_list_cell(heap, names, ATOM_NIL);
    if (is_variable(type))
        return raise_instantiation_error(heap);
    size_t count;
    Specifier specifier = FX;
    if (!expect_integer(heap, arguments[0]) || !expect_name(heap, type)
        || !expect_list(heap, names, &count) || !expect_priority(heap, arguments[0])
        || !expect_specifier(heap, type, &specifier))
        return false;
    int priority = (int)small_integer_value(arguments[0]);
    /* One bad name leaves all of them as they were. */
    for (Term rest = names; rest != ATOM_NIL; rest = tail_of(rest)) {
        Term name = head_of(rest);
        const Syntax *syntax = strip_syntax(machine, outer, &name);
        if (!expect_operator_name(syntax, name, priority, fixity_of(specifier)))
            return false;
    }
    for (Term rest = names; rest != ATOM_NIL; rest = tail_of(rest)) {
        Term name = head_of(rest);
        Syntax *syntax = strip_syntax(machine, outer, &name);
        define_operator(syntax, name, priority, specifier);
    }
    return true;
}

/* The state is op(Priority, Type, Name), and a list of the definitions that unify with it. */
static bool enumerate_definitions(Machine *machine, const Term *state) {
    Term wanted = state[0], found = state[1];
    if (tail_of(found) != ATOM_NIL) {
        Term remaining[] = {wanted, tail_of(found)};
        push_alternative(machine, enumerate_definitions, remaining, COUNT_OF(remaining));
    }
    return unify(&machine->heap, wanted, head_of(found));
}

/* Adds to a list the definitions of a name that unify with `wanted`. */
static Term add_matches(const Syntax *syntax, Term name, Term wanted, Term list) {
    Heap *heap = syntax->heap;
    Operators operators = find_operators(syntax, name);
    for (int fixity = FIXITY_COUNT; fixity-- > 0;) {
        Operator found = operators.as[fixity];
        if (found.priority == 0)
            continue;
        Term parts[] = {make_small_integer(found.priority),
                        atom_named(heap, specifier_names[found.specifier]), name};
        Term definition = make_compound(heap, functor_of(wanted), parts);
        Trial trial = begin_trial(heap);
        bool matches = unify(heap, wanted, definition);
        undo_trial(heap, trial);
        if (matches)
            list = make_list_cell(heap, definition, list);
    }
    return list;
}

/* The standard has a domain error where SWI-Prolog has a type error. */
static bool expect_operator_pattern(Heap *heap, Term priority, Term type, Term name) {
    Specifier specifier;
    if (!heap->strict
        && !((is_variable(priority) || expect_integer(heap, priority))
             && (is_variable(type) || expect_name(heap, type))))
        return false;
    return (is_variable(priority) || expect_priority(heap, priority))
           && (is_variable(type) || expect_specifier(heap, type, &specifier))
           && (is_variable(name) || expect_name(heap, name));
}

static bool builtin_current_op(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term priority = arguments[0], type = arguments[1], name = arguments[2];
    const Syntax *syntax = strip_syntax(machine, machine->syntaxes.source, &name);
    if (!expect_operator_pattern(heap, priority, type, name))
        return false;
    Term wanted = BUILD(heap, "op", priority, type, name), found = ATOM_NIL;
    Term names = is_atom(name) ? make_list_cell(heap, name, ATOM_NIL) : operator_names(syntax);
    for (; names != ATOM_NIL; names = tail_of(names))
        found = add_matches(syntax, head_of(names), wanted, found);
    return found != ATOM_NIL && enumerate_definitions(machine, (const Term[]){wanted, found});
}

static bool builtin_define_conversion(Machine *machine, const Term *arguments) {
    int32_t from = character_of(&machine->heap, arguments[0]);
    int32_t to = character_of(&machine->heap, arguments[1]);
    if (from >= 0 && to >= 0)
        define_conversion(machine->syntaxes.source, from, to);
    return from >= 0 && to >= 0;
}

/* Flags. */

static const char *const switch_names[] = {"false", "true", "off", "on"};

static QuotesMeaning *quotes_flag(Syntax *syntax, Term flag) {
    if (is_atom_named(syntax->heap, flag, "double_quotes"))
        return &syntax->double_quotes;
    return is_atom_named(syntax->heap, flag, "back_quotes") ? &syntax->back_quotes : NULL;
}

static bool builtin_set_syntax_flag(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term flag = arguments[0], value = arguments[1];
    Syntax *syntax = strip_syntax(machine, machine->syntaxes.source, &flag);
    QuotesMeaning *meaning = quotes_flag(syntax, flag);
    if (meaning && find_quotes_meaning(heap, value, meaning))
        return true;
    if (is_atom_named(heap, flag, "rational_syntax")) {
        syntax->has_natural_rationals = is_atom_named(heap, value, "natural");
        return true;
    }
    int setting = index_of_name(heap, value, switch_names, COUNT_OF(switch_names));
    if (!is_atom_named(heap, flag, "char_conversion") || setting < 0)
        return raise_domain_error(heap, "flag_value", make_pair(heap, ATOM_PLUS, flag, value));
    syntax->conversions->are_applied = setting % 2;
    return true;
}

static bool builtin_syntax_flag(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term flag = arguments[0];
    Syntax *syntax = strip_syntax(machine, machine->syntaxes.source, &flag);
    const QuotesMeaning *meaning = quotes_flag(syntax, flag);
    if (meaning)
        return unify(heap, arguments[1], quotes_meaning_name(heap, *meaning));
    if (is_atom_named(heap, flag, "rational_syntax"))
        return unify(heap, arguments[1],
                     atom_named(heap, syntax->has_natural_rationals ? "natural" : "compatibility"));
    const char *setting = switch_names[2 * heap->strict + syntax->conversions->are_applied];
    return is_atom_named(heap, flag, "char_conversion")
           && unify(heap, arguments[1], atom_named(heap, setting));
}

/* Modules. */

static bool builtin_source_module(Machine *machine, const Term *arguments) {
    return unify(&machine->heap, arguments[0], machine->syntaxes.source->module);
}

static bool builtin_set_source_module(Machine *machine, const Term *arguments) {
    Syntax *syntax = expect_module_syntax(machine, arguments[0]);
    if (syntax)
        machine->syntaxes.source = syntax;
    return syntax != NULL;
}

static bool builtin_reset_syntax(Machine *machine, const Term *arguments) {
    Syntax *syntax = expect_module_syntax(machine, arguments[0]);
    if (syntax)
        reset_syntax(syntax);
    return syntax != NULL;
}

static bool builtin_publish_operators(Machine *machine, const Term *arguments) {
    const Syntax *syntax = expect_module_syntax(machine, arguments[0]);
    if (syntax)
        copy_operators(&machine->syntaxes.user, syntax);
    return syntax != NULL;
}

const Builtin operators_builtins[] = {
    {"op", 3, builtin_op, DETERMINISTIC, "+Priority, +Type, +Names",
     "Makes an atom, or each in a list, an operator; 0 removes it. It belongs to the module that "
     "is being loaded, or else to user, unless Names is Module:Names."},
    {"current_op", 3, builtin_current_op, NONDETERMINISTIC, "?Priority, ?Type, ?Name",
     "Name is an operator of that priority and type. Module:Name asks about that module."},
    {"$define_conversion", 2, builtin_define_conversion, DETERMINISTIC, "+From, +To",
     "Tells the reader of a conversion between characters."},
    {"$set_syntax_flag", 2, builtin_set_syntax_flag, DETERMINISTIC, "+Flag, +Value",
     "Sets a flag that the reader obeys. Flag may be Module:Flag."},
    {"$syntax_flag", 2, builtin_syntax_flag, DETERMINISTIC, "+Flag, -Value",
     "Gives one of the flags of '$set_syntax_flag'/2."},
    {"$source_module", 1, builtin_source_module, PURE, "-Module",
     "Clauses go into Module, directives run in it, and text is read with its syntax."},
    {"$set_source_module", 1, builtin_set_source_module, DETERMINISTIC, "+Module",
     "Makes Module the source module."},
    {"$reset_syntax", 1, builtin_reset_syntax, DETERMINISTIC, "+Module",
     "Takes away the operators and flags that Module was given."},
    {"$publish_operators", 1, builtin_publish_operators, DETERMINISTIC, "+Module",
     "Defines the operators of Module in user too."},
    {0},
};
