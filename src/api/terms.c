/* terms.c: building terms for the client, taking them apart, and releasing them. */
#include "api/api.h"
#include "builtin/streams.h"
#include "number/rational.h"
#include "syntax/writer.h"
#include <math.h>
#include <stdlib.h>

/* Building. */

static Term new_variable(Hornlet *engine, const void *request) {
    (void)request;
    return make_variable(&engine->machine->heap);
}

static Term new_atom(Hornlet *engine, const void *text) {
    return system_atom(&engine->machine->heap, text);
}

static Term new_string(Hornlet *engine, const void *text) {
    Heap *heap = &engine->machine->heap;
    return make_string(heap, repaired_text(&heap->memory, text));
}

static Term new_integer(Hornlet *engine, const void *value) {
    return make_integer(&engine->machine->heap, *(const int64_t *)value);
}

static Term new_float(Hornlet *engine, const void *value) {
    return make_float(&engine->machine->heap, *(const double *)value);
}

typedef struct {
    const char *name; /* NULL for a list. */
    size_t count;
    const HornletTerm *handles;
} Parts;

static Term new_from_parts(Hornlet *engine, const void *request) {
    Heap *heap = &engine->machine->heap;
    const Parts *parts = request;
    if (parts->count > MAX_ARITY)
        return NO_TERM;
    Term *terms = scratch_allocate(&heap->memory, parts->count, sizeof(Term));
    for (size_t index = 0; index < parts->count; index++)
        if ((terms[index] = term_of(engine, parts->handles[index])) == NO_TERM)
            return NO_TERM;
    if (!parts->name)
        return make_list(heap, terms, parts->count, ATOM_NIL);
    return make_callable(heap, FUNCTOR(system_atom(heap, parts->name), parts->count), terms);
}

static Term new_copy(Hornlet *engine, const void *term) {
    Term original = *(const Term *)term;
    return original != NO_TERM ? copy_term(&engine->machine->heap, original, KEEP_ATTRIBUTES)
                               : NO_TERM;
}

HornletTerm hornlet_new_variable(Hornlet *engine) { return handle_on(engine, new_variable, NULL); }

HornletTerm hornlet_new_atom(Hornlet *engine, const char *text) {
    return handle_on(engine, new_atom, text);
}

HornletTerm hornlet_new_string(Hornlet *engine, const char *text) {
    return handle_on(engine, new_string, text);
}

HornletTerm hornlet_new_integer(Hornlet *engine, int64_t value) {
    return handle_on(engine, new_integer, &value);
}

HornletTerm hornlet_new_float(Hornlet *engine, double value) {
    return handle_on(engine, new_float, &value);
}

HornletTerm hornlet_new_compound(Hornlet *engine, const char *name, size_t arity,
                                 const HornletTerm *arguments) {
    return handle_on(engine, new_from_parts, &(Parts){name, arity, arguments});
}

HornletTerm hornlet_new_list(Hornlet *engine, size_t length, const HornletTerm *elements) {
    return handle_on(engine, new_from_parts, &(Parts){NULL, length, elements});
}

HornletTerm hornlet_copy(Hornlet *engine, HornletTerm term) {
    return handle_on(engine, new_copy, &(Term){term_of(engine, term)});
}

/* Taking apart. */

HornletType hornlet_type(const Hornlet *engine, HornletTerm term) {
    Term value = term_of(engine, term);
    if (is_variable(value))
        return value == NO_TERM ? HORNLET_NOTHING : HORNLET_VARIABLE;
    if (is_compound(value))
        return is_list_cell(value) ? HORNLET_LIST_CELL : HORNLET_COMPOUND;
    if (is_atom(value))
        return value == ATOM_NIL ? HORNLET_EMPTY_LIST : HORNLET_ATOM;
    if (is_string(value))
        return HORNLET_STRING;
    if (is_fraction(value))
        return HORNLET_RATIONAL;
    return is_float(value) ? HORNLET_FLOAT : HORNLET_INTEGER;
}

static bool read_integer(Term integer, int64_t *value) {
    if (is_small_integer(integer)) {
        *value = small_integer_value(integer);
        return true;
    }
    if (!is_big_integer(integer) || box_size(integer) > 1)
        return false;
    /* The magnitude of a negative one can be greater by one. */
    bool is_negative = is_negative_integer(integer);
    uint64_t magnitude = box_words(integer)[0] - is_negative;
    if (magnitude > INT64_MAX)
        return false;
    *value = is_negative ? -(int64_t)magnitude - 1 : (int64_t)magnitude;
    return true;
}

bool hornlet_get_integer(const Hornlet *engine, HornletTerm term, int64_t *value) {
    return read_integer(term_of(engine, term), value);
}

bool hornlet_get_rational(const Hornlet *engine, HornletTerm term, int64_t *numerator,
                          int64_t *denominator) {
    Ratio ratio = peek_ratio(term_of(engine, term));
    int64_t top;
    if (!read_integer(ratio.numerator, &top) || !read_integer(ratio.denominator, denominator))
        return false;
    *numerator = top;
    return true;
}

bool hornlet_get_float(const Hornlet *engine, HornletTerm term, double *value) {
    Term number = term_of(engine, term);
    if (!is_number(number) || (!is_float(number) && isinf(number_to_double(number))))
        return false;
    *value = number_to_double(number);
    return true;
}

size_t hornlet_arity(const Hornlet *engine, HornletTerm term) {
    Term compound = term_of(engine, term);
    return is_compound(compound) ? arity_of(compound) : 0;
}

static Term as_it_is(Hornlet *engine, const void *term) {
    (void)engine;
    return *(const Term *)term;
}

HornletTerm hornlet_argument(Hornlet *engine, HornletTerm compound, size_t position) {
    if (position == 0 || position > hornlet_arity(engine, compound))
        return HORNLET_NO_TERM;
    return handle_on(engine, as_it_is,
                     &(Term){argument_of(term_of(engine, compound), position - 1)});
}

/* Text. It is copied, since the collector moves strings and frees atoms. */

static Term keep_text(Hornlet *engine, Text text) {
    char *kept = realloc(engine->text, text.length + 1);
    if (!kept)
        memory_exhausted(&engine->machine->heap.memory);
    engine->text = memcpy(kept, text.bytes, text.length + 1);
    return ATOM_TRUE;
}

static Term keep_own_text(Hornlet *engine, const void *request) {
    Term term = *(const Term *)request;
    if (is_callable(term))
        return keep_text(engine,
                         atom_text(&engine->machine->heap, functor_name(callable_functor(term))));
    return is_string(term) ? keep_text(engine, string_text(term)) : NO_TERM;
}

static Term keep_written_text(Hornlet *engine, const void *request) {
    Term term = *(const Term *)request;
    Buffer written = {.memory = &engine->machine->heap.memory};
    if (term == NO_TERM)
        return NO_TERM;
    write_to_buffer(&engine->machine->syntaxes.user, &written, term, WRITE_QUOTED);
    return keep_text(engine, buffer_text(&written));
}

const char *hornlet_text(Hornlet *engine, HornletTerm term) {
    return guarded(engine, keep_own_text, &(Term){term_of(engine, term)}) ? engine->text : NULL;
}

const char *hornlet_show(Hornlet *engine, HornletTerm term) {
    return guarded(engine, keep_written_text, &(Term){term_of(engine, term)}) ? engine->text : NULL;
}

/* Unifying. Inside a predicate, woken goals run when that returns. Outside, they need a query. */

static Term unify_at_once(Hornlet *engine, const void *request) {
    Heap *heap = &engine->machine->heap;
    const Term *sides = request;
    Trial trial = begin_trial(heap);
    if (unify(heap, sides[0], sides[1])) {
        keep_trial(heap, trial);
        return ATOM_TRUE;
    }
    undo_trial(heap, trial);
    return NO_TERM;
}

static Term equation(Hornlet *engine, const void *sides) {
    return make_compound(&engine->machine->heap, FUNCTOR(ATOM_EQUALS, 2), sides);
}

bool hornlet_unify(Hornlet *engine, HornletTerm left, HornletTerm right) {
    Term sides[] = {term_of(engine, left), term_of(engine, right)};
    if (sides[0] == NO_TERM || sides[1] == NO_TERM)
        return false;
    return engine->activity == IDLE ? solve_once(engine, equation, sides) == HORNLET_TRUE
                                    : guarded(engine, unify_at_once, sides) != NO_TERM;
}

/* Releasing. */

size_t hornlet_mark(const Hornlet *engine) { return engine->machine->globals.handles.count; }

void hornlet_release(Hornlet *engine, size_t mark) {
    Cells *handles = &engine->machine->globals.handles;
    if (mark < handles->count)
        handles->count = mark > engine->kept_handles ? mark : engine->kept_handles;
    collect_while_idle(engine);
}
