/* syntax.h: what reading and writing depend on: operators, and what quotes mean.
 *
 * Each module has a Syntax. Its table holds only the operators that were defined in it; any other
 * is its parent's, so the search ends in `user` and then `system`, which has the standard ones.
 * The meaning of quotes is not inherited: every module starts with the dialect's.
 */
#ifndef HORNLET_SYNTAX_H
#define HORNLET_SYNTAX_H

#include "term/heap.h"

enum { MAX_PRIORITY = 1200, ARGUMENT_PRIORITY = 999 };

typedef enum { PREFIX, INFIX, POSTFIX, FIXITY_COUNT } Fixity;
typedef enum { FX, FY, XFX, XFY, YFX, XF, YF, SPECIFIER_COUNT } Specifier;
extern const char *const specifier_names[SPECIFIER_COUNT];

/* A priority of 0 means that there is no such operator. */
typedef struct {
    int16_t priority;
    uint8_t specifier; /* A Specifier. */
    bool is_defined;   /* In a table: it hides the parent's, even with a priority of 0. */
} Operator;

/* All that one atom can be. */
typedef struct {
    Operator as[FIXITY_COUNT];
} Operators;

/* The atom is pinned, and NO_TERM in a free entry. */
typedef struct {
    Term name;
    Operators operators;
} OperatorEntry;

/* What text in double quotes or back quotes is read as. */
typedef enum { QUOTES_CODES, QUOTES_CHARS, QUOTES_ATOM, QUOTES_STRING } QuotesMeaning;

typedef struct {
    int32_t from, to;
} Conversion;

/* As in the standard, these are the same for all modules. */
typedef struct {
    bool are_applied; /* The flag char_conversion. */
    Conversion *items;
    size_t count;
} Conversions;

typedef struct Syntax {
    Heap *heap;
    Term module;
    struct Syntax *parent, *next;
    OperatorEntry *operators; /* A hash table whose capacity is 0 or a power of two. */
    size_t operator_count, operator_capacity;
    QuotesMeaning double_quotes, back_quotes;
    bool has_natural_rationals; /* The flag rational_syntax: 1/3 is a number, as 1r3 is. */
    Conversions *conversions;
    /* Only the options of read_term/2 set these, in a copy. */
    bool ignores_escapes, needs_variable_prefix, reads_dot_lists;
} Syntax;

/* The syntax of every module. It points into itself, so it must not move. */
typedef struct {
    Syntax system, user; /* The others follow these, through `next`. */
    Syntax *source;      /* Of the module that is being loaded, which reading uses by default. */
    Conversions conversions;
} Syntaxes;

/* Starts with SWI-Prolog's operators and flags, or the standard's when the heap is strict. */
void syntaxes_create(Syntaxes *syntaxes, Heap *heap);
void syntaxes_destroy(Syntaxes *syntaxes);

/* A module's syntax is made when it is first asked for, as a child of user's. */
Syntax *module_syntax(Syntaxes *syntaxes, Term module);
/* Makes it as it was when new, but for its parent. */
void reset_syntax(Syntax *syntax);

/* For an atom that is no operator, every priority is 0. */
Operators find_operators(const Syntax *syntax, Term name);
/* Checks nothing. A priority of 0 removes the operator. */
void define_operator(Syntax *syntax, Term name, int priority, Specifier specifier);
/* Defines in `target` the operators that `source` does not just inherit. */
void copy_operators(Syntax *target, const Syntax *source);
/* Every atom that may be an operator here, once each, as a list. */
Term operator_names(const Syntax *syntax);

static inline bool is_operator(Operators operators) {
    return operators.as[PREFIX].priority || operators.as[INFIX].priority
           || operators.as[POSTFIX].priority;
}
static inline Fixity fixity_of(Specifier specifier) {
    return specifier <= FY ? PREFIX : specifier <= YFX ? INFIX : POSTFIX;
}

/* The highest priority that each operand may have. */
static inline int left_priority(Operator definition) {
    return definition.priority - (definition.specifier != YFX && definition.specifier != YF);
}
static inline int right_priority(Operator definition) {
    return definition.priority - (definition.specifier != XFY && definition.specifier != FY);
}

void define_conversion(Syntax *syntax, int32_t from, int32_t to);
int32_t convert_character(const Syntax *syntax, int32_t character);

#endif
