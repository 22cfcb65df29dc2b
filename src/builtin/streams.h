/* streams.h: finding the stream that a built-in's argument names.
 *
 * Each expect_ function takes a stream term or an alias, or NO_TERM for the current input or
 * output. It returns NULL after recording the ISO error.
 */
#ifndef HORNLET_BUILTIN_STREAMS_H
#define HORNLET_BUILTIN_STREAMS_H

#include "builtin/builtin.h"
#include "builtin/text.h"
#include "stream/stream.h"

typedef enum { TEXT_DATA, BINARY_DATA, ANY_DATA } StreamData;

bool is_stream_term(Term term);                   /* Open or not. */
Stream *find_stream(Machine *machine, Term term); /* Not for NO_TERM. It records no error. */

Stream *expect_stream(Machine *machine, Term term); /* Of either direction; not NO_TERM. */
Stream *expect_output(Machine *machine, Term term, StreamData data);
/* Unless the data is ANY_DATA, this also takes the eof_action of a stream that is past its end.
 * Call stream_finish_input after reading. */
Stream *expect_input(Machine *machine, Term term, StreamData data);

extern const char *const mode_names[MODE_UPDATE + 1]; /* For each StreamMode. */

Term position_term(Heap *heap, StreamPosition position, int64_t byte_offset);

/* The text of a file name, or NULL after recording an error. */
const char *expect_path(Heap *heap, Term term);

/* The system's names and values are bytes, which need not be UTF-8. */
Term system_atom(Heap *heap, const char *bytes);

#endif
