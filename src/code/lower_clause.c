/* lower_clause.c: the operations for a whole clause, with its choice point made as late as
 * possible.
 *
 * Most clauses that fail do so in the head, or in the guard: the goals after it that call nothing.
 * So TRY does not push a choice point for the next clause. It only notes it, and the clause settles
 * the matter after its guard:
 *
 *     max(X, Y, X) :- X >= Y, !.      head;  guard;  commit          the note is dropped
 *     big(X) :- X > 9, p(X).          head;  guard;  neck;  p(X)     it becomes a choice point
 *
 * Until then nothing has saved the arguments for the next clause, so they must stay in their
 * registers.
 */
#include "code/lower_clause.h"
#include "code/lower.h"
#include "term/copy.h"

/* Binds each new variable to its marker, and notes for each the last step in which it occurs. */
static void number_variables(Lowering *lowering, Term term, size_t step) {
    Walk walk = walk_begin(lowering->heap, term);
    while ((term = walk_next(&walk)) != NO_TERM) {
        if (is_variable(term)) {
            *cell_of(term) = make_marker(new_value(lowering));
            ARRAY_PUSH(lowering->memory, lowering->variables, (Variable){.last_step = step});
        } else if (is_marker(term)) {
            variable_of(lowering, term)->last_step = step;
        }
    }
    walk_end(&walk);
}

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
    parameters[arity] = new_value(lowering); /* The level, if there is one. */
    lowering->routine.parameters = parameters;
    lowering->routine.parameter_count = arity + with_level;
}

static void match_parameter(Lowering *lowering, Term head, size_t index) {
    Value parameter = lowering->routine.parameters[index];
    if (is_temporary(lowering, parameter))
        lower_match(lowering, parameter, argument_of(head, index));
}

static void lower_head(Lowering *lowering, Term head, size_t arity, size_t first_argument) {
    if (arity > 0)
        match_parameter(lowering, head, first_argument);
    for (size_t index = 0; index < arity; index++)
        if (index != first_argument)
            match_parameter(lowering, head, index);
}

/* Stops allocation from reusing an argument's register until the operation just added. */
static void keep_parameters(Lowering *lowering) {
    for (size_t index = 0; index < lowering->routine.parameter_count; index++)
        add_operand(lowering, operand(KEEPS, lowering->routine.parameters[index]));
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

static bool has_clause_cut_from(const Steps *steps, size_t first) {
    for (size_t index = first; index < steps->count; index++)
        if (is_clause_cut(steps, index))
            return true;
    return false;
}

/* What a clause does about the alternative that TRY may have noted. */
typedef enum {
    NOTHING_TO_SETTLE,
    COMMIT_AFTER_GUARD,
    NECK_AFTER_GUARD,
    NECK_BEFORE_HEAD /* Which frees the head to put values where the first call wants them. */
} Settlement;

static Settlement choose_settlement(const Steps *steps, size_t guard, Entrance entrance) {
    if (entrance == ENTERED_BY_SEARCH)
        return NOTHING_TO_SETTLE;
    if (is_clause_cut(steps, guard))
        return COMMIT_AFTER_GUARD; /* Even in a last clause: a woken goal may leave a choice. */
    if (entrance == ENTERED_LAST)
        return NOTHING_TO_SETTLE;
    return guard == 0 && steps->count > 0 ? NECK_BEFORE_HEAD : NECK_AFTER_GUARD;
}

static void lower_clause(ClauseCompiler *compiler, Term head, Entrance entrance,
                         size_t first_argument) {
    Lowering *lowering = &compiler->lowering;
    const Steps *steps = &compiler->steps;
    size_t arity = functor_arity(callable_functor(head));
    bool is_searched = entrance == ENTERED_BY_SEARCH;
    size_t guard = is_searched ? 0 : guard_length(compiler);
    Settlement settlement = choose_settlement(steps, guard, entrance);
    size_t rest = settlement == COMMIT_AFTER_GUARD ? guard + 1 : guard; /* COMMIT is that cut. */

    name_parameters(lowering, head, arity, is_searched);
    if (is_searched)
        compiler->level = lowering->routine.parameters[arity];
    else if (has_clause_cut_from(steps, rest))
        compiler->level = get_level(lowering); /* Before the NECK, which it is to cut too. */
    if (settlement == NECK_BEFORE_HEAD)
        lower_neck(lowering);

    lowering->guard = settlement == COMMIT_AFTER_GUARD ? INSIDE_GUARD : OUTSIDE_GUARD;
    lower_head(lowering, head, arity, first_argument);
    lower_steps(compiler, 0, guard);
    if (settlement == COMMIT_AFTER_GUARD) {
        lower_commit(lowering);
        if (entrance == ENTERED_BY_TRY)
            keep_parameters(lowering);
    } else if (settlement == NECK_AFTER_GUARD) {
        lower_neck(lowering);
    }

    lower_steps(compiler, rest, steps->count);
    add_operation(lowering, OP_PROCEED, NULL, 0); /* Allocation drops it if nothing reaches it. */
}

/* Works on a copy of the clause, since its variables get bound to markers, and gives the heap back
 * at the end. */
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
                     .is_generated = predicate->flags & IS_GENERATED,
                     .occurrences.memory = &heap->memory},
        .steps = flatten_body(program, body, predicate)};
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
