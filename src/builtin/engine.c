/* engine.c: the machine's own settings and figures. */
#include "builtin/streams.h"
#include "code/block.h"
#include "platform/platform.h"
#include <math.h>

static bool builtin_strict(Machine *machine, const Term *arguments) {
    (void)arguments;
    return machine->heap.strict;
}

static bool builtin_set_engine_flag(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term name = arguments[0], value = arguments[1];
    if (is_atom_named(heap, name, "unknown")) {
        machine->unknown = value == ATOM_ERROR  ? UNKNOWN_ERROR
                           : value == ATOM_FAIL ? UNKNOWN_FAIL
                                                : UNKNOWN_WARNING;
    } else if (is_atom_named(heap, name, "occurs_check")) {
        machine->program.occurs_check = value == ATOM_TRUE;
        while (machine->program.blocks)
            retire_block(&machine->program, machine->program.blocks);
    } else {
        size_t bytes;
        if (!expect_size(heap, value, &bytes))
            return false;
        set_stack_limit(machine, bytes);
    }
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
        {"collections", machine->collections},
        {"heap", (size_t)(heap->top - heap->base) * sizeof(Term)},
        {"trail", (size_t)(heap->trail_top - heap->trail_base) * sizeof(Term)},
        {"stack", stack_in_use(machine)},
        {"stack_limit", machine->stack_limit},
        {"program", heap->memory.lasting_bytes},
        {"atoms", heap->atoms.count},
    };
    for (size_t index = 0; index < COUNT_OF(counts); index++)
        if (is_atom_named(heap, arguments[0], counts[index].name))
            return unify(heap, arguments[1], make_integer(heap, (int64_t)counts[index].value));
    if (is_atom_named(heap, arguments[0], "cputime"))
        return unify(heap, arguments[1], make_float(heap, platform_cpu_seconds()));
    double start = is_atom_named(heap, arguments[0], "elapsed") ? machine->start_time : 0;
    return unify(heap, arguments[1], make_float(heap, platform_wall_seconds() - start));
}

/* Infinity, as a float, stands for no limit. */
static bool builtin_inference_limit(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    uint64_t old = machine->inference_limit;
    if (!unify(heap, arguments[0],
               old == UINT64_MAX ? make_float(heap, HUGE_VAL) : make_integer(heap, (int64_t)old)))
        return false;
    Term limit = dereference(arguments[1]);
    set_inference_limit(machine, is_small_integer(limit) ? (uint64_t)small_integer_value(limit)
                                                         : UINT64_MAX);
    return true;
}

static bool builtin_deadline(Machine *machine, const Term *arguments) {
    if (!unify(&machine->heap, arguments[0], make_float(&machine->heap, machine->deadline)))
        return false;
    Term deadline = dereference(arguments[1]);
    if (is_float(deadline))
        set_deadline(machine, float_value(deadline));
    return true;
}

static bool builtin_limit_run(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Streams *streams = &machine->streams;
    uint64_t amount;
    if (!expect_count(heap, arguments[1], &amount))
        return false;
    if (is_atom_named(heap, arguments[0], "milliseconds"))
        limit_run_time(machine, (double)amount / 1000);
    else if (is_atom_named(heap, arguments[0], "memory"))
        limit_run_memory(machine, saturated_size(amount));
    else if (is_atom_named(heap, arguments[0], "output"))
        streams->output_limit = amount < streams->output_limit ? amount : streams->output_limit;
    else if (amount < machine->last_inference
             && machine->inferences < machine->last_inference - amount)
        machine->last_inference = machine->inferences + amount;
    request_attention(heap);
    return true;
}

static bool builtin_sandbox_folder(Machine *machine, const Term *arguments) {
    const char *path = expect_path(&machine->heap, arguments[0]);
    if (path)
        sandbox_add_folder(&machine->streams, path);
    return path != NULL;
}

static bool builtin_sandbox(Machine *machine, const Term *arguments) {
    (void)arguments;
    char root[MAX_PATH_LENGTH];
    machine->streams.is_sandboxed = true;
    return platform_canonical_path("/.", root) && strcmp(root, "/") == 0;
}

static bool builtin_halt(Machine *machine, const Term *arguments) {
    uint64_t status;
    if (!expect_count(&machine->heap, arguments[0], &status))
        return false;
    enforce_limits(machine);
    machine_halt(machine, (int)(status % 256));
}

const Builtin engine_builtins[] = {
    {"garbage_collect", 0, builtin_garbage_collect, DETERMINISTIC, "",
     "Frees the memory of terms, atoms and clauses that are no longer needed."},
    {"$strict", 0, builtin_strict, PURE, "", "The dialect is strict ISO."},
    {"$set_engine_flag", 2, builtin_set_engine_flag, DETERMINISTIC, "+Name, +Value",
     "Sets unknown, occurs_check or stack_limit."},
    {"$statistics", 2, builtin_statistics, DETERMINISTIC, "+Name, -Value",
     "One of the machine's figures; sizes are in bytes."},
    {"$inference_limit", 2, builtin_inference_limit, DETERMINISTIC, "-Old, +New",
     "The count of inferences after which a ball is thrown."},
    {"$deadline", 2, builtin_deadline, DETERMINISTIC, "-Old, ?New",
     "The time, as get_time/1 gives it, at which a ball is thrown."},
    {"$limit_run", 2, builtin_limit_run, DETERMINISTIC, "+What, +Amount",
     "Tightens the run's milliseconds, memory, output or inferences."},
    {"$sandbox_folder", 1, builtin_sandbox_folder, DETERMINISTIC, "+Folder",
     "The sandbox, unless it is closed already, will let this be read."},
    {"$sandbox", 0, builtin_sandbox, DETERMINISTIC, "",
     "Closes the sandbox for good. Fails if the platform cannot resolve names."},
    {"$halt", 1, builtin_halt, DETERMINISTIC, "+Status", "Stops the machine at once."},
    {0},
};
