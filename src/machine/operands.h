/* operands.h: reading an instruction's operands, and the slower halves of some instructions. */
#ifndef HORNLET_OPERANDS_H
#define HORNLET_OPERANDS_H

#include "machine/engine.h"

static inline Term *register_at(Machine *machine, size_t offset) {
    return (Term *)((char *)machine->registers + offset);
}

/* An `x` operand that is not a fresh variable. */
static inline Term known_operand(Machine *machine, Code operand) {
    return operand.number & CONSTANT_OPERAND ? operand.term : *register_at(machine, operand.number);
}

/* Any `x` operand, written into a cell of a new term. */
static inline void fill_cell(Machine *machine, Code operand, Term *cell) {
    if ((operand.number & (CONSTANT_OPERAND | FRESH_OPERAND)) == 0)
        *cell = *register_at(machine, operand.number);
    else if (operand.number & CONSTANT_OPERAND)
        *cell = operand.term;
    else
        *cell = *register_at(machine, operand.number - FRESH_OPERAND) =
            tag_pointer(cell, TAG_REFERENCE);
}

/* For any numbers. Given other terms, or on an error, they give NO_TERM and NOT_COMPARED. */
Term compute_number(Machine *machine, Functor functor, Term left, Term right);
uint64_t compare_numbers_slowly(Machine *machine, Term left, Term right); /* Gives an Order. */
enum { NOT_COMPARED = 0 };

/* Each of these gives the next instruction. */
const Code *compute_slowly(Machine *machine, const Code *instruction, Functor functor, size_t size);
const Code *compare_slowly(Machine *machine, const Code *instruction, unsigned orders);

bool unify_slowly(Machine *machine, Term left, Term right);
bool are_identical(Machine *machine, Term left, Term right);
/* If only the goals that unifying would wake can tell, it schedules the question and says no. */
bool are_unifiable(Machine *machine, Term left, Term right);
Term copy_template(Machine *machine, const Template *template);

#endif
