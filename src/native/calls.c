/* calls.c: frames, calls and returns, and the built-ins that run in line.
 *
 * A continuation is still an address in the bytecode, as the collector and backtraces expect. The
 * instruction there has a door, and a return jumps to the native code behind that.
 */
#include "native/translator.h"

Line *translate_frame(Translator *translator) {
    Output *out = translator->out;
    if (translator->line->instruction.opcode == OP_ALLOCATE) {
        push_on_stack(translator, sizeof(Frame) + operand(translator, 0).number);
        cpu_move(out, MEMBER(SCRATCH, Frame, previous), in(FRAME));
        cpu_move(out, MEMBER(SCRATCH, Frame, continuation), in(CONTINUATION));
        cpu_move(out, in(FRAME), in(SCRATCH));
    } else {
        pop_spent_choice(translator);
        cpu_move(out, in(CONTINUATION), MEMBER(FRAME, Frame, continuation));
        cpu_move(out, in(FRAME), MEMBER(FRAME, Frame, previous));
    }
    return next_line(translator);
}

static void check_alarm(Translator *translator) {
    Output *out = translator->out;
    Target passed = new_target(out), back = new_target(out), exit = hand_back_target(translator);
    cpu_operate(out, COMPARE, in(TOP), FIELD(heap.alarm));
    cpu_jump_if(out, ABOVE, passed);
    place_target(out, back);

    begin_aside(out, passed);
    cpu_call(out, routine(translator, ROUTINE_IS_COUNTING));
    cpu_jump_if(out, EQUAL, back);
    cpu_jump(out, exit);
    end_aside(out);
}

static void set_continuation(Translator *translator) {
    open_door(translator, next_line(translator), NONE_SPENT);
    cpu_move_word(translator->out, in(CONTINUATION),
                  WORD_OF(next_line(translator)->instruction.start));
}

/* As the emulator's EXECUTE_GOAL. */
static const Code *enter_goal(Machine *machine, const Code *call) {
    const Predicate *callee =
        spread_goal(machine, call[operand_offset(0)].number, call[operand_offset(1)].term);
    if (!callee)
        return throw_from_goal(machine, call);
    machine->inferences++;
    return (uintptr_t)machine->heap.top > (uintptr_t)machine->heap.alarm
               ? attend_call(machine, callee)
               : callee->entry;
}

Line *translate_goal_call(Translator *translator) {
    Output *out = translator->out;
    pop_spent_choice(translator);
    if (translator->line->instruction.opcode == OP_CALL_GOAL)
        set_continuation(translator);
    cpu_move_word(out, in(FIRST), WORD_OF(translator->line->instruction.start));
    cpu_move_word(out, in(SCRATCH), WORD_OF(enter_goal));
    cpu_jump(out, routine(translator, ROUTINE_LEAVE_TO_C));
    return NULL;
}

/* A recursive call goes to a version of the first line, and so keeps what is known. */
Line *translate_call(Translator *translator) {
    Output *out = translator->out;
    Opcode opcode = translator->line->instruction.opcode;
    Predicate *callee = operand(translator, 0).predicate;
    if (opcode == OP_CALL || !is_self_call(translator->lines.block, callee))
        pop_spent_choice(translator);
    check_alarm(translator);
    if (opcode == OP_CALL)
        set_continuation(translator);
    cpu_operate_word(out, ADD, in(INFERENCES), 1);
    if (is_self_call(translator->lines.block, callee))
        return &translator->lines.items[0];
    if (!callee->native_entry)
        callee->native_entry = address_of(out, routine(translator, ROUTINE_ENTER), 0);
    cpu_move_word(out, in(FIRST), WORD_OF(callee));
    cpu_jump_through(out, MEMBER(FIRST, Predicate, native_entry));
    return NULL;
}

Line *translate_proceed(Translator *translator) {
    pop_spent_choice(translator);
    check_alarm(translator);
    write_dispatch(&translator->shared, CONTINUATION, DOOR_FRONT, ROUTINE_RETURN);
    return NULL;
}

/* Built-ins. */

static void pass_argument(Translator *translator, DecodedOperand argument, size_t index) {
    Output *out = translator->out;
    Place place = at(MACHINE, (int64_t)(offsetof(Machine, calls.arguments) + index * sizeof(Term)));
    if (argument.kind == OPERAND_FRESH) {
        cpu_move(out, at(TOP, 0), in(TOP));
        cpu_move(out, place, in(TOP));
        set_register(translator, argument.index, TOP, 0, FRESH);
        cpu_operate_word(out, ADD, in(TOP), sizeof(Term));
    } else {
        Value value = fetch(translator, argument, FIRST);
        dereference_value(translator, &value);
        move_value(translator, place, value);
    }
}

Line *translate_builtin(Translator *translator) {
    enum { ROW, IF_FAILS, ARGUMENTS };
    const Builtin *builtin = operand(translator, ROW).builtin;
    prepare_for_change(translator);
    for (size_t index = 0; index < builtin->arity; index++)
        pass_argument(translator, operand(translator, ARGUMENTS + index), index);
    cpu_call(translator->out, routine(translator, ROUTINE_BEFORE_BUILTIN));
    cpu_move_word(translator->out, in(SCRATCH), WORD_OF(builtin->function));
    write_c_call(translator->out);
    cpu_call(translator->out, routine(translator, ROUTINE_AFTER_BUILTIN));
    forget_variables(&translator->known);
    act_on_verdict(translator, label_target(translator, operand(translator, IF_FAILS).label, USUAL),
                   hand_back_as(translator, translator->line->instruction.start, OP_RECOVER));
    return next_line(translator);
}

/* Only a built-in can have woken a goal. Otherwise the next call will do to look at the alarm,
 * unless the code before that could fill the heap. */
Line *translate_wake(Translator *translator) {
    enum { SHORT_BLOCK = 1000 };
    const Line *line = translator->line;
    if ((line > translator->lines.items && line[-1].instruction.opcode == OP_BUILTIN)
        || translator->lines.count > SHORT_BLOCK)
        check_alarm(translator);
    return next_line(translator);
}
