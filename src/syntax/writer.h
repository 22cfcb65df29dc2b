/* writer.h: turning a term into text. A cyclic term is written as @(Template, Substitutions). */
#ifndef HORNLET_WRITER_H
#define HORNLET_WRITER_H

#include "stream/stream.h"
#include "syntax/syntax.h"

/* The options of write_term/2. They start as {0}, or as one of the three sets below. */
typedef struct {
    bool quoted, ignore_ops, numbervars;
    bool spaced_arguments; /* spacing(next_argument) */
    bool canonical;        /* Name the variables as write_canonical/1 does. */
    bool unicode_escapes;  /* Write \u001B rather than \x1B\. */
    bool fullstop, newline;
    bool no_lists, dot_lists; /* Write a list cell as '[|]'(H,T), or as .(H,T). */
    bool no_braces, no_escapes, quotes_non_ascii, back_quoted_strings;
    bool partial;           /* Keep the first token apart from what the stream has just had. */
    int priority_below_max; /* MAX_PRIORITY less the priority of the context. */
    size_t max_depth;       /* 0 for no limit. */
    Term variable_names;    /* A proper list of Atom = Term, or NO_TERM. */
} WriteOptions;

#define WRITE_PLAIN ((WriteOptions){.numbervars = true})
#define WRITE_QUOTED ((WriteOptions){.quoted = true, .numbervars = true})
#define WRITE_CANONICAL ((WriteOptions){.quoted = true, .ignore_ops = true, .canonical = true})

/* Adds to the text that the buffer already holds. */
void write_to_buffer(Syntax *syntax, Buffer *buffer, Term term, WriteOptions options);

/* False, with an error pending, if the stream refuses the text. */
bool write_to_stream(Syntax *syntax, Stream *stream, Term term, WriteOptions options);

#endif
