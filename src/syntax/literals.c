/* literals.c: quoted text and numbers, which share their escapes through the form 0'c. */
#include "syntax/literals.h"
#include "number/number_text.h"
#include "number/rational.h"
#include "syntax/scanning.h"
#include <math.h>

enum { NO_CHARACTER = -2 };

/* Quoted text. */

/* Reads exactly `count` digits, or with a count of 0 as many as there are and a backslash. */
static int32_t scan_character_code(Lexer *lexer, unsigned radix, size_t count) {
    Stream *stream = lexer->stream;
    int32_t code = 0;
    size_t seen = 0;
    for (; (count == 0 || seen < count) && digit_value(stream_peek(stream)) < radix; seen++) {
        int32_t digit = (int32_t)digit_value(stream_get(stream));
        code = code > MAX_CHARACTER ? code : code * (int32_t)radix + digit;
    }
    bool closed = count == 0 && stream_peek(stream) == '\\' && stream_get(stream) == '\\';
    if (seen < count)
        set_error(lexer, "Illegal \\u or \\U sequence");
    else if (seen == 0)
        set_token(lexer, TOKEN_ERROR, error_about(lexer, "undefined_char_escape", 'x'));
    else if (code > MAX_CHARACTER || is_surrogate(code))
        set_error(lexer, "Illegal character code");
    else if (lexer->heap->strict && !closed)
        set_error(lexer, "unterminated_char_escape");
    else
        return code;
    return NO_CHARACTER;
}

/* After a backslash: the character that the sequence stands for, if any. */
static int32_t scan_escape(Lexer *lexer) {
    static const char letters[] = "abfnrtv\\'\"`", meanings[] = "\a\b\f\n\r\t\v\\'\"`";
    Stream *stream = lexer->stream;
    if (digit_value(stream_peek(stream)) < 8)
        return scan_character_code(lexer, 8, 0);
    int32_t character = stream_get(stream);
    if (character == '\r' && stream_peek(stream) == '\n')
        character = stream_get(stream);
    const char *letter = character > 0 && character < 128 ? strchr(letters, character) : NULL;
    if (letter)
        return meanings[letter - letters];
    if (character == 'x')
        return scan_character_code(lexer, 16, 0);
    if (character == STREAM_END || (character == '\n' && lexer->heap->strict))
        return NO_CHARACTER;
    switch (lexer->heap->strict ? 0 : character) {
    case 'e': return 27;
    case 's': return ' ';
    case 'u': return scan_character_code(lexer, 16, 4);
    case 'U': return scan_character_code(lexer, 16, 8);
    case 'c':
    case '\n':
        while (character_class(stream_peek(stream)) == CLASS_LAYOUT
               && (character == 'c' || stream_peek(stream) != '\n'))
            stream_get(stream);
        break;
    default: set_token(lexer, TOKEN_ERROR, error_about(lexer, "undefined_char_escape", character));
    }
    return NO_CHARACTER;
}

/* Text that a curly quote opens ends at any quote of that kind, but not at the one in "it's". */
static bool ends_curly_quote(Lexer *lexer, int32_t character, int32_t quote) {
    return plain_equivalent(character) == quote
           && !(quote == '\'' && is_alphanumeric(stream_peek(lexer->stream)));
}

/* A quote that is open at the end of its line has swallowed any full stop that ended the line. */
static void abandon_quote(Lexer *lexer, int32_t quote) {
    const Buffer *text = &lexer->text;
    size_t length = text->length;
    while (length > 0 && character_class(text->bytes[length - 1]) == CLASS_LAYOUT)
        length--;
    set_token(lexer, TOKEN_ERROR, error_about(lexer, "end_of_line_in_quoted", quote));
    lexer->swallowed_stop = length > 0 && text->bytes[length - 1] == '.';
}

static void scan_quoted_text(Lexer *lexer, int32_t quote) {
    Stream *stream = lexer->stream;
    LongQuote opening = {quote, stream->position, stream_byte_offset(stream), INT64_MAX};
    bool curly = plain_equivalent(stream_peek(stream)) != stream_peek(stream);
    take(lexer);
    for (;;) {
        int32_t character = stream_get(stream);
        if ((character == quote || (curly && plain_equivalent(character) == quote))
            && stream_peek(stream) == character) {
            stream_get(stream);
            character = quote;
        } else if (character == quote || (curly && ends_curly_quote(lexer, character, quote))) {
            opening.last_line = stream->position.line;
            break;
        } else if (character == STREAM_END) {
            set_token(lexer, TOKEN_ERROR, error_about(lexer, "end_of_file_in_quoted", quote));
            break;
        } else if (character == '\n' && (lexer->skipping || lexer->heap->strict)) {
            abandon_quote(lexer, quote);
            return;
        } else if (character == '\\' && !lexer->syntax->ignores_escapes) {
            character = scan_escape(lexer);
        } else if (character < ' ' && lexer->heap->strict) {
            set_error(lexer, "illegal_character");
        }
        if (character != NO_CHARACTER)
            buffer_add_character(&lexer->text, character);
    }
    if (stream->position.line > opening.start.line && !lexer->long_quote.quote
        && memchr(buffer_text(&lexer->text).bytes, '\n', lexer->text.length))
        lexer->long_quote = opening;
}

static Term text_as(Lexer *lexer, QuotesMeaning meaning) {
    Heap *heap = lexer->heap;
    Text text = buffer_text(&lexer->text);
    if (meaning == QUOTES_ATOM || meaning == QUOTES_STRING)
        return meaning == QUOTES_ATOM ? make_atom(heap, text) : make_string(heap, text);
    return make_text_list(heap, text, meaning == QUOTES_CHARS, ATOM_NIL);
}

void scan_quoted(Lexer *lexer, int32_t quote) {
    scan_quoted_text(lexer, quote);
    lexer->token.quoted = true;
    if (lexer->token.kind == TOKEN_ERROR)
        return;
    if (quote == '\'')
        set_token(lexer, TOKEN_NAME, text_as_atom(lexer));
    else if (quote == '"')
        set_token(lexer, TOKEN_TEXT, text_as(lexer, lexer->syntax->double_quotes));
    else if (lexer->heap->strict)
        set_error(lexer, "back_quoted_string");
    else
        set_token(lexer, TOKEN_TEXT, text_as(lexer, lexer->syntax->back_quotes));
}

/* Numbers. */

/* The length of the gap before a further group of digits, as in 1_000_000 or 1 000 000. */
static size_t digit_group_gap(Lexer *lexer, int32_t character, unsigned radix) {
    if (character == '_') {
        size_t gap = character_class(peek_ahead(lexer, 1)) == CLASS_LAYOUT ? 2 : 1;
        return digit_value(peek_ahead(lexer, gap)) < radix ? gap : 0;
    }
    size_t digits = 0; /* Exactly three after a space, so that [1 2 3] is an error. */
    while (character == ' ' && digits < 4 && digit_value(peek_ahead(lexer, 1 + digits)) < 10)
        digits++;
    return digits == 3 && radix == 10;
}

static void scan_digits(Lexer *lexer, unsigned radix, bool in_groups) {
    for (;;) {
        int32_t character;
        while (digit_value(character = peek(lexer)) < radix)
            keep(lexer, character);
        size_t gap = in_groups ? digit_group_gap(lexer, character, radix) : 0;
        if (gap == 0)
            return;
        while (gap-- > 0)
            take(lexer);
    }
}

static Term text_as_integer(Lexer *lexer, unsigned radix) {
    return integer_from_digits(lexer->heap, lexer->text.bytes, lexer->text.length, radix);
}

/* At the quote of 0'c. False if it turns out to open an atom instead, as the standard allows. */
static bool scan_character_literal(Lexer *lexer) {
    bool strict = lexer->heap->strict;
    int32_t first = stream_peek_ahead(lexer->stream, 1);
    int32_t second = first == '\'' || first == '\\' ? peek_ahead(lexer, 2) : NO_CHARACTER;
    if (strict && ((first == '\'' && second != '\'') || (first == '\\' && second == '\n')))
        return false;
    take(lexer);
    int32_t code = stream_get(lexer->stream);
    if (first == '\\' && !lexer->syntax->ignores_escapes)
        code = scan_escape(lexer);
    else if (first == '\'' && second == '\'')
        take(lexer);
    if (code < 0 || (strict && first < ' '))
        set_error(lexer, "illegal_number");
    set_token(lexer, TOKEN_NUMBER, make_small_integer(code));
    return true;
}

/* The radix that the digits so far and the character after them announce, as in 0x or 16'. */
static unsigned announced_radix(Lexer *lexer, int32_t mark) {
    const char *digits = lexer->text.bytes;
    if (lexer->text.length == 1 && digits[0] == '0')
        return mark == 'x' ? 16 : mark == 'o' ? 8 : mark == 'b' ? 2 : 0;
    if (mark != '\'' || lexer->text.length > 2 || lexer->heap->strict)
        return 0;
    int64_t radix = small_integer_value(text_as_integer(lexer, 10));
    return radix >= 2 && radix <= MAX_RADIX ? (unsigned)radix : 0;
}

static bool scan_exponent(Lexer *lexer) {
    if (peek(lexer) != 'e' && peek(lexer) != 'E')
        return false;
    size_t length = peek_ahead(lexer, 1) == '+' || peek_ahead(lexer, 1) == '-' ? 2 : 1;
    if (digit_value(peek_ahead(lexer, length)) >= 10)
        return false;
    while (length-- > 0)
        keep(lexer, peek(lexer));
    scan_digits(lexer, 10, false);
    return true;
}

static void finish_float(Lexer *lexer) {
    double value = float_from_text(lexer->text.bytes, lexer->text.length);
    if (isinf(value))
        set_error(lexer, "float_overflow");
    else if (!lexer->heap->strict && value == 1.0 && take_if(lexer, "Inf"))
        value = INFINITY;
    else if (!lexer->heap->strict && value > 1.0 && value < 2.0 && take_if(lexer, "NaN"))
        value = NAN;
    set_token(lexer, TOKEN_NUMBER, make_float(lexer->heap, value));
}

/* After the 1 of 1r3. A program that has made an operator of r3 gets its operator. */
static bool sees_denominator(Lexer *lexer, int32_t mark) {
    if (mark != 'r' && (mark != '/' || !lexer->syntax->has_natural_rationals))
        return false;
    if (lexer->heap->strict || digit_value(peek_ahead(lexer, 1)) >= 10)
        return false;
    Buffer word = {.memory = &lexer->heap->memory};
    for (size_t index = 0; index < LONGEST_LOOK && is_alphanumeric(peek_ahead(lexer, index));
         index++)
        buffer_add_character(&word, peek_ahead(lexer, index));
    return mark == '/'
           || !is_operator(
               find_operators(lexer->syntax, make_atom(lexer->heap, buffer_text(&word))));
}

static void finish_rational(Lexer *lexer) {
    Term numerator = text_as_integer(lexer, 10);
    take(lexer);
    lexer->text.length = 0;
    scan_digits(lexer, 10, true);
    Term denominator = text_as_integer(lexer, 10);
    if (integer_is_zero(denominator))
        set_error(lexer, "illegal_number");
    else
        set_token(lexer, TOKEN_NUMBER, rational_divide(lexer->heap, numerator, denominator));
}

void scan_number(Lexer *lexer) {
    bool strict = lexer->heap->strict;
    scan_digits(lexer, 10, !strict);
    int32_t next = peek(lexer);
    if (next == '\'' && lexer->text.length == 1 && lexer->text.bytes[0] == '0'
        && scan_character_literal(lexer))
        return;
    unsigned radix = announced_radix(lexer, next);
    if (radix && digit_value(peek_ahead(lexer, 1)) < radix) {
        take(lexer);
        lexer->text.length = 0;
        scan_digits(lexer, radix, !strict);
        set_token(lexer, TOKEN_NUMBER, text_as_integer(lexer, radix));
    } else if (next == '.' && digit_value(peek_ahead(lexer, 1)) < 10) {
        keep(lexer, '.');
        scan_digits(lexer, 10, false);
        scan_exponent(lexer);
        finish_float(lexer);
    } else if (!strict && scan_exponent(lexer)) {
        finish_float(lexer);
    } else if (sees_denominator(lexer, next)) {
        finish_rational(lexer);
    } else {
        set_token(lexer, TOKEN_NUMBER, text_as_integer(lexer, 10));
    }
}
