/* test_internals.c: the only tests that use internal headers. Each checks what neither hornlet.h
 * nor a program can reach: look-ahead, scratch memory, the reader's notes, the raw tables. */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"
#include "machine/machine.h"
#include "syntax/characters.h"
#include "syntax/reader.h"
#include "syntax/writer.h"
#include "term/errors.h"
#include <stdlib.h>
#include <unistd.h>

static Machine *machine;
static Heap *heap;

void set_up(void) {
    machine = machine_create(false);
    ck_assert_ptr_nonnull(machine);
    heap = &machine->heap;
}

void tear_down(void) { machine_destroy(machine); }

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

static const char *written(Syntax *syntax, Term term, WriteOptions options) {
    Buffer buffer = {.memory = &syntax->heap->memory};
    write_to_buffer(syntax, &buffer, term, options);
    return buffer_text(&buffer).bytes;
}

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

START_TEST(typography_is_read_as_ascii_and_noted) {
    Reading reading = {0};
    Text text = text_from_name("f(\u2018it\u2019s\u2019,\u00A0\u22122, a\u200Bb, '\u2013')");
    ck_assert(read_from_text(&machine->syntaxes.user, text, &reading));
    ck_assert_str_eq(written(&machine->syntaxes.user, reading.term, WRITE_PLAIN),
                     "f(it\u2019s,-2,ab,\u2013)");
    ck_assert_str_eq(written(&machine->syntaxes.user, reading.notes, WRITE_PLAIN),
                     "[note(8216,1,3,2),note(8722,1,11,10)]");
}
END_TEST

START_TEST(a_number_is_all_of_its_text) {
    Syntax *syntax = &machine->syntaxes.user;
    ck_assert(parse_number(syntax, text_from_name(" -0x1f")) == make_small_integer(-31));
    ck_assert(parse_number(syntax, text_from_name("+7")) == make_small_integer(7));
    const char *refused[] = {"", "-", "- 1", "1 ", "1.", "1a", "--1", "'-'1", "0'", "1e999"};
    for (size_t index = 0; index < COUNT_OF(refused); index++)
        ck_assert_msg(!parse_number(syntax, text_from_name(refused[index])), "%s", refused[index]);
    ck_assert(!error_is_pending(heap));
}
END_TEST

START_TEST(case_mappings_undo_each_other) {
    /* These capitals share their small letter with another, or it has no capital of its own. */
    const int32_t one_way[] = {0x130, 0x1C5,  0x1C8,  0x1CB,  0x1F2,
                               0x3F4, 0x1E9E, 0x2126, 0x212A, 0x212B};
    size_t found = 0;
    for (int32_t capital = 0; capital < 0x20000; capital++)
        if (to_lowercase(capital) != capital && to_uppercase(to_lowercase(capital)) != capital)
            ck_assert_msg(found < COUNT_OF(one_way) && one_way[found++] == capital, "U+%04X",
                          (unsigned)capital);
    ck_assert_uint_eq(found, COUNT_OF(one_way));
    ck_assert_int_eq(to_lowercase(0x416), 0x436);
    ck_assert_int_eq(character_class(0x416), CLASS_UPPER);
    ck_assert_int_eq(character_class(0x65E5), CLASS_LOWER);
    ck_assert_int_eq(character_class(0x2200), CLASS_SYMBOL);
}
END_TEST

Suite *test_suite(void) {
    return SUITE("internals", looking_ahead_consumes_nothing,
                 a_memory_stream_stays_within_the_budget, typography_is_read_as_ascii_and_noted,
                 a_number_is_all_of_its_text, case_mappings_undo_each_other);
}
