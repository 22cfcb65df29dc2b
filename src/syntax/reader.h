/* reader.h: turning text into a term.
 *
 * A syntax error is raised as error(syntax_error(Kind), position(Line, Column, Offset)). The
 * reader has then skipped the rest of that clause, so that reading can go on with the next.
 * In a term, lines and columns count from 1, and offsets from 0; all count characters.
 */
#ifndef HORNLET_READER_H
#define HORNLET_READER_H

#include "stream/stream.h"
#include "syntax/lexer.h"

typedef struct {
    Term name, variable;
    size_t occurrences;
} NamedVariable;

/* One use of functional notation, Dict.Function, which is the term '.'(Dict, Function). */
typedef struct {
    Term term;
    Token token;
    bool is_last; /* The full stop follows it. */
} Dot;

/* One request and its result. It starts as {0}, or with its wishes. */
typedef struct {
    bool wants_positions, wants_comments;
    bool is_program; /* A clause or a query: what is unlikely to mean a dict is an error. */

    bool at_end; /* Only layout was left, and the term is end_of_file. */
    Term term;
    Term positions; /* If wanted: as the option subterm_positions of read_term/2 gives them. */
    Term notes;     /* Of typography read as ASCII: a list of note(Code, Line, Column, Offset). */
    StreamPosition start; /* Of the first token. */
    int64_t start_byte;
    StreamPosition fault; /* Of a syntax error. */
    int64_t fault_byte;
    const Comment *comments; /* If wanted: those before the full stop. */
    size_t comment_count;
    ARRAY(Dot) dots;
    ARRAY(NamedVariable) variables; /* In order of first occurrence, without _. */
} Reading;

/* Consumes one term and its full stop, and nothing after that. */
bool read_from_stream(Syntax *syntax, Stream *stream, Reading *reading);

/* Reads the first term of a text, whose full stop may be left out. */
bool read_from_text(Syntax *syntax, Text text, Reading *reading);

/* Reads a text as number_codes/2 does: layout, a sign, a number and nothing else. Returns NO_TERM,
 * and raises nothing, if it is not that. */
Term parse_number(Syntax *syntax, Text text);

#endif
