/* image_save.c: writing the image. Only the build runs this. */
#include "code/clause.h"
#include "code/image.h"
#include "term/copy.h"
#include "term/walk.h"

typedef struct {
    Heap *heap;
    Buffer names;
    PairTable offsets; /* For each atom among the names, its offset plus one. */
    PairTable uses;    /* And how often it has been written. */
    ARRAY(Term) atoms; /* Those, in the order of their first use. */
} Encoder;

static void write_number(Buffer *buffer, uint64_t number) {
    for (; number >= 128; number >>= 7)
        *buffer_extend(buffer, 1) = (char)(number | 128);
    *buffer_extend(buffer, 1) = (char)number;
}

static void write_field(Buffer *buffer, uint32_t field) {
    for (int index = 0; index < FIELD_BYTES; index++, field >>= 8)
        *buffer_extend(buffer, 1) = (char)field;
}

static uint64_t atom_number(Encoder *encoder, Term atom) {
    if (atom_index(atom) < KNOWN_ATOM_COUNT)
        return atom_index(atom);
    if ((*pair_table_insert(&encoder->uses, atom, 0))++ == 0)
        ARRAY_PUSH(&encoder->heap->memory, encoder->atoms, atom);
    Term *offset = pair_table_insert(&encoder->offsets, atom, 0);
    if (*offset == NO_TERM) {
        Text text = atom_text(encoder->heap, atom);
        *offset = encoder->names.length + 1;
        write_number(&encoder->names, text.length);
        buffer_add_bytes(&encoder->names, text.bytes, text.length + 1);
    }
    return KNOWN_ATOM_COUNT + *offset - 1;
}

static void write_atom(Encoder *encoder, Buffer *buffer, Term atom) {
    write_number(buffer, atom_number(encoder, atom == NO_TERM ? ATOM_NIL : atom));
}

static void write_node(Buffer *buffer, NodeKind kind, uint64_t number) {
    write_number(buffer, number << NODE_KIND_BITS | kind);
}

/* A variable that has been written is bound to a header that holds its number. */
static void write_clause(Encoder *encoder, Buffer *buffer, const Clause *clause) {
    Heap *heap = encoder->heap;
    size_t variable_count = 0;
    for (work_push(heap, restore_cells(heap, clause->cells, clause->size)); heap->work.count > 0;) {
        Term term = dereference(work_pop(heap));
        if (is_variable(term)) {
            write_node(buffer, NODE_VARIABLE, 0);
            *cell_of(term) = FUNCTOR(ATOM_NIL, ++variable_count);
        } else if (tag_of(term) == TAG_HEADER) {
            write_node(buffer, NODE_VARIABLE, functor_arity(term));
        } else if (is_atom(term)) {
            write_node(buffer, NODE_ATOM, atom_number(encoder, term));
        } else if (is_compound(term)) {
            write_node(buffer, NODE_COMPOUND, arity_of(term));
            write_atom(encoder, buffer, name_of(term));
            for (size_t index = arity_of(term); index-- > 0;)
                work_push(heap, arguments_of(term)[index]);
        } else if (is_string(term)) { /* As words, its text would depend on the byte order. */
            Text text = string_text(term);
            write_node(buffer, NODE_WORDS, STRING_WORDS);
            write_number(buffer, text.length);
            buffer_add_bytes(buffer, text.bytes, text.length);
        } else {
            size_t count = is_box(term) ? 1 + box_size(term) : 1;
            write_node(buffer, NODE_WORDS, count);
            for (size_t index = 0; index < count; index++)
                write_number(buffer, is_box(term) ? cell_of(term)[index] : term);
        }
    }
}

static void add_sized(Buffer *buffer, const Buffer *part) {
    write_number(buffer, part->length);
    buffer_add_bytes(buffer, part->bytes, part->length);
}

static void write_predicate(Encoder *encoder, Buffer *buffer, const Predicate *predicate) {
    write_atom(encoder, buffer, predicate->module);
    write_atom(encoder, buffer, functor_name(predicate->functor));
    write_number(buffer, functor_arity(predicate->functor));
    write_number(buffer, predicate->flags & ~(unsigned)IS_LINKED);
    write_atom(encoder, buffer, predicate->meta);
    write_atom(encoder, buffer, predicate->import ? predicate->import->module : NO_TERM);
    Buffer clauses = {.memory = buffer->memory};
    for (const Link *link = predicate->clauses.first; link; link = link->next)
        write_clause(encoder, &clauses, link->clause);
    add_sized(buffer, &clauses);
}

static bool is_worth_saving(const Predicate *predicate) {
    return predicate->builtin ? predicate->flags & (IS_PROTECTED | IS_NEWER)
                              : predicate->flags & IS_DEFINED || predicate->import;
}

static Buffer write_predicates(Encoder *encoder, Program *program, Buffer *directory) {
    size_t size = 1;
    for (const Predicate *predicate = program->first; predicate; predicate = predicate->next)
        size += is_worth_saving(predicate);
    size += size / 2;
    DirectoryEntry *entries = scratch_allocate(directory->memory, size, sizeof(DirectoryEntry));
    memset(entries, 0, size * sizeof(DirectoryEntry));
    Buffer predicates = {.memory = directory->memory};
    for (const Predicate *predicate = program->first; predicate; predicate = predicate->next) {
        if (!is_worth_saving(predicate))
            continue;
        uint32_t hash = directory_hash(encoder->heap, predicate->module, predicate->functor);
        size_t place = hash % size;
        while (entries[place % size].hash != 0)
            place++;
        entries[place % size] = (DirectoryEntry){hash, (uint32_t)predicates.length};
        write_predicate(encoder, &predicates, predicate);
    }
    for (size_t place = 0; place < size; place++) {
        write_field(directory, entries[place].hash);
        write_field(directory, entries[place].offset);
    }
    return predicates;
}

static Encoder new_encoder(Heap *heap) {
    Memory *memory = &heap->memory;
    return (Encoder){heap, {.memory = memory}, {.memory = memory}, {.memory = memory}, {0}};
}

/* A low offset takes fewer bytes, so a trial run finds which names deserve one. */
static Encoder with_common_names_first(Program *program) {
    Encoder trial = new_encoder(program->heap), encoder = new_encoder(program->heap);
    write_predicates(&trial, program, &(Buffer){.memory = &program->heap->memory});
    for (Term least = 1024; least > 0; least /= 2)
        for (size_t index = 0; index < trial.atoms.count; index++)
            if (*pair_table_insert(&trial.uses, trial.atoms.items[index], 0) >= least)
                atom_number(&encoder, trial.atoms.items[index]);
    return encoder;
}

Buffer image_save(Program *program) {
    Memory *memory = &program->heap->memory;
    Encoder encoder = with_common_names_first(program);
    Buffer modules = {.memory = memory}, directory = {.memory = memory}, image = {.memory = memory};
    for (const Module *module = program->modules; module; module = module->next) {
        write_atom(&encoder, &modules, module->name);
        write_number(&modules, module->origin);
    }
    Buffer predicates = write_predicates(&encoder, program, &directory);
    add_sized(&image, &encoder.names);
    add_sized(&image, &modules);
    add_sized(&image, &directory);
    add_sized(&image, &predicates);
    return image;
}
