/* read.c: read/1 and its relatives, which take a term from a stream or from a text.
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
#include "builtin/streams.h"
#include "builtin/term_io.h"
#include "builtin/text.h"
#include "syntax/characters.h"
#include "syntax/lexer.h"
#include "syntax/reader.h"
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

static Term start_position(Heap *heap, const Reading *reading) {
    StreamPosition start = reading->start;
    return BUILD(heap, "$stream_position", make_small_integer(start.offset),
                 make_small_integer(start.line), make_small_integer(start.column),
                 make_small_integer(reading->start_byte));
}

static bool read_clause(Machine *machine, const Term *arguments, Reading *reading) {
    Heap *heap = &machine->heap;
    Stream *stream = expect_input(machine, arguments[0], TEXT_DATA);
    if (!stream || !read_from_stream(&machine->syntax, stream, reading))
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
              make_small_integer(reading.fault.offset), start_position(heap, &reading));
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
    lexer_begin(&lexer, &machine->syntax, &stream);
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

/* Options. */

enum {
    VARIABLES,
    VARIABLE_NAMES,
    SINGLETONS,
    SUBTERM_POSITIONS,
    TERM_POSITION,
    SYNTAX_ERRORS,
    DOUBLE_QUOTES,
    OPTION_COUNT
};

typedef struct {
    Syntax syntax; /* A copy, whose flags the options may change. */
    Reading reading;
    bool fails_on_error;
    ARRAY(Term) results; /* An option's index, and then the term to unify with its result. */
} Request;

static bool prepare_request(Machine *machine, Term list, Request *request) {
    static const char *const names[OPTION_COUNT] = {
        "variables",     "variable_names", "singletons",   "subterm_positions",
        "term_position", "syntax_errors",  "double_quotes"};
    Heap *heap = &machine->heap;
    *request = (Request){.syntax = machine->syntax};
    size_t length;
    if (!expect_list(heap, list, &length))
        return false;
    for (; list != ATOM_NIL; list = tail_of(list)) {
        int index;
        Term value;
        if (!expect_option(heap, head_of(list), "read_option", names, OPTION_COUNT, &index, &value))
            return false;
        if (index >= SYNTAX_ERRORS && !expect_atom(heap, value))
            return false;
        if (index == SYNTAX_ERRORS) {
            request->fails_on_error = value == ATOM_FAIL || is_atom_named(heap, value, "quiet");
        } else if (index == DOUBLE_QUOTES) {
            if (!set_quotes_meaning(heap, value, &request->syntax.double_quotes))
                return raise_domain_error(heap, "double_quotes", value);
        } else if (index >= 0) {
            request->reading.wants_positions |= index == SUBTERM_POSITIONS;
            ARRAY_PUSH(&heap->memory, request->results, (Term)index);
            ARRAY_PUSH(&heap->memory, request->results, value);
        }
    }
    return true;
}

static Term option_result(Heap *heap, const Reading *reading, Term index) {
    switch (index) {
    case VARIABLES: return term_variables(heap, reading->term, ATOM_NIL);
    case VARIABLE_NAMES: return variable_names(heap, reading, SIZE_MAX);
    case SINGLETONS: return variable_names(heap, reading, 1);
    case SUBTERM_POSITIONS: return reading->positions;
    default: return start_position(heap, reading);
    }
}

static bool finish_request(Heap *heap, Request *request, bool parsed, Term term) {
    if (!parsed) {
        if (request->fails_on_error && is_compound_named(heap, heap->error, "syntax_error", 1))
            clear_error(heap);
        return false;
    }
    Term *results = request->results.items;
    for (size_t index = 0; index < request->results.count; index += 2)
        results[index] = option_result(heap, &request->reading, results[index]);
    for (size_t index = 0; index < request->results.count; index += 2)
        if (!unify(heap, results[index], results[index + 1]))
            return false;
    return unify(heap, term, request->reading.term);
}

/* From a stream. */

static bool read_term(Machine *machine, Term source, Term term, Term options) {
    Request request;
    if (source != NO_TERM && is_variable(source))
        return raise_instantiation_error(&machine->heap);
    if (!prepare_request(machine, options, &request))
        return false;
    Stream *stream = expect_input(machine, source, TEXT_DATA);
    return stream
           && finish_request(&machine->heap, &request,
                             read_from_stream(&request.syntax, stream, &request.reading), term);
}

static bool builtin_read(Machine *machine, const Term *arguments) {
    return read_term(machine, NO_TERM, arguments[0], ATOM_NIL);
}
static bool builtin_read_from(Machine *machine, const Term *arguments) {
    return read_term(machine, arguments[0], arguments[1], ATOM_NIL);
}
static bool builtin_read_term(Machine *machine, const Term *arguments) {
    return read_term(machine, NO_TERM, arguments[0], arguments[1]);
}
static bool builtin_read_term_from(Machine *machine, const Term *arguments) {
    return read_term(machine, arguments[0], arguments[1], arguments[2]);
}

/* From a text, and back. */

static bool read_text(Machine *machine, Term source, Term term, Term options) {
    Request request;
    Text text;
    return expect_text(&machine->heap, source, source == ATOM_NIL ? TEXT_ATOM : TEXT_ANY, &text)
           && prepare_request(machine, options, &request)
           && finish_request(&machine->heap, &request,
                             read_from_text(&request.syntax, text, &request.reading), term);
}

static bool convert(Machine *machine, Term term, Term text, Term list, TextKind kind) {
    Heap *heap = &machine->heap;
    if (!is_variable(text))
        return read_text(machine, text, term, list);
    WriteOptions options = {.quoted = true};
    bool portray;
    Buffer buffer = {.memory = &heap->memory};
    if (!expect_write_options(heap, list, &options, &portray))
        return false;
    write_to_buffer(&machine->syntax, &buffer, term, options);
    return unify(heap, text, make_text(heap, buffer_text(&buffer), kind));
}

static bool builtin_term_to_atom(Machine *machine, const Term *arguments) {
    return convert(machine, arguments[0], arguments[1], ATOM_NIL, TEXT_ATOM);
}
static bool builtin_term_string(Machine *machine, const Term *arguments) {
    return convert(machine, arguments[0], arguments[1], ATOM_NIL, TEXT_STRING);
}
static bool builtin_term_string_with(Machine *machine, const Term *arguments) {
    return convert(machine, arguments[0], arguments[1], arguments[2], TEXT_STRING);
}
static bool builtin_read_term_from_atom(Machine *machine, const Term *arguments) {
    return read_text(machine, arguments[0], arguments[1], arguments[2]);
}
static bool builtin_atom_to_term(Machine *machine, const Term *arguments) {
    Term option = BUILD(&machine->heap, "variable_names", arguments[2]);
    return read_text(machine, arguments[0], arguments[1],
                     make_list_cell(&machine->heap, option, ATOM_NIL));
}

const Builtin read_builtins[] = {
    {"read", 1, builtin_read, DETERMINISTIC,
     "read(-Term): Reads a term that ends with a full stop; at the end, Term is end_of_file."},
    {"read", 2, builtin_read_from, DETERMINISTIC, "read(+Stream, -Term): As read/1, from Stream."},
    {"read_term", 2, builtin_read_term, DETERMINISTIC,
     "read_term(-Term, +Options): As read/1, with the options variables, variable_names, "
     "singletons, subterm_positions, term_position, syntax_errors and double_quotes."},
    {"read_term", 3, builtin_read_term_from, DETERMINISTIC,
     "read_term(+Stream, -Term, +Options): As read_term/2, from Stream."},
    {"read_term_from_atom", 3, builtin_read_term_from_atom, DETERMINISTIC,
     "read_term_from_atom(+Atom, -Term, +Options): As read_term/2, from the text of Atom."},
    {"atom_to_term", 3, builtin_atom_to_term, DETERMINISTIC,
     "atom_to_term(+Atom, -Term, -Bindings): Reads Atom; Bindings is a list of Name = Variable."},
    {"term_to_atom", 2, builtin_term_to_atom, DETERMINISTIC,
     "term_to_atom(?Term, ?Atom): Atom is the text of Term, with quotes."},
    {"term_string", 2, builtin_term_string, DETERMINISTIC,
     "term_string(?Term, ?String): String is the text of Term, with quotes."},
    {"term_string", 3, builtin_term_string_with, DETERMINISTIC,
     "term_string(?Term, ?String, +Options): As term_string/2, with read or write options."},
    {"$read_clause", 3, builtin_read_clause, DETERMINISTIC,
     "'$read_clause'(+Stream, -Term, -Info): Reads a clause for the loader."},
    {"$try_clause", 3, builtin_try_clause, DETERMINISTIC,
     "'$try_clause'(+Stream, -Term, -Info): As '$read_clause'/3, with a syntax error as Info."},
    {"$tokens", 2, builtin_tokens, DETERMINISTIC,
     "'$tokens'(+Text, -Tokens): Lists token(Kind, From, To, Line, Column) up to a full stop."},
    {0},
};
