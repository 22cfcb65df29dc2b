/* posix.c: the platform layer for Linux, the BSDs and macOS. */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "platform/platform.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif
#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static void *map_pages(size_t bytes, int rights) {
    void *start = mmap(NULL, bytes, rights, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void *platform_reserve(size_t bytes) { return map_pages(bytes, PROT_READ | PROT_WRITE); }
void *platform_reserve_for_code(size_t bytes) { return map_pages(bytes, PROT_NONE); }

bool platform_protect(void *start, size_t bytes, Protection protection) {
    size_t into_page = (uintptr_t)start % (uintptr_t)sysconf(_SC_PAGESIZE);
    int rights = PROT_READ | (protection == PAGES_WRITABLE ? PROT_WRITE : PROT_EXEC);
    return mprotect((char *)start - into_page, into_page + bytes, rights) == 0;
}

/* Linux's perf fixes the name. An old file is removed rather than opened, as it may be a link. */
FILE *platform_create_profiler_map(void) {
    char path[64];
    snprintf(path, sizeof path, "/tmp/perf-%ld.map", (long)getpid());
    remove(path);
    return fopen(path, "wx");
}

void platform_release(void *start, size_t bytes) {
    if (start)
        munmap(start, bytes);
}

void platform_expect_dense_use(void *start, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t margin = (size_t)20 << 20; /* Ten large pages. */
    if (bytes > 2 * margin)
        madvise((char *)start + margin, bytes - 2 * margin, MADV_HUGEPAGE);
#else
    (void)start;
    (void)bytes;
#endif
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

int64_t platform_microseconds(void) { return (int64_t)(read_clock(CLOCK_MONOTONIC) * 1e6); }

void platform_sleep(double seconds) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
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
    ssize_t count = read(fileno(file), bytes, capacity);
    return count >= 0 ? count : may_retry(fileno(file), POLLIN) ? READ_LATER : READ_FAILED;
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

LockResult platform_lock(FILE *file, bool exclusive) {
    struct flock lock = {.l_type = exclusive ? F_WRLCK : F_RDLCK, .l_whence = SEEK_SET};
    if (fcntl(fileno(file), F_SETLK, &lock) == 0)
        return LOCK_TAKEN;
    return errno == EACCES || errno == EAGAIN ? LOCK_BUSY : LOCK_REFUSED;
}

bool platform_set_rights(FILE *file, bool read, bool write, bool execute) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        return false;
    mode_t readers = status.st_mode & 0444, writers = status.st_mode & 0222;
    return fchmod(fileno(file),
                  (read ? readers : 0) | (write ? writers : 0) | (execute ? readers >> 2 : 0))
           == 0;
}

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

bool platform_make_private_file(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    return descriptor >= 0 && close(descriptor) == 0;
}

bool platform_read_link(const char *path, char text[MAX_PATH_LENGTH]) {
    ssize_t length = readlink(path, text, MAX_PATH_LENGTH - 1);
    if (length >= 0)
        text[length] = '\0';
    return length >= 0;
}

bool platform_change_mode(const char *path, unsigned cleared, unsigned set) {
    struct stat status;
    return stat(path, &status) == 0 && chmod(path, (status.st_mode & 07777 & ~cleared) | set) == 0;
}

bool platform_make_directory(const char *path) { return mkdir(path, 0777) == 0; }

ptrdiff_t platform_list_directory(const char *path, char *names, size_t capacity) {
    DIR *folder = opendir(path);
    if (!folder)
        return -1;
    size_t length = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        size_t size = strlen(entry->d_name) + 1;
        if (length + size <= capacity)
            memcpy(names + length, entry->d_name, size);
        length += size;
    }
    closedir(folder);
    return (ptrdiff_t)length;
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
