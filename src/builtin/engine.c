/* engine.c: the machine's own settings and figures. */
#include "builtin/builtin.h"
#include "code/block.h"
#include "platform/platform.h"

static bool builtin_strict(Machine *machine, const Term *arguments) {
    (void)arguments;
    return machine->heap.strict;
}

static bool builtin_set_engine_flag(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term name = arguments[0], value = arguments[1];
    if (is_atom_named(heap, name, "unknown")) {
        machine->calls.unknown = value == ATOM_ERROR  ? UNKNOWN_ERROR
                                 : value == ATOM_FAIL ? UNKNOWN_FAIL
                                                      : UNKNOWN_WARNING;
    } else if (is_atom_named(heap, name, "prefer_rationals")) {
        heap->prefers_rationals = value == ATOM_TRUE;
    } else if (is_atom_named(heap, name, "float_overflow")) {
        heap->allows_overflow = value != ATOM_ERROR;
    } else if (is_atom_named(heap, name, "float_zero_div")) {
        heap->allows_zero_divisor = value != ATOM_ERROR;
    } else if (is_atom_named(heap, name, "float_undefined")) {
        heap->allows_undefined = value != ATOM_ERROR;
    } else if (is_atom_named(heap, name, "native_code")) {
        set_backend(&machine->program, value == ATOM_TRUE);
    } else if (is_atom_named(heap, name, "occurs_check")) {
        heap->occurs_check = value == ATOM_ERROR  ? OCCURS_ERROR
                             : value == ATOM_TRUE ? OCCURS_FAILS
                                                  : OCCURS_UNCHECKED;
        while (machine->program.blocks)
            retire_block(&machine->program, machine->program.blocks);
    } else { /* stack_limit */
        size_t bytes;
        if (!expect_size(heap, value, &bytes))
            return false;
        set_stack_limit(machine, bytes);
    }
    return true;
}

static bool builtin_keep_perf_map(Machine *machine, const Term *arguments) {
    (void)arguments;
    if (machine->program.backend.is_on)
        machine->program.backend.hooks->keep_map(machine);
    return true;
}

static bool builtin_garbage_collect(Machine *machine, const Term *arguments) {
    (void)arguments;
    request_collection(machine);
    return true;
}

static bool builtin_statistics(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {
        {"inferences", machine->inferences},
        {"collections", machine->budget.collections},
        {"heap", (size_t)(heap->top - heap->base) * sizeof(Term)},
        {"trail", (size_t)(heap->trail_top - heap->trail_base) * sizeof(Term)},
        {"stack", stack_in_use(&machine->stack)},
        {"stack_limit", machine->budget.stack_limit},
        {"stack_budget", stack_budget(machine)},
        {"program", heap->memory.lasting_bytes},
        {"atoms", heap->atoms.count},
    };
    for (size_t index = 0; index < COUNT_OF(counts); index++)
        if (is_atom_named(heap, arguments[0], counts[index].name))
            return unify(heap, arguments[1], make_integer(heap, (int64_t)counts[index].value));
    if (is_atom_named(heap, arguments[0], "cputime"))
        return unify(heap, arguments[1], make_float(heap, platform_cpu_seconds()));
    double elapsed = (double)(platform_microseconds() - machine->limits.start_time) / 1e6;
    bool wants_elapsed = is_atom_named(heap, arguments[0], "elapsed");
    return unify(heap, arguments[1],
                 make_float(heap, wants_elapsed ? elapsed : platform_wall_seconds()));
}

const Builtin engine_builtins[] = {
    {"garbage_collect", 0, builtin_garbage_collect, DETERMINISTIC, "",
     "Frees the memory of terms, atoms and clauses that are no longer needed."},
    {"$strict", 0, builtin_strict, PURE, "", "The dialect is strict ISO."},
    {"$set_engine_flag", 2, builtin_set_engine_flag, DETERMINISTIC, "+Name, +Value",
     "Sets a flag that the engine obeys."},
    {"$keep_perf_map", 0, builtin_keep_perf_map, DETERMINISTIC, "",
     "Has the names of native code written where perf looks for them."},
    {"$statistics", 2, builtin_statistics, DETERMINISTIC, "+Name, -Value",
     "One of the machine's figures; sizes are in bytes."},
    {0},
};
