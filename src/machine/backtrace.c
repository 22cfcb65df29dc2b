/* backtrace.c: remembering where an exception came from.
 *
 * Most exceptions are caught and never shown, so throwing keeps only the return addresses of the
 * innermost frames. They are turned into files and lines when a message asks for them.
 */
#include "code/block.h"
#include "machine/engine.h"

enum { SHOWN_NODES = 40 }; /* Of each argument of the goal that raised an error. */

static void add_address(Exception *exception, const Code *address) {
    if (exception->address_count < BACKTRACE_DEPTH)
        exception->addresses[exception->address_count++] = address;
}

void record_backtrace(Machine *machine, Culprit culprit) {
    Exception *exception = &machine->exception;
    const Code *continuation = culprit.has_frame ? NULL : machine->stack.continuation;
    exception->address_count = 0;
    if (culprit.end)
        add_address(exception, culprit.end);
    for (const Frame *frame = machine->stack.frame;
         frame && exception->address_count < BACKTRACE_DEPTH; frame = frame->previous) {
        if (continuation == machine->routines.resume) /* The goal ends where its WAKE starts. */
            continuation = ((const Suspension *)frame)->resume - SIZE_WAKE;
        if (continuation)
            add_address(exception, continuation);
        continuation = frame->continuation;
    }
    replace_stored_term(&machine->heap, &exception->goal, culprit.goal);
}

/* An address that has no site is in the prelude, or in code that has been replaced. */
Term backtrace_frames(Machine *machine) {
    Heap *heap = &machine->heap;
    Term frames = ATOM_NIL;
    for (size_t index = machine->exception.address_count; index-- > 0;) {
        const Predicate *caller;
        const Site *site =
            find_site(&machine->program, machine->exception.addresses[index], &caller);
        if (!site || caller->flags & IS_GENERATED)
            continue;
        Term frame =
            BUILD(heap, "frame", predicate_indicator(heap, caller), atom_at(site->origin.file),
                  make_small_integer(site->origin.line), make_small_integer(site->origin.offset),
                  make_indicator(heap, site->callee), make_small_integer(site->occurrence));
        frames = make_list_cell(heap, frame, frames);
    }
    return frames;
}

/* The first nodes of a term, with `...` for the rest. The room bounds the recursion. */
static Term abbreviate(Heap *heap, Term term, size_t *room) {
    if (!is_compound(term))
        return term;
    if (arity_of(term) > *room)
        return atom_named(heap, "...");
    *room -= arity_of(term);
    Term copy = make_compound(heap, functor_of(term), arguments_of(term));
    for (size_t index = 0; index < arity_of(term); index++)
        arguments_of(copy)[index] = abbreviate(heap, argument_of(term, index), room);
    return copy;
}

Term abbreviated_call(Machine *machine, Functor functor) {
    Heap *heap = &machine->heap;
    Term *arguments = machine->calls.arguments;
    for (size_t index = 0; index < functor_arity(functor); index++)
        arguments[index] = abbreviate(heap, dereference(arguments[index]), &(size_t){SHOWN_NODES});
    return make_callable(heap, functor, arguments);
}
