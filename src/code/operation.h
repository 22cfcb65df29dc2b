/* operation.h: a clause between its two forms.
 *
 * Lowering turns terms into operations: instructions on as many numbered values as it likes, with
 * jumps that only go forward. Allocation then finds each value a register, saves it in the frame
 * if it outlives a call, and writes the instructions.
 */
#ifndef HORNLET_OPERATION_H
#define HORNLET_OPERATION_H

#include "code/assembler.h"

typedef uint32_t Value;
#define NOWHERE UINT32_MAX

typedef enum {
    READS,
    WRITES,
    CREATES,  /* An `x` operand for a fresh variable. */
    KEEPS,    /* Not an operand: the value must still be in its register. */
    CONSTANT, /* An atom, a small integer or a functor. */
    WORD,
    BRANCHES,     /* A label that the instruction may go to. */
    KEEPS_BRANCH, /* Not an operand: what is live at the label must still be in place. */
    DATA          /* The label of a template. */
} Role;

typedef struct {
    Role role;
    bool is_unused; /* Nothing reads what this writes. */
    uint32_t hint;  /* The register in which the next call wants what this writes. */
    Code word;
} Operand;

/* Beside the opcodes: a label, and a jump to a label that only cold code comes before. */
enum { PLACE_LABEL = OPCODE_COUNT, PASS_TO };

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

static inline bool ends_path(int opcode) {
    return opcode == OP_EXECUTE || opcode == OP_EXECUTE_GOAL || opcode == OP_PROCEED
           || opcode == OP_FAIL || opcode == OP_JUMP || opcode == PASS_TO;
}

/* A set of values that can be listed and emptied in time proportional to its size. */
typedef struct {
    Value *members;
    uint32_t *places; /* Of each value among the members, or NOWHERE. */
    size_t count;
} ValueSet;

ValueSet value_set_create(Memory *memory, size_t value_count);
bool value_set_add(ValueSet *set, Value value);    /* Whether it was absent. */
bool value_set_remove(ValueSet *set, Value value); /* Whether it was present. */

/* Fills in the deaths, the live ranges, the hints and is_unused. */
void find_liveness(Routine *routine);
void allocate_and_emit(Routine *routine);

#endif
