/* lower_clause.c: the operations for a head, a cut and the constructs of a body.
 *
 * A choice point is made as late as possible, and often never:
 *   - a condition that only tests jumps straight to the other branch;
 *   - a guard, which may bind but calls nothing, runs under ATTEMPT or TRY. These only note where
 *     to go on failure. COMMIT forgets that, and NECK turns it into a choice point.
 */
#include "code/lower.h"
#include "term/copy.h"

typedef enum { BY_JUMP, BY_ATTEMPT, BY_CHOICE } Method;

/* A construct that has been opened. */
typedef struct {
    const Step *open;
    Method method;
    Label second, join;
    Value outer_level, inner_level; /* Before and after its choice point. */
    size_t set_count;               /* Of the variables set on entry. */
    bool had_pending, first_has_pending;
    Value *first_set; /* The variables that the first branch set. */
    size_t first_set_count;
    size_t first_jump; /* The operand that leaves the first branch. */
} Branching;

typedef struct {
    Lowering lowering;
    Steps steps;
    ARRAY(Branching) branchings;
    Value *inner_levels; /* For each OPEN with a cut in its condition. */
    Value level;         /* What the clause's own cuts go back to. */
    Label failure;       /* Where a test that fails goes. */
} ClauseCompiler;

static void number_variables(Lowering *lowering, Term term, size_t step) {
    Walk walk = walk_begin(lowering->heap, term);
    while ((term = walk_next(&walk)) != NO_TERM) {
        if (is_variable(term)) {
            *cell_of(term) = make_marker(new_value(lowering));
            ARRAY_PUSH(lowering->memory, lowering->variables, (Variable){.last_step = step});
        } else if (is_marker(term)) {
            lowering->variables.items[marked_value(term)].last_step = step;
        }
    }
    walk_end(&walk);
}

static Value get_level(Lowering *lowering) {
    Value level = new_value(lowering);
    EMIT(lowering, OP_GET_LEVEL, operand(WRITES, level));
    return level;
}

static void lower_cut(Lowering *lowering, Opcode opcode, Value level) {
    wake_if_needed(lowering);
    EMIT(lowering, opcode, operand(READS, level));
    lowering->may_have_pending = opcode == OP_CUT; /* It may have started a cleanup. */
}

static void lower_commit(Lowering *lowering) {
    EMIT(lowering, OP_COMMIT, operand(WORD, INSIDE_GUARD));
    lowering->guard = OUTSIDE_GUARD;
    lowering->may_have_pending = false;
}

/* Constructs. */

static Method choose_method(const Lowering *lowering, const Step *open) {
    if (open->construct != IF_THEN_ELSE)
        return BY_CHOICE;
    Method method = BY_JUMP;
    for (const Step *step = open + 1; step->kind != STEP_THEN; step++) {
        GoalKind kind = classify_goal(lowering, step);
        if (kind == GOAL_OTHER)
            return BY_CHOICE;
        method = kind == GOAL_PURE ? BY_ATTEMPT : method;
    }
    return method;
}

static void open_branching(ClauseCompiler *compiler, const Step *open) {
    Lowering *lowering = &compiler->lowering;
    Branching branching = {.open = open,
                           .method = choose_method(lowering, open),
                           .second = new_label(lowering->routine.assembler),
                           .set_count = lowering->set_order.count};
    if (branching.method == BY_JUMP)
        compiler->failure = branching.second;
    else
        wake_if_needed(lowering);
    branching.had_pending = lowering->may_have_pending;
    if (branching.method == BY_ATTEMPT) {
        EMIT(lowering, OP_ATTEMPT, operand(BRANCHES, branching.second));
        lowering->guard = INSIDE_GUARD;
    } else if (branching.method == BY_CHOICE) {
        if (open->construct == IF_THEN_ELSE)
            branching.outer_level = get_level(lowering);
        EMIT(lowering, OP_CHOICE, operand(BRANCHES, branching.second));
        if (open->has_cut || open->construct == SOFT_IF_THEN_ELSE)
            branching.inner_level = get_level(lowering);
        compiler->inner_levels[open - compiler->steps.items] = branching.inner_level;
    }
    ARRAY_PUSH(lowering->memory, compiler->branchings, branching);
}

static void end_condition(ClauseCompiler *compiler, const Branching *branching) {
    Lowering *lowering = &compiler->lowering;
    compiler->failure = FAIL_LABEL;
    if (branching->method == BY_ATTEMPT) {
        lower_commit(lowering);
        add_operands(lowering, (Operand[]){operand(KEEPS_BRANCH, branching->second)}, 1);
    } else if (branching->open->construct == SOFT_IF_THEN_ELSE) {
        lower_cut(lowering, OP_SOFT_CUT, branching->inner_level);
    } else if (branching->method == BY_CHOICE) {
        lower_cut(lowering, OP_CUT, branching->outer_level);
    }
}

static void unset_since(Lowering *lowering, size_t count) {
    while (lowering->set_order.count > count)
        lowering->variables.items[lowering->set_order.items[--lowering->set_order.count]].is_set =
            false;
}

/* Ends a branch. Gives the variables that it set and that occur after a step, and unsets all. */
static Value *take_set(Lowering *lowering, size_t since, size_t step, size_t *count) {
    Value *taken =
        scratch_allocate(lowering->memory, lowering->set_order.count - since, sizeof(Value));
    *count = 0;
    for (size_t index = since; index < lowering->set_order.count; index++)
        if (lowering->variables.items[lowering->set_order.items[index]].last_step > step)
            taken[(*count)++] = lowering->set_order.items[index];
    unset_since(lowering, since);
    return taken;
}

static void begin_second_branch(Lowering *lowering, Branching *branching, size_t step) {
    branching->first_set =
        take_set(lowering, branching->set_count, step, &branching->first_set_count);
    branching->first_has_pending = lowering->may_have_pending;
    if (branching->open->is_last) {
        add_operation(lowering, OP_PROCEED, NULL, 0);
    } else {
        branching->join = new_label(lowering->routine.assembler);
        branching->first_jump = lowering->routine.operands.count;
        EMIT(lowering, OP_JUMP, operand(BRANCHES, branching->join));
    }
    EMIT(lowering, PLACE_LABEL, operand(WORD, branching->second));
    lowering->may_have_pending = branching->had_pending;
}

static void create_variables(Lowering *lowering, const Value *values, size_t count, size_t step) {
    for (size_t index = 0; index < count; index++)
        if (lowering->variables.items[values[index]].last_step > step)
            lower_known(lowering, make_marker(values[index]));
}

/* A variable that one branch sets, and that is needed afterwards, is created in the other. */
static void join_branches(Lowering *lowering, const Branching *branching, size_t step) {
    create_variables(lowering, branching->first_set, branching->first_set_count, step);
    size_t count, first_count = 0;
    const Value *all = take_set(lowering, branching->set_count, step, &count);
    for (size_t index = 0; index < branching->first_set_count; index++) {
        if (lowering->variables.items[branching->first_set[index]].last_step > step) {
            set_variable(lowering, branching->first_set[index]);
            first_count++;
        }
    }
    if (first_count < count) {
        Label repair = new_label(lowering->routine.assembler);
        lowering->routine.operands.items[branching->first_jump].word.number = repair;
        EMIT(lowering, OP_JUMP, operand(BRANCHES, branching->join));
        EMIT(lowering, PLACE_LABEL, operand(WORD, repair));
        create_variables(lowering, all, count, step);
    }
    EMIT(lowering, PLACE_LABEL, operand(WORD, branching->join));
    lowering->may_have_pending |= branching->first_has_pending;
}

static void lower_boundary(ClauseCompiler *compiler, StepKind kind, size_t step) {
    Branching *branching = &compiler->branchings.items[compiler->branchings.count - 1];
    if (kind == STEP_THEN) {
        end_condition(compiler, branching);
    } else if (kind == STEP_ELSE) {
        begin_second_branch(&compiler->lowering, branching, step);
    } else {
        if (!branching->open->is_last)
            join_branches(&compiler->lowering, branching, step);
        compiler->branchings.count--;
    }
}

static void lower_steps(ClauseCompiler *compiler, size_t first, size_t end) {
    Lowering *lowering = &compiler->lowering;
    for (size_t index = first; index < end; index++) {
        const Step *step = &compiler->steps.items[index];
        switch (step->kind) {
        case STEP_GOAL: lower_goal(lowering, step, compiler->failure); break;
        case STEP_FAIL:
            wake_if_needed(lowering);
            add_operation(lowering, OP_FAIL, NULL, 0);
            break;
        case STEP_CUT:
            lower_cut(lowering, OP_CUT,
                      step->scope == WHOLE_CLAUSE ? compiler->level
                                                  : compiler->inner_levels[step->scope]);
            break;
        case STEP_OPEN: open_branching(compiler, step); break;
        default: lower_boundary(compiler, step->kind, index);
        }
    }
}

/* The head and the guard. */

/* An argument that is a new variable needs no code: the variable is in that register already. */
static void name_parameters(Lowering *lowering, Term head, size_t arity, bool with_level) {
    Value *parameters = scratch_allocate(lowering->memory, arity + 1, sizeof(Value));
    for (size_t index = 0; index < arity; index++) {
        Term argument = argument_of(head, index);
        parameters[index] =
            is_unset(lowering, argument) ? marked_value(argument) : new_value(lowering);
        if (is_unset(lowering, argument))
            set_variable(lowering, parameters[index]);
    }
    parameters[arity] = new_value(lowering);
    lowering->routine.parameters = parameters;
    lowering->routine.parameter_count = arity + with_level;
}

static void lower_head(Lowering *lowering, Term head, size_t arity, size_t first_argument) {
    for (size_t turn = 0; turn < arity; turn++) {
        size_t index = turn == 0 ? first_argument : turn - (turn <= first_argument);
        if (lowering->routine.parameters[index] >= lowering->variables.count)
            lower_match(lowering, lowering->routine.parameters[index], argument_of(head, index));
    }
}

static void keep_parameters(Lowering *lowering) {
    for (size_t index = 0; index < lowering->routine.parameter_count; index++)
        add_operands(lowering, (Operand[]){operand(KEEPS, lowering->routine.parameters[index])}, 1);
}

static void lower_neck(Lowering *lowering) {
    EMIT(lowering, OP_NECK, operand(WORD, lowering->routine.parameter_count));
    keep_parameters(lowering);
}

static bool is_clause_cut(const Steps *steps, size_t index) {
    return index < steps->count && steps->items[index].kind == STEP_CUT
           && steps->items[index].scope == WHOLE_CLAUSE;
}

/* The leading goals that need no choice point. Unless a cut follows, the ones at the end that
 * only compute are left out, so that their results can go straight to argument registers. */
static size_t guard_length(const ClauseCompiler *compiler) {
    const Steps *steps = &compiler->steps;
    size_t length = 0;
    while (length < steps->count
           && classify_goal(&compiler->lowering, &steps->items[length]) != GOAL_OTHER)
        length++;
    while (!is_clause_cut(steps, length) && length > 0
           && steps->items[length - 1].predicate->functor == FUNCTOR(ATOM_IS, 2))
        length--;
    return length;
}

static void lower_clause(ClauseCompiler *compiler, Term head, Entrance entrance,
                         size_t first_argument) {
    Lowering *lowering = &compiler->lowering;
    size_t arity = functor_arity(callable_functor(head)), count = compiler->steps.count;
    name_parameters(lowering, head, arity, entrance == ENTERED_BY_SEARCH);
    size_t guard = entrance == ENTERED_BY_SEARCH ? 0 : guard_length(compiler);
    bool commits = entrance != ENTERED_BY_SEARCH && is_clause_cut(&compiler->steps, guard);
    bool has_neck = entrance == ENTERED_BY_TRY && !commits, cuts_later = false;
    bool has_early_neck = has_neck && guard == 0 && count > 0;
    for (size_t index = guard + commits; index < count; index++)
        cuts_later |= is_clause_cut(&compiler->steps, index);
    compiler->level = cuts_later && entrance != ENTERED_BY_SEARCH
                          ? get_level(lowering)
                          : lowering->routine.parameters[arity];
    if (has_early_neck)
        lower_neck(lowering);
    lowering->guard = commits ? INSIDE_GUARD : OUTSIDE_GUARD;
    lower_head(lowering, head, arity, first_argument);
    lower_steps(compiler, 0, guard);
    if (commits)
        lower_commit(lowering);
    if (commits && entrance == ENTERED_BY_TRY)
        keep_parameters(lowering);
    if (has_neck && !has_early_neck)
        lower_neck(lowering);
    lower_steps(compiler, guard + commits, count);
    add_operation(lowering, OP_PROCEED, NULL, 0);
}

void compile_clause(Assembler *assembler, const Predicate *predicate, const Clause *clause,
                    Entrance entrance, size_t first_argument) {
    Program *program = assembler->program;
    Heap *heap = program->heap;
    Term *top = heap->top, term = restore_cells(heap, clause->cells, clause->size);
    Term head = is_rule(clause) ? argument_of(term, 0) : term;
    Term body = is_rule(clause) ? argument_of(term, 1) : ATOM_TRUE;
    ClauseCompiler compiler = {
        .lowering = {.program = program,
                     .heap = heap,
                     .memory = &heap->memory,
                     .routine = {.assembler = assembler, .first_label = assembler->labels.count},
                     .section = SECTION_HOT,
                     .origin = clause->origin,
                     .is_users = !is_prelude(predicate),
                     .occurrences.memory = &heap->memory},
        .steps = flatten_body(program, body, predicate->module)};
    Lowering *lowering = &compiler.lowering;
    /* Even an empty range of operands needs an address: C forbids NULL + 0. */
    lowering->routine.operands.items = scratch_allocate(&heap->memory, 1, sizeof(Operand));
    compiler.inner_levels = scratch_allocate(&heap->memory, compiler.steps.count, sizeof(Value));
    number_variables(lowering, head, 0);
    for (size_t index = 0; index < compiler.steps.count; index++)
        if (compiler.steps.items[index].kind == STEP_GOAL)
            number_variables(lowering, compiler.steps.items[index].goal, index);
    lower_clause(&compiler, head, entrance, first_argument);
    find_liveness(&lowering->routine);
    allocate_and_emit(&lowering->routine);
    heap->top = top;
}
