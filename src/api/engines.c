/* engines.c: making an engine, confining it, and passing on what its client lends it. */
#include "api/api.h"
#include "builtin/builtin.h"
#include "code/image.h"
#include "native/native.h"
#include <stdlib.h>

_Static_assert((int)HORNLET_READ_FAILED == READ_FAILED && (int)HORNLET_READ_LATER == READ_LATER
                   && (int)HORNLET_OUTPUT == STANDARD_OUTPUT
                   && (int)HORNLET_ERRORS == STANDARD_ERROR,
               "The client's stream functions are called directly.");
_Static_assert((int)HORNLET_CHILD_FAILED == START_FAILED
                   && (int)HORNLET_CHILD_IS_US == STARTED_AS_CHILD
                   && (int)HORNLET_NO_COPIES == START_NEEDS_INPUT,
               "So is the one that starts a child.");

static void accept_loans(Machine *machine, const HornletOptions *options) {
    const HornletProcess *process = options->process ? options->process : &(HornletProcess){0};
    machine->limits.signals = (Signals){options->context, process->set_timer, process->set_watchdog,
                                        process->catch_interrupts};
    Console console = {options->context,          options->read,        options->write,
                       process->set_raw,          process->input_waits, process->columns,
                       process->suspend,          process->mark_pastes, process->interrupt,
                       process->change_directory, process->run_editor};
    const HornletChildren *children = process->children;
    if (children)
        machine->children = (Children){options->context, children->start,   children->await,
                                       children->tell,   children->confine, children->core_count};
    streams_attach(&machine->streams, console, process->is_terminal);
}

static Term load_prelude(Hornlet *engine, const void *request) {
    (void)request;
    Program *program = &engine->machine->program;
    image_load(program, prelude_image);
    if (program->heap->strict) /* The standard's ^/2 is only a mark, for bagof/3 and setof/3. */
        ensure_predicate(program, ATOM_USER, FUNCTOR(ATOM_CARET, 2))->flags |= IS_HIDING;
    register_builtins(engine->machine);
#ifdef HORNLET_NATIVE_CODE
    attach_native_code(engine->machine);
#endif
    engine->kept_handles = engine->error = add_handle(engine, ATOM_NIL);
    return ATOM_TRUE;
}

Hornlet *hornlet_create(const HornletOptions *options) {
    const HornletOptions given = options ? *options : (HornletOptions){0};
    Hornlet *engine = malloc(sizeof *engine);
    if (!engine)
        return NULL;
    *engine = (Hornlet){.machine = machine_create(given.iso)};
    if (!engine->machine || guarded(engine, load_prelude, NULL) == NO_TERM) {
        hornlet_destroy(engine);
        return NULL;
    }
    accept_loans(engine->machine, &given);
    return engine;
}

int hornlet_destroy(Hornlet *engine) {
    if (!engine)
        return 0;
    int lost_output = 0;
    if (engine->machine) {
        streams_flush_all(&engine->machine->streams);
        lost_output = engine->machine->streams.lost_output;
        machine_destroy(engine->machine);
    }
    free_queries(engine);
    free_foreigns(engine->foreigns);
    free(engine->text);
    free(engine);
    return lost_output;
}

void hornlet_set_limits(Hornlet *engine, const HornletLimits *limits) {
    engine->limits = *limits;
    set_memory_limit(engine->machine, limits->memory_bytes > 0 ? limits->memory_bytes : SIZE_MAX);
}

static Term add_folders(Hornlet *engine, const void *request) {
    for (const char *const *folder = request; folder && *folder; folder++)
        sandbox_add_folder(&engine->machine->streams, *folder);
    return ATOM_TRUE;
}

/* It is closed even if the folders could not be noted. */
bool hornlet_sandbox(Hornlet *engine, const char *const *folders) {
    bool has_folders = guarded(engine, add_folders, folders) != NO_TERM;
    return sandbox_close(&engine->machine->streams) && has_folders;
}

void hornlet_interrupt(Hornlet *engine) { interrupt_machine(engine->machine); }

void hornlet_ring(Hornlet *engine) { ring_timer(engine->machine); }

void hornlet_rescue_output(Hornlet *engine, bool is_patient, void (*then)(void)) {
    streams_rescue_output(&engine->machine->streams, is_patient, then);
}

void hornlet_last_words(Hornlet *engine, bool with_output) {
    report_being_stuck(engine->machine, with_output);
}
