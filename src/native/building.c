/* building.c: moving terms between registers and the frame, and building them on the heap. */
#include "machine/operands.h"
#include "native/translator.h"

enum { MOST_COPIED_CELLS = 64 }; /* A larger template is copied by C. */

static Place slot_place(size_t index) {
    return at(FRAME, (int64_t)(offsetof(Frame, slots) + index * sizeof(Term)));
}

static Place below_top(uint64_t cells) { return at(TOP, -(int64_t)(cells * sizeof(Term))); }

Line *translate_transfer(Translator *translator) {
    Output *out = translator->out;
    DecodedOperand first = operand(translator, 0), second = operand(translator, 1);
    switch (translator->line->instruction.opcode) {
    case OP_MOVE:
        cpu_move(out, register_place(first.index), register_place(second.index));
        set_fact(&translator->known, first.index, fact_about(&translator->known, second.index));
        break;
    case OP_PUT_CONSTANT:
        cpu_move_word(out, register_place(first.index), second.term);
        set_fact(&translator->known, first.index, second.term);
        break;
    case OP_LOAD: load_register(translator, first.index, slot_place(second.index)); break;
    case OP_SAVE: cpu_move(out, slot_place(first.index), register_place(second.index)); break;
    case OP_FETCH: load_register(translator, first.index, below_top(second.number)); break;
    default: cpu_move(out, below_top(second.number), register_place(first.index)); /* FILL */
    }
    return next_line(translator);
}

/* The arguments of a list cell or a structure, for building it or for matching it. */

Pattern pattern_of(const Line *line) {
    DecodedOperand second = operand_of(line, 1);
    return second.kind == OPERAND_FUNCTOR ? (Pattern){second.term, 2} : (Pattern){FUNCTOR_LIST, 1};
}

Tag pattern_tag(Pattern pattern) {
    return pattern.functor == FUNCTOR_LIST ? TAG_LIST : TAG_COMPOUND;
}

/* For a term that starts at an offset from where a register points. */
Place argument_cell(Pattern pattern, Register base, int64_t offset, size_t index) {
    size_t header = pattern.functor != FUNCTOR_LIST;
    return at(base, offset + (int64_t)((header + index) * sizeof(Term)));
}

void fill_known_cells(Translator *translator, Pattern pattern) {
    if (pattern.functor != FUNCTOR_LIST)
        cpu_move_word(translator->out, at(TOP, 0), pattern.functor);
    for (size_t index = 0; index < functor_arity(pattern.functor); index++) {
        DecodedOperand argument = operand(translator, pattern.first_operand + index);
        Place cell = argument_cell(pattern, TOP, 0, index);
        if (argument.kind == OPERAND_CONSTANT)
            cpu_move_word(translator->out, cell, argument.term);
        else if (argument.kind == OPERAND_READ)
            cpu_move(translator->out, cell, register_place(argument.index));
    }
}

static void create_variable(Translator *translator, size_t index, Place cell) {
    Place place = register_place(index);
    Register variable = place.is_memory ? SCRATCH : place.base;
    cpu_move_sum(translator->out, variable, cell.base, cell.offset);
    cpu_move(translator->out, cell, in(variable));
    set_register(translator, index, variable, 0, FRESH);
}

void fill_fresh_cells(Translator *translator, Pattern pattern) {
    size_t arity = functor_arity(pattern.functor);
    for (size_t index = 0; index < arity; index++) {
        DecodedOperand argument = operand(translator, pattern.first_operand + index);
        if (argument.kind == OPERAND_FRESH || argument.kind == OPERAND_WRITE)
            create_variable(translator, argument.index, argument_cell(pattern, TOP, 0, index));
    }
    cpu_operate_word(translator->out, ADD, in(TOP),
                     (uint64_t)argument_cell(pattern, TOP, 0, arity).offset);
}

static void put_compound(Translator *translator) {
    Pattern pattern = pattern_of(translator->line);
    int64_t bytes = argument_cell(pattern, TOP, 0, functor_arity(pattern.functor)).offset;
    fill_known_cells(translator, pattern);
    fill_fresh_cells(translator, pattern);
    set_register(translator, operand(translator, 0).index, TOP, pattern_tag(pattern) - bytes,
                 pattern.functor);
}

/* Templates. */

/* Its list of pointers is in rising order. */
static void copy_cells(Translator *translator, const Template *template) {
    Output *out = translator->out;
    const Term *pointer = template->cells + template->cell_count;
    const Term *end = pointer + template->pointer_count;
    for (size_t index = 0; index < template->cell_count; index++) {
        Place cell = at(TOP, (int64_t)(index * sizeof(Term)));
        if (pointer < end && *pointer == index) {
            cpu_move_sum(out, FIRST, TOP, (int64_t) template->cells[*pointer++]);
            cpu_move(out, cell, in(FIRST));
        } else {
            cpu_move_word(out, cell, template->cells[index]);
        }
    }
    cpu_move(out, in(FIRST), at(TOP, 0));
    cpu_operate_word(out, ADD, in(TOP), template->cell_count * sizeof(Term));
}

static void put_template(Translator *translator) {
    const Template *template = operand(translator, 1).template;
    if (template->cell_count <= MOST_COPIED_CELLS) {
        copy_cells(translator, template);
    } else {
        cpu_move_word(translator->out, in(FIRST), WORD_OF(template));
        call_c(translator, WORD_OF(copy_template));
    }
    set_register(translator, operand(translator, 0).index, FIRST, 0, UNKNOWN);
}

static Term qualify_in_c(Machine *machine, Term goal, const Code *instruction) {
    return qualify_argument(&machine->heap, instruction[operand_offset(2)].term, goal,
                            (Qualification)instruction[operand_offset(3)].number);
}

static void put_qualified(Translator *translator) {
    cpu_move(translator->out, in(FIRST), register_place(operand(translator, 1).index));
    cpu_move_word(translator->out, in(SECOND), WORD_OF(translator->line->instruction.start));
    call_c(translator, WORD_OF(qualify_in_c));
    set_register(translator, operand(translator, 0).index, FIRST, 0, BOUND);
}

Line *translate_building(Translator *translator) {
    prepare_for_change(translator);
    switch (translator->line->instruction.opcode) {
    case OP_PUT_VARIABLE:
        create_variable(translator, operand(translator, 0).index, at(TOP, 0));
        cpu_operate_word(translator->out, ADD, in(TOP), sizeof(Term));
        break;
    case OP_PUT_TEMPLATE: put_template(translator); break;
    case OP_QUALIFY: put_qualified(translator); break;
    default: put_compound(translator);
    }
    return next_line(translator);
}
