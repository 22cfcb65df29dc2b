/* streams.h: finding the stream that a built-in's argument names.
 *
 * Each function takes a stream term or an alias, or NO_TERM for the current input or output. It
 * returns NULL after recording the ISO error.
 */
#ifndef HORNLET_BUILTIN_STREAMS_H
#define HORNLET_BUILTIN_STREAMS_H

#include "builtin/builtin.h"
#include "stream/stream.h"

typedef enum { TEXT_DATA, BINARY_DATA, ANY_DATA } StreamData;

Stream *expect_stream(Machine *machine, Term term); /* Of either direction; not NO_TERM. */
Stream *expect_output(Machine *machine, Term term, StreamData data);
/* Unless the data is ANY_DATA, this also takes the eof_action of a stream that is past its end.
 * Call stream_finish_input after reading. */
Stream *expect_input(Machine *machine, Term term, StreamData data);

#endif
