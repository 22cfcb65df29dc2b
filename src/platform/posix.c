/* posix.c: the platform layer for Linux, the BSDs and macOS. */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "platform/platform.h"
#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif
#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static volatile sig_atomic_t interrupted, timer_has_rung;
static uint64_t *volatile *volatile alarm_to_clear;

void *platform_reserve(size_t bytes) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void platform_release(void *start, size_t bytes) {
    if (start)
        munmap(start, bytes);
}

void platform_discard(void *start, size_t bytes) {
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    uintptr_t low = ((uintptr_t)start + page - 1) / page * page;
    uintptr_t high = ((uintptr_t)start + bytes) / page * page;
    if (low < high)
        madvise((void *)low, high - low, MADV_DONTNEED);
}

static size_t limit_on(int resource) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY
        || (size_t)limit.rlim_cur != limit.rlim_cur)
        return SIZE_MAX;
    return (size_t)limit.rlim_cur;
}

size_t platform_address_space(void) {
    size_t all = limit_on(RLIMIT_AS), data = limit_on(RLIMIT_DATA);
    return all < data ? all : data;
}

static double seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return seconds_of(now);
}

double platform_cpu_seconds(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }
double platform_wall_seconds(void) { return read_clock(CLOCK_REALTIME); }

void platform_sleep(double seconds) {
    if (!(seconds > 0))
        return;
    if (seconds > INT32_MAX)
        seconds = INT32_MAX;
    struct timespec left = {.tv_sec = (time_t)seconds};
    left.tv_nsec = (long)((seconds - (double)left.tv_sec) * 1e9);
    while (!platform_is_interrupted() && nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

void platform_survive_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

enum { GRACE_MICROSECONDS = 250000 };
static volatile struct {
    double time;
    int status, attempts;
    LastWords *last_words;
    void *context;
} ending;

void platform_set_end(double time, int status, LastWords *last_words, void *context) {
    ending.time = time + GRACE_MICROSECONDS / 2e6;
    ending.status = status;
    ending.context = context;
    ending.last_words = last_words;
}

static void restore_terminal(void);

static void end_process(int signal_number) {
    (void)signal_number;
    restore_terminal();
    _exit(ending.status);
}

static void note_signal(int signal_number) {
    if (signal_number == SIGALRM && ending.last_words && platform_wall_seconds() >= ending.time) {
        signal(SIGSEGV, end_process); /* The last words read data that may be half changed. */
        if (ending.attempts < 2)
            ending.last_words(ending.context, ending.attempts++);
        end_process(signal_number);
    }
    *(signal_number == SIGINT ? &interrupted : &timer_has_rung) = 1;
    *alarm_to_clear = NULL;
}

static void catch_signal(int signal_number, uint64_t **alarm) {
    alarm_to_clear = alarm;
    /* With no SA_RESTART, reads return. With SA_NODEFER, a ring can cut short the last words. */
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_NODEFER};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

void platform_catch_interrupts(uint64_t **alarm) { catch_signal(SIGINT, alarm); }

bool platform_set_timer(double seconds, uint64_t **alarm) {
    struct itimerval timer = {0};
    setitimer(ITIMER_REAL, &timer, NULL);
    timer_has_rung = 0;
    if (seconds < INT32_MAX) {
        int64_t microseconds = seconds > 1e-6 ? (int64_t)(seconds * 1e6) + 1 : 1;
        timer.it_value.tv_sec = (time_t)(microseconds / 1000000);
        timer.it_value.tv_usec = (suseconds_t)(microseconds % 1000000);
        timer.it_interval.tv_usec = ending.last_words ? GRACE_MICROSECONDS : 0;
        catch_signal(SIGALRM, alarm);
        setitimer(ITIMER_REAL, &timer, NULL);
    }
    return true;
}

bool platform_timer_has_rung(void) { return timer_has_rung; }
bool platform_is_interrupted(void) { return interrupted || timer_has_rung; }

bool platform_take_interrupt(void) {
    if (!interrupted)
        return false;
    interrupted = 0;
    return true;
}

/* Whether a failed call is worth repeating. Whoever shares a descriptor with us may have made it
 * non-blocking, and then we do the waiting. */
static bool may_retry(int descriptor, short events) {
    if (errno != EAGAIN)
        return errno == EINTR;
    poll(&(struct pollfd){.fd = descriptor, .events = events}, 1, -1);
    return true;
}

ptrdiff_t platform_read(FILE *file, char *bytes, size_t capacity) {
    while (!platform_is_interrupted()) {
        ssize_t count = read(fileno(file), bytes, capacity);
        if (count >= 0)
            return count;
        if (!may_retry(fileno(file), POLLIN))
            return READ_FAILED;
    }
    return READ_INTERRUPTED;
}

static volatile sig_atomic_t raw_terminal = -1; /* Its descriptor, while it is raw. */
static struct termios usual_modes, raw_modes;

static void restore_terminal(void) {
    if (raw_terminal >= 0)
        tcsetattr(raw_terminal, TCSANOW, &usual_modes);
}

/* Lets a signal end or stop the process, with the terminal as it was found. */
static void yield_to_signal(int signal_number) {
    int cause = errno;
    struct sigaction ours, usual = {.sa_handler = SIG_DFL};
    restore_terminal();
    sigaction(signal_number, &usual, &ours);
    raise(signal_number);
    sigaction(signal_number, &ours, NULL);
    if (raw_terminal >= 0)
        tcsetattr(raw_terminal, TCSANOW, &raw_modes);
    errno = cause;
}

static void guard_terminal(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    static bool guarded;
    if (guarded)
        return;
    guarded = true;
    atexit(restore_terminal);
    struct sigaction old, action = {.sa_handler = yield_to_signal, .sa_flags = SA_NODEFER};
    sigemptyset(&action.sa_mask);
    for (size_t index = 0; index < sizeof signals / sizeof *signals; index++)
        if (sigaction(signals[index], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(signals[index], &action, NULL);
}

bool platform_set_raw(FILE *terminal, bool raw) {
    if (!raw) {
        int descriptor = raw_terminal;
        raw_terminal = -1;
        return descriptor < 0 || tcsetattr(descriptor, TCSANOW, &usual_modes) == 0;
    }
    if (raw_terminal >= 0)
        return true;
    if (tcgetattr(fileno(terminal), &usual_modes) != 0)
        return false;
    guard_terminal();
    raw_modes = usual_modes;
    raw_modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG | IEXTEN);
    raw_modes.c_iflag &= ~(tcflag_t)IXON;
    raw_modes.c_cc[VMIN] = 1;
    raw_modes.c_cc[VTIME] = 0;
    raw_terminal = fileno(terminal);
    return tcsetattr(raw_terminal, TCSANOW, &raw_modes) == 0;
}

ptrdiff_t platform_read_key(FILE *terminal, char *bytes, size_t capacity) {
    if (raw_terminal >= 0)
        return platform_read(terminal, bytes, capacity);
    platform_set_raw(terminal, true);
    ptrdiff_t count = platform_read(terminal, bytes, capacity);
    int cause = errno;
    platform_set_raw(terminal, false);
    errno = cause;
    return count;
}

bool platform_input_waits(FILE *file, int milliseconds) {
    return poll(&(struct pollfd){.fd = fileno(file), .events = POLLIN}, 1, milliseconds) > 0;
}

int platform_columns(FILE *terminal) {
    struct winsize size;
    return ioctl(fileno(terminal), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void platform_suspend(void) {
    restore_terminal(); /* First, since the shell takes over as soon as our parent stops. */
    kill(0, SIGTSTP);
    if (raw_terminal >= 0)
        tcsetattr(raw_terminal, TCSANOW, &raw_modes);
}

bool platform_write(FILE *file, const char *bytes, size_t length) {
    for (size_t written = 0; written < length;) {
        ssize_t count = write(fileno(file), bytes + written, length - written);
        if (count >= 0)
            written += (size_t)count;
        else if (!may_retry(fileno(file), POLLOUT))
            return false;
    }
    return true;
}

int64_t platform_seek(FILE *file, int64_t offset, int origin) {
    return lseek(fileno(file), (off_t)offset, origin);
}

bool platform_is_terminal(FILE *file) { return isatty(fileno(file)); }

FileKind platform_file_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return FILE_MISSING;
    if (S_ISDIR(status.st_mode))
        return FILE_DIRECTORY;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_SPECIAL;
}

bool platform_modification_time(const char *path, double *seconds) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *seconds = seconds_of(status.st_mtim);
    return true;
}

bool platform_working_directory(char path[MAX_PATH_LENGTH]) {
    return getcwd(path, MAX_PATH_LENGTH) != NULL;
}

bool platform_canonical_path(const char *path, char canonical[MAX_PATH_LENGTH]) {
    char *resolved = realpath(path, NULL);
    if (!resolved)
        return false;
    bool fits = snprintf(canonical, MAX_PATH_LENGTH, "%s", resolved) < MAX_PATH_LENGTH;
    free(resolved);
    if (!fits)
        errno = ENAMETOOLONG;
    return fits;
}

bool platform_make_directory(const char *path) { return mkdir(path, 0777) == 0; }

bool platform_list_directory(const char *path, NameVisitor *visit, void *context) {
    static DIR *folder; /* Still open if the last visitor jumped out. */
    if (folder)
        closedir(folder);
    if (!(folder = opendir(path)))
        return false;
    for (struct dirent *entry; (entry = readdir(folder));)
        visit(context, entry->d_name);
    closedir(folder);
    folder = NULL;
    return true;
}

Fault platform_fault(int error_number) {
    switch (error_number) {
    case ENOENT:
    case ENOTDIR:
    case EISDIR:
    case ENAMETOOLONG: return FAULT_MISSING;
    case EACCES:
    case EPERM:
    case EROFS: return FAULT_FORBIDDEN;
    case EMFILE:
    case ENFILE: return FAULT_TOO_MANY_FILES;
    default: return FAULT_OTHER;
    }
}
