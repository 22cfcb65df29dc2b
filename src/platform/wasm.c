/* wasm.c: the platform layer for WebAssembly, where there is no operating system.
 *
 * The clock and the files are the host's: src/web/engine/system.ts gives the functions that are
 * imported here. The C library's own files need a runtime that the page does not have, so this
 * also stands in for fclose and getenv.
 */
#define _DEFAULT_SOURCE
#include "platform/platform.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FROM_HOST(name) __attribute__((import_module("system"), import_name(#name))) system_##name

double FROM_HOST(wall_seconds)(void);
double FROM_HOST(steady_seconds)(void);
double FROM_HOST(busy_seconds)(void);
void FROM_HOST(nap)(double seconds);

/* Each of these gives a negative number for a failure: its place in `causes`, from -1. */
int FROM_HOST(open)(const char *path, const char *mode);
int FROM_HOST(close)(int file);
int FROM_HOST(read)(int file, char *bytes, size_t capacity);
int FROM_HOST(write)(int file, const char *bytes, size_t length);
int FROM_HOST(seek)(int file, double offset, int origin);
int FROM_HOST(is_folder)(const char *path);
double FROM_HOST(modified)(const char *path);
int FROM_HOST(canonical)(const char *path, char *canonical, size_t capacity);
int FROM_HOST(make_folder)(const char *path);
int FROM_HOST(list)(const char *path, char *names, size_t capacity);
int FROM_HOST(remove)(const char *path);
int FROM_HOST(rename)(const char *from, const char *to);

static const int causes[] = {ENOENT, EEXIST, EISDIR, ENOTEMPTY, ENOSPC, EINVAL, EMFILE};

/* Passes a result on, or notes its cause and gives -1. */
static int checked(int result) {
    if (result >= 0)
        return result;
    errno = causes[-result - 1];
    return -1;
}

static bool refuse(void) {
    errno = EPERM;
    return false;
}

/* Memory only grows, and new pages are zero. An instance serves one engine, so nothing is given
 * back: the host drops it all. */

enum { PAGE_BYTES = 1 << 16 };

void *platform_reserve(size_t bytes) {
    char *start = sbrk((intptr_t)(bytes / PAGE_BYTES + 1) * PAGE_BYTES);
    return (intptr_t)start == -1 ? NULL : start + (-(uintptr_t)start & 63);
}

void platform_release(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
}

size_t platform_address_space(void) { return (size_t)HORNLET_WASM_MEGABYTES << 20; }

double platform_cpu_seconds(void) { return system_busy_seconds(); }
double platform_wall_seconds(void) { return system_wall_seconds(); }
int64_t platform_microseconds(void) { return (int64_t)(system_steady_seconds() * 1e6); }

/* A worker cannot block. This returns at once, and the host waits before the next slice. */
void platform_sleep(double seconds) { system_nap(seconds); }

/* A FILE is only the host's number for it, which is never 0. */

static int number_of(FILE *file) { return (int)(intptr_t)file; }

static FILE *open_file(const char *path, const char *mode) {
    int number = checked(system_open(path, mode));
    return number > 0 ? (FILE *)(intptr_t)number : NULL;
}

FILE *platform_open(const char *path, OpenMode mode) {
    static const char modes[][3] = {"r", "w", "a", "r+"};
    return open_file(path, modes[mode]);
}

int fclose(FILE *file) { return checked(system_close(number_of(file))); }

ptrdiff_t platform_read(FILE *file, char *bytes, size_t capacity) {
    return checked(system_read(number_of(file), bytes, capacity));
}

bool platform_write(FILE *file, const char *bytes, size_t length) {
    return checked(system_write(number_of(file), bytes, length)) >= 0;
}

int64_t platform_seek(FILE *file, int64_t offset, int origin) {
    _Static_assert(SEEK_SET == 0 && SEEK_CUR == 1 && SEEK_END == 2, "The host counts so.");
    return checked(system_seek(number_of(file), (double)offset, origin));
}

/* There is no other process to keep out. */
LockResult platform_lock(FILE *file, bool exclusive) {
    (void)file;
    (void)exclusive;
    return LOCK_TAKEN;
}

bool platform_set_rights(FILE *file, bool read, bool write, bool execute) {
    (void)file;
    return (read && write && !execute) || refuse();
}

FileKind platform_file_kind(const char *path) {
    int is_folder = checked(system_is_folder(path));
    return is_folder < 0 ? FILE_MISSING : is_folder ? FILE_DIRECTORY : FILE_REGULAR;
}

bool platform_modification_time(const char *path, double *seconds) {
    *seconds = system_modified(path);
    return *seconds >= 0 || checked((int)*seconds) >= 0;
}

bool platform_canonical_path(const char *path, char canonical[MAX_PATH_LENGTH]) {
    return checked(system_canonical(path, canonical, MAX_PATH_LENGTH)) >= 0;
}

bool platform_working_directory(char path[MAX_PATH_LENGTH]) {
    return platform_canonical_path(".", path);
}

bool platform_full_path(const char *path, char full[MAX_PATH_LENGTH]) {
    (void)path;
    full[0] = '\0';
    return false;
}

bool platform_remove(const char *path) { return checked(system_remove(path)) >= 0; }
bool platform_rename(const char *from, const char *to) {
    return checked(system_rename(from, to)) >= 0;
}
bool platform_make_directory(const char *path) { return checked(system_make_folder(path)) >= 0; }

bool platform_make_private_file(const char *path) {
    FILE *file = open_file(path, "wx");
    return file && fclose(file) == 0;
}

bool platform_change_mode(const char *path, unsigned cleared, unsigned set) {
    (void)path;
    (void)cleared;
    (void)set;
    return refuse();
}

ptrdiff_t platform_list_directory(const char *path, char *names, size_t capacity) {
    return checked(system_list(path, names, capacity));
}

/* There is no environment. */

char *getenv(const char *name) {
    (void)name;
    return NULL;
}

ptrdiff_t platform_variable(const char *name, char *value, size_t capacity) {
    (void)name;
    memset(value, 0, capacity);
    return -1;
}

Fault platform_fault(int error_number) {
    switch (error_number) {
    case ENOENT:
    case EISDIR: return FAULT_MISSING;
    case EPERM: return FAULT_FORBIDDEN;
    case EMFILE: return FAULT_TOO_MANY_FILES;
    default: return FAULT_OTHER;
    }
}
