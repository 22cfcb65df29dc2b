/* clause.h: the clauses of a predicate, kept as terms.
 *
 * Adding a clause only copies it: code is made when it is first run, and a fact in a large or
 * dynamic predicate never needs any.
 *
 * Each assert and each retract starts a new generation, and a clause knows those in which it was
 * added and erased. A search sees the clauses of the generation in which it began. So this ends,
 * and with one more clause for each that there was:
 *
 *     p(X), assertz(p(X)), fail
 */
#ifndef HORNLET_CLAUSE_H
#define HORNLET_CLAUSE_H

#include "code/key.h"
#include "code/program.h"

/* A clause's place in one chain. */
struct Link {
    Link *next, *previous;
    Clause *clause;
    Link *sibling; /* Its place in the next index. */
};

typedef struct {
    uint32_t file; /* An atom's index, or 0 if the clause was asserted. */
    uint32_t line, offset;
} Origin;

struct Clause {
    Link link;
    int64_t order; /* The generation that added it, negated if it went to the front. */
    uint64_t erased;
    union {
        Block *block;        /* While it is not erased. */
        Clause *next_erased; /* Afterwards. */
    };
    Origin origin;
    uint32_t size;
    CELL_ALIGNED Term cells[]; /* A copy (term/copy.h) of Head or (Head :- Body). */
};
#define NOT_ERASED UINT64_MAX

static inline bool is_rule(const Clause *clause) {
    return has_functor(clause->cells[0], FUNCTOR(ATOM_NECK, 2));
}
static inline Term clause_head(const Clause *clause) {
    return is_rule(clause) ? arguments_of(clause->cells[0])[0] : clause->cells[0];
}
static inline uint64_t clause_birth(const Clause *clause) {
    return (uint64_t)(clause->order < 0 ? -clause->order : clause->order);
}

/* The term has no module in front, and its body has been through convert_body. The clauses that
 * the predicate has in the image must have been decoded. */
Clause *add_clause(Program *program, Predicate *predicate, Term term, Origin origin, bool in_front);
void erase_clause(Program *program, Predicate *predicate, Clause *clause);
/* Frees the erased clauses. The predicate must have no readers. */
void purge_clauses(Program *program, Predicate *predicate);
void free_all_clauses(Program *program, Predicate *predicate);

/* Unifies the arguments with those of a fresh copy of a fact. */
bool unify_fact(Heap *heap, const Clause *fact, const Term *arguments, size_t arity);

#endif
