/* buffer.h: what the files of this folder share: a stream's buffer, failures and the terminal. */
#ifndef HORNLET_STREAM_BUFFER_H
#define HORNLET_STREAM_BUFFER_H

#include "stream/stream.h"
#include <errno.h>

enum { FILE_BUFFER_SIZE = 16384 };

void stream_resize_buffer(Stream *stream, size_t capacity); /* 0 frees it. */

/* Writes out the buffer. A failure is noted in the stream, to be reported later. */
bool stream_drain(Stream *stream);

/* Between these two, a signal handler cannot tell what is still to be written, so a patient
 * streams_rescue_output waits. They nest, and nothing between them may escape. */
void streams_unsettle(Streams *streams);
void streams_settle(Streams *streams);

/* Never 0, though a client's function may fail and leave errno unset. */
static inline int cause_of_failure(void) { return errno ? errno : ERANGE; }

/* Records an error whose context gives its cause in words. Returns false. */
bool raise_with_cause(Heap *heap, Term formal, const char *cause);

/* True if no failure is noted. Otherwise it records the error, and forgets the failure. */
bool stream_report_failure(Stream *stream);

/* Recognises UTF-16 that starts with two ASCII characters and no byte order mark. */
void stream_guess_encoding(Stream *stream);

/* Shows the output so far, and the prompt if one is due, before a wait for standard input. */
void streams_prepare_to_wait(Streams *streams, bool prompting);

/* False inside Emacs and the like, where a line is sent whole and the cursor cannot be moved. */
bool terminal_is_capable(const Streams *streams);
/* With no editor, keys that were typed ahead are input: this moves a line of them there, or their
 * end. False if there was no text. */
bool streams_pass_on_keys(Streams *streams);
void stream_skip_blank_line_end(Stream *stream); /* Only if it is in the buffer. */
void streams_note_shown(Streams *streams, const char *bytes, size_t length); /* For `last_row`. */

#endif
