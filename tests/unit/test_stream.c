/* test_stream.c: decoding, positions, the table of streams, and failed writes. */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"
#include "term/errors.h"
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define BYTES(literal) literal, sizeof(literal) - 1

/* The file has no name by the time this returns, so a failing test leaves nothing behind. */
static Stream *source_with(const char *bytes, size_t length) {
    char path[] = "/tmp/hornlet-test-XXXXXX";
    int descriptor = mkstemp(path);
    ck_assert_int_eq(write(descriptor, bytes, length), (ssize_t)length);
    close(descriptor);
    Stream *stream = stream_open_source(&machine->streams, path, ATOM_NIL);
    unlink(path);
    ck_assert_ptr_nonnull(stream);
    return stream;
}

static const char *decoded(const char *bytes, size_t length) {
    Stream *stream = source_with(bytes, length);
    Buffer text = {.memory = &heap->memory};
    for (int32_t character; (character = stream_get(stream)) != STREAM_END;)
        buffer_add_character(&text, character);
    return buffer_text(&text).bytes;
}

START_TEST(a_byte_order_mark_selects_the_encoding) {
    ck_assert_str_eq(decoded(BYTES("\xEF\xBB\xBFh\xC3\xA9")), "hé");
    ck_assert_str_eq(decoded(BYTES("\xFF\xFEh\0\xE9\0\x3D\xD8\x00\xDE")), "hé😀");
    ck_assert_str_eq(decoded(BYTES("\xFE\xFF\0h\0\xE9\xD8\x3D\xDE\x00")), "hé😀");
}
END_TEST

START_TEST(utf16_is_recognised_without_a_mark) {
    ck_assert_str_eq(decoded(BYTES("h\0i\0")), "hi");
    ck_assert_str_eq(decoded(BYTES("\0h\0i")), "hi");
}
END_TEST

START_TEST(broken_utf16_gives_replacement_characters) {
    ck_assert_str_eq(decoded(BYTES("\xFF\xFE\x3D\xD8h\0\x00\xDEi")), "\uFFFDh\uFFFD\uFFFD");
}
END_TEST

START_TEST(bytes_that_are_not_utf8_are_windows_1252) {
    ck_assert_str_eq(decoded(BYTES("caf\xE9 \x93x\x94 \xC3")), "café “x” Ã");
    ck_assert_str_eq(decoded(BYTES("\xE0\x80\xAF")), "à€¯");      /* Overlong. */
    ck_assert_str_eq(decoded(BYTES("\xED\xA1\xBF")), "í¡¿");      /* A surrogate. */
    ck_assert_str_eq(decoded(BYTES("\xF4\xA1\xA1\xA1")), "ô¡¡¡"); /* Beyond Unicode. */
}
END_TEST

START_TEST(every_line_end_in_a_source_is_one_newline) {
    ck_assert_str_eq(decoded(BYTES("a\r\nb\rc\n\r\r\nd\r")), "a\nb\nc\n\n\nd\n");
    ck_assert_str_eq(decoded(BYTES("\xFF\xFEx\0\r\0\n\0y\0")), "x\ny");
}
END_TEST

START_TEST(characters_may_straddle_a_refill) {
    enum { COUNT = 50000 };
    Buffer bytes = {.memory = &heap->memory}, expected = {.memory = &heap->memory};
    for (int index = 0; index < COUNT; index++) {
        buffer_add_name(&bytes, "€\r\n");
        buffer_add_name(&expected, "€\n");
    }
    ck_assert(strcmp(decoded(bytes.bytes, bytes.length), buffer_text(&expected).bytes) == 0);
}
END_TEST

START_TEST(looking_ahead_consumes_nothing) {
    Stream *stream = source_with(BYTES("é\r\nz"));
    ck_assert_int_eq(stream_peek_ahead(stream, 2), 'z');
    ck_assert_int_eq(stream_peek_ahead(stream, 3), STREAM_END);
    ck_assert_int_eq(stream_get(stream), 0xE9);
    ck_assert_int_eq(stream->position.column, 1);
    ck_assert_int_eq(stream_get(stream), '\n');
    ck_assert_int_eq(stream->position.offset, 2);
    ck_assert_int_eq(stream->position.line, 2);
    ck_assert_int_eq(stream->position.column, 0);
    ck_assert_int_eq(stream_byte_offset(stream), 4);
}
END_TEST

/* The writing end stays open, so one read too many would hang. */
START_TEST(a_pipe_is_read_no_further_than_asked) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(write(ends[1], BYTES("é.\n")), 4);
    Stream *stream = machine->streams.user_input;
    stream->file = fdopen(ends[0], "rb");
    ck_assert_int_eq(stream_peek_ahead(stream, 2), '\n');
    ck_assert_int_eq(stream_get(stream), 0xE9);
    ck_assert_int_eq(stream_get(stream), '.');
    ck_assert_int_eq(stream_get(stream), '\n');
    fclose(stream->file);
    close(ends[1]);
}
END_TEST

START_TEST(output_columns_count_characters_and_tab_stops) {
    Stream *stream = stream_open_memory(&machine->streams);
    ck_assert(stream_write(stream, text_from_name("one\né\tx")));
    ck_assert_int_eq(stream->position.line, 2);
    ck_assert_int_eq(stream->position.column, 9);
    ck_assert_int_eq(compare_text(stream_contents(stream), text_from_name("one\né\tx")), 0);
}
END_TEST

START_TEST(closing_forgets_the_number_and_the_alias) {
    Streams *streams = &machine->streams;
    Stream *stream = streams->output = stream_open_memory(streams);
    int64_t number = stream->number;
    stream_set_alias(stream, ATOM_TRUE);
    stream_set_alias(stream, atom_named(heap, "user_error"));
    ck_assert_ptr_eq(streams_find_alias(streams, ATOM_TRUE), stream);
    ck_assert(stream_close(stream));
    ck_assert_int_ne(stream_open_memory(streams)->number, number);
    ck_assert_ptr_null(streams_find_number(streams, number));
    ck_assert_ptr_null(streams_find_alias(streams, ATOM_TRUE));
    ck_assert_ptr_eq(streams->output, &streams->standard[1]);
    ck_assert_ptr_eq(streams->user_error, &streams->standard[2]);
}
END_TEST

START_TEST(a_memory_stream_stays_within_the_budget) {
    jmp_buf escape;
    Stream *stream = stream_open_memory(&machine->streams);
    size_t before = heap->memory.scratch_bytes;
    heap->memory.limit = 1 << 20;
    heap->memory.escape = &escape;
    if (setjmp(escape) == 0) {
        for (int count = 0; count < 4 << 20; count++)
            stream_put(stream, 'x');
        ck_abort_msg("the stream outgrew the budget");
    }
    ck_assert(stream_close(stream));
    ck_assert_uint_lt(heap->memory.scratch_bytes, before);
}
END_TEST

START_TEST(output_to_a_closed_pipe_is_an_error_and_is_remembered) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    close(ends[0]);
    signal(SIGPIPE, SIG_IGN);
    Stream *stream = machine->streams.user_output;
    stream->file = fdopen(ends[1], "wb");
    ck_assert(stream_put(stream, 'x'));
    ck_assert(!stream_flush(stream));
    ck_assert(is_compound_named(heap, heap->error, "io_error", 2));
    ck_assert(!streams_flush_all(&machine->streams));
    fclose(stream->file);
}
END_TEST

Suite *test_suite(void) {
    return SUITE("stream", a_byte_order_mark_selects_the_encoding,
                 utf16_is_recognised_without_a_mark, broken_utf16_gives_replacement_characters,
                 bytes_that_are_not_utf8_are_windows_1252,
                 every_line_end_in_a_source_is_one_newline, characters_may_straddle_a_refill,
                 looking_ahead_consumes_nothing, a_pipe_is_read_no_further_than_asked,
                 output_columns_count_characters_and_tab_stops,
                 closing_forgets_the_number_and_the_alias, a_memory_stream_stays_within_the_budget,
                 output_to_a_closed_pipe_is_an_error_and_is_remembered);
}
