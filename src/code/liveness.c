/* liveness.c: where each value is last needed, found in one pass from the end of a clause. */
#include "code/operation.h"

ValueSet value_set_create(Memory *memory, size_t value_count) {
    ValueSet set = {.members = scratch_allocate(memory, value_count, sizeof(Value)),
                    .places = scratch_allocate(memory, value_count, sizeof(uint32_t))};
    memset(set.places, 0xFF, value_count * sizeof(uint32_t));
    return set;
}

bool value_set_add(ValueSet *set, Value value) {
    if (set->places[value] != NOWHERE)
        return false;
    set->places[value] = (uint32_t)set->count;
    set->members[set->count++] = value;
    return true;
}

bool value_set_remove(ValueSet *set, Value value) {
    uint32_t place = set->places[value];
    if (place == NOWHERE)
        return false;
    Value last = set->members[--set->count];
    set->members[place] = last;
    set->places[last] = place;
    set->places[value] = NOWHERE;
    return true;
}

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

static void need(Analysis *analysis, Value value) {
    if (value_set_add(&analysis->live, value))
        ARRAY_PUSH(analysis->memory, analysis->routine->lists, value);
}

static void need_operand(Analysis *analysis, Operand operand) {
    const Routine *routine = analysis->routine;
    if (operand.role == READS || operand.role == KEEPS) {
        need(analysis, (Value)operand.word.number);
    } else if ((operand.role == BRANCHES || operand.role == KEEPS_BRANCH)
               && operand.word.number != FAIL_LABEL) {
        Range range = routine->live[operand.word.number - routine->first_label];
        for (size_t index = 0; index < range.count; index++)
            need(analysis, routine->lists.items[range.first + index]);
    }
}

static void note_hints(Analysis *analysis, const Operation *operation, const Operand *operands) {
    size_t own = own_operand_count(operation->opcode);
    analysis->call += own > 0;
    for (size_t index = own; own > 0 && index < operation->operands.count; index++)
        if (operands[index].role == READS)
            analysis->hints[operands[index].word.number] =
                (Hint){(uint32_t)(index - own), analysis->call};
    if (operation->opcode == OP_MOVE && analysis->live.places[operands[1].word.number] == NOWHERE)
        analysis->hints[operands[1].word.number] = analysis->hints[operands[0].word.number];
}

static void pass_backwards(Analysis *analysis, Operation *operation) {
    Routine *routine = analysis->routine;
    Operand *operands = routine->operands.items + operation->operands.first;
    if (operation->opcode == PLACE_LABEL) {
        routine->live[operands[0].word.number - routine->first_label] = record_live(analysis);
        return;
    }
    while (ends_path(operation->opcode) && analysis->live.count > 0)
        value_set_remove(&analysis->live, analysis->live.members[0]);
    for (size_t index = 0; index < operation->operands.count; index++) {
        Operand *operand = &operands[index];
        if (operand->role == WRITES || operand->role == CREATES) {
            Hint hint = analysis->hints[operand->word.number];
            operand->is_unused = !value_set_remove(&analysis->live, (Value)operand->word.number);
            operand->hint = hint.call == analysis->call ? hint.place : NOWHERE;
        }
    }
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
    Analysis analysis = {routine, memory, value_set_create(memory, routine->value_count),
                         scratch_allocate(memory, routine->value_count, sizeof(Hint)), 1};
    memset(analysis.hints, 0, routine->value_count * sizeof(Hint));
    for (size_t index = routine->operations.count; index-- > 0;)
        pass_backwards(&analysis, &routine->operations.items[index]);
    routine->live_on_entry = record_live(&analysis);
}
