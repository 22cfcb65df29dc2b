/* translator.h: what the files that translate one block share.
 *
 * A line is translated once for each state of knowledge that it is reached in, up to a few. Each
 * such *version* is free of the tests that its knowledge makes needless. So append/3 gets a loop
 * that knows its third argument is a fresh variable, with no analysis of modes.
 *
 * Native code does only the usual cases. For any other it *hands back*: the emulator runs the whole
 * instruction, and goes on until it comes to a door. So a line must overwrite no register before
 * its last chance of handing back. It may have bound variables, as unifying twice does no harm.
 *
 * The sections are in order: each file calls only those above it.
 */
#ifndef HORNLET_TRANSLATOR_H
#define HORNLET_TRANSLATOR_H

#include "native/knowledge.h"
#include "native/state.h"

struct Version {
    Version *next; /* Of the same line. */
    Line *line;
    Knowledge known;
    Target start;
    bool is_written;
};

/* A rare path is written last, and mostly makes do with the versions that there are by then. */
typedef enum { USUAL, RARE } Likelihood;
typedef ARRAY(Version *) Queue;

typedef struct {
    Line *line;
    size_t spent; /* For an alternative: the registers of its choice point. */
    Target start; /* NO_TARGET until it is written. */
} Door;

typedef struct {
    const Line *line; /* NULL for a door. */
    size_t offset;    /* Where a version of it starts, in the usual code. */
} Mark;

typedef struct {
    Output *out;
    Shared shared;
    const Program *program;
    Lines lines;
    Hints hints;
    bool is_cut_short;

    /* The point that has been reached. */
    Line *line;
    Knowledge known;
    Likelihood likelihood;

    Queue queues[RARE + 1];
    ARRAY(Door) doors;
    ARRAY(Mark) marks;
    struct {
        Target target;
        Knowledge known;
    } last_exit; /* Of this line, to be used again. */
} Translator;

static inline Target routine(const Translator *translator, Routine name) {
    return translator->shared.targets[name];
}
static inline DecodedOperand operand(const Translator *translator, size_t index) {
    return operand_of(translator->line, index);
}
static inline Line *next_line(const Translator *translator) { return translator->line + 1; }

static inline bool is_long_block(const Translator *translator) {
    return translator->lines.count > 150;
}
static inline bool is_likely_output(const Translator *translator, size_t index) {
    return translator->hints.outputs & register_bit(index);
}

/* Where control goes (paths.c). */

Version *find_version(Translator *translator, Line *line, Knowledge known, Likelihood likelihood);
/* Each of these is for what is known now. A label may be the one that means failure. */
Target line_target(Translator *translator, Line *line);
Target label_target(Translator *translator, const Code *label, Likelihood likelihood);
Target failure_target(Translator *translator);
Target hand_back_target(Translator *translator);
Target hand_back_as(Translator *translator, const Code *instruction, Opcode opcode);

/* A function that translates a line gives the line to go on with, or NULL after a jump. */
Line *go_to_label(Translator *translator, const Code *label);
Line *backtrack(Translator *translator);
Line *hand_back(Translator *translator);

void open_door(Translator *translator, Line *line, size_t spent);
void pop_spent_choice(Translator *translator);
void prepare_for_change(Translator *translator); /* Before anything is bound or built. */
void box_float(Translator *translator, size_t index, unsigned real);
void box_floats(Translator *translator);
static inline unsigned real_register(size_t index) { return (unsigned)index + 2; }

/* Terms in the processor's registers (values.c). */

typedef struct {
    Register held; /* A constant is not there until it is loaded. */
    Fact fact;
    size_t home; /* The register of the machine's that it may be dereferenced in, or NO_HOME. */
} Value;
#define NO_HOME SIZE_MAX

/* An operand to read, which goes to the spare register if it cannot be used where it is. */
Value fetch(Translator *translator, DecodedOperand source, Register spare);
void learn(Translator *translator, Value *value, Fact fact);
void move_value(Translator *translator, Place target, Value value);
void operate_on_value(Translator *translator, IntegerOperator operation, Register target,
                      Value value);
/* Writes a register of the machine's, with a sum so that it can be a tagged address. */
void set_register(Translator *translator, size_t index, Register base, int64_t offset, Fact fact);
void load_register(Translator *translator, size_t index, Place source);
bool is_needed(const Translator *translator, size_t index); /* After this line. */

/* These dereference the value. They go on if it is as required, and jump if not. */
void require_bound(Translator *translator, Value *value, Target unbound);
void require_unbound(Translator *translator, Value *value, Target bound);
void require_key(Translator *translator, Value *value, Term key, Target unbound, Target other);
void require_integer(Translator *translator, Value *value, Target other);
void require_tag(Translator *translator, Value *value, Tag tag, Target unbound, Target other);
void dereference_value(Translator *translator, Value *value);
bool rules_out(Fact fact, Term key);

/* Calls a function with the machine, FIRST and SECOND. It may bind any variable. */
void call_c(Translator *translator, uint64_t function);
void act_on_verdict(Translator *translator, Target fails, Target needs_emulator);

/* The instructions, a file for each kind. */

/* building.c */
typedef struct {
    Functor functor;
    size_t first_operand; /* The one for its first argument. */
} Pattern;
Pattern pattern_of(const Line *line);
Tag pattern_tag(Pattern pattern);
Place argument_cell(Pattern pattern, Register base, int64_t offset, size_t index);
void fill_known_cells(Translator *translator, Pattern pattern);
void fill_fresh_cells(Translator *translator, Pattern pattern); /* And moves the top past them. */
Line *translate_transfer(Translator *translator);
Line *translate_building(Translator *translator);

/* unifying.c */
Line *translate_get_constant(Translator *translator);
Line *translate_get_value(Translator *translator);
Line *translate_match(Translator *translator);

/* inspecting.c */
Line *translate_type_test(Translator *translator);
Line *translate_identity(Translator *translator);
Line *translate_not_unifiable(Translator *translator);
Line *translate_argument(Translator *translator);

/* integers.c and reals.c, under arithmetic.c */
bool has_integer_path(const Line *line);
void compute_integers(Translator *translator, Value left, Value right, Target otherwise);
bool has_real_path(const Line *line);
void compute_reals(Translator *translator, Target otherwise);
void compare_reals(Translator *translator, Target otherwise);
Line *translate_put_float(Translator *translator);
Line *translate_computation(Translator *translator);
Line *translate_comparison(Translator *translator);
Functor function_of(const Line *line);

/* switches.c */
Line *translate_list_switch(Translator *translator);
Line *translate_key_switch(Translator *translator);
Line *translate_order_switch(Translator *translator);

/* choices.c */
void push_on_stack(Translator *translator, size_t bytes); /* Leaves their address in SCRATCH. */
Line *translate_choice(Translator *translator);

/* calls.c */
Line *translate_frame(Translator *translator);
Line *translate_call(Translator *translator);
Line *translate_goal_call(Translator *translator);
Line *translate_proceed(Translator *translator);
Line *translate_builtin(Translator *translator);
Line *translate_wake(Translator *translator);

/* The whole block (translator.c). */

void translate_block(Translator *translator, Output *out, const Native *native, const Block *block,
                     Hints hints);

#endif
