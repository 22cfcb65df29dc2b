/* stack.c: choice points made from C, and the built-ins that leave them. */
#include "machine/engine.h"
#include <assert.h>

void stack_alarm_passed(Machine *machine, uintptr_t top) {
    if (top < machine->stack_floor)
        memory_exhausted(&machine->heap.memory);
    request_attention(&machine->heap);
}

void *stack_allocate(Machine *machine, size_t bytes) {
    assert(bytes % sizeof(Term) == 0); /* See CELL_ALIGNED. */
    uintptr_t top = stack_top(machine, machine->frame) - bytes;
    if (UNLIKELY(top < machine->stack_alarm))
        stack_alarm_passed(machine, top);
    return (void *)top;
}

Choice *push_choice(Machine *machine, const Code *alternative, const Term *registers, size_t count,
                    size_t extra_bytes) {
    Heap *heap = &machine->heap;
    Choice *choice = stack_allocate(machine, sizeof(Choice) + count * sizeof(Term) + extra_bytes);
    *choice = (Choice){machine->choice, alternative,     machine->frame, machine->continuation,
                       heap->top,       heap->trail_top, count};
    for (size_t index = 0; index < count; index++)
        choice->registers[index] = registers[index];
    heap->boundary = heap->top;
    return machine->choice = choice;
}

void cut_to(Machine *machine, Choice *level) {
    if (machine->watched < level)
        release_watched(machine, level);
    set_choice(machine, level);
}

typedef struct {
    CELL_ALIGNED BuiltinFunction *function;
    const Builtin *builtin;
} Retry;

void push_alternative(Machine *machine, BuiltinFunction *retry, const Term *state, size_t count) {
    Choice *choice =
        push_choice(machine, machine->routines.retry_builtin, state, count, sizeof(Retry));
    *(Retry *)(choice->registers + count) = (Retry){retry, machine->builtin};
}

const Code *call_builtin(Machine *machine, const Builtin *builtin) {
    machine->builtin = builtin;
    for (size_t index = 0; index < builtin->arity; index++)
        machine->arguments[index] = dereference(machine->registers[index]);
    bool succeeded = builtin->function(machine, machine->arguments);
    scratch_release_all(&machine->heap.memory);
    return succeeded ? machine->routines.proceed : throw_from_builtin(machine, builtin, NULL);
}

const Code *retry_builtin(Machine *machine, const Choice *choice) {
    Retry retry = *(const Retry *)(choice->registers + choice->count);
    machine->builtin = retry.builtin;
    for (size_t index = 0; index < choice->count; index++)
        machine->registers[index] = dereference(machine->registers[index]);
    bool succeeded = retry.function(machine, machine->registers);
    scratch_release_all(&machine->heap.memory);
    return succeeded ? machine->routines.proceed : throw_pending(machine);
}
