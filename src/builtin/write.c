/* write.c: write/1 and its relatives.
 *
 * As in SWI-Prolog, they use the operators of user, unless the option module(Module) is given.
 */
#include "builtin/write.h"
#include "builtin/options.h"
#include "builtin/streams.h"
#include "syntax/writer.h"

static bool write_with(Machine *machine, Term target, Term term, WriteOptions options) {
    Stream *stream = expect_output(machine, target, TEXT_DATA);
    if (stream && is_atom(term) && !options.quoted && !options.newline && !options.fullstop)
        return stream_write(stream, atom_text(&machine->heap, term));
    return stream && write_to_stream(&machine->syntaxes.user, stream, term, options);
}

#define WRITE_LINE ((WriteOptions){.numbervars = true, .newline = true})

static bool builtin_write(Machine *machine, const Term *arguments) {
    return write_with(machine, NO_TERM, arguments[0], WRITE_PLAIN);
}
static bool builtin_write_to(Machine *machine, const Term *arguments) {
    return write_with(machine, arguments[0], arguments[1], WRITE_PLAIN);
}
static bool builtin_writeln(Machine *machine, const Term *arguments) {
    return write_with(machine, NO_TERM, arguments[0], WRITE_LINE);
}
static bool builtin_writeln_to(Machine *machine, const Term *arguments) {
    return write_with(machine, arguments[0], arguments[1], WRITE_LINE);
}
static bool builtin_writeq(Machine *machine, const Term *arguments) {
    return write_with(machine, NO_TERM, arguments[0], WRITE_QUOTED);
}
static bool builtin_writeq_to(Machine *machine, const Term *arguments) {
    return write_with(machine, arguments[0], arguments[1], WRITE_QUOTED);
}
static bool builtin_write_canonical_to(Machine *machine, const Term *arguments) {
    return write_with(machine, arguments[0], arguments[1], WRITE_CANONICAL);
}

/* Options. */

typedef enum {
    OPTION_QUOTED,
    OPTION_IGNORE_OPS,
    OPTION_NUMBERVARS,
    OPTION_MAX_DEPTH,
    OPTION_PRIORITY,
    OPTION_SPACING,
    OPTION_PORTRAY,
    OPTION_VARIABLE_NAMES,
    OPTION_FULLSTOP,
    OPTION_NL,
    OPTION_CYCLES,
    OPTION_MODULE
} WriteOption;

static const char *const option_names[] = {
    [OPTION_QUOTED] = "quoted",         [OPTION_IGNORE_OPS] = "ignore_ops",
    [OPTION_NUMBERVARS] = "numbervars", [OPTION_MAX_DEPTH] = "max_depth",
    [OPTION_PRIORITY] = "priority",     [OPTION_SPACING] = "spacing",
    [OPTION_PORTRAY] = "portray",       [OPTION_VARIABLE_NAMES] = "variable_names",
    [OPTION_FULLSTOP] = "fullstop",     [OPTION_NL] = "nl",
    [OPTION_CYCLES] = "cycles",         [OPTION_MODULE] = "module"};
static const OptionNames write_options = {"write_option", option_names, COUNT_OF(option_names)};

/* What a list of options asks for. */
typedef struct {
    WriteOptions style;
    Syntax *syntax;
    bool portray, mentions_numbervars;
} Request;

/* The standard blames the whole option for a wrong value, and SWI-Prolog the value. */
static bool refuse_value(Heap *heap, const char *type, Term value, Option option) {
    return heap->strict && !is_variable(value)
               ? raise_domain_error(heap, write_options.domain, option.whole)
               : raise_wrong_type(heap, type, value);
}

static bool take_switch(Heap *heap, Option option, bool *setting) {
    *setting = option.value == ATOM_TRUE;
    return *setting || option.value == ATOM_FALSE
           || refuse_value(heap, "bool", option.value, option);
}

static bool take_depth(Heap *heap, Option option, WriteOptions *style) {
    if (!is_integer(option.value))
        return refuse_value(heap, "integer", option.value, option);
    int64_t depth = is_small_integer(option.value) ? small_integer_value(option.value) : 0;
    style->max_depth = depth > 0 && depth < INT32_MAX ? (size_t)depth : 0;
    return true;
}

static bool take_priority(Heap *heap, Option option, WriteOptions *style) {
    if (!is_integer(option.value))
        return refuse_value(heap, "integer", option.value, option);
    if (!expect_priority(heap, option.value))
        return false;
    style->priority_below_max = MAX_PRIORITY - (int)small_integer_value(option.value);
    return true;
}

static bool take_spacing(Heap *heap, Option option, WriteOptions *style) {
    style->spaced_arguments = is_atom_named(heap, option.value, "next_argument");
    return expect_name(heap, option.value)
           && (style->spaced_arguments || is_atom_named(heap, option.value, "standard")
               || raise_domain_error(heap, "spacing", option.value));
}

static bool take_names(Heap *heap, Option option, WriteOptions *style) {
    size_t length;
    Term end = skip_list(option.value, &length);
    if (end != ATOM_NIL)
        return refuse_value(heap, "list", is_variable(end) ? end : option.value, option);
    for (Term rest = option.value; rest != ATOM_NIL; rest = tail_of(rest)) {
        Term pair = head_of(rest);
        if (!has_functor(pair, FUNCTOR(ATOM_EQUALS, 2)))
            return refuse_value(heap, "variable_assignment", pair, option);
        if (!is_name(heap, argument_of(pair, 0)))
            return refuse_value(heap, "atom", argument_of(pair, 0), option);
    }
    style->variable_names = length > 0 ? option.value : NO_TERM;
    return true;
}

static bool take_option(Machine *machine, Option option, Request *request) {
    Heap *heap = &machine->heap;
    WriteOptions *style = &request->style;
    bool shows_cycles; /* They are always shown. */
    switch (option.which) {
    case OPTION_QUOTED: return take_switch(heap, option, &style->quoted);
    case OPTION_IGNORE_OPS: return take_switch(heap, option, &style->ignore_ops);
    case OPTION_NUMBERVARS:
        request->mentions_numbervars = true;
        return take_switch(heap, option, &style->numbervars);
    case OPTION_MAX_DEPTH: return take_depth(heap, option, style);
    case OPTION_PRIORITY: return take_priority(heap, option, style);
    case OPTION_SPACING: return take_spacing(heap, option, style);
    case OPTION_PORTRAY: return take_switch(heap, option, &request->portray);
    case OPTION_VARIABLE_NAMES: return take_names(heap, option, style);
    case OPTION_FULLSTOP: return take_switch(heap, option, &style->fullstop);
    case OPTION_NL: return take_switch(heap, option, &style->newline);
    case OPTION_CYCLES: return take_switch(heap, option, &shows_cycles);
    case OPTION_MODULE:
        request->syntax = expect_module_syntax(machine, option.value);
        return request->syntax != NULL;
    default: return true;
    }
}

/* The request holds the defaults that differ from those of write_term/2. */
static bool take_options(Machine *machine, Term options, Request *request) {
    Heap *heap = &machine->heap;
    size_t count;
    if (!expect_list(heap, options, &count))
        return false;
    request->syntax = &machine->syntaxes.user;
    request->style.unicode_escapes = !heap->strict;
    for (Option option = {0}; options != ATOM_NIL; options = tail_of(options))
        if (!expect_option(heap, head_of(options), &write_options, &option)
            || !take_option(machine, option, request))
            return false;
    if (request->portray && !request->mentions_numbervars)
        request->style.numbervars = true;
    return true;
}

static bool needs_portraying(Machine *machine, const Request *request) {
    return request->portray
           && resolve_predicate(&machine->program, ATOM_USER,
                                FUNCTOR(atom_named(&machine->heap, "portray"), 1));
}

/* A built-in cannot call portray/1, so it leaves the job to prelude/system/portraying.pl. */
static bool schedule_portraying(Heap *heap, Term output, Term term, Term options,
                                WriteOptions style) {
    Term quoted = BUILD(heap, "quoted", style.quoted ? ATOM_TRUE : ATOM_FALSE);
    Term names = style.variable_names == NO_TERM ? ATOM_NIL : style.variable_names;
    schedule_goal(heap, MAKE_UPCALL(heap, WRITE_PORTRAYED, output, term,
                                    make_list_cell(heap, quoted, options), names));
    return true;
}

static bool write_term(Machine *machine, Term target, Term term, Term options) {
    Stream *stream = expect_output(machine, target, TEXT_DATA);
    Request request = {0};
    if (!stream || !take_options(machine, options, &request))
        return false;
    if (needs_portraying(machine, &request))
        return schedule_portraying(&machine->heap, stream_term(stream), term, options,
                                   request.style);
    return write_to_stream(request.syntax, stream, term, request.style);
}

bool write_term_as_string(Machine *machine, Term term, Term options, Term string) {
    Heap *heap = &machine->heap;
    Request request = {.style.quoted = true};
    if (!take_options(machine, options, &request))
        return false;
    if (needs_portraying(machine, &request))
        return schedule_portraying(heap, BUILD(heap, "string", string), term, options,
                                   request.style);
    Buffer buffer = {.memory = &heap->memory};
    write_to_buffer(request.syntax, &buffer, term, request.style);
    return unify(heap, string, make_string(heap, buffer_text(&buffer)));
}

static bool builtin_write_term(Machine *machine, const Term *arguments) {
    return write_term(machine, NO_TERM, arguments[0], arguments[1]);
}
static bool builtin_write_term_to(Machine *machine, const Term *arguments) {
    return write_term(machine, arguments[0], arguments[1], arguments[2]);
}

const Builtin write_builtins[] = {
    {"write", 1, builtin_write, DETERMINISTIC, "+Term",
     "Writes Term with operators, and without quotes."},
    {"write", 2, builtin_write_to, DETERMINISTIC, "+Stream, +Term", "As write/1, to Stream."},
    {"writeln", 1, builtin_writeln, DETERMINISTIC, "+Term", "Writes Term and a newline."},
    {"writeln", 2, builtin_writeln_to, DETERMINISTIC, "+Stream, +Term", "As writeln/1, to Stream."},
    {"writeq", 1, builtin_writeq, DETERMINISTIC, "+Term",
     "Writes Term with the quotes that are needed to read it back."},
    {"writeq", 2, builtin_writeq_to, DETERMINISTIC, "+Stream, +Term", "As writeq/1, to Stream."},
    {"write_canonical", 2, builtin_write_canonical_to, DETERMINISTIC, "+Stream, +Term",
     "As write_canonical/1, to Stream."},
    {"write_term", 2, builtin_write_term, NONDETERMINISTIC, "+Term, +Options",
     "Writes Term under the options quoted, ignore_ops, numbervars, variable_names, max_depth, "
     "spacing, priority, portray, cycles, fullstop, nl and module."},
    {"write_term", 3, builtin_write_term_to, NONDETERMINISTIC, "+Stream, +Term, +Options",
     "As write_term/2, to Stream."},
    {0},
};
