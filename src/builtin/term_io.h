/* term_io.h: what the built-ins that read terms share with those that write them. */
#ifndef HORNLET_BUILTIN_TERM_IO_H
#define HORNLET_BUILTIN_TERM_IO_H

#include "builtin/builtin.h"
#include "syntax/writer.h"

/* The index of an atom among some names, or -1. */
int index_of_name(const Heap *heap, Term atom, const char *const *names, size_t count);

/* Checks one element of an option list, Name(Value) or Name = Value, and gives the index of its
 * name. An unknown option gives -1, except in strict mode, where it is an error of the domain. */
bool expect_option(Heap *heap, Term option, const char *domain, const char *const *names,
                   size_t count, int *index, Term *value);

/* Also says whether the list asks for portray/1 to be used. */
bool expect_write_options(Heap *heap, Term list, WriteOptions *options, bool *portray);

/* Sets double_quotes or back_quotes; false, with no error, if the value has no such meaning. */
bool set_quotes_meaning(const Heap *heap, Term value, QuotesMeaning *meaning);

#endif
