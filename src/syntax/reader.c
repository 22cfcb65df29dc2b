/* reader.c: an operator precedence parser that keeps its own stack.
 *
 * The parser alternates between two steps. `parse_operand` reads up to the end of a simple term,
 * and leaves a frame for each bracket and prefix operator on the way. `parse_continuation` then
 * either extends that term with an operator, or gives it to the innermost frame:
 *
 *     f(a, - b * |         frames:  TOP  ARGUMENTS f  INFIX *        items:  a  -b
 */
#include "syntax/reader.h"
#include "number/rational.h"
#include "syntax/characters.h"
#include "syntax/dots.h"
#include "term/dict.h"
#include "term/unify.h"
#include "term/walk.h"
#include <stdlib.h>

typedef enum {
    FRAME_PREFIX,
    FRAME_DOT,
    FRAME_INFIX,
    FRAME_ARGUMENTS,
    FRAME_LIST,
    FRAME_LIST_TAIL,
    FRAME_PARENTHESES,
    FRAME_CURLY,
    FRAME_DICT, /* Its items are the tag, and then each key and its value. */
    FRAME_TOP
} FrameKind;

/* A term that waits for a part. */
typedef struct {
    Term name;
    size_t first_item;
    int16_t priority;     /* Of the term, once it is whole. */
    int16_t max_priority; /* Of the part. */
    uint8_t kind;
    uint8_t bracket; /* The kind of the innermost frame that is not an operator's. */
} Frame;

/* Of a dict, while its keys are put in order. */
typedef struct {
    Term value, key;
    Heap *heap; /* For qsort, which passes nothing else. */
} Entry;

typedef struct {
    Lexer lexer;
    Heap *heap;
    Reading *reading;
    bool stop_is_optional;
    ARRAY(Frame) frames;
    ARRAY(Term) items; /* The finished parts of all frames. */
    ARRAY(Entry) entries;
    ARRAY(Token) open_dots;
    int64_t dot_end; /* The offset after the latest Dict.Function. */
    PairTable variable_numbers;
    Term term; /* The term just finished, with its priority and position. */
    int priority;
    Term position;
    /* Only if positions are wanted: one for each item, and one for each frame's opening token. */
    ARRAY(Term) item_positions, frame_positions;
} Parser;

typedef enum { NEED_OPERAND, HAVE_OPERAND, FINISHED, FAILED } Step;

static Frame *top_frame(Parser *parser) { return &parser->frames.items[parser->frames.count - 1]; }
static TokenKind token_kind(const Parser *parser) { return parser->lexer.token.kind; }
static bool at_term(const Parser *parser) { return token_kind(parser) <= TOKEN_OPEN_CURLY; }

static bool at_arguments(const Parser *parser) {
    return token_kind(parser) == TOKEN_OPEN && !parser->lexer.token.after_layout;
}

static bool at_dict_entries(const Parser *parser) {
    return token_kind(parser) == TOKEN_OPEN_CURLY && !parser->lexer.token.after_layout
           && !parser->heap->strict;
}

static bool accept(Parser *parser, TokenKind kind) {
    if (token_kind(parser) != kind)
        return false;
    next_token(&parser->lexer);
    return true;
}

static Step fail(Parser *parser, const char *kind) {
    const Token *token = &parser->lexer.token;
    if (token->kind == TOKEN_END_OF_FILE && !parser->stop_is_optional)
        kind = "end_of_file";
    lexer_fail(&parser->lexer,
               token->kind == TOKEN_ERROR ? token->value : atom_named(parser->heap, kind));
    return FAILED;
}

/* For a fault that shows only some tokens later. */
static Step fail_at(Parser *parser, const Token *culprit, Term kind) {
    parser->lexer.token.start = culprit->start;
    parser->lexer.token.start_byte = culprit->start_byte;
    lexer_fail(&parser->lexer, kind);
    return FAILED;
}

/* Positions. Every form of position has its start and its end as its first two arguments. */

/* From an offset to the end of the last token consumed. */
static Term span_from(Parser *parser, int64_t start) {
    if (!parser->reading->wants_positions)
        return NO_TERM;
    return make_pair(parser->heap, ATOM_MINUS, make_small_integer(start),
                     make_small_integer(parser->lexer.previous_end));
}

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

/* Frames. */

static Step open_frame(Parser *parser, FrameKind kind, Term name, Term position) {
    Memory *memory = &parser->heap->memory;
    bool holds_arguments = kind == FRAME_ARGUMENTS || kind == FRAME_LIST;
    Frame frame = {.name = name,
                   .first_item = parser->items.count,
                   .max_priority =
                       holds_arguments && parser->heap->strict ? ARGUMENT_PRIORITY : MAX_PRIORITY,
                   .kind = kind,
                   .bracket = kind <= FRAME_INFIX ? top_frame(parser)->bracket : kind};
    ARRAY_PUSH(memory, parser->frames, frame);
    if (parser->reading->wants_positions)
        ARRAY_PUSH(memory, parser->frame_positions, position);
    return NEED_OPERAND;
}

static Step open_operator(Parser *parser, Term name, Operator definition, Term position) {
    open_frame(parser, fixity_of(definition.specifier) == PREFIX ? FRAME_PREFIX : FRAME_INFIX, name,
               position);
    top_frame(parser)->priority = (int16_t)definition.priority;
    top_frame(parser)->max_priority = (int16_t)right_priority(definition);
    return NEED_OPERAND;
}

static Step keep_item(Parser *parser) {
    ARRAY_PUSH(&parser->heap->memory, parser->items, parser->term);
    if (parser->reading->wants_positions)
        ARRAY_PUSH(&parser->heap->memory, parser->item_positions, parser->position);
    return NEED_OPERAND;
}

static Step have_operand(Parser *parser, Term term, int priority, Term position) {
    parser->term = term;
    parser->priority = priority;
    parser->position = position;
    return HAVE_OPERAND;
}

static Step close_frame(Parser *parser) {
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

static Term negate(Heap *heap, Term number) {
    return is_float(number) ? make_float(heap, -float_value(number))
                            : rational_negate(heap, number);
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
        Term number = negate(parser->heap, lexer->token.value);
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
                                           : fail(parser, "operator_clash");
        return open_operator(parser, name->value, operators.as[PREFIX], position);
    }
    /* The standard lets an operator be an atom only where it stands alone. */
    if (strict && is_operator(operators) && name->value != ATOM_COMMA
        && (top_frame(parser)->kind <= FRAME_INFIX || at_possible_operator(parser)))
        return fail(parser, "operator_clash");
    return have_operand(parser, name->value, 0, position);
}

static Step fail_for_operand(Parser *parser) {
    TokenKind kind = token_kind(parser);
    if (top_frame(parser)->kind == FRAME_INFIX)
        return fail(parser, "operator_balance");
    if (kind == TOKEN_COMMA || kind == TOKEN_BAR)
        return fail(parser, "quoted_punctuation");
    return fail(parser, kind >= TOKEN_FULL_STOP ? "end_of_clause" : "cannot_start_term");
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

/* Dicts. Their syntax takes only text that would otherwise be an error. */

static int compare_entries(const void *left, const void *right) {
    const Entry *first = left, *second = right;
    return compare_terms(first->heap, first->key, second->key);
}

static Step close_dict(Parser *parser) {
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

/* Reads a key and its colon. Returns the kind of error, or NULL. */
static const char *parse_key(Parser *parser) {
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
        key = negate(parser->heap, lexer->token.value);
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
static Step open_dict(Parser *parser) {
    Token brace = parser->lexer.token;
    next_token(&parser->lexer);
    open_frame(parser, FRAME_DICT, ATOM_DICT, parser->position);
    keep_item(parser);
    if (token_kind(parser) == TOKEN_CLOSE_CURLY)
        return close_dict(parser);
    const char *fault = parse_key(parser);
    if (fault && parser->reading->is_program)
        return fail_at(parser, &brace, atom_named(parser->heap, "operator_expected"));
    return fault ? fail(parser, fault) : NEED_OPERAND;
}

static bool is_tag(Term term) {
    return is_variable(term) || (is_atom(term) && term != ATOM_NIL && term != ATOM_CURLY);
}

/* The token is a name that is no operator. Only a text may have any term before a dot: in a file,
 * `a.b` is two clauses that lack a space. */
static bool at_dot(Parser *parser) {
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

static Step open_dot(Parser *parser) {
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

static Step close_dot(Parser *parser) {
    close_frame(parser);
    Dot dot = {parser->term, parser->open_dots.items[--parser->open_dots.count],
               token_kind(parser) == TOKEN_FULL_STOP};
    if (is_structure(dot.term)) /* The option dotlists makes a list cell. */
        ARRAY_PUSH(&parser->heap->memory, parser->reading->dots, dot);
    parser->dot_end = parser->lexer.previous_end;
    return HAVE_OPERAND;
}

static Step blame_dot(Parser *parser, const Dot *dot) {
    return fail_at(parser, &dot->token, atom_named(parser->heap, "operator_expected"));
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
            return fail(parser, "operator_clash");
    } else if (kind == TOKEN_COMMA || kind == TOKEN_BAR) {
        return fail(parser, "list_rest");
    }
    bool closes = kind >= TOKEN_CLOSE && kind <= TOKEN_CLOSE_CURLY;
    return fail(parser, closes ? "cannot_start_term" : "operator_expected");
}

static Step parse_after_value(Parser *parser) {
    if (token_kind(parser) == TOKEN_CLOSE_CURLY)
        return close_dict(parser);
    if (!accept(parser, TOKEN_COMMA))
        return fail_after_operand(parser);
    const char *fault = parse_key(parser);
    return fault ? fail(parser, fault) : NEED_OPERAND;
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
    return sign == ATOM_MINUS ? negate(syntax->heap, lexer.token.value) : lexer.token.value;
}
