/* idioms.c: a few instructions each, for the routines and for blocks alike. */
#include "native/idioms.h"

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

void write_c_call(Output *out) {
    cpu_push(out, SCRATCH); /* In place of a routine's return address. */
    cpu_call_c(out);
    cpu_pop(out, SCRATCH);
}

void write_restoring(Output *out, size_t count) {
    for (size_t index = 0; index < count; index++)
        cpu_move(out, register_place(index),
                 at(FIRST, (int64_t)(offsetof(Choice, registers) + index * sizeof(Term))));
}

void write_pop(Output *out) {
    cpu_move(out, in(SCRATCH), FIELD(stack.choice));
    cpu_move(out, in(SCRATCH), MEMBER(SCRATCH, Choice, previous));
    write_set_choice(out, SCRATCH);
}

void write_stack_top(Output *out) {
    cpu_move(out, in(FIRST), FIELD(stack.choice));
    cpu_move(out, in(SCRATCH), in(FRAME));
    cpu_operate(out, COMPARE, in(FIRST), in(FRAME));
    cpu_move_if(out, BELOW, SCRATCH, in(FIRST));
}

void write_member(Output *out, size_t offset, Place source) {
    if (source.is_memory)
        cpu_move(out, in(FIRST), source);
    cpu_move(out, at(SCRATCH, (int64_t)offset), source.is_memory ? in(FIRST) : source);
}

void write_choice_point(Output *out, Place heap_top, Place trail_top) {
    cpu_move(out, FIELD(stack.choice), in(SCRATCH));
    write_member(out, offsetof(Choice, previous), in(FIRST));
    write_member(out, offsetof(Choice, frame), in(FRAME));
    write_member(out, offsetof(Choice, continuation), in(CONTINUATION));
    write_member(out, offsetof(Choice, heap_top), heap_top);
    write_member(out, offsetof(Choice, trail_top), trail_top);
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
