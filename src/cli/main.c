/* main.c: the command. It lends the process to one engine, whose prelude reads the arguments and
 * does the rest (prelude/toplevel/main.pl). */
#include "api/hornlet.h"
#include "cli/children.h"
#include "platform/platform.h"
#include "platform/process.h"
#include <string.h>

enum { EXIT_TROUBLE = 2, EXIT_LIMIT = 3 };

static Hornlet *volatile engine; /* A signal handler has no other way to find it. */

/* The standard streams. */

static ptrdiff_t read_input(void *context, char *bytes, size_t capacity) {
    (void)context;
    ptrdiff_t count = process_read_input(bytes, capacity);
    return count >= 0 ? count : count == READ_LATER ? HORNLET_READ_LATER : HORNLET_READ_FAILED;
}

static bool write_output(void *context, int stream, const char *bytes, size_t length) {
    (void)context;
    return is_child() || platform_write(stream == HORNLET_OUTPUT ? stdout : stderr, bytes, length);
}

/* Signals. One may still come while the engine is being destroyed. */

static void interrupt(void) {
    if (engine)
        hornlet_interrupt(engine);
}

static void ring(void) {
    if (engine)
        hornlet_ring(engine);
}

static void last_words(bool is_first_attempt) {
    if (engine)
        hornlet_last_words(engine, is_first_attempt);
}

/* An engine that is being destroyed writes out its own buffers, and main then obeys the signal. */
static void farewell(bool is_first_attempt) {
    if (engine)
        hornlet_rescue_output(engine, is_first_attempt, process_obey_termination);
    else if (!is_first_attempt)
        process_obey_termination();
}

static void catch_interrupts(void *context) {
    (void)context;
    process_catch_interrupts(interrupt);
}

static void set_timer(void *context, double seconds) {
    (void)context;
    process_set_timer(seconds, ring);
}

static void set_watchdog(void *context, double seconds) {
    (void)context;
    process_set_watchdog(seconds, EXIT_LIMIT, last_words);
}

/* The terminal. */

static bool set_raw(void *context, bool raw) {
    (void)context;
    return process_set_raw(raw);
}

static bool input_waits(void *context, int milliseconds) {
    (void)context;
    return process_input_waits(milliseconds);
}

static int columns(void *context) {
    (void)context;
    return process_columns();
}

static void suspend(void *context) {
    (void)context;
    process_suspend();
}

static void mark_pastes(void *context) {
    (void)context;
    process_mark_pastes();
}

static void send_interrupt(void *context) {
    (void)context;
    process_interrupt();
}

static bool change_directory(void *context, const char *path) {
    (void)context;
    return process_change_directory(path);
}

static bool run_editor(void *context, const char *editor, const char *path, size_t line) {
    (void)context;
    return process_run_editor(editor, path, line);
}

/* The run. */

static Hornlet *create_engine(bool iso) {
    HornletProcess process = {.set_timer = process_has_timer ? set_timer : NULL,
                              .set_watchdog = set_watchdog,
                              .catch_interrupts = catch_interrupts,
                              .is_terminal = {platform_is_terminal(stdin),
                                              platform_is_terminal(stdout),
                                              platform_is_terminal(stderr)},
                              .set_raw = set_raw,
                              .input_waits = input_waits,
                              .columns = columns,
                              .suspend = suspend,
                              .mark_pastes = mark_pastes,
                              .interrupt = send_interrupt,
                              .change_directory = change_directory,
                              .run_editor = run_editor,
                              .children = children_for_engine(iso)};
    return hornlet_create(&(HornletOptions){
        .iso = iso, .read = read_input, .write = write_output, .process = &process});
}

static int give_up(const char *reason) {
    fprintf(stderr, "error: %s\n", reason);
    return EXIT_TROUBLE;
}

/* The query is never closed, so that neither halt/1 nor a limit runs any cleanup. */
static int run_command(const char *const *arguments) {
    HornletQuery *query = engine ? hornlet_open_command(engine, arguments) : NULL;
    if (!query)
        return give_up("there is too little memory to start");
    HornletStatus status;
    do
        status = hornlet_next(query);
    while (status == HORNLET_WAITING); /* A signal has cut a read short. */
    if (is_child()
        && (status != HORNLET_HALTED || hornlet_exit_status(engine) != HORNLET_NEEDS_ISO))
        leave_as_child(status == HORNLET_LIMITED ? hornlet_exceeded_limit(engine) : NULL);
    if (status == HORNLET_LIMITED)
        hornlet_report_loop(engine);
    if (status == HORNLET_HALTED || status == HORNLET_LIMITED)
        return status == HORNLET_HALTED ? hornlet_exit_status(engine) : EXIT_LIMIT;
    return give_up("an error happened while another was being reported");
}

static int run_in_new_engine(bool iso, const char *const *arguments) {
    Hornlet *created = engine = create_engine(iso);
    process_catch_termination(farewell);
    int status = run_command(arguments);
    engine = NULL;
    int lost_output = hornlet_destroy(created);
    process_obey_termination();
    if (lost_output != 0)
        fprintf(stderr, "error: output was lost: %s\n", strerror(lost_output));
    return lost_output != 0 && status == 0 ? 1 : status;
}

/* Only the prelude's parser can tell the option --iso from a script's argument or a goal's text. */
int main(int count, char **command_line) {
    const char *const *arguments = (const char *const *)command_line + (count > 0);
    process_survive_failed_writes();
    children_note_arguments(arguments);
    int status = run_in_new_engine(false, arguments);
    return status == HORNLET_NEEDS_ISO ? run_in_new_engine(true, arguments) : status;
}
