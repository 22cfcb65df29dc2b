/* call.c: finding out at run time what a goal calls. */
#include "code/body.h"
#include "code/compile.h"
#include "machine/engine.h"
#include "term/errors.h"

/* Gives a predicate to call instead, or NULL. */
static Predicate *handle_unknown(Machine *machine, Term module, Functor functor) {
    Heap *heap = &machine->heap;
    Term indicator = predicate_indicator(heap, &(Predicate){.functor = functor, .module = module});
    if (machine->unknown == UNKNOWN_WARNING) {
        machine->registers[0] = indicator;
        return system_predicate(&machine->program, "$warn_of_unknown", 1);
    }
    if (machine->unknown == UNKNOWN_ERROR)
        raise_error_in_context(
            heap, BUILD(heap, "existence_error", atom_named(heap, "procedure"), indicator),
            indicator);
    return NULL;
}

static Predicate *find_callee(Machine *machine, Term module, Functor functor) {
    Predicate *predicate = resolve_predicate(&machine->program, module, functor);
    if (UNLIKELY(!predicate))
        return handle_unknown(machine, module, functor);
    Term *argument = machine->registers;
    for (uint32_t rest = predicate->meta_arguments; rest; rest >>= 1, argument++)
        if (rest & 1)
            *argument = qualify(&machine->heap, module, *argument);
    return predicate;
}

static Predicate *spread_body(Machine *machine, Term module, Term body) {
    machine->registers[0] = convert_body(&machine->heap, body);
    machine->registers[1] = module;
    return machine->registers[0] != NO_TERM ? machine->call_body : NULL;
}

Predicate *spread_goal(Machine *machine, size_t extra, Term module) {
    Heap *heap = &machine->heap;
    Term *registers = machine->registers, goal = strip_module(registers[0], &module);
    if (UNLIKELY(!is_callable(goal) || has_functor(goal, FUNCTOR(ATOM_COLON, 2)))) {
        raise_wrong_type(heap, is_callable(goal) ? "module" : "callable",
                         is_callable(goal) ? argument_of(goal, 0) : goal);
        return NULL;
    }
    Functor functor = callable_functor(goal);
    size_t own = functor_arity(functor);
    if (UNLIKELY(own + extra > MAX_PREDICATE_ARITY))
        return handle_unknown(machine, module, FUNCTOR(functor_name(functor), own + extra));
    if (own == 0)
        for (size_t index = 0; index < extra; index++)
            registers[index] = registers[index + 1];
    else if (own > 1)
        for (size_t index = extra; index-- > 0;)
            registers[own + index] = registers[index + 1];
    for (size_t index = 0; index < own; index++)
        registers[index] = arguments_of(goal)[index];
    functor = FUNCTOR(functor_name(functor), own + extra);
    if (UNLIKELY(functor == FUNCTOR(ATOM_COLON, 2) || is_control_functor(functor)))
        return spread_body(machine, module, extra ? make_compound(heap, functor, registers) : goal);
    return find_callee(machine, module, functor);
}

/* A predicate that was unknown when its caller was compiled may be visible by now. */
const Code *prepare_call(Machine *machine, Predicate *predicate) {
    if (predicate->flags & IS_DEFINED)
        prepare_predicate(&machine->program, predicate);
    else
        predicate = find_callee(machine, predicate->module, predicate->functor);
    scratch_release_all(&machine->heap.memory);
    return predicate ? predicate->entry : throw_pending(machine);
}
