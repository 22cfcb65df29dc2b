/* lexer.c: the tokens of standard Prolog, and SWI-Prolog's additions unless the heap is strict.
 *
 * Here are layout, comments, names and punctuation. Numbers and quoted text are in literals.c.
 */
#include "syntax/lexer.h"
#include "syntax/literals.h"
#include "syntax/scanning.h"

enum { EM_DASH = 0x2014 };

void lexer_begin(Lexer *lexer, Syntax *syntax, Stream *stream) {
    bool converts = syntax->conversions->are_applied && syntax->conversions->count > 0;
    *lexer = (Lexer){.syntax = syntax,
                     .heap = syntax->heap,
                     .stream = stream,
                     .text = {.memory = &syntax->heap->memory},
                     .notes = ATOM_NIL,
                     .plain_limit = converts ? 0 : 128};
}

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
        buffer_add_character(&lexer->text,
                             '-'); /* Word processors make one long dash of the two in -->. */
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
