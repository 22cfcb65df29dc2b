/* stream.h: sources and sinks of characters or bytes, and the table of the open ones.
 *
 * A stream is a buffer of bytes. Behind it is a file, or for a standard stream the client of the
 * library, or for a memory stream nothing. Input is decoded as it is taken from the buffer, so
 * looking ahead consumes nothing, and more is read only when a character is asked for that is not
 * there yet. Text input always yields valid characters: a *stray* byte, which is not part of any
 * UTF-8 sequence, is read as Windows-1252.
 *
 * A function that returns false or NULL has recorded the ISO error (term/errors.h).
 */
#ifndef HORNLET_STREAM_H
#define HORNLET_STREAM_H

#include "platform/platform.h"
#include "term/heap.h"
#include <signal.h>

enum { STREAM_END = -1 }; /* In place of a character or a byte. */

typedef enum { MODE_READ, MODE_WRITE, MODE_APPEND, MODE_UPDATE } StreamMode;
typedef enum { EOF_CODE, EOF_ERROR, EOF_RESET } EofAction;
typedef enum { BUFFER_FULL, BUFFER_LINE, BUFFER_NONE } Buffering;
typedef enum {
    NEWLINE_POSIX,
    NEWLINE_DOS,    /* Input drops each CR, and output ends a line with CR LF. */
    NEWLINE_DETECT, /* Input becomes NEWLINE_DOS at its first CR. */
    NEWLINE_ANY     /* For a program: CR LF and a lone CR are read as a newline. */
} Newline;
typedef enum {
    ENCODING_UTF8,
    ENCODING_LATIN1,
    ENCODING_OCTET,
    ENCODING_ASCII,
    ENCODING_UTF16BE,
    ENCODING_UTF16LE
} Encoding;

typedef struct {
    int64_t offset; /* Characters before this place. */
    int64_t line;   /* From 1. */
    int64_t column; /* From 0. A tab is one column on input, and goes to a tab stop on output. */
} StreamPosition;

typedef struct Streams Streams;

typedef struct {
    char *bytes;
    size_t next, length, capacity; /* Unread input is from `next` to `length`. */
    unsigned plain_limit;          /* A byte below this, other than CR, is a whole character. */
    StreamPosition position;
    StreamPosition stray;  /* Of the first stray byte that was read. Its line is 0 if none was. */
    int64_t buffer_offset; /* Where the buffer starts in the file. */
    int64_t number;        /* The stream's term is '$stream'(number). Never used again. */
    Streams *owner;
    FILE *file;     /* NULL for a standard stream or a memory stream. */
    Term file_name; /* A pinned atom, or NO_TERM. */
    StreamMode mode;
    Encoding encoding;
    Newline newline;
    EofAction eof_action;
    Buffering buffering;
    int error_number; /* Why a read or a write failed, until that has been reported. */
    bool binary, terminal, repositionable, has_bom;
    unsigned char last_byte; /* Of the text that was written last, in UTF-8. */
    bool muted;              /* What is written goes nowhere. */
    bool after_return;       /* With NEWLINE_DOS: the last character written was a CR. */
    bool flat_comments;      /* A program whose block comments have turned out not to nest. */
    bool exhausted;          /* The buffer holds all the input that is left. */
    bool past_end;           /* The end has been read, not just seen. */
} Stream;

typedef struct {
    Term name; /* Pinned. */
    Stream *stream;
} Alias;

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR, STANDARD_COUNT }; /* Their numbers. */

/* The client's side of the standard streams, as api/hornlet.h describes it. Any may be NULL. */
typedef struct {
    void *context;
    ptrdiff_t (*read)(void *context, char *bytes, size_t capacity);
    bool (*write)(void *context, int stream, const char *bytes, size_t length);
    bool (*set_raw)(void *context, bool raw);
    bool (*input_waits)(void *context, int milliseconds);
    int (*columns)(void *context);
    void (*suspend)(void *context);
    void (*mark_pastes)(void *context);
    void (*interrupt)(void *context);
    bool (*change_directory)(void *context, const char *path);
    bool (*run_editor)(void *context, const char *editor, const char *path, size_t line);
} Console;

/* What has been written to the terminal since its last line began. If it is full, some is lost. */
typedef struct {
    char bytes[1024];
    size_t length;
} LastRow;

/* Where standard input stood when the running built-in began to read it. */
typedef struct {
    int64_t byte_offset;
    StreamPosition position;
} InputMark;

/* The text is from `start` to `end`. */
typedef struct {
    char *bytes;
    size_t start, end, capacity;
} LastWordsPart;
enum { LAST_WORDS_PARTS = 6 };

struct Streams {
    Heap *heap;
    Console console;
    InputMark mark;
    bool is_waiting;   /* The client has no input yet, so the running built-in must give up. */
    bool wants_editor; /* Or it gives up so that the line editor can run. */
    bool is_raw;
    bool is_plain;          /* The user has asked for plain lines, whatever the terminal can do. */
    Stream *input, *output; /* The current ones. */
    Stream *user_input, *user_output, *user_error;
    Stream standard[STANDARD_COUNT]; /* These stay open. */
    Stream keyboard;                 /* The terminal of standard input, as keys: see terminal.c. */
    Stream **opened;                 /* All others, in order of number. */
    size_t opened_count, opened_capacity;
    int64_t next_number;
    Alias *aliases; /* Other than the three user_ ones. */
    size_t alias_count, alias_capacity;
    Term prompt;     /* A pinned atom, or NO_TERM for the usual one. */
    int lost_output; /* An errno, if output was lost and the program could not be told. */
    uint64_t output_bytes, output_limit; /* For all files together. The excess is dropped. */
    volatile sig_atomic_t unsettled;     /* Writes, or changes to `opened`, that are under way. */
    void (*volatile after_rescue)(void); /* Set if a rescue waits for them. */
    LastWordsPart last_words[LAST_WORDS_PARTS];
    bool is_sandboxed;
    char *folders; /* Those that the sandbox may read, each ended by a NUL. */
    size_t folders_length;
    LastRow last_row;
};

/* The table. It must not move once it is created. */

void streams_create(Streams *streams, Heap *heap);
void streams_attach(Streams *streams, Console console, const bool is_terminal[STANDARD_COUNT]);
void streams_flush_standard(Streams *streams);
/* False if any output has been lost; `lost_output` says why. Records no error. */
bool streams_flush_all(Streams *streams);
void streams_destroy(Streams *streams);

/* These give NULL, and no error, when there is none. */
Stream *streams_find_number(Streams *streams, int64_t number);
Stream *streams_find_alias(Streams *streams, Term name);
/* Gives the name to a stream, and takes it from any other. */
void stream_set_alias(Stream *stream, Term name);
Term stream_term(const Stream *stream);
/* What is shown when a terminal is read at the start of a line. */
Text streams_prompt(const Streams *streams);

/* Allows so many bytes from now on. This never makes the limit looser. */
void limit_output(Streams *streams, uint64_t bytes);
uint64_t lift_output_limit(Streams *streams); /* Gives what was left of it. */

/* Has the terminal of standard input give single keys, or lines again. False if it cannot. */
bool streams_set_raw(Streams *streams, bool raw);

/* The line editor's side of standard input. */

bool streams_can_edit(const Streams *streams);
Stream *streams_keys(Streams *streams); /* Where the keys of user_input come from. */
/* Adds to what is unread. No bytes stand for the end of the input. */
void streams_supply_input(Streams *streams, const char *bytes, size_t length);
void streams_drop_input(Streams *streams); /* Skips all that is in the buffer. */

/* What standard output gets when the run halts or passes a limit (last_words.c). */

void last_words_add(Streams *streams, size_t part_number, Text text);
void last_words_clear(Streams *streams, size_t part_number);
void last_words_drop_line(Streams *streams, size_t part_number); /* Its first. */
void last_words_say(Streams *streams); /* Once only. A signal handler may call it. */

/* The sandbox. Once it is closed, no folder can be added. */

void sandbox_add_folder(Streams *streams, const char *path);
bool sandbox_close(Streams *streams); /* False if the platform cannot resolve names. */
/* Any mode but MODE_READ stands for a change. An error blames `culprit`. */
bool sandbox_permits(Streams *streams, const char *path, StreamMode mode, Term culprit);

/* Opening and closing. */

/* The one place where a file is opened. An error blames `culprit`. */
Stream *stream_open_file(Streams *streams, const char *path, StreamMode mode, Term culprit);
/* The same, ready to read a program: it obeys a BOM and folds newlines. */
Stream *stream_open_source(Streams *streams, const char *path, Term culprit);
/* Input from a copy of the text. */
Stream *stream_open_text(Streams *streams, Text text);
/* Output that piles up for stream_contents, within the memory budget. */
Stream *stream_open_memory(Streams *streams);
Text stream_contents(const Stream *stream);
/* Closes the stream even if its last output is lost. A standard stream is only flushed. */
bool stream_close(Stream *stream);

/* Records the error that errno calls for, after an action on a file has failed. */
bool raise_file_error(Heap *heap, const char *action, const char *kind, Term culprit);

/* Makes input from text that outlives the stream. It is in no table and needs no closing. */
void stream_borrow_text(Stream *stream, Text text);

/* Bytes from outside, such as a file name, as valid text in scratch memory. The first also gives
 * the place of the first stray byte, as a Stream has it. */
Text decoded_text(Memory *memory, const char *bytes, size_t length, StreamPosition *stray);
static inline Text repaired_text(Memory *memory, const char *bytes) {
    return decoded_text(memory, bytes, strlen(bytes), &(StreamPosition){0});
}

void stream_set_encoding(Stream *stream, Encoding encoding);
/* Skips a byte order mark, if one is next, and takes the encoding from it. */
void stream_detect_bom(Stream *stream);

static inline bool stream_is_input(const Stream *stream) { return stream->mode == MODE_READ; }
static inline bool stream_is_standard(const Stream *stream) {
    return stream->number >= 0 && stream->number < STANDARD_COUNT;
}
static inline bool stream_is_in_memory(const Stream *stream) {
    return !stream->file && !stream_is_standard(stream);
}
static inline int64_t stream_byte_offset(const Stream *stream) {
    return stream->buffer_offset
           + (int64_t)(stream_is_input(stream) ? stream->next : stream->length);
}
bool stream_seek(Stream *stream, int64_t byte_offset, StreamPosition position);

/* Input. Each function gives STREAM_END at the end, as often as it is called, and also when
 * reading fails or has to wait. A built-in finds out which from stream_finish_input, and binds
 * nothing before that. Ctrl-C or a limit ends a read as heed_interruption says. */

void stream_begin_input(Stream *stream);
/* Between built-ins: gives back what standard input took to hold a long term, if anything. */
bool streams_trim_input(Streams *streams);

/* The character `distance` places after the next one. */
int32_t stream_peek_ahead(Stream *stream, size_t distance);
int32_t stream_decode_next(Stream *stream); /* The slow half of stream_get. */

static inline bool stream_next_is_plain(const Stream *stream) {
    return stream->next < stream->length
           && (unsigned char)stream->bytes[stream->next] < stream->plain_limit
           && stream->bytes[stream->next] != '\r';
}

static inline int32_t stream_peek(Stream *stream) {
    return LIKELY(stream_next_is_plain(stream)) ? stream->bytes[stream->next]
                                                : stream_peek_ahead(stream, 0);
}

static inline int32_t stream_get(Stream *stream) {
    int32_t character = LIKELY(stream_next_is_plain(stream)) ? stream->bytes[stream->next++]
                                                             : stream_decode_next(stream);
    if (character == '\n') {
        stream->position.line++;
        stream->position.column = 0;
    } else {
        stream->position.column += character != STREAM_END;
    }
    stream->position.offset += character != STREAM_END;
    return character;
}

int stream_peek_byte(Stream *stream);
int stream_get_byte(Stream *stream);
/* One key of a terminal, without waiting for Enter. */
int32_t stream_get_key(Stream *stream);
/* Takes into the buffer what a terminal has ready, or gets ready within this time. */
void stream_gather(Stream *stream, int milliseconds);

/* Ends a built-in's reading: reports a failed read, and notes whether it consumed the end. If it
 * has to wait, this puts back all that was read, and the machine will call the built-in again. */
bool stream_finish_input(Stream *stream, bool consumed_end);

/* Output. */

bool stream_write(Stream *stream, Text text);
bool stream_put(Stream *stream, int32_t character);
bool stream_put_byte(Stream *stream, int byte);
bool stream_flush(Stream *stream);
/* Straight to the file or the client, past the buffer and the limit. It records no error. */
bool stream_send(const Stream *stream, const char *bytes, size_t length);

/* For a signal handler that ends the process: writes out every buffer, and calls `then`, if there
 * is one. If it is patient and has cut into a write, it returns, and does all that after the write.
 * A call that cuts into another gives up the stream on which that one is stuck. */
void streams_rescue_output(Streams *streams, bool is_patient, void (*then)(void));

/* The column that output reaches when it starts at `column`. */
int64_t column_after(int64_t column, Text text);

#endif
