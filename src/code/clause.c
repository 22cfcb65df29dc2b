/* clause.c: adding clauses, erasing them, and unifying with a fact where it lies. */
#include "code/clause.h"
#include "code/block.h"
#include "code/chain.h"
#include "code/index.h"
#include "term/copy.h"
#include "term/unify.h"

static size_t clause_bytes(size_t size) { return sizeof(Clause) + size * sizeof(Term); }

/* All that can run out of memory comes before the first change, so a failure leaves no trace. */
Clause *add_clause(Program *program, Predicate *predicate, Term term, Origin origin,
                   bool in_front) {
    Heap *heap = program->heap;
    CELL_ALIGNED Term small[SMALL_COPY_CELLS];
    Term *copy = small, *top = heap->top;
    small[0] = term;
    bool is_fact = !has_functor(term, FUNCTOR(ATOM_NECK, 2)); /* A rule is seldom ground. */
    const Term *end =
        is_fact ? copy_if_ground(small, small + 1, small + SMALL_COPY_CELLS, 0) : NULL;
    if (!end) {
        copy = copy_to_top(heap, term, DROP_ATTRIBUTES);
        end = heap->top;
    }
    size_t size = (size_t)(end - copy);
    if (size > UINT32_MAX)
        memory_exhausted(&heap->memory);
    prepare_indexes(program, predicate);
    Clause *clause = memory_allocate_small(&heap->memory, clause_bytes(size));
    move_cells(clause->cells, copy, size);
    heap->top = top;
    int64_t birth = (int64_t)++program->generation;
    clause->order = in_front ? -birth : birth;
    clause->erased = NOT_ERASED;
    clause->origin = origin;
    clause->size = (uint32_t)size;
    clause->block = NULL;
    clause->link = (Link){.clause = clause};
    chain_add(&predicate->clauses, &clause->link, in_front);
    add_to_indexes(predicate, clause, in_front);
    if (predicate->block)
        reset_entry(program, predicate);
    return clause;
}

/* The indexes may not have noted its erasure yet: that saves finding its chains twice. */
static void free_clause(Program *program, Predicate *predicate, Clause *clause, bool is_noted) {
    remove_from_indexes(program, predicate, clause, is_noted);
    chain_remove(&predicate->clauses, &clause->link);
    memory_free_small(&program->heap->memory, clause, clause_bytes(clause->size));
}

void erase_clause(Program *program, Predicate *predicate, Clause *clause) {
    if (clause->block)
        retire_block(program, clause->block);
    if (predicate->block)
        reset_entry(program, predicate);
    clause->erased = ++program->generation;
    chain_note_erasure(&predicate->clauses, &clause->link);
    bool is_seen_by_a_search =
        predicate->readers > 0 && clause_birth(clause) <= predicate->newest_reader;
    if (!is_seen_by_a_search) {
        free_clause(program, predicate, clause, false);
    } else {
        note_erasure_in_indexes(predicate, clause);
        clause->next_erased = predicate->erased;
        predicate->erased = clause;
    }
}

void purge_clauses(Program *program, Predicate *predicate) {
    while (predicate->erased) {
        Clause *clause = predicate->erased;
        predicate->erased = clause->next_erased;
        free_clause(program, predicate, clause, true);
    }
}

void free_all_clauses(Program *program, Predicate *predicate) {
    while (predicate->clauses.last)
        free_clause(program, predicate, predicate->clauses.last->clause, true);
    free_indexes(program, predicate);
}

/* The arguments before `first` have been unified already. */
static bool unify_with_copy(Heap *heap, const Clause *fact, const Term *arguments, size_t first,
                            size_t arity) {
    const Term *own = arguments_of(restore_cells(heap, fact->cells, fact->size));
    for (size_t index = first; index < arity; index++)
        if (!unify(heap, arguments[index], own[index]))
            return false;
    return true;
}

/* Most facts hold only atoms and small integers, which need no copy. */
bool unify_fact(Heap *heap, const Clause *fact, const Term *arguments, size_t arity) {
    const Term *parts = arguments_of(fact->cells[0]);
    for (size_t index = 0; index < arity; index++) {
        Term own = parts[index], argument = dereference(arguments[index]);
        if (is_pointer(own) || is_attributed(argument))
            return unify_with_copy(heap, fact, arguments, index, arity);
        if (is_variable(argument))
            bind_plain(heap, argument, own);
        else if (argument != own)
            return false;
    }
    return true;
}
