/* test_syntax.c: the reader and the writer, through their C interfaces. */
#include "harness.h"
#include "syntax/characters.h"
#include "syntax/reader.h"
#include "syntax/writer.h"
#include "term/errors.h"
#include "term/unify.h"

static const char *written(Syntax *syntax, Term term, WriteOptions options) {
    Buffer buffer = {.memory = &syntax->heap->memory};
    write_to_buffer(syntax, &buffer, term, options);
    return buffer_text(&buffer).bytes;
}

static const char *take_error(Syntax *syntax) {
    Heap *owner = syntax->heap;
    Term report = BUILD(owner, "at", argument_of(owner->error, 0), owner->error_context);
    clear_error(owner);
    return written(syntax, report, WRITE_QUOTED);
}

/* The term that a text is read as, written again; or the syntax error. */
static const char *rewritten(Syntax *syntax, const char *text, WriteOptions options) {
    Reading reading = {0};
    return read_from_text(syntax, text_from_name(text), &reading)
               ? written(syntax, reading.term, options)
               : take_error(syntax);
}

static const char *next_clause(Stream *stream) {
    Reading reading = {0};
    return read_from_stream(&machine->syntaxes.user, stream, &reading)
               ? written(&machine->syntaxes.user, reading.term, WRITE_CANONICAL)
               : take_error(&machine->syntaxes.user);
}

static Stream *stream_of(const char *text) {
    return stream_open_text(&machine->streams, text_from_name(text));
}

START_TEST(reading_stops_right_after_the_full_stop) {
    Stream *stream = stream_of("first(X, Y, X). ; rest");
    ck_assert_str_eq(next_clause(stream), "first(A,_,A)");
    ck_assert_int_eq(stream_get(stream), ' ');
    ck_assert_int_eq(stream_get(stream), ';');
}
END_TEST

START_TEST(an_error_is_placed_in_characters_and_costs_one_clause) {
    Stream *stream = stream_of("a.\n\xC3\xA9(b c, 'x. y').\nd.");
    ck_assert_str_eq(next_clause(stream), "a");
    ck_assert_str_eq(next_clause(stream), "at(operator_expected,position(2,5,7))");
    ck_assert_str_eq(next_clause(stream), "d");
    ck_assert_str_eq(next_clause(stream), "end_of_file");
}
END_TEST

START_TEST(a_quote_that_never_closes_spares_later_clauses) {
    Stream *stream = stream_of("p(\"one).\np(2).\n");
    ck_assert_str_eq(next_clause(stream), "at(end_of_file_in_quoted('\"'),position(1,3,2))");
    ck_assert_str_eq(next_clause(stream), "p(2)");
}
END_TEST

START_TEST(a_quote_closed_by_a_later_clause_is_blamed) {
    Stream *stream = stream_of("p('one).\np(2).\np('three').\n");
    ck_assert_str_eq(next_clause(stream), "at(end_of_line_in_quoted('\\''),position(1,3,2))");
    ck_assert_str_eq(next_clause(stream), "p(2)");
    ck_assert_str_eq(next_clause(stream), "p(three)");
}
END_TEST

START_TEST(a_quote_meant_to_span_lines_is_not_blamed) {
    Stream *stream = stream_of("p :- q('one.\ntwo'),\nr s.\nt.");
    ck_assert_str_eq(next_clause(stream), "at(operator_expected,position(3,3,22))");
    ck_assert_str_eq(next_clause(stream), "t");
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

START_TEST(terms_a_million_deep_are_read_and_written) {
    enum { DEPTH = 1000000 };
    const char *shapes[][2] = {{"f(", ")"}, {"[", "]"}, {"{", "}"}, {"a^", ""}, {"", "+a"}};
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        Buffer source = {.memory = &heap->memory};
        for (int step = 0; step <= 2 * DEPTH; step++)
            buffer_add_name(&source, step == DEPTH ? "z" : shapes[shape][step > DEPTH]);
        const char *text = buffer_text(&source).bytes;
        ck_assert(strcmp(rewritten(&machine->syntaxes.user, text, WRITE_QUOTED), text) == 0);
        scratch_release_all(&heap->memory);
    }
}
END_TEST

START_TEST(each_cycle_is_written_once) {
    Term tail = make_variable(heap), list = make_list_cell(heap, ATOM_TRUE, tail);
    ck_assert(unify(heap, tail, list));
    ck_assert_str_eq(written(&machine->syntaxes.user, BUILD(heap, "f", list, list), WRITE_QUOTED),
                     "@(f(S_1,S_1),[S_1=[true|S_1]])");
}
END_TEST

START_TEST(strict_mode_has_none_of_the_extensions) {
    Machine *strict = machine_create(true);
    const char *refused[] = {"g()", "g(x:-y)", "\\ + \\", "12_345", "8'17", "2e3", "'\\s'", "`x`"};
    for (size_t index = 0; index < COUNT_OF(refused); index++) {
        ck_assert(
            strncmp(rewritten(&machine->syntaxes.user, refused[index], WRITE_PLAIN), "at(", 3));
        ck_assert(
            !strncmp(rewritten(&strict->syntaxes.user, refused[index], WRITE_PLAIN), "at(", 3));
    }
    ck_assert_str_eq(rewritten(&strict->syntaxes.user, "g(- 7, -(7), \"A\")", WRITE_QUOTED),
                     "g(-7,- (7),[65])");
    machine_destroy(strict);
}
END_TEST

START_TEST(the_operator_table_grows) {
    for (int32_t index = 0; index < 1000; index++)
        define_operator(&machine->syntaxes.user, make_character(heap, 0x4E00 + index), index + 1,
                        XFY);
    for (int32_t index = 0; index < 1000; index++) {
        Term name = make_character(heap, 0x4E00 + index);
        ck_assert_int_eq(find_operators(&machine->syntaxes.user, name).as[INFIX].priority,
                         index + 1);
    }
    ck_assert_int_eq(find_operators(&machine->syntaxes.user, ATOM_IS).as[INFIX].priority, 700);
}
END_TEST

START_TEST(case_mappings_undo_each_other) {
    for (int32_t capital = 0; capital < 0x20000; capital++)
        if (to_lowercase(capital) != capital && to_uppercase(to_lowercase(capital)) != capital)
            ck_abort_msg("U+%04X", (unsigned)capital);
    ck_assert_int_eq(to_lowercase(0x416), 0x436);
    ck_assert_int_eq(character_class(0x416), CLASS_UPPER);
    ck_assert_int_eq(character_class(0x65E5), CLASS_LOWER);
    ck_assert_int_eq(character_class(0x2200), CLASS_SYMBOL);
}
END_TEST

Suite *test_suite(void) {
    return SUITE("syntax", reading_stops_right_after_the_full_stop,
                 an_error_is_placed_in_characters_and_costs_one_clause,
                 a_quote_that_never_closes_spares_later_clauses,
                 a_quote_closed_by_a_later_clause_is_blamed,
                 a_quote_meant_to_span_lines_is_not_blamed, typography_is_read_as_ascii_and_noted,
                 a_number_is_all_of_its_text, terms_a_million_deep_are_read_and_written,
                 each_cycle_is_written_once, strict_mode_has_none_of_the_extensions,
                 the_operator_table_grows, case_mappings_undo_each_other);
}
