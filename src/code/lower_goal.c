/* lower_goal.c: the operations for one goal, by the cheapest of three ways.
 *
 *     var(X)               has_type X ...            an instruction of its own
 *     atom_length(X, N)    builtin atom_length/2     a C function, run in line
 *     append(X, Y, Z)      call append/3             a call
 *
 * A call may change every register, so what is needed after it has to be saved in a frame. The
 * first two leave the registers alone: a clause that has only these, and one last call, needs no
 * frame.
 */
#include "code/lower.h"
#include "code/orders.h"

enum { OPERATIONS_BETWEEN_CHECKS = 1024 }; /* So that a long body cannot overrun the heap. */

/* Goals that have instructions. */

/* The types (see type_of) that pass a test, or 0 for any other functor. */
static unsigned accepted_types(const Heap *heap, Functor functor) {
    enum {
        VARIABLES = 1 << TAG_REFERENCE | 1 << TAG_ATTRIBUTED,
        COMPOUNDS = 1 << TAG_COMPOUND | 1 << TAG_LIST,
        FLOATS = 1 << (FIRST_BOX_TYPE + BOX_FLOAT),
        FRACTIONS = 1 << (FIRST_BOX_TYPE + BOX_FRACTION),
        INTEGERS = 1 << TAG_INTEGER | 1 << (FIRST_BOX_TYPE + BOX_POSITIVE)
                   | 1 << (FIRST_BOX_TYPE + BOX_NEGATIVE)
    };
    unsigned atoms =
        1U << TAG_ATOM | (heap->strict ? 1U << NIL_TYPE : 0); /* ISO's [] is an atom. */
    switch (functor) {
    case FUNCTOR(ATOM_VAR, 1): return VARIABLES;
    case FUNCTOR(ATOM_NONVAR, 1): return ~(unsigned)VARIABLES;
    case FUNCTOR(ATOM_ATOM, 1): return atoms;
    case FUNCTOR(ATOM_ATOMIC, 1): return ~(unsigned)(VARIABLES | COMPOUNDS);
    case FUNCTOR(ATOM_INTEGER, 1): return INTEGERS;
    case FUNCTOR(ATOM_FLOAT, 1): return FLOATS;
    case FUNCTOR(ATOM_NUMBER, 1): return INTEGERS | FRACTIONS | FLOATS;
    case FUNCTOR(ATOM_COMPOUND, 1): return COMPOUNDS;
    case FUNCTOR(ATOM_CALLABLE, 1): return atoms | COMPOUNDS;
    default: return 0;
    }
}

/* For ==, \== and \=. The instruction's first operand must be a register, and either will do. */
static void lower_symmetric(Lowering *lowering, Opcode opcode, Term goal) {
    wake_if_needed(lowering);
    Operand left = lower_known(lowering, argument_of(goal, 0));
    Operand right = lower_known(lowering, argument_of(goal, 1));
    Operand first = in_register(lowering, left.role == READS ? left : right);
    EMIT(lowering, opcode, first, left.role == READS ? right : left);
}

static void lower_identity_test(Lowering *lowering, Opcode opcode, Term goal, Label failure) {
    lower_symmetric(lowering, opcode, goal);
    add_operand(lowering, operand(BRANCHES, failure));
}

static void lower_type_test(Lowering *lowering, Term goal, unsigned types, Label failure) {
    wake_if_needed(lowering);
    Operand subject = in_register(lowering, lower_known(lowering, argument_of(goal, 0)));
    EMIT(lowering, OP_HAS_TYPE, subject, operand(WORD, types), operand(BRANCHES, failure));
}

/* With an unbound position, arg/3 enumerates. A call in the cold code would cost the whole clause a
 * frame, so it schedules the goal instead, and the WAKE after that runs it. That goal has
 * the third argument too, so that a position which does not match wakes nothing. */
static void lower_arg(Lowering *lowering, Term goal) {
    Operand position = lower_known(lowering, argument_of(goal, 0));
    Operand compound = in_register(lowering, lower_known(lowering, argument_of(goal, 1)));
    Value result = new_value(lowering), postponed = new_value(lowering);
    Detour detour = plan_detour(lowering);
    EMIT(lowering, OP_ARGUMENT, operand(WRITES, result), position, compound,
         operand(BRANCHES, detour.start));
    begin_detour(lowering, detour);
    size_t set_count = lowering->set_order.count;
    Operand wanted = in_register(lowering, lower_known(lowering, argument_of(goal, 2)));
    unset_variables_since(lowering, set_count); /* The match below sets them, on either path. */
    EMIT(lowering, OP_MOVE, operand(WRITES, result), wanted);
    EMIT(lowering, OP_PUT_STRUCTURE, operand(WRITES, postponed), constant(functor_of(goal)),
         position, compound, operand(READS, result));
    lower_builtin(lowering, system_predicate(lowering->program, UPCALL(SCHEDULE))->builtin,
                  (Operand[]){operand(READS, postponed)}, FAIL_LABEL);
    end_detour(lowering, detour);
    lower_match(lowering, result, argument_of(goal, 2));
}

/* Returns false, and emits nothing, if the goal has no instruction of its own. */
static bool lower_specially(Lowering *lowering, const Step *step, Label failure) {
    Term goal = step->goal;
    Functor functor = callable_functor(goal);
    switch (functor) {
    case FUNCTOR(ATOM_EQUALS, 2):
        lower_unification(lowering, argument_of(goal, 0), argument_of(goal, 1));
        return true;
    case FUNCTOR(ATOM_NOT_UNIFIABLE, 2):
        lower_symmetric(lowering, OP_NOT_UNIFIABLE, goal);
        lowering->may_have_pending = true;
        return true;
    case FUNCTOR(ATOM_IDENTICAL, 2):
        lower_identity_test(lowering, OP_IDENTICAL, goal, failure);
        return true;
    case FUNCTOR(ATOM_NOT_IDENTICAL, 2):
        lower_identity_test(lowering, OP_NOT_IDENTICAL, goal, failure);
        return true;
    case FUNCTOR(ATOM_ARG, 3): lower_arg(lowering, goal); return true;
    case FUNCTOR(ATOM_IS, 2): return lower_is(lowering, step);
    default: break;
    }
    if (comparison_orders(functor))
        return lower_comparison(lowering, step, failure);
    unsigned types = accepted_types(lowering->heap, functor);
    if (types)
        lower_type_test(lowering, goal, types, failure);
    return types != 0;
}

/* Whether each argument is only looked at, as in "ground(@Term)". */
static bool only_inspects(const Builtin *builtin) {
    for (size_t index = 0; index < builtin->arity; index++)
        if (argument_mode(builtin, index) != MODE_INSPECTED)
            return false;
    return true;
}

GoalKind classify_goal(const Lowering *lowering, const Step *step) {
    if (step->kind != STEP_GOAL || !(step->predicate->flags & IS_SYSTEM))
        return GOAL_OTHER;
    Functor functor = step->predicate->functor;
    const Builtin *builtin = step->predicate->builtin;
    if (functor == FUNCTOR(ATOM_EQUALS, 2) || functor == FUNCTOR(ATOM_NOT_UNIFIABLE, 2))
        return GOAL_PURE;
    if (functor == FUNCTOR(ATOM_ARG, 3))
        return GOAL_PURE;
    if (!builtin || builtin->kind != PURE)
        return GOAL_OTHER;
    bool binds_nothing = comparison_orders(functor) || accepted_types(lowering->heap, functor)
                         || only_inspects(builtin);
    return binds_nothing ? GOAL_TEST : GOAL_PURE;
}

/* Calls. */

/* Qualifies a meta-argument now, if what it will be at run time cannot change the outcome. If it
 * can, as with G or M:foo, this gives the module for a QUALIFY instruction, and else NO_TERM. */
static Term qualify_early(Lowering *lowering, const Step *step, Term *argument) {
    Term module = step->module;
    if (step->predicate->builtin && !is_marker(*argument)) { /* C strips any number of them. */
        *argument = qualify(lowering->heap, module, *argument);
        return NO_TERM;
    }
    *argument = strip_module(*argument, &module);
    if (is_marker(*argument) || has_colon(*argument))
        return module;
    *argument = make_pair(lowering->heap, ATOM_COLON, module, *argument);
    return NO_TERM;
}

/* call/N gets its module as an operand instead, so that its goal needs no qualifier built. */
static const Operand *lower_goal_arguments(Lowering *lowering, const Step *step,
                                           bool is_meta_call) {
    const Predicate *callee = step->predicate;
    size_t arity = functor_arity(callee->functor);
    if (is_meta_call || !callee->meta_arguments)
        return lower_arguments(lowering, arity > 0 ? arguments_of(step->goal) : NULL, arity);
    Term *terms = scratch_allocate(lowering->memory, arity, sizeof(Term));
    Term *modules = scratch_allocate(lowering->memory, arity, sizeof(Term));
    for (size_t index = 0; index < arity; index++) {
        terms[index] = argument_of(step->goal, index);
        modules[index] = is_meta_argument(lowering->heap, callee, index)
                             ? qualify_early(lowering, step, &terms[index])
                             : NO_TERM;
        if (modules[index] != NO_TERM && is_marker(terms[index]))
            lower_known(lowering, terms[index]); /* QUALIFY cannot create a variable. */
    }
    Operand *operands = lower_arguments(lowering, terms, arity);
    for (size_t index = 0; index < arity; index++) {
        if (modules[index] != NO_TERM) {
            Value qualified = new_value(lowering);
            EMIT(lowering, OP_QUALIFY, operand(WRITES, qualified), operands[index],
                 constant(modules[index]), operand(WORD, qualification_for(callee)));
            operands[index] = operand(READS, qualified);
        }
    }
    return operands;
}

/* A last call is a jump that leaves the frame behind, which is why a recursion can be a loop. But
 * one from the user's code to any other keeps the frame, so that an error can name the line.
 * Recursion cannot pass through such a call without a frame of the callee's anyway. */
static void lower_call(Lowering *lowering, const Step *step) {
    Predicate *callee = step->predicate;
    size_t arity = functor_arity(callee->functor);
    bool calls_users_code = !is_prelude(callee) && callee->flags & IS_DEFINED;
    bool is_meta_call =
        !calls_users_code && functor_name(callee->functor) == ATOM_CALL && arity > 0;
    bool has_lines = lowering->is_users && !lowering->is_generated;
    bool returns_here = !step->is_last || (has_lines && !calls_users_code);
    const Operand *arguments = lower_goal_arguments(lowering, step, is_meta_call);
    if (is_meta_call)
        EMIT(lowering, step->is_last ? OP_EXECUTE_GOAL : OP_CALL_GOAL, operand(WORD, arity - 1),
             constant(step->module));
    else
        EMIT(lowering, returns_here ? OP_CALL : OP_EXECUTE,
             (Operand){.role = WORD,
                       .word.predicate = step->specialised ? step->specialised : callee});
    add_operands(lowering, arguments, arity);
    if (returns_here || is_meta_call || lowering->is_generated)
        note_site(lowering);
    lowering->may_have_pending = false; /* A call does all that a WAKE does. */
    lowering->last_wake = lowering->routine.operations.count;
}

/* Code keeps no source positions. A goal is known as "the second call of foo/2 in this clause",
 * which is enough for a message to find it by reading the clause again. */
static void count_occurrence(Lowering *lowering, const Step *step) {
    Functor callee = step->predicate->functor;
    Term *count = pair_table_insert(&lowering->occurrences, callee, 0);
    *count += 1;
    lowering->site = (Site){.origin = lowering->origin,
                            .occurrence = (uint32_t)*count,
                            .callee = callee,
                            .module = step->module};
}

void lower_goal(Lowering *lowering, const Step *step, Label failure) {
    const Builtin *builtin = step->predicate->builtin;
    if (lowering->routine.operations.count - lowering->last_wake > OPERATIONS_BETWEEN_CHECKS)
        emit_wake(lowering);
    if (lowering->is_users)
        count_occurrence(lowering, step);
    bool calls_nothing = classify_goal(lowering, step) != GOAL_OTHER;
    if (calls_nothing && lowering->is_generated)
        wake_if_needed(lowering); /* The interpreter wakes goals even between two unifications. */
    if (calls_nothing && lower_specially(lowering, step, failure))
        return;
    if (builtin && builtin->kind != NONDETERMINISTIC) {
        wake_if_needed(lowering);
        lower_builtin(lowering, builtin, lower_goal_arguments(lowering, step, false), failure);
    } else {
        lower_call(lowering, step);
    }
}
