/* read.c: read/1 and its relatives, which take a term from a stream or from a text.
 *
 * They use the syntax of the source module, unless the option module(Module) is given.
 *
 * The loader uses '$read_clause'(+Stream, -Term, -Info), where Info is
 *
 *     clause_info(Line, Column, Offset, VariableNames, Singletons, Notes)
 *
 *   Line, Column, Offset  place the first token. The first two count from 1 and the third from 0,
 *                         all in characters.
 *   VariableNames         is a list of Name = Variable.
 *   Singletons            is a list of the names, as atoms, that deserve a warning.
 *   Notes                 has a note(Code, Line, Column, Offset) for each opening curly quote and
 *                         each typographic dash that was read as its ASCII meaning.
 *
 * A syntax error is error(syntax_error(Kind), position(Line, Column, Offset)). The faulty clause
 * has been skipped by then. '$try_clause'/3 raises none: its Info is then
 * fault(Kind, Line, Offset, Start), where Start is the stream position of the first token.
 */
#include "builtin/options.h"
#include "builtin/streams.h"
#include "builtin/write.h"
#include "syntax/characters.h"
#include "syntax/lexer.h"
#include "syntax/reader.h"
#include "syntax/writer.h"
#include "term/walk.h"

static Term variable_names(Heap *heap, const Reading *reading, size_t most_occurrences) {
    Term list = ATOM_NIL;
    for (size_t index = reading->variables.count; index-- > 0;) {
        const NamedVariable *named = &reading->variables.items[index];
        if (named->occurrences <= most_occurrences)
            list = make_list_cell(heap, make_pair(heap, ATOM_EQUALS, named->name, named->variable),
                                  list);
    }
    return list;
}

/* _Name, __name and _1 say that a single occurrence is meant. */
static Term unmarked_singletons(Heap *heap, const Reading *reading) {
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
           && read_from_text(syntax, text, reading);
}

static bool read_stream(Machine *machine, Syntax *syntax, Term source, Reading *reading) {
    Stream *stream = expect_input(machine, source, TEXT_DATA);
    return stream && read_from_stream(syntax, stream, reading);
}

static bool read_clause(Machine *machine, const Term *arguments, Reading *reading) {
    Heap *heap = &machine->heap;
    if (!read_stream(machine, machine->syntaxes.source, arguments[0], reading))
        return false;
    Term info =
        BUILD(heap, "clause_info", make_small_integer(reading->start.line),
              make_small_integer(reading->start.column + 1),
              make_small_integer(reading->start.offset), variable_names(heap, reading, SIZE_MAX),
              unmarked_singletons(heap, reading), reading->notes);
    return unify(heap, arguments[1], reading->term) && unify(heap, arguments[2], info);
}

static bool builtin_read_clause(Machine *machine, const Term *arguments) {
    return read_clause(machine, arguments, &(Reading){0});
}

static bool builtin_try_clause(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Reading reading = {0};
    if (read_clause(machine, arguments, &reading))
        return true;
    if (!is_compound_named(heap, heap->error, "syntax_error", 1))
        return false;
    Term fault =
        BUILD(heap, "fault", argument_of(heap->error, 0), make_small_integer(reading.fault.line),
              make_small_integer(reading.fault.offset),
              position_term(heap, reading.start, reading.start_byte));
    clear_error(heap);
    return unify(heap, arguments[2], fault);
}

static bool builtin_tokens(Machine *machine, const Term *arguments) {
    static const char *const kinds[TOKEN_ERROR + 1] = {
        "name", "variable", "number", "text", "(",    "[",   "{",    ")",
        "]",    "}",        ",",      "|",    "stop", "end", "error"};
    Heap *heap = &machine->heap;
    Text text;
    if (!expect_text(heap, arguments[0], TEXT_ANY, &text))
        return false;
    Stream stream;
    stream_borrow_text(&stream, text);
    Lexer lexer;
    lexer_begin(&lexer, machine->syntaxes.source, &stream);
    ARRAY(Term) tokens = {0};
    do {
        next_token(&lexer);
        StreamPosition start = lexer.token.start;
        Term token =
            BUILD(heap, "token", atom_named(heap, kinds[lexer.token.kind]),
                  make_small_integer(start.offset), make_small_integer(stream.position.offset),
                  make_small_integer(start.line), make_small_integer(start.column));
        ARRAY_PUSH(&heap->memory, tokens, token);
    } while (lexer.token.kind != TOKEN_FULL_STOP && lexer.token.kind != TOKEN_END_OF_FILE);
    return unify(heap, arguments[1], make_list(heap, tokens.items, tokens.count, ATOM_NIL));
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

/* Options. The first five give a result. */

typedef enum {
    OPTION_VARIABLE_NAMES,
    OPTION_VARIABLES,
    OPTION_SINGLETONS,
    OPTION_SUBTERM_POSITIONS,
    OPTION_TERM_POSITION,
    OPTION_SYNTAX_ERRORS,
    OPTION_DOUBLE_QUOTES,
    OPTION_MODULE
} ReadOption;

static const char *const option_names[] = {
    [OPTION_VARIABLE_NAMES] = "variable_names", [OPTION_VARIABLES] = "variables",
    [OPTION_SINGLETONS] = "singletons",         [OPTION_SUBTERM_POSITIONS] = "subterm_positions",
    [OPTION_TERM_POSITION] = "term_position",   [OPTION_SYNTAX_ERRORS] = "syntax_errors",
    [OPTION_DOUBLE_QUOTES] = "double_quotes",   [OPTION_MODULE] = "module"};
static const OptionNames read_options = {"read_option", option_names, COUNT_OF(option_names)};

/* What a list of options asks for. */
typedef struct {
    Syntax *syntax;
    bool wants_positions, fails_on_error, overrides_quotes;
    QuotesMeaning double_quotes;
    ARRAY(Option) results;
} Request;

static bool take_option(Machine *machine, Option option, Request *request) {
    Heap *heap = &machine->heap;
    switch (option.which) {
    case IGNORED_OPTION: return true;
    case OPTION_SYNTAX_ERRORS:
        request->fails_on_error =
            option.value == ATOM_FAIL || is_atom_named(heap, option.value, "quiet");
        return expect_name(heap, option.value);
    case OPTION_DOUBLE_QUOTES:
        request->overrides_quotes = true;
        return expect_name(heap, option.value)
               && (find_quotes_meaning(heap, option.value, &request->double_quotes)
                   || raise_domain_error(heap, "double_quotes", option.value));
    case OPTION_MODULE:
        request->syntax = expect_module_syntax(machine, option.value);
        return request->syntax != NULL;
    default:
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

static Term result_for(Heap *heap, Option option, const Reading *reading) {
    switch (option.which) {
    case OPTION_VARIABLE_NAMES: return variable_names(heap, reading, SIZE_MAX);
    case OPTION_VARIABLES: return term_variables(heap, reading->term, ATOM_NIL);
    case OPTION_SINGLETONS: return variable_names(heap, reading, 1);
    case OPTION_SUBTERM_POSITIONS: return reading->positions;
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

static bool read_term(Machine *machine, Reader *read, Term source, Term term, Term options) {
    Heap *heap = &machine->heap;
    if (source != NO_TERM && is_variable(source))
        return raise_instantiation_error(heap);
    Request request = {.syntax = machine->syntaxes.source};
    if (!take_options(machine, options, &request))
        return false;
    Syntax syntax = *request.syntax; /* A copy, so that double_quotes changes only this reading. */
    if (request.overrides_quotes)
        syntax.double_quotes = request.double_quotes;
    Reading reading = {.wants_positions = request.wants_positions};
    if (read(machine, &syntax, source, &reading))
        return unify_results(heap, &request, &reading, term);
    if (request.fails_on_error && is_compound_named(heap, heap->error, "syntax_error", 1))
        clear_error(heap);
    return false;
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
    {"read_term", 2, builtin_read_term, DETERMINISTIC, "-Term, +Options",
     "As read/1, with the options variables, variable_names, singletons, subterm_positions, "
     "term_position, syntax_errors, double_quotes and module."},
    {"read_term", 3, builtin_read_term_from, DETERMINISTIC, "+Stream, -Term, +Options",
     "As read_term/2, from Stream."},
    {"read_term_from_atom", 3, builtin_read_term_from_atom, DETERMINISTIC, "+Atom, -Term, +Options",
     "As read_term/2, from the text of Atom."},
    {"atom_to_term", 3, builtin_atom_to_term, DETERMINISTIC, "+Atom, -Term, -Bindings",
     "Reads Atom; Bindings is a list of Name = Variable."},
    {"$read_clause", 3, builtin_read_clause, DETERMINISTIC, "+Stream, -Term, -Info",
     "Reads a clause for the loader."},
    {"$try_clause", 3, builtin_try_clause, DETERMINISTIC, "+Stream, -Term, -Info",
     "As '$read_clause'/3, with a syntax error as Info."},
    {"$tokens", 2, builtin_tokens, DETERMINISTIC, "+Text, -Tokens",
     "Lists token(Kind, From, To, Line, Column) up to a full stop."},
    {0},
};
