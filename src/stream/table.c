/* table.c: opening, naming and closing streams. */
#include "stream/buffer.h"
#include "term/errors.h"
#include <errno.h>

static Stream blank_stream(Streams *owner, StreamMode mode) {
    return (Stream){.owner = owner, .mode = mode, .plain_limit = 0x80, .position.line = 1};
}

void streams_create(Streams *streams, Heap *heap) {
    *streams = (Streams){.heap = heap, .output_limit = UINT64_MAX};
    for (Stream *stream = streams->standard; streams->next_number < STANDARD_COUNT; stream++) {
        int64_t number = streams->next_number++;
        *stream = blank_stream(streams, number == STANDARD_INPUT ? MODE_READ : MODE_APPEND);
        stream->number = number;
        stream->buffering = number == STANDARD_ERROR ? BUFFER_NONE : BUFFER_FULL;
        stream->eof_action = EOF_RESET;
    }
    streams->keyboard = streams->standard[STANDARD_INPUT];
    if (PLATFORM_IS_WINDOWS)
        streams->standard[STANDARD_INPUT].newline = NEWLINE_DETECT;
    streams->input = streams->user_input = &streams->standard[STANDARD_INPUT];
    streams->output = streams->user_output = &streams->standard[STANDARD_OUTPUT];
    streams->user_error = &streams->standard[STANDARD_ERROR];
}

void streams_attach(Streams *streams, Console console, const bool is_terminal[STANDARD_COUNT]) {
    streams->console = console;
    streams->keyboard.terminal = is_terminal[STANDARD_INPUT];
    for (size_t number = 0; number < STANDARD_COUNT; number++) {
        Stream *stream = &streams->standard[number];
        stream->terminal = is_terminal[number];
        if (stream->terminal && stream->buffering == BUFFER_FULL)
            stream->buffering = BUFFER_LINE;
    }
}

void streams_flush_standard(Streams *streams) {
    stream_drain(&streams->standard[STANDARD_OUTPUT]);
    stream_drain(&streams->standard[STANDARD_ERROR]);
}

bool streams_flush_all(Streams *streams) {
    streams_flush_standard(streams);
    for (size_t index = 0; index < streams->opened_count; index++) {
        Stream *stream = streams->opened[index];
        if (!stream_is_input(stream) && !stream_drain(stream))
            streams->lost_output = stream->error_number;
    }
    return streams->lost_output == 0;
}

/* Frees a stream that is not a standard one. */
static void release(Stream *stream) {
    Heap *heap = stream->owner->heap;
    if (stream->file_name != NO_TERM)
        unpin_atom(heap, stream->file_name);
    stream_resize_buffer(stream, 0);
    memory_resize_charged(&heap->memory, stream, sizeof *stream, 0);
}

void streams_destroy(Streams *streams) {
    if (!streams->heap)
        return;
    Memory *memory = &streams->heap->memory;
    memory_free(memory, streams->folders, streams->folders_length);
    for (size_t index = 0; index < LAST_WORDS_PARTS; index++)
        memory_free(memory, streams->last_words[index].bytes, streams->last_words[index].capacity);
    streams_flush_all(streams);
    for (size_t index = 0; index < streams->opened_count; index++) {
        FILE *file = streams->opened[index]->file;
        release(streams->opened[index]);
        if (file)
            fclose(file);
    }
    for (size_t index = 0; index < COUNT_OF(streams->standard); index++)
        stream_resize_buffer(&streams->standard[index], 0);
    stream_resize_buffer(&streams->keyboard, 0);
    memory_free(memory, streams->opened, streams->opened_capacity * sizeof(Stream *));
    memory_free(memory, streams->aliases, streams->alias_capacity * sizeof(Alias));
    *streams = (Streams){0};
}

static size_t larger_capacity(size_t capacity) { return 2 * capacity + 8; }

/* Numbers and aliases. */

/* The index of the first opened stream whose number is not less. */
static size_t index_of(const Streams *streams, int64_t number) {
    size_t low = 0, high = streams->opened_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (streams->opened[middle]->number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Stream *streams_find_number(Streams *streams, int64_t number) {
    if (number >= 0 && number < (int64_t)COUNT_OF(streams->standard))
        return &streams->standard[number];
    size_t index = index_of(streams, number);
    bool found = index < streams->opened_count && streams->opened[index]->number == number;
    return found ? streams->opened[index] : NULL;
}

/* Where the table keeps the stream of this name; NULL if it keeps none. */
static Stream **alias_place(Streams *streams, Term name) {
    for (size_t index = 0; index < streams->alias_count; index++)
        if (streams->aliases[index].name == name)
            return &streams->aliases[index].stream;
    if (is_atom_named(streams->heap, name, "user_output"))
        return &streams->user_output;
    if (is_atom_named(streams->heap, name, "user_error"))
        return &streams->user_error;
    return is_atom_named(streams->heap, name, "user_input") ? &streams->user_input : NULL;
}

Stream *streams_find_alias(Streams *streams, Term name) {
    Stream **place = alias_place(streams, name);
    return place ? *place : NULL;
}

void stream_set_alias(Stream *stream, Term name) {
    Streams *streams = stream->owner;
    Stream **place = alias_place(streams, name);
    if (place) {
        *place = stream;
        return;
    }
    if (streams->alias_count == streams->alias_capacity) {
        size_t larger = larger_capacity(streams->alias_capacity);
        streams->aliases =
            memory_resize(&streams->heap->memory, streams->aliases,
                          streams->alias_capacity * sizeof(Alias), larger * sizeof(Alias));
        streams->alias_capacity = larger;
    }
    streams->aliases[streams->alias_count++] = (Alias){name, stream};
    pin_atom(streams->heap, name);
}

/* Opening. */

/* The old table is freed last, since a rescue may read it at any moment. */
static void enlarge_table(Streams *streams) {
    Memory *memory = &streams->heap->memory;
    size_t capacity = streams->opened_capacity, larger = larger_capacity(capacity);
    Stream **old = streams->opened, **table = memory_allocate(memory, larger * sizeof(Stream *));
    streams_unsettle(streams);
    for (size_t index = 0; index < streams->opened_count; index++)
        table[index] = old[index];
    streams->opened = table;
    streams->opened_capacity = larger;
    streams_settle(streams);
    memory_free(memory, old, capacity * sizeof(Stream *));
}

static Stream *add_stream(Streams *streams, StreamMode mode) {
    if (streams->opened_count == streams->opened_capacity)
        enlarge_table(streams);
    Stream *stream = memory_resize_charged(&streams->heap->memory, NULL, 0, sizeof *stream);
    *stream = blank_stream(streams, mode);
    stream->number = streams->next_number++;
    stream->eof_action = streams->heap->strict ? EOF_ERROR : EOF_CODE;
    streams_unsettle(streams);
    streams->opened[streams->opened_count++] = stream;
    streams_settle(streams);
    return stream;
}

static FILE *open_path(const char *path, StreamMode mode) {
    static const OpenMode modes[] = {OPEN_TO_READ, OPEN_TO_WRITE, OPEN_TO_APPEND, OPEN_TO_UPDATE};
    FILE *file = platform_open(path, modes[mode]);
    if (!file && mode == MODE_UPDATE && platform_file_kind(path) == FILE_MISSING)
        file = platform_open(path, OPEN_TO_WRITE);
    return file;
}

Stream *stream_open_file(Streams *streams, const char *path, StreamMode mode, Term culprit) {
    Heap *heap = streams->heap;
    if (!sandbox_permits(streams, path, mode, culprit))
        return NULL;
    Term name = atom_named(heap, path);
    Stream *stream = add_stream(streams, mode); /* First, since it may run out of memory. */
    FILE *file = open_path(path, mode);
    if (!file) {
        int error_number = errno;
        stream_close(stream);
        errno = error_number;
        raise_file_error(heap, "open", "source_sink", culprit);
        return NULL;
    }
    stream->file = file;
    if (PLATFORM_IS_WINDOWS && mode == MODE_READ)
        stream->newline = NEWLINE_DETECT;
    stream->file_name = name;
    pin_atom(heap, name);
    stream->terminal = platform_is_terminal(file);
    stream->buffering = stream->terminal ? BUFFER_LINE : BUFFER_FULL;
    int64_t start = platform_seek(file, 0, mode == MODE_APPEND ? SEEK_END : SEEK_CUR);
    stream->buffer_offset = start < 0 ? 0 : start;
    stream->repositionable = start >= 0 && mode != MODE_APPEND && !stream->terminal;
    return stream;
}

Stream *stream_open_source(Streams *streams, const char *path, Term culprit) {
    Stream *stream = stream_open_file(streams, path, MODE_READ, culprit);
    if (!stream)
        return NULL;
    stream->newline = NEWLINE_ANY;
    stream->eof_action = EOF_CODE;
    stream_detect_bom(stream);
    if (!stream->has_bom)
        stream_guess_encoding(stream);
    return stream;
}

Stream *stream_open_text(Streams *streams, Text text) {
    Memory *memory = &streams->heap->memory;
    memory_require(memory, text.length + sizeof(Stream), 1);
    Stream *stream = add_stream(streams, MODE_READ);
    stream_resize_buffer(stream, text.length + 1);
    memcpy(stream->bytes, text.bytes, text.length);
    stream->length = text.length;
    stream->exhausted = stream->repositionable = true;
    stream->eof_action = EOF_CODE;
    return stream;
}

void stream_borrow_text(Stream *stream, Text text) {
    *stream = blank_stream(NULL, MODE_READ);
    stream->bytes = (char *)text.bytes; /* Input never changes an exhausted buffer. */
    stream->length = text.length;
    stream->exhausted = true;
    stream->number = -1;
}

Text decoded_text(Memory *memory, const char *bytes, size_t length, StreamPosition *stray) {
    Stream decoder;
    stream_borrow_text(&decoder, (Text){.bytes = bytes, .length = length});
    Buffer text = {.memory = memory};
    for (int32_t character; (character = stream_get(&decoder)) != STREAM_END;)
        buffer_add_character(&text, character);
    *stray = decoder.stray;
    return buffer_text(&text);
}

Stream *stream_open_memory(Streams *streams) { return add_stream(streams, MODE_WRITE); }

Text stream_contents(const Stream *stream) {
    return text_from_bytes(stream->bytes ? stream->bytes : "", stream->length);
}

/* Closing. */

static void replace(Stream **place, const Stream *closed, Stream *replacement) {
    if (*place == closed)
        *place = replacement;
}

static void remove_from_table(Streams *streams, const Stream *stream) {
    replace(&streams->user_input, stream, &streams->standard[STANDARD_INPUT]);
    replace(&streams->user_output, stream, &streams->standard[STANDARD_OUTPUT]);
    replace(&streams->user_error, stream, &streams->standard[STANDARD_ERROR]);
    replace(&streams->input, stream, streams->user_input);
    replace(&streams->output, stream, streams->user_output);
    size_t kept = 0;
    for (size_t index = 0; index < streams->alias_count; index++) {
        if (streams->aliases[index].stream == stream)
            unpin_atom(streams->heap, streams->aliases[index].name);
        else
            streams->aliases[kept++] = streams->aliases[index];
    }
    streams->alias_count = kept;
    size_t place = index_of(streams, stream->number);
    streams_unsettle(streams);
    memmove(&streams->opened[place], &streams->opened[place + 1],
            (--streams->opened_count - place) * sizeof(Stream *));
    streams_settle(streams);
}

bool stream_close(Stream *stream) {
    if (stream_is_standard(stream))
        return stream_is_input(stream) || stream_flush(stream);
    if (!stream_is_input(stream))
        stream_drain(stream);
    Stream closed = *stream; /* Enough of it to report an error, which may run out of memory. */
    remove_from_table(stream->owner, stream);
    release(stream);
    if (closed.file && fclose(closed.file) != 0 && !closed.error_number)
        closed.error_number = errno;
    return stream_is_input(&closed) || stream_report_failure(&closed);
}

bool stream_seek(Stream *stream, int64_t byte_offset, StreamPosition position) {
    if (stream_is_in_memory(stream)) {
        stream->next =
            (uint64_t)byte_offset < stream->length ? (size_t)byte_offset : stream->length;
    } else {
        if (!stream_is_input(stream) && !stream_flush(stream))
            return false;
        errno = 0;
        if (!stream->file || platform_seek(stream->file, byte_offset, SEEK_SET) < 0) {
            stream->error_number = cause_of_failure();
            return stream_report_failure(stream);
        }
        stream->buffer_offset = byte_offset;
        stream->next = stream->length = 0;
        stream->exhausted = false;
    }
    stream->position = position;
    stream->past_end = false;
    return true;
}
