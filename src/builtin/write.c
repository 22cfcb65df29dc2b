/* write.c: write/1 and its relatives.
 *
 * As in SWI-Prolog, they use the operators of user, unless the option module(Module) is given.
 */
#include "builtin/write.h"
#include "builtin/options.h"
#include "builtin/streams.h"
#include "syntax/writer.h"
#include "term/walk.h"

static bool write_with(Machine *machine, Term target, Term term, WriteOptions options) {
    Stream *stream = expect_output(machine, target, TEXT_DATA);
    if (stream && is_atom(term) && !options.quoted && !options.newline)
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
    OPTION_MODULE,
    OPTION_PORTRAYED,
    OPTION_PORTRAY_GOAL,
    OPTION_ATTRIBUTES,
    OPTION_DOTLISTS,
    OPTION_NO_LISTS,
    OPTION_BRACE_TERMS,
    OPTION_CHARACTER_ESCAPES,
    OPTION_CHARACTER_ESCAPES_UNICODE,
    OPTION_QUOTE_NON_ASCII,
    OPTION_BACK_QUOTES,
    OPTION_PARTIAL
} WriteOption;

static const char *const option_names[] = {[OPTION_QUOTED] = "quoted",
                                           [OPTION_IGNORE_OPS] = "ignore_ops",
                                           [OPTION_NUMBERVARS] = "numbervars",
                                           [OPTION_MAX_DEPTH] = "max_depth",
                                           [OPTION_PRIORITY] = "priority",
                                           [OPTION_SPACING] = "spacing",
                                           [OPTION_PORTRAY] = "portray",
                                           [OPTION_VARIABLE_NAMES] = "variable_names",
                                           [OPTION_FULLSTOP] = "fullstop",
                                           [OPTION_NL] = "nl",
                                           [OPTION_CYCLES] = "cycles",
                                           [OPTION_MODULE] = "module",
                                           [OPTION_PORTRAYED] = "portrayed",
                                           [OPTION_PORTRAY_GOAL] = "portray_goal",
                                           [OPTION_ATTRIBUTES] = "attributes",
                                           [OPTION_DOTLISTS] = "dotlists",
                                           [OPTION_NO_LISTS] = "no_lists",
                                           [OPTION_BRACE_TERMS] = "brace_terms",
                                           [OPTION_CHARACTER_ESCAPES] = "character_escapes",
                                           [OPTION_CHARACTER_ESCAPES_UNICODE] =
                                               "character_escapes_unicode",
                                           [OPTION_QUOTE_NON_ASCII] = "quote_non_ascii",
                                           [OPTION_BACK_QUOTES] = "back_quotes",
                                           [OPTION_PARTIAL] = "partial"};
static const OptionNames write_options = {"write_option", option_names, COUNT_OF(option_names),
                                          OPTION_MODULE + 1};

/* What a list of options asks for. */
typedef struct {
    WriteOptions style;
    Syntax *syntax;
    bool portray, mentions_numbervars, refuses_cycles, has_portray_goal, shows_attributes;
} Request;

static bool take_negated_switch(Heap *heap, Option option, bool *setting) {
    *setting = option.value == ATOM_FALSE;
    return expect_switch(heap, option, &(bool){false});
}

/* Sets `setting` if the value is the first of the choices. */
static bool take_choice(Heap *heap, Option option, const char *const choices[4], bool *setting) {
    int index = index_of_name(heap, option.value, choices, 4);
    *setting = index == 0;
    return expect_name(heap, option.value)
           && (index >= 0 || raise_domain_error(heap, option.domain, option.whole));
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
    static const char *const attributes[] = {"ignore", "dots", "write", "portray"};
    static const char *const back_quotes[] = {"string", "codes", "chars", "symbol_char"};
    switch (option.which) {
    case OPTION_QUOTED: return expect_switch(heap, option, &style->quoted);
    case OPTION_IGNORE_OPS: return expect_switch(heap, option, &style->ignore_ops);
    case OPTION_NUMBERVARS:
        request->mentions_numbervars = true;
        return expect_switch(heap, option, &style->numbervars);
    case OPTION_MAX_DEPTH: return take_depth(heap, option, style);
    case OPTION_PRIORITY: return take_priority(heap, option, style);
    case OPTION_SPACING: return take_spacing(heap, option, style);
    case OPTION_PORTRAYED:
    case OPTION_PORTRAY: return expect_switch(heap, option, &request->portray);
    case OPTION_VARIABLE_NAMES: return take_names(heap, option, style);
    case OPTION_FULLSTOP: return expect_switch(heap, option, &style->fullstop);
    case OPTION_NL: return expect_switch(heap, option, &style->newline);
    case OPTION_CYCLES: return take_negated_switch(heap, option, &request->refuses_cycles);
    case OPTION_PORTRAY_GOAL:
        request->portray = request->has_portray_goal = true;
        return expect_callable(heap, option.value);
    case OPTION_ATTRIBUTES:
        request->shows_attributes = !is_atom_named(heap, option.value, "ignore");
        return take_choice(heap, option, attributes, &(bool){false});
    case OPTION_DOTLISTS: return expect_switch(heap, option, &style->dot_lists);
    case OPTION_NO_LISTS: return expect_switch(heap, option, &style->no_lists);
    case OPTION_BRACE_TERMS: return take_negated_switch(heap, option, &style->no_braces);
    case OPTION_CHARACTER_ESCAPES: return take_negated_switch(heap, option, &style->no_escapes);
    case OPTION_CHARACTER_ESCAPES_UNICODE:
        return expect_switch(heap, option, &style->unicode_escapes);
    case OPTION_QUOTE_NON_ASCII: return expect_switch(heap, option, &style->quotes_non_ascii);
    case OPTION_BACK_QUOTES:
        return take_choice(heap, option, back_quotes, &style->back_quoted_strings);
    case OPTION_PARTIAL: return expect_switch(heap, option, &style->partial);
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
    return request->has_portray_goal || request->shows_attributes
           || (request->portray
               && resolve_predicate(&machine->program, ATOM_USER,
                                    FUNCTOR(atom_named(&machine->heap, "portray"), 1)));
}

static bool check_cycles(Heap *heap, const Request *request, Term term) {
    return !request->refuses_cycles || request->style.max_depth || term_is_acyclic(heap, term)
           || raise_domain_error(heap, "cyclic_term", term);
}

static Term with_switch(Heap *heap, const char *name, bool setting, Term options) {
    return make_list_cell(heap, BUILD(heap, name, setting ? ATOM_TRUE : ATOM_FALSE), options);
}

/* A built-in cannot call portray/1, so it leaves the job to prelude/system/portraying.pl. */
static bool schedule_portraying(Heap *heap, Term output, Term term, Term options,
                                const Request *request) {
    WriteOptions style = request->style;
    options = with_switch(heap, "quoted", style.quoted, options);
    options = with_switch(heap, "numbervars", style.numbervars, options);
    options = with_switch(heap, "portray", request->portray, options);
    Term names = style.variable_names == NO_TERM ? ATOM_NIL : style.variable_names;
    schedule_goal(heap, MAKE_UPCALL(heap, WRITE_PORTRAYED, output, term, options, names));
    return true;
}

static bool write_term(Machine *machine, Term target, Term term, Term options) {
    Stream *stream = expect_output(machine, target, TEXT_DATA);
    Request request = {0};
    if (!stream || !take_options(machine, options, &request)
        || !check_cycles(&machine->heap, &request, term))
        return false;
    if (needs_portraying(machine, &request))
        return schedule_portraying(&machine->heap, stream_term(stream), term, options, &request);
    return write_to_stream(request.syntax, stream, term, request.style);
}

bool write_term_as_string(Machine *machine, Term term, Term options, Term string) {
    Heap *heap = &machine->heap;
    Request request = {.style.quoted = true};
    if (!take_options(machine, options, &request) || !check_cycles(heap, &request, term))
        return false;
    if (needs_portraying(machine, &request))
        return schedule_portraying(heap, BUILD(heap, "string", string), term, options, &request);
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
     "spacing, priority, portray, portray_goal, attributes, cycles, fullstop, nl, partial, module, "
     "dotlists, no_lists, brace_terms, back_quotes, quote_non_ascii, character_escapes and "
     "character_escapes_unicode."},
    {"write_term", 3, builtin_write_term_to, NONDETERMINISTIC, "+Stream, +Term, +Options",
     "As write_term/2, to Stream."},
    {0},
};
