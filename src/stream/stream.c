/* stream.c: what input and output share: a stream's buffer, its encoding and its errors. */
#include "platform/platform.h"
#include "stream/buffer.h"
#include "term/errors.h"
#include <errno.h>

/* A file's buffer is outside the budget, so that a message can be written after an overflow. */
void stream_resize_buffer(Stream *stream, size_t capacity) {
    Memory *memory = &stream->owner->heap->memory;
    if (stream_is_in_memory(stream))
        stream->bytes = memory_resize_charged(memory, stream->bytes, stream->capacity, capacity);
    else if (capacity > 0)
        stream->bytes = memory_resize(memory, stream->bytes, stream->capacity, capacity);
    else
        memory_free(memory, stream->bytes, stream->capacity);
    stream->capacity = capacity;
}

Term stream_term(const Stream *stream) {
    Term number = make_small_integer(stream->number);
    return make_compound(stream->owner->heap, FUNCTOR(ATOM_STREAM, 1), &number);
}

bool raise_with_cause(Heap *heap, Term formal, const char *cause) {
    Term context = BUILD(heap, "context", make_variable(heap), atom_named(heap, cause));
    return raise_error_in_context(heap, formal, context);
}

bool raise_file_error(Heap *heap, const char *action, const char *kind, Term culprit) {
    int error_number = errno;
    Fault fault = platform_fault(error_number);
    Term formal;
    if (fault == FAULT_MISSING)
        formal = BUILD(heap, "existence_error", atom_named(heap, kind), culprit);
    else if (fault == FAULT_TOO_MANY_FILES)
        formal = BUILD(heap, "resource_error", atom_named(heap, "max_files"));
    else
        formal = BUILD(heap, "permission_error", atom_named(heap, action), atom_named(heap, kind),
                       culprit);
    return raise_with_cause(heap, formal, strerror(error_number));
}

void stream_set_encoding(Stream *stream, Encoding encoding) {
    stream->encoding = encoding;
    stream->plain_limit = encoding == ENCODING_UTF16BE || encoding == ENCODING_UTF16LE ? 0 : 0x80;
}

bool stream_report_failure(Stream *stream) {
    int error_number = stream->error_number;
    if (LIKELY(error_number == 0))
        return true;
    stream->error_number = 0;
    Heap *heap = stream->owner->heap;
    Term action = atom_named(heap, stream_is_input(stream) ? "read" : "write");
    Term formal = heap->strict ? atom_named(heap, "system_error")
                               : BUILD(heap, "io_error", action, stream_term(stream));
    return raise_with_cause(heap, formal, strerror(error_number));
}
