/* disassemble.h: showing code to people. */
#ifndef HORNLET_DISASSEMBLE_H
#define HORNLET_DISASSEMBLE_H

#include "code/block.h"

/* The instructions of a block, as a list of Offset-Instruction. */
Term disassemble(Program *program, const Block *block);

#endif
