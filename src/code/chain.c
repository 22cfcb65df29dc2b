/* chain.c: doubly linked lists of clauses, in which an erased clause may linger. */
#include "code/chain.h"

void chain_add(Chain *chain, Link *link, bool in_front) {
    link->next = in_front ? chain->first : NULL;
    link->previous = link->next ? link->next->previous : chain->last;
    *(link->next ? &link->next->previous : &chain->last) = link;
    if (link->previous)
        link->previous->next = link;
    if (in_front || !chain->first)
        chain->first = link;
    chain->count++;
}

/* New searches start after the erased clauses at the front, so a queue never rescans them. */
void chain_note_erasure(Chain *chain) {
    chain->count--;
    while (chain->first && chain->first->clause->erased != NOT_ERASED)
        chain->first = chain->first->next;
}

void chain_remove(Chain *chain, Link *link) {
    *(link->next ? &link->next->previous : &chain->last) = link->previous;
    if (link->previous)
        link->previous->next = link->next;
}
