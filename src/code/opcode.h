/* opcode.h: the instruction set.
 *
 * An instruction is a word that says what to do, then one word for each operand. Most of them take
 * a term apart or build one, with its parts in registers. This is the second clause of append/3:
 *
 *     append([H|T], L, [H|R]) :-      get_list_ww x0 x3 x0     H goes to x3, and T to x0
 *         append(T, L, R).            get_list_rw x2 x3 x2     unify the head with H; R goes to x2
 *                                     execute append/3         L has not moved from x1
 *
 * The enumeration, the sizes, the emulator's dispatch table and the decoder (decoder.h) all come
 * from the one table below. Its sentences call the operands A, B, C and so on. Its letters:
 *
 *     r  a register to read       c  an atom or a small integer     l  a label
 *     w  a register to write      f  a functor                      p  a predicate
 *     s  a slot of the frame      n  a number                       b  a built-in
 *     R  the live registers       d  the bits of a float            t  a template
 *     S  the live slots
 *     x  either r or c; among a term's or a built-in's arguments, also w for a fresh variable
 *     *  one x for each argument of the functor or built-in
 *     +  a key and a label, as many times as the number before it says
 */
#ifndef HORNLET_OPCODE_H
#define HORNLET_OPCODE_H

#include "code/builtin_row.h"

// clang-format off
#define OPCODES(X)                                                                                 \
    /* Moving terms between registers and the frame. */                                            \
    X(MOVE, "wr",             "Copy register B to register A.")                                    \
    X(MOVE_2, "wrwr",         "Do two MOVEs, in order.")                                           \
    X(MOVE_3, "wrwrwr",       "Do three MOVEs, in order.")                                         \
    X(LOAD, "ws",             "Copy slot B of the frame to register A.")                           \
    X(LOAD_2, "wsws",         "Do two LOADs.")                                                     \
    X(LOAD_3, "wswsws",       "Do three LOADs.")                                                   \
    X(LOAD_4, "wswswsws",     "Do four LOADs.")                                                    \
    X(SAVE, "sr",             "Copy register B to slot A of the frame, where it outlives calls.")  \
    X(SAVE_2, "srsr",         "Do two SAVEs.")                                                     \
    X(SAVE_3, "srsrsr",       "Do three SAVEs.")                                                   \
    X(ALLOCATE, "n",          "Push a frame with A bytes of slots, and keep the continuation in "  \
                              "it.")                                                               \
    X(ALLOCATE_SAVE, "nsr",   "ALLOCATE, then SAVE.")                                              \
    X(ALLOCATE_SAVE_2, "nsrsr", "ALLOCATE, then do two SAVEs.")                                    \
    X(ALLOCATE_SAVE_3, "nsrsrsr", "ALLOCATE, then do three SAVEs.")                                \
    X(ALLOCATE_SAVE_4, "nsrsrsrsr", "ALLOCATE, then do four SAVEs.")                               \
    X(DEALLOCATE, "",         "Leave the frame, and take the continuation back out of it.")        \
                                                                                                   \
    /* Building terms. */                                                                          \
    X(PUT_CONSTANT, "wc",     "Set A to the constant B.")                                          \
    X(PUT_VARIABLE, "w",      "Set A to a new variable on the heap.")                              \
    X(PUT_VARIABLE_SAVE, "wsr", "PUT_VARIABLE, then SAVE.")                                        \
    X(PUT_LIST, "wxx",        "Set A to a new list cell [B|C].")                                   \
    X(PUT_STRUCTURE, "wf*",   "Set A to a new structure with functor B and these arguments.")      \
    X(PUT_TEMPLATE, "wt",     "Set A to a copy of template B, made at the top of the heap.")       \
    X(FETCH, "wn",            "Set A to the template's variable that is B cells below the heap "   \
                              "top.")                                                              \
    X(FILL, "rn",             "Bind the template's variable that is B cells below the heap top "   \
                              "to A.")                                                             \
    X(QUALIFY, "wrcn",        "Set A to B as a meta-argument from module C. D is a "               \
                              "Qualification.")                                                    \
    X(PUT_FLOAT, "wd",        "Set A to a new box that holds the float B.")                        \
                                                                                                   \
    /* Unifying. These backtrack on a mismatch. Given a variable, they build the term and bind     \
     * it. */                                                                                      \
    X(GET_CONSTANT, "rc",     "Unify A with the constant B.")                                      \
    X(GET_VALUE, "rr",        "Unify A with B.")                                                   \
    X(GET_LIST_WW, "rww",     "Match A to a list cell. Put its head in B and its tail in C.")      \
    X(GET_LIST_RW, "rrw",     "Match A to a list cell. Unify its head with B; put its tail in C.") \
    X(GET_LIST_WR, "rwr",     "Match A to a list cell. Put its head in B; unify its tail with C.") \
    X(GET_LIST_RR, "rrr",     "Unify A with [B|C].")                                               \
    X(GET_PAIR, "rfww",       "Match A to functor B, of arity 2. Put its arguments in C and D.")   \
    X(GET_STRUCTURE, "rf*",   "Match A to functor B. Take the fresh arguments out; unify the "     \
                              "rest.")                                                             \
                                                                                                   \
    /* Arithmetic, on numbers only. For any other term, or on an error, these go to the label. */  \
    X(ADD, "wrrl",            "Set A to B + C.")                                                   \
    X(ADD_CONSTANT, "wrcl",   "Set A to B + C, where C is a small integer.")                       \
    X(SUBTRACT, "wrrl",       "Set A to B - C.")                                                   \
    X(MULTIPLY, "wxxl",       "Set A to B * C.")                                                   \
    X(DIVIDE, "wxxl",         "Set A to B // C.")                                                  \
    X(MODULO, "wxxl",         "Set A to B mod C.")                                                 \
    X(BIT_AND, "wxxl",        "Set A to the bits that both B and C have.")                         \
    X(BIT_OR, "wxxl",         "Set A to the bits that either B or C has.")                         \
    X(SHIFT_LEFT, "wxxl",     "Set A to B << C.")                                                  \
    X(SHIFT_RIGHT, "wxxl",    "Set A to B >> C.")                                                  \
    X(MINIMUM, "wxxl",        "Set A to the lesser of B and C.")                                   \
    X(MAXIMUM, "wxxl",        "Set A to the greater of B and C.")                                  \
    X(ABSOLUTE, "wxxl",       "Set A to abs(B). C repeats B, so that all of these have one "       \
                              "shape.")                                                            \
    X(SIGN, "wxxl",           "Set A to sign(B). C repeats B.")                                    \
    X(FUNCTION, "wxxlf",      "Set A to function E of B and C. C repeats B if E has arity 1.")     \
                                                                                                   \
    /* Inspecting terms. A comparison goes to its last label unless both sides are numbers. */     \
    X(ARGUMENT, "wxrl",       "Set A to argument number B of C. Go to D if there is no such "      \
                              "thing.")                                                            \
    X(LESS, "rrll",           "Go to C unless A < B.")                                             \
    X(AT_MOST, "rrll",        "Go to C unless A =< B.")                                            \
    X(EQUAL, "rrll",          "Go to C unless A and B are equal numbers.")                         \
    X(UNEQUAL, "rrll",        "Go to C if A and B are equal numbers.")                             \
    X(LESS_CONSTANT, "rcll",  "Go to C unless A is less than the small integer B.")                \
    X(AT_MOST_CONSTANT, "rcll", "Go to C unless A is at most the small integer B.")                \
    X(EQUAL_CONSTANT, "rcll", "Go to C unless A equals the small integer B.")                      \
    X(UNEQUAL_CONSTANT, "rcll", "Go to C if A equals the small integer B.")                        \
    X(GREATER_CONSTANT, "rcll", "Go to C unless A is greater than the small integer B.")           \
    X(AT_LEAST_CONSTANT, "rcll", "Go to C unless A is at least the small integer B.")              \
    X(HAS_TYPE, "rnl",        "Go to C unless B has the bit for the type of A (see type_of).")     \
    X(IDENTICAL, "rxl",       "Go to C unless A == B.")                                            \
    X(NOT_IDENTICAL, "rxl",   "Go to C if A == B.")                                                \
    X(NOT_UNIFIABLE, "rx",    "Backtrack if A and B unify. If that is up to a woken goal, "        \
                              "schedule a goal that finds out.")                                   \
                                                                                                   \
    /* Calling and returning. A predicate takes its arguments in the first registers. */           \
    X(CALL, "pS",             "Run predicate A, then go on after this instruction with slots B.")  \
    X(EXECUTE, "p",           "Jump to predicate A as the last goal: it returns to our caller.")   \
    X(PROCEED, "",            "Succeed: go to the continuation, which is the caller's next goal.") \
    X(CALL_GOAL, "ncS",       "CALL the goal in register 0, with A more arguments, in module B.")  \
    X(EXECUTE_GOAL, "nc",     "EXECUTE the goal in register 0, with A more arguments, in module "  \
                              "B.")                                                                \
    X(DEALLOCATE_EXECUTE, "p", "DEALLOCATE, then EXECUTE.")                                        \
    X(DEALLOCATE_PROCEED, "", "DEALLOCATE, then PROCEED.")                                         \
    X(BUILTIN, "bl*",         "Run built-in A in line, and go to B if it fails. A WAKE follows.")  \
    X(WAKE, "nRS",            "If the machine wants attention, attend to it and keep registers "   \
                              "B and slots C. A is a Guard.")                                      \
    X(JUMP, "l",              "Go to A.")                                                          \
    X(FAIL, "",               "Backtrack to the noted alternative, or else the newest choice "     \
                              "point.")                                                            \
    X(GET_LIST_RW_EXECUTE, "rrwp", "GET_LIST_RW, then EXECUTE: the loop of append/3.")             \
    X(PUT_VARIABLE_SAVE_CALL, "wsrpS", "PUT_VARIABLE, SAVE, then CALL.")                           \
                                                                                                   \
    /* Choosing a clause. Each but the last goes to B if A is a variable, and to C if no case      \
     * fits. */                                                                                    \
    X(SWITCH_LIST, "rllll",   "Go to D if A is [], and to E if it is a list cell.")                \
    X(SWITCH_OPEN_LIST, "rllllww",                                                                 \
                              "As SWITCH_LIST, and put a cell's head in F and its tail in G.")     \
    X(SWITCH_KEY, "rlln+",    "Go to the label for the key of A (key.h), in a row of D entries.")  \
    X(SWITCH_HASH, "rlln+",   "Go to the label for the key of A, in a hash table of D entries.")   \
    X(SWITCH_ORDER, "rxllll", "Go to D, E or F if A is less than, equal to or greater than B. "    \
                              "Go to C unless both are small integers.")                           \
                                                                                                   \
    /* Alternatives, and cutting them. To note an alternative is cheaper than a choice point. */   \
    X(TRY, "ll",              "Note B as the alternative, and go to the clause at A.")             \
    X(TRY_DEEP, "lln",        "Push a choice point that keeps C registers for B, and go to A.")    \
    X(ATTEMPT, "l",           "Note A as the alternative to the condition that follows.")          \
    X(NECK, "n",              "Turn the noted alternative, if any, into a choice point that "      \
                              "keeps A registers.")                                                \
    X(NECK_PROCEED, "n",      "NECK, then PROCEED.")                                               \
    X(COMMIT, "nRS",          "WAKE, then forget the noted alternative: the cut after a guard.")   \
    X(CHOICE, "lS",           "Push a choice point for the branch at A, which needs slots B.")     \
    X(GET_LEVEL, "w",         "Set A to the newest choice point, for a later cut to go back to.")  \
    X(CUT, "r",               "Remove every choice point that is newer than A.")                   \
    X(SOFT_CUT, "r",          "Disable the choice point A alone, and keep the newer ones.")        \
                                                                                                   \
    /* What a predicate does when it has no code of its own, and the machine's own routines. */    \
    X(PREPARE, "p",           "Find out how to run predicate A, compiling it if need be, and "     \
                              "run it.")                                                           \
    X(SEARCH, "p",            "Run predicate A by searching its clauses (cursor.h).")              \
    X(CALL_BUILTIN, "p",      "Run the C function of predicate A as a call, and then return.")     \
    X(RETRY_SEARCH, "",       "After backtracking, go on to the next clause of a search.")         \
    X(RETRY_BUILTIN, "",      "After backtracking, ask a built-in for its next answer.")           \
    X(RESUME, "",             "Go back into the code that was suspended to run woken goals.")      \
    X(RECOVER, "b",           "After native code has run built-in A, deal with its error.")        \
    X(COUNT, "",              "Count a call of this block, and run the instruction that this "     \
                              "stands in for (backend.h).")                                        \
    X(NATIVE, "",             "Where a door leads: run native code from here (backend.h).")        \
    X(STOP, "n",              "Leave the emulator, with the result A.")

/* Two instructions in a row that the assembler writes as one, with the operands of both.
 * That saves a dispatch, which costs more than the work of a simple instruction. */
#define FUSIONS(X)                                                                                 \
    X(MOVE, MOVE, MOVE_2) X(MOVE_2, MOVE, MOVE_3)                                                  \
    X(LOAD, LOAD, LOAD_2) X(LOAD_2, LOAD, LOAD_3) X(LOAD_3, LOAD, LOAD_4)                          \
    X(SAVE, SAVE, SAVE_2) X(SAVE_2, SAVE, SAVE_3)                                                  \
    X(ALLOCATE, SAVE, ALLOCATE_SAVE) X(ALLOCATE_SAVE, SAVE, ALLOCATE_SAVE_2)                       \
    X(ALLOCATE_SAVE_2, SAVE, ALLOCATE_SAVE_3) X(ALLOCATE_SAVE_3, SAVE, ALLOCATE_SAVE_4)            \
    X(PUT_VARIABLE, SAVE, PUT_VARIABLE_SAVE) X(NECK, PROCEED, NECK_PROCEED)                        \
    X(GET_LIST_RW, EXECUTE, GET_LIST_RW_EXECUTE) X(PUT_VARIABLE_SAVE, CALL, PUT_VARIABLE_SAVE_CALL) \
    X(DEALLOCATE, EXECUTE, DEALLOCATE_EXECUTE) X(DEALLOCATE, PROCEED, DEALLOCATE_PROCEED)

/* The arithmetic functions that have an instruction of their own: that, their name and arity. */
#define FUNCTION_OPCODES(X)                                                                        \
    X(ADD, PLUS, 2) X(SUBTRACT, MINUS, 2) X(MULTIPLY, TIMES, 2) X(DIVIDE, DIVIDE, 2)               \
    X(MODULO, MOD, 2) X(BIT_AND, BIT_AND, 2) X(BIT_OR, BIT_OR, 2) X(SHIFT_LEFT, SHIFT_LEFT, 2)     \
    X(SHIFT_RIGHT, SHIFT_RIGHT, 2) X(MINIMUM, MIN, 2) X(MAXIMUM, MAX, 2) X(ABSOLUTE, ABS, 1)       \
    X(SIGN, SIGN, 1)
// clang-format on

#define AS_OPCODE(name, operands, sentence) OP_##name,
#define AS_SIZE(name, operands, sentence) SIZE_##name = sizeof(operands),
typedef enum { OPCODES(AS_OPCODE) OPCODE_COUNT } Opcode;
enum { OPCODES(AS_SIZE) }; /* In words. A `*` or `+` counts as one. */

/* What an instruction computes, or NO_TERM if its opcode does not tell. */
static inline Functor function_of_opcode(Opcode opcode) {
#define AS_FUNCTION_CASE(opcode, name, arity) \
    case OP_##opcode: return FUNCTOR(ATOM_##name, arity);
    switch (opcode == OP_ADD_CONSTANT ? OP_ADD : opcode) {
        FUNCTION_OPCODES(AS_FUNCTION_CASE)
    default: return NO_TERM;
    }
}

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

/* The operands of WAKE and COMMIT. The first says whether a COMMIT is still to be done. */
enum { WAKE_GUARD = 1, WAKE_LIVE_REGISTERS, WAKE_LIVE_SLOTS };
typedef enum { OUTSIDE_GUARD, INSIDE_GUARD } Guard;

/* What HAS_TYPE tells apart: the tags, the kinds of box, and []. */
enum { FIRST_BOX_TYPE = 8, NIL_TYPE = FIRST_BOX_TYPE + BOX_FRACTION + 1 };

static inline unsigned type_of(Term term) {
    if (is_box(term))
        return FIRST_BOX_TYPE + box_kind(term);
    return term == ATOM_NIL ? NIL_TYPE : tag_of(term);
}

#endif
