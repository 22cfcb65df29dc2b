/* predicates.c: the client's predicates, each a built-in with a row that is made at run time. */
#include "api/api.h"
#include "builtin/streams.h"
#include "code/definition.h"
#include <stdlib.h>

_Static_assert((int)HORNLET_MOST_ARGUMENTS == MAX_BUILTIN_ARITY, "A predicate is a built-in.");

struct Foreign {
    Builtin row; /* First, so that the row of the running built-in leads to the rest. */
    Hornlet *engine;
    HornletPredicate *predicate;
    void *context;
    Foreign *next;
    char name[];
};

static bool call_foreign(Machine *machine, const Term *arguments) {
    const Foreign *foreign = (const Foreign *)machine->calls.builtin;
    Hornlet *engine = foreign->engine;
    Cells *handles = &machine->globals.handles;
    size_t mark = handles->count, kept = engine->kept_handles, arity = foreign->row.arity;
    HornletTerm given[MAX_BUILTIN_ARITY];
    Term *cells = cells_extend(&machine->heap.memory, handles, arity);
    for (size_t index = 0; index < arity; index++) {
        cells[index] = arguments[index];
        given[index] = (HornletTerm)(mark + index + 1);
    }
    engine->kept_handles = handles->count;
    engine->has_lacked_memory = false;
    engine->activity = IN_PREDICATE;
    bool succeeded = foreign->predicate(engine, given, foreign->context);
    engine->activity = RUNNING;
    engine->kept_handles = kept;
    handles->count = mark;
    if (engine->has_lacked_memory) /* Its answer cannot be trusted. */
        memory_exhausted(&machine->heap.memory);
    return succeeded && !error_is_pending(&machine->heap);
}

bool hornlet_throw(Hornlet *engine, HornletTerm ball) {
    Term term = term_of(engine, ball);
    if (engine->activity == IN_PREDICATE && !is_variable(term))
        raise_ball(&engine->machine->heap, term, true);
    return false;
}

/* The modes of the widest row. Any other has the end of them. */
static const char *modes_for(size_t arity) {
    static const char widest[] = "?J, ?I, ?H, ?G, ?F, ?E, ?D, ?C, ?B, ?A";
    return arity > 0 ? widest + (MAX_BUILTIN_ARITY - arity) * strlen("?J, ") : "";
}

static Term define_foreign(Hornlet *engine, const void *request) {
    const Builtin *row = request;
    Machine *machine = engine->machine;
    Term name = system_atom(&machine->heap, row->name);
    if (!is_atom_named(&machine->heap, name, row->name) /* It is not UTF-8. */
        || resolve_predicate(&machine->program, ATOM_USER, FUNCTOR(name, row->arity)))
        return NO_TERM;
    define_builtin(&machine->program, row);
    return ATOM_TRUE;
}

bool hornlet_define(Hornlet *engine, const char *name, size_t arity, HornletPredicate *predicate,
                    void *context) {
    if (arity > MAX_BUILTIN_ARITY || name[0] == '$')
        return false;
    Foreign *foreign = malloc(sizeof *foreign + strlen(name) + 1);
    if (!foreign)
        return false;
    /* It never leaves a choice point, but only a call as a predicate says which row is running. */
    Builtin row = {foreign->name,    arity,
                   call_foreign,     NONDETERMINISTIC,
                   modes_for(arity), "Defined by the program that embeds Hornlet."};
    *foreign = (Foreign){row, engine, predicate, context, engine->foreigns};
    memcpy(foreign->name, name, strlen(name) + 1);
    engine->foreigns = foreign;
    return guarded(engine, define_foreign, &foreign->row) != NO_TERM;
}

void free_foreigns(Foreign *foreigns) {
    for (Foreign *next; foreigns; foreigns = next) {
        next = foreigns->next;
        free(foreigns);
    }
}
