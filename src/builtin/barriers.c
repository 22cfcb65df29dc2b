/* barriers.c: the primitives that keep a program from forbidden predicates, and from its tests. */
#include "builtin/database.h"
#include "code/block.h"
#include "code/definition.h"
#include "code/image.h"

/* It passes for a library's, so that a program sees no change until it calls it. */
static Predicate *make_stand_in(Program *program, Head head, Term body) {
    Predicate *stand_in = ensure_predicate(program, head.module, head.functor);
    define_predicate(program, stand_in, IS_LIBRARY | IS_STAND_IN);
    add_clause(program, stand_in, make_pair(program->heap, ATOM_NECK, head.head, body), (Origin){0},
               false);
    return stand_in;
}

/* The clauses of an open library name its private module, where nothing is forbidden. */
static void close_libraries(Program *program) {
    image_find_all(program);
    for (Predicate *predicate = program->first; predicate; predicate = predicate->next)
        predicate->flags &= ~(unsigned)IS_OPEN;
}

static bool builtin_forbid(Machine *machine, const Term *arguments) {
    Program *program = &machine->program;
    Head head = {.module = ATOM_USER};
    if (!read_head(&machine->heap, arguments[1], &head))
        return false;
    Predicate *stand_in = make_stand_in(program, head, arguments[2]);
    for (Term owners = arguments[0]; is_list_cell(owners); owners = tail_of(owners)) {
        Predicate *original = ensure_predicate(program, head_of(owners), head.functor);
        original->flags |= IS_FORBIDDEN;
        original->counterpart = stand_in;
        stand_in->counterpart = original;
    }
    close_libraries(program);
    forget_resolutions(program);
    discard_user_code(program);
    return true;
}

static bool builtin_exempt(Machine *machine, const Term *arguments) {
    ensure_module(&machine->program, arguments[0])->is_exempt = true;
    forget_resolutions(&machine->program);
    return true;
}

static bool builtin_seal_face(Machine *machine, const Term *arguments) {
    Program *program = &machine->program;
    image_find_all(program);
    ensure_module(program, arguments[0])->origin = IS_LIBRARY;
    for (Predicate *entry = program->first; entry; entry = entry->next)
        if (entry->module == arguments[0] && entry->import)
            entry->flags |= IS_LIBRARY;
    return true;
}

static bool builtin_private_name(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    pin_atom(heap, arguments[0]); /* The new atom borrows its text. */
    Text text = atom_text(heap, arguments[0]);
    return unify(heap, arguments[1], atoms_intern_constant(&heap->atoms, text.bytes, text.length));
}

const Builtin barriers_builtins[] = {
    {"$forbid", 3, builtin_forbid, DETERMINISTIC, "+Owners, +StandIn, +Body",
     "StandIn :- Body takes the place of its namesake in each of the modules Owners."},
    {"$exempt", 1, builtin_exempt, DETERMINISTIC, "+Module", "Nothing is forbidden in Module."},
    {"$seal_face", 1, builtin_seal_face, DETERMINISTIC, "+Face",
     "No program can now take over this module, or change what its names mean."},
    {"$private_name", 2, builtin_private_name, DETERMINISTIC, "+Atom, -Private",
     "The private atom that is spelt like Atom."},
    {0},
};
