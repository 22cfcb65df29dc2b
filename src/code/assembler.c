/* assembler.c: sections that grow in scratch memory, and labels that are filled in at the end. */
#include "code/assembler.h"
#include "term/copy.h"

void assembler_begin(Assembler *assembler, Program *program) {
    *assembler = (Assembler){.program = program, .memory = &program->heap->memory};
    switch_section(assembler, SECTION_HOT);
    new_label(assembler); /* FAIL_LABEL */
}

Label new_label(Assembler *assembler) {
    ARRAY_PUSH(assembler->memory, assembler->labels, (Position){0});
    return assembler->labels.count - 1;
}

/* Something may jump here, so the next instruction must not be fused with the last. */
void place_label(Assembler *assembler, Label label) {
    assembler->labels.items[label] = current_position(assembler);
    assembler->last_opcode = OPCODE_COUNT;
}

Label label_after(Assembler *assembler, Label label, size_t words) {
    Label later = new_label(assembler);
    assembler->labels.items[later] = assembler->labels.items[label];
    assembler->labels.items[later].offset += words;
    return later;
}

void switch_section(Assembler *assembler, Section section) {
    assembler->section = section;
    assembler->last_opcode = OPCODE_COUNT;
}

void emit_word(Assembler *assembler, Code word) {
    ARRAY_PUSH(assembler->memory, assembler->sections[assembler->section], word);
}

#define OPCODE_PAIR(first, second) ((first)*OPCODE_COUNT + (second))

/* The opcode that does both, or OPCODE_COUNT if there is none. */
static Opcode fuse(Opcode first, Opcode second) {
#define AS_FUSION_CASE(one, other, both) \
    case OPCODE_PAIR(OP_##one, OP_##other): return OP_##both;
    switch (OPCODE_PAIR(first, second)) {
        FUSIONS(AS_FUSION_CASE)
    default: return OPCODE_COUNT;
    }
}

/* To fuse two instructions is only to change the first word of the first: the operands of the
 * second then follow its own. So `move x0 x1` and `move x2 x3` become `move_2 x0 x1 x2 x3`. */
void emit_opcode(Assembler *assembler, Opcode opcode) {
    Opcode fused = fuse(assembler->last_opcode, opcode);
    if (fused == OPCODE_COUNT) {
        assembler->last_offset = current_position(assembler).offset;
        emit_number(assembler, 0);
    }
    assembler->last_opcode = fused == OPCODE_COUNT ? opcode : fused;
    word_at(assembler, (Position){assembler->section, assembler->last_offset})->action =
        assembler->program->actions[assembler->last_opcode];
}

void emit_label(Assembler *assembler, Label label) {
    ARRAY_PUSH(assembler->memory, assembler->references, current_position(assembler));
    emit_number(assembler, label);
}

/* The collector learns from this list which atoms the code keeps alive. */
static void note_atom(Assembler *assembler, Term cell) {
    if (is_atom(cell) || tag_of(cell) == TAG_HEADER)
        ARRAY_PUSH(assembler->memory, assembler->atoms, cell);
}

void emit_term(Assembler *assembler, Term term) {
    note_atom(assembler, term);
    emit_word(assembler, (Code){.term = term});
}

void emit_site(Assembler *assembler, Site site) {
    site.start = (uint32_t)assembler->last_offset;
    site.end = (uint32_t)current_position(assembler).offset;
    ARRAY_PUSH(assembler->memory, assembler->sites, site);
    ARRAY_PUSH(assembler->memory, assembler->site_sections, assembler->section);
}

#define WORDS_OF(type) (sizeof(type) / sizeof(Code))

/* Returns zeroed words in the data section, which are valid until it next grows. */
static Code *add_data(Assembler *assembler, size_t count, Label *label) {
    Position start = {SECTION_DATA, assembler->sections[SECTION_DATA].count};
    *label = new_label(assembler);
    assembler->labels.items[*label] = start;
    for (size_t index = 0; index < count; index++)
        ARRAY_PUSH(assembler->memory, assembler->sections[SECTION_DATA], (Code){.term = 0});
    return word_at(assembler, start);
}

void emit_set(Assembler *assembler, const size_t *members, size_t count) {
    size_t least = SIZE_MAX, greatest = 0;
    uint64_t small = 1; /* Of use only if every member turns out to fit. */
    for (size_t index = 0; index < count; index++) {
        least = members[index] < least ? members[index] : least;
        greatest = members[index] > greatest ? members[index] : greatest;
        small |= (uint64_t)2 << members[index] % SMALL_SET_LIMIT;
    }
    if (greatest < SMALL_SET_LIMIT) {
        emit_number(assembler, small);
        return;
    }
    Label label;
    size_t first_word = least / 64, word_count = greatest / 64 - first_word + 1;
    LargeSet *set = (LargeSet *)add_data(assembler, WORDS_OF(LargeSet) + word_count, &label);
    set->first_word = first_word;
    set->word_count = word_count;
    for (size_t index = 0; index < count; index++)
        set->words[members[index] / 64 - first_word] |= (uint64_t)1 << members[index] % 64;
    emit_label(assembler, label);
}

/* Pointers are stored as offsets from the first cell, and listed. Copying the template is then a
 * memcpy and one addition for each pointer, with no look at any tag. */
Label add_template(Assembler *assembler, const Term *cells, size_t count) {
    ARRAY(size_t) pointers = {0};
    for (size_t index = 0; index < count; index++) {
        if (is_box_header(cells[index]))
            index += box_header_size(cells[index]);
        else if (is_pointer(cells[index]))
            ARRAY_PUSH(assembler->memory, pointers, index);
        else
            note_atom(assembler, cells[index]);
    }
    Label label;
    Template *template =
        (Template *)add_data(assembler, WORDS_OF(Template) + count + pointers.count, &label);
    template->cell_count = count;
    template->pointer_count = pointers.count;
    relocate_cells(template->cells, cells, count, 0 - (Term)(uintptr_t)cells);
    for (size_t index = 0; index < pointers.count; index++)
        template->cells[count + index] = pointers.items[index];
    return label;
}

/* An empty array has no address, and memcpy may not be given NULL. */
static void copy_items(void *target, const void *items, size_t bytes) {
    if (bytes > 0)
        memcpy(target, items, bytes);
}

/* In these two, `starts` gives the offset of each section in the block. */
static void copy_sites(const Assembler *assembler, Block *block, const size_t *starts) {
    for (size_t index = 0; index < block->site_count; index++) {
        block->sites[index] = assembler->sites.items[index];
        uint32_t section_start = (uint32_t)starts[assembler->site_sections.items[index]];
        block->sites[index].start += section_start;
        block->sites[index].end += section_start;
    }
}

static void resolve_labels(const Assembler *assembler, Block *block, const size_t *starts) {
    for (size_t index = 0; index < assembler->references.count; index++) {
        Position reference = assembler->references.items[index];
        Code *word = &block->code[starts[reference.section] + reference.offset];
        Position target = assembler->labels.items[word->number];
        *word = label_word(word->number == FAIL_LABEL
                               ? assembler->program->fail
                               : &block->code[starts[target.section] + target.offset]);
    }
}

/* A block is one allocation: its header, its code, its atoms and its sites. */
Block *assembler_finish(Assembler *assembler) {
    size_t starts[SECTION_COUNT], length = 0;
    for (Section section = 0; section < SECTION_COUNT; section++) {
        starts[section] = length;
        length += assembler->sections[section].count;
    }
    if (length >= UINT32_MAX) /* A Site could not say where it is. */
        memory_exhausted(assembler->memory);
    size_t site_count = assembler->sites.count, atom_count = assembler->atoms.count;
    size_t bytes = sizeof(Block) + (length + atom_count) * sizeof(Code) + site_count * sizeof(Site);
    Block *block = memory_allocate(assembler->memory, bytes);
    *block = (Block){.bytes = bytes,
                     .length = length,
                     .instruction_length = starts[SECTION_DATA],
                     .site_count = site_count,
                     .atom_count = atom_count,
                     .atoms = &block->code[length].term,
                     .sites = (Site *)&block->code[length + atom_count]};
    for (Section section = 0; section < SECTION_COUNT; section++)
        copy_items(block->code + starts[section], assembler->sections[section].items,
                   assembler->sections[section].count * sizeof(Code));
    copy_items(block->atoms, assembler->atoms.items, atom_count * sizeof(Term));
    copy_sites(assembler, block, starts);
    resolve_labels(assembler, block, starts);
    return block;
}
