/* compile.h: making code when it is first needed.
 *
 * A static predicate of modest size is compiled whole, with instructions that choose among its
 * clauses. Any other is searched (index.h), and each of its rules is compiled by itself.
 */
#ifndef HORNLET_COMPILE_H
#define HORNLET_COMPILE_H

#include "code/block.h"

/* Gives a defined predicate an entry other than PREPARE. */
void prepare_predicate(Program *program, Predicate *predicate);

/* The code of one clause of a searched predicate. */
const Code *compile_alone(Program *program, Predicate *predicate, Clause *clause);

/* The instructions of a block, as a list of Offset-Instruction. */
Term disassemble(Program *program, const Block *block);

#endif
