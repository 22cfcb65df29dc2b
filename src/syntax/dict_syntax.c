/* dict_syntax.c: reading dicts. Their syntax takes only text that would otherwise be an error. */
#include "syntax/dict_syntax.h"
#include "term/dict.h"
#include "term/order.h"
#include <stdlib.h>

static int compare_entries(const void *left, const void *right) {
    const Entry *first = left, *second = right;
    return compare_terms(first->heap, first->key, second->key);
}

Step close_dict(Parser *parser) {
    const Frame *frame = top_frame(parser);
    Term *items = parser->items.items + frame->first_item;
    for (size_t index = 1; index < parser->items.count - frame->first_item; index += 2)
        ARRAY_PUSH(&parser->heap->memory, parser->entries,
                   (Entry){items[index + 1], items[index], parser->heap});
    size_t count = parser->entries.count;
    parser->entries.count = 0;
    if (count > 1)
        qsort(parser->entries.items, count, sizeof(Entry), compare_entries);
    for (size_t index = 0; index < count; index++) {
        const Entry *entry = &parser->entries.items[index];
        if (index > 0 && entry->key == entry[-1].key)
            return fail_at(parser, &parser->lexer.token,
                           BUILD(parser->heap, "duplicate_key", entry->key));
        items[dict_value_index(index)] = entry->value;
        items[dict_key_index(index)] = entry->key;
    }
    next_token(&parser->lexer);
    return close_frame(parser);
}

const char *parse_key(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    Token token = lexer->token;
    Term key = token.value;
    if (accept(parser, TOKEN_OPEN_LIST))
        key = accept(parser, TOKEN_CLOSE_LIST) ? ATOM_NIL : NO_TERM;
    else if (accept(parser, TOKEN_OPEN_CURLY))
        key = accept(parser, TOKEN_CLOSE_CURLY) ? ATOM_CURLY : NO_TERM;
    else if (!accept(parser, TOKEN_NAME) && !accept(parser, TOKEN_NUMBER))
        key = NO_TERM;
    if (key == ATOM_MINUS && token_kind(parser) == TOKEN_NUMBER && !lexer->token.after_layout) {
        key = number_negate(parser->heap, lexer->token.value);
        next_token(lexer);
    }
    if (!is_immediate(key))
        return key == NO_TERM ? "key_expected" : "key_domain";
    Term position = span_from(parser, token.start.offset);
    if (token_kind(parser) != TOKEN_NAME || lexer->token.value != ATOM_COLON)
        return "colon_expected";
    int64_t colon = lexer->token.start.offset;
    next_token(lexer);
    if (position)
        position = BUILD(parser->heap, "key", key, position, span_from(parser, colon));
    have_operand(parser, key, 0, position);
    keep_item(parser);
    return NULL;
}

/* The operand is the tag. In a program, braces that do not start as a dict's more likely lack a
 * comma before them, as in `a --> b{c}`. */
Step open_dict(Parser *parser) {
    Token brace = parser->lexer.token;
    next_token(&parser->lexer);
    open_frame(parser, FRAME_DICT, ATOM_DICT, parser->position);
    keep_item(parser);
    if (token_kind(parser) == TOKEN_CLOSE_CURLY)
        return close_dict(parser);
    const char *fault = parse_key(parser);
    if (fault && parser->reading->is_program)
        return fail_at(parser, &brace, atom_named(parser->heap, "operator_expected"));
    return fault ? fail_here(parser, fault) : NEED_OPERAND;
}

bool is_tag(Term term) {
    return is_variable(term) || (is_atom(term) && term != ATOM_NIL && term != ATOM_CURLY);
}

/* The token is a name that is no operator. Only a text may have any term before a dot: in a file,
 * `a.b` is two clauses that lack a space. */
bool at_dot(Parser *parser) {
    Heap *heap = parser->heap;
    const Token *dot = &parser->lexer.token;
    Term left = parser->term;
    if (heap->strict || dot->quoted || !is_atom_named(heap, dot->value, ".")
        || top_frame(parser)->kind == FRAME_DOT || parser->priority > 0)
        return false;
    if (!is_variable(left) && !is_dict(left) && !has_functor(left, FUNCTOR(dot->value, 2))
        && (!parser->stop_is_optional || is_number(left)))
        return false;
    const Token *function = following_token(&parser->lexer);
    return function->kind <= TOKEN_NUMBER && !function->after_layout;
}

Step open_dot(Parser *parser) {
    Token dot = parser->lexer.token;
    ARRAY_PUSH(&parser->heap->memory, parser->open_dots, dot);
    next_token(&parser->lexer);
    open_frame(parser, FRAME_DOT, dot.value, span_from(parser, dot.start.offset));
    top_frame(parser)->max_priority = 0;
    keep_item(parser);
    Token key = parser->lexer.token;
    if (key.kind != TOKEN_NAME || lexer_sees_arguments(&parser->lexer))
        return NEED_OPERAND;
    next_token(&parser->lexer); /* A key is never an operator. */
    return have_operand(parser, key.value, 0, span_from(parser, key.start.offset));
}

Step close_dot(Parser *parser) {
    close_frame(parser);
    Dot dot = {parser->term, parser->open_dots.items[--parser->open_dots.count],
               token_kind(parser) == TOKEN_FULL_STOP};
    if (is_structure(dot.term)) /* The option dotlists makes a list cell. */
        ARRAY_PUSH(&parser->heap->memory, parser->reading->dots, dot);
    parser->dot_end = parser->lexer.previous_end;
    return HAVE_OPERAND;
}

Step blame_dot(Parser *parser, const Dot *dot) {
    return fail_at(parser, &dot->token, atom_named(parser->heap, "operator_expected"));
}
