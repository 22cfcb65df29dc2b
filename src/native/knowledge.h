/* knowledge.h: what is known, at some point of the native code, whenever it is reached.
 *
 * Each test teaches something. After `Row =\= OtherRow`, both registers hold small integers, so
 * the subtraction that follows needs no test. A register with any fact is dereferenced.
 */
#ifndef HORNLET_KNOWLEDGE_H
#define HORNLET_KNOWLEDGE_H

#include "native/lines.h"

/* One of these, or a key (code/key.h): an atom or a small integer itself, or a term's functor. */
typedef Term Fact;
enum {
    UNKNOWN = NO_TERM,
    BOUND = 1 << TAG_BITS,
    SMALL_INTEGER = 2 << TAG_BITS,
    UNBOUND = 3 << TAG_BITS,
    FRESH = 4 << TAG_BITS,  /* Unbound, with no attributes, and too new to need trailing. */
    UNBOXED = 5 << TAG_BITS /* A float that is not on the heap yet, but in a register for floats. */
};

static inline bool is_key(Fact fact) { return tag_of(fact) != 0; }
static inline bool says_unbound(Fact fact) { return fact == UNBOUND || fact == FRESH; }
static inline bool says_bound(Fact fact) { return fact != UNKNOWN && !says_unbound(fact); }
static inline bool says_integer(Fact fact) {
    return fact == SMALL_INTEGER || is_small_integer(fact);
}
static inline bool says_immediate(Fact fact) { return says_integer(fact) || is_immediate(fact); }

/* The emulator notes each attempt (machine/stack.h) in memory. Here its alternative is known, so
 * failing is a plain jump, and nothing is noted until there is something to undo. */
typedef enum {
    NO_ATTEMPT,
    ATTEMPT_PLANNED, /* Nothing has been bound or built since it began. */
    ATTEMPT_NOTED,   /* The machine has all of it but its alternative. */
    ATTEMPT_PUSHED   /* It is the newest choice point, so one version serves any alternative. */
} Stage;

/* Backtracking leaves its choice point on the stack, *spent*. For the machine it is gone, and it is
 * popped before anything could tell. But often the next clause makes one just like it, and then
 * only the alternative and the registers have to be written. Meanwhile it serves as the attempt's
 * note. */
#define NONE_SPENT SIZE_MAX

typedef struct {
    Fact facts[TRACKED_REGISTERS];
    Stage stage;
    Line *alternative;
    size_t kept;  /* So many registers must stay as they are for the alternative. */
    size_t spent; /* How many registers the spent choice point has room for, or NONE_SPENT. */
} Knowledge;

/* Whether a term may be bound or built, with nothing to do first. */
static inline bool is_ready_for_change(const Knowledge *known) {
    return known->stage == NO_ATTEMPT ? known->spent == NONE_SPENT
                                      : known->stage != ATTEMPT_PLANNED;
}

static inline Fact fact_about(const Knowledge *known, size_t index) {
    return index < TRACKED_REGISTERS ? known->facts[index] : UNKNOWN;
}
static inline void set_fact(Knowledge *known, size_t index, Fact fact) {
    if (index < TRACKED_REGISTERS)
        known->facts[index] = fact;
}

void replace_facts(Knowledge *known, Fact old, Fact replacement);
/* Once anything has been bound, any variable may have been. */
void forget_variables(Knowledge *known);
void end_attempt(Knowledge *known);
Knowledge after_failure(Knowledge known);

/* Drops the facts that are of no use from this line on, so that more paths can share its code. */
Knowledge relevant_to(Knowledge known, const Line *line);
/* The least that code can be written for: it cannot forget an attempt, or where a float is. */
Knowledge bare_knowledge(Knowledge known);
/* How many facts are lost by going on in code that was written for `assumed`; or -1 if it assumes
 * something that is not known. */
int facts_lost(const Knowledge *known, const Knowledge *assumed);

#endif
