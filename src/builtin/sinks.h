/* sinks.h: output that is collected as a term.
 *
 * A *sink* is atom(A), string(S), codes(Cs), chars(Cs), or either of the last two with a tail.
 */
#ifndef HORNLET_BUILTIN_SINKS_H
#define HORNLET_BUILTIN_SINKS_H

#include "builtin/streams.h"

bool is_sink(const Heap *heap, Term term);
bool unify_sink(Heap *heap, Term sink, Text text);
/* As expect_output for text, where a sink would have been accepted too. */
Stream *expect_output_for_sink(Machine *machine, Term term);

#endif
