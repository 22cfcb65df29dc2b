/* assembler.h: writing instructions down, and joining them into a block.
 *
 * Code is not written in the order in which it ends up. So there are four sections that grow apart:
 *
 *     selection | hot: the clauses | cold: their rare cases | data: templates and large live sets
 *
 * The usual path then has no jumps over code that seldom runs. No address is known until the
 * sections are joined, so a jump names a label, which is a number that is given a place before the
 * end.
 */
#ifndef HORNLET_ASSEMBLER_H
#define HORNLET_ASSEMBLER_H

#include "code/block.h"
#include "code/decoder.h"

/* In the order in which a block holds them. */
typedef enum { SECTION_SELECTION, SECTION_HOT, SECTION_COLD, SECTION_DATA, SECTION_COUNT } Section;

typedef struct {
    Section section;
    size_t offset;
} Position;

typedef size_t Label;
enum { FAIL_LABEL = 0 }; /* Backtracks. */

typedef struct {
    Program *program;
    Memory *memory;
    Section section;
    ARRAY(Code) sections[SECTION_COUNT];
    ARRAY(Position) labels;
    ARRAY(Position) references; /* The words that hold a label. */
    ARRAY(Site) sites;
    ARRAY(Section) site_sections;
    ARRAY(Term) atoms;
    Opcode last_opcode; /* OPCODE_COUNT if the next instruction must stand alone. */
    size_t last_offset;
} Assembler;

void assembler_begin(Assembler *assembler, Program *program);
Block *assembler_finish(Assembler *assembler);

Label new_label(Assembler *assembler);
void place_label(Assembler *assembler, Label label);
/* A label that stands a number of words after another, which has been placed. */
Label label_after(Assembler *assembler, Label label, size_t words);
void switch_section(Assembler *assembler, Section section);

void emit_opcode(Assembler *assembler, Opcode opcode);
void emit_word(Assembler *assembler, Code word);
void emit_label(Assembler *assembler, Label label);
void emit_term(Assembler *assembler, Term term); /* An atom, a small integer or a functor. */
void emit_set(Assembler *assembler, const size_t *members, size_t count);
void emit_site(Assembler *assembler, Site site); /* For the instruction just written. */

static inline void emit_number(Assembler *assembler, uint64_t number) {
    emit_word(assembler, (Code){.number = number});
}
/* A register or a slot. */
static inline void emit_place(Assembler *assembler, size_t index) {
    emit_number(assembler, index * sizeof(Term));
}

static inline Position current_position(const Assembler *assembler) {
    return (Position){assembler->section, assembler->sections[assembler->section].count};
}
static inline Code *word_at(const Assembler *assembler, Position position) {
    return &assembler->sections[position.section].items[position.offset];
}

/* Looking back at the instruction at a placed label. Its own labels are not filled in yet, and it
 * stays where it is only until its section grows. */
static inline const Code *code_at(const Assembler *assembler, Label label) {
    return word_at(assembler, assembler->labels.items[label]);
}
static inline bool has_opcode_at(const Assembler *assembler, Label label, Opcode opcode) {
    return code_at(assembler, label)->action == assembler->program->actions[opcode];
}

/* Stores a copy (term/copy.h) as a Template. */
Label add_template(Assembler *assembler, const Term *cells, size_t count);

#endif
