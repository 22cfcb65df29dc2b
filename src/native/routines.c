/* routines.c: entering and leaving native code, calling C, backtracking and unifying.
 *
 * Each does what the emulator does for the same case, and leaves the machine as that would.
 */
#include "native/routines.h"
#include "machine/operands.h"

/* Pieces. */

void write_dispatch(const Shared *shared, Register code, Routine emulate) {
    Output *out = shared->out;
    cpu_move(out, in(SECOND), MEMBER(code, Code, action));
    cpu_operate(out, COMPARE, in(SECOND), FIELD(program.backend.edge));
    cpu_jump_if(out, shared->is_emulated, shared->targets[emulate]);
    cpu_operate_word(out, ADD, in(SECOND), JUMP_BYTES);
    cpu_jump_through(out, in(SECOND));
}

void write_note(Output *out) {
    cpu_move(out, FIELD(stack.attempt.trail_top), FIELD(heap.trail_top));
    cpu_move(out, FIELD(stack.attempt.boundary), FIELD(heap.boundary));
    cpu_move(out, FIELD(heap.boundary), in(TOP));
}

void write_trail(Output *out, Register variable) {
    Target done = new_target(out);
    cpu_operate(out, COMPARE, in(variable), FIELD(heap.boundary));
    cpu_jump_if(out, NOT_BELOW, done);
    cpu_move(out, in(SCRATCH), FIELD(heap.trail_top));
    cpu_move(out, at(SCRATCH, 0), in(variable));
    cpu_operate_word(out, ADD, in(SCRATCH), sizeof(Term));
    cpu_move(out, FIELD(heap.trail_top), in(SCRATCH));
    place_target(out, done);
}

void write_set_choice(Output *out, Register choice) {
    cpu_move(out, FIELD(stack.choice), in(choice));
    cpu_move(out, in(choice), MEMBER(choice, Choice, heap_top));
    cpu_operate(out, COMPARE, in(choice), FIELD(heap.floor));
    cpu_move_if(out, BELOW, choice, FIELD(heap.floor));
    cpu_move(out, FIELD(heap.boundary), in(choice));
}

void write_follow(Output *out, Register term) {
    cpu_move(out, in(SCRATCH), in(term));
    cpu_operate_word(out, AND, in(term), ~(Term)TAG_MASK);
    cpu_move(out, in(term), at(term, 0));
    cpu_operate(out, COMPARE, in(term), in(SCRATCH));
}

void write_tag_test(Output *out, Register term, Tag tag) {
    cpu_move_sum(out, SCRATCH, term, -(int64_t)tag);
    cpu_test(out, SCRATCH, TAG_MASK);
}

void write_immediate_test(Output *out, Register term) {
    cpu_move_sum(out, SCRATCH, term, -TAG_ATOM);
    cpu_test(out, SCRATCH, TAG_MASK & ~(TAG_ATOM ^ TAG_INTEGER));
}

/* Crossing over to C. */

static void begin_routine(Shared *shared, Routine routine) {
    cpu_align(shared->out, 16);
    place_target(shared->out, shared->targets[routine]);
}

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
    cpu_operate_word(out, ADD, in(FIRST), JUMP_BYTES);
    cpu_jump_through(out, in(FIRST));

    begin_routine(shared, ROUTINE_ENTER);
    cpu_move(out, in(FIRST), MEMBER(FIRST, Predicate, entry));
    write_dispatch(shared, FIRST, ROUTINE_EMULATE);

    begin_routine(shared, ROUTINE_RETURN);
    cpu_move(out, in(FIRST), in(CONTINUATION));
    place_target(out, shared->targets[ROUTINE_EMULATE]);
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

/* As is_only_counting in machine/attention.c, but one call early, as this one is not counted yet.
 */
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

static Verdict restore_other_registers(Machine *machine) {
    const Choice *choice = machine->stack.resumed;
    memcpy(machine->registers + HELD_REGISTERS, choice->registers + HELD_REGISTERS,
           (choice->count - HELD_REGISTERS) * sizeof(Term));
    return VERDICT_SUCCEEDS;
}

/* It is quicker to load every held register than to ask how many the choice point has. The others
 * get whatever lies above it on the stack, which no code reads. */
static void write_backtracking(Shared *shared) {
    Output *out = shared->out;
    Target many = new_target(out), restored = new_target(out);
    begin_routine(shared, ROUTINE_BACKTRACK);
    cpu_move(out, in(FIRST), FIELD(stack.choice));
    cpu_move(out, FIELD(stack.resumed), in(FIRST));
    write_undo(out, MEMBER(FIRST, Choice, trail_top));
    cpu_move(out, in(FRAME), MEMBER(FIRST, Choice, frame));
    cpu_move(out, in(CONTINUATION), MEMBER(FIRST, Choice, continuation));
    cpu_move(out, in(SECOND), MEMBER(FIRST, Choice, previous));
    write_set_choice(out, SECOND);
    for (size_t index = 0; index < HELD_REGISTERS; index++)
        cpu_move(out, register_place(index),
                 at(FIRST, (int64_t)(offsetof(Choice, registers) + index * sizeof(Term))));
    cpu_operate_word(out, COMPARE, MEMBER(FIRST, Choice, count), HELD_REGISTERS);
    cpu_jump_if(out, ABOVE, many);
    place_target(out, restored);
    cpu_move(out, in(FIRST), MEMBER(FIRST, Choice, alternative));
    write_dispatch(shared, FIRST, ROUTINE_EMULATE);

    begin_aside(out, many);
    cpu_move_word(out, in(SCRATCH), WORD_OF(restore_other_registers));
    cpu_call(out, shared->targets[ROUTINE_CALL_C]);
    cpu_move(out, in(FIRST), FIELD(stack.resumed));
    cpu_jump(out, restored);
    end_aside(out);

    begin_routine(shared, ROUTINE_NOTE);
    write_note(out);
    cpu_return(out);

    begin_routine(shared, ROUTINE_UNDO);
    write_undo(out, FIELD(stack.attempt.trail_top));
    cpu_move(out, FIELD(heap.boundary), FIELD(stack.attempt.boundary));
    cpu_return(out);
}

/* Unifying. */

static Verdict unify_in_c(Machine *machine, Term left, Term right) {
    return verdict_of(machine, unify_slowly(machine, left, right));
}

static void write_dereference(Output *out, Register term) {
    Target again = new_target(out), done = new_target(out);
    place_target(out, again);
    cpu_test(out, term, BOUND_BITS);
    cpu_jump_if(out, UNEQUAL, done);
    write_follow(out, term);
    cpu_jump_if(out, UNEQUAL, again);
    place_target(out, done);
}

static void write_verdict(Output *out, Verdict verdict) {
    cpu_move_word(out, in(FIRST), verdict);
    cpu_operate_word(out, COMPARE, in(FIRST), VERDICT_SUCCEEDS);
    cpu_return(out);
}

static void write_binding(Output *out, Target start, Register variable, Register value) {
    place_target(out, start);
    cpu_move(out, at(variable, 0), in(value));
    write_trail(out, variable);
    write_verdict(out, VERDICT_SUCCEEDS);
}

/* As the emulator's UNIFY. */
static void write_unification(Shared *shared) {
    Output *out = shared->out;
    Target bind_left = new_target(out), bind_right = new_target(out), same = new_target(out);
    Target left_is_no_variable = new_target(out), in_c = new_target(out);
    begin_routine(shared, ROUTINE_UNIFY);
    write_dereference(out, FIRST);
    write_dereference(out, SECOND);
    cpu_operate(out, COMPARE, in(FIRST), in(SECOND));
    cpu_jump_if(out, EQUAL, same);
    cpu_test(out, FIRST, TAG_MASK);
    cpu_jump_if(out, UNEQUAL, left_is_no_variable);
    cpu_test(out, SECOND, TAG_MASK);
    cpu_jump_if(out, UNEQUAL, bind_left);
    cpu_operate(out, COMPARE, in(SECOND), in(FIRST));
    cpu_jump_if(out, ABOVE, bind_right);
    write_binding(out, bind_left, FIRST, SECOND);
    write_binding(out, bind_right, SECOND, FIRST);

    place_target(out, left_is_no_variable);
    cpu_test(out, SECOND, TAG_MASK);
    cpu_jump_if(out, EQUAL, bind_right);
    write_immediate_test(out, FIRST);
    cpu_jump_if(out, UNEQUAL, in_c);
    cpu_test(out, SECOND, BOUND_BITS);
    cpu_jump_if(out, EQUAL, in_c);
    write_verdict(out, VERDICT_FAILS);

    place_target(out, same);
    write_verdict(out, VERDICT_SUCCEEDS);

    place_target(out, in_c);
    cpu_move_word(out, in(SCRATCH), WORD_OF(unify_in_c));
    cpu_jump(out, shared->targets[ROUTINE_CALL_C]);
}

void write_shared_routines(Shared *shared, uintptr_t native_action) {
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++)
        shared->targets[routine] = new_target(shared->out);
    begin_routine(shared, ROUTINE_DOORWAY);
    cpu_jump_far(shared->out, native_action);
    write_crossings(shared);
    write_counting_test(shared);
    write_backtracking(shared);
    write_unification(shared);
}
