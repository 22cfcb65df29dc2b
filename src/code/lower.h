/* lower.h: what the three parts of lowering share (see operation.h).
 *
 * lower_term.c builds and matches terms, lower_goal.c handles one goal, and lower_clause.c the
 * head and the control constructs. The clause is a copy on the heap, in which each variable has
 * been bound to a marker that holds its number.
 */
#ifndef HORNLET_LOWER_H
#define HORNLET_LOWER_H

#include "code/body.h"
#include "code/operation.h"
#include "term/walk.h"

typedef struct {
    bool is_set; /* On the path that is being lowered. */
    size_t last_step;
    size_t stamp; /* The last group of operands in which it was seen. */
    Term *cell;   /* Where it first stands in the last template. */
} Variable;

typedef struct {
    Program *program;
    Heap *heap;
    Memory *memory;
    Routine routine;
    Section section;
    ARRAY(Variable) variables; /* Variable n is value n. */
    ARRAY(Value) set_order;    /* The variables that are set, oldest first. */
    size_t stamp;
    bool may_have_pending; /* Something since the last WAKE may have scheduled a goal. */
    size_t last_wake;      /* Its place among the operations. */
    Guard guard;
    Origin origin;
    bool is_users;
    PairTable occurrences;
    Site site; /* Of the goal in hand. */
} Lowering;

/* A marker is a header that no compound has: its name is beyond every atom table. */
static inline Term make_marker(size_t number) { return FUNCTOR(atom_at(UINT32_MAX), number); }
static inline bool is_marker(Term term) { return (term & ~(Term)0xFFFFFFF0) == make_marker(0); }
static inline Value marked_value(Term marker) { return (Value)functor_arity(marker); }
static inline bool is_unset(const Lowering *lowering, Term term) {
    return is_marker(term) && !lowering->variables.items[marked_value(term)].is_set;
}
static inline Value new_value(Lowering *lowering) { return lowering->routine.value_count++; }

static inline Operand operand(Role role, size_t number) {
    return (Operand){.role = role, .word.number = number};
}
static inline Operand constant(Term term) { return (Operand){.role = CONSTANT, .word.term = term}; }

/* EMIT(lowering, OP_MOVE, operand(WRITES, a), operand(READS, b)) adds an operation. */
#define EMIT(lowering, opcode, ...)                                 \
    add_operation(lowering, opcode, (const Operand[]){__VA_ARGS__}, \
                  sizeof((const Operand[]){__VA_ARGS__}) / sizeof(Operand))
void add_operation(Lowering *lowering, int opcode, const Operand *operands, size_t count);
void add_operands(Lowering *lowering, const Operand *operands, size_t count); /* To the last one. */

/* Terms. A small one has so few nodes that it is safe to recurse on. */
bool is_small_term(Term term);
void set_variable(Lowering *lowering, Value variable);
Operand *lower_arguments(Lowering *lowering, const Term *terms, size_t count); /* `x` operands. */
Operand lower_known(Lowering *lowering, Term term);                            /* `r` or `c`. */
Operand in_register(Lowering *lowering, Operand known);
void lower_match(Lowering *lowering, Value subject, Term pattern);
void lower_unification(Lowering *lowering, Term left, Term right);

/* Goals. */
typedef enum {
    GOAL_TEST, /* Binds nothing, so it can fail to a label. */
    GOAL_PURE, /* Runs in line, and undoing its bindings undoes it all. */
    GOAL_OTHER
} GoalKind;

GoalKind classify_goal(const Lowering *lowering, const Step *step);
void lower_goal(Lowering *lowering, const Step *step, Label failure);
void lower_builtin(Lowering *lowering, const Builtin *builtin, const Operand *arguments,
                   Label failure);
void emit_wake(Lowering *lowering);
void wake_if_needed(Lowering *lowering);
void note_site(Lowering *lowering);

/* The orders that make an arithmetic comparison true, or 0 for any other functor. */
unsigned comparison_orders(Functor functor);
static inline unsigned mirror_orders(unsigned orders) {
    return (orders & (ORDER_EQUAL | ORDER_UNORDERED)) | (orders & ORDER_LESS ? ORDER_GREATER : 0)
           | (orders & ORDER_GREATER ? ORDER_LESS : 0);
}

/* How a clause is entered, which decides what its cut has to do. */
typedef enum {
    ENTERED_LAST,     /* With no alternative. */
    ENTERED_BY_TRY,   /* Perhaps with an alternative that has no choice point yet. */
    ENTERED_BY_SEARCH /* With the level to cut to in the register after its arguments. */
} Entrance;

/* Emits the code of a clause. Its head is matched starting with one argument. */
void compile_clause(Assembler *assembler, const Predicate *predicate, const Clause *clause,
                    Entrance entrance, size_t first_argument);

#endif
