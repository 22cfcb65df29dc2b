/* scanning.h: the characters that a token is made from, for lexer.c and literals.c.
 *
 * Outside quotes and comments, characters come through `peek` and `take`, which clean up pasted
 * text: what has no width is dropped, and curly quotes and dashes become ASCII, with a note.
 */
#ifndef HORNLET_SCANNING_H
#define HORNLET_SCANNING_H

#include "syntax/characters.h"
#include "syntax/lexer.h"
#include "term/errors.h"

enum { LONGEST_LOOK = 32 };

int32_t peek_unusual(Lexer *lexer);
int32_t peek_ahead(Lexer *lexer, size_t distance);
void note_if_typographic(Lexer *lexer, int32_t character);
bool take_if(Lexer *lexer, const char *word);

static inline void set_token(Lexer *lexer, TokenKind kind, Term value) {
    if (lexer->token.kind != TOKEN_ERROR) { /* A token's first error is the one to report. */
        lexer->token.kind = kind;
        lexer->token.value = value;
    }
}

static inline void set_error(Lexer *lexer, const char *kind) {
    set_token(lexer, TOKEN_ERROR, atom_named(lexer->heap, kind));
}

static inline Term error_about(Lexer *lexer, const char *kind, int32_t character) {
    return BUILD(lexer->heap, kind, make_character(lexer->heap, character));
}

static inline int32_t peek(Lexer *lexer) {
    int32_t character = stream_peek(lexer->stream);
    return LIKELY((uint32_t)character < lexer->plain_limit) ? character : peek_unusual(lexer);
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

static inline void keep(Lexer *lexer, int32_t character) {
    take(lexer);
    buffer_add_character(&lexer->text, character);
}

static inline Term text_as_atom(Lexer *lexer) {
    return make_atom(lexer->heap, buffer_text(&lexer->text));
}

#endif
