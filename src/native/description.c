/* description.c: native code as disassemble/1 shows it, and its names as `perf` reads them. */
#include "code/disassemble.h"
#include "native/translator.h"
#include <inttypes.h>

static Term describe_part(Heap *heap, Term what, const unsigned char *bytes, size_t start,
                          size_t end) {
    Term list = ATOM_NIL;
    for (size_t index = end; index-- > start;)
        list = make_list_cell(heap, make_small_integer(bytes[index]), list);
    return BUILD(heap, "part", make_small_integer((int64_t)start), what, list);
}

/* A translation keeps no record of its lines, so the block is translated again, to no address. */
Term describe_translation(Machine *machine, const Native *native, const Block *block) {
    Heap *heap = &machine->heap;
    const Translation *translation = block->translation;
    Output out = begin_output(&heap->memory);
    Translator translator;
    translate_block(&translator, &out, native, block,
                    translation ? translation->hints : (Hints){0});
    size_t end = output_length(&out), start = section_length(&out);
    unsigned char *bytes = scratch_allocate(&heap->memory, end, 1);
    link_output(&out, bytes,
                (uintptr_t)(translation ? translation->piece : native->routines).start);
    Term asides = describe_part(heap, atom_named(heap, "asides"), bytes, start, end);
    Term parts = make_list_cell(heap, asides, ATOM_NIL);
    for (size_t index = translator.marks.count; index-- > 0;) {
        Mark mark = translator.marks.items[index];
        Term what = mark.line ? instruction_term(&machine->program, block, mark.line->instruction)
                              : atom_named(heap, "door");
        parts = make_list_cell(heap, describe_part(heap, what, bytes, mark.offset, start), parts);
        start = mark.offset;
    }
    return parts;
}

void add_to_map(const Native *native, const Piece *piece, const Predicate *predicate) {
    if (!native->map)
        return;
    Text name = predicate ? atom_text(native->program->heap, functor_name(predicate->functor))
                          : text_from_name("native routines");
    fprintf(native->map, "%" PRIxPTR " %zx ", (uintptr_t)piece->start, piece->length);
    for (size_t index = 0; index < name.length; index++) /* A line break would end the entry. */
        fputc((unsigned char)name.bytes[index] < ' ' ? ' ' : name.bytes[index], native->map);
    if (predicate)
        fprintf(native->map, "/%zu", functor_arity(predicate->functor));
    fputc('\n', native->map);
    fflush(native->map);
}
