/* target.c: the way into Hornlet for the targets in Prolog. It sets the sandbox and the limits.
 *
 * The working directory is a scratch folder that `run` has made. The input is saved there as
 * input.pl, and $DRIVER, a copy of one of the Prolog files here, says what to do with it.
 * A new engine spends far longer compiling the prelude than running an input, so one serves for
 * several inputs, unless FRESH_MACHINES is set.
 */
#include "api/hornlet.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_WRONG_ANSWER = 113, INPUTS_PER_ENGINE = 500 };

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

typedef struct {
    Hornlet *engine;
    int inputs;
} Worker;

static Worker workers[2]; /* The second is strict. */

static void retire(Worker *worker) {
    hornlet_destroy(worker->engine);
    *worker = (Worker){0};
}

/* The leak check at exit cannot see into a live engine. */
static void retire_all(void) {
    retire(&workers[0]);
    retire(&workers[1]);
}

static HornletStatus solve(Hornlet *engine, const char *goal) {
    HornletQuery *query = hornlet_open_text(engine, goal);
    HornletStatus status = hornlet_next(query);
    hornlet_close(query);
    return status;
}

/* The time limit is for an input that sleeps. libFuzzer finds what no limit can stop. */
static Hornlet *create_engine(bool strict) {
    Hornlet *engine = hornlet_create(&(HornletOptions){.iso = strict});
    const char *driver = getenv("DRIVER"), *inferences = getenv("INFERENCES");
    require(engine && driver && inferences && hornlet_sandbox(engine, (const char *[]){".", NULL}));
    require(solve(engine, "set_prolog_flag(stack_limit, 1048576)") == HORNLET_TRUE);
    require(hornlet_consult_file(engine, driver) == HORNLET_TRUE);
    hornlet_set_limits(engine, &(HornletLimits){.seconds = 10,
                                                .inferences = strtoull(inferences, NULL, 10),
                                                .output_bytes = 1 << 16,
                                                .memory_bytes = 32 << 20});
    return engine;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool has_started;
    if (!has_started)
        has_started = atexit(retire_all) == 0;
    save_input(bytes, size);
    bool strict = getenv("BOTH_DIALECTS") && contains(bytes, size, "%iso");
    Worker *worker = &workers[strict];
    if (!worker->engine)
        worker->engine = create_engine(strict);
    HornletStatus status = solve(worker->engine, "fuzz");
    require(status != HORNLET_HALTED || hornlet_exit_status(worker->engine) != EXIT_WRONG_ANSWER);
    if (status != HORNLET_TRUE || ++worker->inputs == INPUTS_PER_ENGINE || getenv("FRESH_MACHINES"))
        retire(worker);
    return 0;
}
