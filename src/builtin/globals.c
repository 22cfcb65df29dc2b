/* globals.c: setting and reading global variables (see machine/globals.h). */
#include "builtin/builtin.h"

static Term holder_of(const Machine *machine, Term name) {
    return find_holder(&machine->heap, &machine->globals, name);
}

static Term *ensure_value_cell(Machine *machine, Term name) {
    return ensure_global(&machine->heap, &machine->globals, name);
}

static bool builtin_b_setval(Machine *machine, const Term *arguments) {
    if (!expect_atom(&machine->heap, arguments[0]))
        return false;
    heap_assign(&machine->heap, ensure_value_cell(machine, arguments[0]), arguments[1]);
    return true;
}

static bool builtin_nb_setval(Machine *machine, const Term *arguments) {
    if (!expect_atom(&machine->heap, arguments[0]))
        return false;
    heap_assign_lasting(&machine->heap, ensure_value_cell(machine, arguments[0]), arguments[1]);
    return true;
}

static bool builtin_nb_linkval(Machine *machine, const Term *arguments) {
    if (!expect_atom(&machine->heap, arguments[0]))
        return false;
    heap_link_lasting(&machine->heap, ensure_value_cell(machine, arguments[0]), arguments[1]);
    return true;
}

static bool builtin_getval(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    if (!expect_atom(heap, arguments[0]))
        return false;
    Term holder = holder_of(machine, arguments[0]);
    if (holder == NO_TERM || !has_value(holder))
        return raise_existence_error(heap, "variable", arguments[0]);
    return unify_output(heap, arguments[1], arguments_of(holder)[0]);
}

static bool builtin_nb_delete(Machine *machine, const Term *arguments) {
    if (!expect_atom(&machine->heap, arguments[0]))
        return false;
    Term holder = holder_of(machine, arguments[0]);
    if (holder != NO_TERM)
        arguments_of(holder)[0] = holder;
    return true;
}

static bool builtin_global_value(Machine *machine, const Term *arguments) {
    Term holder = is_atom(arguments[0]) ? holder_of(machine, arguments[0]) : NO_TERM;
    return holder != NO_TERM && has_value(holder)
           && unify_output(&machine->heap, arguments[1], arguments_of(holder)[0]);
}

static bool builtin_global_names(Machine *machine, const Term *arguments) {
    const Cells *holders = &machine->globals.holders;
    Term names = ATOM_NIL;
    for (size_t index = holders->count; index-- > 0;)
        if (!is_private_atom(&machine->heap, name_of(holders->cells[index])))
            names = make_list_cell(&machine->heap, name_of(holders->cells[index]), names);
    return unify(&machine->heap, arguments[0], names);
}

const Builtin globals_builtins[] = {
    {"b_setval", 2, builtin_b_setval, DETERMINISTIC, "+Name, +Value",
     "Sets a global variable, until backtracking."},
    {"nb_setval", 2, builtin_nb_setval, DETERMINISTIC, "+Name, +Value",
     "Sets a global variable for good, to a copy of Value."},
    {"nb_linkval", 2, builtin_nb_linkval, DETERMINISTIC, "+Name, +Value",
     "As nb_setval/2, without the copy. Backtracking may undo bindings inside Value."},
    {"b_getval", 2, builtin_getval, PURE, "+Name, -Value", "Value is that of a global variable."},
    {"nb_getval", 2, builtin_getval, PURE, "+Name, -Value", "Value is that of a global variable."},
    {"nb_delete", 1, builtin_nb_delete, DETERMINISTIC, "+Name",
     "Takes away the value of a global variable."},
    {"$global_value", 2, builtin_global_value, PURE, "+Name, -Value",
     "As nb_getval/2, but fails if there is no value."},
    {"$global_names", 1, builtin_global_names, PURE, "-Names",
     "Names are those of the program's global variables, with a value or not."},
    {0},
};
