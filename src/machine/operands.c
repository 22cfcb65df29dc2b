/* operands.c: what instructions do with terms that their usual path does not expect. */
#include "machine/operands.h"
#include "term/errors.h"
#include "term/unify.h"

/* On an error, the cold code does the goal again and reports it. */
const Code *compute_slowly(Machine *machine, const Code *instruction, Functor functor,
                           size_t size) {
    Term operands[] = {dereference(known_operand(machine, instruction[2])),
                       dereference(known_operand(machine, instruction[3]))};
    if (is_number(operands[0]) && is_number(operands[1])
        && apply_function(&machine->arithmetic, functor, operands,
                          register_at(machine, instruction[1].number)))
        return instruction + size;
    clear_error(&machine->heap);
    return instruction[4].label;
}

const Code *compare_slowly(Machine *machine, const Code *instruction, unsigned orders) {
    Term left = dereference(known_operand(machine, instruction[1]));
    Term right = dereference(known_operand(machine, instruction[2]));
    Order order;
    if (!is_number(left) || !is_number(right)
        || !compare_expressions(&machine->arithmetic, left, right, &order)) {
        clear_error(&machine->heap);
        return instruction[4].label;
    }
    return order & orders ? instruction + SIZE_LESS : instruction[3].label;
}

bool unify_slowly(Machine *machine, Term left, Term right) {
    bool unified = unify(&machine->heap, left, right);
    scratch_release_all(&machine->heap.memory);
    return unified;
}

bool are_identical(Machine *machine, Term left, Term right) {
    int order = compare_terms(&machine->heap, left, right);
    scratch_release_all(&machine->heap.memory);
    return order == 0;
}

bool are_unifiable(Machine *machine, Term left, Term right) {
    Heap *heap = &machine->heap;
    Trial trial = begin_trial(heap);
    bool unified = unify_slowly(machine, left, right);
    bool is_undecided =
        unified && (heap->pending_goals != trial.pending_goals || machine->program.occurs_check);
    undo_trial(heap, trial);
    if (is_undecided) {
        Term equation = make_pair(heap, ATOM_EQUALS, left, right);
        schedule_goal(heap, make_compound(heap, FUNCTOR(ATOM_NOT, 1), &equation));
    }
    return unified && !is_undecided;
}

Term copy_template(Machine *machine, const Template *template) {
    size_t count = template->cell_count;
    Term *cells = heap_allocate(&machine->heap, count);
    memcpy(cells, template->cells, count * sizeof(Term));
    const Term *index = template->cells + count;
    for (const Term *end = index + template->pointer_count; index < end; index++)
        cells[*index] += (Term)(uintptr_t)cells;
    return cells[0];
}
