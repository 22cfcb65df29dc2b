/* block.c: the lists of current and of retired code. */
#include "code/block.h"

Instruction instruction_in(const Program *program, const Block *block, const Code *start) {
    Opcode opcode = opcode_of_action(program->actions, start->action);
    if (opcode == OP_COUNT)
        opcode = block->first_opcode;
    return decode_as(opcode == OPCODE_COUNT ? opcode_behind(start->action) : opcode, start);
}

/* Translating takes about as long as that many calls save. */
static void start_counting(const Program *program, Block *block) {
#ifdef HORNLET_TRANSLATE_ALWAYS
    block->calls_left = 1;
#else
    block->calls_left = (uint32_t)(1000 + block->instruction_length * 4);
#endif
    block->first_opcode = opcode_of_action(program->actions, block->code->action);
    block->code->action = program->actions[OP_COUNT];
}

void stop_counting(const Program *program, Block *block) {
    if (block->code->action == program->actions[OP_COUNT])
        block->code->action = program->actions[block->first_opcode];
    block->calls_left = 0;
}

/* Native code that is running hands back to the emulator when it finds the alarm lowered. */
static void return_to_emulator(Program *program, Block *block) {
    stop_counting(program, block);
    if (block->translation) {
        program->backend.hooks->forget(program->backend.native, block);
        request_attention(program->heap);
    }
}

void set_backend(Program *program, bool is_on) {
    program->backend.is_on = is_on && program->backend.hooks;
    for (Block *block = program->blocks; block; block = block->next) {
        if (!program->backend.is_on)
            return_to_emulator(program, block);
        else if (!block->translation && block->calls_left == 0)
            start_counting(program, block);
    }
}

void install_block(Program *program, Block *block) {
    if (program->backend.is_on)
        start_counting(program, block);
    program->block_count++;
    block->next = program->blocks;
    if (block->next)
        block->next->previous = block;
    program->blocks = block;
    if (block->clause) {
        block->clause->block = block;
    } else {
        block->predicate->block = block;
        block->predicate->entry = block->code;
    }
}

/* A program may replace code for ever without filling the heap, so this too asks for a
 * collection. */
void add_to_retired(Program *program, Block *block) {
    block->next = program->retired_blocks;
    program->retired_blocks = block;
    program->block_count++;
    program->retired_bytes += block->bytes;
    if (program->retired_bytes > program->retired_allowance)
        request_attention(program->heap);
}

void retire_block(Program *program, Block *block) {
    return_to_emulator(program, block);
    *(block->previous ? &block->previous->next : &program->blocks) = block->next;
    if (block->next)
        block->next->previous = block->previous;
    if (block->clause) {
        block->clause->block = NULL;
    } else {
        block->predicate->block = NULL;
        set_stub(program, block->predicate, OP_PREPARE);
    }
    program->block_count--;
    add_to_retired(program, block);
}

void reset_entry(Program *program, Predicate *predicate) {
    if (predicate->block)
        retire_block(program, predicate->block);
    set_stub(program, predicate, predicate->builtin ? OP_CALL_BUILTIN : OP_PREPARE);
}

void discard_user_code(Program *program) {
    for (Block *block = program->blocks, *next; block; block = next) {
        next = block->next;
        if (!is_prelude(block->predicate))
            retire_block(program, block);
    }
}

/* The calling module's own entry, while undefined, looks the name up again at every call. */
static void unlink_site(Program *program, Block *block, const Site *site, const Predicate *callee) {
    Instruction instruction = instruction_in(program, block, block->code + site->start);
    for (size_t index = 0; index < instruction.operand_count; index++) {
        DecodedOperand operand = decode_operand(instruction, index);
        if (operand.kind == OPERAND_PREDICATE && operand.predicate == callee)
            block->code[site->start + operand_offset(index)].predicate =
                ensure_predicate(program, site->module, site->callee);
    }
}

void unlink_calls(Program *program, const Predicate *callee) {
    for (Block *block = program->retired_blocks; block; block = block->next)
        for (const Site *site = block->sites; site < block->sites + block->site_count; site++)
            if (site->callee == callee->functor)
                unlink_site(program, block, site, callee);
}

void sweep_blocks(Program *program) {
    for (Block **place = &program->retired_blocks; *place;) {
        Block *block = *place;
        if (block->is_in_use) {
            block->is_in_use = false;
            place = &block->next;
        } else {
            *place = block->next;
            program->block_count--;
            program->retired_bytes -= block->bytes;
            memory_free(&program->heap->memory, block, block->bytes);
        }
    }
}

/* A block that is still marked as in use takes a second sweep. */
void free_all_blocks(Program *program) {
    while (program->blocks)
        retire_block(program, program->blocks);
    while (program->retired_blocks)
        sweep_blocks(program);
}

/* Only errors, limits and samples ask where an address is, so a search of every block will do. */
static Block *find_block(Block *block, const Code *address) {
    while (block && !block_contains(block, address))
        block = block->next;
    return block;
}

Block *block_at(const Program *program, const Code *address) {
    Block *block = find_block(program->blocks, address);
    return block ? block : find_block(program->retired_blocks, address);
}

const Site *find_site(const Program *program, const Code *address, const Predicate **caller) {
    const Block *block = block_at(program, address);
    for (size_t index = 0; block && index < block->site_count; index++) {
        if (block->code + block->sites[index].end == address) {
            *caller = block->predicate;
            return &block->sites[index];
        }
    }
    return NULL;
}
