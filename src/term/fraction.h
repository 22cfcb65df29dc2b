/* fraction.h: the rational numbers that are not integers, and their place among the others.
 *
 * A fraction is in lowest terms, and its denominator is above 1, so equal values have equal words.
 * Its box holds the numerator and then the denominator: each is a small integer, or else a big
 * one's header and limbs.
 *
 *     -2r3    BOX --> [ a fraction of two words | INTEGER -2 | INTEGER 3 ]
 *
 * The standard order needs what is here. Arithmetic is in number/rational.h.
 */
#ifndef HORNLET_FRACTION_H
#define HORNLET_FRACTION_H

#include "term/heap.h"
#include "term/limb.h"

/* The absolute value of an integer. A small one lends its limb to the enclosing block. */
#define MAGNITUDE(integer) integer_magnitude(integer, &(Limb){0})

static inline Natural integer_magnitude(Term integer, Limb *room) {
    if (is_box(integer))
        return (Natural){box_words(integer), box_size(integer)};
    int64_t value = small_integer_value(integer);
    *room = (Limb)(value < 0 ? -value : value);
    return (Natural){room, value != 0};
}

typedef struct {
    Term numerator, denominator;
} Ratio;

static inline Term integer_stored_at(Term *cell) {
    return is_small_integer(*cell) ? *cell : tag_pointer(cell, TAG_BOX);
}

static inline size_t stored_integer_size(Term integer) {
    return is_small_integer(integer) ? 1 : 1 + box_size(integer);
}

/* The parts of an integer or a fraction, only to be read: a big one may point into the fraction's
 * box, which the collector would not understand. */
static inline Ratio peek_ratio(Term rational) {
    if (!is_fraction(rational))
        return (Ratio){rational, make_small_integer(1)};
    Term *words = box_words(rational), numerator = integer_stored_at(words);
    return (Ratio){numerator, integer_stored_at(words + stored_integer_size(numerator))};
}

/* Whether its parts are so small that a sum of two of their products is a small integer. */
static inline bool is_narrow_ratio(Ratio ratio) {
    enum { LIMIT = 1 << 29 };
    return is_small_integer(ratio.numerator & ratio.denominator)
           && (uint64_t)(small_integer_value(ratio.numerator) + LIMIT) < 2 * (uint64_t)LIMIT
           && small_integer_value(ratio.denominator) < LIMIT;
}

static inline bool is_negative_rational(Term rational) {
    return is_negative_integer(peek_ratio(rational).numerator);
}

/* The parts have no common factor, and the denominator is positive. Over 1, it gives an integer. */
Term make_rational(Heap *heap, Term numerator, Term denominator);

/* Orders a fraction and any number by their exact values: -1, 0 or 1. NaN is the least. */
int compare_fraction(Term fraction, Term number);

/* The nearest float, with ties to even; infinite when it is out of range. */
double fraction_to_double(Term fraction);

#endif
