/* process_children_posix.c: child processes on Linux, the BSDs and macOS. */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "platform/platform.h"
#include "platform/process.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { READING_END, WRITING_END };

const bool process_has_children = true;

/* A place is free if its process is 0. */
static struct {
    pid_t process;
    int output;
} children[MOST_CHILDREN];

int process_core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

static void become_child(pid_t parent, const int input[2], const int output[2]) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() != parent || dup2(input[READING_END], STDIN_FILENO) < 0
        || dup2(output[WRITING_END], STDOUT_FILENO) < 0)
        _exit(EXIT_FAILURE);
    const int ends[] = {input[0], input[1], output[0], output[1]};
    for (size_t index = 0; index < sizeof ends / sizeof *ends; index++)
        if (ends[index] > STDOUT_FILENO)
            close(ends[index]);
    for (int child = 0; child < MOST_CHILDREN; child++) {
        if (children[child].process) {
            children[child].process = 0;
            if (children[child].output > STDOUT_FILENO)
                close(children[child].output);
        }
    }
}

static void send_input(int end, const char *text) {
    for (size_t left = strlen(text); left > 0;) {
        ssize_t count = write(end, text, left);
        if (count < 0 && errno != EINTR)
            break;
        text += count > 0 ? count : 0;
        left -= count > 0 ? (size_t)count : 0;
    }
    close(end);
}

static int fork_with_input(const char *text) {
    int child = 0, input[2] = {-1, -1}, output[2] = {-1, -1};
    while (child < MOST_CHILDREN && children[child].process)
        child++;
    signal(SIGCHLD, SIG_DFL); /* If it were ignored, an ended child's number could be reused. */
    errno = EAGAIN;
    pid_t parent = getpid();
    pid_t process = child < MOST_CHILDREN && pipe(input) == 0 && pipe(output) == 0 ? fork() : -1;
    if (process == 0) {
        become_child(parent, input, output);
        return CHILD_IS_US;
    }
    int cause = errno;
    close(input[READING_END]);
    close(output[WRITING_END]);
    send_input(input[WRITING_END], process > 0 ? text : "");
    if (process < 0) {
        close(output[READING_END]);
        errno = cause;
        return CHILD_FAILED;
    }
    children[child].process = process;
    children[child].output = output[READING_END];
    return child;
}

/* The variable lets Linux test the way of a system that has no fork. */
int process_copy(void) { return getenv("HORNLET_NO_FORK") ? CHILD_NO_COPIES : fork_with_input(""); }

int process_start_again(const char *const *arguments, const char *input) {
    static const char program[] = "/proc/self/exe";
    int child = access(program, X_OK) == 0 ? fork_with_input(input) : CHILD_FAILED;
    if (child != CHILD_IS_US)
        return child;
    union {
        const char *const *given;
        char *const *unchanged;
    } words = {arguments};
    execv(program, words.unchanged);
    _exit(EXIT_FAILURE);
}

ptrdiff_t process_hear_child(double seconds, int *child, char *bytes, size_t capacity) {
    struct pollfd outputs[MOST_CHILDREN];
    int owners[MOST_CHILDREN];
    nfds_t count = 0;
    for (int index = 0; index < MOST_CHILDREN; index++) {
        if (children[index].process) {
            owners[count] = index;
            outputs[count++] = (struct pollfd){.fd = children[index].output, .events = POLLIN};
        }
    }
    if (poll(outputs, count, (int)(seconds * 1000) + 1) <= 0)
        return -1;
    nfds_t ready = 0;
    while (ready + 1 < count && !outputs[ready].revents)
        ready++;
    *child = owners[ready];
    return read(children[*child].output, bytes, capacity);
}

void process_end_child(int child) {
    kill(children[child].process, SIGKILL);
    while (waitpid(children[child].process, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(children[child].output);
    children[child].process = 0;
}

/* A limit that is tighter already stays. */
static void tighten(int resource, double amount) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && amount < (double)limit.rlim_cur)
        setrlimit(resource, &(struct rlimit){(rlim_t)amount, (rlim_t)amount});
}

/* An engine has reserved far more address space than it uses, so only growth can be limited. */
static void limit_growth(size_t bytes) {
    char sizes[64] = "";
    int file = open("/proc/self/statm", O_RDONLY);
    if (file >= 0 && read(file, sizes, sizeof sizes - 1) > 0)
        tighten(RLIMIT_AS, strtod(sizes, NULL) * (double)sysconf(_SC_PAGESIZE) + (double)bytes);
    if (file >= 0)
        close(file);
}

void process_confine(double seconds, size_t bytes) {
    tighten(RLIMIT_CORE, 0);
    tighten(RLIMIT_FSIZE, 0);
    tighten(RLIMIT_CPU, seconds);
    limit_growth(bytes);
}
