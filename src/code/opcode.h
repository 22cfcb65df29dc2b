/* opcode.h: the instruction set.
 *
 * An instruction is a word that says what to do, then one word for each operand. One table gives
 * the names, the emulator's dispatch table, the sizes and the disassembly. Its letters:
 *
 *     r  a register to read          c  an atom or a small integer     l  a label
 *     w  a register to write         f  a functor                      p  a predicate
 *     s  a slot of the frame         n  a number                       b  a built-in
 *     x  any of r, c, or w for a fresh variable                        m  a live set
 *     *  one x for each argument     +  a table of keys and labels
 */
#ifndef HORNLET_OPCODE_H
#define HORNLET_OPCODE_H

#include "code/builtin_row.h"

// clang-format off
#define OPCODES(X)                                                                                 \
    /* Moving terms between registers and the frame. */                                            \
    X(MOVE, "wr") X(MOVE_2, "wrwr") X(MOVE_3, "wrwrwr")                                            \
    X(LOAD, "ws") X(LOAD_2, "wsws") X(LOAD_3, "wswsws") X(LOAD_4, "wswswsws")                      \
    X(SAVE, "sr") X(SAVE_2, "srsr") X(SAVE_3, "srsrsr")                                            \
    X(ALLOCATE, "n") X(ALLOCATE_SAVE, "nsr") X(ALLOCATE_SAVE_2, "nsrsr")                           \
    X(ALLOCATE_SAVE_3, "nsrsrsr") X(ALLOCATE_SAVE_4, "nsrsrsrsr") X(DEALLOCATE, "")                \
    /* Building terms. */                                                                          \
    X(PUT_CONSTANT, "wc") X(PUT_VARIABLE, "w") X(PUT_VARIABLE_SAVE, "wsr") X(PUT_LIST, "wxx")      \
    X(PUT_STRUCTURE, "wf*") X(PUT_TEMPLATE, "wl") X(FETCH, "wn") X(FILL, "rn")                     \
    X(QUALIFY, "wrc") X(PUT_FLOAT, "wn")                                                           \
    /* Unifying. In the list forms, W takes a part out and R unifies it with a register. */        \
    X(GET_CONSTANT, "rc") X(GET_VALUE, "rr") X(GET_LIST_WW, "rww") X(GET_LIST_RW, "rrw")           \
    X(GET_LIST_WR, "rwr") X(GET_LIST_RR, "rrr") X(GET_PAIR, "rfww") X(GET_STRUCTURE, "rf*")        \
    /* Arithmetic. What is not a number, or is an error, goes to the last label. */                \
    X(ADD, "wrrl") X(ADD_CONSTANT, "wrcl") X(SUBTRACT, "wrrl") X(MULTIPLY, "wxxl")                 \
    X(DIVIDE, "wxxl") X(MODULO, "wxxl") X(BIT_AND, "wxxl") X(BIT_OR, "wxxl")                       \
    X(SHIFT_LEFT, "wxxl") X(SHIFT_RIGHT, "wxxl") X(MINIMUM, "wxxl") X(MAXIMUM, "wxxl")             \
    X(ABSOLUTE, "wxxl") X(SIGN, "wxxl") X(FUNCTION, "wxxlf") X(ARGUMENT, "wxrl")                   \
    /* Tests, which go to the first label if they do not hold. */                                  \
    X(LESS, "rrll") X(AT_MOST, "rrll") X(EQUAL, "rrll") X(UNEQUAL, "rrll")                         \
    X(LESS_CONSTANT, "rcll") X(AT_MOST_CONSTANT, "rcll") X(EQUAL_CONSTANT, "rcll")                 \
    X(UNEQUAL_CONSTANT, "rcll") X(GREATER_CONSTANT, "rcll") X(AT_LEAST_CONSTANT, "rcll")           \
    X(HAS_TYPE, "rnl") X(IDENTICAL, "rxl") X(NOT_IDENTICAL, "rxl") X(NOT_UNIFIABLE, "rx")          \
    /* Calling and returning. */                                                                   \
    X(CALL, "pm") X(EXECUTE, "p") X(PROCEED, "") X(CALL_GOAL, "ncm") X(EXECUTE_GOAL, "nc")         \
    X(DEALLOCATE_EXECUTE, "p") X(DEALLOCATE_PROCEED, "") X(BUILTIN, "bl*") X(WAKE, "nmm")          \
    X(JUMP, "l") X(FAIL, "") X(GET_LIST_RW_EXECUTE, "rrwp") X(PUT_VARIABLE_SAVE_CALL, "wsrpm")     \
    /* Choosing a clause. */                                                                       \
    X(SWITCH_LIST, "rllll") X(SWITCH_OPEN_LIST, "rllllww") X(SWITCH_KEY, "rlln+")                  \
    X(SWITCH_HASH, "rlln+") X(SWITCH_ORDER, "rxllll")                                              \
    /* Alternatives, and cutting them. */                                                          \
    X(TRY, "ll") X(TRY_DEEP, "lln") X(ATTEMPT, "l") X(NECK, "n") X(NECK_PROCEED, "n")              \
    X(COMMIT, "nmm") X(CHOICE, "lm") X(GET_LEVEL, "w") X(CUT, "r") X(SOFT_CUT, "r")                \
    /* What a predicate does when it has no code of its own, and the machine's own routines. */    \
    X(PREPARE, "p") X(SEARCH, "p") X(CALL_BUILTIN, "p") X(RETRY_SEARCH, "") X(RETRY_BUILTIN, "")   \
    X(RESUME, "") X(STOP, "n")

/* Two instructions in a row that the assembler writes as one, with the operands of both. */
#define FUSIONS(X)                                                                                 \
    X(MOVE, MOVE, MOVE_2) X(MOVE_2, MOVE, MOVE_3)                                                  \
    X(LOAD, LOAD, LOAD_2) X(LOAD_2, LOAD, LOAD_3) X(LOAD_3, LOAD, LOAD_4)                          \
    X(SAVE, SAVE, SAVE_2) X(SAVE_2, SAVE, SAVE_3)                                                  \
    X(ALLOCATE, SAVE, ALLOCATE_SAVE) X(ALLOCATE_SAVE, SAVE, ALLOCATE_SAVE_2)                       \
    X(ALLOCATE_SAVE_2, SAVE, ALLOCATE_SAVE_3) X(ALLOCATE_SAVE_3, SAVE, ALLOCATE_SAVE_4)            \
    X(PUT_VARIABLE, SAVE, PUT_VARIABLE_SAVE) X(NECK, PROCEED, NECK_PROCEED)                        \
    X(GET_LIST_RW, EXECUTE, GET_LIST_RW_EXECUTE) X(PUT_VARIABLE_SAVE, CALL, PUT_VARIABLE_SAVE_CALL) \
    X(DEALLOCATE, EXECUTE, DEALLOCATE_EXECUTE) X(DEALLOCATE, PROCEED, DEALLOCATE_PROCEED)
// clang-format on

#define AS_OPCODE(name, operands) OP_##name,
#define AS_SIZE(name, operands) SIZE_##name = sizeof(operands),
typedef enum { OPCODES(AS_OPCODE) OPCODE_COUNT } Opcode;
enum { OPCODES(AS_SIZE) }; /* In words. A `*` or `+` counts as one. */

typedef struct Predicate Predicate;

/* A word of code has 64 bits on every machine. A pointer may fill only half of it, so a word that
 * was written as a pointer is read as one; label_word makes the one exception safe. */
typedef union Code {
    CELL_ALIGNED uint64_t action; /* Where the emulator jumps to, or in ISO C the opcode itself. */
    Term term;
    uint64_t number;
    const union Code *label;
    Predicate *predicate;
    const Builtin *builtin;
} Code;

/* As a number, this word is even and not 0 in either byte order, which live sets rely on. */
static inline Code label_word(const Code *label) {
    Code word = {.number = 0};
    memcpy(&word, &label, sizeof(const Code *));
    return word;
}

enum { REGISTER_COUNT = 1 << 20, MAX_PREDICATE_ARITY = 1024 };

/* Registers and slots are written as offsets in bytes. That leaves the low bits of an `x` operand
 * free: a constant is odd, and a fresh variable has the second bit set. */
enum { CONSTANT_OPERAND = 1, FRESH_OPERAND = 2 };

/* A live set says which slots or registers hold terms that are still needed. An odd word holds
 * members 0 to 62 in its other bits. An even one points at a LargeSet. The live slots of a frame
 * are in the word before the address where its clause goes on. */
typedef struct {
    uint64_t first_word, word_count;
    uint64_t words[];
} LargeSet;
enum { SMALL_SET_LIMIT = 63, NO_FRAME = 0 };

/* No member is below the start, and none at or after the end. */
static inline size_t live_set_start(Code set) {
    return set.number & 1 ? 0 : ((const LargeSet *)set.label)->first_word * 64;
}
static inline size_t live_set_end(Code set) {
    if (!(set.number & 1))
        return live_set_start(set) + ((const LargeSet *)set.label)->word_count * 64;
    size_t end = 0;
    while (set.number >> 1 >> end)
        end++;
    return end;
}
static inline bool is_in_live_set(Code set, size_t member) {
    if (set.number & 1)
        return set.number >> 1 >> member & 1;
    const LargeSet *large = (const LargeSet *)set.label;
    return member / 64 >= large->first_word
           && large->words[member / 64 - large->first_word] >> member % 64 & 1;
}

/* A term to copy whole: its cells, with offsets for pointers, then the index of each pointer. */
typedef struct {
    uint64_t cell_count, pointer_count;
    Term cells[];
} Template;

/* The first operand of WAKE and COMMIT: whether a COMMIT is still to be done. */
typedef enum { OUTSIDE_GUARD, INSIDE_GUARD } Guard;

/* What HAS_TYPE tells apart: the tags, the kinds of box, and []. */
enum { FIRST_BOX_TYPE = 8, NIL_TYPE = 12 };

static inline unsigned type_of(Term term) {
    if (is_box(term))
        return FIRST_BOX_TYPE + box_kind(term);
    return term == ATOM_NIL ? NIL_TYPE : tag_of(term);
}

#endif
