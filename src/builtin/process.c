/* process.c: the few things that the toplevel cannot do in Prolog. */
#include "builtin/builtin.h"
#include "platform/platform.h"
#include "syntax/cycles.h"

/* An argument may be any bytes, so it is decoded as input is. */
static Term decoded_atom(Heap *heap, const char *bytes) {
    size_t length = strlen(bytes);
    Stream stream;
    stream_borrow_text(&stream, (Text){bytes, length, length});
    Buffer text = {.memory = &heap->memory};
    for (int32_t character; (character = stream_get(&stream)) != STREAM_END;)
        buffer_add_character(&text, character);
    return make_atom(heap, buffer_text(&text));
}

static bool builtin_command_line(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    size_t count = 0;
    while (machine->command_line && machine->command_line[count])
        count++;
    Term words = ATOM_NIL;
    while (count > 0)
        words = make_list_cell(heap, decoded_atom(heap, machine->command_line[--count]), words);
    return unify(heap, arguments[0], words);
}

static bool builtin_catch_interrupts(Machine *machine, const Term *arguments) {
    (void)arguments;
    platform_catch_interrupts(&machine->heap.alarm);
    return true;
}

static bool builtin_cycles(Machine *machine, const Term *arguments) {
    return unify(&machine->heap, arguments[1], find_cycles(&machine->heap, arguments[0]));
}

const Builtin process_builtins[] = {
    {"$command_line", 1, builtin_command_line, DETERMINISTIC,
     "$command_line(-Words): Words are the arguments of the process."},
    {"$catch_interrupts", 0, builtin_catch_interrupts, DETERMINISTIC,
     "$catch_interrupts: From now on Ctrl-C aborts the running goal, not the process."},
    {"$cycles", 2, builtin_cycles, PURE,
     "$cycles(+Term, -Cycles): Cycles are the Head = Body that find_cycles gives for Term."},
    {0},
};
