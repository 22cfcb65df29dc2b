/* builtin_call.c: calling a built-in as a predicate, and coming back to it for more answers.
 *
 * Most built-ins run in line, in the instruction BUILTIN. One that may leave a choice point cannot:
 * the choice point needs a continuation to return to, and only a real call makes one.
 */
#include "machine/engine.h"
#include "term/errors.h"

/* It follows the saved terms in the choice point. */
typedef struct {
    CELL_ALIGNED BuiltinFunction *function;
    const Builtin *builtin;
} Retry;

void push_alternative(Machine *machine, BuiltinFunction *retry, const Term *state, size_t count) {
    Choice *choice =
        push_choice(machine, machine->routines.retry_builtin, state, count, sizeof(Retry));
    *(Retry *)(choice->registers + count) = (Retry){retry, machine->calls.builtin};
}

Term *keep_alternative(Machine *machine) {
    set_choice(machine, (Choice *)machine->stack.resumed);
    return machine->stack.choice->registers;
}

/* A reader that ran out of input has put back all that it took, and bound nothing. It seems to
 * succeed, but leaves itself as the next goal, and attention.c pauses before it runs that. Or
 * else the line editor goes first, and there is no pause. */
const Code *recover_from_builtin(Machine *machine, const Builtin *builtin, const Code *wake) {
    Heap *heap = &machine->heap;
    if (LIKELY(!machine->streams.is_waiting))
        return throw_from_builtin(machine, builtin, wake);
    clear_error(heap);
    if (machine->streams.wants_editor) {
        machine->streams.is_waiting = false;
        schedule_goal(heap, ATOM_EDIT_INPUT);
    }
    Term name = atoms_intern_constant(&heap->atoms, builtin->name, strlen(builtin->name));
    schedule_goal(heap,
                  make_callable(heap, FUNCTOR(name, builtin->arity), machine->calls.arguments));
    return wake ? wake : machine->routines.proceed;
}

const Code *call_builtin(Machine *machine, const Builtin *builtin) {
    Calls *calls = &machine->calls;
    calls->builtin = builtin;
    for (size_t index = 0; index < builtin->arity; index++)
        calls->arguments[index] = dereference(machine->registers[index]);
    bool succeeded = builtin->function(machine, calls->arguments);
    scratch_release_all(&machine->heap.memory);
    if (succeeded)
        return machine->routines.proceed;
    return error_is_pending(&machine->heap) || machine->streams.is_waiting
               ? recover_from_builtin(machine, builtin, NULL)
               : machine->program.fail;
}

/* Backtracking has popped the choice point and restored its terms, but not yet overwritten it. */
const Code *retry_builtin(Machine *machine, const Choice *choice) {
    Retry retry = *(const Retry *)(choice->registers + choice->count);
    machine->calls.builtin = retry.builtin;
    for (size_t index = 0; index < choice->count; index++)
        machine->registers[index] = dereference(machine->registers[index]);
    bool succeeded = retry.function(machine, machine->registers);
    scratch_release_all(&machine->heap.memory);
    return succeeded ? machine->routines.proceed : throw_pending(machine);
}
