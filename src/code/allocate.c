/* allocate.c: giving values their registers and slots, while writing a clause's instructions.
 *
 * There are as many registers as a clause could want, so the only trouble is a call, which may
 * change them all. One pass runs forward and knows where each live value is: in a register, in its
 * slot of the frame, or both. It does everything as late as it can. A value is saved just before a
 * call that it outlives, and loaded just before it is next read. The frame is made at the first
 * save or call on a path, so the first branch here never has one:
 *
 *     p(X, Y) :- ( X < 0 -> Y = 0 ; q(X, Z), r(Z, Y) ).
 *
 * Paths that meet must agree. The first jump to a label fixes where things are there, and later
 * ones move things to match.
 */
#include "code/allocator.h"

/* Registers. */

static uint32_t free_register(Allocator *allocator, uint32_t preferred) {
    if (preferred != NOWHERE && !register_state(allocator, preferred)->is_taken)
        return preferred;
    while (register_state(allocator, allocator->first_free)->is_taken)
        allocator->first_free++;
    return allocator->first_free;
}

/* Records that a value is live, and where. */
static void settle(Allocator *allocator, Whereabouts whereabouts) {
    value_set_add(&allocator->live, whereabouts.value);
    allocator->homes[whereabouts.value].now = whereabouts;
    if (whereabouts.place != NOWHERE)
        register_state(allocator, whereabouts.place)->is_taken = true;
}

/* Takes a value out of its register. It may live on in its slot. */
static void vacate(Allocator *allocator, Value value) {
    uint32_t place = allocator->homes[value].now.place;
    allocator->homes[value].now.place = NOWHERE;
    if (place == NOWHERE)
        return;
    register_state(allocator, place)->is_taken = false;
    if (place >= allocator->first_temporary && place < allocator->first_free)
        allocator->first_free = place;
}

/* Records that a value is dead. */
static void forget(Allocator *allocator, Value value) {
    allocator->homes[value].is_dying = false;
    if (value_set_remove(&allocator->live, value))
        vacate(allocator, value);
}

/* The frame. */

/* Makes or drops the frame, unless that is done already. Its size is known only at the end of the
 * clause. */
static void set_frame(Allocator *allocator, bool has_frame) {
    if (allocator->has_frame == has_frame)
        return;
    allocator->has_frame = has_frame;
    emit_opcode(allocator->assembler, has_frame ? OP_ALLOCATE : OP_DEALLOCATE);
    if (has_frame) {
        ARRAY_PUSH(allocator->memory, allocator->frame_sizes,
                   current_position(allocator->assembler));
        emit_number(allocator->assembler, 0);
    }
}

/* A value never changes, so once on each path is enough. */
static void save(Allocator *allocator, Value value) {
    Home *home = &allocator->homes[value];
    if (home->now.is_saved)
        return;
    if (home->slot == NOWHERE)
        home->slot = allocator->slot_count++;
    home->now.is_saved = true;
    emit_transfer(allocator, OP_SAVE, home->slot, home->now.place);
}

static void load(Allocator *allocator, Value value) {
    const Home *home = &allocator->homes[value];
    if (home->now.place != NOWHERE)
        return;
    settle(allocator, (Whereabouts){value, free_register(allocator, NOWHERE), true});
    emit_transfer(allocator, OP_LOAD, home->now.place, home->slot);
}

/* For the collector: any other slot may be stale, or may never have been written. */
static void emit_live_slots(Allocator *allocator, const Value *values, size_t count) {
    size_t found = 0;
    for (size_t index = 0; index < count; index++)
        if (allocator->homes[values[index]].now.is_saved)
            allocator->members[found++] = allocator->homes[values[index]].slot;
    if (allocator->has_frame)
        emit_set(allocator->assembler, allocator->members, found);
    else
        emit_number(allocator->assembler, NO_FRAME);
}

static void emit_live_registers(Allocator *allocator) {
    size_t found = 0;
    for (size_t index = 0; index < allocator->live.count; index++) {
        uint32_t place = allocator->homes[allocator->live.members[index]].now.place;
        if (place != NOWHERE)
            allocator->members[found++] = place;
    }
    emit_set(allocator->assembler, allocator->members, found);
}

/* Labels. */

static Arrival *arrival_at(const Allocator *allocator, Label label) {
    return &allocator->arrivals[label - allocator->routine->first_label];
}

static Range live_at(const Allocator *allocator, Label label) {
    return allocator->routine->live[label - allocator->routine->first_label];
}

/* A branch cannot stop to move things, so its label relies only on what stays put: the slot of a
 * saved value, and the register of any other. */
static void record_arrival(Allocator *allocator, Label label, bool is_branch) {
    Range live = live_at(allocator, label);
    Whereabouts *values = scratch_allocate(allocator->memory, live.count, sizeof(Whereabouts));
    for (size_t index = 0; index < live.count; index++) {
        values[index] = allocator->homes[allocator->routine->lists.items[live.first + index]].now;
        if (is_branch && values[index].is_saved)
            values[index].place = NOWHERE;
    }
    *arrival_at(allocator, label) = (Arrival){true, allocator->has_frame, values, live.count};
}

/* Brings about what a label expects, on the way to it. The frame goes last if it goes, because the
 * moves may load from it. */
static void arrive(Allocator *allocator, Label label) {
    const Arrival *arrival = arrival_at(allocator, label);
    if (!arrival->is_reached) {
        record_arrival(allocator, label, false);
        return;
    }
    if (arrival->has_frame)
        set_frame(allocator, true);
    for (size_t index = 0; index < arrival->count; index++)
        if (arrival->values[index].is_saved)
            save(allocator, arrival->values[index].value);
    move_into_place(allocator, arrival->values, arrival->count);
    set_frame(allocator, arrival->has_frame);
}

/* Beyond a label, only what all paths to it agree on is known. */
static void enter_label(Allocator *allocator, Label label) {
    const Arrival *arrival = arrival_at(allocator, label);
    if (allocator->is_reachable)
        arrive(allocator, label);
    place_label(allocator->assembler, label);
    while (allocator->live.count > 0)
        forget(allocator, allocator->live.members[0]);
    for (size_t index = 0; index < arrival->count; index++)
        settle(allocator, arrival->values[index]);
    allocator->is_reachable = arrival->is_reached;
    allocator->has_frame = arrival->has_frame;
}

/* This choice point keeps no registers, so all that the second branch needs goes into the frame. */
static void emit_choice(Allocator *allocator, Label label) {
    Range live = live_at(allocator, label);
    const Value *values = live.count > 0 ? allocator->routine->lists.items + live.first : NULL;
    set_frame(allocator, true);
    for (size_t index = 0; index < live.count; index++)
        save(allocator, values[index]);
    record_arrival(allocator, label, true);
    emit_opcode(allocator->assembler, OP_CHOICE);
    emit_label(allocator->assembler, label);
    emit_live_slots(allocator, values, live.count);
}

/* Operations. */

static void mark_dying(Allocator *allocator, const Operation *operation) {
    for (size_t index = 0; index < operation->deaths.count; index++) {
        Value value = allocator->routine->lists.items[operation->deaths.first + index];
        allocator->homes[value].is_dying = true;
    }
}

static void bury_dying(Allocator *allocator, const Operation *operation) {
    for (size_t index = 0; index < operation->deaths.count; index++)
        forget(allocator, allocator->routine->lists.items[operation->deaths.first + index]);
}

static void emit_operand(Allocator *allocator, Operand operand) {
    Assembler *assembler = allocator->assembler;
    switch (operand.role) {
    case READS:
    case WRITES: emit_place(assembler, operand.place); break;
    case CREATES: emit_number(assembler, operand.place * sizeof(Term) | FRESH_OPERAND); break;
    case CONSTANT: emit_term(assembler, operand.word.term); break;
    case WORD: emit_word(assembler, operand.word); break;
    case BRANCHES:
    case DATA: emit_label(assembler, label_of(operand)); break;
    case KEEPS:
    case KEEPS_BRANCH: break;
    }
}

/* For an argument that is in no register yet. A new variable that is needed again is saved now. */
static void put_argument(Allocator *allocator, Operand argument, uint32_t place) {
    Assembler *assembler = allocator->assembler;
    if (argument.role == CONSTANT) {
        emit_opcode(assembler, OP_PUT_CONSTANT);
        emit_place(assembler, place);
        emit_term(assembler, argument.word.term);
    } else if (argument.role == CREATES) {
        emit_opcode(assembler, OP_PUT_VARIABLE);
        emit_place(assembler, place);
        if (!argument.is_unused) {
            settle(allocator, (Whereabouts){value_of(argument), place, false});
            save(allocator, value_of(argument));
        }
    }
}

/* The moves come first, while the registers that they read are still intact. */
static void pass_arguments(Allocator *allocator, const Operand *arguments, size_t arity) {
    Whereabouts *targets = scratch_allocate(allocator->memory, arity, sizeof(Whereabouts));
    size_t count = 0;
    for (uint32_t place = 0; place < arity; place++)
        if (arguments[place].role == READS)
            targets[count++] = (Whereabouts){value_of(arguments[place]), place, false};
    move_into_place(allocator, targets, count);
    for (uint32_t place = 0; place < arity; place++)
        put_argument(allocator, arguments[place], place);
}

static void save_survivors(Allocator *allocator) {
    set_frame(allocator, true);
    for (size_t index = 0; index < allocator->live.count; index++)
        if (!allocator->homes[allocator->live.members[index]].is_dying)
            save(allocator, allocator->live.members[index]);
}

static void emit_call(Allocator *allocator, const Operation *operation, const Operand *operands) {
    size_t own = own_operand_count(operation->opcode), arity = operation->operands.count - own;
    bool returns = !ends_path(operation->opcode);
    if (returns)
        save_survivors(allocator);
    pass_arguments(allocator, operands + own, arity);
    bury_dying(allocator, operation);
    for (size_t index = 0; index < allocator->live.count; index++) /* The callee may use any. */
        vacate(allocator, allocator->live.members[index]);
    set_frame(allocator, returns);
    emit_opcode(allocator->assembler, (Opcode)operation->opcode);
    for (size_t index = 0; index < own; index++)
        emit_operand(allocator, operands[index]);
    if (returns)
        emit_live_slots(allocator, allocator->live.members, allocator->live.count);
}

/* Gives a register to each operand that has this role. */
static void place_operands(Allocator *allocator, Operand *operands, size_t count, Role role) {
    for (Operand *operand = operands; operand < operands + count; operand++) {
        Value value = value_of(*operand);
        if (operand->role != role)
            continue;
        if (role == READS)
            load(allocator, value);
        else
            settle(allocator,
                   (Whereabouts){value, free_register(allocator, operand->place), false});
        operand->place = allocator->homes[value].now.place;
    }
}

static void record_branches(Allocator *allocator, const Operand *operands, size_t count) {
    for (size_t index = 0; index < count; index++) {
        Label label = label_of(operands[index]);
        if (operands[index].role == BRANCHES && label != FAIL_LABEL
            && !arrival_at(allocator, label)->is_reached)
            record_arrival(allocator, label, true);
    }
}

static bool is_dying(const Allocator *allocator, Operand operand) {
    return allocator->homes[value_of(operand)].is_dying;
}

/* As in X = f(X, _). */
static bool reads_subject_again(const Operand *operands, size_t count) {
    for (size_t index = 1; index < count; index++)
        if (operands[index].role == READS && value_of(operands[index]) == value_of(operands[0]))
            return true;
    return false;
}

/* The order says which operands may share a register. An instruction writes its `w` operands last,
 * so they may take the register of a value that dies in it. It creates variables as it goes, while
 * it still has operands to read, so those may not. */
static void place_all_operands(Allocator *allocator, const Operation *operation,
                               Operand *operands) {
    size_t count = operation->operands.count;
    place_operands(allocator, operands, count, READS);
    record_branches(allocator, operands, count);
    /* The exception: the structure being matched is read before anything is taken out of it. */
    if (operation->opcode == OP_GET_STRUCTURE && is_dying(allocator, operands[0])
        && !reads_subject_again(operands, count))
        forget(allocator, value_of(operands[0]));
    place_operands(allocator, operands, count, CREATES);
    /* A move from a dying value takes over its register, and so needs no instruction. */
    if (operation->opcode == OP_MOVE && is_dying(allocator, operands[1]))
        operands[0].place = operands[1].place;
    if (operation->opcode != OP_COMMIT) /* It may have to wake goals first. */
        bury_dying(allocator, operation);
    place_operands(allocator, operands, count, WRITES);
}

static void emit_instruction(Allocator *allocator, const Operation *operation, Operand *operands) {
    Opcode opcode = (Opcode)operation->opcode;
    size_t count = operation->operands.count;
    place_all_operands(allocator, operation, operands);
    if (opcode == OP_PROCEED)
        set_frame(allocator, false);
    bool moves_to_itself = opcode == OP_MOVE && operands[0].place == operands[1].place;
    if (!moves_to_itself) {
        emit_opcode(allocator->assembler, opcode);
        for (size_t index = 0; index < count; index++)
            emit_operand(allocator, operands[index]);
    }
    if (opcode == OP_WAKE || opcode == OP_COMMIT) {
        emit_live_registers(allocator);
        emit_live_slots(allocator, allocator->live.members, allocator->live.count);
    }
    for (size_t index = 0; index < count; index++)
        if (operands[index].is_unused)
            forget(allocator, value_of(operands[index]));
}

static void emit_operation(Allocator *allocator, const Operation *operation, Operand *operands) {
    int opcode = operation->opcode;
    mark_dying(allocator, operation);
    if (opcode == OP_JUMP || opcode == PASS_TO)
        arrive(allocator, label_of(operands[0]));
    if (opcode == OP_JUMP) {
        emit_opcode(allocator->assembler, OP_JUMP);
        emit_label(allocator->assembler, label_of(operands[0]));
    } else if (opcode == OP_CHOICE) {
        emit_choice(allocator, label_of(operands[0]));
    } else if (is_call(opcode)) {
        emit_call(allocator, operation, operands);
    } else if (opcode != PASS_TO) {
        emit_instruction(allocator, operation, operands);
    }
    if (operation->site.occurrence > 0)
        emit_site(allocator->assembler, operation->site);
    bury_dying(allocator, operation);
    allocator->is_reachable = !ends_path(opcode);
}

/* The most arguments that the clause receives or passes. Temporaries go above those. */
static size_t argument_width(const Routine *routine) {
    size_t width = routine->parameter_count;
    for (size_t index = 0; index < routine->operations.count; index++) {
        const Operation *operation = &routine->operations.items[index];
        size_t own = own_operand_count(operation->opcode);
        if (own > 0 && operation->operands.count - own > width)
            width = operation->operands.count - own;
    }
    return width;
}

static Allocator create_allocator(Routine *routine) {
    Memory *memory = routine->assembler->memory;
    size_t count = routine->value_count, width = argument_width(routine);
    size_t label_count = routine->assembler->labels.count - routine->first_label;
    Allocator allocator = {.routine = routine,
                           .assembler = routine->assembler,
                           .memory = memory,
                           .homes = scratch_allocate(memory, count, sizeof(Home)),
                           .live = value_set_create(memory, count),
                           .first_temporary = (uint32_t)width,
                           .first_free = (uint32_t)width,
                           .arrivals = scratch_allocate(memory, label_count, sizeof(Arrival)),
                           .is_reachable = true,
                           .members = scratch_allocate(memory, count, sizeof(size_t))};
    register_state(&allocator, (uint32_t)width);
    memset(allocator.arrivals, 0, label_count * sizeof(Arrival));
    for (Value value = 0; value < count; value++)
        allocator.homes[value] = (Home){.now = {.value = value, .place = NOWHERE}, .slot = NOWHERE};
    return allocator;
}

/* The register of an argument that the clause never reads is free from the start. */
static void receive_parameters(Allocator *allocator) {
    const Routine *routine = allocator->routine;
    for (size_t index = 0; index < routine->live_on_entry.count; index++)
        value_set_add(&allocator->live, routine->lists.items[routine->live_on_entry.first + index]);
    for (uint32_t place = 0; place < routine->parameter_count; place++)
        if (value_set_has(&allocator->live, routine->parameters[place]))
            settle(allocator, (Whereabouts){routine->parameters[place], place, false});
}

void allocate_and_emit(Routine *routine) {
    Allocator allocator = create_allocator(routine);
    receive_parameters(&allocator);
    for (size_t index = 0; index < routine->operations.count; index++) {
        const Operation *operation = &routine->operations.items[index];
        Operand *operands = routine->operands.items + operation->operands.first;
        if (operation->section != allocator.assembler->section)
            switch_section(allocator.assembler, operation->section);
        if (operation->opcode == PLACE_LABEL)
            enter_label(&allocator, label_of(operands[0]));
        else if (allocator.is_reachable)
            emit_operation(&allocator, operation, operands);
    }
    for (size_t index = 0; index < allocator.frame_sizes.count; index++)
        word_at(allocator.assembler, allocator.frame_sizes.items[index])->number =
            allocator.slot_count * sizeof(Term);
}
