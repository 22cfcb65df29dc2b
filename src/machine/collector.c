/* collector.c: marking the live cells of the heap, and sliding them down.
 *
 * Sliding keeps the order of cells, so variables keep their standard order and each choice point
 * still owns the cells above its mark. A cell's new address is the number of marks before it. The
 * same walk finds the atoms and the retired code that are still in use.
 *
 *     1. Prune the trail of entries that no choice point needs.
 *     2. Mark, with one bit for each cell, what the stack, the globals and the trail lead to.
 *     3. Count the marks before each word of 64, so that a new address is quick to find.
 *     4. Put the new addresses in the roots and the trail, and then in each cell as it slides.
 */
#include "code/block.h"
#include "machine/engine.h"
#include "machine/sweep.h"
#include "term/limb.h"
#include "term/walk.h"

typedef struct {
    Machine *machine;
    Heap *heap;
    Term *stack;         /* Its top. */
    uint64_t *roots;     /* A bit for each word of the stack that must be updated. */
    uint64_t *passed;    /* And one for each frame whose callers have been marked. */
    size_t *live_before; /* For each word of marks. */
    Term *first_moved;
    RetiredCode retired;
    bool with_atoms;
} Collector;

static inline bool test_bit(const uint64_t *bits, size_t index) {
    return bits[index / 64] >> index % 64 & 1;
}

/* Whether the bit was clear. */
static inline bool set_bit(uint64_t *bits, size_t index) {
    uint64_t word = bits[index / 64];
    bits[index / 64] = word | (uint64_t)1 << index % 64;
    return !(word >> index % 64 & 1);
}

static void set_bits(uint64_t *bits, size_t first, size_t count) {
    size_t last = first + count - 1;
    uint64_t mask = UINT64_MAX << first % 64;
    for (size_t word = first / 64; word < last / 64; word++, mask = UINT64_MAX)
        bits[word] |= mask;
    bits[last / 64] |= mask & UINT64_MAX >> (63 - last % 64);
}

/* Marking. A variable keeps only its own cell alive, not the compound that it is part of. */

/* Of the cells that a term leads to, one is followed at once and the others wait on the work
 * stack, so a list of any length needs no room there. */
static void mark_term(Heap *heap, Term term) {
    uint64_t *marks = heap->marks;
    const Term *base = heap->base;
    while (is_pointer(term) && term != NO_TERM) {
        size_t first = (size_t)(cell_of(term) - base),
               count = tag_of(term) == TAG_REFERENCE ? 1 : 2;
        if (is_structure(term)) {
            count = set_bit(marks, first++) ? arity_of(term) : 0;
        } else if (is_box(term)) {
            if (!test_bit(marks, first))
                set_bits(marks, first, 1 + box_size(term));
            count = 0;
        }
        term = NO_TERM;
        for (size_t index = first + count; index-- > first;) {
            if (set_bit(marks, index) && is_pointer(base[index])) {
                if (term != NO_TERM)
                    work_push(heap, term);
                term = base[index];
            }
        }
        if (term == NO_TERM && heap->work.count > 0)
            term = work_pop(heap);
    }
}

static inline void mark_root(Collector *collector, const Term *slot) {
    bool matters = is_pointer(*slot) || (is_atom(*slot) && collector->with_atoms);
    if (matters && set_bit(collector->roots, (size_t)(slot - collector->stack)))
        mark_term(collector->heap, *slot);
}

/* A frame does not know which of its slots are live: the word before its continuation does. */
static void mark_slots(Collector *collector, const Frame *frame, const Code *continuation) {
    note_running_code(&collector->retired, continuation);
    if (continuation == collector->machine->routines.resume) {
        const Suspension *suspension = (const Suspension *)frame;
        note_running_code(&collector->retired, suspension->resume);
        for (size_t index = 0; index < suspension->count; index++)
            mark_root(collector, &suspension->registers[index]);
        return;
    }
    Code live = continuation[-1];
    for (size_t slot = live_set_start(live), end = live_set_end(live); slot < end; slot++)
        if (is_in_live_set(live, slot))
            mark_root(collector, &frame->slots[slot]);
}

/* A frame may be reached from several choice points, with other slots live for each. */
static void mark_frames(Collector *collector, const Frame *frame, const Code *continuation) {
    for (; frame->previous; continuation = frame->continuation, frame = frame->previous) {
        mark_slots(collector, frame, continuation);
        if (!set_bit(collector->passed, (size_t)((const Term *)frame - collector->stack)))
            return;
    }
}

static void mark_cells(Heap *heap, const Cells *cells) {
    for (size_t index = 0; index < cells->count; index++)
        mark_term(heap, cells->cells[index]);
}

static void mark_all(Collector *collector) {
    Machine *machine = collector->machine;
    Heap *heap = collector->heap;
    mark_frames(collector, machine->stack.frame, machine->stack.continuation);
    for (const Choice *choice = machine->stack.choice; choice; choice = choice->previous) {
        note_running_code(&collector->retired, choice->alternative);
        for (size_t index = 0; index < choice->count; index++)
            mark_root(collector, &choice->registers[index]);
        mark_frames(collector, choice->frame, choice->continuation);
    }
    for (size_t index = 0; index < machine->continuations.count; index++)
        note_running_code(&collector->retired, machine->continuations.points[index].address);
    mark_term(heap, heap->pending_goals);
    mark_term(heap, machine->tables.ground.instances.clock);
    mark_cells(heap, &machine->globals.holders);
    mark_cells(heap, &machine->globals.handles);
    /* Undoing an assignment will bring its old value back to life. */
    for (const Term *entry = heap->trail_top; entry-- > heap->trail_base;) {
        if (*entry & TRAIL_ASSIGNMENT) {
            mark_term(heap, *entry - TRAIL_ASSIGNMENT);
            mark_term(heap, *--entry);
        }
    }
}

/* The trail. Until it is closed up, an entry that is not needed points at a spare cell, so that it
 * can still be undone if memory runs out first. */

static Term void_entry(const Collector *collector) {
    return tag_pointer(&collector->machine->budget.spare_cell, TAG_REFERENCE);
}

/* Backtracking to a choice point needs no entry for a cell that it frees anyway, and only the
 * oldest of several assignments to one cell. */
static void prune_trail(Collector *collector) {
    Heap *heap = collector->heap;
    PairTable assigned = {.memory = &heap->memory};
    Term *entry = heap->trail_top;
    for (const Choice *choice = collector->machine->stack.choice; choice;
         choice = choice->previous) {
        while (entry > choice->trail_top) {
            Term *newest = --entry, *cell = cell_of(*newest), *doomed = NULL;
            bool is_assignment = *newest & TRAIL_ASSIGNMENT; /* Then it takes two entries. */
            entry -= is_assignment;
            if (cell >= heap_mark(heap, choice)) {
                doomed = newest;
            } else if (is_assignment) {
                Term *later = pair_table_insert(&assigned, *newest, level_term(choice));
                doomed = cell_of(*later);
                *later = tag_pointer(newest, TAG_REFERENCE);
            }
            if (doomed)
                doomed[0] = doomed[-(ptrdiff_t)is_assignment] = void_entry(collector);
        }
    }
}

static inline Term *new_address(const Collector *collector, Term *cell) {
    if (cell < collector->first_moved)
        return cell;
    size_t index = (size_t)(cell - collector->heap->base);
    uint64_t before = collector->heap->marks[index / 64] & (((uint64_t)1 << index % 64) - 1);
    return collector->heap->base + collector->live_before[index / 64] + limb_count_bits(before);
}

static inline Term updated(const Collector *collector, Term term) {
    if (is_pointer(term))
        return tag_pointer(new_address(collector, cell_of(term)), tag_of(term));
    if (UNLIKELY(collector->with_atoms))
        mark_atom_in(collector->heap, term);
    return term;
}

/* Entries can only be read from the top, so they close up towards it and then all move down. */
static void close_up_trail(Collector *collector) {
    Heap *heap = collector->heap;
    Term *entry = heap->trail_top, *kept = entry;
    for (Choice *choice = collector->machine->stack.choice; choice; choice = choice->previous) {
        while (entry > choice->trail_top) {
            Term newest = *--entry;
            if (newest == void_entry(collector)
                || !test_bit(heap->marks, (size_t)(cell_of(newest) - heap->base)))
                continue;
            *--kept = updated(collector, newest);
            if (newest & TRAIL_ASSIGNMENT)
                *--kept = updated(collector, *--entry);
        }
        choice->trail_top = kept;
    }
    ptrdiff_t gain = kept - heap->trail_base;
    heap->trail_top -= gain;
    memmove(heap->trail_base, kept, (size_t)(heap->trail_top - heap->trail_base) * sizeof(Term));
    for (Choice *choice = collector->machine->stack.choice; choice; choice = choice->previous) {
        choice->trail_top -= gain;
        choice->heap_top = new_address(collector, choice->heap_top);
    }
}

/* Sliding. */

/* The cells before the first gap stay where they are, which spares old data most of the work. */
static void count_marks(Collector *collector, size_t word_count) {
    const Heap *heap = collector->heap;
    size_t live = 0, full_words = 0;
    for (size_t word = 0; word < word_count; word++) {
        collector->live_before[word] = live;
        if (heap->marks[word] == 0)
            continue;
        live += limb_count_bits(heap->marks[word]);
        full_words += live == (word + 1) * 64;
    }
    collector->first_moved = heap->base + full_words * 64;
}

static void update_cells(const Collector *collector, Cells *cells) {
    for (size_t index = 0; index < cells->count; index++)
        cells->cells[index] = updated(collector, cells->cells[index]);
}

/* For a compound or a box that is noted somewhere, but not kept alive by that. */
static Term updated_if_live(const void *context, Term term) {
    const Collector *collector = context;
    const Heap *heap = collector->heap;
    size_t first = (size_t)(cell_of(term) - heap->base);
    bool is_live =
        test_bit(heap->marks, first) && test_bit(heap->marks, first + is_list_cell(term));
    return is_live ? updated(collector, term) : NO_TERM;
}

static void update_roots(Collector *collector, size_t word_count) {
    Machine *machine = collector->machine;
    Heap *heap = collector->heap;
    for (size_t word = 0; word < word_count; word++) {
        for (uint64_t bits = collector->roots[word]; bits; bits &= bits - 1) {
            Term *slot = collector->stack + word * 64 + limb_trailing_zeros(bits);
            *slot = updated(collector, *slot);
        }
    }
    update_cells(collector, &machine->globals.holders);
    update_cells(collector, &machine->globals.handles);
    ground_store_move(&heap->memory, &machine->tables.ground, updated_if_live, collector);
    heap->pending_goals = updated(collector, heap->pending_goals);
    heap->floor = new_address(collector, heap->floor);
}

static void slide(const Collector *shared, size_t word_count) {
    const Collector collector = *shared; /* A copy stays in registers while cells are written. */
    Heap *heap = collector.heap;
    Term *target = heap->base;
    size_t raw = 0; /* How many of the next cells are the words of a box. */
    for (size_t word = 0; word < word_count; word++) {
        for (uint64_t bits = heap->marks[word]; bits; bits &= bits - 1) {
            Term cell = heap->base[word * 64 + limb_trailing_zeros(bits)];
            if (UNLIKELY(raw > 0))
                raw--;
            else if (UNLIKELY(is_box_header(cell)))
                raw = box_header_size(cell);
            else
                cell = updated(&collector, cell);
            *target++ = cell;
        }
    }
    heap->top = target;
}

static uint64_t *clear_bits(Memory *memory, size_t word_count) {
    return memset(scratch_allocate(memory, word_count, sizeof(uint64_t)), 0,
                  word_count * sizeof(uint64_t));
}

/* Memory can run out only before the first cell has moved. */
void collect(Machine *machine, bool with_atoms) {
    Heap *heap = &machine->heap;
    Memory *memory = &heap->memory;
    Term *stack = (Term *)stack_top(&machine->stack);
    size_t stack_words =
        (size_t)((Term *)(machine->stack.area + machine->stack.bytes) - stack) / 64 + 1;
    size_t heap_words = (size_t)(heap->top - heap->base) / 64 + 1;
    Collector collector = {.machine = machine,
                           .heap = heap,
                           .stack = stack,
                           .roots = clear_bits(memory, stack_words),
                           .passed = clear_bits(memory, stack_words),
                           .live_before = scratch_allocate(memory, heap_words, sizeof(size_t)),
                           .retired = list_retired_code(&machine->program),
                           .with_atoms = with_atoms};
    heap->first_marked = 0;
    heap->last_marked = heap_words - 1;
    prune_trail(&collector);
    mark_all(&collector);
    count_marks(&collector, heap_words);
    update_roots(&collector, stack_words);
    close_up_trail(&collector);
    slide(&collector, heap_words);
    clear_marks(heap);
    set_choice(machine, machine->stack.choice);
    sweep_blocks(&machine->program);
    if (with_atoms)
        sweep_atoms(machine);
    scratch_release_all(memory);
    work_release(heap);
}
