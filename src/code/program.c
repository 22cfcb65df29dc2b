/* program.c: a hash table of predicates, and the rules for finding one by its name. */
#include "code/program.h"
#include "code/key.h"

enum { INITIAL_BUCKETS = 1024 };

static Predicate **bucket_of(const Program *program, Term module, Functor functor) {
    return &program->buckets[key_place(functor + (module << 8), program->bucket_count - 1)];
}

static void add_to_bucket(Program *program, Predicate *predicate) {
    Predicate **bucket = bucket_of(program, predicate->module, predicate->functor);
    predicate->next_in_bucket = *bucket;
    *bucket = predicate;
}

static void resize_table(Program *program, size_t bucket_count) {
    Memory *memory = &program->heap->memory;
    Predicate **buckets = memory_allocate(memory, bucket_count * sizeof(Predicate *));
    memory_free(memory, program->buckets, program->bucket_count * sizeof(Predicate *));
    program->buckets = buckets;
    program->bucket_count = bucket_count;
    for (Predicate *predicate = program->first; predicate; predicate = predicate->next)
        add_to_bucket(program, predicate);
}

/* The first two, user and system, stay in front of the list. */
static Module *add_module(Program *program, Term name, Module *parent) {
    Module **place = &program->modules;
    while (*place && ((*place)->name == ATOM_USER || (*place)->name == ATOM_SYSTEM))
        place = &(*place)->next;
    Module *module = memory_allocate(&program->heap->memory, sizeof(Module));
    Module **bucket = &program->module_buckets[key_place(name, MODULE_BUCKETS - 1)];
    *module = (Module){.name = name, .parent = parent, .next = *place, .next_in_bucket = *bucket};
    *bucket = module;
    pin_atom(program->heap, name);
    return *place = module;
}

void program_create(Program *program, Arithmetic *arithmetic, const uintptr_t *actions) {
    program->heap = arithmetic->heap;
    program->arithmetic = arithmetic;
    program->actions = actions;
    program->fail[0].action = actions[OP_FAIL];
    resize_table(program, INITIAL_BUCKETS);
    Module *system = add_module(program, ATOM_SYSTEM, NULL);
    system->origin = IS_SYSTEM;
    add_module(program, ATOM_USER, system);
}

void free_entries(Program *program) {
    Memory *memory = &program->heap->memory;
    for (Predicate *predicate = program->first, *next; predicate; predicate = next) {
        next = predicate->next;
        memory_free(memory, predicate, sizeof(Predicate));
    }
    for (size_t index = 0; index < SPECIALISATION_BUCKETS; index++) {
        for (Specialisation *made = program->specialisations[index], *next; made; made = next) {
            next = made->next;
            memory_free(memory, made, sizeof(Specialisation));
        }
    }
    for (Module *module = program->modules, *next; module; module = next) {
        next = module->next;
        memory_free(memory, module, sizeof(Module));
    }
    memory_free(memory, program->buckets, program->bucket_count * sizeof(Predicate *));
}

static Module *find_module(const Program *program, Term name) {
    Module *module = program->module_buckets[key_place(name, MODULE_BUCKETS - 1)];
    while (module && module->name != name)
        module = module->next_in_bucket;
    return module;
}

Module *ensure_module(Program *program, Term name) {
    Module *module = find_module(program, name);
    return module ? module : add_module(program, name, find_module(program, ATOM_USER));
}

void forget_resolutions(Program *program) {
    if (program->has_resolutions)
        memset(program->resolutions, 0, sizeof program->resolutions);
    program->has_resolutions = false;
}

/* The image has nothing in `user`, where most names that are looked up in vain are. */
Predicate *find_predicate(Program *program, Term module, Functor functor) {
    Predicate *predicate = *bucket_of(program, module, functor);
    while (predicate && (predicate->functor != functor || predicate->module != module))
        predicate = predicate->next_in_bucket;
    if (predicate || !program->image || module == ATOM_USER)
        return predicate;
    return program->find_in_image(program, module, functor);
}

Predicate *ensure_predicate(Program *program, Term module, Functor functor) {
    Predicate *predicate = find_predicate(program, module, functor);
    return predicate
               ? predicate
               : add_predicate(program, module, functor, ensure_module(program, module)->origin);
}

Predicate *add_predicate(Program *program, Term module, Functor functor, unsigned flags) {
    if (program->count == program->bucket_count)
        resize_table(program, program->bucket_count * 2);
    Predicate *predicate = memory_allocate(&program->heap->memory, sizeof(Predicate));
    predicate->functor = functor;
    predicate->module = module;
    predicate->flags = flags;
    set_stub(program, predicate, OP_PREPARE);
    pin_atom(program->heap, functor_name(functor));
    add_to_bucket(program, predicate);
    if (program->last)
        program->last->next = predicate;
    else
        program->first = predicate;
    program->last = predicate;
    program->count++;
    return predicate;
}

/* What the entry makes its name mean, or NULL if it leaves that to the parent. */
static Predicate *meaning_of(Predicate *entry) {
    if (entry && entry->import)
        entry = entry->import;
    return entry && entry->flags & IS_DEFINED ? entry : NULL;
}

static bool is_hiding(const Predicate *entry) { return entry && entry->flags & IS_HIDING; }

bool is_exempt_module(const Program *program, Term module) {
    const Module *known = find_module(program, module);
    return is_private_atom(program->heap, module) || (known && known->is_exempt);
}

/* The last step of a search that began in a module. */
static Predicate *as_found(Program *program, Term module, Predicate *meaning) {
    if (!meaning)
        return NULL;
    if (program->notes_sought && !(meaning->flags & IS_SOUGHT)
        && !(is_private_atom(program->heap, module) && ensure_module(program, module)->origin)) {
        meaning->flags |= IS_SOUGHT;
        program->has_newly_sought = true;
    }
    bool is_barred = UNLIKELY(meaning->flags & IS_FORBIDDEN) && !is_exempt_module(program, module);
    return is_barred ? meaning->counterpart : meaning;
}

/* A module that does not exist yet would have `user` as its parent. */
Predicate *resolve_slowly(Program *program, Term module, Functor functor) {
    const Module *scope = find_module(program, module);
    program->has_resolutions = true;
    for (scope = scope ? scope : find_module(program, ATOM_USER); scope; scope = scope->parent) {
        Predicate *entry = find_predicate(program, scope->name, functor);
        if (meaning_of(entry) || is_hiding(entry))
            return as_found(program, module, meaning_of(entry));
    }
    return NULL;
}

/* Marks each entry on the way as IS_LINKED, since defining any of them would change the answer. In
 * a user's module it makes the entry if need be, just to carry that mark. */
Predicate *link_predicate(Program *program, Term module, Functor functor) {
    const Module *scope = ensure_module(program, module);
    for (; scope; scope = scope->parent) {
        Predicate *entry = scope->origin ? find_predicate(program, scope->name, functor)
                                         : ensure_predicate(program, scope->name, functor);
        if (entry)
            entry->flags |= IS_LINKED;
        if (entry && entry->import)
            entry->import->flags |= IS_LINKED;
        if (meaning_of(entry) && scope->name != module && is_users_data(meaning_of(entry)))
            break;
        if (meaning_of(entry))
            return as_found(program, module, meaning_of(entry));
        if (is_hiding(entry))
            break;
    }
    return ensure_predicate(program, module, functor);
}

Term context_for(Program *program, const Predicate *callee, Term module, Functor functor) {
    bool leaves_private = !is_prelude(callee) && is_private_atom(program->heap, module)
                          && resolve_slowly(program, ATOM_USER, functor) == callee;
    return leaves_private ? ATOM_USER : module;
}

void set_stub(Program *program, Predicate *predicate, Opcode opcode) {
    predicate->stub[0].action = program->actions[opcode];
    predicate->stub[1].predicate = predicate;
    predicate->entry = predicate->stub;
}

bool is_meta_argument(Heap *heap, const Predicate *predicate, size_t index) {
    Text text = atom_text(heap, predicate->meta);
    return index < text.length && text.bytes[index] && strchr("0123456789:^/", text.bytes[index]);
}

void set_meta(Program *program, Predicate *predicate, Term specification) {
    Text text = atom_text(program->heap, specification);
    pin_atom(program->heap, specification);
    predicate->meta = specification;
    predicate->meta_arguments = 0;
    for (size_t index = 0; index < text.length; index++)
        if (is_meta_argument(program->heap, predicate, index))
            predicate->meta_arguments |= 1U << (index < LAST_META_BIT ? index : LAST_META_BIT);
    predicate->flags &= ~(unsigned)IS_META;
    predicate->flags |= predicate->meta_arguments ? IS_META : 0;
}

Term predicate_indicator(Heap *heap, const Predicate *predicate) {
    Term indicator = make_indicator(heap, predicate->functor);
    return predicate->module == ATOM_USER || is_prelude(predicate)
                   || predicate->flags & IS_GENERATED
               ? indicator
               : make_pair(heap, ATOM_COLON, predicate->module, indicator);
}
