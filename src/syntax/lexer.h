/* lexer.h: cutting a stream into tokens, for the parser.
 *
 * The lexer holds one token. It only peeks at the characters after it, so once it holds a full
 * stop, the rest of the stream is untouched. Rarely, the parser asks for the next token early.
 */
#ifndef HORNLET_LEXER_H
#define HORNLET_LEXER_H

#include "stream/stream.h"
#include "syntax/syntax.h"

/* Those up to TOKEN_OPEN_CURLY can start a term. */
typedef enum {
    TOKEN_NAME,
    TOKEN_VARIABLE, /* Its value is its name, or NO_TERM for _. */
    TOKEN_NUMBER,
    TOKEN_TEXT, /* In double quotes or back quotes. */
    TOKEN_OPEN,
    TOKEN_OPEN_LIST,
    TOKEN_OPEN_CURLY,
    TOKEN_CLOSE,
    TOKEN_CLOSE_LIST,
    TOKEN_CLOSE_CURLY,
    TOKEN_COMMA,
    TOKEN_BAR,
    TOKEN_FULL_STOP,
    TOKEN_END_OF_FILE,
    TOKEN_ERROR /* Its value is the kind of syntax error. */
} TokenKind;

typedef struct {
    TokenKind kind;
    Term value;
    StreamPosition start;
    int64_t start_byte;
    bool after_layout, quoted;
} Token;

/* The first quoted text of a clause that runs over a line end. Its quote may have been left open
 * by mistake, and then everything after it has been misread. */
typedef struct {
    int32_t quote; /* 0 if there is none. */
    StreamPosition start;
    int64_t byte_offset, last_line;
} LongQuote;

typedef struct {
    StreamPosition start;
    int64_t start_byte;
    Term text;
} Comment;

typedef struct {
    Syntax *syntax;
    Heap *heap;
    Stream *stream;
    Token token;
    int64_t previous_end; /* The offset after the token before this one. */
    Token following;      /* If `has_following`: the one after it, and where this one ends. */
    int64_t token_end;
    bool has_following, keeps_comments;
    ARRAY(Comment) comments;
    Buffer text;
    Term notes, last_note; /* See Reading; the second is the last cell of the first. */
    LongQuote long_quote;
    StreamPosition fault; /* Where `lexer_fail` placed its error. */
    int64_t fault_byte;
    uint32_t plain_limit; /* A character below this stands for itself. */
    bool skipping;        /* Looking for the end of a faulty clause. */
    bool swallowed_stop;  /* Its full stop was inside a quote left open. */
} Lexer;

void lexer_begin(Lexer *lexer, Syntax *syntax, Stream *stream);
void next_token(Lexer *lexer);

/* The token after this one, which must not be a full stop. */
const Token *following_token(Lexer *lexer);

/* Whether the character after the token is an opening parenthesis. */
bool lexer_sees_arguments(Lexer *lexer);

/* The same for `following_token`, once that has been asked for. */
bool following_sees_arguments(Lexer *lexer);

/* Raises a syntax error at the token, and skips the rest of the clause. Returns false. */
bool lexer_fail(Lexer *lexer, Term kind);

#endif
