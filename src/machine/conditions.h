/* conditions.h: answers that rest on a negation which is not yet decided.
 *
 * tnot/1 of an incomplete table succeeds for now, and leaves a *delay*. So does reading an answer
 * that is itself conditional. An answer that is found with delays gets them as a *rule*:
 *
 *     win(a) :- tnot(win(b))      [ position of the answer | literal | ... ]
 *
 * When tables complete, well_founded.h decides what it can. What stays conditional is undefined.
 * The note of a conditional answer is one more than the position of its newest rule, and the note
 * of a rule leads in the same way to the one before. A true answer has 0; a false one is withdrawn.
 */
#ifndef HORNLET_CONDITIONS_H
#define HORNLET_CONDITIONS_H

#include "machine/globals.h"
#include "machine/tables.h"

typedef enum { TRUTH_UNDEFINED, TRUTH_TRUE, TRUTH_FALSE } Truth;

/* A literal is a small integer: a table's number, and the position of an answer or NO_ANSWER. */
enum { POSITION_BITS = 30, NO_ANSWER = (1 << POSITION_BITS) - 1 };
#define UNDEFINED_LITERAL make_small_integer(-1) /* For undefined/0, which needs no table. */

static inline Term make_literal(const Table *table, uint32_t position) {
    return make_small_integer((int64_t)table->number << POSITION_BITS | position);
}
static inline Table *table_in_literal(const Tables *tables, Term literal) {
    return tables->items[small_integer_value(literal) >> POSITION_BITS];
}
static inline uint32_t position_in_literal(Term literal) {
    return (uint32_t)(small_integer_value(literal) & NO_ANSWER);
}
Truth truth_of_literal(const Tables *tables, Term literal);

static inline bool is_conditional(const Variant *answer) {
    return answer->note != 0 && !answer->is_withdrawn;
}
static inline bool has_true_answer(const Table *table) {
    return table->answers.count > table->conditional_count + table->false_count;
}
void decide_answer(Table *table, Variant *answer, Truth truth);

/* The delays are a list in a global variable, newest first, so backtracking drops them. Each names
 * its owner, the table that was running, so a table's clauses need not start a list of their own.
 * Outside all tables, the owner tells whether the tables have been abolished since. */
enum { DELAY_OWNER, DELAY_LITERAL, DELAY_ANSWER, DELAY_SIZE };
#define NAME_OF_DELAYS ATOM_TABLED_CALL

static inline Term owner_of_delays(const Tables *tables) {
    return make_small_integer(tables->running ? tables->running->number : -1 - tables->abolitions);
}
static inline Term current_delays(const Heap *heap, const Globals *globals) {
    Term holder = find_holder(heap, globals, NAME_OF_DELAYS);
    return holder != NO_TERM && has_value(holder) ? argument_of(holder, 0) : ATOM_NIL;
}
static inline bool starts_with_own_delay(const Tables *tables, Term delays) {
    return delays != ATOM_NIL
           && argument_of(head_of(delays), DELAY_OWNER) == owner_of_delays(tables);
}
void add_delay(Heap *heap, Globals *globals, Tables *tables, Term literal, Term answer);

/* The running table has found this answer with these delays. It is new, or conditional. */
void add_rule(Memory *memory, const Tables *tables, Variant *answer, Term delays);

#endif
