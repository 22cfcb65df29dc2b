/* heat.c: offering the back end the blocks that run a lot (code/backend.h). */
#include "code/block.h"
#include "machine/engine.h"

void offer_block(Machine *machine, Block *block, size_t argument_count) {
    stop_counting(&machine->program, block);
    machine->program.backend.hooks->translate(machine, block, argument_count);
}

/* Finding the block takes a search, so samples are as rare as that is long. Each then stands for
 * all the times since the last. They are rarer still after one that finds nothing to translate. */
void take_sample(Machine *machine, const Code *address, Opcode opcode) {
    enum { LEAST_PERIOD = 251, IDLE_FACTOR = 8 };
    Program *program = &machine->program;
    size_t period = LEAST_PERIOD + 8 * program->block_count;
    program->backend.until_sample = program->backend.is_on ? period : period * LEAST_PERIOD;
    Block *block = block_at(program, address);
    if (!block || block->translation)
        program->backend.until_sample += IDLE_FACTOR * program->block_count;
    if (!block)
        return;
    if (block->translation)
        program->backend.hooks->reconsider(machine, block, opcode);
    else if (block->calls_left > period)
        block->calls_left -= (uint32_t)period;
    else if (block->calls_left > 0)
        offer_block(machine, block, 0);
}
