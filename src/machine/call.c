/* call.c: finding out at run time what a goal calls.
 *
 * Compiled code names its callee, and jumps straight to it. What is left for here is call/N, whose
 * goal is a term, and the first call of a predicate, whose entry is the instruction PREPARE: it may
 * have to be compiled, be found in another module, or be answered from a table.
 */
#include "code/body.h"
#include "code/compile.h"
#include "code/definition.h"
#include "machine/engine.h"
#include "term/errors.h"

/* Gives a predicate to call instead, or NULL. */
static Predicate *handle_unknown(Machine *machine, Term module, Functor functor) {
    Heap *heap = &machine->heap;
    Term indicator = predicate_indicator(heap, &(Predicate){.functor = functor, .module = module});
    if (machine->calls.unknown == UNKNOWN_WARNING) {
        machine->registers[0] = indicator;
        return system_predicate(&machine->program, UPCALL(WARN_OF_UNKNOWN));
    }
    if (machine->calls.unknown == UNKNOWN_ERROR)
        raise_error_in_context(
            heap, BUILD(heap, "existence_error", atom_named(heap, "procedure"), indicator),
            BUILD(heap, "context", make_variable(heap), make_variable(heap)));
    return NULL;
}

static Term goal_in_registers(Machine *machine, Term module, Functor functor) {
    Term goal = make_callable(&machine->heap, functor, machine->registers);
    return make_pair(&machine->heap, ATOM_COLON, module, goal);
}

static inline void qualify_registers(Machine *machine, const Predicate *callee, Term context) {
    Heap *heap = &machine->heap;
    Term *argument = machine->registers;
    if (UNLIKELY(callee->meta_arguments >> LAST_META_BIT)) {
        for (size_t index = 0; index < functor_arity(callee->functor); index++, argument++)
            if (is_meta_argument(heap, callee, index))
                *argument = qualify_argument(heap, context, *argument, qualification_for(callee));
        return;
    }
    for (uint32_t rest = callee->meta_arguments; rest; rest >>= 1, argument++)
        if (rest & 1)
            *argument = qualify_argument(heap, context, *argument, qualification_for(callee));
}

/* Also does what the compiler would have done: gives each meta-argument its module. */
static Predicate *find_callee(Machine *machine, Term module, Functor functor) {
    Predicate *predicate = resolve_predicate(&machine->program, module, functor);
    if (UNLIKELY(!predicate))
        return handle_unknown(machine, module, functor);
    if (!is_prelude(predicate))
        module = context_for(&machine->program, predicate, module, functor);
    if (UNLIKELY(inherits_context(predicate))) {
        machine->registers[0] = goal_in_registers(machine, module, functor);
        machine->registers[1] = module;
        return system_predicate(&machine->program, UPCALL(CALL_IN_CONTEXT));
    }
    qualify_registers(machine, predicate, module);
    return predicate;
}

/* A control construct runs as compiled code if its shape is a common one, and is otherwise
 * interpreted. */
static Predicate *call_construct(Machine *machine, Term module, Term goal) {
    Term *registers = machine->registers;
    Shape shape;
    bool has_shape = find_shape(&machine->heap, module, goal, &shape);
    Predicate *compiled =
        has_shape ? predicate_for_shape(&machine->program, &machine->shapes, &shape) : NULL;
    if (compiled) {
        for (size_t index = 0; index < shape.arity; index++)
            registers[index] = shape.arguments[index];
        return compiled;
    }
    registers[0] = has_shape ? goal : convert_body(&machine->heap, goal);
    registers[1] = module;
    registers[2] = make_small_integer(-1); /* No level, if there is no cut. */
    if (registers[0] == NO_TERM)
        return NULL;
    return has_shape && !shape.has_cut ? machine->calls.run_body : machine->calls.call_body;
}

/* The goal is in the registers. It is unknown, has arguments to qualify, or is no plain call. */
static Predicate *find_unusual_callee(Machine *machine, Term module, Functor functor) {
    Heap *heap = &machine->heap;
    bool is_colon = functor == FUNCTOR(ATOM_COLON, 2);
    if (!is_colon && !is_control_functor(functor))
        return find_callee(machine, module, functor);
    Term goal = make_compound(heap, functor, machine->registers);
    Term plain = strip_module(goal, &module);
    if (has_functor(plain, FUNCTOR(ATOM_COLON, 2))) {
        raise_wrong_type(heap, "module", argument_of(plain, 0));
        return NULL;
    }
    return call_construct(machine, module, goal);
}

/* call(plus(1), 2, X) arrives as plus(1), 2, X in the first three registers, and leaves as
 * 1, 2, X: the extra arguments are moved to make room for the goal's own. */
static inline void spread_arguments(Term *registers, Term goal, size_t count, size_t extra) {
    if (count == 0)
        for (size_t index = 0; index < extra; index++)
            registers[index] = registers[index + 1];
    if (count > 1)
        for (size_t index = extra; index > 0; index--)
            registers[count + index - 1] = registers[index];
    for (size_t index = 0; index < count; index++)
        registers[index] = arguments_of(goal)[index];
}

/* A control construct has arguments to qualify, or during the build is still unknown. */
static inline bool is_plain_callee(const Predicate *predicate) {
    return predicate && !(predicate->flags & (IS_META | IS_TRANSPARENT));
}

static Predicate *spread_any_goal(Machine *machine, size_t extra, Term module) {
    Term goal = strip_module(machine->registers[0], &module);
    if (!is_callable(goal)) {
        raise_wrong_type(&machine->heap, "callable", goal);
        return NULL;
    }
    size_t count = functor_arity(callable_functor(goal));
    Functor functor = FUNCTOR(functor_name(callable_functor(goal)), count + extra);
    if (count + extra > MAX_PREDICATE_ARITY)
        return handle_unknown(machine, module, functor);
    spread_arguments(machine->registers, goal, count, extra);
    Predicate *predicate = resolve_predicate(&machine->program, module, functor);
    return is_plain_callee(predicate) ? predicate : find_unusual_callee(machine, module, functor);
}

/* The usual goal has one qualifier at most, and has been called before. That case is by itself
 * here, where it needs no call of any other function. */
Predicate *spread_goal(Machine *machine, size_t extra, Term module) {
    Term goal = dereference(machine->registers[0]), inner = module;
    if (is_qualified(goal)) {
        inner = argument_of(goal, 0);
        goal = argument_of(goal, 1);
    }
    if (UNLIKELY(!is_structure(goal) && !is_atom(goal)))
        return spread_any_goal(machine, extra, module);
    Functor own = is_atom(goal) ? FUNCTOR(goal, 0) : *untag(goal, TAG_COMPOUND);
    size_t count = functor_arity(own);
    Functor functor = FUNCTOR(functor_name(own), count + extra);
    Predicate *predicate = known_resolution(&machine->program, inner, functor);
    if (UNLIKELY(!is_plain_callee(predicate) || own == FUNCTOR(ATOM_COLON, 2)
                 || count > MAX_PREDICATE_ARITY))
        return spread_any_goal(machine, extra, module);
    spread_arguments(machine->registers, goal, count, extra);
    return predicate;
}

/* Turns the call of a tabled predicate into '$tabled_call'(Module:Goal). */
static const Code *enter_table(Machine *machine, const Predicate *predicate) {
    Calls *calls = &machine->calls;
    if (!calls->tabled_call) {
        calls->untabled_call = system_predicate(&machine->program, UPCALL(UNTABLED_CALL));
        calls->tabled_call = system_predicate(&machine->program, UPCALL(TABLED_CALL));
    }
    machine->registers[0] = goal_in_registers(machine, predicate->module, predicate->functor);
    return calls->tabled_call->entry;
}

/* Spreads the Module:Goal in the first register over the registers, if it names a predicate. */
static Predicate *spread_known_goal(Machine *machine) {
    Term module = ATOM_USER, goal = strip_module(machine->registers[0], &module);
    Predicate *predicate =
        is_callable(goal) ? resolve_predicate(&machine->program, module, callable_functor(goal))
                          : NULL;
    for (size_t index = 0; predicate && index < functor_arity(predicate->functor); index++)
        machine->registers[index] = argument_of(goal, index);
    return predicate;
}

/* '$untabled_call'(Module:Goal) goes to the code that a tabled predicate's entry bypasses. */
static const Code *enter_clauses(Machine *machine) {
    Program *program = &machine->program;
    Predicate *predicate = spread_known_goal(machine);
    if (!predicate || !(predicate->flags & IS_TABLED))
        return program->fail;
    if (!predicate->block) {
        prepare_predicate(program, predicate);
        set_stub(program, predicate, OP_PREPARE);
        scratch_release_all(&machine->heap.memory);
    }
    if (predicate->block)
        return predicate->block->code;
    machine->calls.search[0].action = program->actions[OP_SEARCH];
    machine->calls.search[1].predicate = predicate;
    return machine->calls.search;
}

/* '$enter_from'(Module:Goal, Context) is the call that is left once the context has been set. */
static const Code *enter_from_context(Machine *machine) {
    Term context = dereference(machine->registers[1]);
    Predicate *predicate = spread_known_goal(machine);
    if (predicate)
        qualify_registers(machine, predicate, context);
    else
        predicate = spread_goal(machine, 0, ATOM_USER); /* It says what is wrong. */
    return predicate ? predicate->entry : throw_pending(machine);
}

/* A predicate that was unknown when its caller was compiled may be visible by now. */
const Code *prepare_call(Machine *machine, Predicate *predicate) {
    if (predicate->flags & IS_TABLED)
        return enter_table(machine, predicate);
    if (predicate == machine->calls.untabled_call)
        return enter_clauses(machine);
    if (predicate->functor == UPCALL(ENTER_FROM))
        return enter_from_context(machine);
    const Predicate *named = predicate;
    if (named->flags & IS_DEFINED)
        prepare_predicate(&machine->program, predicate);
    else
        predicate = find_callee(machine, named->module, named->functor);
    if (predicate && predicate != named && is_users_data(predicate))
        import_predicate(&machine->program, named->module, named->functor, predicate);
    scratch_release_all(&machine->heap.memory);
    return predicate ? predicate->entry : throw_pending(machine);
}
