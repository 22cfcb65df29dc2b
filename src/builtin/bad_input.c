/* bad_input.c: the context of a syntax error, and the line of input that its message shows. */
#include "builtin/bad_input.h"

enum { REACH = 400 }; /* More bytes than a message shows on each side of the fault. */

bool syntax_error_is_pending(Heap *heap) {
    return is_compound_named(heap, heap->error, "syntax_error", 1);
}

bool blame_text(Heap *heap, Text text, const Reading *reading) {
    if (!syntax_error_is_pending(heap))
        return false;
    Buffer ended = {.memory = &heap->memory};
    buffer_add_bytes(&ended, text.bytes, text.length);
    buffer_add_name(&ended, " . ");
    heap->error_context = BUILD(heap, "string", make_string(heap, buffer_text(&ended)),
                                make_small_integer(reading->fault.offset));
    return false;
}

static Term buffered_string(Heap *heap, const Stream *stream, size_t from, size_t to) {
    char bytes[REACH + 1] = {0};
    if (to > from)
        memcpy(bytes, stream->bytes + from, to - from);
    return make_string(heap, repaired_text(&heap->memory, bytes));
}

static void keep_faulty_line(Machine *machine, const Stream *stream, int64_t fault_byte) {
    Heap *heap = &machine->heap;
    if (fault_byte < stream->buffer_offset || fault_byte > stream_byte_offset(stream))
        return;
    size_t fault = (size_t)(fault_byte - stream->buffer_offset);
    size_t from = fault, to = fault;
    while (from > 0 && fault - from < REACH && stream->bytes[from - 1] != '\n')
        from--;
    while (to < stream->length && to - fault < REACH && stream->bytes[to] != '\n'
           && stream->bytes[to] != '\r')
        to++;
    Term line = BUILD(heap, "line", heap->error_context, buffered_string(heap, stream, from, fault),
                      buffered_string(heap, stream, fault, to));
    heap_assign_lasting(heap, ensure_global(heap, &machine->globals, ATOM_AFTER_BAD_INPUT), line);
}

bool blame_stream(Machine *machine, Stream *stream, const Reading *reading) {
    Heap *heap = &machine->heap;
    if (!syntax_error_is_pending(heap))
        return false;
    bool is_file = stream->file_name != NO_TERM;
    Term source = is_file                               ? stream->file_name
                  : stream == stream->owner->user_input ? atom_named(heap, "user_input")
                                                        : stream_term(stream);
    heap->error_context =
        BUILD(heap, is_file ? "file" : "stream", source, make_small_integer(reading->fault.line),
              make_small_integer(reading->fault.column), make_small_integer(reading->fault.offset));
    if (!is_file || !stream->repositionable)
        keep_faulty_line(machine, stream, reading->fault_byte);
    return false;
}
