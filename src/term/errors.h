/* errors.h: recording an ISO error for the machine to throw.
 *
 * Each raise_ function records error(Formal, _) and returns false, so that a built-in can say
 * `return raise_type_error(heap, "integer", term)`. Each expect_ function returns true, or
 * records the instantiation, type or domain error that the standard asks for.
 */
#ifndef HORNLET_ERRORS_H
#define HORNLET_ERRORS_H

#include "term/heap.h"

static inline bool error_is_pending(const Heap *heap) { return heap->error != NO_TERM; }
static inline void clear_error(Heap *heap) { heap->error = heap->error_context = NO_TERM; }

bool raise_error(Heap *heap, Term formal);
bool raise_error_in_context(Heap *heap, Term formal, Term context);
bool raise_instantiation_error(Heap *heap);
bool raise_uninstantiation_error(Heap *heap, Term culprit);
bool raise_type_error(Heap *heap, const char *type, Term culprit);
bool raise_domain_error(Heap *heap, const char *domain, Term culprit);
bool raise_existence_error(Heap *heap, const char *kind, Term culprit);
bool raise_permission_error(Heap *heap, const char *action, const char *kind, Term culprit);
bool raise_representation_error(Heap *heap, const char *limit);
bool raise_evaluation_error(Heap *heap, const char *cause);
bool raise_resource_error(Heap *heap, const char *resource);

/* An instantiation error for a variable, and a type error for any other term. */
bool raise_wrong_type(Heap *heap, const char *type, Term culprit);

bool expect_atom(Heap *heap, Term term);
bool expect_integer(Heap *heap, Term term);
bool expect_callable(Heap *heap, Term term);
bool expect_compound(Heap *heap, Term term);
/* An integer of at least 0. One that is too large gives SIZE_MAX. */
bool expect_size(Heap *heap, Term term, size_t *size);
bool expect_list(Heap *heap, Term term, size_t *length);
bool expect_list_or_partial_list(Heap *heap, Term term);

#endif
