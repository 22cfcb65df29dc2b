/* dict_syntax.h: the parser's steps for Tag{Key: Value} and Dict.Function. */
#ifndef HORNLET_DICT_SYNTAX_H
#define HORNLET_DICT_SYNTAX_H

#include "syntax/parser.h"

bool is_tag(Term term);
Step open_dict(Parser *parser);
/* Reads a key and its colon. Returns the kind of error, or NULL. */
const char *parse_key(Parser *parser);
Step close_dict(Parser *parser);

bool at_dot(Parser *parser);
Step open_dot(Parser *parser);
Step close_dot(Parser *parser);
Step blame_dot(Parser *parser, const Dot *dot);

#endif
