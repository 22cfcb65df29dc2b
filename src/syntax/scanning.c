/* scanning.c: looking ahead, and the characters that do not stand for themselves. */
#include "syntax/scanning.h"

int32_t peek_unusual(Lexer *lexer) {
    while (character_class(stream_peek(lexer->stream)) == CLASS_INVISIBLE)
        stream_get(lexer->stream);
    int32_t character = stream_peek(lexer->stream);
    if (lexer->syntax->conversions->are_applied)
        character = convert_character(lexer->syntax, character);
    return plain_equivalent(character);
}

int32_t peek_ahead(Lexer *lexer, size_t distance) {
    for (size_t index = 0; index <= distance; index++)
        distance += character_class(stream_peek_ahead(lexer->stream, index)) == CLASS_INVISIBLE
                    && distance < LONGEST_LOOK;
    return plain_equivalent(stream_peek_ahead(lexer->stream, distance));
}

void note_if_typographic(Lexer *lexer, int32_t character) {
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

bool take_if(Lexer *lexer, const char *word) {
    size_t length = strlen(word);
    for (size_t index = 0; index < length; index++)
        if (peek_ahead(lexer, index) != word[index])
            return false;
    while (length-- > 0)
        take(lexer);
    return true;
}
