/* source.c: the primitives with which the loader and its messages read the text of a program.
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
 *                         each typographic dash that was read as its ASCII meaning. If the clause
 *                         has functional notation, dots(Ending) comes first. Ending is
 *                         ending(Function, Line, Offset) if that ends the clause, and else [].
 *
 * Its syntax error is error(syntax_error(Kind), position(Line, Column, Offset)). The faulty clause
 * has been skipped by then. '$try_clause'/3 raises none: its Info is then
 * fault(Kind, Line, Offset, Start), where Start is the stream position of the first token.
 */
#include "builtin/bad_input.h"
#include "builtin/read.h"
#include "builtin/streams.h"
#include "term/walk.h"

static Term notes_of(Heap *heap, const Reading *reading) {
    if (reading->dots.count == 0)
        return reading->notes;
    const Dot *dot = &reading->dots.items[reading->dots.count - 1];
    Term ending = !dot->is_last ? ATOM_NIL
                                : BUILD(heap, "ending", argument_of(dot->term, 1),
                                        make_small_integer(dot->token.start.line),
                                        make_small_integer(dot->token.start.offset));
    return make_list_cell(heap, BUILD(heap, "dots", ending), reading->notes);
}

static bool read_clause(Machine *machine, const Term *arguments, Reading *reading) {
    Heap *heap = &machine->heap;
    Stream *stream = expect_input(machine, arguments[0], TEXT_DATA);
    reading->is_program = true;
    if (!stream || !read_from_stream(machine->syntaxes.source, stream, reading))
        return false;
    Term info =
        BUILD(heap, "clause_info", make_small_integer(reading->start.line),
              make_small_integer(reading->start.column + 1),
              make_small_integer(reading->start.offset), variable_names(heap, reading, SIZE_MAX),
              unmarked_singletons(heap, reading), notes_of(heap, reading));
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
    if (!syntax_error_is_pending(heap))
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

/* Only for a term that has just been read, which has no cycles and no shared parts. */
static bool builtin_mentions(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    size_t base = heap->work.count;
    bool found = false;
    for (work_push(heap, arguments[0]); !found && heap->work.count > base;) {
        Term term = work_pop(heap);
        found = is_compound(term) && name_of(term) == arguments[1];
        for (size_t index = is_compound(term) ? arity_of(term) : 0; index > 0; index--)
            if (is_compound(argument_of(term, index - 1)))
                work_push(heap, argument_of(term, index - 1));
    }
    heap->work.count = base;
    return found;
}

/* Stray bytes, which the loader shows in their line. */

static bool unify_stray(Heap *heap, Term term, StreamPosition stray) {
    return unify(heap, term,
                 stray.line == 0 ? atom_named(heap, "none")
                                 : make_pair(heap, ATOM_MINUS, make_small_integer(stray.line),
                                             make_small_integer(stray.offset)));
}

static bool builtin_take_stray(Machine *machine, const Term *arguments) {
    Stream *stream = expect_stream(machine, arguments[0]);
    if (!stream || !unify_stray(&machine->heap, arguments[1], stream->stray))
        return false;
    stream->stray.line = 0;
    return true;
}

static bool builtin_from_utf8(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text saved = atom_text(heap, arguments[0]);
    if (saved.length == saved.character_count)
        return unify(heap, arguments[1], arguments[0])
               && unify(heap, arguments[2], atom_named(heap, "none"));
    char *bytes = scratch_allocate(&heap->memory, saved.character_count, 1);
    for (size_t index = 0; index < saved.character_count; index++)
        bytes[index] = (char)utf8_next(&saved.bytes);
    StreamPosition stray;
    Text text = decoded_text(&heap->memory, bytes, saved.character_count, &stray);
    return unify(heap, arguments[1], make_atom(heap, text))
           && unify_stray(heap, arguments[2], stray);
}

const Builtin source_builtins[] = {
    {"$read_clause", 3, builtin_read_clause, DETERMINISTIC, "+Stream, -Term, -Info",
     "Reads a clause for the loader."},
    {"$try_clause", 3, builtin_try_clause, DETERMINISTIC, "+Stream, -Term, -Info",
     "As '$read_clause'/3, with a syntax error as Info."},
    {"$mentions", 2, builtin_mentions, DETERMINISTIC, "+Term, +Name",
     "A term that has just been read holds a compound of this Name."},
    {"$tokens", 2, builtin_tokens, DETERMINISTIC, "+Text, -Tokens",
     "Lists token(Kind, From, To, Line, Column) up to a full stop."},
    {"$take_stray", 2, builtin_take_stray, DETERMINISTIC, "+Stream, -Stray",
     "Stray is the Line-Offset of the first byte that was not UTF-8, or none. close/1 will not "
     "warn."},
    {"$from_utf8", 3, builtin_from_utf8, DETERMINISTIC, "+Bytes, ?Text, ?Stray",
     "Decodes an atom that has a character for each byte."},
    {0},
};
