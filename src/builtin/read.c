/* read.c: read/1 and its relatives, which take a term from a stream or from a text.
 *
 * They use the syntax of the source module, unless the option module(Module) is given. The context
 * of a syntax error names the input: see bad_input.h.
 */
#include "builtin/read.h"
#include "builtin/bad_input.h"
#include "builtin/options.h"
#include "builtin/streams.h"
#include "builtin/write.h"
#include "syntax/characters.h"
#include "syntax/writer.h"
#include "term/walk.h"

Term variable_names(Heap *heap, const Reading *reading, size_t most_occurrences) {
    Term list = ATOM_NIL;
    for (size_t index = reading->variables.count; index-- > 0;) {
        const NamedVariable *named = &reading->variables.items[index];
        if (named->occurrences <= most_occurrences)
            list = make_list_cell(heap, make_pair(heap, ATOM_EQUALS, named->name, named->variable),
                                  list);
    }
    return list;
}

Term unmarked_singletons(Heap *heap, const Reading *reading) {
    Term list = ATOM_NIL;
    for (size_t index = reading->variables.count; index-- > 0;) {
        const NamedVariable *named = &reading->variables.items[index];
        const char *cursor = atom_text(heap, named->name).bytes;
        if (named->occurrences == 1
            && (utf8_next(&cursor) != '_' || character_class(utf8_next(&cursor)) == CLASS_LOWER))
            list = make_list_cell(heap, named->name, list);
    }
    return list;
}

/* Each takes a term from one kind of source. */
typedef bool Reader(Machine *machine, Syntax *syntax, Term source, Reading *reading);

static bool read_text(Machine *machine, Syntax *syntax, Term source, Reading *reading) {
    Text text;
    return expect_text(&machine->heap, source, source == ATOM_NIL ? TEXT_ATOM : TEXT_ANY, &text)
           && (read_from_text(syntax, text, reading) || blame_text(&machine->heap, text, reading));
}

static bool read_stream(Machine *machine, Syntax *syntax, Term source, Reading *reading) {
    Stream *stream = expect_input(machine, source, TEXT_DATA);
    return stream
           && (read_from_stream(syntax, stream, reading) || blame_stream(machine, stream, reading));
}

static bool builtin_read(Machine *machine, const Term *arguments) {
    Reading reading = {0};
    return read_stream(machine, machine->syntaxes.source, NO_TERM, &reading)
           && unify(&machine->heap, arguments[0], reading.term);
}

static bool builtin_read_from(Machine *machine, const Term *arguments) {
    Reading reading = {0};
    return read_stream(machine, machine->syntaxes.source, arguments[0], &reading)
           && unify(&machine->heap, arguments[1], reading.term);
}

static bool convert(Machine *machine, Term term, Term text, TextKind kind) {
    Heap *heap = &machine->heap;
    Reading reading = {0};
    if (!is_variable(text))
        return read_text(machine, machine->syntaxes.source, text, &reading)
               && unify(heap, term, reading.term);
    Buffer buffer = {.memory = &heap->memory};
    write_to_buffer(&machine->syntaxes.user, &buffer, term, (WriteOptions){.quoted = true});
    return unify(heap, text, make_text(heap, buffer_text(&buffer), kind));
}

static bool builtin_term_to_atom(Machine *machine, const Term *arguments) {
    return convert(machine, arguments[0], arguments[1], TEXT_ATOM);
}

static bool builtin_term_string(Machine *machine, const Term *arguments) {
    return convert(machine, arguments[0], arguments[1], TEXT_STRING);
}

/* Options. */

typedef enum {
    OPTION_VARIABLE_NAMES,
    OPTION_VARIABLES,
    OPTION_SINGLETONS,
    OPTION_SUBTERM_POSITIONS,
    OPTION_TERM_POSITION,
    OPTION_SYNTAX_ERRORS,
    OPTION_DOUBLE_QUOTES,
    OPTION_MODULE,
    OPTION_COMMENTS,
    OPTION_QUASI_QUOTATIONS,
    OPTION_BACK_QUOTES,
    OPTION_BACKQUOTED_STRING,
    OPTION_CHARACTER_ESCAPES,
    OPTION_VAR_PREFIX,
    OPTION_DOTLISTS,
    OPTION_CYCLES
} ReadOption;

static const char *const option_names[] = {[OPTION_VARIABLE_NAMES] = "variable_names",
                                           [OPTION_VARIABLES] = "variables",
                                           [OPTION_SINGLETONS] = "singletons",
                                           [OPTION_SUBTERM_POSITIONS] = "subterm_positions",
                                           [OPTION_TERM_POSITION] = "term_position",
                                           [OPTION_SYNTAX_ERRORS] = "syntax_errors",
                                           [OPTION_DOUBLE_QUOTES] = "double_quotes",
                                           [OPTION_MODULE] = "module",
                                           [OPTION_COMMENTS] = "comments",
                                           [OPTION_QUASI_QUOTATIONS] = "quasi_quotations",
                                           [OPTION_BACK_QUOTES] = "back_quotes",
                                           [OPTION_BACKQUOTED_STRING] = "backquoted_string",
                                           [OPTION_CHARACTER_ESCAPES] = "character_escapes",
                                           [OPTION_VAR_PREFIX] = "var_prefix",
                                           [OPTION_DOTLISTS] = "dotlists",
                                           [OPTION_CYCLES] = "cycles"};
static const OptionNames read_options = {"read_option", option_names, COUNT_OF(option_names),
                                         OPTION_MODULE + 1};

typedef enum { ERRORS_THROWN, ERRORS_QUIET, ERRORS_FAIL, ERRORS_SKIPPED } ErrorPolicy;

/* What a list of options asks for. */
typedef struct {
    Syntax *syntax;
    ErrorPolicy errors;
    bool wants_positions, wants_comments, warns_of_singletons, ties_cycles;
    bool has_escapes, needs_variable_prefix, reads_dot_lists;
    bool overrides_quotes, overrides_back_quotes;
    QuotesMeaning double_quotes, back_quotes;
    ARRAY(Option) results;
} Request;

static bool take_policy(Heap *heap, Term name, ErrorPolicy *policy) {
    static const char *const names[] = {[ERRORS_THROWN] = "error",
                                        [ERRORS_QUIET] = "quiet",
                                        [ERRORS_FAIL] = "fail",
                                        [ERRORS_SKIPPED] = "dec10"};
    int index = index_of_name(heap, name, names, COUNT_OF(names));
    *policy = (ErrorPolicy)index;
    return expect_name(heap, name)
           && (index >= 0 || raise_domain_error(heap, "syntax_errors", name));
}

static bool take_quotes(Heap *heap, Option option, QuotesMeaning *meaning) {
    return expect_name(heap, option.value)
           && (find_quotes_meaning(heap, option.value, meaning)
               || raise_domain_error(heap, option_names[option.which], option.value));
}

static bool take_option(Machine *machine, Option option, Request *request) {
    Heap *heap = &machine->heap;
    switch (option.which) {
    case IGNORED_OPTION: return true;
    case OPTION_SYNTAX_ERRORS: return take_policy(heap, option.value, &request->errors);
    case OPTION_DOUBLE_QUOTES:
        request->overrides_quotes = true;
        return take_quotes(heap, option, &request->double_quotes);
    case OPTION_BACK_QUOTES:
        request->overrides_back_quotes = true;
        return take_quotes(heap, option, &request->back_quotes);
    case OPTION_BACKQUOTED_STRING:
        request->back_quotes = QUOTES_STRING;
        return expect_switch(heap, option, &request->overrides_back_quotes);
    case OPTION_CHARACTER_ESCAPES: return expect_switch(heap, option, &request->has_escapes);
    case OPTION_VAR_PREFIX: return expect_switch(heap, option, &request->needs_variable_prefix);
    case OPTION_DOTLISTS: return expect_switch(heap, option, &request->reads_dot_lists);
    case OPTION_CYCLES: return expect_switch(heap, option, &request->ties_cycles);
    case OPTION_MODULE:
        request->syntax = expect_module_syntax(machine, option.value);
        return request->syntax != NULL;
    default:
        if (option.which == OPTION_SINGLETONS && !heap->strict
            && is_atom_named(heap, option.value, "warning"))
            return request->warns_of_singletons = true;
        request->wants_comments |= option.which == OPTION_COMMENTS;
        request->wants_positions |= option.which == OPTION_SUBTERM_POSITIONS;
        ARRAY_PUSH(&heap->memory, request->results, option);
        return true;
    }
}

static bool take_options(Machine *machine, Term options, Request *request) {
    size_t count;
    if (!expect_list(&machine->heap, options, &count))
        return false;
    for (Option option = {0}; options != ATOM_NIL; options = tail_of(options))
        if (!expect_option(&machine->heap, head_of(options), &read_options, &option)
            || !take_option(machine, option, request))
            return false;
    return true;
}

static Term comment_list(Heap *heap, const Reading *reading) {
    Term list = ATOM_NIL;
    for (size_t index = reading->comment_count; index-- > 0;) {
        const Comment *comment = &reading->comments[index];
        Term position = position_term(heap, comment->start, comment->start_byte);
        list = make_list_cell(heap, make_pair(heap, ATOM_MINUS, position, comment->text), list);
    }
    return list;
}

static Term result_for(Heap *heap, Option option, const Reading *reading) {
    switch (option.which) {
    case OPTION_VARIABLE_NAMES: return variable_names(heap, reading, SIZE_MAX);
    case OPTION_VARIABLES: return term_variables(heap, reading->term, ATOM_NIL);
    case OPTION_SINGLETONS: return variable_names(heap, reading, 1);
    case OPTION_SUBTERM_POSITIONS: return reading->positions;
    case OPTION_COMMENTS: return comment_list(heap, reading);
    case OPTION_QUASI_QUOTATIONS: return ATOM_NIL;
    default: return position_term(heap, reading->start, reading->start_byte);
    }
}

/* Every result is worked out before any is unified, which could bind the term's variables. */
static bool unify_results(Heap *heap, const Request *request, const Reading *reading, Term term) {
    Term wanted = term, found = reading->term;
    for (size_t index = 0; index < request->results.count; index++) {
        Option option = request->results.items[index];
        wanted = make_list_cell(heap, option.value, wanted);
        found = make_list_cell(heap, result_for(heap, option, reading), found);
    }
    return unify(heap, wanted, found);
}

/* Undoes what the writer does to a cyclic term: @(Template, [Variable = Value, ...]). */
static bool tie_cycles(Heap *heap, Reading *reading) {
    size_t count;
    if (!is_compound_named(heap, reading->term, "@", 2))
        return true;
    Term equations = argument_of(reading->term, 1);
    if (!expect_list(heap, equations, &count))
        return false;
    for (; equations != ATOM_NIL; equations = tail_of(equations)) {
        Term equation = head_of(equations);
        if (!has_functor(equation, FUNCTOR(ATOM_EQUALS, 2)))
            return raise_wrong_type(heap, "substitution", equation);
        if (!unify(heap, argument_of(equation, 0), argument_of(equation, 1)))
            return false;
    }
    reading->term = argument_of(reading->term, 0);
    return true;
}

/* A copy, so that the options change only this reading. */
static Syntax requested_syntax(const Request *request) {
    Syntax syntax = *request->syntax;
    if (request->overrides_quotes)
        syntax.double_quotes = request->double_quotes;
    if (request->overrides_back_quotes)
        syntax.back_quotes = request->back_quotes;
    syntax.ignores_escapes = !request->has_escapes;
    syntax.needs_variable_prefix = request->needs_variable_prefix;
    syntax.reads_dot_lists = request->reads_dot_lists;
    return syntax;
}

/* The goal that reads on after a faulty term. A text has only one term. */
static Term next_attempt(Heap *heap, Reader *read, Term source, Term term, Term options) {
    if (read == read_text)
        return BUILD(heap, "read_term_from_atom", ATOM_EMPTY, term, options);
    return source == NO_TERM ? BUILD(heap, "read_term", term, options)
                             : BUILD(heap, "read_term", source, term, options);
}

static bool read_term(Machine *machine, Reader *read, Term source, Term term, Term options) {
    Heap *heap = &machine->heap;
    if (source != NO_TERM && is_variable(source))
        return raise_instantiation_error(heap);
    Request request = {.syntax = machine->syntaxes.source, .has_escapes = true};
    if (!take_options(machine, options, &request))
        return false;
    Syntax syntax = requested_syntax(&request);
    Reading reading = {.wants_positions = request.wants_positions,
                       .wants_comments = request.wants_comments};
    if (read(machine, &syntax, source, &reading)) {
        if ((request.ties_cycles && !tie_cycles(heap, &reading))
            || !unify_results(heap, &request, &reading, term))
            return false;
        if (request.warns_of_singletons)
            schedule_goal(heap,
                          MAKE_UPCALL(heap, READ_SINGLETONS, unmarked_singletons(heap, &reading)));
        return true;
    }
    if (request.errors == ERRORS_THROWN || !syntax_error_is_pending(heap))
        return false;
    Term error = BUILD(heap, "error", heap->error, heap->error_context);
    clear_error(heap);
    if (request.errors == ERRORS_QUIET)
        return false;
    Term next =
        request.errors == ERRORS_FAIL ? ATOM_FAIL : next_attempt(heap, read, source, term, options);
    schedule_goal(heap, MAKE_UPCALL(heap, AFTER_BAD_INPUT, error, next));
    return true;
}

static bool builtin_read_term(Machine *machine, const Term *arguments) {
    return read_term(machine, read_stream, NO_TERM, arguments[0], arguments[1]);
}

static bool builtin_read_term_from(Machine *machine, const Term *arguments) {
    return read_term(machine, read_stream, arguments[0], arguments[1], arguments[2]);
}

static bool builtin_read_term_from_atom(Machine *machine, const Term *arguments) {
    return read_term(machine, read_text, arguments[0], arguments[1], arguments[2]);
}

static bool builtin_atom_to_term(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term options = make_list_cell(heap, BUILD(heap, "variable_names", arguments[2]), ATOM_NIL);
    return read_term(machine, read_text, arguments[0], arguments[1], options);
}

static bool builtin_term_string_with(Machine *machine, const Term *arguments) {
    Term term = arguments[0], string = arguments[1], options = arguments[2];
    return is_variable(string) ? write_term_as_string(machine, term, options, string)
                               : read_term(machine, read_text, string, term, options);
}

const Builtin read_builtins[] = {
    {"read", 1, builtin_read, DETERMINISTIC, "-Term",
     "Reads a term that ends with a full stop; at the end, Term is end_of_file."},
    {"read", 2, builtin_read_from, DETERMINISTIC, "+Stream, -Term", "As read/1, from Stream."},
    {"term_to_atom", 2, builtin_term_to_atom, DETERMINISTIC, "?Term, ?Atom",
     "Atom is the text of Term, with quotes."},
    {"term_string", 2, builtin_term_string, DETERMINISTIC, "?Term, ?String",
     "String is the text of Term, with quotes."},
    {"term_string", 3, builtin_term_string_with, NONDETERMINISTIC, "?Term, ?String, +Options",
     "As term_string/2, with read or write options."},
    {"read_term", 2, builtin_read_term, NONDETERMINISTIC, "-Term, +Options",
     "As read/1, with the options variables, variable_names, singletons, subterm_positions, "
     "term_position, comments, syntax_errors, double_quotes, back_quotes, character_escapes, "
     "var_prefix, dotlists, cycles and module."},
    {"read_term", 3, builtin_read_term_from, NONDETERMINISTIC, "+Stream, -Term, +Options",
     "As read_term/2, from Stream."},
    {"read_term_from_atom", 3, builtin_read_term_from_atom, NONDETERMINISTIC,
     "+Atom, -Term, +Options", "As read_term/2, from the text of Atom."},
    {"atom_to_term", 3, builtin_atom_to_term, DETERMINISTIC, "+Atom, -Term, -Bindings",
     "Reads Atom; Bindings is a list of Name = Variable."},
    {0},
};
