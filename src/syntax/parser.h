/* parser.h: the parser's stack of unfinished terms, for reader.c and dict_syntax.c. */
#ifndef HORNLET_PARSER_H
#define HORNLET_PARSER_H

#include "number/rational.h"
#include "syntax/lexer.h"
#include "syntax/reader.h"
#include "term/walk.h"

/* Those up to FRAME_INFIX are operators. The next two take their parts between commas. */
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

static inline Frame *top_frame(Parser *parser) {
    return &parser->frames.items[parser->frames.count - 1];
}
static inline TokenKind token_kind(const Parser *parser) { return parser->lexer.token.kind; }

static inline bool accept(Parser *parser, TokenKind kind) {
    if (token_kind(parser) != kind)
        return false;
    next_token(&parser->lexer);
    return true;
}

/* From an offset to the end of the last token consumed. */
static inline Term span_from(Parser *parser, int64_t start) {
    if (!parser->reading->wants_positions)
        return NO_TERM;
    return make_pair(parser->heap, ATOM_MINUS, make_small_integer(start),
                     make_small_integer(parser->lexer.previous_end));
}

static inline Step open_frame(Parser *parser, FrameKind kind, Term name, Term position) {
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

static inline Step keep_item(Parser *parser) {
    ARRAY_PUSH(&parser->heap->memory, parser->items, parser->term);
    if (parser->reading->wants_positions)
        ARRAY_PUSH(&parser->heap->memory, parser->item_positions, parser->position);
    return NEED_OPERAND;
}

static inline Step have_operand(Parser *parser, Term term, int priority, Term position) {
    parser->term = term;
    parser->priority = priority;
    parser->position = position;
    return HAVE_OPERAND;
}

/* Makes the innermost frame's term from its items, as the next operand. */
Step close_frame(Parser *parser);

/* Raises a syntax error at the token. */
Step fail_here(Parser *parser, const char *kind);
/* For a fault that shows only some tokens later. */
Step fail_at(Parser *parser, const Token *culprit, Term kind);

#endif
