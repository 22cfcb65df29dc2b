/* syntax.c: the operator tables of the modules, and the character conversions. */
#include "syntax/syntax.h"

const char *const specifier_names[SPECIFIER_COUNT] = {"fx", "fy", "xfx", "xfy", "yfx", "xf", "yf"};

typedef struct {
    int priority;
    Specifier specifier;
    const char *standard, *extra; /* Names, each followed by a space. */
} OperatorRow;

static const OperatorRow initial_operators[] = {
    {1200, XFX, ":- --> ", "=> "},
    {1200, FX, ":- ?- ", ""},
    {1150, FX, "",
     "discontiguous dynamic initialization meta_predicate module_transparent multifile public "
     "table thread_initialization thread_local volatile "},
    {1105, XFY, "", "| "},
    {1100, XFY, "; ", ""},
    {1050, XFY, "-> ", "*-> "},
    {1000, XFY, ", ", ""},
    {900, FY, "\\+ ", ""},
    {800, XFX, "", ":= "},
    {700, XFX, "= \\= == \\== @< @> @=< @>= =.. is =:= =\\= < > =< >= ", "=@= \\=@= as >:< :< "},
    {600, XFY, "", ": "},
    {500, YFX, "+ - /\\ \\/ ", ""},
    {400, YFX, "* / // rem mod div << >> ", "rdiv xor "},
    {200, XFX, "** ", ""},
    {200, XFY, "^ ", ""},
    {200, FY, "- + \\ ", ""},
    {1, FX, "", "$ "},
};

/* Operators. */

/* The entry of a name, or the free one where it belongs. The table must not be empty. */
static inline OperatorEntry *entry_for(const Syntax *syntax, Term name) {
    size_t mask = syntax->operator_capacity - 1;
    size_t index = (atom_index(name) * 0x9E3779B1u >> 8) & mask;
    while (syntax->operators[index].name != name && syntax->operators[index].name != NO_TERM)
        index = (index + 1) & mask;
    return &syntax->operators[index];
}

static bool has_entry(const Syntax *syntax, Term name) {
    return syntax->operator_count > 0 && entry_for(syntax, name)->name == name;
}

/* A module may define a name as infix, and still inherit it as prefix. */
static Operators merge_with_ancestors(const Syntax *syntax, Term name) {
    Operators found = {0};
    for (; syntax; syntax = syntax->parent)
        for (int fixity = 0; fixity < FIXITY_COUNT; fixity++)
            if (!found.as[fixity].is_defined && has_entry(syntax, name))
                found.as[fixity] = entry_for(syntax, name)->operators.as[fixity];
    return found;
}

Operators find_operators(const Syntax *syntax, Term name) {
    for (; syntax->parent; syntax = syntax->parent)
        if (UNLIKELY(has_entry(syntax, name)))
            return merge_with_ancestors(syntax, name);
    return entry_for(syntax, name)->operators;
}

static void resize_table(Syntax *syntax, size_t capacity) {
    Memory *memory = &syntax->heap->memory;
    OperatorEntry *old = syntax->operators;
    size_t old_capacity = syntax->operator_capacity;
    syntax->operators = memory_allocate(memory, capacity * sizeof *old);
    syntax->operator_capacity = capacity;
    for (size_t index = 0; index < old_capacity; index++)
        if (old[index].name != NO_TERM)
            *entry_for(syntax, old[index].name) = old[index];
    memory_free(memory, old, old_capacity * sizeof *old);
}

void define_operator(Syntax *syntax, Term name, int priority, Specifier specifier) {
    if (syntax->operator_count * 2 >= syntax->operator_capacity)
        resize_table(syntax, syntax->operator_capacity ? syntax->operator_capacity * 2 : 32);
    OperatorEntry *entry = entry_for(syntax, name);
    if (entry->name == NO_TERM) {
        entry->name = name;
        pin_atom(syntax->heap, name);
        syntax->operator_count++;
    }
    entry->operators.as[fixity_of(specifier)] =
        (Operator){(int16_t)priority, (uint8_t)specifier, .is_defined = true};
}

void copy_operators(Syntax *target, const Syntax *source) {
    for (size_t index = 0; target != source && index < source->operator_capacity; index++) {
        const OperatorEntry *entry = &source->operators[index];
        for (int fixity = 0; fixity < FIXITY_COUNT; fixity++) {
            Operator own = entry->operators.as[fixity];
            if (own.is_defined)
                define_operator(target, entry->name, own.priority, own.specifier);
        }
    }
}

static bool an_ancestor_has(const Syntax *syntax, Term name) {
    while ((syntax = syntax->parent))
        if (has_entry(syntax, name))
            return true;
    return false;
}

Term operator_names(const Syntax *syntax) {
    Term names = ATOM_NIL;
    for (; syntax; syntax = syntax->parent)
        for (size_t index = 0; index < syntax->operator_capacity; index++) {
            Term name = syntax->operators[index].name;
            if (name != NO_TERM && !an_ancestor_has(syntax, name))
                names = make_list_cell(syntax->heap, name, names);
        }
    return names;
}

static void define_each(Syntax *syntax, const char *names, const OperatorRow *row) {
    for (const char *end; (end = strchr(names, ' ')); names = end + 1) {
        Text name = text_from_bytes(names, (size_t)(end - names));
        define_operator(syntax, make_atom(syntax->heap, name), row->priority, row->specifier);
    }
}

/* Modules. */

static void free_operators(Syntax *syntax) {
    memory_free(&syntax->heap->memory, syntax->operators,
                syntax->operator_capacity * sizeof(OperatorEntry));
    syntax->operators = NULL;
    syntax->operator_count = syntax->operator_capacity = 0;
}

void reset_syntax(Syntax *syntax) {
    syntax->double_quotes = syntax->heap->strict ? QUOTES_CODES : QUOTES_STRING;
    syntax->back_quotes = QUOTES_CODES;
    syntax->has_natural_rationals = false;
    if (!syntax->parent) /* The standard operators stay. */
        return;
    for (size_t index = 0; index < syntax->operator_capacity; index++)
        if (syntax->operators[index].name != NO_TERM)
            unpin_atom(syntax->heap, syntax->operators[index].name);
    free_operators(syntax);
}

static void start_child(Syntax *child, Term module, Syntax *parent) {
    *child = (Syntax){.heap = parent->heap,
                      .module = module,
                      .parent = parent,
                      .next = parent->next,
                      .conversions = parent->conversions};
    parent->next = child;
    pin_atom(child->heap, module);
    reset_syntax(child);
}

Syntax *module_syntax(Syntaxes *syntaxes, Term module) {
    for (Syntax *known = &syntaxes->system; known; known = known->next)
        if (known->module == module)
            return known;
    Syntax *syntax = memory_allocate(&syntaxes->user.heap->memory, sizeof(Syntax));
    start_child(syntax, module, &syntaxes->user);
    return syntax;
}

void syntaxes_create(Syntaxes *syntaxes, Heap *heap) {
    *syntaxes = (Syntaxes){
        .system = {.heap = heap, .module = ATOM_SYSTEM, .conversions = &syntaxes->conversions},
        .source = &syntaxes->user};
    Syntax *system = &syntaxes->system;
    reset_syntax(system);
    start_child(&syntaxes->user, ATOM_USER, system);
    resize_table(system, 256);
    for (size_t index = 0; index < COUNT_OF(initial_operators); index++) {
        const OperatorRow *row = &initial_operators[index];
        define_each(system, row->standard, row);
        if (!heap->strict)
            define_each(system, row->extra, row);
    }
}

void syntaxes_destroy(Syntaxes *syntaxes) {
    if (!syntaxes->system.heap)
        return;
    Memory *memory = &syntaxes->system.heap->memory;
    for (Syntax *syntax = syntaxes->user.next, *next; syntax; syntax = next) {
        next = syntax->next;
        free_operators(syntax);
        memory_free(memory, syntax, sizeof(Syntax));
    }
    free_operators(&syntaxes->user);
    free_operators(&syntaxes->system);
    memory_free(memory, syntaxes->conversions.items,
                syntaxes->conversions.count * sizeof(Conversion));
}

/* Character conversions. */

static Conversion *find_conversion(const Conversions *conversions, int32_t from) {
    for (size_t index = 0; index < conversions->count; index++)
        if (conversions->items[index].from == from)
            return &conversions->items[index];
    return NULL;
}

void define_conversion(Syntax *syntax, int32_t from, int32_t to) {
    Conversions *conversions = syntax->conversions;
    Conversion *conversion = find_conversion(conversions, from);
    if (!conversion) {
        size_t bytes = conversions->count * sizeof(Conversion);
        conversions->items = memory_resize(&syntax->heap->memory, conversions->items, bytes,
                                           bytes + sizeof(Conversion));
        conversion = &conversions->items[conversions->count++];
    }
    *conversion = (Conversion){from, to};
}

int32_t convert_character(const Syntax *syntax, int32_t character) {
    const Conversion *conversion = find_conversion(syntax->conversions, character);
    return conversion ? conversion->to : character;
}
