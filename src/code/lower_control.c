/* lower_control.c: the operations for a cut, a disjunction and an if-then-else.
 *
 * In general a construct needs a choice point, to come back to its second branch. That costs far
 * more than most conditions do, so there are three methods, chosen by what the condition can do:
 *
 *     ( X < 0 -> A ; B )       less_constant X 0 @B;  A
 *     ( X = f(Y) -> A ; B )    attempt @B;  get_structure X f/1 new:Y;  commit;  A
 *     ( p(X) -> A ; B )        get_level L;  choice @B;  call p/1;  cut L;  A
 *
 * A test binds nothing, so it just jumps. A condition that binds but calls nothing leaves the
 * registers as they were, so ATTEMPT need only note where to go and how much of the trail to undo.
 * Only a call needs the real thing.
 */
#include "code/lower.h"

typedef enum { BY_JUMP, BY_ATTEMPT, BY_CHOICE } Method;

typedef struct {
    Value *items;
    size_t count;
} VariableList;

/* A construct that has been opened. */
struct Branching {
    const Step *open;
    Method method;
    Label second, join;             /* The second branch, and what follows both. */
    Value outer_level, inner_level; /* Before and after its choice point. */
    size_t set_count;               /* Of the variables set on entry. */
    bool had_pending;               /* On entry, and so again in the second branch. */

    /* Known once the first branch has ended. */
    bool first_has_pending;
    VariableList first_set; /* The variables that it set, and that occur later. */
    size_t first_jump;      /* The operand that leaves it. */
};

/* A level stands for the newest choice point. A cut removes those that came after it. */
Value get_level(Lowering *lowering) {
    Value level = new_value(lowering);
    EMIT(lowering, OP_GET_LEVEL, operand(WRITES, level));
    return level;
}

/* A woken goal belongs before the cut: it may fail, and need the alternatives that would be cut. */
static void lower_cut(Lowering *lowering, Opcode opcode, Value level) {
    wake_if_needed(lowering);
    EMIT(lowering, opcode, operand(READS, level));
    lowering->may_have_pending = opcode == OP_CUT; /* It may have started a cleanup. */
}

void lower_commit(Lowering *lowering) {
    EMIT(lowering, OP_COMMIT, operand(WORD, INSIDE_GUARD));
    lowering->guard = OUTSIDE_GUARD;
    lowering->may_have_pending = false;
}

/* Constructs. */

/* A construct inside the condition counts as GOAL_OTHER, so attempts never nest. */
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
        /* A cut inside the condition must spare this choice point, and *-> must find it. */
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
        /* Up to here the attempt can fail, and it has saved no registers for the other branch. */
        add_operand(lowering, operand(KEEPS_BRANCH, branching->second));
    } else if (branching->open->construct == SOFT_IF_THEN_ELSE) {
        lower_cut(lowering, OP_SOFT_CUT, branching->inner_level);
    } else if (branching->method == BY_CHOICE) {
        lower_cut(lowering, OP_CUT, branching->outer_level);
    }
}

static bool occurs_after(const Lowering *lowering, Value variable, size_t step) {
    return lowering->variables.items[variable].last_step > step;
}

/* Unsets the variables that a branch has set, and gives those of them that occur after it. */
static VariableList end_branch(Lowering *lowering, const Branching *branching, size_t step) {
    size_t first = branching->set_count, end = lowering->set_order.count;
    VariableList needed = {scratch_allocate(lowering->memory, end - first, sizeof(Value)), 0};
    for (size_t index = first; index < end; index++) {
        Value variable = lowering->set_order.items[index];
        if (occurs_after(lowering, variable, step))
            needed.items[needed.count++] = variable;
    }
    unset_variables_since(lowering, first);
    return needed;
}

/* If the construct ends the clause, each branch returns by itself, and they never join. */
static void begin_second_branch(Lowering *lowering, Branching *branching, size_t step) {
    branching->first_set = end_branch(lowering, branching, step);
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

/* Creates those that are unset, and occur after this step. */
static void create_variables(Lowering *lowering, VariableList variables, size_t step) {
    for (size_t index = 0; index < variables.count; index++)
        if (occurs_after(lowering, variables.items[index], step))
            lower_known(lowering, make_marker(variables.items[index]));
}

/* Goes back to the variables as the first branch left them. Returns how many are still needed. */
static size_t resume_first_branch(Lowering *lowering, const Branching *branching, size_t step) {
    size_t count = 0;
    for (size_t index = 0; index < branching->first_set.count; index++) {
        if (occurs_after(lowering, branching->first_set.items[index], step)) {
            set_variable(lowering, branching->first_set.items[index]);
            count++;
        }
    }
    return count;
}

/* What follows must find a variable set whichever branch ran, so one that only one branch sets is
 * created in the other. The first branch is finished by now, so its jump is bent to pass through
 * code that does that:
 *
 *     ( var(X) -> true ; q(Y) ), r(Y)               has_type X @second;  jump @repair
 *                                          @second: call q/1 new:Y;  jump @join
 *                                          @repair: put_variable Y
 *                                          @join:   execute r/1 Y
 */
static void join_branches(Lowering *lowering, const Branching *branching, size_t step) {
    create_variables(lowering, branching->first_set, step);
    VariableList set_by_either = end_branch(lowering, branching, step);
    if (resume_first_branch(lowering, branching, step) < set_by_either.count) {
        Label repair = new_label(lowering->routine.assembler);
        lowering->routine.operands.items[branching->first_jump] = operand(BRANCHES, repair);
        EMIT(lowering, OP_JUMP, operand(BRANCHES, branching->join));
        EMIT(lowering, PLACE_LABEL, operand(WORD, repair));
        create_variables(lowering, set_by_either, step);
    }
    EMIT(lowering, PLACE_LABEL, operand(WORD, branching->join));
    lowering->may_have_pending |= branching->first_has_pending;
}

/* A THEN, ELSE or CLOSE, which belongs to the innermost open construct. */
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

void lower_steps(ClauseCompiler *compiler, size_t first, size_t end) {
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
