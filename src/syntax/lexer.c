/* lexer.c: the tokens of standard Prolog, and SWI-Prolog's additions unless the heap is strict.
 *
 * Outside quotes and comments, characters come through `peek` and `take`, which clean up pasted
 * text: what has no width is dropped, and curly quotes and dashes become ASCII, with a note.
 */
#include "syntax/lexer.h"
#include "number/number_text.h"
#include "number/rational.h"
#include "syntax/characters.h"
#include "term/errors.h"
#include <math.h>

enum { NO_CHARACTER = -2, LONGEST_LOOK = 32, EM_DASH = 0x2014 };

void lexer_begin(Lexer *lexer, Syntax *syntax, Stream *stream) {
    bool converts = syntax->conversions->are_applied && syntax->conversions->count > 0;
    *lexer = (Lexer){.syntax = syntax,
                     .heap = syntax->heap,
                     .stream = stream,
                     .text = {.memory = &syntax->heap->memory},
                     .notes = ATOM_NIL,
                     .plain_limit = converts ? 0 : 128};
}

static void set_token(Lexer *lexer, TokenKind kind, Term value) {
    if (lexer->token.kind != TOKEN_ERROR) { /* A token's first error is the one to report. */
        lexer->token.kind = kind;
        lexer->token.value = value;
    }
}

static void set_error(Lexer *lexer, const char *kind) {
    set_token(lexer, TOKEN_ERROR, atom_named(lexer->heap, kind));
}

static Term error_about(Lexer *lexer, const char *kind, int32_t character) {
    return BUILD(lexer->heap, kind, make_character(lexer->heap, character));
}

/* Characters. */

static int32_t peek_unusual(Lexer *lexer) {
    while (character_class(stream_peek(lexer->stream)) == CLASS_INVISIBLE)
        stream_get(lexer->stream);
    int32_t character = stream_peek(lexer->stream);
    if (lexer->syntax->conversions->are_applied)
        character = convert_character(lexer->syntax, character);
    return plain_equivalent(character);
}

static inline int32_t peek(Lexer *lexer) {
    int32_t character = stream_peek(lexer->stream);
    return LIKELY((uint32_t)character < lexer->plain_limit) ? character : peek_unusual(lexer);
}

static int32_t peek_ahead(Lexer *lexer, size_t distance) {
    for (size_t index = 0; index <= distance; index++)
        distance += character_class(stream_peek_ahead(lexer->stream, index)) == CLASS_INVISIBLE
                    && distance < LONGEST_LOOK;
    return plain_equivalent(stream_peek_ahead(lexer->stream, distance));
}

static void note_if_typographic(Lexer *lexer, int32_t character) {
    if (plain_equivalent(character) == character)
        return;
    StreamPosition after = lexer->stream->position;
    Term note =
        BUILD(lexer->heap, "note", make_small_integer(character), make_small_integer(after.line),
              make_small_integer(after.column), make_small_integer(after.offset - 1));
    Term cell = make_list_cell(lexer->heap, note, ATOM_NIL);
    *(lexer->last_note ? &arguments_of(lexer->last_note)[1] : &lexer->notes) = cell;
    lexer->last_note = cell;
}

/* Consumes the character that `peek` gave. */
static inline void take(Lexer *lexer) {
    int32_t character = stream_get(lexer->stream);
    if (UNLIKELY(character >= 128)) {
        while (character_class(character) == CLASS_INVISIBLE) /* `peek_ahead` looked past it. */
            character = stream_get(lexer->stream);
        note_if_typographic(lexer, character);
    }
}

static inline void add_to_text(Lexer *lexer, int32_t character) {
    Buffer *text = &lexer->text;
    if (LIKELY(character < 128 && text->length + 1 < text->capacity))
        text->bytes[text->length++] = (char)character;
    else
        buffer_add_character(text, character);
}

static inline void keep(Lexer *lexer, int32_t character) {
    take(lexer);
    add_to_text(lexer, character);
}

static bool take_if(Lexer *lexer, const char *word) {
    size_t length = strlen(word);
    for (size_t index = 0; index < length; index++)
        if (peek_ahead(lexer, index) != word[index])
            return false;
    while (length-- > 0)
        take(lexer);
    return true;
}

static Term text_as_atom(Lexer *lexer) { return make_atom(lexer->heap, buffer_text(&lexer->text)); }

/* Layout and comments. */

static inline int32_t take_from_comment(Lexer *lexer) {
    int32_t character = stream_get(lexer->stream);
    if (UNLIKELY(lexer->keeps_comments) && character != STREAM_END)
        buffer_add_character(&lexer->text, character);
    return character;
}

static void keep_comment(Lexer *lexer, int64_t start_byte) {
    Comment comment = {lexer->token.start, start_byte,
                       make_string(lexer->heap, buffer_text(&lexer->text))};
    ARRAY_PUSH(&lexer->heap->memory, lexer->comments, comment);
    lexer->text.length = 0;
}

static void skip_line(Stream *stream) {
    for (int32_t character = 0; !is_line_end(character) && character != STREAM_END;)
        character = stream_get(stream);
}

/* The lines after it that start with % belong to the same comment. */
static void keep_line_comment(Lexer *lexer) {
    Stream *stream = lexer->stream;
    int64_t start_byte = stream_byte_offset(stream);
    for (int32_t character; (character = stream_get(stream)) != STREAM_END;) {
        if (is_line_end(character) && stream_peek(stream) != '%')
            break;
        buffer_add_character(&lexer->text, character);
    }
    keep_comment(lexer, start_byte);
}

static bool skip_to_comment_end(Lexer *lexer, bool nests) {
    Stream *stream = lexer->stream;
    int64_t start_byte = stream_byte_offset(stream) - 2;
    lexer->text.length = 0;
    if (lexer->keeps_comments)
        buffer_add_name(&lexer->text, "/*");
    size_t depth = 1;
    for (int32_t character; depth > 0 && (character = take_from_comment(lexer)) != STREAM_END;) {
        if (character == '*' && stream_peek(stream) == '/')
            depth -= take_from_comment(lexer) == '/';
        else if (nests && character == '/' && stream_peek(stream) == '*')
            depth += take_from_comment(lexer) == '*';
    }
    if (depth == 0 && lexer->keeps_comments)
        keep_comment(lexer, start_byte);
    return depth == 0;
}

/* Comments nest in SWI-Prolog. If one then never ends, the text is for another Prolog. */
static bool skip_block_comment(Lexer *lexer) {
    Stream *stream = lexer->stream;
    int64_t byte_offset = stream_byte_offset(stream);
    StreamPosition position = stream->position;
    if (!lexer->heap->strict && !stream->flat_comments) {
        if (skip_to_comment_end(lexer, true))
            return true;
        if (!stream->repositionable || !stream_seek(stream, byte_offset, position))
            return false;
        stream->flat_comments = true;
    }
    return skip_to_comment_end(lexer, false);
}

/* Returns the first character of the token. */
static int32_t skip_layout(Lexer *lexer) {
    for (;; lexer->token.after_layout = true) {
        int32_t character = peek(lexer);
        if (character_class(character) == CLASS_LAYOUT) {
            stream_get(lexer->stream);
            continue;
        }
        lexer->token.start = lexer->stream->position;
        if (character == '%' && lexer->keeps_comments) {
            keep_line_comment(lexer);
        } else if (character == '%') {
            skip_line(lexer->stream);
        } else if (character != '/' || !take_if(lexer, "/*")) {
            return character;
        } else if (!skip_block_comment(lexer)) {
            set_error(lexer, "end_of_file_in_block_comment");
            return STREAM_END;
        }
    }
}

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
    else if (code > MAX_CHARACTER || (code >= 0xD800 && code <= 0xDFFF))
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
            add_to_text(lexer, character);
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
    Term list = ATOM_NIL, *tail = &list;
    for (const char *cursor = text.bytes; cursor < text.bytes + text.length;) {
        int32_t code = utf8_next(&cursor);
        Term element =
            meaning == QUOTES_CODES ? make_small_integer(code) : make_character(heap, code);
        *tail = make_list_cell(heap, element, ATOM_NIL);
        tail = &arguments_of(*tail)[1];
    }
    return list;
}

static void scan_quoted(Lexer *lexer, int32_t quote) {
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

static void scan_number(Lexer *lexer) {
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

/* Other tokens. */

/* Takes a whole word straight from the stream's buffer, if it is there and all in ASCII. */
static bool take_plain_word(Lexer *lexer, Text *word) {
    Stream *stream = lexer->stream;
    unsigned limit = stream->plain_limit < lexer->plain_limit ? 0 : lexer->plain_limit;
    for (size_t end = stream->next; end < stream->length; end++) {
        unsigned char byte = (unsigned char)stream->bytes[end];
        if (byte >= limit)
            break;
        if (ascii_classes[byte] > CLASS_MARK) {
            size_t length = end - stream->next;
            *word = (Text){stream->bytes + stream->next, length, length};
            stream->next = end;
            stream->position.offset += (int64_t)length;
            stream->position.column += (int64_t)length;
            return true;
        }
    }
    return false;
}

static void scan_word(Lexer *lexer, TokenKind kind) {
    Text word;
    if (!take_plain_word(lexer, &word)) {
        for (int32_t character; is_alphanumeric(character = peek(lexer));)
            keep(lexer, character);
        word = buffer_text(&lexer->text);
    }
    bool anonymous = word.length == 1 && word.bytes[0] == '_';
    set_token(lexer, kind, anonymous ? NO_TERM : make_atom(lexer->heap, word));
}

static void scan_symbols(Lexer *lexer) {
    int32_t next;
    if (UNLIKELY(stream_peek(lexer->stream) == EM_DASH) && peek_ahead(lexer, 1) == '>')
        add_to_text(lexer, '-'); /* Word processors make one long dash of the two in -->. */
    while (character_class(next = peek(lexer)) == CLASS_SYMBOL)
        keep(lexer, next);
    if (lexer->text.length == 1 && lexer->text.bytes[0] == '.'
        && (character_class(next) == CLASS_LAYOUT || next == '%' || next == STREAM_END))
        set_token(lexer, TOKEN_FULL_STOP, NO_TERM);
    else
        set_token(lexer, TOKEN_NAME, text_as_atom(lexer));
}

static void scan_punctuation(Lexer *lexer, int32_t character) {
    switch (character) {
    case '(': set_token(lexer, TOKEN_OPEN, NO_TERM); break;
    case ')': set_token(lexer, TOKEN_CLOSE, NO_TERM); break;
    case '[': set_token(lexer, TOKEN_OPEN_LIST, NO_TERM); break;
    case ']': set_token(lexer, TOKEN_CLOSE_LIST, NO_TERM); break;
    case '{': set_token(lexer, TOKEN_OPEN_CURLY, NO_TERM); break;
    case '}': set_token(lexer, TOKEN_CLOSE_CURLY, NO_TERM); break;
    case ',': set_token(lexer, TOKEN_COMMA, ATOM_COMMA); break;
    case '|': set_token(lexer, TOKEN_BAR, ATOM_BAR); break;
    default: scan_quoted(lexer, character); return;
    }
    take(lexer);
}

void next_token(Lexer *lexer) {
    if (UNLIKELY(lexer->has_following)) {
        lexer->has_following = false;
        lexer->token = lexer->following;
        lexer->previous_end = lexer->token_end;
        return;
    }
    lexer->previous_end = lexer->stream->position.offset;
    lexer->token.kind = TOKEN_NAME; /* Anything but an error. */
    lexer->token.after_layout = lexer->token.quoted = false;
    lexer->text.length = 0;
    int32_t character = skip_layout(lexer);
    lexer->token.start_byte = stream_byte_offset(lexer->stream);
    switch (character_class(character)) {
    case CLASS_LOWER: scan_word(lexer, TOKEN_NAME); break;
    case CLASS_UPPER:
        scan_word(lexer, lexer->syntax->needs_variable_prefix && character != '_' ? TOKEN_NAME
                                                                                  : TOKEN_VARIABLE);
        break;
    case CLASS_DIGIT: scan_number(lexer); break;
    case CLASS_SYMBOL: scan_symbols(lexer); break;
    case CLASS_PUNCTUATION: scan_punctuation(lexer, character); break;
    case CLASS_SOLO:
        take(lexer);
        set_token(lexer, TOKEN_NAME, make_character(lexer->heap, character));
        break;
    default:
        if (character == STREAM_END) {
            set_token(lexer, TOKEN_END_OF_FILE, NO_TERM);
        } else if (character_has(character, IS_DECIMAL)) { /* Of another script. */
            scan_word(lexer, TOKEN_NAME);
        } else {
            take(lexer);
            set_error(lexer, "illegal_character");
        }
    }
}

const Token *following_token(Lexer *lexer) {
    if (!lexer->has_following) {
        Token token = lexer->token;
        int64_t previous_end = lexer->previous_end;
        next_token(lexer);
        lexer->following = lexer->token;
        lexer->token_end = lexer->previous_end;
        lexer->token = token;
        lexer->previous_end = previous_end;
        lexer->has_following = true;
    }
    return &lexer->following;
}

bool lexer_sees_arguments(Lexer *lexer) {
    return lexer->has_following
               ? lexer->following.kind == TOKEN_OPEN && !lexer->following.after_layout
               : peek(lexer) == '(';
}

bool following_sees_arguments(Lexer *lexer) { return peek(lexer) == '('; }

/* Errors. */

/* An error on the line where a long quote ends shows that it was closed by the opening quote of
 * some later text. Blame it, and read again what it swallowed. */
static Term blame_long_quote(Lexer *lexer, Term kind) {
    LongQuote suspect = lexer->long_quote;
    if (!suspect.quote || lexer->token.start.line > suspect.last_line || lexer->heap->strict
        || !lexer->stream->repositionable
        || !stream_seek(lexer->stream, suspect.byte_offset, suspect.start))
        return kind;
    lexer->has_following = false;
    next_token(lexer);
    bool closed = suspect.last_line != INT64_MAX;
    return error_about(lexer, closed ? "end_of_line_in_quoted" : "end_of_file_in_quoted",
                       suspect.quote);
}

bool lexer_fail(Lexer *lexer, Term kind) {
    Heap *heap = lexer->heap;
    lexer->skipping = true;
    kind = blame_long_quote(lexer, kind);
    StreamPosition place = lexer->fault = lexer->token.start;
    lexer->fault_byte = lexer->token.start_byte;
    while (lexer->token.kind != TOKEN_FULL_STOP && lexer->token.kind != TOKEN_END_OF_FILE
           && !lexer->swallowed_stop)
        next_token(lexer);
    Term context = BUILD(heap, "position", make_small_integer(place.line),
                         make_small_integer(place.column + 1), make_small_integer(place.offset));
    return raise_error_in_context(heap, BUILD(heap, "syntax_error", kind), context);
}
