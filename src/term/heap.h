/* heap.h: where terms are built, and the trail that lets backtracking undo their bindings.
 *
 * The heap is a stack of cells at a fixed address. Building a term cannot fail: past the hard
 * limit it escapes as memory.h describes. Past the alarm it asks for a collection, which the
 * machine runs between goals.
 */
#ifndef HORNLET_HEAP_H
#define HORNLET_HEAP_H

#include "term/atoms.h"
#include "term/text_buffer.h"

typedef struct {
    Term *items;
    size_t count, capacity;
} WorkStack;

typedef enum { OCCURS_UNCHECKED, OCCURS_FAILS, OCCURS_ERROR } OccursCheck;

typedef struct {
    Term *top;
    Term *boundary;  /* Cells below this outlive backtracking, so their changes are trailed. */
    Term *trail_top; /* An entry is a variable to reset, or an old value and then its cell. */
    Term *alarm;     /* Once the top passes this, the machine attends to it at the next goal. */
    Term *floor;     /* Backtracking keeps the cells below this: see keep_from_backtracking. */
    Term *base, *limit, *end, *trail_base;
    Term pending_goals;       /* To run before the next goal, newest first: a list. */
    Term error;               /* The formal part of a pending error, or NO_TERM. */
    Term error_context;       /* Its context, or NO_TERM for the name of the running built-in. */
    bool strict;              /* Strict ISO mode. */
    OccursCheck occurs_check; /* The flag. */
    bool prefers_rationals;   /* The flag prefer_rationals. */
    /* The flags float_overflow, float_zero_div and float_undefined, unless they say error. */
    bool allows_overflow, allows_zero_divisor, allows_undefined;
    WorkStack work;  /* See walk.h. */
    uint64_t *marks; /* One bit for each cell, all clear between walks. */
    size_t first_marked, last_marked;
    Memory memory;
    AtomTable atoms;
} Heap;

/* Reserves room for `capacity` cells; false when the system refuses. */
bool heap_reserve(Heap *heap, size_t capacity);
void heap_release(Heap *heap);

/* Returns cells that the caller must fill before the next goal. */
static inline Term *heap_allocate(Heap *heap, size_t count) {
    if (UNLIKELY(heap->top > heap->limit || count > (size_t)(heap->limit - heap->top)))
        memory_exhausted(&heap->memory);
    Term *cells = heap->top;
    heap->top += count;
    return cells;
}

static inline void request_attention(Heap *heap) { heap->alarm = NULL; }

/* Has the machine run a goal, in module system, before it goes on. If the goal fails, so does
 * the built-in that scheduled it. */
void schedule_goal(Heap *heap, Term goal);

/* Atoms. */

static inline Term make_atom(Heap *heap, Text text) {
    if (UNLIKELY(heap->atoms.recent_bytes > heap->atoms.allowance))
        request_attention(heap);
    return atoms_intern(&heap->atoms, text);
}
Term atom_named(Heap *heap, const char *name);
Term intern_character(Heap *heap, int32_t character);
/* A one-character atom. */
static inline Term make_character(Heap *heap, int32_t character) {
    uint32_t known = (uint32_t)character < 0x80 ? heap->atoms.characters[character] : 0;
    return known != 0 ? atom_at(known) : intern_character(heap, character);
}

static inline Text atom_text(const Heap *heap, Term atom) {
    return heap->atoms.entries[atom_index(atom)].text;
}
static inline bool is_private_atom(const Heap *heap, Term atom) {
    return heap->atoms.entries[atom_index(atom)].is_private;
}
static inline void pin_atom(Heap *heap, Term atom) { heap->atoms.entries[atom_index(atom)].pins++; }
static inline void unpin_atom(Heap *heap, Term atom) {
    heap->atoms.entries[atom_index(atom)].pins--;
}
/* For an atom that is never unpinned, however often this is called. */
static inline void pin_atom_for_good(Heap *heap, Term atom) {
    heap->atoms.entries[atom_index(atom)].pins |= UINT32_C(1) << 31; /* Above any count. */
}
/* These take any term. The second gives -1 unless it is a one-character atom. */
bool is_atom_named(const Heap *heap, Term term, const char *name);
static inline int32_t character_of(const Heap *heap, Term term) {
    if (!is_atom(term))
        return -1;
    Text text = atom_text(heap, term);
    return text.character_count == 1 ? utf8_next(&text.bytes) : -1;
}
bool is_compound_named(const Heap *heap, Term term, const char *name, size_t arity);

/* Other terms. */

static inline Term make_variable(Heap *heap) {
    Term *cell = heap_allocate(heap, 1);
    return *cell = tag_pointer(cell, TAG_REFERENCE);
}

static inline Term make_list_cell(Heap *heap, Term head, Term tail) {
    Term *cells = heap_allocate(heap, 2);
    cells[0] = head;
    cells[1] = tail;
    return tag_pointer(cells, TAG_LIST);
}

/* With NULL for the arguments, they are fresh variables. FUNCTOR_LIST makes a list cell. */
Term make_compound(Heap *heap, Functor functor, const Term *arguments);
/* The same, but an atom if the arity is 0. */
static inline Term make_callable(Heap *heap, Functor functor, const Term *arguments) {
    return functor_arity(functor) > 0 ? make_compound(heap, functor, arguments)
                                      : functor_name(functor);
}
Term make_list(Heap *heap, const Term *elements, size_t count, Term tail);
/* A list of codes, or of one-character atoms. */
Term make_text_list(Heap *heap, Text text, bool as_chars, Term tail);
Term make_pair(Heap *heap, Term name, Term left, Term right); /* name(left, right) */
Term make_indicator(Heap *heap, Functor functor);             /* Name/Arity */

/* BUILD(heap, "point", x, y) is the term point(x, y). It looks the name up each time. */
#define BUILD(heap, name, ...)                                   \
    make_named_compound(heap, name, (const Term[]){__VA_ARGS__}, \
                        sizeof((const Term[]){__VA_ARGS__}) / sizeof(Term))
Term make_named_compound(Heap *heap, const char *name, const Term *arguments, size_t arity);

Term make_integer(Heap *heap, int64_t value);
Term make_float(Heap *heap, double value);
Term make_string(Heap *heap, Text text);
Term make_attributed(Heap *heap, Term attributes);

/* Follows a list's tails, and returns what ends it: [], a variable, or some other term. For a
 * cyclic list that is a list cell. */
Term skip_list(Term list, size_t *length);

/* Changing cells. */

enum { TRAIL_ASSIGNMENT = TAG_COMPOUND };

/* For a variable without attributes; `unify` takes any. */
static inline void bind_plain(Heap *heap, Term variable, Term value) {
    Term *cell = untag(variable, TAG_REFERENCE);
    *cell = value;
    if (cell < heap->boundary)
        *heap->trail_top++ = variable;
}

static inline void bind_without_waking(Heap *heap, Term attributed, Term value) {
    Term *cell = cell_of(attributed);
    *cell = value;
    if (cell < heap->boundary)
        *heap->trail_top++ = attributed;
}

/* From now on only the collector can free the cells that exist. */
static inline void keep_from_backtracking(Heap *heap) { heap->floor = heap->boundary = heap->top; }

/* Overwrites a cell for good, with the value itself, which backtracking then leaves on the heap. */
static inline void heap_link_lasting(Heap *heap, Term *cell, Term value) {
    *cell = value;
    if (is_pointer(value))
        keep_from_backtracking(heap);
}

/* Overwrites a cell until backtracking. */
void heap_assign(Heap *heap, Term *cell, Term value);

static inline void undo_trail(Heap *heap, Term *mark) {
    Term *top = heap->trail_top;
    while (top > mark) {
        Term entry = *--top;
        *cell_of(entry) = UNLIKELY(entry & TRAIL_ASSIGNMENT) ? *--top : entry;
    }
    heap->trail_top = mark;
}

/* Between begin_trial and undo_trial, every binding is temporary and wakes no goal. Terms built
 * in between stay. */
typedef struct {
    Term *boundary, *trail_top;
    Term pending_goals;
} Trial;

static inline Trial begin_trial(Heap *heap) {
    Trial trial = {heap->boundary, heap->trail_top, heap->pending_goals};
    heap->boundary = heap->end;
    return trial;
}
static inline void undo_trial(Heap *heap, Trial trial) {
    undo_trail(heap, trial.trail_top);
    heap->boundary = trial.boundary;
    heap->pending_goals = trial.pending_goals;
}

/* Makes its bindings real, for a trial that has only unified. */
static inline void keep_trial(Heap *heap, Trial trial) {
    Term *kept = trial.trail_top;
    for (const Term *entry = kept; entry < heap->trail_top; entry++)
        if (cell_of(*entry) < trial.boundary)
            *kept++ = *entry;
    heap->trail_top = kept;
    heap->boundary = trial.boundary;
}

#endif
