/* process_posix.c: signals, the timer and the terminal on Linux, the BSDs and macOS. */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "platform/platform.h"
#include "platform/process.h"
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/time.h>
#include <termios.h>
#include <unistd.h>

/* The terminal. */

static volatile sig_atomic_t is_raw, marks_pastes;
static struct termios usual_modes, raw_modes;

static void switch_paste_marks(bool on) {
    static const char start[] = "\033[?2004h", stop[] = "\033[?2004l";
    while (marks_pastes && write(STDOUT_FILENO, on ? start : stop, sizeof start - 1) < 0
           && errno == EINTR)
        continue;
}

static void restore_terminal(void) {
    if (is_raw)
        tcsetattr(STDIN_FILENO, TCSANOW, &usual_modes);
    switch_paste_marks(false);
}

static void retake_terminal(void) {
    if (is_raw)
        tcsetattr(STDIN_FILENO, TCSANOW, &raw_modes);
    switch_paste_marks(true);
}

/* Lets a signal end or stop the process, with the terminal as it was found. */
static void yield_to_signal(int signal_number) {
    int cause = errno;
    struct sigaction ours, usual = {.sa_handler = SIG_DFL};
    restore_terminal();
    sigaction(signal_number, &usual, &ours);
    raise(signal_number);
    sigaction(signal_number, &ours, NULL);
    retake_terminal();
    errno = cause;
}

/* An ignored signal stays so, as under nohup. */
static void catch_if_usual(int signal_number, void (*handler)(int)) {
    struct sigaction old, action = {.sa_handler = handler, .sa_flags = SA_NODEFER};
    sigemptyset(&action.sa_mask);
    if (sigaction(signal_number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction(signal_number, &action, NULL);
}

/* process_catch_termination sees to the other signals. */
static void guard_terminal(void) {
    static bool guarded;
    if (guarded)
        return;
    guarded = true;
    atexit(restore_terminal);
    catch_if_usual(SIGQUIT, yield_to_signal);
    catch_if_usual(SIGTSTP, yield_to_signal);
}

bool process_set_raw(bool raw) {
    if (raw == is_raw)
        return true;
    if (!raw) {
        restore_terminal(); /* First, so that a signal in between does it again. */
        is_raw = marks_pastes = false;
        return true;
    }
    if (tcgetattr(STDIN_FILENO, &usual_modes) != 0)
        return false;
    guard_terminal();
    raw_modes = usual_modes;
    raw_modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG | IEXTEN);
    raw_modes.c_iflag &= ~(tcflag_t)IXON;
    raw_modes.c_cc[VMIN] = 1;
    raw_modes.c_cc[VTIME] = 0;
    is_raw = true;
    return tcsetattr(STDIN_FILENO, TCSANOW, &raw_modes) == 0;
}

void process_mark_pastes(void) {
    marks_pastes = is_raw;
    switch_paste_marks(true);
}

ptrdiff_t process_read_input(char *bytes, size_t capacity) {
    return platform_read(stdin, bytes, capacity);
}

/* The poll of macOS does not take devices. */
bool process_input_waits(int milliseconds) {
    struct timeval patience = {milliseconds / 1000, milliseconds % 1000 * 1000};
    fd_set input;
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    return select(STDIN_FILENO + 1, &input, NULL, NULL, &patience) > 0;
}

int process_columns(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void process_suspend(void) {
    restore_terminal(); /* First, since the shell takes over as soon as our parent stops. */
    kill(0, SIGTSTP);
    retake_terminal();
}

void process_interrupt(void) { kill(0, SIGINT); }

/* The working folder, and other programs. */

bool process_change_directory(const char *path) { return chdir(path) == 0; }

/* The path travels in a variable, whose value the shell does not parse. */
bool process_run_editor(const char *editor, const char *path, size_t line) {
    char command[MAX_PATH_LENGTH];
    int length = line > 0
                     ? snprintf(command, sizeof command, "%s +%zu \"$HORNLET_FILE\"", editor, line)
                     : snprintf(command, sizeof command, "%s \"$HORNLET_FILE\"", editor);
    if (length >= MAX_PATH_LENGTH || setenv("HORNLET_FILE", path, true) != 0)
        return false;
    int status = system(command); /* NOLINT(cert-env33-c): $EDITOR is a shell command. */
    unsetenv("HORNLET_FILE");
    return status == 0;
}

/* Signals. */

enum { GRACE_MICROSECONDS = 250000, FAREWELL_SECONDS = 2 };

static SignalHandler *volatile interrupt_handler, *volatile timer_handler;
static volatile struct {
    int64_t time;
    int status, attempts;
    LastWords *last_words;
} watchdog;
static volatile struct {
    sig_atomic_t signal_number; /* 0 until one comes. */
    sig_atomic_t is_obeyed;
    Farewell *farewell;
} termination;

void process_survive_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void end_process(int signal_number) {
    (void)signal_number;
    restore_terminal();
    _exit(watchdog.status);
}

static void note_signal(int signal_number) {
    if (termination.signal_number) {
        if (signal_number == SIGALRM)
            termination.farewell(false);
        return;
    }
    if (signal_number == SIGALRM && watchdog.last_words
        && platform_microseconds() >= watchdog.time) {
        /* The last words read data that may be half changed. */
        sigaction(SIGSEGV, &(struct sigaction){.sa_handler = end_process}, NULL);
        if (watchdog.attempts < 2)
            watchdog.last_words(watchdog.attempts++ == 0);
        end_process(signal_number);
    }
    (signal_number == SIGINT ? interrupt_handler : timer_handler)();
}

/* With no SA_RESTART, reads return. With SA_NODEFER, a ring can cut short the last words. */
static void catch_signal(int signal_number) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_NODEFER};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

void process_catch_interrupts(SignalHandler *handler) {
    interrupt_handler = handler;
    catch_signal(SIGINT);
}

/* Only the first counts: timeout(1) sends its signal twice. */
static void note_termination(int signal_number) {
    if (termination.signal_number || watchdog.attempts > 0)
        return;
    int cause = errno;
    struct timeval patience = {.tv_sec = FAREWELL_SECONDS};
    setitimer(ITIMER_REAL, &(struct itimerval){patience, patience}, NULL);
    termination.signal_number = signal_number;
    catch_signal(SIGALRM);
    signal(SIGTTOU, SIG_IGN); /* A job in the background would stop at the terminal, not die. */
    termination.farewell(true);
    errno = cause;
}

void process_catch_termination(Farewell *farewell) {
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM, SIGXCPU};
    termination.farewell = farewell;
    for (size_t index = 0; index < sizeof signals / sizeof *signals; index++)
        catch_if_usual(signals[index], note_termination);
}

void process_obey_termination(void) {
    if (!termination.signal_number)
        return;
    if (!termination.is_obeyed) { /* Else the terminal has blocked the first call. */
        termination.is_obeyed = true;
        restore_terminal();
    }
    signal(termination.signal_number, SIG_DFL);
    raise(termination.signal_number);
    _exit(128 + termination.signal_number); /* A container's first process survives that. */
}

const bool process_has_timer = true;

/* With a watchdog the timer never stops, and rings again and again once it has begun. */
void process_set_timer(double seconds, SignalHandler *handler) {
    if (termination.signal_number)
        return;
    struct itimerval timer = {.it_interval.tv_usec = watchdog.last_words ? GRACE_MICROSECONDS : 0};
    timer.it_value = timer.it_interval;
    if (seconds >= 0) {
        int64_t microseconds = (int64_t)((seconds < INT32_MAX ? seconds : INT32_MAX) * 1e6) + 1;
        timer.it_value.tv_sec = (time_t)(microseconds / 1000000);
        timer.it_value.tv_usec = (suseconds_t)(microseconds % 1000000);
    }
    if (!timer_handler)
        catch_signal(SIGALRM);
    timer_handler = handler;
    setitimer(ITIMER_REAL, &timer, NULL);
}

void process_set_watchdog(double seconds, int status, LastWords *last_words) {
    watchdog.time = platform_microseconds() + (int64_t)(seconds * 1e6) + GRACE_MICROSECONDS / 2;
    watchdog.status = status;
    watchdog.last_words = last_words;
}
