/* errors.c: the ISO error terms, and the argument checks that most built-ins share. */
#include "term/errors.h"

bool raise_error_in_context(Heap *heap, Term formal, Term context) {
    heap->error = formal;
    heap->error_context = context;
    return false;
}

bool raise_error(Heap *heap, Term formal) { return raise_error_in_context(heap, formal, NO_TERM); }

bool raise_instantiation_error(Heap *heap) {
    return raise_error(heap, atom_named(heap, "instantiation_error"));
}

bool raise_uninstantiation_error(Heap *heap, Term culprit) {
    return raise_error(heap, BUILD(heap, "uninstantiation_error", culprit));
}

bool raise_type_error(Heap *heap, const char *type, Term culprit) {
    return raise_error(heap, BUILD(heap, "type_error", atom_named(heap, type), culprit));
}

bool raise_domain_error(Heap *heap, const char *domain, Term culprit) {
    return raise_error(heap, BUILD(heap, "domain_error", atom_named(heap, domain), culprit));
}

bool raise_existence_error(Heap *heap, const char *kind, Term culprit) {
    return raise_error(heap, BUILD(heap, "existence_error", atom_named(heap, kind), culprit));
}

bool raise_permission_error(Heap *heap, const char *action, const char *kind, Term culprit) {
    return raise_error(heap, BUILD(heap, "permission_error", atom_named(heap, action),
                                   atom_named(heap, kind), culprit));
}

bool raise_representation_error(Heap *heap, const char *limit) {
    return raise_error(heap, BUILD(heap, "representation_error", atom_named(heap, limit)));
}

bool raise_evaluation_error(Heap *heap, const char *cause) {
    return raise_error(heap, BUILD(heap, "evaluation_error", atom_named(heap, cause)));
}

bool raise_resource_error(Heap *heap, const char *resource) {
    return raise_error(heap, BUILD(heap, "resource_error", atom_named(heap, resource)));
}

bool raise_wrong_type(Heap *heap, const char *type, Term culprit) {
    return is_variable(culprit) ? raise_instantiation_error(heap)
                                : raise_type_error(heap, type, culprit);
}

bool expect_atom(Heap *heap, Term term) {
    return is_atom(term) || raise_wrong_type(heap, "atom", term);
}

bool expect_integer(Heap *heap, Term term) {
    return is_integer(term) || raise_wrong_type(heap, "integer", term);
}

bool expect_callable(Heap *heap, Term term) {
    return is_callable(term) || raise_wrong_type(heap, "callable", term);
}

bool expect_compound(Heap *heap, Term term) {
    return is_compound(term) || raise_wrong_type(heap, "compound", term);
}

bool expect_size(Heap *heap, Term term, size_t *size) {
    if (LIKELY(is_small_integer(term) && small_integer_value(term) >= 0)) {
        *size = saturated_size((uint64_t)small_integer_value(term));
        return true;
    }
    *size = SIZE_MAX;
    return expect_integer(heap, term)
           && (!is_negative_integer(term) || raise_domain_error(heap, "not_less_than_zero", term));
}

bool expect_list(Heap *heap, Term term, size_t *length) {
    Term end = skip_list(term, length);
    if (is_variable(end))
        return raise_instantiation_error(heap);
    return end == ATOM_NIL || raise_type_error(heap, "list", term);
}

bool expect_list_or_partial_list(Heap *heap, Term term) {
    size_t length;
    Term end = skip_list(term, &length);
    return end == ATOM_NIL || is_variable(end) || raise_type_error(heap, "list", term);
}
