/* options.c: what reading, writing and the syntax flags share in taking their settings. */
#include "builtin/options.h"

bool expect_option(Heap *heap, Term term, const OptionNames *known, Option *option) {
    Term name, value;
    if (is_variable(term))
        return raise_instantiation_error(heap);
    if (!heap->strict && has_functor(term, FUNCTOR(ATOM_EQUALS, 2))) {
        name = argument_of(term, 0);
        value = argument_of(term, 1);
    } else if (is_compound(term) && arity_of(term) == 1) {
        name = name_of(term);
        value = argument_of(term, 0);
    } else {
        return raise_domain_error(heap, known->domain, term);
    }
    size_t count = heap->strict ? known->strict_count : known->count;
    *option = (Option){index_of_name(heap, name, known->names, count), value, term, known->domain};
    return option->which != IGNORED_OPTION || !heap->strict
           || raise_domain_error(heap, known->domain, term);
}

bool refuse_value(Heap *heap, const char *type, Term value, Option option) {
    return heap->strict && !is_variable(value)
               ? raise_domain_error(heap, option.domain, option.whole)
               : raise_wrong_type(heap, type, value);
}

bool expect_switch(Heap *heap, Option option, bool *setting) {
    *setting = option.value == ATOM_TRUE;
    return *setting || option.value == ATOM_FALSE
           || refuse_value(heap, "bool", option.value, option);
}

bool expect_priority(Heap *heap, Term priority) {
    return (is_small_integer(priority) && (uint64_t)small_integer_value(priority) <= MAX_PRIORITY)
           || raise_domain_error(heap, "operator_priority", priority);
}

Syntax *expect_module_syntax(Machine *machine, Term module) {
    return expect_atom(&machine->heap, module) ? module_syntax(&machine->syntaxes, module) : NULL;
}

static const char *const meaning_names[] = {[QUOTES_CODES] = "codes",
                                            [QUOTES_CHARS] = "chars",
                                            [QUOTES_ATOM] = "atom",
                                            [QUOTES_STRING] = "string"};

bool find_quotes_meaning(const Heap *heap, Term name, QuotesMeaning *meaning) {
    int index = index_of_name(heap, name, meaning_names, COUNT_OF(meaning_names));
    if (index < 0 || (index == QUOTES_STRING && heap->strict))
        return false;
    *meaning = (QuotesMeaning)index;
    return true;
}

Term quotes_meaning_name(Heap *heap, QuotesMeaning meaning) {
    return atom_named(heap, meaning_names[meaning]);
}
