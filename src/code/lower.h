/* lower.h: turning a clause into operations (operation.h), and what its parts share.
 *
 * The clause is a copy on the heap, in which each variable has been bound to a marker that holds
 * its number. Lowering goes through it once, in the order in which it will run, and knows at each
 * point which variables are set: they have occurred already, so a register holds them. That is
 * where most of the speed comes from. In X = f(Y), an unset Y needs no unification: it just names
 * the argument.
 *
 * Each file uses only those before it:
 *
 *     lower.c              adding operations, checks for woken goals, cold code
 *     lower_build.c        building a term
 *     lower_match.c        unifying with a term
 *     lower_arithmetic.c   is/2 and the comparisons
 *     lower_goal.c         one goal
 *     lower_control.c      the cut, disjunction and if-then-else
 *     lower_clause.c       the head and the guard
 */
#ifndef HORNLET_LOWER_H
#define HORNLET_LOWER_H

#include "code/operation.h"
#include "code/steps.h"
#include "term/walk.h"

typedef struct {
    bool is_set;      /* On the path that is being lowered. */
    size_t last_step; /* In which it occurs. */
    size_t stamp;     /* The last group of operands in which it was seen. */
    Term *cell;       /* Where it first stands in the last template. */
} Variable;

typedef struct {
    Program *program;
    Heap *heap;
    Memory *memory;
    Routine routine;           /* What has been made so far. */
    Section section;           /* Where the next operation goes: hot or cold. */
    ARRAY(Variable) variables; /* Variable n is value n. Later values are temporaries. */
    ARRAY(Value) set_order;    /* The variables that are set, oldest first. */
    size_t stamp;              /* A new one finds repeated variables with nothing to clear. */
    bool may_have_pending;     /* Something since the last WAKE may have scheduled a goal. */
    size_t last_wake;          /* Its place among the operations. */
    Guard guard;               /* Whether a COMMIT lies ahead. */

    /* Only the user's goals get a Site, for error messages. */
    bool is_users, is_generated;
    Origin origin;
    PairTable occurrences; /* How many goals so far have had each functor. */
    Site site;             /* Of the goal in hand. */
} Lowering;

/* A marker is a header that no compound has: its name is beyond every atom table. */
static inline Term make_marker(size_t number) { return FUNCTOR(atom_at(UINT32_MAX), number); }
static inline bool is_marker(Term term) { return (term & ~(Term)0xFFFFFFF0) == make_marker(0); }
static inline Value marked_value(Term marker) { return (Value)functor_arity(marker); }
static inline Variable *variable_of(const Lowering *lowering, Term marker) {
    return &lowering->variables.items[marked_value(marker)];
}
static inline bool is_unset(const Lowering *lowering, Term term) {
    return is_marker(term) && !variable_of(lowering, term)->is_set;
}

static inline bool is_temporary(const Lowering *lowering, Value value) {
    return value >= lowering->variables.count;
}
static inline Value new_value(Lowering *lowering) { return lowering->routine.value_count++; }

static inline Operand operand(Role role, size_t number) {
    return (Operand){.role = role, .word.number = number};
}
static inline Operand constant(Term term) { return (Operand){.role = CONSTANT, .word.term = term}; }

/* lower.c */

/* EMIT(lowering, OP_MOVE, operand(WRITES, a), operand(READS, b)) adds an operation. */
#define EMIT(lowering, opcode, ...)                                 \
    add_operation(lowering, opcode, (const Operand[]){__VA_ARGS__}, \
                  sizeof((const Operand[]){__VA_ARGS__}) / sizeof(Operand))
void add_operation(Lowering *lowering, int opcode, const Operand *operands, size_t count);
void add_operands(Lowering *lowering, const Operand *operands, size_t count); /* To the last one. */
static inline void add_operand(Lowering *lowering, Operand last) {
    add_operands(lowering, &last, 1);
}
void note_site(Lowering *lowering); /* The last operation is the goal in hand. */
void set_variable(Lowering *lowering, Value variable);
void unset_variables_since(Lowering *lowering, size_t set_count); /* A length of set_order. */

void emit_wake(Lowering *lowering);
void wake_if_needed(Lowering *lowering);
void lower_builtin(Lowering *lowering, const Builtin *builtin, const Operand *arguments,
                   Label failure);

/* Cold code for a rare case. Plan it, emit the usual case with branches to its start, and then emit
 * the rare case between begin_detour and end_detour. */
typedef struct {
    Label start, join;
    bool may_have_pending;
} Detour;

Detour plan_detour(Lowering *lowering);
void begin_detour(Lowering *lowering, Detour detour);
void end_detour(Lowering *lowering, Detour detour);

/* lower_build.c */

bool is_small_term(Term term); /* It has so few nodes that it is safe to recurse on. */
/* Builds a term if need be, and gives an operand for it: READS or CONSTANT. */
Operand lower_known(Lowering *lowering, Term term);
Operand in_register(Lowering *lowering, Operand known); /* Makes it READS. */
/* The `x` operands of one instruction or call, which may also be CREATES. */
Operand *lower_arguments(Lowering *lowering, const Term *terms, size_t count);

/* lower_match.c */

void lower_match(Lowering *lowering, Value subject, Term pattern);
void lower_unification(Lowering *lowering, Term left, Term right);

/* lower_arithmetic.c. These two return false, and emit nothing, if the built-in has to do it. */

bool lower_is(Lowering *lowering, const Step *step);
bool lower_comparison(Lowering *lowering, const Step *step, Label failure);

/* lower_goal.c */

typedef enum {
    GOAL_TEST, /* Binds nothing, so it can fail to a label. */
    GOAL_PURE, /* Runs in line, and undoing its bindings undoes it all. */
    GOAL_OTHER
} GoalKind;

GoalKind classify_goal(const Lowering *lowering, const Step *step);
/* Only a GOAL_TEST may be given a label other than FAIL_LABEL. */
void lower_goal(Lowering *lowering, const Step *step, Label failure);

/* lower_control.c */

typedef struct Branching Branching;

typedef struct {
    Lowering lowering;
    Steps steps;
    ARRAY(Branching) branchings; /* The constructs that are open, innermost last. */
    Value *inner_levels;         /* For each OPEN with a cut in its condition. */
    Value level;                 /* What the clause's own cuts go back to. */
    Label failure;               /* Where a test that fails goes. */
} ClauseCompiler;

Value get_level(Lowering *lowering);
void lower_commit(Lowering *lowering);
void lower_steps(ClauseCompiler *compiler, size_t first, size_t end);

#endif
