/* options.h: the lists of options of read_term/2 and write_term/2.
 *
 * All the options are checked before anything is read or written, and the last of a name counts.
 * An option that is not known is ignored, except in strict ISO mode.
 */
#ifndef HORNLET_BUILTIN_OPTIONS_H
#define HORNLET_BUILTIN_OPTIONS_H

#include "builtin/builtin.h"

typedef struct {
    const char *domain; /* For the error about an option that is not one of these. */
    const char *const *names;
    size_t count, strict_count; /* Strict ISO mode knows only the first few. */
} OptionNames;

enum { IGNORED_OPTION = -1 };

typedef struct {
    int which; /* The index of its name, or IGNORED_OPTION. */
    Term value, whole;
    const char *domain; /* That of its OptionNames. */
} Option;

/* Takes Name(Value) apart, or in the default dialect also Name = Value. */
bool expect_option(Heap *heap, Term term, const OptionNames *known, Option *option);

/* For a wrong value, or part of one. The standard blames the whole option, and SWI-Prolog that. */
bool refuse_value(Heap *heap, const char *type, Term value, Option option);

/* For an option whose value is true or false. */
bool expect_switch(Heap *heap, Option option, bool *setting);

/* These go by atom/1, for which [] is an atom only in strict ISO mode. */
static inline bool is_name(const Heap *heap, Term term) {
    return is_atom(term) && (term != ATOM_NIL || heap->strict);
}
static inline bool expect_name(Heap *heap, Term term) {
    return is_name(heap, term) || raise_wrong_type(heap, "atom", term);
}

/* An integer from 0 to 1200. Anything else is a domain error. */
bool expect_priority(Heap *heap, Term priority);

/* The syntax of the module that the option module(Module) names, or NULL after an error. */
Syntax *expect_module_syntax(Machine *machine, Term module);

/* The meaning that a value of the flag double_quotes names. False, with no error, if none. */
bool find_quotes_meaning(const Heap *heap, Term name, QuotesMeaning *meaning);
Term quotes_meaning_name(Heap *heap, QuotesMeaning meaning);

#endif
