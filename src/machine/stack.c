/* stack.c: making frames and choice points from C. The emulator has quicker copies of these. */
#include "machine/engine.h"
#include <assert.h>

void stack_alarm_passed(Machine *machine, uintptr_t top) {
    if (top < machine->stack.floor)
        memory_exhausted(&machine->heap.memory);
    request_attention(&machine->heap);
}

/* Nothing is reserved: the room is taken once the frame or the choice point is made the newest. */
void *stack_allocate(Machine *machine, size_t bytes) {
    assert(bytes % sizeof(Term) == 0); /* See CELL_ALIGNED. */
    uintptr_t top = stack_top(&machine->stack) - bytes;
    if (UNLIKELY(top < machine->stack.alarm))
        stack_alarm_passed(machine, top);
    return (void *)top;
}

Choice *push_choice(Machine *machine, const Code *alternative, const Term *registers, size_t count,
                    size_t extra_bytes) {
    Heap *heap = &machine->heap;
    Stack *stack = &machine->stack;
    Choice *choice = stack_allocate(machine, sizeof(Choice) + count * sizeof(Term) + extra_bytes);
    *choice = (Choice){stack->choice, alternative,     stack->frame, stack->continuation,
                       heap->top,     heap->trail_top, count};
    for (size_t index = 0; index < count; index++)
        choice->registers[index] = registers[index];
    heap->boundary = heap->top; /* Every cell that exists is now older than a choice point. */
    return stack->choice = choice;
}
