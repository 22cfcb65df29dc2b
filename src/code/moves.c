/* moves.c: moving many values at once, as the arguments of a call need.
 *
 * Done in the wrong order, one move would overwrite what another has yet to read. So a register is
 * filled only when no waiting move reads it. If moves are left over then, they form circles, and
 * each is broken with a spare register:
 *
 *     swap(X, Y) :- q(Y, X).        move spare x0;  move x0 x1;  move x1 spare
 */
#include "code/allocator.h"

/* Fills a register that no waiting move reads, then the one that this frees, and so on. */
static void move_along(Allocator *allocator, uint32_t target) {
    for (Register *registers = allocator->registers.items;
         registers[target].source != NOWHERE && registers[target].readers == 0;) {
        uint32_t source = registers[target].source;
        emit_transfer(allocator, OP_MOVE, target, source);
        registers[target].source = NOWHERE;
        registers[source].readers--;
        target = source;
    }
}

/* The move that reads `start` reads a copy of it instead, which leaves `start` free to be
 * filled. */
static void break_cycle(Allocator *allocator, uint32_t start, uint32_t spare) {
    Register *registers = allocator->registers.items;
    uint32_t last = start;
    while (registers[last].source != start)
        last = registers[last].source;
    emit_transfer(allocator, OP_MOVE, spare, start);
    registers[last].source = spare;
    registers[spare].readers++;
    registers[start].readers--;
    move_along(allocator, start);
}

static void plan_move(Allocator *allocator, Whereabouts target) {
    uint32_t source = allocator->homes[target.value].now.place;
    if (target.place != NOWHERE && source != NOWHERE && source != target.place) {
        register_state(allocator, target.place)->source = source;
        register_state(allocator, source)->readers++;
    }
}

static bool is_waiting(Allocator *allocator, uint32_t place) {
    return place != NOWHERE && register_state(allocator, place)->source != NOWHERE;
}

void move_into_place(Allocator *allocator, const Whereabouts *targets, size_t count) {
    for (size_t index = 0; index < count; index++)
        plan_move(allocator, targets[index]);
    for (size_t index = 0; index < count; index++)
        if (targets[index].place != NOWHERE)
            move_along(allocator, targets[index].place);

    uint32_t spare = (uint32_t)allocator->registers.count; /* One that was never used. */
    for (size_t index = 0; index < count; index++) {
        if (is_waiting(allocator, targets[index].place)) {
            register_state(allocator, spare);
            break_cycle(allocator, targets[index].place, spare);
        }
    }

    /* A load reads no register, so loads go last. */
    for (size_t index = 0; index < count; index++) {
        const Home *home = &allocator->homes[targets[index].value];
        if (targets[index].place != NOWHERE && home->now.place == NOWHERE)
            emit_transfer(allocator, OP_LOAD, targets[index].place, home->slot);
    }
}
