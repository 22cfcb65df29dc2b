/* reader.h: turning text into a term.
 *
 * A syntax error is raised as error(syntax_error(Kind), position(Line, Column, Offset)). The
 * reader has then skipped the rest of that clause, so that reading can go on with the next.
 */
#ifndef HORNLET_READER_H
#define HORNLET_READER_H

#include "stream/stream.h"
#include "syntax/syntax.h"

/* Lines and columns count from 1. Columns and the offset, from 0, count characters. */
typedef struct {
    size_t line, column, offset;
} Place;

typedef struct {
    Term variable;
    Text name; /* In scratch memory. */
    size_t occurrences;
} NamedVariable;

/* One request and its result. It starts as {0}, or with the wish for positions. */
typedef struct {
    bool wants_positions;

    Term term;      /* end_of_file when only layout was left. */
    Term positions; /* If wanted: as the option subterm_positions of read_term/2 gives them. */
    Term notes;     /* Of typography read as ASCII: a list of note(Code, Line, Column, Offset). */
    Place start;    /* Of the first token. */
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
