/* stack.h: where a goal returns to when it succeeds, and what it tries next when it fails.
 *
 * Two chains share one stack, which grows downwards. A *frame* keeps what a clause needs after a
 * call. A *choice point* keeps what is needed to try an alternative. The top of the stack is the
 * lower of the newest of each, so a frame that has been left survives for as long as a choice point
 * may lead back into it:
 *
 *     p :- q, r.        high   frame of p           q has returned and its frame is left, but
 *     q :- s, t.               frame of q           backtracking into s will return into it again
 *     s.  s.                   choice point of s
 *                       low    frame of r
 *
 * A newer entry has a lower address, so `first < second` reads "first is newer than second".
 */
#ifndef HORNLET_STACK_H
#define HORNLET_STACK_H

#include "code/opcode.h"
#include "term/heap.h"

typedef struct Frame {
    struct Frame *previous;   /* NULL in the frame that a query starts from. */
    const Code *continuation; /* Where the clause of `previous` goes on. */
    CELL_ALIGNED Term slots[];
} Frame;

typedef struct Choice {
    struct Choice *previous;
    const Code *alternative;
    Frame *frame;
    const Code *continuation;
    Term *heap_top, *trail_top;
    size_t count;
    CELL_ALIGNED Term registers[]; /* Whatever else its alternative needs comes after them. */
} Choice;

/* A frame that keeps the registers while the machine attends to something (attention.c). It is
 * told from a clause's frame by the continuation that goes with it, the routine `resume`. */
typedef struct {
    Frame *previous;
    const Code *continuation, *resume;
    Choice *level; /* If a COMMIT is still to come, what it must cut to. */
    size_t count;
    CELL_ALIGNED Term registers[];
} Suspension;

/* An alternative that has no choice point yet. Most heads and guards decide quickly, and until they
 * have, the registers are unchanged: only the trail needs to be remembered. */
typedef struct {
    const Code *alternative; /* NULL if there is none. */
    Term *trail_top, *boundary;
    Choice *level; /* What COMMIT cuts to, if goals were woken before it. */
} Attempt;

typedef struct {
    Frame *frame;
    const Code *continuation; /* Where the clause of `frame` goes on when this goal succeeds. */
    Choice *choice;
    Choice *watched;       /* The newest choice point that must be told when it is cut. */
    const Choice *resumed; /* The one that backtracking popped last. */
    Attempt attempt;
    uintptr_t alarm, floor; /* Below these, attention and then an overflow. */
    char *area;
    size_t bytes;
} Stack;

/* The frame is given, because the emulator keeps it in a register of the processor. */
static inline uintptr_t stack_top_with(const Stack *stack, const Frame *frame) {
    uintptr_t first = (uintptr_t)frame, second = (uintptr_t)stack->choice;
    return first < second ? first : second;
}
static inline uintptr_t stack_top(const Stack *stack) {
    return stack_top_with(stack, stack->frame);
}
static inline size_t stack_in_use(const Stack *stack) {
    return (uintptr_t)stack->area + stack->bytes - stack_top(stack);
}

/* Backtracking keeps what lies below the heap's floor, whatever the choice point says. */
static inline Term *heap_mark(const Heap *heap, const Choice *choice) {
    return choice->heap_top > heap->floor ? choice->heap_top : heap->floor;
}

/* A *level* is a choice point to cut back to. As a term it passes for an integer. */
static inline Term level_term(const Choice *level) { return (Term)(uintptr_t)level | TAG_INTEGER; }
static inline Choice *level_of(Term term) { return (Choice *)(uintptr_t)(term - TAG_INTEGER); }

/* Instructions keep a level as a word that is no term, so that shift/1 can tell it from one. */
static inline Term level_word(const Choice *level) { return tag_pointer(level, TAG_HEADER); }
static inline bool is_level_word(Term word) { return tag_of(word) == TAG_HEADER; }
static inline Choice *level_in(Term word) { return (Choice *)untag(word, TAG_HEADER); }

#endif
