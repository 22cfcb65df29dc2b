/* parser.c: how a frame ends: in a term and its position, or in an error. */
#include "syntax/parser.h"

Step fail_here(Parser *parser, const char *kind) {
    const Token *token = &parser->lexer.token;
    if (token->kind == TOKEN_END_OF_FILE && !parser->stop_is_optional)
        kind = "end_of_file";
    lexer_fail(&parser->lexer,
               token->kind == TOKEN_ERROR ? token->value : atom_named(parser->heap, kind));
    return FAILED;
}

Step fail_at(Parser *parser, const Token *culprit, Term kind) {
    parser->lexer.token.start = culprit->start;
    parser->lexer.token.start_byte = culprit->start_byte;
    lexer_fail(&parser->lexer, kind);
    return FAILED;
}

/* Positions. Every form of position has its start and its end as its first two arguments. */

/* A key's position comes as key(Key, Position, Position of the colon). */
static Term entry_positions(Heap *heap, const Term *parts, size_t count) {
    Term list = ATOM_NIL;
    for (; count > 1; count -= 2) {
        Term key = parts[count - 2], value = parts[count - 1];
        Term span = argument_of(key, 1), colon = argument_of(key, 2);
        Term entry =
            BUILD(heap, "key_value_position", argument_of(span, 0), argument_of(value, 1),
                  argument_of(colon, 0), argument_of(colon, 1), argument_of(key, 0), span, value);
        list = make_list_cell(heap, entry, list);
    }
    return list;
}

static Term position_of_frame(Parser *parser, const Frame *frame) {
    Heap *heap = parser->heap;
    Term opening = parser->frame_positions.items[--parser->frame_positions.count];
    size_t count = parser->item_positions.count - frame->first_item;
    const Term *parts = count ? parser->item_positions.items + frame->first_item : NULL;
    parser->item_positions.count = frame->first_item;
    Term from =
        argument_of(frame->kind == FRAME_INFIX || frame->kind == FRAME_DOT ? parts[0] : opening, 0);
    Term to = make_small_integer(parser->lexer.previous_end);
    switch (frame->kind) {
    case FRAME_PARENTHESES: return BUILD(heap, "parentheses_term_position", from, to, parts[0]);
    case FRAME_CURLY: return BUILD(heap, "brace_term_position", from, to, parts[0]);
    case FRAME_DICT:
        return BUILD(heap, "dict_position", from, to, from, argument_of(opening, 1),
                     entry_positions(heap, parts, count));
    case FRAME_LIST:
        return BUILD(heap, "list_position", from, to, make_list(heap, parts, count, ATOM_NIL),
                     atom_named(heap, "none"));
    case FRAME_LIST_TAIL:
        return BUILD(heap, "list_position", from, to, make_list(heap, parts, count - 1, ATOM_NIL),
                     parts[count - 1]);
    default:
        return BUILD(heap, "term_position", from, to, argument_of(opening, 0),
                     argument_of(opening, 1), make_list(heap, parts, count, ATOM_NIL));
    }
}

Step close_frame(Parser *parser) {
    Heap *heap = parser->heap;
    const Frame *frame = &parser->frames.items[--parser->frames.count];
    size_t count = parser->items.count - frame->first_item;
    const Term *items = count ? parser->items.items + frame->first_item : NULL;
    parser->items.count = frame->first_item;
    Term term;
    if (frame->kind == FRAME_PARENTHESES)
        term = items[0];
    else if (frame->kind == FRAME_LIST)
        term = make_list(heap, items, count, ATOM_NIL);
    else if (frame->kind == FRAME_LIST_TAIL)
        term = make_list(heap, items, count - 1, items[count - 1]);
    else if (parser->lexer.syntax->reads_dot_lists && count == 2
             && is_atom_named(heap, frame->name, "."))
        term = make_list_cell(heap, items[0], items[1]);
    else if (count <= MAX_ARITY)
        term = make_compound(heap, FUNCTOR(frame->name, count), items);
    else
        memory_exhausted(&heap->memory);
    Term position = parser->reading->wants_positions ? position_of_frame(parser, frame) : NO_TERM;
    return have_operand(parser, term, frame->priority, position);
}
