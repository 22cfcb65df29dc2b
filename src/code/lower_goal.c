/* lower_goal.c: the operations for one goal: in line if it is built in, and else a call.
 *
 * Arithmetic has instructions that take only numbers. On anything else they go to cold code, which
 * runs the whole goal again as the built-in would, and so raises the very same error.
 */
#include "code/lower.h"

enum { OPERATIONS_BETWEEN_CHECKS = 1024 }; /* So that a long body cannot overrun the heap. */

/* Cold code. */

typedef struct {
    Label start, join;
    bool may_have_pending;
} Detour;

static Detour plan_detour(Lowering *lowering) {
    Assembler *assembler = lowering->routine.assembler;
    Label start = new_label(assembler);
    return (Detour){start, new_label(assembler), lowering->may_have_pending};
}

static void begin_detour(Lowering *lowering, Detour detour) {
    EMIT(lowering, PASS_TO, operand(BRANCHES, detour.join));
    lowering->section = SECTION_COLD;
    EMIT(lowering, PLACE_LABEL, operand(WORD, detour.start));
    wake_if_needed(lowering);
}

static void end_detour(Lowering *lowering, Detour detour) {
    EMIT(lowering, OP_JUMP, operand(BRANCHES, detour.join));
    lowering->section = SECTION_HOT;
    EMIT(lowering, PLACE_LABEL, operand(WORD, detour.join));
    lowering->may_have_pending = detour.may_have_pending;
}

/* Arithmetic. */

static bool is_plain_expression(const Lowering *lowering, Term term) {
    if (!is_structure(term))
        return is_number(term) || (is_marker(term) && !is_unset(lowering, term));
    size_t arity = arity_of(term);
    return (arity == 1 || arity == 2)
           && is_evaluable(lowering->program->arithmetic, functor_of(term))
           && is_plain_expression(lowering, argument_of(term, 0))
           && (arity == 1 || is_plain_expression(lowering, argument_of(term, 1)));
}

static bool can_compute(const Lowering *lowering, Term term) {
    return is_small_term(term) && is_plain_expression(lowering, term);
}

static Opcode function_opcode(Functor functor) {
    switch (functor) {
    case FUNCTOR(ATOM_PLUS, 2): return OP_ADD;
    case FUNCTOR(ATOM_MINUS, 2): return OP_SUBTRACT;
    case FUNCTOR(ATOM_TIMES, 2): return OP_MULTIPLY;
    case FUNCTOR(ATOM_DIVIDE, 2): return OP_DIVIDE;
    case FUNCTOR(ATOM_MOD, 2): return OP_MODULO;
    case FUNCTOR(ATOM_BIT_AND, 2): return OP_BIT_AND;
    case FUNCTOR(ATOM_BIT_OR, 2): return OP_BIT_OR;
    case FUNCTOR(ATOM_SHIFT_LEFT, 2): return OP_SHIFT_LEFT;
    case FUNCTOR(ATOM_SHIFT_RIGHT, 2): return OP_SHIFT_RIGHT;
    case FUNCTOR(ATOM_MIN, 2): return OP_MINIMUM;
    case FUNCTOR(ATOM_MAX, 2): return OP_MAXIMUM;
    case FUNCTOR(ATOM_ABS, 1): return OP_ABSOLUTE;
    case FUNCTOR(ATOM_SIGN, 1): return OP_SIGN;
    default: return OP_FUNCTION;
    }
}

/* A function of one argument is given it twice. */
static void emit_function(Lowering *lowering, Functor functor, Value result, Operand left,
                          Operand right, Label slow) {
    Opcode opcode = function_opcode(functor);
    int64_t step = right.role == CONSTANT ? small_integer_value(right.word.term) : 0;
    if ((opcode == OP_ADD || opcode == OP_SUBTRACT) && step != 0 && step != SMALL_INTEGER_MIN) {
        right = constant(make_small_integer(opcode == OP_ADD ? step : -step));
        opcode = OP_ADD_CONSTANT;
    } else if (opcode == OP_ADD || opcode == OP_SUBTRACT) {
        right = in_register(lowering, right);
    }
    if (opcode == OP_ADD || opcode == OP_SUBTRACT || opcode == OP_ADD_CONSTANT)
        left = in_register(lowering, left);
    EMIT(lowering, opcode, operand(WRITES, result), left, right, operand(BRANCHES, slow));
    if (opcode == OP_FUNCTION)
        add_operands(lowering, (Operand[]){constant(functor)}, 1);
}

static Operand compute(Lowering *lowering, Term term, Label slow);

static void compute_into(Lowering *lowering, Value result, Term term, Label slow) {
    bool is_leaf = !is_structure(term);
    Functor functor = is_leaf ? FUNCTOR(ATOM_PLUS, 1) : functor_of(term);
    Operand left = compute(lowering, is_leaf ? term : argument_of(term, 0), slow);
    Operand right =
        functor_arity(functor) == 2 ? compute(lowering, argument_of(term, 1), slow) : left;
    emit_function(lowering, functor, result, left, right, slow);
}

static Operand compute(Lowering *lowering, Term term, Label slow) {
    if (!is_structure(term))
        return lower_known(lowering, term);
    Value result = new_value(lowering);
    compute_into(lowering, result, term, slow);
    return operand(READS, result);
}

static bool lower_is(Lowering *lowering, const Step *step) {
    Term target = argument_of(step->goal, 0), expression = argument_of(step->goal, 1);
    if (!can_compute(lowering, expression))
        return false;
    if (is_number(expression)) {
        lower_unification(lowering, target, expression);
        return true;
    }
    Value result = new_value(lowering);
    Detour detour = plan_detour(lowering);
    compute_into(lowering, result, expression, detour.start);
    begin_detour(lowering, detour);
    Operand arguments[] = {operand(CREATES, result), lower_known(lowering, expression)};
    lower_builtin(lowering, step->predicate->builtin, arguments, FAIL_LABEL);
    end_detour(lowering, detour);
    lower_match(lowering, result, target);
    return true;
}

unsigned comparison_orders(Functor functor) {
    switch (functor) {
    case FUNCTOR(ATOM_LESS, 2): return ORDER_LESS;
    case FUNCTOR(ATOM_LESS_OR_EQUAL, 2): return ORDER_LESS | ORDER_EQUAL;
    case FUNCTOR(ATOM_EQUAL, 2): return ORDER_EQUAL;
    case FUNCTOR(ATOM_NOT_EQUAL, 2): return ORDER_LESS | ORDER_GREATER | ORDER_UNORDERED;
    case FUNCTOR(ATOM_GREATER, 2): return ORDER_GREATER;
    case FUNCTOR(ATOM_GREATER_OR_EQUAL, 2): return ORDER_GREATER | ORDER_EQUAL;
    default: return 0;
    }
}

static Opcode comparison_opcode(unsigned orders, bool with_constant) {
    switch (orders) {
    case ORDER_LESS: return with_constant ? OP_LESS_CONSTANT : OP_LESS;
    case ORDER_LESS | ORDER_EQUAL: return with_constant ? OP_AT_MOST_CONSTANT : OP_AT_MOST;
    case ORDER_EQUAL: return with_constant ? OP_EQUAL_CONSTANT : OP_EQUAL;
    case ORDER_GREATER: return OP_GREATER_CONSTANT;
    case ORDER_GREATER | ORDER_EQUAL: return OP_AT_LEAST_CONSTANT;
    default: return with_constant ? OP_UNEQUAL_CONSTANT : OP_UNEQUAL;
    }
}

static bool lower_comparison(Lowering *lowering, const Step *step, unsigned orders, Label failure) {
    Term goal = step->goal;
    if (!can_compute(lowering, argument_of(goal, 0))
        || !can_compute(lowering, argument_of(goal, 1)))
        return false;
    Detour detour = plan_detour(lowering);
    Operand sides[2];
    for (size_t index = 0; index < 2; index++)
        sides[index] = compute(lowering, argument_of(goal, index), detour.start);
    bool is_mirrored = sides[1].role != CONSTANT
                       && (sides[0].role == CONSTANT || (orders & ~ORDER_EQUAL) == ORDER_GREATER);
    Operand left = in_register(lowering, sides[is_mirrored]), right = sides[!is_mirrored];
    orders = is_mirrored ? mirror_orders(orders) : orders;
    EMIT(lowering, comparison_opcode(orders, right.role == CONSTANT), left, right,
         operand(BRANCHES, failure), operand(BRANCHES, detour.start));
    begin_detour(lowering, detour);
    lower_builtin(lowering, step->predicate->builtin,
                  lower_arguments(lowering, arguments_of(goal), 2), failure);
    end_detour(lowering, detour);
    return true;
}

/* Other goals that have instructions. */

/* The types (see type_of) that pass a test, or 0 for any other functor. */
static unsigned accepted_types(const Heap *heap, Functor functor) {
    enum {
        VARIABLES = 1 << TAG_REFERENCE | 1 << TAG_ATTRIBUTED,
        COMPOUNDS = 1 << TAG_COMPOUND | 1 << TAG_LIST,
        FLOATS = 1 << (FIRST_BOX_TYPE + BOX_FLOAT),
        INTEGERS = 1 << TAG_INTEGER | 1 << (FIRST_BOX_TYPE + BOX_POSITIVE)
                   | 1 << (FIRST_BOX_TYPE + BOX_NEGATIVE)
    };
    unsigned atoms = 1U << TAG_ATOM | (unsigned)heap->strict << NIL_TYPE;
    switch (functor) {
    case FUNCTOR(ATOM_VAR, 1): return VARIABLES;
    case FUNCTOR(ATOM_NONVAR, 1): return ~(unsigned)VARIABLES;
    case FUNCTOR(ATOM_ATOM, 1): return atoms;
    case FUNCTOR(ATOM_ATOMIC, 1): return ~(unsigned)(VARIABLES | COMPOUNDS);
    case FUNCTOR(ATOM_INTEGER, 1): return INTEGERS;
    case FUNCTOR(ATOM_FLOAT, 1): return FLOATS;
    case FUNCTOR(ATOM_NUMBER, 1): return INTEGERS | FLOATS;
    case FUNCTOR(ATOM_COMPOUND, 1): return COMPOUNDS;
    case FUNCTOR(ATOM_CALLABLE, 1): return atoms | COMPOUNDS;
    default: return 0;
    }
}

static void lower_symmetric(Lowering *lowering, Opcode opcode, Term goal) {
    wake_if_needed(lowering);
    Operand left = lower_known(lowering, argument_of(goal, 0));
    Operand right = lower_known(lowering, argument_of(goal, 1));
    Operand first = in_register(lowering, left.role == READS ? left : right);
    EMIT(lowering, opcode, first, left.role == READS ? right : left);
}

/* The cold code has the real arg/3 called, which may leave a choice point. */
static void lower_arg(Lowering *lowering, Term goal) {
    Operand position = lower_known(lowering, argument_of(goal, 0));
    Operand compound = in_register(lowering, lower_known(lowering, argument_of(goal, 1)));
    Value result = new_value(lowering), postponed = new_value(lowering);
    Detour detour = plan_detour(lowering);
    EMIT(lowering, OP_ARGUMENT, operand(WRITES, result), position, compound,
         operand(BRANCHES, detour.start));
    begin_detour(lowering, detour);
    EMIT(lowering, OP_PUT_STRUCTURE, operand(WRITES, postponed), constant(functor_of(goal)),
         position, compound, operand(CREATES, result));
    lower_builtin(lowering, system_predicate(lowering->program, UPCALL(SCHEDULE))->builtin,
                  (Operand[]){operand(READS, postponed)}, FAIL_LABEL);
    end_detour(lowering, detour);
    lower_match(lowering, result, argument_of(goal, 2));
}

static bool lower_specially(Lowering *lowering, const Step *step, Label failure) {
    Term goal = step->goal;
    Functor functor = callable_functor(goal);
    switch (functor) {
    case FUNCTOR(ATOM_EQUALS, 2):
        lower_unification(lowering, argument_of(goal, 0), argument_of(goal, 1));
        return true;
    case FUNCTOR(ATOM_NOT_UNIFIABLE, 2):
        lower_symmetric(lowering, OP_NOT_UNIFIABLE, goal);
        return lowering->may_have_pending = true;
    case FUNCTOR(ATOM_IDENTICAL, 2): lower_symmetric(lowering, OP_IDENTICAL, goal); break;
    case FUNCTOR(ATOM_NOT_IDENTICAL, 2): lower_symmetric(lowering, OP_NOT_IDENTICAL, goal); break;
    case FUNCTOR(ATOM_IS, 2): return lower_is(lowering, step);
    case FUNCTOR(ATOM_ARG, 3): lower_arg(lowering, goal); return true;
    default:
        if (comparison_orders(functor))
            return lower_comparison(lowering, step, comparison_orders(functor), failure);
        if (!accepted_types(lowering->heap, functor))
            return false;
        wake_if_needed(lowering);
        Operand subject = in_register(lowering, lower_known(lowering, argument_of(goal, 0)));
        EMIT(lowering, OP_HAS_TYPE, subject,
             operand(WORD, accepted_types(lowering->heap, functor)));
    }
    add_operands(lowering, (Operand[]){operand(BRANCHES, failure)}, 1);
    return true;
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
    if (functor == FUNCTOR(ATOM_EQUALS, 2) || functor == FUNCTOR(ATOM_NOT_UNIFIABLE, 2)
        || functor == FUNCTOR(ATOM_ARG, 3))
        return GOAL_PURE;
    if (!builtin || builtin->kind != PURE)
        return GOAL_OTHER;
    return comparison_orders(functor) || accepted_types(lowering->heap, functor)
                   || only_inspects(builtin)
               ? GOAL_TEST
               : GOAL_PURE;
}

/* Calls. */

static bool is_meta_argument(const Predicate *callee, size_t index) {
    return index < MAX_META_ARGUMENTS && callee->meta_arguments >> index & 1;
}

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
        modules[index] = is_meta_argument(callee, index)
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

/* A last call from the user's code to any other keeps the frame, so that an error can name the
 * line. Recursion cannot pass through such a call without a frame of the callee's anyway. */
static void lower_call(Lowering *lowering, const Step *step) {
    Predicate *callee = step->predicate;
    size_t arity = functor_arity(callee->functor);
    bool is_meta_call = functor_name(callee->functor) == ATOM_CALL && arity > 0
                        && (is_prelude(callee) || !(callee->flags & IS_DEFINED));
    bool keeps_frame = lowering->is_users && (is_prelude(callee) || !(callee->flags & IS_DEFINED));
    const Operand *arguments = lower_goal_arguments(lowering, step, is_meta_call);
    if (is_meta_call)
        EMIT(lowering, step->is_last ? OP_EXECUTE_GOAL : OP_CALL_GOAL, operand(WORD, arity - 1),
             constant(step->module));
    else
        EMIT(lowering, step->is_last && !keeps_frame ? OP_EXECUTE : OP_CALL,
             (Operand){.role = WORD, .word.predicate = callee});
    add_operands(lowering, arguments, arity);
    if (!step->is_last || keeps_frame || is_meta_call)
        note_site(lowering);
    lowering->may_have_pending = false;
    lowering->last_wake = lowering->routine.operations.count;
}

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
    if (classify_goal(lowering, step) != GOAL_OTHER && lower_specially(lowering, step, failure))
        return;
    if (builtin && builtin->kind != NONDETERMINISTIC) {
        wake_if_needed(lowering);
        lower_builtin(lowering, builtin, lower_goal_arguments(lowering, step, false), failure);
    } else {
        lower_call(lowering, step);
    }
}
