/* qualifier.c: the rare terms that have several qualifiers, or one that names no module. */
#include "code/qualifier.h"

Term strip_modules(Term term, Term *module) {
    term = dereference(term);
    Term noted = term; /* Brent's method ends the walk on X = m:X. */
    for (size_t count = 1; is_qualified(term); count++) {
        *module = argument_of(term, 0);
        term = argument_of(term, 1);
        if (term == noted)
            break;
        if ((count & (count - 1)) == 0)
            noted = term;
    }
    return term;
}

Term requalify(Heap *heap, Term module, Term term, Qualification qualification) {
    Term plain = strip_modules(term, &module);
    if (has_colon(plain) && qualification == ANY_MODULE)
        return plain;
    return make_pair(heap, ATOM_COLON, module, plain);
}
