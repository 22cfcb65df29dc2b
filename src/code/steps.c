/* steps.c: flattening a body, with a stack of tasks in place of recursion.
 *
 * The user chooses how deeply a body nests, and the C stack might not hold it. So a construct is
 * replaced by tasks for its parts. They are pushed last first, which pops them in the order
 * written.
 */
#include "code/steps.h"
#include "code/body.h"
#include "code/specialise.h"
#include "term/errors.h"

/* A task is a step to add, or if its kind is STEP_GOAL a part of the body to take apart. */
typedef struct {
    Program *program;
    Heap *heap;
    const Predicate *owner;
    Steps steps, tasks;
} Flattener;

static void add_step(Flattener *flattener, Step step) {
    ARRAY_PUSH(&flattener->heap->memory, flattener->steps, step);
}

static void plan_step(Flattener *flattener, Step step) {
    ARRAY_PUSH(&flattener->heap->memory, flattener->tasks, step);
}

/* A part inherits the module of the whole, the scope of its cuts, and whether it is last. */
static void plan_part(Flattener *flattener, Step whole, Term part) {
    whole.goal = part;
    plan_step(flattener, whole);
}

/* The condition alone inherits only the module and context: it is never last, and a cut in it is
 * local to it. A disjunction has no condition. */
static void open_construct(Flattener *flattener, Step task, Construct construct, Term condition,
                           Term first, Term second) {
    size_t open = flattener->steps.count;
    add_step(flattener, (Step){.kind = STEP_OPEN, .is_last = task.is_last, .construct = construct});
    plan_step(flattener, (Step){.kind = STEP_CLOSE});
    plan_part(flattener, task, second);
    plan_step(flattener, (Step){.kind = STEP_ELSE});
    plan_part(flattener, task, first);
    if (construct != DISJUNCTION) {
        plan_step(flattener, (Step){.kind = STEP_THEN});
        plan_step(flattener, (Step){.goal = condition,
                                    .module = task.module,
                                    .inherits_context = task.inherits_context,
                                    .scope = open});
    }
}

/* Only its left side tells an if-then-else from a disjunction. */
static void open_branches(Flattener *flattener, Step task, Term first, Term second) {
    bool is_soft = has_functor(first, FUNCTOR(ATOM_SOFT_IF, 2));
    if (is_soft || has_functor(first, FUNCTOR(ATOM_IF, 2)))
        open_construct(flattener, task, is_soft ? SOFT_IF_THEN_ELSE : IF_THEN_ELSE,
                       argument_of(first, 0), argument_of(first, 1), second);
    else
        open_construct(flattener, task, DISJUNCTION, NO_TERM, first, second);
}

static Term negation(Heap *heap, Term goal) {
    return make_compound(heap, FUNCTOR(ATOM_NOT, 1), &goal);
}
static Term conjunction(Heap *heap, Term left, Term right) {
    return make_pair(heap, ATOM_COMMA, left, right);
}
static Term in_system(Heap *heap, Term goal) {
    return make_pair(heap, ATOM_COLON, ATOM_SYSTEM, goal);
}

/* The body of findall/3 with its goal in place, so that the goal is compiled and not interpreted:
 *
 *     start(List), \+ ( Goal, add(Template), fail ), collect(List, [])
 */
static Term expand_findall(Heap *heap, Term findall) {
    Term list = argument_of(findall, 2);
    Term start = in_system(heap, MAKE_UPCALL(heap, FINDALL_START, list));
    Term add = in_system(heap, MAKE_UPCALL(heap, FINDALL_ADD, argument_of(findall, 0)));
    Term collect = in_system(heap, MAKE_UPCALL(heap, FINDALL_COLLECT, list, ATOM_NIL));
    Term loop = conjunction(heap, argument_of(findall, 1), conjunction(heap, add, ATOM_FAIL));
    return conjunction(heap, start, conjunction(heap, negation(heap, loop), collect));
}

static bool plan_if(Flattener *flattener, Step task, Term condition, Term then, Term otherwise) {
    open_construct(flattener, task, IF_THEN_ELSE, condition, then, otherwise);
    return true;
}

static bool has_body_at(Heap *heap, Term goal, size_t position) {
    return is_valid_body(heap, argument_of(goal, position));
}

/* Compiles the commonest meta-predicates in place, and returns whether it did. One whose argument
 * is no valid body is left as a call, so that its type error comes when it runs. */
static bool expand_meta_call(Flattener *flattener, Step task) {
    Heap *heap = flattener->heap;
    Term goal = task.goal;
    switch (callable_functor(goal)) {
    case FUNCTOR(ATOM_NOT, 1):
    case FUNCTOR(ATOM_NOT_WORD, 1):
        return has_body_at(heap, goal, 0)
               && plan_if(flattener, task, argument_of(goal, 0), ATOM_FAIL, ATOM_TRUE);
    case FUNCTOR(ATOM_ONCE, 1):
        return has_body_at(heap, goal, 0)
               && plan_if(flattener, task, argument_of(goal, 0), ATOM_TRUE, ATOM_FAIL);
    case FUNCTOR(ATOM_IGNORE, 1):
        return has_body_at(heap, goal, 0)
               && plan_if(flattener, task, argument_of(goal, 0), ATOM_TRUE, ATOM_TRUE);
    case FUNCTOR(ATOM_FORALL, 2): {
        if (!has_body_at(heap, goal, 0) || !has_body_at(heap, goal, 1))
            return false;
        Term counterexample =
            conjunction(heap, argument_of(goal, 0), negation(heap, argument_of(goal, 1)));
        return plan_if(flattener, task, counterexample, ATOM_FAIL, ATOM_TRUE);
    }
    case FUNCTOR(ATOM_FINDALL, 3):
        if (!has_body_at(heap, goal, 1))
            return false;
        plan_part(flattener, task, expand_findall(heap, goal));
        return true;
    default: return false;
    }
}

/* What stands for a goal whose context matters and is not plain from the text, or NO_TERM. The
 * calls between transparent predicates need nothing, for they leave the context as it is. */
static Term passing_context(Heap *heap, Step task) {
    bool enters = !task.inherits_context && inherits_context(task.predicate);
    bool passes_on = task.inherits_context && task.predicate->flags & IS_META
                     && task.predicate->functor != FUNCTOR(ATOM_NOT, 1);
    if (!enters && !passes_on)
        return NO_TERM;
    Term goal = make_pair(heap, ATOM_COLON, task.module, task.goal);
    return enters ? MAKE_UPCALL(heap, CALL_IN_CONTEXT, goal, task.module)
                  : MAKE_UPCALL(heap, SAME_CONTEXT, goal);
}

/* What stands for a goal that is not to be called as it is, or NO_TERM. Generated code leaves to
 * call/1 a name that is not settled yet, since the first call from a clause may import it. */
static Term replacement_for(Flattener *flattener, Step task) {
    Heap *heap = flattener->heap;
    if (flattener->owner->flags & IS_GENERATED) {
        Term direct = task.predicate->flags & IS_DEFINED
                          ? direct_call(heap, flattener->owner, task.module, task.goal)
                          : wrap_in_call(heap, task.goal);
        if (direct != NO_TERM)
            return direct;
    }
    Term passing = passing_context(heap, task);
    return passing != NO_TERM ? in_system(heap, passing) : NO_TERM;
}

/* A program may take over a newer name while the clause that calls it is running. Redirecting the
 * call is then too late if its arguments have had a module put in front, or if it is in line. Such
 * a goal calls the module's own undefined entry, which looks the name up each time. */
static bool must_link_late(Program *program, Step task) {
    const Predicate *callee = task.predicate;
    return callee->flags & IS_NEWER && (callee->builtin || callee->meta_arguments)
           && !task.specialised && !ensure_module(program, task.module)->origin;
}

/* A test that writes lists:reverse(...) means the library's, even if that is forbidden. */
static void link_goal(const Flattener *flattener, Step *task) {
    Program *program = flattener->program;
    Functor functor = callable_functor(task->goal);
    Predicate *callee = task->predicate = link_predicate(program, task->module, functor);
    if (!(callee->flags & (IS_STAND_IN | IS_META | IS_TRANSPARENT)))
        return;
    const Predicate *owner = flattener->owner;
    if (callee->flags & IS_STAND_IN && task->module != ATOM_USER && !is_prelude(owner)
        && !(owner->flags & IS_GENERATED) && is_exempt_module(program, owner->module))
        task->predicate = callee->counterpart;
    task->module = context_for(program, callee, task->module, functor);
}

/* A program may define its own forall/2, and then that is what it must call. */
static void add_goal(Flattener *flattener, Step task) {
    Program *program = flattener->program;
    link_goal(flattener, &task);
    Term replacement = replacement_for(flattener, task);
    if (replacement != NO_TERM) {
        plan_part(flattener, task, replacement);
    } else if (!is_prelude(task.predicate) || task.predicate->flags & IS_STAND_IN
               || !expand_meta_call(flattener, task)) {
        task.specialised =
            specialised_callee(program, flattener->owner, task.predicate, task.module, task.goal);
        if (must_link_late(program, task))
            task.predicate = ensure_predicate(program, task.module, task.predicate->functor);
        add_step(flattener, task);
    }
}

/* Such as M:foo with M unbound, or what is no goal at all: call/1 will run it or raise the error.
 */
static bool must_wait_for_run_time(Term goal) {
    return !is_callable(goal) || has_colon(goal)
           || functor_arity(callable_functor(goal)) > MAX_PREDICATE_ARITY;
}

static void take_apart(Flattener *flattener, Step task) {
    if (task.inherits_context && is_qualified(dereference(task.goal)))
        task.inherits_context = false; /* Module:Goal sets the context too. */
    Term goal = task.goal = strip_module(task.goal, &task.module);
    if (must_wait_for_run_time(goal))
        goal = task.goal = wrap_in_call(flattener->heap, goal);
    switch (callable_functor(goal)) {
    case FUNCTOR(ATOM_COMMA, 2):
        plan_part(flattener, task, argument_of(goal, 1));
        task.is_last = false;
        plan_part(flattener, task, argument_of(goal, 0));
        break;
    case FUNCTOR(ATOM_SEMICOLON, 2):
    case FUNCTOR(ATOM_BAR, 2):
        open_branches(flattener, task, argument_of(goal, 0), argument_of(goal, 1));
        break;
    case FUNCTOR(ATOM_IF, 2):
    case FUNCTOR(ATOM_SOFT_IF, 2): open_branches(flattener, task, goal, ATOM_FAIL); break;
    case FUNCTOR(ATOM_CUT, 0):
        if (task.scope != WHOLE_CLAUSE)
            flattener->steps.items[task.scope].has_cut = true;
        add_step(flattener, (Step){.kind = STEP_CUT, .scope = task.scope});
        break;
    case FUNCTOR(ATOM_FAIL, 0):
    case FUNCTOR(ATOM_FALSE, 0): add_step(flattener, (Step){.kind = STEP_FAIL}); break;
    case FUNCTOR(ATOM_TRUE, 0): break;
    default: add_goal(flattener, task);
    }
}

Steps flatten_body(Program *program, Term body, const Predicate *owner) {
    Flattener flattener = {.program = program, .heap = program->heap, .owner = owner};
    plan_step(&flattener, (Step){.goal = body,
                                 .module = owner->module,
                                 .inherits_context = inherits_context(owner),
                                 .is_last = true,
                                 .scope = WHOLE_CLAUSE});
    while (flattener.tasks.count > 0) {
        Step task = flattener.tasks.items[--flattener.tasks.count];
        if (task.kind == STEP_GOAL)
            take_apart(&flattener, task);
        else
            add_step(&flattener, task);
    }
    return flattener.steps;
}
