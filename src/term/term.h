/* term.h: how a Prolog term fits in one 64-bit word, also where pointers have 32 bits.
 *
 * The low three bits are a tag; the rest is a value or the address of a heap cell.
 *
 *     point(X, 7)    COMPOUND --> [ point/2 | REFERENCE to this cell | INTEGER 7 ]
 *     [a|T]          LIST     --> [ ATOM a | REFERENCE to this cell ]
 *     2.5            BOX      --> [ a float of one word | its bits ]
 *
 * Every variable lives on the heap, so no term points into a frame that may vanish.
 * The collector runs only between goals, so a Term stays valid throughout a built-in.
 * Every test and accessor below expects a dereferenced term.
 */
#ifndef HORNLET_TERM_H
#define HORNLET_TERM_H

#include "term/upcalls.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__GNUC__) && !defined(HORNLET_ISO_C)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
#define NOT_INLINED __attribute__((noinline)) /* Keeps a rare case from slowing its caller. */
#else
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#define NOT_INLINED
#endif

#define HASH_MULTIPLIER UINT64_C(0x9E3779B97F4A7C15) /* 2^64 over the golden ratio. */

typedef uint64_t Term;

/* Both kinds of variable end in two zero bits, and two words are both integers exactly when
 * their bitwise AND is one. */
typedef enum {
    TAG_REFERENCE = 0,
    TAG_COMPOUND = 1,
    TAG_LIST = 2,
    TAG_HEADER = 3,     /* Not a term: the first cell of a compound or a box. */
    TAG_ATTRIBUTED = 4, /* A variable whose next cell holds its attributes. */
    TAG_ATOM = 5,
    TAG_BOX = 6,
    TAG_INTEGER = 7
} Tag;
enum { TAG_BITS = 3, TAG_MASK = 7 };

#define NO_TERM ((Term)0)

/* For a member whose address is tagged, or whose struct is measured in cells. Some 32-bit
 * processors would align a Term to only four bytes, which leaves no room for a tag. */
#define CELL_ALIGNED _Alignas(sizeof(Term))

/* A count that the user chose may not fit a size_t. SIZE_MAX is then as far out of reach. */
static inline size_t saturated_size(uint64_t count) {
    return (size_t)count == count ? (size_t)count : SIZE_MAX;
}

static inline Tag tag_of(Term term) { return (Tag)(term & TAG_MASK); }
static inline Term *cell_of(Term term) { return (Term *)(uintptr_t)(term & ~(Term)TAG_MASK); }
static inline Term tag_pointer(const void *cell, Tag tag) { return (Term)(uintptr_t)cell + tag; }
/* As cell_of, when the tag is known: the subtraction folds into the load that follows. */
static inline Term *untag(Term term, Tag tag) { return (Term *)(uintptr_t)(term - tag); }

/* An atom or a small integer. */
static inline bool is_immediate(Term term) { return (term & TAG_ATOM) == TAG_ATOM; }

static inline bool is_pointer(Term term) {
    enum { POINTER_TAGS = 0xFF & ~(1 << TAG_HEADER | 1 << TAG_ATOM | 1 << TAG_INTEGER) };
    return POINTER_TAGS >> tag_of(term) & 1;
}

/* Variables. An unbound one is a cell that refers to itself. */

static inline bool is_variable(Term term) { return (term & 3) == 0; }
static inline bool is_attributed(Term term) { return tag_of(term) == TAG_ATTRIBUTED; }

static inline Term dereference(Term term) {
    while (is_variable(term)) {
        Term value = *cell_of(term);
        if (value == term)
            break;
        term = value;
    }
    return term;
}

/* Atoms: an index into the table of atoms.h. */

static inline bool is_atom(Term term) { return tag_of(term) == TAG_ATOM; }
static inline size_t atom_index(Term atom) { return (size_t)(atom >> TAG_BITS); }
static inline Term atom_at(size_t index) { return (Term)index << TAG_BITS | TAG_ATOM; }

/* Small integers. An integer in this range is never boxed. */

#define SMALL_INTEGER_MAX (((int64_t)1 << 60) - 1)
#define SMALL_INTEGER_MIN (-((int64_t)1 << 60))

static inline bool is_small_integer(Term term) { return tag_of(term + 1) == 0; }
static inline int64_t small_integer_value(Term term) { return (int64_t)term >> TAG_BITS; }
static inline Term make_small_integer(int64_t value) {
    return (Term)value << TAG_BITS | TAG_INTEGER;
}
static inline bool fits_small_integer(int64_t value) {
    return value >= SMALL_INTEGER_MIN && value <= SMALL_INTEGER_MAX;
}

/* Functors: a name and an arity in one header word. FUNCTOR of a known atom is a constant, so
 * it can label a case. */

typedef Term Functor;
enum { BOX_HEADER_BIT = 8, ARITY_SHIFT = 4, MAX_ARITY = (1 << 28) - 1 };

#define FUNCTOR(name, arity) \
    ((Term)(name) >> TAG_BITS << 32 | (Term)(arity) << ARITY_SHIFT | TAG_HEADER)
static inline Term functor_name(Functor functor) { return atom_at((size_t)(functor >> 32)); }
static inline size_t functor_arity(Functor functor) { return (uint32_t)functor >> ARITY_SHIFT; }

/* The atoms that C code names, in the order in which every atom table holds them.
 * As in SWI-Prolog, [] and '[]' differ, and so do '[|]' and '.', except in strict ISO mode.
 * The names with a `$` are those of data that programs see, and so are not private (atoms.h).
 * DICT is private, and so differs from the atom dict (dict.h). */
// clang-format off
#define KNOWN_ATOMS(X)                                                                             \
    X(NIL, "[]") X(LIST, "[|]") X(CURLY, "{}") X(EMPTY, "") X(TRUE, "true") X(FALSE, "false")      \
    X(FAIL, "fail") X(CUT, "!") X(COMMA, ",") X(SEMICOLON, ";") X(BAR, "|") X(IF, "->")            \
    X(SOFT_IF, "*->") X(NOT, "\\+") X(NECK, ":-") X(COLON, ":") X(CALL, "call") X(EQUALS, "=")     \
    X(MATCHES, "=>")                                                                               \
    X(IDENTICAL, "==") X(NOT_IDENTICAL, "\\==") X(IS, "is") X(LESS, "<") X(GREATER, ">")           \
    X(LESS_OR_EQUAL, "=<") X(GREATER_OR_EQUAL, ">=") X(EQUAL, "=:=") X(NOT_EQUAL, "=\\=")          \
    X(PLUS, "+") X(MINUS, "-") X(TIMES, "*") X(SLASH, "/") X(DIVIDE, "//") X(MOD, "mod")           \
    X(BIT_AND, "/\\") X(BIT_OR, "\\/") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") X(CARET, "^")      \
    X(VAR, "var") X(NONVAR, "nonvar") X(ATOM, "atom") X(ATOMIC, "atomic") X(INTEGER, "integer")    \
    X(NUMBER, "number") X(COMPOUND, "compound") X(ONCE, "once") X(IGNORE, "ignore")                \
    X(FORALL, "forall") X(FINDALL, "findall") X(NOT_WORD, "not") X(ERROR, "error")                 \
    X(USER, "user") X(SYSTEM, "system") X(END_OF_FILE, "end_of_file") X(NUMBERED_VARIABLE, "$VAR") \
    X(STREAM, "$stream") X(STREAM_POSITION, "$stream_position") X(CLAUSE_REFERENCE, "$clause")     \
    X(RECORD_REFERENCE, "$record") X(ABORTED, "$aborted") X(FRAME, "$frame")                       \
    X(NOT_UNIFIABLE, "\\=") X(ARG, "arg") X(FLOAT, "float")                                        \
    X(CALLABLE, "callable") X(ABS, "abs") X(SIGN, "sign") X(MIN, "min") X(MAX, "max") X(ATT, "att") \
    X(DICT, "dict") X(TREE, "t") X(FLOOR_DIVIDE, "div") X(XOR, "xor") X(LSB, "lsb") X(MSB, "msb")  \
    X(POPCOUNT, "popcount")
// clang-format on

#define AS_ATOM_INDEX(name, ...) ATOM_INDEX_##name,
enum { KNOWN_ATOMS(AS_ATOM_INDEX) UPCALLS(AS_ATOM_INDEX) KNOWN_ATOM_COUNT };
#define AS_ATOM(name, ...) ATOM_##name = ATOM_INDEX_##name << TAG_BITS | TAG_ATOM,
enum { KNOWN_ATOMS(AS_ATOM) UPCALLS(AS_ATOM) };

#define FUNCTOR_LIST FUNCTOR(ATOM_LIST, 2)

/* Compounds. A list cell has no header, but the general accessors hide that.
 * Arguments count from 0, and come back dereferenced. */

static inline bool is_list_cell(Term term) { return tag_of(term - TAG_LIST) == 0; }
static inline bool is_structure(Term term) { return tag_of(term - TAG_COMPOUND) == 0; }
static inline bool is_compound(Term term) { return is_structure(term) || is_list_cell(term); }
static inline bool is_callable(Term term) { return is_atom(term) || is_compound(term); }
static inline bool is_atomic(Term term) { return !is_variable(term) && !is_compound(term); }

static inline Functor functor_of(Term compound) {
    return is_list_cell(compound) ? FUNCTOR_LIST : *untag(compound, TAG_COMPOUND);
}
static inline Term name_of(Term compound) { return functor_name(functor_of(compound)); }
static inline size_t arity_of(Term compound) { return functor_arity(functor_of(compound)); }
static inline Term *arguments_of(Term compound) {
    return cell_of(compound) + is_structure(compound);
}
static inline Term argument_of(Term compound, size_t index) {
    return dereference(arguments_of(compound)[index]);
}
static inline Term head_of(Term list) { return dereference(untag(list, TAG_LIST)[0]); }
static inline Term tail_of(Term list) { return dereference(untag(list, TAG_LIST)[1]); }

static inline bool has_functor(Term term, Functor functor) {
    return is_compound(term) && functor_of(term) == functor;
}
static inline Functor callable_functor(Term callable) {
    return is_atom(callable) ? FUNCTOR(callable, 0) : functor_of(callable);
}

/* Boxes: a header, then raw words. Equal values have equal words, padding included.
 *   a float        its bits
 *   a big integer  its magnitude in 64-bit limbs, least significant first, the last not zero
 *   a fraction     its numerator and its denominator: see fraction.h
 *   a string       its length in bytes, its length in characters, then what store_text writes */

typedef enum { BOX_FLOAT, BOX_POSITIVE, BOX_NEGATIVE, BOX_STRING, BOX_FRACTION } BoxKind;
enum { BOX_KIND_SHIFT = 4, BOX_KIND_MASK = 15 };

static inline Term box_header(BoxKind kind, size_t words) {
    return (Term)words << 8 | (Term)kind << BOX_KIND_SHIFT | BOX_HEADER_BIT | TAG_HEADER;
}
static inline bool is_box_header(Term cell) { return (cell & 15) == (BOX_HEADER_BIT | TAG_HEADER); }
static inline size_t box_header_size(Term header) { return (size_t)(header >> 8); }

static inline bool is_box(Term term) { return tag_of(term) == TAG_BOX; }
static inline BoxKind box_kind(Term box) {
    return (BoxKind)(*untag(box, TAG_BOX) >> BOX_KIND_SHIFT & BOX_KIND_MASK);
}
static inline size_t box_size(Term box) { return box_header_size(*untag(box, TAG_BOX)); }
static inline uint64_t *box_words(Term box) { return untag(box, TAG_BOX) + 1; }
/* The cells that a compound or a box points at. */
static inline size_t own_cells(Term term) {
    return is_list_cell(term) ? 2 : 1 + (is_box(term) ? box_size(term) : arity_of(term));
}

static inline bool boxes_are_equal(Term left, Term right) {
    return *cell_of(left) == *cell_of(right)
           && memcmp(box_words(left), box_words(right), box_size(left) * sizeof(Term)) == 0;
}

static inline bool is_float(Term term) { return is_box(term) && box_kind(term) == BOX_FLOAT; }
static inline bool is_string(Term term) { return is_box(term) && box_kind(term) == BOX_STRING; }
static inline bool is_big_integer(Term term) {
    return is_box(term) && (box_kind(term) == BOX_POSITIVE || box_kind(term) == BOX_NEGATIVE);
}
static inline bool is_integer(Term term) { return is_small_integer(term) || is_big_integer(term); }
static inline bool is_fraction(Term term) { return is_box(term) && box_kind(term) == BOX_FRACTION; }
static inline bool is_rational(Term term) { return is_integer(term) || is_fraction(term); }
static inline bool is_number(Term term) {
    return is_small_integer(term) || (is_box(term) && box_kind(term) != BOX_STRING);
}
static inline bool is_negative_integer(Term integer) {
    return is_box(integer) ? box_kind(integer) == BOX_NEGATIVE : small_integer_value(integer) < 0;
}
static inline double float_value(Term term) {
    double value;
    memcpy(&value, box_words(term), sizeof value);
    return value;
}

#endif
