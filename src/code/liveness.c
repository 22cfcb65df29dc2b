/* liveness.c: where each value is last needed, found in one pass from the end of a clause.
 *
 * A value is live where some path ahead reads it. Going backwards, a read makes it live and a write
 * ends that. The first read that the pass meets is the last to run, so there the value dies, and
 * its register is free for another. Read this from the bottom:
 *
 *     next(X, Y) :-                              live: v0 v1
 *         Z is X + 1,       ADD v2 v0 1          live: v1 v2      v0 dies
 *         q(Z, Y).          EXECUTE q/2 v2 v1    live: none       v1 and v2 die
 *
 * The pass also meets a call before the operations that compute its arguments. So it can tell the
 * ADD that v2 is wanted in the first register, and no MOVE is needed.
 */
#include "code/operation.h"

/* The register in which a call wants a value. It holds only back to the call before. */
typedef struct {
    uint32_t place;
    size_t call;
} Hint;

typedef struct {
    Routine *routine;
    Memory *memory;
    ValueSet live;
    Hint *hints;
    size_t call; /* Counts the calls passed. */
} Analysis;

static Range record_live(Analysis *analysis) {
    Routine *routine = analysis->routine;
    Range range = {routine->lists.count, analysis->live.count};
    for (size_t index = 0; index < range.count; index++)
        ARRAY_PUSH(analysis->memory, routine->lists, analysis->live.members[index]);
    return range;
}

/* A value that was not live yet dies in the operation in hand, whose deaths end `lists`. */
static void need(Analysis *analysis, Value value) {
    if (value_set_add(&analysis->live, value))
        ARRAY_PUSH(analysis->memory, analysis->routine->lists, value);
}

/* A label lies ahead, so the pass has been there and knows what is live at it. */
static void need_for_label(Analysis *analysis, Label label) {
    const Routine *routine = analysis->routine;
    if (label == FAIL_LABEL)
        return;
    Range range = routine->live[label - routine->first_label];
    for (size_t index = 0; index < range.count; index++)
        need(analysis, routine->lists.items[range.first + index]);
}

static void need_operand(Analysis *analysis, Operand operand) {
    if (operand.role == READS || operand.role == KEEPS)
        need(analysis, value_of(operand));
    else if (operand.role == BRANCHES || operand.role == KEEPS_BRANCH)
        need_for_label(analysis, label_of(operand));
}

static void note_hints(Analysis *analysis, const Operation *operation, const Operand *operands) {
    if (is_call(operation->opcode)) {
        size_t own = own_operand_count(operation->opcode);
        analysis->call++;
        for (size_t index = own; index < operation->operands.count; index++)
            if (operands[index].role == READS)
                analysis->hints[value_of(operands[index])] =
                    (Hint){(uint32_t)(index - own), analysis->call};
    } else if (operation->opcode == OP_MOVE) {
        /* A source that dies here is best computed where the target is wanted. */
        Value target = value_of(operands[0]), source = value_of(operands[1]);
        if (!value_set_has(&analysis->live, source))
            analysis->hints[source] = analysis->hints[target];
    }
}

static void note_write(Analysis *analysis, Operand *operand) {
    Hint hint = analysis->hints[value_of(*operand)];
    operand->is_unused = !value_set_remove(&analysis->live, value_of(*operand));
    operand->place = hint.call == analysis->call ? hint.place : NOWHERE;
}

static void pass_backwards(Analysis *analysis, Operation *operation) {
    Routine *routine = analysis->routine;
    Operand *operands = routine->operands.items + operation->operands.first;
    if (operation->opcode == PLACE_LABEL) {
        routine->live[label_of(operands[0]) - routine->first_label] = record_live(analysis);
        return;
    }
    if (ends_path(operation->opcode)) /* What follows it needs nothing from here. */
        while (analysis->live.count > 0)
            value_set_remove(&analysis->live, analysis->live.members[0]);
    for (size_t index = 0; index < operation->operands.count; index++)
        if (operands[index].role == WRITES || operands[index].role == CREATES)
            note_write(analysis, &operands[index]);
    note_hints(analysis, operation, operands);
    operation->deaths.first = routine->lists.count;
    for (size_t index = 0; index < operation->operands.count; index++)
        need_operand(analysis, operands[index]);
    operation->deaths.count = routine->lists.count - operation->deaths.first;
}

void find_liveness(Routine *routine) {
    Memory *memory = routine->assembler->memory;
    size_t label_count = routine->assembler->labels.count - routine->first_label;
    routine->live = scratch_allocate(memory, label_count, sizeof(Range));
    Analysis analysis = {.routine = routine,
                         .memory = memory,
                         .live = value_set_create(memory, routine->value_count),
                         .hints = scratch_allocate(memory, routine->value_count, sizeof(Hint)),
                         .call = 1}; /* So that a hint of zeros is out of date. */
    memset(analysis.hints, 0, routine->value_count * sizeof(Hint));
    for (size_t index = routine->operations.count; index-- > 0;)
        pass_backwards(&analysis, &routine->operations.items[index]);
    routine->live_on_entry = record_live(&analysis);
}
