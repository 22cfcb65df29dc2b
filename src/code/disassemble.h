/* disassemble.h: showing code to people. */
#ifndef HORNLET_DISASSEMBLE_H
#define HORNLET_DISASSEMBLE_H

#include "code/block.h"

/* The instructions of a block, as a list of Offset-Instruction. */
Term disassemble(Program *program, const Block *block);
Term instruction_term(const Program *program, const Block *block, Instruction instruction);

#endif
