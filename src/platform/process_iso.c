/* process_iso.c: a process in ISO C alone, which has Ctrl-C, but no timer and no terminal. */
#include "platform/platform.h"
#include "platform/process.h"
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static SignalHandler *volatile interrupt_handler;

void process_survive_failed_writes(void) {
#ifdef SIGPIPE
    signal(SIGPIPE, SIG_IGN);
#endif
}

static void note_interrupt(int signal_number) {
    signal(signal_number, note_interrupt); /* Delivery may have reset the handler. */
    interrupt_handler();
}

void process_catch_interrupts(SignalHandler *handler) {
    interrupt_handler = handler;
    signal(SIGINT, note_interrupt);
}

/* With no timer, a farewell that blocked would keep the process alive. */
void process_catch_termination(Farewell *farewell) { (void)farewell; }

void process_obey_termination(void) {}

const bool process_has_timer = false;

void process_set_timer(double seconds, SignalHandler *handler) { (void)seconds, (void)handler; }

void process_set_watchdog(double seconds, int status, LastWords *last_words) {
    (void)seconds, (void)status, (void)last_words;
}

bool process_set_raw(bool raw) { return !raw; }

void process_mark_pastes(void) {}

ptrdiff_t process_read_input(char *bytes, size_t capacity) {
    return platform_read(stdin, bytes, capacity);
}

bool process_input_waits(int milliseconds) {
    (void)milliseconds;
    return false;
}

int process_columns(void) { return 0; }

void process_suspend(void) {}

void process_interrupt(void) { raise(SIGINT); }

bool process_change_directory(const char *path) {
    (void)path;
    errno = EDOM; /* ISO C has no better name for what it cannot do. */
    return false;
}

/* The shell is unknown, so a path is refused if any common one would look into its quotes. */
bool process_run_editor(const char *editor, const char *path, size_t line) {
    char command[2 * FILENAME_MAX];
    int length = line > 0 ? snprintf(command, sizeof command, "%s +%zu \"%s\"", editor, line, path)
                          : snprintf(command, sizeof command, "%s \"%s\"", editor, path);
    return (size_t)length < sizeof command && !strpbrk(path, "\"$`\\%!\n")
           && system(command) == 0; /* NOLINT(cert-env33-c): $EDITOR is a shell command. */
}
