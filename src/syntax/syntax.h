/* syntax.h: what reading and writing depend on: the operator table and the flags. */
#ifndef HORNLET_SYNTAX_H
#define HORNLET_SYNTAX_H

#include "term/heap.h"

enum { MAX_PRIORITY = 1200, ARGUMENT_PRIORITY = 999 };

typedef enum { PREFIX, INFIX, POSTFIX, FIXITY_COUNT } Fixity;
typedef enum { FX, FY, XFX, XFY, YFX, XF, YF, SPECIFIER_COUNT } Specifier;
extern const char *const specifier_names[SPECIFIER_COUNT];

/* A priority of 0 means that there is no such operator. */
typedef struct {
    int priority;
    Specifier specifier;
} Operator;

/* All that one atom can be. The atom is pinned, and NO_TERM in a free entry. */
typedef struct {
    Term name;
    Operator as[FIXITY_COUNT];
} OperatorEntry;

/* What text in double quotes or back quotes is read as. */
typedef enum { QUOTES_CODES, QUOTES_CHARS, QUOTES_ATOM, QUOTES_STRING } QuotesMeaning;

typedef struct {
    int32_t from, to;
} Conversion;

typedef struct Syntax {
    Heap *heap;
    OperatorEntry *operators; /* A hash table whose capacity is a power of two. */
    size_t operator_count, operator_capacity;
    QuotesMeaning double_quotes, back_quotes;
    bool char_conversion; /* Whether the reader applies the conversions. */
    Conversion *conversions;
    size_t conversion_count;
} Syntax;

/* Starts with SWI-Prolog's operators and flags, or the standard's when the heap is strict. */
void syntax_create(Syntax *syntax, Heap *heap);
void syntax_destroy(Syntax *syntax);

/* Never NULL: for an atom that is no operator, every priority in the entry is 0. */
const OperatorEntry *find_operators(const Syntax *syntax, Term name);
/* Checks nothing. A priority of 0 removes the operator. */
void define_operator(Syntax *syntax, Term name, Operator definition);

static inline bool is_operator(const OperatorEntry *entry) {
    return entry->as[PREFIX].priority || entry->as[INFIX].priority || entry->as[POSTFIX].priority;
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
