/* syntax.c: the operator table and the character conversions. */
#include "syntax/syntax.h"

const char *const specifier_names[SPECIFIER_COUNT] = {"fx", "fy", "xfx", "xfy", "yfx", "xf", "yf"};

typedef struct {
    Operator definition;
    const char *standard, *extra; /* Names, each followed by a space. */
} OperatorRow;

static const OperatorRow initial_operators[] = {
    {{1200, XFX}, ":- --> ", "=> "},
    {{1200, FX}, ":- ?- ", ""},
    {{1150, FX},
     "",
     "discontiguous dynamic initialization meta_predicate module_transparent multifile public "
     "table thread_initialization thread_local volatile "},
    {{1105, XFY}, "", "| "},
    {{1100, XFY}, "; ", ""},
    {{1050, XFY}, "-> ", "*-> "},
    {{1000, XFY}, ", ", ""},
    {{900, FY}, "\\+ ", ""},
    {{800, XFX}, "", ":= "},
    {{700, XFX}, "= \\= == \\== @< @> @=< @>= =.. is =:= =\\= < > =< >= ", "=@= \\=@= as >:< :< "},
    {{600, XFY}, "", ": "},
    {{500, YFX}, "+ - /\\ \\/ ", ""},
    {{400, YFX}, "* / // rem mod div << >> ", "rdiv xor "},
    {{200, XFX}, "** ", ""},
    {{200, XFY}, "^ ", ""},
    {{200, FY}, "- + \\ ", ""},
    {{1, FX}, "", "$ "},
};

/* The entry of a name, or the free one where it belongs. */
static OperatorEntry *entry_for(const Syntax *syntax, Term name) {
    size_t mask = syntax->operator_capacity - 1;
    size_t index = (atom_index(name) * 0x9E3779B1u >> 8) & mask;
    while (syntax->operators[index].name != name && syntax->operators[index].name != NO_TERM)
        index = (index + 1) & mask;
    return &syntax->operators[index];
}

const OperatorEntry *find_operators(const Syntax *syntax, Term name) {
    return entry_for(syntax, name);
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

void define_operator(Syntax *syntax, Term name, Operator definition) {
    if (syntax->operator_count * 2 >= syntax->operator_capacity)
        resize_table(syntax, syntax->operator_capacity * 2);
    OperatorEntry *entry = entry_for(syntax, name);
    if (entry->name == NO_TERM) {
        entry->name = name;
        pin_atom(syntax->heap, name);
        syntax->operator_count++;
    }
    entry->as[fixity_of(definition.specifier)] = definition;
}

static void define_each(Syntax *syntax, const char *names, Operator definition) {
    for (const char *end; (end = strchr(names, ' ')); names = end + 1) {
        Text name = text_from_bytes(names, (size_t)(end - names));
        define_operator(syntax, make_atom(syntax->heap, name), definition);
    }
}

void syntax_create(Syntax *syntax, Heap *heap) {
    *syntax = (Syntax){.heap = heap,
                       .double_quotes = heap->strict ? QUOTES_CODES : QUOTES_STRING,
                       .back_quotes = QUOTES_CODES};
    resize_table(syntax, 256);
    for (size_t index = 0; index < COUNT_OF(initial_operators); index++) {
        const OperatorRow *row = &initial_operators[index];
        define_each(syntax, row->standard, row->definition);
        if (!heap->strict)
            define_each(syntax, row->extra, row->definition);
    }
}

void syntax_destroy(Syntax *syntax) {
    Memory *memory = &syntax->heap->memory;
    memory_free(memory, syntax->operators, syntax->operator_capacity * sizeof(OperatorEntry));
    memory_free(memory, syntax->conversions, syntax->conversion_count * sizeof(Conversion));
}

static Conversion *find_conversion(const Syntax *syntax, int32_t from) {
    for (size_t index = 0; index < syntax->conversion_count; index++)
        if (syntax->conversions[index].from == from)
            return &syntax->conversions[index];
    return NULL;
}

void define_conversion(Syntax *syntax, int32_t from, int32_t to) {
    Conversion *conversion = find_conversion(syntax, from);
    if (!conversion) {
        size_t bytes = syntax->conversion_count * sizeof(Conversion);
        syntax->conversions = memory_resize(&syntax->heap->memory, syntax->conversions, bytes,
                                            bytes + sizeof(Conversion));
        conversion = &syntax->conversions[syntax->conversion_count++];
    }
    *conversion = (Conversion){from, to};
}

int32_t convert_character(const Syntax *syntax, int32_t character) {
    const Conversion *conversion = find_conversion(syntax, character);
    return conversion ? conversion->to : character;
}
