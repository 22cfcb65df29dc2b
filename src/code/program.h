/* program.h: the predicates, and the modules that name them.
 *
 * A predicate is known by its module, name and arity, and lives as long as the program. A name
 * that a module neither defines nor imports is looked up in its parent: a user's module leads to
 * `user`, and that and every prelude module lead to `system`. So a program may define its own
 * append/3, and the library never sees it.
 *
 * A test file may forbid a predicate of the prelude. Its name then means a *stand-in*, except in
 * the modules that are exempt: the private ones, and those of the tests.
 */
#ifndef HORNLET_PROGRAM_H
#define HORNLET_PROGRAM_H

#include "code/backend.h"
#include "code/qualifier.h"
#include "number/evaluate.h"

typedef struct Clause Clause;
typedef struct Index Index;
typedef struct Link Link;

/* Clauses in order. Those before `first` are erased, and wait for their last reader. */
typedef struct {
    Link *first, *last;
    size_t count; /* Of those not erased. */
} Chain;

typedef enum {
    IS_DEFINED = 1,
    IS_DYNAMIC = 2,
    IS_DISCONTIGUOUS = 4,
    IS_MULTIFILE = 8,
    IS_PROTECTED = 16,     /* No module may define its own. */
    IS_SYSTEM = 32,        /* Built in, in C or in the prelude. */
    IS_LIBRARY = 64,       /* From one of the prelude's libraries. */
    IS_LINKED = 128,       /* Compiled code relies on what this name means now. */
    IS_TABLED = 256,       /* Its entry stays PREPARE, which sends each call to its table. */
    IS_OPEN = 512,         /* From a library whose clauses lead to nothing private. */
    IS_META = 1024,        /* It has meta_arguments. */
    IS_TRANSPARENT = 2048, /* Declared by module_transparent/1. */
    IS_GENERATED = 4096,   /* A shape (machine/shapes.h) or a specialisation: no trace shows it. */
    IS_SPECIALISED = 8192,
    IS_NEWER = 16384,  /* Gives way to a program's own: see prelude/system/first_names.pl. */
    IS_HIDING = 32768, /* While it is undefined, the name is not looked up in the parent. */
    IS_FORBIDDEN = 65536,
    IS_STAND_IN = 131072,
    IS_SOUGHT = 262144,  /* Looked up for a program: see prelude/grader/effects.pl. */
    IS_REPORTED = 524288 /* That file has been told so. */
} PredicateFlag;

/* This bit of meta_arguments stands for its own argument and all later ones. */
enum { LAST_META_BIT = 31 };

struct Predicate {
    const Code *entry;      /* Where a call goes: its block, or its stub. */
    uintptr_t native_entry; /* The same for a call from native code, once there is any. */
    Functor functor;
    Term module;
    unsigned flags;
    uint32_t meta_arguments; /* A bit for each argument that callers qualify with their module. */
    Term meta;               /* An atom with a character for each argument, or NO_TERM. */
    Term file;               /* Of its first clause, or NO_TERM. */
    Predicate *import;       /* What this name stands for, if it is imported. */
    Predicate *counterpart;  /* The stand-in of a forbidden predicate, and the other way round. */
    const Builtin *builtin;
    const unsigned char *image; /* Its clauses, until they are first needed. */
    Chain clauses;
    Index *indexes;
    size_t readers;         /* Choice points that are stepping through its clauses. */
    uint64_t newest_reader; /* The generation that the latest of them sees. */
    Clause *erased;         /* To be freed when there are no readers. */
    Block *block;           /* Its code, if it is compiled whole. */
    Code stub[2];           /* The entry, while there is no block. */
    Predicate *next_in_bucket, *next;
    uint64_t calls; /* This and its time grow only under profile/1: see machine/profile.h. */
    double seconds;
};

/* A predicate of the library, for the closures Module:Name(...) alone: see specialise.h. */
typedef struct Specialisation {
    Predicate predicate;
    const Predicate *original;
    Term module;
    Functor closure;
    struct Specialisation *next;
} Specialisation;
enum { SPECIALISATION_BUCKETS = 64 };

typedef struct Module {
    Term name;
    struct Module *parent, *next, *next_in_bucket;
    unsigned origin; /* IS_SYSTEM, IS_LIBRARY or 0. */
    bool is_exempt;
} Module;
enum { MODULE_BUCKETS = 128 };

/* What a goal meant when it was last called through call/N. */
typedef struct {
    Term module;
    Functor functor;
    Predicate *predicate;
} Resolution;
enum { RESOLUTION_COUNT = 512 };

typedef struct Program {
    Heap *heap;
    Arithmetic *arithmetic;
    const uintptr_t *actions; /* The first word of an instruction, for each opcode. */
    Predicate **buckets, *first, *last;
    size_t count, bucket_count;
    Module *modules, *module_buckets[MODULE_BUCKETS];
    Specialisation *specialisations[SPECIALISATION_BUCKETS];
    uint64_t generation; /* Counts the changes to clauses. */
    Block *blocks, *retired_blocks;
    size_t block_count, retired_bytes, retired_allowance; /* The count includes the retired. */
    Backend backend;
    const unsigned char *image;
    /* Set with the image: it adds a predicate that the table lacks, or gives NULL. */
    Predicate *(*find_in_image)(struct Program *program, Term module, Functor functor);
    bool has_whole_image; /* Each of its predicates has been added. */
    bool has_resolutions;
    bool notes_sought, has_newly_sought;
    Code fail[1]; /* Where every label that means "backtrack" points. */
    Resolution resolutions[RESOLUTION_COUNT];
} Program;

void program_create(Program *program, Arithmetic *arithmetic, const uintptr_t *actions);
void free_entries(Program *program); /* The last step of program_destroy (definition.h). */

Module *ensure_module(Program *program, Term name);

/* The entry for a name in this very module, defined or not. The first may give NULL. */
Predicate *find_predicate(Program *program, Term module, Functor functor);
Predicate *ensure_predicate(Program *program, Term module, Functor functor);
/* For a name that has no entry. */
Predicate *add_predicate(Program *program, Term module, Functor functor, unsigned flags);

/* The defined predicate that a goal means in a module, or NULL. */
Predicate *resolve_slowly(Program *program, Term module, Functor functor);
/* The same through a cache, for call/N. The shifts drop the tag bits, which never differ. */
static inline Resolution *resolution_place(Program *program, Term module, Functor functor) {
    size_t place = (size_t)(functor >> 32) * 5 + (size_t)(functor >> 4) + (size_t)(module >> 3);
    return &program->resolutions[place % RESOLUTION_COUNT];
}
static inline Predicate *resolve_predicate(Program *program, Term module, Functor functor) {
    Resolution *known = resolution_place(program, module, functor);
    if (UNLIKELY(known->functor != functor || known->module != module))
        *known = (Resolution){module, functor, resolve_slowly(program, module, functor)};
    return known->predicate;
}
/* Only what the cache has, and otherwise NULL. */
static inline Predicate *known_resolution(Program *program, Term module, Functor functor) {
    const Resolution *known = resolution_place(program, module, functor);
    return known->functor == functor && known->module == module ? known->predicate : NULL;
}
void forget_resolutions(Program *program);
/* As resolve_predicate, for the compiler: the code is discarded if the meaning changes. For an
 * unknown name, or user's data that is not yet imported, it gives the module's own entry. */
Predicate *link_predicate(Program *program, Term module, Functor functor);
bool is_exempt_module(const Program *program, Term module);
/* The module that a call hands to its callee. A program's predicate never gets a private one. */
Term context_for(Program *program, const Predicate *callee, Term module, Functor functor);
/* A built-in or prelude predicate that C code relies on: see term/upcalls.h. */
static inline Predicate *system_predicate(Program *program, Functor functor) {
    return link_predicate(program, ATOM_SYSTEM, functor);
}

/* The specification has 0 to 9, `:`, `^` or `/` for each argument that names a goal. This is for
 * an entry that nothing calls yet; any other needs declare_meta. */
void set_meta(Program *program, Predicate *predicate, Term specification);
bool is_meta_argument(Heap *heap, const Predicate *predicate, size_t index);
/* Makes the predicate's entry a single instruction: PREPARE, SEARCH or CALL_BUILTIN. */
void set_stub(Program *program, Predicate *predicate, Opcode opcode);

static inline bool is_prelude(const Predicate *predicate) {
    return predicate->flags & (IS_SYSTEM | IS_LIBRARY);
}

/* Whether its clauses work on their caller's module (see prelude/system/context.pl). As in
 * SWI-Prolog, a meta_predicate declaration overrides that. */
static inline bool inherits_context(const Predicate *predicate) {
    return (predicate->flags & (IS_TRANSPARENT | IS_META)) == IS_TRANSPARENT;
}

static inline Qualification qualification_for(const Predicate *callee) {
    return is_prelude(callee) ? ATOM_MODULE : ANY_MODULE;
}

/* As in SWI-Prolog, another module imports such a predicate when it first calls it. Until then,
 * asserting there makes a predicate of that module's own. */
static inline bool is_users_data(const Predicate *predicate) {
    return predicate->flags & IS_DYNAMIC && !is_prelude(predicate);
}

/* Name/Arity, with its module unless that is user or part of the prelude. */
Term predicate_indicator(Heap *heap, const Predicate *predicate);

#endif
