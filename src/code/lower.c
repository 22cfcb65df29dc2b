/* lower.c: adding operations, and the few that every part of lowering needs. */
#include "code/lower.h"

void add_operands(Lowering *lowering, const Operand *operands, size_t count) {
    Routine *routine = &lowering->routine;
    for (size_t index = 0; index < count; index++)
        ARRAY_PUSH(lowering->memory, routine->operands, operands[index]);
    routine->operations.items[routine->operations.count - 1].operands.count += count;
}

void add_operation(Lowering *lowering, int opcode, const Operand *operands, size_t count) {
    Routine *routine = &lowering->routine;
    ARRAY_PUSH(lowering->memory, routine->operations,
               (Operation){.opcode = opcode,
                           .section = lowering->section,
                           .operands.first = routine->operands.count});
    add_operands(lowering, operands, count);
}

void set_variable(Lowering *lowering, Value variable) {
    lowering->variables.items[variable].is_set = true;
    ARRAY_PUSH(lowering->memory, lowering->set_order, variable);
}

void emit_wake(Lowering *lowering) {
    EMIT(lowering, OP_WAKE, operand(WORD, lowering->guard));
    lowering->may_have_pending = false;
    if (lowering->section == SECTION_HOT)
        lowering->last_wake = lowering->routine.operations.count;
}

void wake_if_needed(Lowering *lowering) {
    if (lowering->may_have_pending)
        emit_wake(lowering);
}

void note_site(Lowering *lowering) {
    lowering->routine.operations.items[lowering->routine.operations.count - 1].site =
        lowering->site;
}

void lower_builtin(Lowering *lowering, const Builtin *builtin, const Operand *arguments,
                   Label failure) {
    EMIT(lowering, OP_BUILTIN, (Operand){.role = WORD, .word.builtin = builtin},
         operand(BRANCHES, failure));
    add_operands(lowering, arguments, builtin->arity);
    note_site(lowering);
    emit_wake(lowering);
}
