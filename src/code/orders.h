/* orders.h: an arithmetic comparison as the set of outcomes that it accepts.
 *
 * X =< Y is ORDER_LESS | ORDER_EQUAL. Whether X > Y can hold as well is then one `&`.
 */
#ifndef HORNLET_ORDERS_H
#define HORNLET_ORDERS_H

#include "number/evaluate.h"

/* The orders that make an arithmetic comparison true, or 0 for any other functor. */
static inline unsigned comparison_orders(Functor functor) {
    switch (functor) {
    case FUNCTOR(ATOM_LESS, 2): return ORDER_LESS;
    case FUNCTOR(ATOM_LESS_OR_EQUAL, 2): return ORDER_LESS | ORDER_EQUAL;
    case FUNCTOR(ATOM_EQUAL, 2): return ORDER_EQUAL;
    case FUNCTOR(ATOM_NOT_EQUAL, 2): return ORDER_LESS | ORDER_GREATER | ORDER_UNORDERED;
    case FUNCTOR(ATOM_GREATER, 2): return ORDER_GREATER;
    case FUNCTOR(ATOM_GREATER_OR_EQUAL, 2): return ORDER_GREATER | ORDER_EQUAL;
    default: return 0;
    }
}

/* The same comparison with its sides exchanged. */
static inline unsigned mirror_orders(unsigned orders) {
    return (orders & (ORDER_EQUAL | ORDER_UNORDERED)) | (orders & ORDER_LESS ? ORDER_GREATER : 0)
           | (orders & ORDER_GREATER ? ORDER_LESS : 0);
}

#endif
