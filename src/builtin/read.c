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
#include "syntax/characters.h"
#include "syntax/lexer.h"
#include "syntax/reader.h"
#include "syntax/writer.h"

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

static bool read_term(Machine *machine, Term source, Reading *reading) {
    Stream *stream = expect_input(machine, source, TEXT_DATA);
    return stream && read_from_stream(&machine->syntax, stream, reading);
}

static bool read_clause(Machine *machine, const Term *arguments, Reading *reading) {
    Heap *heap = &machine->heap;
    if (!read_term(machine, arguments[0], reading))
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

static bool read_text(Machine *machine, Term source, Reading *reading) {
    Text text;
    return expect_text(&machine->heap, source, source == ATOM_NIL ? TEXT_ATOM : TEXT_ANY, &text)
           && read_from_text(&machine->syntax, text, reading);
}

static bool builtin_read(Machine *machine, const Term *arguments) {
    Reading reading = {0};
    return read_term(machine, NO_TERM, &reading)
           && unify(&machine->heap, arguments[0], reading.term);
}

static bool builtin_read_from(Machine *machine, const Term *arguments) {
    Reading reading = {0};
    return read_term(machine, arguments[0], &reading)
           && unify(&machine->heap, arguments[1], reading.term);
}

/* prelude/system/term_options.pl picks from the result what the options ask for. */
static bool builtin_reading(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Reading reading = {.wants_positions = arguments[2] == ATOM_TRUE};
    bool is_text = is_atom_named(heap, arguments[0], "text");
    return (is_text ? read_text : read_term)(machine, arguments[1], &reading)
           && unify(heap, arguments[3],
                    BUILD(heap, "reading", reading.term, variable_names(heap, &reading, SIZE_MAX),
                          variable_names(heap, &reading, 1),
                          reading.wants_positions ? reading.positions : ATOM_NIL,
                          position_term(heap, reading.start, reading.start_byte)));
}

static bool convert(Machine *machine, Term term, Term text, TextKind kind) {
    Heap *heap = &machine->heap;
    Reading reading = {0};
    if (!is_variable(text))
        return read_text(machine, text, &reading) && unify(heap, term, reading.term);
    Buffer buffer = {.memory = &heap->memory};
    write_to_buffer(&machine->syntax, &buffer, term, (WriteOptions){.quoted = true});
    return unify(heap, text, make_text(heap, buffer_text(&buffer), kind));
}

static bool builtin_term_to_atom(Machine *machine, const Term *arguments) {
    return convert(machine, arguments[0], arguments[1], TEXT_ATOM);
}

static bool builtin_term_string(Machine *machine, const Term *arguments) {
    return convert(machine, arguments[0], arguments[1], TEXT_STRING);
}

const Builtin read_builtins[] = {
    {"read", 1, builtin_read, DETERMINISTIC, "-Term",
     "Reads a term that ends with a full stop; at the end, Term is end_of_file."},
    {"read", 2, builtin_read_from, DETERMINISTIC, "+Stream, -Term", "As read/1, from Stream."},
    {"term_to_atom", 2, builtin_term_to_atom, DETERMINISTIC, "?Term, ?Atom",
     "Atom is the text of Term, with quotes."},
    {"term_string", 2, builtin_term_string, DETERMINISTIC, "?Term, ?String",
     "String is the text of Term, with quotes."},
    {"$reading", 4, builtin_reading, DETERMINISTIC, "+Kind, +Source, +WantsPositions, -Reading",
     "Reads from a `stream` or a `text`."},
    {"$read_clause", 3, builtin_read_clause, DETERMINISTIC, "+Stream, -Term, -Info",
     "Reads a clause for the loader."},
    {"$try_clause", 3, builtin_try_clause, DETERMINISTIC, "+Stream, -Term, -Info",
     "As '$read_clause'/3, with a syntax error as Info."},
    {"$tokens", 2, builtin_tokens, DETERMINISTIC, "+Text, -Tokens",
     "Lists token(Kind, From, To, Line, Column) up to a full stop."},
    {0},
};
