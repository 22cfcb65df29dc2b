/* predicates.c: the primitives that declare predicates and modules, and tell what they are. */
#include "builtin/database.h"
#include "code/compile.h"
#include "code/definition.h"
#include "code/disassemble.h"
#include "code/image.h"

static const struct {
    const char *name;
    PredicateFlag flag;
} properties[] = {{"defined", IS_DEFINED},
                  {"dynamic", IS_DYNAMIC},
                  {"multifile", IS_MULTIFILE},
                  {"discontiguous", IS_DISCONTIGUOUS},
                  {"protected", IS_PROTECTED},
                  {"system", IS_SYSTEM},
                  {"library", IS_LIBRARY},
                  {"tabled", IS_TABLED},
                  {"module_transparent", IS_TRANSPARENT},
                  {"newer", IS_NEWER},
                  {"open", IS_OPEN}};

static unsigned flag_named(const Heap *heap, Term name) {
    for (size_t index = 0; index < COUNT_OF(properties); index++)
        if (is_atom_named(heap, name, properties[index].name))
            return properties[index].flag;
    return 0;
}

/* The module's own entry, or NULL. */
static Predicate *find_named(Machine *machine, Term term) {
    Head head = {.module = ATOM_USER};
    return read_head(&machine->heap, term, &head)
               ? find_predicate(&machine->program, head.module, head.functor)
               : NULL;
}

static Predicate *own_named(Machine *machine, Term term) {
    Head head = {.module = ATOM_USER};
    return read_head(&machine->heap, term, &head) ? own_predicate(machine, head) : NULL;
}

static Term property_value(Machine *machine, Predicate *predicate, Term name) {
    Heap *heap = &machine->heap;
    if (is_atom_named(heap, name, "meta"))
        return predicate->meta;
    if (is_atom_named(heap, name, "import"))
        return predicate->import ? predicate->import->module : NO_TERM;
    if (!(predicate->flags & IS_DEFINED))
        return NO_TERM;
    if (is_atom_named(heap, name, "file"))
        return predicate->file;
    if (predicate->builtin && is_atom_named(heap, name, "modes"))
        return make_string(heap, text_from_name(predicate->builtin->modes));
    if (predicate->builtin && is_atom_named(heap, name, "summary"))
        return make_string(heap, text_from_name(predicate->builtin->summary));
    if (is_atom_named(heap, name, "clauses")) {
        ensure_clauses(&machine->program, predicate);
        return make_small_integer((int64_t)predicate->clauses.count);
    }
    return predicate->flags & flag_named(heap, name) ? ATOM_TRUE : NO_TERM;
}

static bool builtin_predicate(Machine *machine, const Term *arguments) {
    Predicate *predicate = find_named(machine, arguments[0]);
    Term value = predicate ? property_value(machine, predicate, arguments[1]) : NO_TERM;
    return value != NO_TERM && unify(&machine->heap, arguments[2], value);
}

static bool builtin_resolve(Machine *machine, const Term *arguments) {
    Term module = ATOM_USER, head = strip_module(arguments[0], &module);
    const Predicate *predicate =
        is_callable(head) ? resolve_predicate(&machine->program, module, callable_functor(head))
                          : NULL;
    return predicate && unify(&machine->heap, arguments[1], predicate->module);
}

/* A private name is found only by one who has it already. */
static bool matches_name(const Heap *heap, Term pattern, Term name) {
    return is_variable(pattern) ? !is_private_atom(heap, name) : pattern == name;
}

static bool builtin_predicates(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    ARRAY(Term) found = {0};
    if (arguments[0] != ATOM_USER)
        image_find_all(&machine->program);
    for (const Predicate *entry = machine->program.first; entry; entry = entry->next)
        if ((entry->flags & IS_DEFINED || entry->import)
            && matches_name(heap, arguments[0], entry->module)
            && matches_name(heap, arguments[1], functor_name(entry->functor)))
            ARRAY_PUSH(
                &heap->memory, found,
                make_pair(heap, ATOM_COLON, entry->module, make_indicator(heap, entry->functor)));
    return unify(heap, arguments[2], make_list(heap, found.items, found.count, ATOM_NIL));
}

static bool builtin_declare(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    unsigned flag = flag_named(heap, arguments[1]) & ~(unsigned)(IS_SYSTEM | IS_LIBRARY);
    Predicate *predicate = own_named(machine, arguments[0]);
    if (!predicate)
        return false;
    if (predicate->import && predicate->import->flags & flag)
        return true;
    if (flag == IS_TRANSPARENT) { /* Unlike the others, it does not define the predicate. */
        declare_transparent(&machine->program, predicate);
        return true;
    }
    if (heap->strict && flag & ~predicate->flags & IS_DYNAMIC && predicate->clauses.count > 0)
        return refuse_change(heap, predicate);
    define_predicate(&machine->program, predicate, flag);
    return true;
}

static bool builtin_untable(Machine *machine, const Term *arguments) {
    Predicate *predicate = find_named(machine, arguments[0]);
    if (!predicate || !(predicate->flags & IS_TABLED))
        return false;
    if (machine->tables.running) /* Its clauses may have to run again for a table. */
        return raise_permission_error(&machine->heap, "untable", "procedure",
                                      predicate_indicator(&machine->heap, predicate));
    predicate->flags &= ~(unsigned)IS_TABLED;
    define_predicate(&machine->program, predicate, 0);
    return true;
}

static bool builtin_declare_meta(Machine *machine, const Term *arguments) {
    Predicate *predicate = own_named(machine, arguments[0]);
    if (!predicate || !expect_atom(&machine->heap, arguments[1]))
        return false;
    if (atom_text(&machine->heap, arguments[1]).length != functor_arity(predicate->functor))
        return raise_domain_error(&machine->heap, "meta_argument_specifier", arguments[1]);
    declare_meta(&machine->program, predicate, arguments[1]);
    return true;
}

static bool builtin_wipe(Machine *machine, const Term *arguments) {
    Predicate *predicate = own_named(machine, arguments[0]);
    if (predicate && predicate->flags & IS_DEFINED)
        undefine_predicate(&machine->program, predicate);
    return predicate != NULL;
}

static bool builtin_abolish(Machine *machine, const Term *arguments) {
    if (!builtin_wipe(machine, arguments))
        return false;
    hide_newer_name(&machine->program, own_named(machine, arguments[0]));
    return true;
}

static void unload_from(Program *program, Predicate *predicate, Term file) {
    for (Link *link = predicate->clauses.first, *next; link; link = next) {
        next = link->next;
        if (link->clause->erased == NOT_ERASED && atom_at(link->clause->origin.file) == file)
            erase_clause(program, predicate, link->clause);
    }
    if (predicate->file != file)
        return;
    if (predicate->clauses.count == 0 && !(predicate->flags & IS_DYNAMIC))
        undefine_predicate(program, predicate);
    else
        predicate->file = NO_TERM;
}

static bool builtin_unload(Machine *machine, const Term *arguments) {
    for (Predicate *predicate = machine->program.first; predicate; predicate = predicate->next)
        if (!is_prelude(predicate) && !is_private_atom(&machine->heap, predicate->module))
            unload_from(&machine->program, predicate, arguments[0]);
    return true;
}

static bool builtin_import(Machine *machine, const Term *arguments) {
    Head source = {.module = ATOM_USER}, target = {.module = ATOM_USER};
    if (!read_head(&machine->heap, arguments[0], &source)
        || !read_head(&machine->heap, arguments[1], &target))
        return false;
    const Predicate *own = own_predicate(machine, target);
    if (!own || own->flags & IS_DEFINED
        || functor_arity(source.functor) != functor_arity(target.functor))
        return false;
    Predicate *known = resolve_predicate(&machine->program, source.module, source.functor);
    import_predicate(&machine->program, target.module, target.functor,
                     known ? known
                           : ensure_predicate(&machine->program, source.module, source.functor));
    return true;
}

static bool builtin_set_module_parent(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    if (!expect_atom(heap, arguments[0]) || !expect_atom(heap, arguments[1]))
        return false;
    Module *module = ensure_module(&machine->program, arguments[0]);
    Module *parent = ensure_module(&machine->program, arguments[1]);
    for (const Module *ancestor = parent; ancestor; ancestor = ancestor->parent)
        if (ancestor == module || module->origin)
            return raise_permission_error(heap, "add_import", "module", arguments[1]);
    set_module_parent(&machine->program, module, parent);
    Syntax *syntax = module_syntax(&machine->syntaxes, module->name);
    syntax->parent = module_syntax(&machine->syntaxes, parent->name);
    return true;
}

/* Only the build can do this. */
static bool builtin_prelude_module(Machine *machine, const Term *arguments) {
    Program *program = &machine->program;
    if (program->image || !is_atom(arguments[0]))
        return false;
    Module *module = ensure_module(program, arguments[0]);
    module->origin = flag_named(&machine->heap, arguments[1]);
    set_module_parent(program, module, ensure_module(program, ATOM_SYSTEM));
    return true;
}

static bool builtin_modules(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term modules = ATOM_NIL;
    for (const Module *module = machine->program.modules; module; module = module->next) {
        if (is_private_atom(heap, module->name))
            continue;
        const char *origin = !module->origin               ? "user"
                             : module->origin == IS_SYSTEM ? "system"
                                                           : "library";
        modules = make_list_cell(
            heap, make_pair(heap, ATOM_MINUS, module->name, atom_named(heap, origin)), modules);
    }
    return unify(heap, arguments[0], modules);
}

static bool builtin_private(Machine *machine, const Term *arguments) {
    return is_atom(arguments[0]) && is_private_atom(&machine->heap, arguments[0]);
}

/* Adds Owner/Arity to a list, if the module has such a hook and does not just inherit it. */
static Term add_hook(Program *program, const Module *module, Functor functor, Term list) {
    const Predicate *hook = resolve_predicate(program, module->name, functor);
    if (!hook
        || (module->parent && hook == resolve_predicate(program, module->parent->name, functor)))
        return list;
    Term arity = make_small_integer((int64_t)functor_arity(functor));
    return make_list_cell(program->heap, make_pair(program->heap, ATOM_SLASH, hook->module, arity),
                          list);
}

/* The loader asks this for every term, and nearly always there are none. */
static bool builtin_expansion_hooks(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Program *program = &machine->program;
    Term module = arguments[1];
    Functor plain = FUNCTOR(arguments[0], 2), with_layouts = FUNCTOR(arguments[0], 4);
    if (!resolve_predicate(program, module, plain)
        && !resolve_predicate(program, module, with_layouts))
        return unify(heap, arguments[2], ATOM_NIL);
    ARRAY(Term) turns = {0};
    for (const Module *scope = ensure_module(program, module); scope; scope = scope->parent) {
        Term turn =
            add_hook(program, scope, with_layouts, add_hook(program, scope, plain, ATOM_NIL));
        if (turn != ATOM_NIL)
            ARRAY_PUSH(&heap->memory, turns, turn);
    }
    return unify(heap, arguments[2], make_list(heap, turns.items, turns.count, ATOM_NIL));
}

/* The code of a predicate that is compiled whole, or NULL. */
static const Block *named_block(Machine *machine, Term head) {
    Predicate *predicate = find_named(machine, head);
    if (!predicate || predicate->builtin || !(predicate->flags & IS_DEFINED))
        return NULL;
    if (!predicate->block)
        prepare_predicate(&machine->program, predicate);
    if (predicate->flags & IS_TABLED)
        set_stub(&machine->program, predicate, OP_PREPARE);
    return predicate->block;
}

static bool builtin_disassemble(Machine *machine, const Term *arguments) {
    const Block *block = named_block(machine, arguments[0]);
    return block && unify(&machine->heap, arguments[1], disassemble(&machine->program, block));
}

static bool builtin_native_code(Machine *machine, const Term *arguments) {
    const Backend *backend = &machine->program.backend;
    const Block *block = named_block(machine, arguments[0]);
    Term parts = block && backend->is_on ? backend->hooks->describe(machine, block) : NO_TERM;
    return parts != NO_TERM && unify(&machine->heap, arguments[1], parts);
}

const Builtin predicates_builtins[] = {
    {"$predicate", 3, builtin_predicate, DETERMINISTIC, ":Head, +Property, -Value",
     "A property of the module's own entry for Head."},
    {"$resolve", 2, builtin_resolve, PURE, ":Head, -Module",
     "Head can be called, and is defined in Module."},
    {"$predicates", 3, builtin_predicates, PURE, "?Module, ?Name, -List",
     "Lists each Module:Name/Arity, defined or imported."},
    {"$declare", 2, builtin_declare, DETERMINISTIC, ":Head, +Property",
     "Gives a predicate a property, such as dynamic or tabled."},
    {"$untable", 1, builtin_untable, DETERMINISTIC, ":Head",
     "Makes a tabled predicate a plain one."},
    {"$declare_meta", 2, builtin_declare_meta, DETERMINISTIC, ":Head, +Letters",
     "Says which arguments are goals, one character for each."},
    {"$abolish", 1, builtin_abolish, DETERMINISTIC, ":Head",
     "As $wipe, and no newer predicate of the prelude takes its place."},
    {"$wipe", 1, builtin_wipe, DETERMINISTIC, ":Head",
     "Removes a predicate's clauses and declarations."},
    {"$unload", 1, builtin_unload, DETERMINISTIC, "+File", "Removes what File defined."},
    {"$import", 2, builtin_import, DETERMINISTIC, ":Source, :Target",
     "Makes Target mean Source. Fails if Target is defined."},
    {"$set_module_parent", 2, builtin_set_module_parent, DETERMINISTIC, "+Module, +Parent",
     "Module takes from Parent what it does not define."},
    {"$prelude_module", 2, builtin_prelude_module, DETERMINISTIC, "+Module, +Origin",
     "Starts a module of the system or the library."},
    {"$modules", 1, builtin_modules, PURE, "-List",
     "Lists each public Module-Origin, where Origin is system, library or user."},
    {"$private", 1, builtin_private, PURE, "@Name", "Name is an atom that no program can spell."},
    {"$expansion_hooks", 3, builtin_expansion_hooks, PURE, "+Name, +Module, -Turns",
     "For Module and each ancestor that has Name/4 or Name/2, a list of Owner/Arity."},
    {"$native_code", 2, builtin_native_code, DETERMINISTIC, ":Head, -Parts",
     "The machine code of a static predicate. It fails where there is none."},
    {"$disassemble", 2, builtin_disassemble, DETERMINISTIC, ":Head, -Lines",
     "The code of a compiled predicate, as Offset-Instruction."},
    {0},
};
