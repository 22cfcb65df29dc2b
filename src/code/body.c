/* body.c: walks over the control constructs of a body, each with a stack of its own. */
#include "code/body.h"
#include "term/errors.h"
#include "term/walk.h"

static bool is_control(Term term) {
    return is_structure(term) && is_control_functor(functor_of(term));
}

typedef enum { BODY_PLAIN, BODY_WITH_VARIABLES, BODY_NOT_CALLABLE, BODY_ENDLESS } BodyKind;

static BodyKind classify_body(Heap *heap, Term body) {
    BodyKind kind = BODY_PLAIN;
    size_t base = heap->work.count;
    size_t room = (size_t)(heap->top - heap->base); /* A tree has fewer nodes than the heap. */
    for (work_push(heap, body); heap->work.count > base && kind < BODY_NOT_CALLABLE;) {
        Term goal = dereference(work_pop(heap));
        if (is_control(goal)) {
            work_push(heap, arguments_of(goal)[1]);
            work_push(heap, arguments_of(goal)[0]);
            kind = room-- == 0 ? BODY_ENDLESS : kind;
        } else if (!is_callable(goal)) {
            kind = is_variable(goal) ? BODY_WITH_VARIABLES : BODY_NOT_CALLABLE;
        }
    }
    heap->work.count = base;
    return kind;
}

static Term wrap_in_call(Heap *heap, Term goal) {
    return make_compound(heap, FUNCTOR(ATOM_CALL, 1), &goal);
}

static Term wrap_variables(Heap *heap, Term body) {
    size_t base = heap->work.count;
    Term *root = heap_allocate(heap, 1);
    *root = body;
    for (work_push(heap, tag_pointer(root, TAG_REFERENCE)); heap->work.count > base;) {
        Term *cell = cell_of(work_pop(heap)), goal = dereference(*cell);
        if (is_variable(goal)) {
            *cell = wrap_in_call(heap, goal);
        } else if (is_control(goal)) {
            *cell = make_compound(heap, functor_of(goal), arguments_of(goal));
            work_push(heap, tag_pointer(arguments_of(*cell) + 1, TAG_REFERENCE));
            work_push(heap, tag_pointer(arguments_of(*cell), TAG_REFERENCE));
        }
    }
    return *root;
}

Term convert_body(Heap *heap, Term body) {
    switch (classify_body(heap, body)) {
    case BODY_PLAIN: return body;
    case BODY_WITH_VARIABLES: return wrap_variables(heap, body);
    case BODY_NOT_CALLABLE: raise_type_error(heap, "callable", body); return NO_TERM;
    default:
        if (term_is_acyclic(heap, body))
            memory_exhausted(&heap->memory);
        raise_representation_error(heap, "cyclic_term");
        return NO_TERM;
    }
}

/* A task is a step to add, or if its kind is STEP_GOAL a part of the body to take apart. */
typedef struct {
    Program *program;
    Heap *heap;
    Steps steps, tasks;
} Flattener;

static void add_step(Flattener *flattener, Step step) {
    ARRAY_PUSH(&flattener->heap->memory, flattener->steps, step);
}

static void plan_step(Flattener *flattener, Step step) {
    ARRAY_PUSH(&flattener->heap->memory, flattener->tasks, step);
}

static void plan_part(Flattener *flattener, Step whole, Term part) {
    whole.goal = part;
    plan_step(flattener, whole);
}

/* Tasks are planned last first. A disjunction has no condition. */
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
        plan_step(flattener, (Step){.goal = condition, .module = task.module, .scope = open});
    }
}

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

/* The body of findall/3, with its goal in place. */
static Term expand_findall(Heap *heap, Term findall) {
    Term list = argument_of(findall, 2);
    Term start = in_system(heap, MAKE_UPCALL(heap, FINDALL_START, list));
    Term add = in_system(heap, MAKE_UPCALL(heap, FINDALL_ADD, argument_of(findall, 0)));
    Term collect = in_system(heap, MAKE_UPCALL(heap, FINDALL_COLLECT, list, ATOM_NIL));
    Term loop = conjunction(heap, argument_of(findall, 1), conjunction(heap, add, ATOM_FAIL));
    return conjunction(heap, start, conjunction(heap, negation(heap, loop), collect));
}

/* A goal given as an argument can be compiled in place if calling it could raise no type error. */
static bool is_body(Flattener *flattener, Term goal, size_t position) {
    return classify_body(flattener->heap, argument_of(goal, position)) < BODY_NOT_CALLABLE;
}

static bool expand_meta_call(Flattener *flattener, Step task) {
    Heap *heap = flattener->heap;
    Term goal = task.goal, first = ATOM_TRUE, second = ATOM_FAIL, condition = NO_TERM;
    switch (callable_functor(goal)) {
    case FUNCTOR(ATOM_FINDALL, 3):
        if (!is_body(flattener, goal, 1))
            return false;
        plan_part(flattener, task, expand_findall(heap, goal));
        return true;
    case FUNCTOR(ATOM_FORALL, 2):
        if (!is_body(flattener, goal, 1))
            return false;
        condition = conjunction(heap, argument_of(goal, 0), negation(heap, argument_of(goal, 1)));
        /* Falls through. */
    case FUNCTOR(ATOM_NOT, 1):
    case FUNCTOR(ATOM_NOT_WORD, 1): first = ATOM_FAIL, second = ATOM_TRUE; break;
    case FUNCTOR(ATOM_IGNORE, 1): second = ATOM_TRUE; break;
    case FUNCTOR(ATOM_ONCE, 1): break;
    default: return false;
    }
    if (!is_body(flattener, goal, 0))
        return false;
    condition = condition != NO_TERM ? condition : argument_of(goal, 0);
    open_construct(flattener, task, IF_THEN_ELSE, condition, first, second);
    return true;
}

static void add_goal(Flattener *flattener, Step task) {
    Functor functor = callable_functor(task.goal);
    task.predicate = link_predicate(flattener->program, task.module, functor);
    if (!is_prelude(task.predicate) || !expand_meta_call(flattener, task))
        add_step(flattener, task);
}

static void take_apart(Flattener *flattener, Step task) {
    Term goal = task.goal = strip_module(task.goal, &task.module);
    if (!is_callable(goal) || has_functor(goal, FUNCTOR(ATOM_COLON, 2))
        || functor_arity(callable_functor(goal)) > MAX_PREDICATE_ARITY)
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

Steps flatten_body(Program *program, Term body, Term module) {
    Flattener flattener = {.program = program, .heap = program->heap};
    plan_step(&flattener,
              (Step){.goal = body, .module = module, .is_last = true, .scope = WHOLE_CLAUSE});
    while (flattener.tasks.count > 0) {
        Step task = flattener.tasks.items[--flattener.tasks.count];
        if (task.kind == STEP_GOAL)
            take_apart(&flattener, task);
        else
            add_step(&flattener, task);
    }
    return flattener.steps;
}
