/* target.c: libFuzzer's way into Hornlet. Each input runs in the sandbox, under limits.
 *
 * The working directory is a scratch folder that `run` has made. The input is saved there as
 * input.pl, and driver.pl, a copy of one of the Prolog files here, says what to do with it.
 * A new machine spends far longer compiling the prelude than running an input, so one serves for
 * several inputs, unless FRESH_MACHINES is set.
 */
#include "builtin/builtin.h"
#include "code/image.h"
#include <stdlib.h>

enum { EXIT_WRONG_ANSWER = 113, INPUTS_PER_MACHINE = 500 };
enum {
    INFERENCES = 100000,
    STACK_BYTES = 1 << 20,
    MEMORY_BYTES = 16 << 20,
    OUTPUT_BYTES = 1 << 16
};

/* The linker puts these in place of the platform's. Nothing waits, and the one timer is left to
 * libFuzzer, which finds hangs with it. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __wrap_platform_sleep(double seconds) { (void)seconds; }

bool __wrap_platform_set_timer(double seconds, uint64_t **alarm) {
    (void)seconds, (void)alarm;
    return true;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void require(bool holds) {
    if (!holds)
        abort();
}

static bool contains(const uint8_t *bytes, size_t size, const char *word) {
    size_t length = strlen(word);
    for (size_t start = 0; start + length <= size; start++)
        if (memcmp(bytes + start, word, length) == 0)
            return true;
    return false;
}

static void save_input(const uint8_t *bytes, size_t size) {
    static bool has_saved;
    FILE *file = fopen("input.pl", "wbx"); /* Never overwrites a file that is not ours. */
    if (!file && has_saved && remove("input.pl") == 0)
        file = fopen("input.pl", "wbx");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    has_saved = true;
}

static void confine(Streams *streams) {
    static FILE *nowhere;
    if (!nowhere)
        nowhere = fopen("/dev/null", "r+");
    require(nowhere);
    for (size_t index = 0; index < COUNT_OF(streams->standard); index++) {
        streams->standard[index].file = nowhere;
        streams->standard[index].terminal = false;
    }
    sandbox_add_folder(streams, ".");
    streams->is_sandboxed = true;
}

typedef struct {
    Machine *machine;
    int inputs;
} Worker;

static Worker workers[2]; /* The second is strict. */

static void retire(Worker *worker) {
    if (worker->machine)
        machine_destroy(worker->machine);
    *worker = (Worker){0};
}

/* The leak check at exit cannot see into a live machine. */
static void retire_all(void) {
    for (size_t index = 0; index < COUNT_OF(workers); index++)
        retire(&workers[index]);
}

static Term in_user(Heap *heap, Term term) { return qualify(heap, ATOM_USER, term); }

static void load_driver(Machine *machine) {
    Heap *heap = &machine->heap;
    confine(&machine->streams);
    image_load(&machine->program, prelude_image);
    register_builtins(machine);
    Term goal = BUILD(heap, "consult", in_user(heap, atom_named(heap, "driver.pl")));
    require(machine_solve(machine, goal) != NO_TERM);
    set_stack_limit(machine, STACK_BYTES);
    limit_run_memory(machine, MEMORY_BYTES);
}

/* False if the machine is unfit for another input. */
static bool run(Machine *machine, bool is_new) {
    Heap *heap = &machine->heap;
    jmp_buf escape;
    heap->memory.escape = &escape;
    if (setjmp(escape) != 0)
        return false;
    if (is_new)
        load_driver(machine);
    machine->last_inference = machine->inferences + INFERENCES;
    machine->streams.output_limit = machine->streams.output_bytes + OUTPUT_BYTES;
    request_attention(heap);
    bool succeeded = machine_solve(machine, in_user(heap, atom_named(heap, "fuzz"))) != NO_TERM;
    require(machine->exit_status != EXIT_WRONG_ANSWER);
    return succeeded;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool has_started;
    if (!has_started)
        has_started = atexit(retire_all) == 0;
    save_input(bytes, size);
    bool strict = contains(bytes, size, "%iso");
    Worker *worker = &workers[strict];
    if (!worker->machine)
        worker->machine = machine_create(strict);
    require(worker->machine);
    if (!run(worker->machine, worker->inputs++ == 0) || worker->inputs == INPUTS_PER_MACHINE
        || getenv("FRESH_MACHINES"))
        retire(worker);
    return 0;
}
