/* image_load.c: reading the image. It is our own constant data, so nothing is checked. */
#include "code/clause.h"
#include "code/image.h"
#include "term/walk.h"

typedef struct {
    Heap *heap;
    const unsigned char *names, *next, *end;
} Decoder;

static uint64_t read_number(const unsigned char **next) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        unsigned char byte = *(*next)++;
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            return number;
    }
}

static Term atom_numbered(const Decoder *decoder, uint64_t number) {
    if (number < KNOWN_ATOM_COUNT)
        return atom_at(number);
    const unsigned char *text = decoder->names + (number - KNOWN_ATOM_COUNT);
    size_t length = read_number(&text);
    return atoms_intern_constant(&decoder->heap->atoms, (const char *)text, length);
}

static Term read_atom(Decoder *decoder) {
    return atom_numbered(decoder, read_number(&decoder->next));
}

static Term read_string(Decoder *decoder) {
    size_t length = read_number(&decoder->next);
    Text text = text_from_bytes((const char *)decoder->next, length);
    decoder->next += length;
    return make_string(decoder->heap, text);
}

static Term read_words(Decoder *decoder, size_t count) {
    if (count == STRING_WORDS)
        return read_string(decoder);
    if (count == 1)
        return read_number(&decoder->next);
    Term *cells = heap_allocate(decoder->heap, count);
    for (size_t index = 0; index < count; index++)
        cells[index] = read_number(&decoder->next);
    return tag_pointer(cells, TAG_BOX);
}

/* The work stack holds the cells that are still to be filled, each an unbound variable. */
static Term read_term(Decoder *decoder) {
    Heap *heap = decoder->heap;
    ARRAY(Term) variables = {0};
    size_t base = heap->work.count;
    Term root = make_variable(heap);
    for (work_push(heap, root); heap->work.count > base;) {
        Term *cell = cell_of(work_pop(heap));
        uint64_t node = read_number(&decoder->next), number = node >> NODE_KIND_BITS;
        switch ((NodeKind)(node & ((1 << NODE_KIND_BITS) - 1))) {
        case NODE_VARIABLE:
            if (number == 0)
                ARRAY_PUSH(&heap->memory, variables, *cell);
            else
                *cell = variables.items[number - 1];
            break;
        case NODE_ATOM: *cell = atom_numbered(decoder, number); break;
        case NODE_WORDS: *cell = read_words(decoder, number); break;
        case NODE_COMPOUND:
            *cell = make_compound(heap, FUNCTOR(read_atom(decoder), number), NULL);
            while (number-- > 0)
                work_push(heap, arguments_of(*cell)[number]);
        }
    }
    return dereference(root);
}

typedef enum { NAMES, MODULES, DIRECTORY, PREDICATES } Part;

/* A decoder at the start of a part. */
static Decoder open_part(Program *program, Part wanted) {
    Decoder decoder = {.heap = program->heap, .end = program->image};
    for (Part part = NAMES; part <= wanted; part++) {
        decoder.next = decoder.end;
        size_t size = read_number(&decoder.next);
        decoder.end = decoder.next + size;
        decoder.names = part == NAMES ? decoder.next : decoder.names;
    }
    return decoder;
}

/* If memory runs out half way, the next attempt skips the clauses that were added. */
void image_decode_clauses(Program *program, Predicate *predicate) {
    Heap *heap = program->heap;
    Decoder decoder = open_part(program, NAMES);
    decoder.next = predicate->image;
    size_t size = read_number(&decoder.next), count = 0;
    ScratchMark mark = scratch_mark(&heap->memory);
    Term *top = heap->top;
    for (const unsigned char *end = decoder.next + size; decoder.next < end; heap->top = top) {
        Term clause = read_term(&decoder);
        if (count++ == predicate->clauses.count)
            add_clause(program, predicate, clause, (Origin){0}, false);
    }
    scratch_release(&heap->memory, mark);
    predicate->image = NULL;
}

static uint64_t atom_hash(const Heap *heap, Term atom) {
    size_t index = atom_index(atom);
    return index < KNOWN_ATOM_COUNT ? index : heap->atoms.entries[index].hash;
}

uint32_t directory_hash(const Heap *heap, Term module, Functor functor) {
    uint64_t name =
        mix_hash(atom_hash(heap, functor_name(functor)), (uint64_t)functor_arity(functor) << 32);
    return (uint32_t)mix_hash(name, atom_hash(heap, module)) | 1U << 31;
}

static Decoder open_predicate(Program *program, DirectoryEntry entry, Term *module,
                              Functor *functor) {
    Decoder decoder = open_part(program, PREDICATES);
    decoder.next += entry.offset;
    *module = read_atom(&decoder);
    Term name = read_atom(&decoder);
    *functor = FUNCTOR(name, read_number(&decoder.next));
    return decoder;
}

/* All that can run out of memory comes before the predicate is added. */
static Predicate *read_predicate(Program *program, Decoder decoder, Term module, Functor functor) {
    unsigned flags = (unsigned)read_number(&decoder.next);
    Term meta = read_atom(&decoder), exporter = read_atom(&decoder);
    Predicate *import = exporter != ATOM_NIL ? find_predicate(program, exporter, functor) : NULL;
    Predicate *predicate = add_predicate(program, module, functor, flags);
    predicate->import = import;
    if (meta != ATOM_NIL)
        set_meta(program, predicate, meta);
    const unsigned char *clauses = decoder.next;
    predicate->image = read_number(&decoder.next) > 0 ? clauses : NULL;
    return predicate;
}

static uint32_t field_at(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static size_t entry_count(Decoder directory) {
    return (size_t)(directory.end - directory.next) / DIRECTORY_ENTRY_BYTES;
}

static DirectoryEntry entry_at(Decoder directory, size_t place) {
    const unsigned char *bytes =
        directory.next + place % entry_count(directory) * DIRECTORY_ENTRY_BYTES;
    return (DirectoryEntry){field_at(bytes), field_at(bytes + FIELD_BYTES)};
}

static Predicate *image_find_predicate(Program *program, Term module, Functor functor) {
    Decoder directory = open_part(program, DIRECTORY);
    uint32_t hash = directory_hash(program->heap, module, functor);
    DirectoryEntry entry;
    for (size_t place = hash % entry_count(directory);
         (entry = entry_at(directory, place)).hash != 0; place++) {
        if (entry.hash != hash)
            continue;
        Term own_module;
        Functor own_functor;
        Decoder decoder = open_predicate(program, entry, &own_module, &own_functor);
        if (own_module == module && own_functor == functor)
            return read_predicate(program, decoder, module, functor);
    }
    return NULL;
}

void image_find_all(Program *program) {
    if (!program->image || program->has_whole_image)
        return;
    Decoder directory = open_part(program, DIRECTORY);
    for (size_t place = 0; place < entry_count(directory); place++) {
        Term module;
        Functor functor;
        if (entry_at(directory, place).hash != 0) {
            open_predicate(program, entry_at(directory, place), &module, &functor);
            find_predicate(program, module, functor);
        }
    }
    program->has_whole_image = true;
}

void image_load(Program *program, const unsigned char *image) {
    program->image = image;
    program->find_in_image = image_find_predicate;
    Module *system = ensure_module(program, ATOM_SYSTEM);
    for (Decoder decoder = open_part(program, MODULES); decoder.next < decoder.end;) {
        Module *module = ensure_module(program, read_atom(&decoder));
        module->origin = (unsigned)read_number(&decoder.next);
        module->parent = module == system ? NULL : system;
    }
}
