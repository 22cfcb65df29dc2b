/* continuations.c: the walk from a shift/1 to its reset/3, and the table of resume points. */
#include "code/block.h"
#include "code/decoder.h"
#include "machine/engine.h"
#include "term/errors.h"
#include "term/unify.h"

enum { BALL, CONTINUATION, SOLUTIONS, TABLE, LIMITS, DELIMITER_ARITY };
enum { MOST_LEVEL_PLACES = 64 };

/* Delimiters. */

/* It notes the findall/3, the table and the limits that are open. Each keeps state outside the
 * stack, which a shift out of it would leave behind. */
Term make_delimiter(Machine *machine, Term ball, Term continuation) {
    const Table *table = machine->tables.running;
    Term parts[DELIMITER_ARITY] = {
        ball, continuation, make_small_integer((int64_t)machine->solutions.start),
        make_small_integer(table ? (int64_t)table->number : -1), limits_in_force(machine)};
    return make_compound(&machine->heap, FUNCTOR(ATOM_DELIMITER, DELIMITER_ARITY), parts);
}

static bool is_in_same_scopes(Machine *machine, Term delimiter) {
    Term now = make_delimiter(machine, ATOM_NIL, ATOM_NIL);
    for (size_t index = SOLUTIONS; index < DELIMITER_ARITY; index++)
        if (argument_of(now, index) != argument_of(delimiter, index))
            return false;
    return true;
}

/* The frame of reset/3 has just the one live slot. */
static Term delimiter_in(const Frame *frame, const Code *continuation) {
    Code live = continuation[-1];
    if (live_set_end(live) != 1)
        return NO_TERM;
    Term slot = dereference(frame->slots[0]);
    return has_functor(slot, FUNCTOR(ATOM_DELIMITER, DELIMITER_ARITY)) ? slot : NO_TERM;
}

/* Resume points. */

/* The place of an address among them, or where it would go. */
static size_t place_of(const Continuations *continuations, uintptr_t address) {
    size_t low = 0, high = continuations->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)continuations->points[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const ResumePoint *find_point(const Continuations *continuations, uintptr_t address) {
    size_t place = place_of(continuations, address);
    bool is_found =
        place < continuations->count && (uintptr_t)continuations->points[place].address == address;
    return is_found ? &continuations->points[place] : NULL;
}

/* A frame does not know its size, so this takes the largest that the block makes. */
static size_t largest_frame(const Program *program, const Block *block) {
    size_t bytes = 0;
    for (const Code *next = block->code; next < instructions_end(block);) {
        Instruction instruction = instruction_in(program, block, next);
        if (instruction.opcode >= OP_ALLOCATE && instruction.opcode <= OP_ALLOCATE_SAVE_4
            && decode_operand(instruction, 0).number > bytes)
            bytes = (size_t)decode_operand(instruction, 0).number;
        next += instruction_size(instruction);
    }
    return sizeof(Frame) + bytes;
}

/* The only integers in the frames of these modules are levels. */
static bool is_control(const Heap *heap, const Predicate *predicate) {
    return is_private_atom(heap, predicate->module)
           && (is_atom_named(heap, predicate->module, "$control")
               || is_atom_named(heap, predicate->module, "$continuations"));
}

/* Any other part of the prelude may be in the middle of an update, or hold private names. */
static bool describe_point(Machine *machine, const Frame *frame, ResumePoint *point) {
    const Block *block = block_at(&machine->program, point->address);
    bool has_level_terms = is_control(&machine->heap, block->predicate);
    if (is_prelude(block->predicate) && !has_level_terms && !(block->predicate->flags & IS_OPEN))
        return false;
    point->frame_bytes = largest_frame(&machine->program, block);
    Code live = point->address[-1];
    for (size_t slot = live_set_start(live), place = 0; slot < live_set_end(live); slot++) {
        if (!is_in_live_set(live, slot))
            continue;
        bool is_word = is_level_word(frame->slots[slot]);
        if (!is_word && !(has_level_terms && is_small_integer(dereference(frame->slots[slot]))))
            point->term_count++;
        else if (place >= MOST_LEVEL_PLACES)
            return false;
        else
            *(is_word ? &point->level_words : &point->level_terms) |= (uint64_t)1 << place;
        place++;
    }
    return true;
}

/* NULL if such a frame cannot be captured. */
static const ResumePoint *ensure_point(Machine *machine, const Frame *frame, const Code *address) {
    Continuations *all = &machine->continuations;
    const ResumePoint *known = find_point(all, (uintptr_t)address);
    ResumePoint point = {.address = address};
    if (known || !describe_point(machine, frame, &point))
        return known;
    if (all->count == all->capacity) {
        all->points = memory_resize(&machine->heap.memory, all->points, all->count * sizeof point,
                                    (2 * all->count + 16) * sizeof point);
        all->capacity = 2 * all->count + 16;
    }
    ResumePoint *place = &all->points[place_of(all, (uintptr_t)address)];
    memmove(place + 1, place, (size_t)(all->points + all->count++ - place) * sizeof point);
    *place = point;
    return place;
}

static bool has_bit(uint64_t bits, size_t place) {
    return place < MOST_LEVEL_PLACES && bits >> place & 1;
}

/* Capturing. */

static bool shows_private_module(const Heap *heap, Term term) {
    term = dereference(term);
    Term module = is_qualified(term) ? argument_of(term, 0) : term;
    return is_atom(module) && is_private_atom(heap, module);
}

/* NO_TERM if it cannot be captured. */
static Term capture_frame(Machine *machine, const Frame *frame, const Code *continuation) {
    const ResumePoint *point = ensure_point(machine, frame, continuation);
    if (!point)
        return NO_TERM;
    Term term = make_compound(&machine->heap, FUNCTOR(ATOM_FRAME, 1 + point->term_count), NULL);
    Term *argument = arguments_of(term);
    *argument++ = make_small_integer((int64_t)((uintptr_t)continuation / sizeof(Code)));
    Code live = continuation[-1];
    for (size_t slot = live_set_start(live), end = live_set_end(live), place = 0; slot < end;
         slot++) {
        if (!is_in_live_set(live, slot)
            || has_bit(point->level_words | point->level_terms, place++))
            continue;
        if (shows_private_module(&machine->heap, frame->slots[slot]))
            return NO_TERM;
        *argument++ = frame->slots[slot];
    }
    return term;
}

/* The frames so far, innermost first, as a list whose end is still open. */
typedef struct {
    Term list, *end;
} Captured;

static void add_captured(Heap *heap, Captured *captured, Term item) {
    Term cell = make_list_cell(heap, item, ATOM_NIL);
    *(captured->end ? captured->end : &captured->list) = cell;
    captured->end = cell_of(cell) + 1;
}

static Term as_goal(Heap *heap, const Captured *captured) {
    return BUILD(heap, "call_continuation", captured->list);
}

/* A catch/3 or another reset/3 on the way is called afresh, around the frames inside it. */
static void wrap_captured(Heap *heap, Captured *captured, const char *name, Term first,
                          Term second) {
    Term goal = BUILD(heap, name, as_goal(heap, captured), first, second);
    *captured = (Captured){ATOM_NIL, NULL};
    add_captured(heap, captured, make_compound(heap, FUNCTOR(ATOM_CALL, 1), &goal));
}

/* The catcher that belongs to a frame, or NULL. The search goes on from where it last stopped. */
static const Choice *catcher_of(const Machine *machine, const Choice **choice, const Frame *frame) {
    for (; (uintptr_t)*choice < (uintptr_t)frame; *choice = (*choice)->previous)
        if ((*choice)->alternative == machine->routines.catcher && (*choice)->frame == frame)
            return *choice;
    return NULL;
}

static bool unifies_or_undoes(Heap *heap, Term left, Term right) {
    Trial trial = begin_trial(heap);
    bool unifies = unify(heap, left, right);
    (unifies ? keep_trial : undo_trial)(heap, trial);
    return unifies;
}

static bool refuse_shift(Heap *heap, Term ball, const char *reason) {
    Term indicator = make_pair(heap, ATOM_SLASH, atom_named(heap, "shift"), make_small_integer(1));
    return raise_error_in_context(heap,
                                  BUILD(heap, "existence_error", atom_named(heap, "reset"), ball),
                                  BUILD(heap, "context", indicator, atom_named(heap, reason)));
}

/* The frame of the nearest reset/3 that takes the ball, or NULL. */
static const Frame *find_reset(Machine *machine, Term ball) {
    const Code *continuation = machine->stack.continuation;
    for (const Frame *frame = machine->stack.frame; frame->previous;
         continuation = frame->continuation, frame = frame->previous) {
        Term delimiter =
            continuation != machine->routines.resume ? delimiter_in(frame, continuation) : NO_TERM;
        if (delimiter != NO_TERM
            && unifies_or_undoes(&machine->heap, ball, argument_of(delimiter, BALL)))
            return frame;
    }
    return NULL;
}

/* The goal that does what the frames up to this one have left to do, or NO_TERM. */
static Term capture_up_to(Machine *machine, const Frame *reset) {
    Heap *heap = &machine->heap;
    Captured captured = {ATOM_NIL, NULL};
    const Choice *choice = machine->stack.choice;
    const Code *continuation = machine->stack.continuation;
    for (const Frame *frame = machine->stack.frame; frame != reset;
         continuation = frame->continuation, frame = frame->previous) {
        if (continuation == machine->routines.resume) /* A woken goal. */
            return NO_TERM;
        Term delimiter = delimiter_in(frame, continuation);
        const Choice *catcher = catcher_of(machine, &choice, frame);
        if (delimiter != NO_TERM) {
            wrap_captured(heap, &captured, "reset", argument_of(delimiter, BALL),
                          argument_of(delimiter, CONTINUATION));
        } else if (catcher) {
            if (shows_private_module(heap, catcher->registers[CATCHER_RECOVERY]))
                return NO_TERM;
            wrap_captured(heap, &captured, "catch", catcher->registers[CATCHER_PATTERN],
                          catcher->registers[CATCHER_RECOVERY]);
        } else {
            Term term = capture_frame(machine, frame, continuation);
            if (term == NO_TERM)
                return NO_TERM;
            add_captured(heap, &captured, term);
        }
    }
    return as_goal(heap, &captured);
}

bool shift_to_delimiter(Machine *machine, Term ball) {
    Heap *heap = &machine->heap;
    const Frame *reset = find_reset(machine, ball);
    if (!reset)
        return refuse_shift(heap, ball, "No matching reset/3 call");
    Term delimiter = dereference(reset->slots[0]);
    Term rest = is_in_same_scopes(machine, delimiter) ? capture_up_to(machine, reset) : NO_TERM;
    if (rest == NO_TERM)
        return refuse_shift(heap, ball, "it cannot leave a built-in such as findall/3");
    machine->stack.continuation = reset->continuation;
    machine->stack.frame = reset->previous;
    return unify(heap, argument_of(delimiter, CONTINUATION), rest);
}

/* Resuming. */

static const ResumePoint *point_of(const Machine *machine, Term frame) {
    if (!is_structure(frame) || name_of(frame) != ATOM_FRAME || arity_of(frame) == 0
        || !is_small_integer(argument_of(frame, 0)))
        return NULL;
    uintptr_t address = (uintptr_t)small_integer_value(argument_of(frame, 0)) * sizeof(Code);
    const ResumePoint *point = find_point(&machine->continuations, address);
    return point && arity_of(frame) == 1 + point->term_count ? point : NULL;
}

bool resume_frame(Machine *machine, Term frame, Term level) {
    const ResumePoint *point = point_of(machine, frame);
    if (!point)
        return raise_wrong_type(&machine->heap, "continuation", frame);
    Frame *fresh = stack_allocate(machine, point->frame_bytes);
    *fresh = (Frame){machine->stack.frame, machine->stack.continuation};
    const Term *argument = arguments_of(frame) + 1;
    Code live = point->address[-1];
    for (size_t slot = live_set_start(live), end = live_set_end(live), place = 0; slot < end;
         slot++) {
        if (!is_in_live_set(live, slot))
            continue;
        fresh->slots[slot] = has_bit(point->level_words, place)   ? level_word(level_of(level))
                             : has_bit(point->level_terms, place) ? level
                                                                  : *argument++;
        place++;
    }
    machine->stack.frame = fresh;
    machine->stack.continuation = point->address;
    return true;
}
