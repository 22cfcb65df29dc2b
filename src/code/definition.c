/* definition.c: changing what a name means, and dropping the code that relied on the old meaning.
 */
#include "code/definition.h"
#include "code/block.h"

static void unlink_specialisations(Program *program, const Predicate *original) {
    for (size_t index = 0; index < SPECIALISATION_BUCKETS; index++)
        for (Specialisation *made = program->specialisations[index]; made; made = made->next)
            if (made->original == original)
                unlink_calls(program, &made->predicate);
}

/* The name is about to mean something else, or to be called in another way. Discarded code may
 * still be running, so its calls of the old meaning are undone as well. */
static void change_meaning(Program *program, Predicate *predicate) {
    if (predicate->flags & IS_LINKED) {
        const Predicate *old = resolve_slowly(program, predicate->module, predicate->functor);
        discard_user_code(program);
        if (old && old != predicate) {
            unlink_calls(program, old);
            unlink_specialisations(program, old);
        }
    }
    forget_resolutions(program);
    predicate->flags &= ~(unsigned)IS_LINKED;
}

void set_module_parent(Program *program, Module *module, Module *parent) {
    module->parent = parent;
    forget_resolutions(program);
    discard_user_code(program);
}

void define_predicate(Program *program, Predicate *predicate, unsigned flags) {
    if (!(predicate->flags & IS_DEFINED))
        change_meaning(program, predicate);
    predicate->import = NULL;
    predicate->flags |= flags | IS_DEFINED;
    reset_entry(program, predicate);
}

void undefine_predicate(Program *program, Predicate *predicate) {
    for (Link *link = predicate->clauses.first; link; link = predicate->clauses.first)
        erase_clause(program, predicate, link->clause);
    change_meaning(program, predicate);
    predicate->flags &= IS_SYSTEM | IS_LIBRARY | IS_META | IS_TRANSPARENT;
    predicate->file = NO_TERM;
    reset_entry(program, predicate);
}

void hide_newer_name(Program *program, Predicate *entry) {
    const Predicate *meant = resolve_slowly(program, entry->module, entry->functor);
    if (!meant || !(meant->flags & IS_NEWER) || is_prelude(entry))
        return;
    change_meaning(program, entry);
    entry->import = NULL;
    entry->flags |= IS_HIDING;
}

void import_predicate(Program *program, Term module, Functor functor, Predicate *predicate) {
    Predicate *entry = ensure_predicate(program, module, functor);
    if (predicate->import)
        predicate = predicate->import;
    if (entry == predicate || entry->import == predicate)
        return;
    change_meaning(program, entry);
    entry->import = predicate;
}

void declare_meta(Program *program, Predicate *predicate, Term specification) {
    change_meaning(program, predicate);
    set_meta(program, predicate, specification);
}

/* Both its own clauses and their callers are compiled in another way from now on. */
void declare_transparent(Program *program, Predicate *predicate) {
    predicate->flags |= IS_TRANSPARENT;
    discard_user_code(program);
}

/* The modes in the row, as in ":Head, ?Body", serve as a meta_predicate declaration. */
static void declare_modes(Program *program, Predicate *predicate) {
    char modes[MAX_BUILTIN_ARITY + 1] = "";
    for (size_t index = 0; index < predicate->builtin->arity; index++)
        modes[index] = argument_mode(predicate->builtin, index) == MODE_QUALIFIED ? ':' : '?';
    if (strchr(modes, ':'))
        declare_meta(program, predicate, atom_named(program->heap, modes));
}

void define_builtin(Program *program, const Builtin *builtin) {
    Term name = atoms_intern_constant(&program->heap->atoms, builtin->name, strlen(builtin->name));
    Predicate *predicate = ensure_predicate(program, ATOM_SYSTEM, FUNCTOR(name, builtin->arity));
    predicate->builtin = builtin;
    define_predicate(program, predicate, 0);
    declare_modes(program, predicate);
}

void program_destroy(Program *program) {
    if (!program->heap)
        return;
    free_all_blocks(program);
    if (program->backend.native)
        program->backend.hooks->destroy(program->backend.native);
    for (Predicate *predicate = program->first; predicate; predicate = predicate->next)
        free_all_clauses(program, predicate);
    free_entries(program);
}
