/* qualifier.h: the Module: in front of a goal, and how a meta-argument gets one.
 *
 * A meta-predicate such as maplist/2 must run its goal in its caller's module, so the caller passes
 * Module:Goal. The callee may take that apart, so it has to get exactly one qualifier. From m:
 *
 *     foo          arrives as   m:foo
 *     a:b:foo      arrives as   b:foo      The innermost counts.
 *     M:foo        arrives as   a:foo      if M is bound to a by the time of the call,
 *                  and else as  M:foo      or m:M:foo, as its Qualification says.
 */
#ifndef HORNLET_QUALIFIER_H
#define HORNLET_QUALIFIER_H

#include "term/heap.h"

/* Removes the Module: in front of a term, however many there are. The innermost counts. */
Term strip_modules(Term term, Term *module);
static inline bool is_qualified(Term term) {
    return is_structure(term) && functor_of(term) == FUNCTOR(ATOM_COLON, 2)
           && is_atom(argument_of(term, 0));
}
static inline Term strip_module(Term term, Term *module) {
    term = dereference(term);
    if (!is_qualified(term))
        return term;
    *module = argument_of(term, 0);
    term = argument_of(term, 1);
    return UNLIKELY(is_qualified(term)) ? strip_modules(term, module) : term;
}

/* Module:Term, unless the term names a module itself. */
static inline Term qualify(Heap *heap, Term module, Term term) {
    term = dereference(term);
    return is_qualified(term) ? term : make_pair(heap, ATOM_COLON, module, term);
}

/* What a meta-predicate gets if the module in M:foo is unbound, or is not an atom. */
typedef enum {
    ANY_MODULE, /* M:foo, as in SWI-Prolog. */
    ATOM_MODULE /* Caller:M:foo, because the prelude takes a module for an atom unchecked. */
} Qualification;

static inline bool has_colon(Term term) {
    return is_structure(term) && functor_of(term) == FUNCTOR(ATOM_COLON, 2);
}

/* For a term that has a colon. */
Term requalify(Heap *heap, Term module, Term term, Qualification qualification);

/* A meta-argument as its callee is to get it. */
static inline Term qualify_argument(Heap *heap, Term module, Term term,
                                    Qualification qualification) {
    term = dereference(term);
    if (!has_colon(term))
        return make_pair(heap, ATOM_COLON, module, term);
    if (LIKELY(is_qualified(term) && !has_colon(argument_of(term, 1))))
        return term;
    return requalify(heap, module, term, qualification);
}

#endif
