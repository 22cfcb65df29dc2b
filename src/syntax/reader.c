/* reader.c: an operator precedence parser that keeps its own stack.
 *
 * The parser alternates between two steps. `parse_operand` reads up to the end of a simple term,
 * and leaves a frame for each bracket and prefix operator on the way. `parse_continuation` then
 * either extends that term with an operator, or gives it to the innermost frame:
 *
 *     f(a, - b * |         frames:  TOP  ARGUMENTS f  INFIX *        items:  a  -b
 */
#include "syntax/reader.h"
#include "syntax/characters.h"
#include "syntax/dict_syntax.h"
#include "syntax/dots.h"
#include "syntax/parser.h"

static bool at_term(const Parser *parser) { return token_kind(parser) <= TOKEN_OPEN_CURLY; }

static bool at_arguments(const Parser *parser) {
    return token_kind(parser) == TOKEN_OPEN && !parser->lexer.token.after_layout;
}

static bool at_dict_entries(const Parser *parser) {
    return token_kind(parser) == TOKEN_OPEN_CURLY && !parser->lexer.token.after_layout
           && !parser->heap->strict;
}

static Step open_operator(Parser *parser, Term name, Operator definition, Term position) {
    open_frame(parser, fixity_of(definition.specifier) == PREFIX ? FRAME_PREFIX : FRAME_INFIX, name,
               position);
    top_frame(parser)->priority = (int16_t)definition.priority;
    top_frame(parser)->max_priority = (int16_t)right_priority(definition);
    return NEED_OPERAND;
}

/* Operands. */

static Term variable_named(Parser *parser, Term name) {
    if (name == NO_TERM)
        return make_variable(parser->heap);
    Reading *reading = parser->reading;
    Term *number = pair_table_insert(&parser->variable_numbers, name, 0);
    if (*number == NO_TERM) {
        NamedVariable fresh = {name, make_variable(parser->heap), 0};
        ARRAY_PUSH(&parser->heap->memory, reading->variables, fresh);
        *number = reading->variables.count;
    }
    NamedVariable *named = &reading->variables.items[*number - 1];
    named->occurrences++;
    return named->variable;
}

/* Whether the token separates the parts of the innermost bracket, and so is no operator. */
static bool at_separator(Parser *parser) {
    FrameKind bracket = top_frame(parser)->bracket;
    bool in_list = bracket == FRAME_LIST || bracket == FRAME_LIST_TAIL;
    return token_kind(parser) == TOKEN_COMMA
               ? in_list || bracket == FRAME_ARGUMENTS || bracket == FRAME_DICT
               : in_list && token_kind(parser) == TOKEN_BAR;
}

static bool at_possible_operator(Parser *parser) {
    TokenKind kind = token_kind(parser);
    return kind == TOKEN_NAME
           || ((kind == TOKEN_COMMA || kind == TOKEN_BAR) && !at_separator(parser));
}

/* As in SWI-Prolog, quotes that a name does not need say that it is meant as a plain atom. */
static bool is_quoted_atom(const Parser *parser, const Token *name) {
    return name->quoted && is_bare_name(atom_text(parser->heap, name->value));
}

/* After an operator, whether what follows is its right operand: it is not in `- = x`. */
static bool at_operand_of(Parser *parser, const Token *name) {
    Lexer *lexer = &parser->lexer;
    if (token_kind(parser) != TOKEN_NAME || parser->heap->strict)
        return at_term(parser);
    Operators next = find_operators(lexer->syntax, lexer->token.value);
    return !next.as[INFIX].priority || is_quoted_atom(parser, &lexer->token)
           || (next.as[PREFIX].priority && !is_quoted_atom(parser, name))
           || lexer_sees_arguments(lexer);
}

/* A prefix operator is followed by an infix one. As in SWI-Prolog, that one is its operand if it
 * binds tighter, as in `dynamic mod/2`, unless only the other reading works: `dynamic mod 2`. */
static bool at_operator_as_operand(Parser *parser, Operator prefix) {
    Lexer *lexer = &parser->lexer;
    if (token_kind(parser) != TOKEN_NAME || prefix.priority > top_frame(parser)->max_priority)
        return false;
    Operator infix = find_operators(lexer->syntax, lexer->token.value).as[INFIX];
    if (left_priority(infix) >= prefix.priority)
        return false;
    const Token *following = following_token(lexer);
    if (following->kind != TOKEN_NAME)
        return following->kind > TOKEN_OPEN_CURLY;
    Operators next = find_operators(lexer->syntax, following->value);
    return (next.as[INFIX].priority || next.as[POSTFIX].priority)
           && !is_quoted_atom(parser, following) && !following_sees_arguments(lexer);
}

/* A name has been consumed: it is a functor, a sign, a prefix operator or just an atom. */
static Step parse_after_name(Parser *parser, const Token *name) {
    Lexer *lexer = &parser->lexer;
    bool strict = parser->heap->strict;
    Term position = span_from(parser, name->start.offset);
    if (at_arguments(parser)) {
        next_token(lexer);
        open_frame(parser, FRAME_ARGUMENTS, name->value, position);
        return !strict && accept(parser, TOKEN_CLOSE) ? close_frame(parser) : NEED_OPERAND;
    }
    if (name->value == ATOM_MINUS && token_kind(parser) == TOKEN_NUMBER
        && (strict || (!lexer->token.after_layout && !name->quoted))) {
        Term number = number_negate(parser->heap, lexer->token.value);
        next_token(lexer);
        return have_operand(parser, number, 0, span_from(parser, name->start.offset));
    }
    if (!strict && !at_term(parser))
        return have_operand(parser, name->value, 0, position);
    Operators operators = find_operators(lexer->syntax, name->value);
    if (operators.as[PREFIX].priority
        && (at_operand_of(parser, name) || at_operator_as_operand(parser, operators.as[PREFIX]))) {
        if (operators.as[PREFIX].priority > top_frame(parser)->max_priority)
            return at_dict_entries(parser) ? have_operand(parser, name->value, 0, position)
                                           : fail_here(parser, "operator_clash");
        return open_operator(parser, name->value, operators.as[PREFIX], position);
    }
    /* The standard lets an operator be an atom only where it stands alone. */
    if (strict && is_operator(operators) && name->value != ATOM_COMMA
        && (top_frame(parser)->kind <= FRAME_INFIX || at_possible_operator(parser)))
        return fail_here(parser, "operator_clash");
    return have_operand(parser, name->value, 0, position);
}

static Step fail_for_operand(Parser *parser) {
    TokenKind kind = token_kind(parser);
    if (top_frame(parser)->kind == FRAME_INFIX)
        return fail_here(parser, "operator_balance");
    if (kind == TOKEN_COMMA || kind == TOKEN_BAR)
        return fail_here(parser, "quoted_punctuation");
    return fail_here(parser, kind >= TOKEN_FULL_STOP ? "end_of_clause" : "cannot_start_term");
}

static Step parse_operand(Parser *parser) {
    if (!at_term(parser))
        return fail_for_operand(parser);
    Token token = parser->lexer.token;
    next_token(&parser->lexer);
    Term position = span_from(parser, token.start.offset);
    switch (token.kind) {
    case TOKEN_NAME: return parse_after_name(parser, &token);
    case TOKEN_VARIABLE:
        return have_operand(parser, variable_named(parser, token.value), 0, position);
    case TOKEN_OPEN: return open_frame(parser, FRAME_PARENTHESES, NO_TERM, position);
    case TOKEN_OPEN_LIST:
        token.value = ATOM_NIL;
        return accept(parser, TOKEN_CLOSE_LIST) ? parse_after_name(parser, &token)
                                                : open_frame(parser, FRAME_LIST, NO_TERM, position);
    case TOKEN_OPEN_CURLY:
        token.value = ATOM_CURLY;
        return accept(parser, TOKEN_CLOSE_CURLY)
                   ? parse_after_name(parser, &token)
                   : open_frame(parser, FRAME_CURLY, ATOM_CURLY, position);
    default:
        if (token.kind == TOKEN_TEXT && position)
            position = BUILD(parser->heap, "string_position", argument_of(position, 0),
                             argument_of(position, 1));
        return have_operand(parser, token.value, 0, position);
    }
}

/* What follows an operand. */

static bool operator_fits(Parser *parser, Operator definition) {
    return definition.priority > 0 && definition.priority <= top_frame(parser)->max_priority
           && parser->priority <= left_priority(definition);
}

/* Returns FINISHED if the token is not an operator that can take the term on its left. */
static Step parse_operator(Parser *parser) {
    Token token = parser->lexer.token;
    Operators operators = find_operators(parser->lexer.syntax, token.value);
    bool infix = operator_fits(parser, operators.as[INFIX]);
    bool postfix = operator_fits(parser, operators.as[POSTFIX]);
    if (!infix && !postfix)
        return !is_operator(operators) && at_dot(parser) ? open_dot(parser) : FINISHED;
    next_token(&parser->lexer);
    infix = infix && (!postfix || at_operand_of(parser, &token));
    open_operator(parser, token.value, operators.as[infix ? INFIX : POSTFIX],
                  span_from(parser, token.start.offset));
    keep_item(parser);
    return infix ? NEED_OPERAND : close_frame(parser);
}

static Step fail_after_operand(Parser *parser) {
    TokenKind kind = token_kind(parser);
    const Reading *reading = parser->reading;
    if (at_possible_operator(parser)) {
        Operators next = find_operators(parser->lexer.syntax, parser->lexer.token.value);
        /* In `X = Y.q :- r`, what looked like a key starts the next clause. */
        if (next.as[INFIX].priority && reading->is_program && reading->dots.count > 0
            && parser->dot_end == parser->lexer.previous_end)
            return blame_dot(parser, &reading->dots.items[reading->dots.count - 1]);
        if (next.as[INFIX].priority || next.as[POSTFIX].priority)
            return fail_here(parser, "operator_clash");
    } else if (kind == TOKEN_COMMA || kind == TOKEN_BAR) {
        return fail_here(parser, "list_rest");
    }
    bool closes = kind >= TOKEN_CLOSE && kind <= TOKEN_CLOSE_CURLY;
    return fail_here(parser, closes ? "cannot_start_term" : "operator_expected");
}

static Step parse_after_value(Parser *parser) {
    if (token_kind(parser) == TOKEN_CLOSE_CURLY)
        return close_dict(parser);
    if (!accept(parser, TOKEN_COMMA))
        return fail_after_operand(parser);
    const char *fault = parse_key(parser);
    return fault ? fail_here(parser, fault) : NEED_OPERAND;
}

static Step parse_continuation(Parser *parser) {
    static const TokenKind closers[] = {[FRAME_ARGUMENTS] = TOKEN_CLOSE,
                                        [FRAME_LIST] = TOKEN_CLOSE_LIST,
                                        [FRAME_LIST_TAIL] = TOKEN_CLOSE_LIST,
                                        [FRAME_PARENTHESES] = TOKEN_CLOSE,
                                        [FRAME_CURLY] = TOKEN_CLOSE_CURLY};
    Step step = at_possible_operator(parser) ? parse_operator(parser) : FINISHED;
    if (step != FINISHED)
        return step;
    if (at_dict_entries(parser) && is_tag(parser->term))
        return open_dict(parser);
    Frame *frame = top_frame(parser);
    if (frame->kind == FRAME_TOP) {
        bool ended = token_kind(parser) == TOKEN_FULL_STOP
                     || (token_kind(parser) == TOKEN_END_OF_FILE && parser->stop_is_optional);
        return ended ? FINISHED : fail_after_operand(parser);
    }
    keep_item(parser);
    if (UNLIKELY(frame->kind == FRAME_DICT || frame->kind == FRAME_DOT))
        return frame->kind == FRAME_DICT ? parse_after_value(parser) : close_dot(parser);
    if (frame->kind <= FRAME_INFIX || accept(parser, closers[frame->kind]))
        return close_frame(parser);
    if (frame->kind <= FRAME_LIST && accept(parser, TOKEN_COMMA))
        return NEED_OPERAND;
    if (frame->kind != FRAME_LIST || !accept(parser, TOKEN_BAR))
        return fail_after_operand(parser);
    frame->kind = FRAME_LIST_TAIL;
    return NEED_OPERAND;
}

static bool parse(Syntax *syntax, Stream *stream, Reading *reading, bool stop_is_optional) {
    Parser parser = {.heap = syntax->heap,
                     .reading = reading,
                     .stop_is_optional = stop_is_optional,
                     .variable_numbers = {.memory = &syntax->heap->memory}};
    lexer_begin(&parser.lexer, syntax, stream);
    parser.lexer.keeps_comments = reading->wants_comments;
    next_token(&parser.lexer);
    reading->start_byte = parser.lexer.token.start_byte;
    reading->start = parser.lexer.token.start;
    reading->at_end = token_kind(&parser) == TOKEN_END_OF_FILE;
    Step step = open_frame(&parser, FRAME_TOP, NO_TERM, NO_TERM);
    if (reading->at_end)
        have_operand(&parser, ATOM_END_OF_FILE, 0, span_from(&parser, reading->start.offset));
    while (!reading->at_end && step < FINISHED)
        step = step == NEED_OPERAND ? parse_operand(&parser) : parse_continuation(&parser);
    reading->term = parser.term;
    if (reading->dots.count > 0 && reading->is_program && step == FINISHED) {
        const Dot *stray = find_stray_dot(parser.heap, reading);
        step = stray ? blame_dot(&parser, stray) : step;
    }
    reading->positions = parser.position;
    reading->notes = parser.lexer.notes;
    reading->fault = parser.lexer.fault;
    reading->fault_byte = parser.lexer.fault_byte;
    reading->comments = parser.lexer.comments.items;
    reading->comment_count = parser.lexer.comments.count;
    return step != FAILED;
}

bool read_from_stream(Syntax *syntax, Stream *stream, Reading *reading) {
    bool parsed = parse(syntax, stream, reading, false);
    return stream_finish_input(stream, reading->at_end) && parsed;
}

bool read_from_text(Syntax *syntax, Text text, Reading *reading) {
    Stream stream;
    stream_borrow_text(&stream, text);
    return parse(syntax, &stream, reading, true);
}

Term parse_number(Syntax *syntax, Text text) {
    bool strict = syntax->heap->strict;
    Stream stream;
    stream_borrow_text(&stream, text);
    Lexer lexer;
    lexer_begin(&lexer, syntax, &stream);
    next_token(&lexer);
    Term sign = lexer.token.kind == TOKEN_NAME && !lexer.token.quoted ? lexer.token.value : NO_TERM;
    if (sign == ATOM_MINUS || (sign == ATOM_PLUS && !strict)) {
        next_token(&lexer);
        if (lexer.token.after_layout && !strict)
            return NO_TERM;
    }
    if (lexer.token.kind != TOKEN_NUMBER || stream_peek(&stream) != STREAM_END
        || lexer.notes != ATOM_NIL)
        return NO_TERM;
    return sign == ATOM_MINUS ? number_negate(syntax->heap, lexer.token.value) : lexer.token.value;
}
