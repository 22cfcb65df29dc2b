/* compile.c: from the clauses of a predicate to an installed block. */
#include "code/compile.h"
#include "code/image.h"
#include "code/lower_clause.h"
#include "code/selection.h"

/* The tree enters a clause after a leading NECK, whose work it does itself with TRY_DEEP. */
static void compile_candidate(Assembler *assembler, const Predicate *predicate,
                              Candidate *candidate, Entrance entrance, size_t first_argument) {
    Label start = new_label(assembler);
    place_label(assembler, start);
    compile_clause(assembler, predicate, candidate->clause, entrance, first_argument);
    candidate->starts_with_neck = has_opcode_at(assembler, start, OP_NECK);
    candidate->start_label =
        label_after(assembler, start, candidate->starts_with_neck ? SIZE_NECK : 0);
}

/* The clauses are compiled before the tree, which looks at how each of them starts. */
static Block *compile_whole(Program *program, const Predicate *predicate) {
    Memory *memory = &program->heap->memory;
    size_t count = predicate->clauses.count, arity = functor_arity(predicate->functor);
    Candidate *candidates = scratch_allocate(memory, count, sizeof(Candidate));
    const Candidate **all = scratch_allocate(memory, count, sizeof(const Candidate *));
    size_t found = 0;
    for (const Link *link = predicate->clauses.first; link; link = link->next) {
        if (link->clause->erased == NOT_ERASED) {
            candidates[found] = describe_clause(link->clause, arity);
            all[found] = &candidates[found];
            found++;
        }
    }
    Assembler assembler;
    assembler_begin(&assembler, program);
    size_t first_argument = input_argument(all, count, arity);
    for (size_t index = 0; index < count; index++)
        compile_candidate(&assembler, predicate, &candidates[index],
                          index + 1 < count ? ENTERED_BY_TRY : ENTERED_LAST, first_argument);
    emit_selection(&assembler, all, count, arity);
    return assembler_finish(&assembler);
}

/* Whether there are many clauses, which differ only inside their arguments. The decision tree would
 * have to try them all. */
static bool differs_only_inside(const Predicate *predicate) {
    enum { MANY = 32 };
    size_t arity = functor_arity(predicate->functor);
    bool has_compound = false;
    for (size_t index = 0; index < arity && predicate->clauses.count > MANY; index++) {
        Term shared = NO_TERM;
        for (const Link *link = predicate->clauses.first; link; link = link->next) {
            Term argument = argument_of(clause_head(link->clause), index);
            if (is_variable(argument))
                continue;
            if (shared != NO_TERM && key_of(argument) != shared)
                return false;
            shared = key_of(argument);
            has_compound |= is_compound(argument);
        }
    }
    return has_compound;
}

/* A whole block goes out of date with each change of a clause, which a dynamic predicate could not
 * afford. A large table of facts would take longer to compile than to hash. */
void prepare_predicate(Program *program, Predicate *predicate) {
    ensure_clauses(program, predicate);
    size_t count = predicate->clauses.count;
    if (predicate->flags & IS_DYNAMIC || count == 0 || count > MAX_COMPILED_CLAUSES
        || differs_only_inside(predicate)) {
        set_stub(program, predicate, OP_SEARCH);
        return;
    }
    Block *block = compile_whole(program, predicate);
    block->predicate = predicate;
    install_block(program, block);
}

/* A search that began earlier may still reach an erased clause. Its code serves just this once. */
const Code *compile_alone(Program *program, Predicate *predicate, Clause *clause) {
    Assembler assembler;
    assembler_begin(&assembler, program);
    compile_clause(&assembler, predicate, clause, ENTERED_BY_SEARCH, 0);
    Block *block = assembler_finish(&assembler);
    block->predicate = predicate;
    if (clause->erased == NOT_ERASED) {
        block->clause = clause;
        install_block(program, block);
    } else {
        add_to_retired(program, block);
    }
    return block->code;
}
