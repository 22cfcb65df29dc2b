/* allocate.c: giving values their registers and slots, while writing a clause's instructions.
 *
 * One pass runs forward and knows where each live value is: in a register, in its slot, or both.
 * A frame is made, and a value saved, only on a path that needs it. The first jump to a label
 * fixes where things are there, and later ones move things to match.
 */
#include "code/operation.h"

typedef struct {
    Value value;
    uint32_t place; /* Its register, or NOWHERE. */
    bool is_saved;
} Whereabouts;

typedef struct {
    Whereabouts now;
    uint32_t slot; /* Never shared: a choice point may come back for an earlier value. */
    bool is_dying;
} Home;

typedef struct {
    bool is_taken;
    uint32_t source, readers; /* Of the moves that are waiting. */
} Register;

typedef struct {
    bool is_reached, has_frame;
    Whereabouts *values;
    size_t count;
} Arrival;

typedef struct {
    Routine *routine;
    Assembler *assembler;
    Memory *memory;
    Home *homes;
    ValueSet live;
    ARRAY(Register) registers;
    uint32_t first_temporary; /* Registers below this are kept for arguments. */
    uint32_t first_free;      /* No temporary register below this is free. */
    uint32_t slot_count;
    Arrival *arrivals;
    bool is_reachable, has_frame;
    ARRAY(Position) frame_sizes;
    size_t *members; /* Room for a live set. */
} Allocator;

static Register *register_at(Allocator *allocator, uint32_t place) {
    if (place >= REGISTER_COUNT)
        memory_exhausted(allocator->memory);
    while (allocator->registers.count <= place)
        ARRAY_PUSH(allocator->memory, allocator->registers, (Register){.source = NOWHERE});
    return &allocator->registers.items[place];
}

static uint32_t free_register(Allocator *allocator, uint32_t hint) {
    if (hint != NOWHERE && !register_at(allocator, hint)->is_taken)
        return hint;
    while (register_at(allocator, allocator->first_free)->is_taken)
        allocator->first_free++;
    return allocator->first_free;
}

static void settle(Allocator *allocator, Whereabouts whereabouts) {
    value_set_add(&allocator->live, whereabouts.value);
    allocator->homes[whereabouts.value].now = whereabouts;
    if (whereabouts.place != NOWHERE)
        register_at(allocator, whereabouts.place)->is_taken = true;
}

static void vacate(Allocator *allocator, Value value) {
    uint32_t place = allocator->homes[value].now.place;
    allocator->homes[value].now.place = NOWHERE;
    if (place == NOWHERE)
        return;
    register_at(allocator, place)->is_taken = false;
    if (place >= allocator->first_temporary && place < allocator->first_free)
        allocator->first_free = place;
}

static void forget(Allocator *allocator, Value value) {
    allocator->homes[value].is_dying = false;
    if (value_set_remove(&allocator->live, value))
        vacate(allocator, value);
}

static void emit_transfer(Allocator *allocator, Opcode opcode, uint32_t target, uint32_t source) {
    emit_opcode(allocator->assembler, opcode);
    emit_place(allocator->assembler, target);
    emit_place(allocator->assembler, source);
}

/* The frame. */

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

/* Moving many values at once. */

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

/* Emits the moves and loads. It leaves the record of where values are for the caller to mend. */
static void move_into_place(Allocator *allocator, const Whereabouts *targets, size_t count) {
    for (size_t index = 0; index < count; index++) {
        uint32_t target = targets[index].place;
        uint32_t source = allocator->homes[targets[index].value].now.place;
        if (target != NOWHERE && source != NOWHERE && source != target) {
            register_at(allocator, target)->source = source;
            register_at(allocator, source)->readers++;
        }
    }
    for (size_t index = 0; index < count; index++)
        if (targets[index].place != NOWHERE)
            move_along(allocator, targets[index].place);
    uint32_t spare = (uint32_t)allocator->registers.count;
    for (size_t index = 0; index < count; index++) {
        uint32_t target = targets[index].place;
        if (target != NOWHERE && register_at(allocator, target)->source != NOWHERE) {
            register_at(allocator, spare);
            break_cycle(allocator, target, spare);
        }
    }
    for (size_t index = 0; index < count; index++) {
        const Home *home = &allocator->homes[targets[index].value];
        if (targets[index].place != NOWHERE && home->now.place == NOWHERE)
            emit_transfer(allocator, OP_LOAD, targets[index].place, home->slot);
    }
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

static void bury_dying(Allocator *allocator, const Operation *operation) {
    for (size_t index = 0; index < operation->deaths.count; index++)
        forget(allocator, allocator->routine->lists.items[operation->deaths.first + index]);
}

static void emit_operand(Allocator *allocator, Operand operand) {
    Assembler *assembler = allocator->assembler;
    switch (operand.role) {
    case READS:
    case WRITES: emit_place(assembler, operand.hint); break;
    case CREATES: emit_number(assembler, operand.hint * sizeof(Term) | FRESH_OPERAND); break;
    case CONSTANT: emit_term(assembler, operand.word.term); break;
    case WORD: emit_word(assembler, operand.word); break;
    case BRANCHES:
    case DATA: emit_label(assembler, operand.word.number); break;
    default: break;
    }
}

static void put_argument(Allocator *allocator, Operand argument, uint32_t place) {
    if (argument.role == READS)
        return;
    emit_opcode(allocator->assembler,
                argument.role == CONSTANT ? OP_PUT_CONSTANT : OP_PUT_VARIABLE);
    emit_place(allocator->assembler, place);
    if (argument.role == CONSTANT) {
        emit_term(allocator->assembler, argument.word.term);
    } else if (!argument.is_unused) {
        settle(allocator, (Whereabouts){(Value)argument.word.number, place, false});
        save(allocator, (Value)argument.word.number);
    }
}

static void emit_call(Allocator *allocator, const Operation *operation, const Operand *operands) {
    size_t own = own_operand_count(operation->opcode), arity = operation->operands.count - own;
    bool returns = !ends_path(operation->opcode);
    if (returns)
        set_frame(allocator, true);
    for (size_t index = 0; returns && index < allocator->live.count; index++)
        if (!allocator->homes[allocator->live.members[index]].is_dying)
            save(allocator, allocator->live.members[index]);
    Whereabouts *targets = scratch_allocate(allocator->memory, arity, sizeof(Whereabouts));
    size_t count = 0;
    for (uint32_t place = 0; place < arity; place++)
        if (operands[own + place].role == READS)
            targets[count++] =
                (Whereabouts){(Value)operands[own + place].word.number, place, false};
    move_into_place(allocator, targets, count);
    for (uint32_t place = 0; place < arity; place++)
        put_argument(allocator, operands[own + place], place);
    bury_dying(allocator, operation);
    for (size_t index = 0; index < allocator->live.count; index++)
        vacate(allocator, allocator->live.members[index]);
    set_frame(allocator, returns);
    emit_opcode(allocator->assembler, (Opcode)operation->opcode);
    for (size_t index = 0; index < own; index++)
        emit_operand(allocator, operands[index]);
    if (returns)
        emit_live_slots(allocator, allocator->live.members, allocator->live.count);
}

/* From here on an operand's hint is the register that it got. */
static void place_operands(Allocator *allocator, Operand *operands, size_t count, Role role) {
    for (Operand *operand = operands; operand < operands + count; operand++) {
        Value value = (Value)operand->word.number;
        if (operand->role != role)
            continue;
        if (role == READS)
            load(allocator, value);
        else
            settle(allocator, (Whereabouts){value, free_register(allocator, operand->hint), false});
        operand->hint = allocator->homes[value].now.place;
    }
}

/* An instruction writes its `w` operands last, but creates variables as it goes. So only the
 * former may take the register of a value that dies, apart from the structure being matched. */
static void place_all_operands(Allocator *allocator, const Operation *operation,
                               Operand *operands) {
    size_t count = operation->operands.count, readers = 0;
    place_operands(allocator, operands, count, READS);
    for (size_t index = 0; index < count; index++) {
        Label label = operands[index].word.number;
        readers += operands[index].role == READS && label == operands[0].word.number;
        if (operands[index].role == BRANCHES && label != FAIL_LABEL
            && !arrival_at(allocator, label)->is_reached)
            record_arrival(allocator, label, true);
    }
    if (operation->opcode == OP_GET_STRUCTURE && readers == 1
        && allocator->homes[operands[0].word.number].is_dying)
        forget(allocator, (Value)operands[0].word.number);
    place_operands(allocator, operands, count, CREATES);
    if (operation->opcode == OP_MOVE && allocator->homes[operands[1].word.number].is_dying)
        operands[0].hint = operands[1].hint;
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
    if (opcode != OP_MOVE || operands[0].hint != operands[1].hint) {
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
            forget(allocator, (Value)operands[index].word.number);
}

static void emit_operation(Allocator *allocator, const Operation *operation, Operand *operands) {
    int opcode = operation->opcode;
    for (size_t index = 0; index < operation->deaths.count; index++)
        allocator->homes[allocator->routine->lists.items[operation->deaths.first + index]]
            .is_dying = true;
    if (opcode == OP_JUMP || opcode == PASS_TO)
        arrive(allocator, operands[0].word.number);
    if (opcode == OP_JUMP) {
        emit_opcode(allocator->assembler, OP_JUMP);
        emit_label(allocator->assembler, operands[0].word.number);
    } else if (opcode == OP_CHOICE) {
        emit_choice(allocator, operands[0].word.number);
    } else if (own_operand_count(opcode) > 0) {
        emit_call(allocator, operation, operands);
    } else if (opcode != PASS_TO) {
        emit_instruction(allocator, operation, operands);
    }
    if (operation->site.occurrence > 0)
        emit_site(allocator->assembler, operation->site);
    bury_dying(allocator, operation);
    allocator->is_reachable = !ends_path(opcode);
}

static Allocator create_allocator(Routine *routine) {
    Memory *memory = routine->assembler->memory;
    size_t count = routine->value_count, width = routine->parameter_count;
    size_t label_count = routine->assembler->labels.count - routine->first_label;
    for (size_t index = 0; index < routine->operations.count; index++) {
        const Operation *operation = &routine->operations.items[index];
        size_t own = own_operand_count(operation->opcode);
        if (own > 0 && operation->operands.count - own > width)
            width = operation->operands.count - own;
    }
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
    register_at(&allocator, (uint32_t)width);
    memset(allocator.arrivals, 0, label_count * sizeof(Arrival));
    for (Value value = 0; value < count; value++)
        allocator.homes[value] = (Home){{value, NOWHERE, false}, NOWHERE, false};
    return allocator;
}

static void receive_parameters(Allocator *allocator) {
    const Routine *routine = allocator->routine;
    for (size_t index = 0; index < routine->live_on_entry.count; index++)
        value_set_add(&allocator->live, routine->lists.items[routine->live_on_entry.first + index]);
    for (uint32_t place = 0; place < routine->parameter_count; place++)
        if (allocator->live.places[routine->parameters[place]] != NOWHERE)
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
            enter_label(&allocator, operands[0].word.number);
        else if (allocator.is_reachable)
            emit_operation(&allocator, operation, operands);
    }
    for (size_t index = 0; index < allocator.frame_sizes.count; index++)
        word_at(allocator.assembler, allocator.frame_sizes.items[index])->number =
            allocator.slot_count * sizeof(Term);
}
