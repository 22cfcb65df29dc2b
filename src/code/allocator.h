/* allocator.h: the record of where each value is, which allocate.c and moves.c share. */
#ifndef HORNLET_ALLOCATOR_H
#define HORNLET_ALLOCATOR_H

#include "code/operation.h"

typedef struct {
    Value value;
    uint32_t place; /* Its register, or NOWHERE. */
    bool is_saved;  /* Whether its slot holds it. */
} Whereabouts;

typedef struct {
    Whereabouts now;
    uint32_t slot; /* Never shared: a choice point may come back for an earlier value. */
    bool is_dying; /* The operation in hand is the last to need it. */
} Home;

typedef struct {
    bool is_taken;
    uint32_t source;  /* Of the move that is waiting to fill it, or NOWHERE. */
    uint32_t readers; /* How many waiting moves still need what it holds. */
} Register;

/* How things stand at a label, which every path to it has to bring about. */
typedef struct {
    bool is_reached, has_frame;
    Whereabouts *values;
    size_t count;
} Arrival;

typedef struct {
    Routine *routine;
    Assembler *assembler;
    Memory *memory;
    Home *homes; /* For each value. */
    ValueSet live;
    ARRAY(Register) registers;
    uint32_t first_temporary; /* Registers below this are kept for arguments. */
    uint32_t first_free;      /* No temporary register below this is free. */
    uint32_t slot_count;
    Arrival *arrivals; /* For each label of the clause. */
    bool is_reachable, has_frame;
    ARRAY(Position) frame_sizes; /* The operand of each ALLOCATE, to be filled in at the end. */
    size_t *members;             /* Room for a live set. */
} Allocator;

/* The array grows on demand, so the pointer is good only until the next call. */
static inline Register *register_state(Allocator *allocator, uint32_t place) {
    if (place >= REGISTER_COUNT)
        memory_exhausted(allocator->memory);
    while (allocator->registers.count <= place)
        ARRAY_PUSH(allocator->memory, allocator->registers, (Register){.source = NOWHERE});
    return &allocator->registers.items[place];
}

/* A MOVE, LOAD or SAVE. */
static inline void emit_transfer(Allocator *allocator, Opcode opcode, uint32_t target,
                                 uint32_t source) {
    emit_opcode(allocator->assembler, opcode);
    emit_place(allocator->assembler, target);
    emit_place(allocator->assembler, source);
}

/* Emits the moves and loads that bring each value to its target register, if it has one. It leaves
 * the record of where values are for the caller to mend. */
void move_into_place(Allocator *allocator, const Whereabouts *targets, size_t count);

#endif
