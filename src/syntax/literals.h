/* literals.h: the tokens that spell out a value. Each function sets the lexer's token. */
#ifndef HORNLET_LITERALS_H
#define HORNLET_LITERALS_H

#include "syntax/lexer.h"

void scan_quoted(Lexer *lexer, int32_t quote); /* At the opening quote. */
void scan_number(Lexer *lexer);                /* At the first digit. */

#endif
