/* terms.c: taking terms apart, building them, copying them and changing them in place. */
#include "builtin/builtin.h"
#include "term/copy.h"
#include "term/renaming.h"
#include "term/walk.h"

/* With NULL for the arguments, they are fresh variables. */
static bool unify_compound(Heap *heap, Term term, Term name, size_t arity, const Term *arguments) {
    if (arity > MAX_ARITY)
        return heap->strict ? raise_representation_error(heap, "max_arity")
                            : raise_resource_error(heap, "memory");
    return unify_output(heap, term, make_compound(heap, FUNCTOR(name, arity), arguments));
}

static bool unify_compound_from_list(Heap *heap, Term term, Term name, Term list, size_t arity) {
    Term *arguments = scratch_allocate(&heap->memory, arity + 1, sizeof(Term));
    for (size_t index = 0; index < arity; index++, list = tail_of(list))
        arguments[index] = head_of(list);
    return unify_compound(heap, term, name, arity, arguments);
}

static Term list_of_arguments(Heap *heap, Term compound) {
    return make_list(heap, arguments_of(compound), arity_of(compound), ATOM_NIL);
}

/* To functor/3 and =../2, f() would look like the atom f. */
static bool expect_some_arguments(Heap *heap, Term compound) {
    return arity_of(compound) > 0 || raise_domain_error(heap, "compound_non_zero_arity", compound);
}

static bool expect_atomic(Heap *heap, Term term) {
    return is_atomic(term) || raise_wrong_type(heap, "atomic", term);
}

static bool builtin_functor(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term term = arguments[0], name = arguments[1], arity = arguments[2];
    if (is_compound(term))
        return expect_some_arguments(heap, term) && unify_immediate(heap, name, name_of(term))
               && unify_immediate(heap, arity, make_small_integer((int64_t)arity_of(term)));
    if (is_atomic(term))
        return unify(heap, name, term) && unify_immediate(heap, arity, make_small_integer(0));
    size_t count;
    if (!expect_atomic(heap, name) || !expect_size(heap, arity, &count))
        return false;
    if (count == 0)
        return unify(heap, term, name);
    return expect_atom(heap, name) && unify_compound(heap, term, name, count, NULL);
}

static bool builtin_compound_name_arity(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term term = arguments[0], name = arguments[1], arity = arguments[2];
    size_t count;
    if (is_variable(term))
        return expect_atom(heap, name) && expect_size(heap, arity, &count)
               && unify_compound(heap, term, name, count, NULL);
    return expect_compound(heap, term) && unify(heap, name, name_of(term))
           && unify(heap, arity, make_small_integer((int64_t)arity_of(term)));
}

static bool builtin_compound_name_arguments(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term term = arguments[0], name = arguments[1], list = arguments[2];
    size_t count;
    if (is_variable(term))
        return expect_atom(heap, name) && expect_list(heap, list, &count)
               && unify_compound_from_list(heap, term, name, list, count);
    return expect_compound(heap, term) && unify(heap, name, name_of(term))
           && unify(heap, list, list_of_arguments(heap, term));
}

static bool assemble_term(Heap *heap, Term term, Term list) {
    size_t length;
    if (!expect_list(heap, list, &length))
        return false;
    if (length == 0)
        return raise_domain_error(heap, "non_empty_list", list);
    Term name = head_of(list);
    if (length == 1)
        return expect_atomic(heap, name) && unify(heap, term, name);
    return expect_atom(heap, name)
           && unify_compound_from_list(heap, term, name, tail_of(list), length - 1);
}

/* Unifies a list with the name and arguments, and builds only the cells that the list lacks. */
static bool match_parts(Heap *heap, Term list, Term compound) {
    const Term *parts = arguments_of(compound), *end = parts + arity_of(compound);
    if (!unify_immediate(heap, head_of(list), name_of(compound)))
        return false;
    for (list = tail_of(list); parts < end && is_list_cell(list); list = tail_of(list))
        if (!unify_output(heap, head_of(list), dereference(*parts++)))
            return false;
    Term rest = make_list(heap, parts, (size_t)(end - parts), ATOM_NIL);
    return list == rest || unify(heap, list, rest);
}

static bool builtin_univ(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term term = arguments[0], list = arguments[1];
    if (is_variable(term))
        return assemble_term(heap, term, list);
    if (!is_variable(list) && !expect_list_or_partial_list(heap, list))
        return false;
    if (is_atomic(term))
        return unify(heap, list, make_list_cell(heap, term, ATOM_NIL));
    if (is_list_cell(list) && heap->occurs_check == OCCURS_UNCHECKED) /* A check takes it whole. */
        return expect_some_arguments(heap, term) && match_parts(heap, list, term);
    return expect_some_arguments(heap, term)
           && unify_output(heap, list,
                           make_list_cell(heap, name_of(term), list_of_arguments(heap, term)));
}

/* The cell of a compound's argument, counting from 1; NULL if there is none, or on an error. */
static inline Term *find_argument(Heap *heap, Term position, Term compound) {
    size_t index = saturated_size((uint64_t)small_integer_value(position));
    bool is_usual = is_structure(compound) && is_small_integer(position) && (int64_t)position > 0;
    if (!is_usual && (!expect_compound(heap, compound) || !expect_size(heap, position, &index)))
        return NULL;
    return index >= 1 && index <= arity_of(compound) ? arguments_of(compound) + index - 1 : NULL;
}

static bool enumerate_arguments(Machine *machine, const Term *state) {
    Heap *heap = &machine->heap;
    Term position = state[0], compound = state[1], value = state[2];
    int64_t index = small_integer_value(state[3]);
    Term next = make_small_integer(index + 1);
    if ((size_t)index + 1 < arity_of(compound)) {
        Term remaining[] = {position, compound, value, next};
        push_alternative(machine, enumerate_arguments, remaining, COUNT_OF(remaining));
    }
    return unify(heap, value, argument_of(compound, (size_t)index)) && unify(heap, position, next);
}

static bool match_argument(Machine *machine, const Term *arguments, bool may_enumerate) {
    Heap *heap = &machine->heap;
    Term position = arguments[0], compound = arguments[1], value = arguments[2];
    if (is_variable(position) && is_compound(compound) && may_enumerate) {
        Term state[] = {position, compound, value, make_small_integer(0)};
        return arity_of(compound) > 0 && enumerate_arguments(machine, state);
    }
    Term *cell = find_argument(heap, position, compound);
    return cell && unify_output(heap, value, *cell);
}

static bool builtin_arg(Machine *machine, const Term *arguments) {
    return match_argument(machine, arguments, !machine->heap.strict);
}

static bool builtin_any_arg(Machine *machine, const Term *arguments) {
    return match_argument(machine, arguments, true);
}

static bool builtin_setarg(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term *cell = find_argument(heap, arguments[0], arguments[1]);
    if (!cell)
        return false;
    /* Otherwise the outcome would depend on whether this cell is the variable's own. */
    if (tag_of(dereference(*cell)) == TAG_REFERENCE)
        return unify(heap, *cell, arguments[2]);
    note_mutation(&heap->memory, &machine->tables.ground.instances, arguments[1]);
    heap_assign(heap, cell, arguments[2]);
    return true;
}

static bool builtin_nb_setarg(Machine *machine, const Term *arguments) {
    Term *cell = find_argument(&machine->heap, arguments[0], arguments[1]);
    if (!cell)
        return false;
    note_mutation(&machine->heap.memory, &machine->tables.ground.instances, arguments[1]);
    heap_assign_lasting(&machine->heap, cell, arguments[2]);
    return true;
}

static bool builtin_nb_linkarg(Machine *machine, const Term *arguments) {
    Term *cell = find_argument(&machine->heap, arguments[0], arguments[1]);
    if (!cell)
        return false;
    note_mutation(&machine->heap.memory, &machine->tables.ground.instances, arguments[1]);
    heap_link_lasting(&machine->heap, cell, arguments[2]);
    return true;
}

static bool builtin_duplicate_term(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    return unify(heap, arguments[1], copy_term(heap, arguments[0], KEEP_ATTRIBUTES));
}

static bool builtin_copy_term(Machine *machine, const Term *arguments) {
    if (term_is_ground(&machine->heap, arguments[0]))
        return unify(&machine->heap, arguments[1], arguments[0]);
    return builtin_duplicate_term(machine, arguments);
}

/* '$rename'(+Term, +Kept, +Known, -Renamed, -NowKnown): see term/renaming.h. NowKnown is [] if
 * nothing was learnt. Fails on a cyclic term. */
static bool builtin_rename(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    KnownGround known = {0};
    for (Term list = arguments[2]; is_list_cell(list) && known.count < MOST_KNOWN_GROUND;
         list = tail_of(list))
        known.terms[known.count++] = head_of(list);
    Term renamed = rename_variables(heap, arguments[0], arguments[1], &known);
    return renamed != NO_TERM && unify(heap, arguments[3], renamed)
           && unify(heap, arguments[4],
                    make_list(heap, known.terms, known.changed ? known.count : 0, ATOM_NIL));
}

static bool builtin_term_variables(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    if (heap->strict && !expect_list_or_partial_list(heap, arguments[1]))
        return false;
    return unify(heap, arguments[1], term_variables(heap, arguments[0], ATOM_NIL));
}

static bool builtin_term_variables_with_tail(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    return unify(heap, arguments[1], term_variables(heap, arguments[0], arguments[2]));
}

/* A shared part counts each time that it is met, so the limit is what ends the walk on a cycle. */
static bool builtin_size(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    size_t base = heap->work.count;
    int64_t most = small_integer_value(arguments[1]), size = 0;
    work_push(heap, arguments[0]);
    while (size <= most && heap->work.count > base) {
        Term term = dereference(work_pop(heap));
        size += is_attributed(term) ? most + 1 : 1;
        size += is_box(term) ? (int64_t)box_size(term) : 0;
        for (size_t index = is_compound(term) ? arity_of(term) : 0; index > 0; index--)
            work_push(heap, argument_of(term, index - 1));
    }
    heap->work.count = base;
    return size <= most && unify(heap, arguments[2], make_small_integer(size));
}

const Builtin term_builtins[] = {
    {"functor", 3, builtin_functor, PURE, "?Term, ?Name, ?Arity",
     "Term has this Name and this number of arguments."},
    {"arg", 3, builtin_arg, NONDETERMINISTIC, "?Position, +Term, ?Value",
     "Value is the argument of Term at Position, from 1."},
    {"=..", 2, builtin_univ, PURE, "?Term, ?List",
     "List is the name of Term followed by its arguments."},
    {"compound_name_arity", 3, builtin_compound_name_arity, PURE, "?Compound, ?Name, ?Arity",
     "As functor/3, for compounds such as f()."},
    {"compound_name_arguments", 3, builtin_compound_name_arguments, PURE, "?Compound, ?Name, ?List",
     "Compound has this Name and arguments."},
    {"$arg", 3, builtin_any_arg, NONDETERMINISTIC, "?Index, +Term, ?Argument",
     "As arg/3, but it enumerates in strict mode too."},
    {"$size", 3, builtin_size, PURE, "@Term, +Most, -Size",
     "Counts the parts of Term. Fails past Most, and at an attributed variable."},
    {"setarg", 3, builtin_setarg, DETERMINISTIC, "+Position, +Term, +Value",
     "Replaces an argument of Term, until backtracking."},
    {"nb_setarg", 3, builtin_nb_setarg, DETERMINISTIC, "+Position, +Term, +Value",
     "Replaces an argument for good, by a copy of Value."},
    {"nb_linkarg", 3, builtin_nb_linkarg, DETERMINISTIC, "+Position, +Term, +Value",
     "As nb_setarg/3, without the copy. Backtracking may undo bindings inside Value."},
    {"copy_term", 2, builtin_copy_term, PURE, "@Term, -Copy", "Copy is Term with fresh variables."},
    {"duplicate_term", 2, builtin_duplicate_term, PURE, "@Term, -Copy",
     "As copy_term/2, but Copy shares no memory with Term."},
    {"$rename", 5, builtin_rename, DETERMINISTIC, "+Term, +Kept, +Known, -Renamed, -NowKnown",
     "Renamed is Term with new variables, but for those of Kept."},
    {"term_variables", 2, builtin_term_variables, PURE, "@Term, -List",
     "List holds each variable of Term once, from left to right."},
    {"term_variables", 3, builtin_term_variables_with_tail, PURE, "@Term, -List, ?Tail",
     "As term_variables/2, with a List that ends in Tail."},
    {0},
};
