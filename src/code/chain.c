/* chain.c: doubly linked lists of clauses, in which an erased clause may linger. */
#include "code/chain.h"

/* "In front" is before `first`, which is after the erased clauses that linger there. */
void chain_add(Chain *chain, Link *link, bool in_front) {
    link->next = in_front ? chain->first : NULL;
    if (link->next) {
        link->previous = link->next->previous;
        link->next->previous = link;
    } else {
        link->previous = chain->last;
        chain->last = link;
    }
    if (link->previous)
        link->previous->next = link;
    if (in_front || !chain->first)
        chain->first = link;
    chain->count++;
}

/* New searches start after the erased clauses at the front, so a queue never rescans them. */
void chain_note_erasure(Chain *chain, const Link *link) {
    chain->count--;
    if (chain->first != link)
        return;
    do
        chain->first = chain->first->next;
    while (chain->first && chain->first->clause->erased != NOT_ERASED);
}

/* Its erasure has been noted, so `first` is past it, unless the whole chain is being freed. */
void chain_remove(Chain *chain, Link *link) {
    if (link->next)
        link->next->previous = link->previous;
    else
        chain->last = link->previous;
    if (link->previous)
        link->previous->next = link->next;
}
