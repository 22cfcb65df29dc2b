/* bad_input.h: making a syntax error name the input that a program was reading.
 *
 * The context of the error becomes one of SWI-Prolog's, where only Line counts from 1:
 *
 *     file(File, Line, Column, Offset)
 *     stream(Stream, Line, Column, Offset)
 *     string(Text, Offset)
 *
 * A message is made too late to look into a stream. So the faulty line of one that cannot be read
 * again is kept in the global variable '$after_bad_input', as line(Context, Before, After).
 */
#ifndef HORNLET_BUILTIN_BAD_INPUT_H
#define HORNLET_BUILTIN_BAD_INPUT_H

#include "builtin/builtin.h"
#include "syntax/reader.h"

bool syntax_error_is_pending(Heap *heap);

/* For a reading that has failed. They leave any other error alone, and return false. */
bool blame_text(Heap *heap, Text text, const Reading *reading);
bool blame_stream(Machine *machine, Stream *stream, const Reading *reading);

#endif
