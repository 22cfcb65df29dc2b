/* specialise.c: finding the specialisation for a goal, and the goal for a call of its closure. */
#include "code/specialise.h"
#include "code/body.h"
#include "code/image.h"
#include "code/key.h"

/* Its code is made at its first call, as that of any predicate is. */
static Predicate *specialise(Program *program, Predicate *original, Term module, Functor closure) {
    Specialisation **bucket =
        &program->specialisations[key_place(closure, SPECIALISATION_BUCKETS - 1)];
    for (Specialisation *known = *bucket; known; known = known->next)
        if (known->original == original && known->module == module && known->closure == closure)
            return &known->predicate;
    ensure_clauses(program, original);
    Specialisation *made = memory_allocate(&program->heap->memory, sizeof(Specialisation));
    *made = (Specialisation){.predicate = {.functor = original->functor,
                                           .module = original->module,
                                           .flags = IS_DEFINED | IS_GENERATED | IS_SPECIALISED,
                                           .clauses = original->clauses},
                             .original = original,
                             .module = module,
                             .closure = closure,
                             .next = *bucket};
    *bucket = made;
    pin_atom(program->heap, module);
    pin_atom(program->heap, functor_name(closure));
    set_stub(program, &made->predicate, OP_PREPARE);
    return &made->predicate;
}

/* The goals of a specialisation are the library's own, and those that stand for its closure. */
static const Specialisation *library_goal_of(const Predicate *owner, Term module) {
    return module == owner->module ? as_specialisation(owner) : NULL;
}

static bool applies_a_closure(const Heap *heap, const Predicate *callee) {
    return callee->flags & IS_LIBRARY && callee->meta_arguments == 1
           && is_atom_named(heap, callee->module, "$apply");
}

/* The prelude's own goals are left alone, since start-up would have more to compile. */
Predicate *specialised_callee(Program *program, const Predicate *owner, Predicate *callee,
                              Term module, Term goal) {
    const Specialisation *caller = library_goal_of(owner, module);
    if (caller && callee->module == module)
        return specialise(program, callee, caller->module, caller->closure);
    if (is_prelude(owner) || !applies_a_closure(program->heap, callee))
        return NULL;
    Term closure = strip_module(argument_of(goal, 0), &module);
    if (!is_callable(closure) || has_colon(closure) || is_private_atom(program->heap, module)
        || (is_compound(closure) && arity_of(closure) == 0))
        return NULL;
    return specialise(program, callee, module, callable_functor(closure));
}

/* The meaning of a control construct depends on what its arguments turn out to be. */
Term direct_call(Heap *heap, const Predicate *owner, Term module, Term goal) {
    const Specialisation *caller = library_goal_of(owner, module);
    if (!caller || !is_structure(goal) || name_of(goal) != ATOM_CALL)
        return NO_TERM;
    size_t own = functor_arity(caller->closure), extra = arity_of(goal) - 1;
    Functor functor = FUNCTOR(functor_name(caller->closure), own + extra);
    if (is_control_functor(functor) || functor == FUNCTOR(ATOM_COLON, 2))
        return NO_TERM;
    Term direct = make_compound(heap, functor, NULL);
    memcpy(arguments_of(direct) + own, arguments_of(goal) + 1, extra * sizeof(Term));
    Term call = make_pair(heap, ATOM_COLON, caller->module, direct);
    if (own == 0)
        return call;
    Term closure = make_compound(heap, caller->closure, arguments_of(direct));
    Term pattern = make_pair(heap, ATOM_COLON, make_variable(heap), closure);
    return make_pair(heap, ATOM_COMMA, make_pair(heap, ATOM_EQUALS, argument_of(goal, 0), pattern),
                     call);
}
