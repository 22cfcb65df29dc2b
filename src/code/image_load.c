/* image_load.c: reading the image. It is our own constant data, so nothing is checked. */
#include "code/clause.h"
#include "code/image.h"
#include "term/walk.h"

typedef struct {
    Heap *heap;
    const unsigned char *names, *next;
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

static Term read_words(Decoder *decoder, size_t count) {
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

static Decoder begin_decoding(Program *program) {
    Decoder decoder = {.heap = program->heap, .names = program->image};
    size_t size = read_number(&decoder.names);
    decoder.next = decoder.names + size;
    return decoder;
}

/* If memory runs out half way, the next attempt skips the clauses that were added. */
void image_decode_clauses(Program *program, Predicate *predicate) {
    Heap *heap = program->heap;
    Decoder decoder = begin_decoding(program);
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

static void read_predicate(Program *program, Decoder *decoder, Term module) {
    Term name = read_atom(decoder);
    Functor functor = FUNCTOR(name, read_number(&decoder->next));
    Predicate *predicate = ensure_predicate(program, module, functor);
    predicate->flags |= (unsigned)read_number(&decoder->next);
    Term meta = read_atom(decoder), exporter = read_atom(decoder);
    if (meta != ATOM_NIL)
        declare_meta(program, predicate, meta);
    if (exporter != ATOM_NIL)
        predicate->import = ensure_predicate(program, exporter, functor);
    const unsigned char *clauses = decoder->next;
    size_t size = read_number(&decoder->next);
    predicate->image = size > 0 ? clauses : NULL;
    decoder->next += size;
}

void image_load(Program *program, const unsigned char *image) {
    program->image = image;
    Decoder decoder = begin_decoding(program);
    Module *system = ensure_module(program, ATOM_SYSTEM);
    for (size_t count = read_number(&decoder.next); count > 0; count--) {
        Module *module = ensure_module(program, read_atom(&decoder));
        module->origin = (unsigned)read_number(&decoder.next);
        module->parent = module == system ? NULL : system;
    }
    for (size_t count = read_number(&decoder.next); count > 0; count--)
        read_predicate(program, &decoder, read_atom(&decoder));
}
