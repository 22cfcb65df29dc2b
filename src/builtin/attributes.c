/* attributes.c: the attributes of a variable, kept as att(Module, Value, More) and ending in []. */
#include "builtin/builtin.h"
#include "term/walk.h"

enum { MODULE, VALUE, MORE };

static Term *attributes_of(Term variable) { return cell_of(variable) + 1; }

/* The cell that holds the module's entry, or else the one that ends them all. */
static Term *find_entry(Term variable, Term module) {
    Term *cell = attributes_of(variable);
    while (is_structure(*cell) && arguments_of(*cell)[MODULE] != module)
        cell = arguments_of(*cell) + MORE;
    return cell;
}

static bool builtin_get_attr(Machine *machine, const Term *arguments) {
    if (!is_attributed(arguments[0]))
        return false;
    Term entry = *find_entry(arguments[0], arguments[1]);
    if (is_structure(entry))
        return unify_output(&machine->heap, arguments[2], arguments_of(entry)[VALUE]);
    expect_atom(&machine->heap, arguments[1]);
    return false;
}

static bool builtin_bind_quietly(Machine *machine, const Term *arguments) {
    Term variable = arguments[0];
    if (!is_attributed(variable) || !is_structure(*attributes_of(variable)))
        return false;
    const Term *entry = arguments_of(*attributes_of(variable));
    if (entry[MODULE] != arguments[1] || entry[MORE] != ATOM_NIL)
        return false;
    bind_without_waking(&machine->heap, variable, arguments[2]);
    return true;
}

static void log_attributed(Machine *machine, Term variable) {
    Heap *heap = &machine->heap;
    Term *log = ensure_global(heap, &machine->globals, machine->globals.attribute_log);
    Term earlier = dereference(*log);
    if (earlier == ATOM_NIL || is_list_cell(earlier))
        heap_assign(heap, log, make_list_cell(heap, variable, earlier));
}

static bool builtin_log_attributes(Machine *machine, const Term *arguments) {
    machine->globals.attribute_log = arguments[0];
    return true;
}

static bool builtin_put_attr(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term variable = arguments[0], module = arguments[1];
    if (!is_variable(variable))
        return raise_uninstantiation_error(heap, variable);
    if (!expect_atom(heap, module))
        return false;
    if (UNLIKELY(is_atom(machine->globals.attribute_log)))
        log_attributed(machine, variable);
    Term *cell = is_attributed(variable) ? find_entry(variable, module) : NULL;
    if (cell && is_structure(*cell)) {
        heap_assign(heap, arguments_of(*cell) + VALUE, arguments[2]);
        return true;
    }
    Term entry =
        make_compound(heap, FUNCTOR(ATOM_ATT, 3), (Term[]){module, arguments[2], ATOM_NIL});
    if (cell)
        heap_assign(heap, cell, entry);
    else
        bind_plain(heap, variable, make_attributed(heap, entry));
    return true;
}

static bool builtin_del_attr(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term variable = arguments[0];
    if (!expect_atom(heap, arguments[1]))
        return false;
    Term *cell = is_attributed(variable) ? find_entry(variable, arguments[1]) : NULL;
    if (!cell || !is_structure(*cell))
        return true;
    heap_assign(heap, cell, arguments_of(*cell)[MORE]);
    if (*attributes_of(variable) == ATOM_NIL)
        heap_assign(heap, cell_of(variable), make_variable(heap));
    return true;
}

/* A copy of the chain, so that the program cannot damage the real one. */
static bool builtin_get_attrs(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    if (!is_attributed(arguments[0]))
        return false;
    Term copy = *attributes_of(arguments[0]);
    for (Term *cell = &copy; is_structure(*cell); cell = arguments_of(*cell) + MORE)
        *cell = make_compound(heap, functor_of(*cell), arguments_of(*cell));
    return unify(heap, arguments[1], copy);
}

static bool builtin_copy_term_nat(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    return unify(heap, arguments[1], copy_term(heap, arguments[0], DROP_ATTRIBUTES));
}

/* Each variable found is bound for the while, so that it is found once. */
static bool builtin_term_attvars(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    ARRAY(Term) found = {0};
    Trial trial = begin_trial(heap);
    Walk walk = walk_begin(heap, arguments[0]);
    for (Term term; (term = walk_next(&walk)) != NO_TERM;) {
        if (is_attributed(term)) {
            ARRAY_PUSH(&heap->memory, found, term);
            work_push(heap, *attributes_of(term));
            heap_assign(heap, cell_of(term), ATOM_NIL);
        }
    }
    walk_end(&walk);
    undo_trial(heap, trial);
    return unify(heap, arguments[1], make_list(heap, found.items, found.count, ATOM_NIL));
}

/* The trail of a trial unification is the list of what it bound. */
static bool builtin_unifiable(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Trial trial = begin_trial(heap);
    bool unifies = unify(heap, arguments[0], arguments[1]);
    Term unifier = ATOM_NIL;
    for (const Term *bound = trial.trail_top; unifies && bound < heap->trail_top; bound++) {
        Term equation = make_pair(heap, ATOM_EQUALS, *bound, *cell_of(*bound));
        unifier = make_list_cell(heap, equation, unifier);
    }
    undo_trial(heap, trial);
    return unifies && unify(heap, arguments[2], unifier);
}

const Builtin attributes_builtins[] = {
    {"get_attr", 3, builtin_get_attr, PURE, "@Variable, +Module, -Value",
     "Variable has this attribute."},
    {"$bind_quietly", 3, builtin_bind_quietly, PURE, "-Variable, +Module, +Atomic",
     "Binds Variable and calls no hook. Fails unless its only attribute is that of Module."},
    {"put_attr", 3, builtin_put_attr, DETERMINISTIC, "-Variable, +Module, +Value",
     "Sets an attribute, until backtracking. Binding Variable then calls "
     "Module:attr_unify_hook(Value, Other)."},
    {"$log_attributes", 1, builtin_log_attributes, DETERMINISTIC, "+Name",
     "While the global variable Name holds a list, put_attr/3 adds its variable to that."},
    {"del_attr", 2, builtin_del_attr, DETERMINISTIC, "?Variable, +Module",
     "Removes an attribute, if there is one."},
    {"get_attrs", 2, builtin_get_attrs, PURE, "@Variable, -Attributes",
     "Gives them all, as att(Module, Value, More)."},
    {"copy_term_nat", 2, builtin_copy_term_nat, PURE, "+Term, -Copy",
     "As copy_term/2, but the new variables have no attributes."},
    {"term_attvars", 2, builtin_term_attvars, PURE, "+Term, -Variables",
     "Lists the attributed variables in Term, and in their attributes."},
    {"unifiable", 3, builtin_unifiable, PURE, "@Left, @Right, -Unifier",
     "Lists as Variable = Value what unifying the terms would bind, the last binding first. It "
     "wakes no goal."},
    {0},
};
