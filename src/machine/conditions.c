/* conditions.c: noting delays, and turning them into rules. */
#include "machine/conditions.h"

Truth truth_of_literal(const Tables *tables, Term literal) {
    if (literal == UNDEFINED_LITERAL)
        return TRUTH_UNDEFINED;
    const Table *table = table_in_literal(tables, literal);
    if (position_in_literal(literal) != NO_ANSWER) {
        const Variant *answer = variant_at(&table->answers, position_in_literal(literal));
        return answer->is_withdrawn ? TRUTH_FALSE : answer->note ? TRUTH_UNDEFINED : TRUTH_TRUE;
    }
    if (has_true_answer(table))
        return TRUTH_FALSE;
    return table->status == TABLE_COMPLETE && table->conditional_count == 0 ? TRUTH_TRUE
                                                                            : TRUTH_UNDEFINED;
}

void decide_answer(Table *table, Variant *answer, Truth truth) {
    answer->note = 0;
    answer->is_withdrawn = truth == TRUTH_FALSE;
    table->false_count += truth == TRUTH_FALSE;
    table->conditional_count--;
}

void add_delay(Heap *heap, Globals *globals, Tables *tables, Term literal, Term answer) {
    Term parts[DELAY_SIZE] = {owner_of_delays(tables), literal, answer};
    Term delay = make_compound(heap, FUNCTOR(ATOM_VAR, DELAY_SIZE), parts);
    Term delays = make_list_cell(heap, delay, current_delays(heap, globals));
    heap_assign(heap, ensure_global(heap, globals, NAME_OF_DELAYS), delays);
    tables->has_had_delays = true;
}

void add_rule(Memory *memory, const Tables *tables, Variant *answer, Term delays) {
    Table *table = tables->running;
    ARRAY(Term) cells = {0};
    ARRAY_PUSH(memory, cells, make_small_integer((Term *)answer - table->answers.cells));
    for (; starts_with_own_delay(tables, delays); delays = tail_of(delays))
        ARRAY_PUSH(memory, cells, argument_of(head_of(delays), DELAY_LITERAL));
    VariantKey key = key_of_cells(cells.items, cells.count);
    if (!variants_find(&table->rules, &key)) {
        uint32_t position = table->rules.end;
        variants_ensure(memory, &table->rules, &key)->note = answer->note;
        table->conditional_count += answer->note == 0;
        answer->note = position + 1;
    }
}
