/* number_text.h: numbers to and from digits, for the lexer, the writer and format/2.
 *
 * Nothing here depends on the locale. The buffer_add_ functions write a minus sign where one is
 * due, and may build on the heap.
 */
#ifndef HORNLET_NUMBER_TEXT_H
#define HORNLET_NUMBER_TEXT_H

#include "term/heap.h"

enum { MAX_RADIX = 36 };

/* The value of 0-9, a-z or A-Z as a digit; MAX_RADIX for any other character. */
static inline unsigned digit_value(int32_t character) {
    if (character >= '0' && character <= '9')
        return (unsigned)(character - '0');
    int32_t letter = character | ('a' - 'A');
    return letter >= 'a' && letter <= 'z' ? (unsigned)(letter - 'a' + 10) : MAX_RADIX;
}

/* Every byte is a digit below the radix, which is from 2 to 36. integer_negate gives a sign. */
Term integer_from_digits(Heap *heap, const char *digits, size_t length, unsigned radix);

/* The float nearest to text of the form Digits[.Digits][(e|E)[+|-]Digits], which needs no NUL.
 * It is infinite when the text is too large, and may be 0 when it is too small. */
double float_from_text(const char *text, size_t length);

/* Digits above 9 are lower-case letters. */
void buffer_add_integer(Buffer *buffer, Heap *heap, Term integer, unsigned radix);

/* Any number, as write/1 prints it. A float gets the shortest text that reads back as itself:
 * 0.1  100.0  1.0e+22  1.0Inf  -1.0Inf  1.5NaN */
void buffer_add_number(Buffer *buffer, Heap *heap, Term number);

/* Any number as C's %.Nf, %.Ne or %.Ng would print its exact value; `style` is that letter.
 * The floats that are not finite print as inf, -inf and nan. */
void buffer_add_formatted(Buffer *buffer, Heap *heap, Term number, char style, size_t precision);

#endif
