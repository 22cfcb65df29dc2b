/* operation.h: a clause between its two forms.
 *
 * Lowering (lower.h) turns terms into operations. These are instructions on as many numbered values
 * as it likes, so it never has to think about registers or frames. Allocation then finds each value
 * a register, saves it in the frame if it outlives a call, and writes the instructions:
 *
 *     p(X, Y) :-      v0 and v1 arrive        allocate; save y0 x0
 *         q(Y, Z),    CALL q/2 v1 new:v2      move x0 x1; put_variable x1; save y1 x1; call q/2
 *         r(X, Z).    EXECUTE r/2 v0 v2       load x0 y0; load x1 y1; deallocate; execute r/2
 *
 * Jumps only go forward, since a loop in Prolog is a call. So one pass from the end finds where
 * each value is needed, and one pass from the start places it.
 */
#ifndef HORNLET_OPERATION_H
#define HORNLET_OPERATION_H

#include "code/assembler.h"
#include "code/value_set.h"

/* What an operation does with an operand, which is all that liveness needs to know of it. */
typedef enum {
    READS,        /* A value. */
    WRITES,       /* A value, once everything has been read. */
    CREATES,      /* A value: an `x` operand for a fresh variable. */
    KEEPS,        /* Not emitted: the value must still be in its register. */
    CONSTANT,     /* An atom, a small integer or a functor. */
    WORD,         /* Anything else that is emitted as it is. */
    BRANCHES,     /* A label that the instruction may go to. */
    KEEPS_BRANCH, /* Not emitted: what is live at the label must still be in place. */
    DATA          /* The label of a template. */
} Role;

typedef struct {
    Role role;
    bool is_unused; /* Nothing reads what this writes. */
    /* Liveness suggests a register: the one in which the next call wants what this writes, or
     * NOWHERE. Allocation replaces that with the register that the operand gets. */
    uint32_t place;
    Code word;
} Operand;

static inline Value value_of(Operand operand) { return (Value)operand.word.number; }
static inline Label label_of(Operand operand) { return (Label)operand.word.number; }

/* Two operations that are no instructions. PLACE_LABEL marks a place. PASS_TO is a jump over cold
 * code, which costs nothing because that code moves to another section. */
enum { PLACE_LABEL = OPCODE_COUNT, PASS_TO };

/* A run of items in one of the arrays of a Routine. */
typedef struct {
    size_t first, count;
} Range;

typedef struct {
    int opcode;
    Section section;
    Range operands; /* A call's arguments follow its own operands. Live sets are left out. */
    Range deaths;   /* The values that are needed here and not afterwards. */
    Site site;      /* If its occurrence is not 0. */
} Operation;

/* The operations of one clause. */
typedef struct {
    Assembler *assembler;
    ARRAY(Operation) operations;
    ARRAY(Operand) operands;
    Value value_count;
    const Value *parameters; /* What the first registers hold on entry. */
    size_t parameter_count;
    Label first_label;
    ARRAY(Value) lists; /* What `deaths` and `live` are ranges of. */
    Range *live;        /* On entry to each label, from first_label on. */
    Range live_on_entry;
} Routine;

/* How many operands come before the arguments; 0 unless the opcode calls a predicate. */
static inline size_t own_operand_count(int opcode) {
    if (opcode == OP_CALL || opcode == OP_EXECUTE)
        return 1;
    return opcode == OP_CALL_GOAL || opcode == OP_EXECUTE_GOAL ? 2 : 0;
}

static inline bool is_call(int opcode) { return own_operand_count(opcode) > 0; }

/* Whether the next operation can be reached only through a label. */
static inline bool ends_path(int opcode) {
    return opcode == OP_EXECUTE || opcode == OP_EXECUTE_GOAL || opcode == OP_PROCEED
           || opcode == OP_FAIL || opcode == OP_JUMP || opcode == PASS_TO;
}

/* Fills in the deaths, the live ranges, the suggested places and is_unused. */
void find_liveness(Routine *routine);
void allocate_and_emit(Routine *routine);

#endif
