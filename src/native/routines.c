/* routines.c: entering and leaving native code, calling C, and backtracking.
 *
 * Each does what the emulator does for the same case, and leaves the machine as that would.
 */
#include "native/routines.h"
#include "code/decoder.h"
#include "native/walks.h"

void write_dispatch(const Shared *shared, Register code, int way_in, Routine emulate) {
    Output *out = shared->out;
    cpu_move(out, in(SECOND), MEMBER(code, Code, action));
    cpu_operate(out, COMPARE, in(SECOND), FIELD(program.backend.edge));
    cpu_jump_if(out, shared->is_emulated, shared->targets[emulate]);
    cpu_operate_word(out, ADD, in(SECOND), (uint64_t)way_in);
    cpu_jump_through(out, in(SECOND));
}

/* Crossing over to C. */

typedef enum { TO_MACHINE, FROM_MACHINE } Direction;

static void transfer(Output *out, Direction direction, Place stored, Register held) {
    if (direction == TO_MACHINE)
        cpu_move(out, stored, in(held));
    else
        cpu_move(out, in(held), stored);
}

static void transfer_state(Output *out, Direction direction, size_t first_register) {
    transfer(out, direction, FIELD(heap.top), TOP);
    transfer(out, direction, FIELD(stack.frame), FRAME);
    transfer(out, direction, FIELD(stack.continuation), CONTINUATION);
    transfer(out, direction, FIELD(inferences), INFERENCES);
    for (size_t index = first_register; index < HELD_REGISTERS; index++)
        transfer(out, direction, stored_register(index), held_register(index));
}

static void write_crossings(Shared *shared) {
    Output *out = shared->out;
    begin_routine(shared, ROUTINE_RUN);
    cpu_begin_function(out);
    transfer_state(out, FROM_MACHINE, 0);
    cpu_operate_word(out, ADD, in(FIRST), DOOR_FRONT);
    cpu_jump_through(out, in(FIRST));

    begin_routine(shared, ROUTINE_EMULATE);
    cpu_move_word(out, in(SCRATCH), OPCODE_COUNT);
    place_target(out, shared->targets[ROUTINE_HAND_BACK]);
    cpu_move(out, FIELD(program.backend.resumed_opcode), in(SCRATCH));
    transfer_state(out, TO_MACHINE, 0);
    cpu_end_function(out);

    begin_routine(shared, ROUTINE_CALL_C);
    transfer_state(out, TO_MACHINE, KEPT_BY_C);
    cpu_call_c(out);
    transfer_state(out, FROM_MACHINE, KEPT_BY_C);
    cpu_operate_word(out, COMPARE, in(FIRST), VERDICT_SUCCEEDS);
    cpu_return(out);
}

/* A built-in is called between these two, from its own place in the code. That way the processor
 * can foresee which it is. */

static Verdict finish_builtin(Machine *machine, uint64_t result) {
    scratch_release_all(&machine->heap.memory);
    if ((unsigned char)result) /* A bool fills only one byte. */
        return VERDICT_SUCCEEDS;
    return machine->heap.error == NO_TERM ? VERDICT_FAILS : VERDICT_NEEDS_EMULATOR;
}

static void write_around_builtins(const Shared *shared) {
    Output *out = shared->out;
    Target unusual = new_target(out), finished = new_target(out);
    begin_routine(shared, ROUTINE_BEFORE_BUILTIN);
    transfer_state(out, TO_MACHINE, KEPT_BY_C);
    cpu_move_sum(out, FIRST, MACHINE, offsetof(Machine, calls.arguments));
    cpu_return(out);

    begin_routine(shared, ROUTINE_AFTER_BUILTIN);
    cpu_move(out, in(SCRATCH), FIELD(heap.memory.scratch));
    cpu_operate(out, OR, in(SCRATCH), FIELD(heap.error));
    cpu_jump_if(out, UNEQUAL, unusual);
    cpu_operate_word(out, AND, in(FIRST), VERDICT_SUCCEEDS);
    place_target(out, finished);
    transfer_state(out, FROM_MACHINE, KEPT_BY_C);
    cpu_operate_word(out, COMPARE, in(FIRST), VERDICT_SUCCEEDS);
    cpu_return(out);

    place_target(out, unusual);
    cpu_move_word(out, in(SCRATCH), WORD_OF(finish_builtin));
    cpu_call_c(out);
    cpu_jump(out, finished);
}

/* Going on with an instruction that has no door. */

static const Code *search_in_c(Machine *machine, const Code *stub) {
    return start_search(machine, stub[operand_offset(0)].predicate);
}

static const Code *call_builtin_in_c(Machine *machine, const Code *stub) {
    return call_builtin(machine, stub[operand_offset(0)].predicate->builtin);
}

static const Code *retry_builtin_in_c(Machine *machine) {
    machine->inferences++;
    return retry_builtin(machine, machine->stack.resumed);
}

/* Where the emulator would only call C, it is quicker to do so from here. */
static void write_shortcut(const Shared *shared, uintptr_t action, uint64_t function) {
    cpu_operate_word(shared->out, COMPARE, in(SECOND), action);
    cpu_move_word(shared->out, in(SCRATCH), function);
    cpu_jump_if(shared->out, EQUAL, shared->targets[ROUTINE_LEAVE_TO_C]);
}

static void write_leaving_to_c(const Shared *shared) {
    Output *out = shared->out;
    Target other = new_target(out);
    begin_routine(shared, ROUTINE_LEAVE_TO_C);
    transfer_state(out, TO_MACHINE, 0);
    write_c_call(out);
    transfer_state(out, FROM_MACHINE, 0);
    cpu_move_sum(out, SCRATCH, MACHINE, offsetof(Machine, routines.proceed));
    cpu_operate(out, COMPARE, in(FIRST), in(SCRATCH));
    cpu_jump_if(out, UNEQUAL, other);
    cpu_operate(out, COMPARE, in(TOP), FIELD(heap.alarm));
    cpu_jump_if(out, ABOVE, shared->targets[ROUTINE_EMULATE]);
    write_dispatch(shared, CONTINUATION, DOOR_FRONT, ROUTINE_RETURN);

    place_target(out, other);
    cpu_move_sum(out, SCRATCH, MACHINE, offsetof(Machine, program.fail));
    cpu_operate(out, COMPARE, in(FIRST), in(SCRATCH));
    cpu_jump_if(out, EQUAL, shared->targets[ROUTINE_BACKTRACK]);
    write_dispatch(shared, FIRST, DOOR_FRONT, ROUTINE_EMULATE);
}

/* It gives the choice point back, for FIRST. */
static const Choice *restore_other_registers(Machine *machine, const Choice *choice) {
    for (size_t index = HELD_REGISTERS; index < choice->count; index++)
        machine->registers[index] = choice->registers[index];
    return choice;
}

/* It is quicker to load every held register than to ask how many the choice point has. The others
 * get whatever lies above it on the stack, which no code reads. */
static void write_restoring_any(const Shared *shared) {
    Output *out = shared->out;
    Target restored = new_target(out);
    write_restoring(out, HELD_REGISTERS);
    cpu_operate_word(out, COMPARE, MEMBER(FIRST, Choice, count), HELD_REGISTERS);
    cpu_jump_if(out, NOT_ABOVE, restored);
    cpu_move_word(out, in(SCRATCH), WORD_OF(restore_other_registers));
    cpu_call(out, shared->targets[ROUTINE_CALL_C]);
    place_target(out, restored);
}

static void write_doorless(const Shared *shared, const uintptr_t *actions) {
    Output *out = shared->out;
    begin_routine(shared, ROUTINE_RETURN);
    cpu_move(out, in(FIRST), in(CONTINUATION));
    cpu_jump(out, shared->targets[ROUTINE_EMULATE]);

    begin_routine(shared, ROUTINE_ENTER);
    cpu_move(out, in(FIRST), MEMBER(FIRST, Predicate, entry));
    cpu_move(out, in(SECOND), MEMBER(FIRST, Code, action));
    write_shortcut(shared, actions[OP_CALL_BUILTIN], WORD_OF(call_builtin_in_c));
    write_shortcut(shared, actions[OP_SEARCH], WORD_OF(search_in_c));
    write_dispatch(shared, FIRST, DOOR_FRONT, ROUTINE_EMULATE);

    begin_routine(shared, ROUTINE_POP_AND_GO_ON);
    write_restoring_any(shared);
    cpu_move(out, FIELD(stack.resumed), in(FIRST));
    write_pop(out);
    cpu_move(out, in(FIRST), MEMBER(FIRST, Choice, alternative));
    cpu_move(out, in(SECOND), MEMBER(FIRST, Code, action));
    write_shortcut(shared, actions[OP_RETRY_BUILTIN], WORD_OF(retry_builtin_in_c));
    write_shortcut(shared, actions[OP_RETRY_SEARCH], WORD_OF(resume_search));
    write_dispatch(shared, FIRST, DOOR_FRONT, ROUTINE_EMULATE);
}

/* As is_only_counting in machine/attention.c, but for a call that is not counted yet. */
static void write_counting_test(Shared *shared) {
    Output *out = shared->out;
    Target no = new_target(out);
    begin_routine(shared, ROUTINE_IS_COUNTING);
    cpu_operate(out, COMPARE, in(TOP), FIELD(budget.collect_at));
    cpu_jump_if(out, ABOVE, no);
    cpu_operate(out, COMPARE, in(INFERENCES), FIELD(limits.next_look));
    cpu_jump_if(out, NOT_BELOW, no);
    cpu_operate_word(out, COMPARE, FIELD(heap.alarm), WORD_OF(EACH_CALL));
    cpu_return(out);
    place_target(out, no);
    cpu_operate(out, COMPARE, in(MACHINE), in(TOP));
    cpu_return(out);
}

/* Backtracking. */

/* As undo_trail, down to the mark. It uses SECOND, and TOP for an old value. */
static void write_undo(Output *out, Place mark) {
    Target loop = new_target(out), assignment = new_target(out), next = new_target(out);
    Target done = new_target(out);
    cpu_move_word(out, FIELD(heap.pending_goals), ATOM_NIL);
    cpu_move(out, in(SECOND), FIELD(heap.trail_top));
    cpu_operate(out, COMPARE, in(SECOND), mark);
    cpu_jump_if(out, NOT_ABOVE, done);
    place_target(out, loop);
    cpu_operate_word(out, SUBTRACT, in(SECOND), sizeof(Term));
    cpu_move(out, in(SCRATCH), at(SECOND, 0));
    cpu_test(out, SCRATCH, TRAIL_ASSIGNMENT);
    cpu_jump_if(out, UNEQUAL, assignment);
    cpu_move(out, in(TOP), in(SCRATCH));
    place_target(out, next);
    cpu_operate_word(out, AND, in(SCRATCH), ~(Term)TAG_MASK);
    cpu_move(out, at(SCRATCH, 0), in(TOP));
    cpu_operate(out, COMPARE, in(SECOND), mark);
    cpu_jump_if(out, ABOVE, loop);
    cpu_move(out, FIELD(heap.trail_top), in(SECOND));
    place_target(out, done);
    cpu_move(out, in(TOP), FIELD(heap.boundary));

    begin_aside(out, assignment);
    cpu_operate_word(out, SUBTRACT, in(SECOND), sizeof(Term));
    cpu_move(out, in(TOP), at(SECOND, 0));
    cpu_jump(out, next);
    end_aside(out);
}

static void write_backtracking(Shared *shared) {
    Output *out = shared->out;
    begin_routine(shared, ROUTINE_POP_AND_BACKTRACK);
    write_pop(out);
    place_target(out, shared->targets[ROUTINE_BACKTRACK]);
    cpu_move(out, in(FIRST), FIELD(stack.choice));
    write_undo(out, MEMBER(FIRST, Choice, trail_top));
    cpu_move(out, in(FRAME), MEMBER(FIRST, Choice, frame));
    cpu_move(out, in(CONTINUATION), MEMBER(FIRST, Choice, continuation));
    cpu_move(out, in(SCRATCH), MEMBER(FIRST, Choice, alternative));
    write_dispatch(shared, SCRATCH, DOOR_BACK, ROUTINE_POP_AND_GO_ON);
}

static void write_attempts(Shared *shared) {
    Output *out = shared->out;
    begin_routine(shared, ROUTINE_NOTE);
    write_note(out);
    cpu_return(out);

    begin_routine(shared, ROUTINE_UNDO);
    write_undo(out, FIELD(stack.attempt.trail_top));
    cpu_move(out, FIELD(heap.boundary), FIELD(stack.attempt.boundary));
    cpu_return(out);
}

static void write_spent_choices(Shared *shared) {
    Output *out = shared->out;
    begin_routine(shared, ROUTINE_UNDO_SPENT);
    cpu_move(out, in(FIRST), FIELD(stack.choice));
    write_undo(out, MEMBER(FIRST, Choice, trail_top));
    cpu_return(out);

    begin_routine(shared, ROUTINE_POP);
    write_pop(out);
    cpu_return(out);

    begin_routine(shared, ROUTINE_POP_TO_ATTEMPT);
    cpu_move(out, in(SECOND), FIELD(stack.choice));
    cpu_move(out, FIELD(stack.attempt.alternative), MEMBER(SECOND, Choice, alternative));
    place_target(out, shared->targets[ROUTINE_POP_TO_NOTE]);
    cpu_move(out, in(SECOND), FIELD(stack.choice));
    cpu_move(out, FIELD(stack.attempt.trail_top), MEMBER(SECOND, Choice, trail_top));
    cpu_move(out, in(SECOND), FIELD(heap.boundary));
    write_pop(out);
    cpu_move(out, FIELD(stack.attempt.boundary), FIELD(heap.boundary));
    cpu_move(out, FIELD(heap.boundary), in(SECOND));
    cpu_return(out);

    Target done = new_target(out);
    begin_routine(shared, ROUTINE_PUSH_SPENT);
    write_stack_top(out);
    cpu_shift(out, SHIFT_LEFT, SECOND, TAG_BITS);
    cpu_operate(out, SUBTRACT, in(SCRATCH), in(SECOND));
    cpu_shift(out, SHIFT_UNSIGNED, SECOND, TAG_BITS);
    cpu_operate_word(out, SUBTRACT, in(SCRATCH), sizeof(Choice));
    cpu_operate(out, COMPARE, in(SCRATCH), FIELD(stack.alarm));
    cpu_jump_if(out, BELOW, done);
    cpu_move(out, MEMBER(SCRATCH, Choice, count), in(SECOND));
    write_choice_point(out, in(TOP), FIELD(heap.trail_top));
    cpu_move(out, FIELD(heap.boundary), in(TOP));
    place_target(out, done);
    cpu_return(out);
}

void write_shared_routines(Shared *shared, const uintptr_t *actions) {
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++)
        shared->targets[routine] = new_target(shared->out);
    begin_routine(shared, ROUTINE_DOORWAY);
    cpu_jump_far(shared->out, actions[OP_NATIVE]);
    write_crossings(shared);
    write_around_builtins(shared);
    write_leaving_to_c(shared);
    write_doorless(shared, actions);
    write_counting_test(shared);
    write_backtracking(shared);
    write_attempts(shared);
    write_spent_choices(shared);
    write_walks(shared);
}
