/* lower.c: adding operations, and the few that every part of lowering needs.
 *
 * Binding an attributed variable schedules a goal, which every call and return checks for. Goals in
 * line have no such check, yet in freeze(X, Y = 1), X = a, var(Y) the test must see Y bound. So
 * lowering notes when something may have been scheduled, and puts a WAKE in front of the next
 * operation that could tell the difference.
 */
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

void unset_variables_since(Lowering *lowering, size_t set_count) {
    while (lowering->set_order.count > set_count)
        lowering->variables.items[lowering->set_order.items[--lowering->set_order.count]].is_set =
            false;
}

/* A WAKE in cold code seldom runs, so it does not count as the last one. */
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

/* The emulator relies on the WAKE: its live sets say what to keep if the built-in raises an error,
 * fills the heap or schedules a goal. */
void lower_builtin(Lowering *lowering, const Builtin *builtin, const Operand *arguments,
                   Label failure) {
    EMIT(lowering, OP_BUILTIN, (Operand){.role = WORD, .word.builtin = builtin},
         operand(BRANCHES, failure));
    add_operands(lowering, arguments, builtin->arity);
    note_site(lowering);
    emit_wake(lowering);
}

Detour plan_detour(Lowering *lowering) {
    Assembler *assembler = lowering->routine.assembler;
    Label start = new_label(assembler);
    return (Detour){start, new_label(assembler), lowering->may_have_pending};
}

/* The usual case may have given up on a variable that a woken goal is about to bind, so such goals
 * run first. Only the rare case pays for that. */
void begin_detour(Lowering *lowering, Detour detour) {
    EMIT(lowering, PASS_TO, operand(BRANCHES, detour.join));
    lowering->section = SECTION_COLD;
    EMIT(lowering, PLACE_LABEL, operand(WORD, detour.start));
    wake_if_needed(lowering);
}

/* The usual path ran no WAKE, so whatever was pending before the detour still is. */
void end_detour(Lowering *lowering, Detour detour) {
    EMIT(lowering, OP_JUMP, operand(BRANCHES, detour.join));
    lowering->section = SECTION_HOT;
    EMIT(lowering, PLACE_LABEL, operand(WORD, detour.join));
    lowering->may_have_pending = detour.may_have_pending;
}
