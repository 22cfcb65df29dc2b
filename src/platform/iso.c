/* iso.c: the platform layer in ISO C alone.
 *
 * The C library knows nothing of terminals, folders or address space. So here no stream is a
 * terminal, a file is whatever can be opened, and the stacks are modest blocks from calloc.
 */
#include "platform/platform.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void *platform_reserve(size_t bytes) { return calloc(1, bytes); }

void platform_release(void *start, size_t bytes) {
    (void)bytes;
    free(start);
}

size_t platform_address_space(void) { return (size_t)1 << 30; }

double platform_cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

double platform_wall_seconds(void) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* ISO C has no other clock that runs while the program waits. */
int64_t platform_microseconds(void) { return (int64_t)(platform_wall_seconds() * 1e6); }

void platform_sleep(double seconds) {
    for (double end = platform_wall_seconds() + seconds; platform_wall_seconds() < end;)
        continue;
}

/* Stops at the end of a line, since a person may be waiting for an answer to it. */
ptrdiff_t platform_read(FILE *file, char *bytes, size_t capacity) {
    size_t count = 0;
    clearerr(file);
    for (int byte = 0; count < capacity && byte != '\n' && (byte = getc(file)) != EOF;)
        bytes[count++] = (char)byte;
#ifdef EINTR
    if (count == 0 && ferror(file) && errno == EINTR)
        return READ_LATER;
#endif
    return count == 0 && ferror(file) ? READ_FAILED : (ptrdiff_t)count;
}

bool platform_write(FILE *file, const char *bytes, size_t length) {
    return fwrite(bytes, 1, length, file) == length && fflush(file) == 0;
}

int64_t platform_seek(FILE *file, int64_t offset, int origin) {
    return (long)offset == offset && fseek(file, (long)offset, origin) == 0 ? ftell(file) : -1;
}

LockResult platform_lock(FILE *file, bool exclusive) {
    (void)file;
    (void)exclusive;
    return LOCK_REFUSED;
}

bool platform_set_rights(FILE *file, bool read, bool write, bool execute) {
    (void)file;
    return read && write && !execute;
}

static bool refuse(void) {
#ifdef EACCES
    errno = EACCES;
#else
    errno = EDOM;
#endif
    return false;
}

bool platform_make_private_file(const char *path) {
    FILE *file = fopen(path, "wx");
    return file && fclose(file) == 0;
}

bool platform_change_mode(const char *path, unsigned cleared, unsigned set) {
    (void)path;
    (void)cleared;
    (void)set;
    return refuse();
}

bool platform_make_directory(const char *path) {
    (void)path;
    return refuse();
}

ptrdiff_t platform_list_directory(const char *path, char *names, size_t capacity) {
    (void)path;
    memset(names, 0, capacity);
    refuse();
    return -1;
}

/* Where a folder can be opened at all, it cannot be read. */
FileKind platform_file_kind(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return FILE_MISSING;
    FileKind kind = getc(file) == EOF && ferror(file) ? FILE_DIRECTORY : FILE_REGULAR;
    fclose(file);
    return kind;
}

/* Every file seems never to change. */
bool platform_modification_time(const char *path, double *seconds) {
    *seconds = 0;
    return platform_file_kind(path) != FILE_MISSING;
}

bool platform_working_directory(char path[MAX_PATH_LENGTH]) {
    memcpy(path, ".", sizeof ".");
    return true;
}

bool platform_canonical_path(const char *path, char canonical[MAX_PATH_LENGTH]) {
    return platform_file_kind(path) != FILE_MISSING
           && snprintf(canonical, MAX_PATH_LENGTH, "%s", path) < MAX_PATH_LENGTH;
}

Fault platform_fault(int error_number) {
#ifdef EACCES
    if (error_number == EACCES)
        return FAULT_FORBIDDEN;
#endif
    (void)error_number;
    return FAULT_MISSING;
}
