/* compile.h: making code when it is first needed. Start here to read the compiler.
 *
 * A static predicate of modest size is compiled whole, with instructions that choose among its
 * clauses. Any other is searched (cursor.h), and each of its rules is compiled by itself. The
 * passes:
 *
 *     steps.h        lay a body out in a row
 *     lower.h        turn the head and the steps into operations on numbered values (operation.h)
 *     liveness.c     find where each value is last needed
 *     allocate.c     give it a register or a slot, and write the instructions (opcode.h)
 *     selection.h    put a decision tree in front of the clauses
 *     assembler.h    join it all into a block (block.h)
 *
 * All their working memory is scratch memory, so running out of it half way leaks nothing.
 */
#ifndef HORNLET_COMPILE_H
#define HORNLET_COMPILE_H

#include "code/block.h"

/* Gives a defined predicate an entry other than PREPARE. */
void prepare_predicate(Program *program, Predicate *predicate);

/* The code of one clause of a searched predicate. */
const Code *compile_alone(Program *program, Predicate *predicate, Clause *clause);

#endif
