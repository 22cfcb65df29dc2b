/* selection.h: the code that chooses among the clauses of a predicate.
 *
 * Trying every clause in turn is always right, but it wastes time, and it leaves a choice point
 * even when no other clause could match. So a small decision tree comes first. Each node looks at
 * the arguments and narrows the candidates, and a leaf tries those that remain, in order:
 *
 *     1  colour(red).        switch_key x0     red:        try 1, then 3
 *     2  colour(green).                        green:      try 2, then 3
 *     3  colour(_).                            unbound:    try 1, then 2, then 3
 *                                              any other:  go to 3, with no choice point
 *
 * Each clause is compiled once, and all the leaves share its code.
 */
#ifndef HORNLET_SELECTION_H
#define HORNLET_SELECTION_H

#include "code/candidate.h"

enum { MAX_COMPILED_CLAUSES = 256 };

/* The argument that the clauses had best match first. */
size_t input_argument(const Candidate *const *candidates, size_t count, size_t arity);

/* Emits the tree in front of clauses that have been compiled. */
void emit_selection(Assembler *assembler, const Candidate **candidates, size_t count, size_t arity);

#endif
