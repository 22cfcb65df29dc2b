/* native.c: the hooks of code/backend.h: translating a block, and opening and shutting its doors.
 *
 * Native code is never needed. So it is outside every budget, and where memory for it is lacking or
 * refused, the emulator just goes on.
 */
#include "native/native.h"
#include "native/translator.h"
#include "platform/platform.h"
#include <stdlib.h>

/* The translator's own scratch memory. */

enum { MOST_SCRATCH_BYTES = 32 << 20 };

typedef bool Work(Machine *machine, Output *out, void *subject);

static bool work_or_escape(Machine *machine, Output *out, Memory *memory, Work *work,
                           void *subject) {
    jmp_buf escape;
    memory->escape = &escape;
    if (setjmp(escape) != 0) {
        memory->escape = NULL;
        return false;
    }
    *out = begin_output(memory);
    bool is_done = work(machine, out, subject);
    memory->escape = NULL;
    return is_done;
}

static bool with_output(Machine *machine, Work *work, void *subject) {
    Memory memory = {.limit = MOST_SCRATCH_BYTES};
    Output out;
    bool is_done = work_or_escape(machine, &out, &memory, work, subject);
    memory_destroy(&memory);
    return is_done;
}

/* Starting and ending. */

static bool add_routines(Machine *machine, Output *out, void *subject) {
    Native *native = subject;
    Backend *backend = &machine->program.backend;
    uintptr_t start = (uintptr_t)native->area.ends.start;
    uintptr_t action = machine->program.actions[OP_NATIVE];
    native->is_emulated = action < start ? BELOW : ABOVE;
    backend->edge = action < start ? start : start + AREA_BYTES;
    Shared shared = {.out = out, .is_emulated = native->is_emulated};
    write_shared_routines(&shared, machine->program.actions);
    if (add_piece(&native->area, &native->routines, out) != PIECE_ADDED)
        return false;
    for (Routine name = 0; name < ROUTINE_COUNT; name++)
        native->addresses[name] = (const void *)address_of(out, shared.targets[name], start);
    backend->run = (BackendEntry *)(uintptr_t)native->addresses[ROUTINE_RUN];
    return true;
}

static void destroy(Native *native) {
    if (native->map)
        fclose(native->map);
    area_destroy(&native->area);
    free(native);
}

static Native *ensure_native(Machine *machine) {
    Backend *backend = &machine->program.backend;
    if (backend->native)
        return backend->native;
    Native *native = calloc(1, sizeof(Native));
    if (native && area_create(&native->area) && with_output(machine, add_routines, native)) {
        native->program = &machine->program;
        return backend->native = native;
    }
    if (native)
        destroy(native);
    set_backend(&machine->program, false);
    return NULL;
}

/* Blocks. */

static void forget(Native *native, Block *block) {
    Translation *translation = block->translation;
    for (size_t index = 0; index < translation->door_count; index++) {
        Code *door = &block->code[translation->doors[index]];
        door->action = native->program->actions[opcode_behind(door->action)];
    }
    if (!block->clause)
        block->predicate->native_entry = (uintptr_t)native->addresses[ROUTINE_ENTER];
    remove_piece(&native->area, &translation->piece);
    free(translation);
    block->translation = NULL;
}

typedef struct {
    Block *block;
    Hints hints;
} Request;

static void open_doors(const Translator *translator, Block *block) {
    Translation *translation = block->translation;
    translation->door_count = 0;
    for (size_t index = 0; index < translator->doors.count; index++) {
        Door door = translator->doors.items[index];
        if (door.start == NO_TARGET)
            continue;
        uint32_t offset = (uint32_t)(door.line->instruction.start - block->code);
        translation->doors[translation->door_count++] = offset;
        block->code[offset].action =
            address_of(translator->out, door.start, (uintptr_t)translation->piece.start);
    }
    if (block->predicate->entry == block->code)
        block->predicate->native_entry = (uintptr_t)block->code->action + DOOR_FRONT;
}

static bool install(Machine *machine, Output *out, void *subject) {
    Native *native = machine->program.backend.native;
    const Request *request = subject;
    Block *block = request->block;
    Translator translator;
    translate_block(&translator, out, native, block, request->hints);
    Translation *translation =
        malloc(sizeof *translation + translator.doors.count * sizeof(uint32_t));
    Addition addition =
        translation ? add_piece(&native->area, &translation->piece, out) : AREA_IS_FULL;
    if (addition != PIECE_ADDED) {
        free(translation);
        if (addition == AREA_IS_REFUSED)
            set_backend(&machine->program, false);
        return false;
    }
    translation->hints = translator.hints;
    translation->is_cut_short = translator.is_cut_short;
    block->translation = translation;
    open_doors(&translator, block);
    add_to_map(native, &translation->piece, block->predicate);
    return true;
}

static void translate(Machine *machine, Block *block, size_t argument_count) {
    Request request = {.block = block};
    for (size_t index = 0; index < argument_count; index++)
        if (is_variable(dereference(machine->registers[index])))
            request.hints.outputs |= register_bit(index);
    if (ensure_native(machine))
        with_output(machine, install, &request);
}

static void reconsider(Machine *machine, Block *block, Opcode opcode) {
    Request request = {block, block->translation->hints};
    if ((is_computation(opcode) || is_comparison(opcode)) && !request.hints.has_other_numbers)
        request.hints.has_other_numbers = true;
    else if (block->translation->is_cut_short && !request.hints.needs_more_code)
        request.hints.needs_more_code = true;
    else
        return;
    forget(machine->program.backend.native, block);
    with_output(machine, install, &request);
}

/* For people. */

static Term describe(Machine *machine, const Block *block) {
    const Native *native = ensure_native(machine);
    return native ? describe_translation(machine, native, block) : NO_TERM;
}

static void keep_map(Machine *machine) {
    Native *native = ensure_native(machine);
    if (native && !native->map) {
        native->map = platform_create_profiler_map();
        add_to_map(native, &native->routines, NULL);
    }
}

void attach_native_code(Machine *machine) {
    static const BackendHooks hooks = {translate, reconsider, forget, describe, keep_map, destroy};
    machine->program.backend.hooks = &hooks;
    set_backend(&machine->program, true);
}
