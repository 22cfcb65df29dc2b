/* windows.c: the platform layer for Windows 10 and later: errors, text, time, and open files.
 * windows_memory.c and windows_paths.c have the rest. */
#include "platform/windows_parts.h"
#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

/* Errors. */

static int error_number_for(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_NOT_SAME_DEVICE: return EXDEV;
    case ERROR_TOO_MANY_OPEN_FILES: return EMFILE;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    case ERROR_BROKEN_PIPE:
    case ERROR_PIPE_NOT_CONNECTED:
    case ERROR_NO_DATA: return EPIPE;
    case ERROR_INVALID_HANDLE: return EBADF;
    default: return EIO;
    }
}

bool windows_fail(void) {
    errno = error_number_for(GetLastError());
    return false;
}

Fault platform_fault(int error_number) {
    switch (error_number) {
    case ENOENT:
    case ENOTDIR:
    case EISDIR:
    case ENAMETOOLONG: return FAULT_MISSING;
    case EACCES:
    case EROFS: return FAULT_FORBIDDEN;
    case EMFILE: return FAULT_TOO_MANY_FILES;
    default: return FAULT_OTHER;
    }
}

/* Text. */

wchar_t *windows_widen(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = count > 0 ? malloc((size_t)count * sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *windows_narrow(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = size > 0 ? malloc((size_t)size) : NULL;
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

ptrdiff_t platform_variable(const char *name, char *value, size_t capacity) {
    wchar_t *wide_name = windows_widen(name);
    const wchar_t *found = wide_name ? _wgetenv(wide_name) : NULL;
    free(wide_name);
    if (!found)
        return -1;
    int size = WideCharToMultiByte(CP_UTF8, 0, found, -1, NULL, 0, NULL, NULL);
    if ((size_t)size <= capacity)
        WideCharToMultiByte(CP_UTF8, 0, found, -1, value, size, NULL, NULL);
    return size;
}

FILE *platform_create_profiler_map(void) { return NULL; }

/* Time. */

double platform_cpu_seconds(void) {
    FILETIME created, ended, in_system = {0}, in_program = {0};
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &in_system, &in_program);
    return (double)(windows_ticks(in_system) + windows_ticks(in_program)) / TICKS_IN_A_SECOND;
}

double platform_wall_seconds(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return windows_seconds_since_1970(now);
}

int64_t platform_microseconds(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (int64_t)((double)count.QuadPart / (double)frequency.QuadPart * 1e6);
}

void platform_sleep(double seconds) { Sleep((DWORD)(seconds * 1000) + 1); }

/* Input and output. The C library's text mode never sees these bytes. */

HANDLE windows_handle(FILE *file) { return (HANDLE)_get_osfhandle(_fileno(file)); }

static DWORD at_most_a_gigabyte(size_t bytes) { return bytes < 1 << 30 ? (DWORD)bytes : 1 << 30; }

/* The end of a pipe comes as an error. */
ptrdiff_t platform_read(FILE *file, char *bytes, size_t capacity) {
    DWORD count;
    if (ReadFile(windows_handle(file), bytes, at_most_a_gigabyte(capacity), &count, NULL))
        return count;
    if (GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF)
        return 0;
    windows_fail();
    return READ_FAILED;
}

/* Writes some whole characters, and says how many bytes they had. */
static bool write_to_console(HANDLE console, const char *bytes, size_t length, DWORD *count) {
    enum { MOST_BYTES = 4096, MOST_TRAILING_BYTES = 3 };
    wchar_t wide[MOST_BYTES];
    size_t taken = length < MOST_BYTES ? length : MOST_BYTES;
    while (taken < length && taken > MOST_BYTES - MOST_TRAILING_BYTES
           && (bytes[taken] & 0xC0) == 0x80)
        taken--;
    DWORD units = (DWORD)MultiByteToWideChar(CP_UTF8, 0, bytes, (int)taken, wide, MOST_BYTES);
    *count = (DWORD)taken;
    return WriteConsoleW(console, wide, units, &units, NULL);
}

bool platform_write(FILE *file, const char *bytes, size_t length) {
    HANDLE handle = windows_handle(file);
    bool is_console = platform_is_terminal(file);
    for (DWORD count; length > 0; bytes += count, length -= count)
        if (is_console ? !write_to_console(handle, bytes, length, &count)
                       : !WriteFile(handle, bytes, at_most_a_gigabyte(length), &count, NULL))
            return windows_fail();
    return true;
}

/* Seeking in a pipe may seem to work. */
int64_t platform_seek(FILE *file, int64_t offset, int origin) {
    if (GetFileType(windows_handle(file)) == FILE_TYPE_DISK)
        return _lseeki64(_fileno(file), offset, origin);
    errno = ESPIPE;
    return -1;
}

/* _isatty would take NUL for one too. */
bool platform_is_terminal(FILE *file) {
    DWORD mode;
    return GetConsoleMode(windows_handle(file), &mode);
}

/* A lock here also bars reading and writing, so it is put on a byte that no file reaches. */
LockResult platform_lock(FILE *file, bool exclusive) {
    OVERLAPPED place = {.OffsetHigh = INT32_MAX};
    DWORD how = LOCKFILE_FAIL_IMMEDIATELY | (exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
    if (LockFileEx(windows_handle(file), how, 0, 1, 0, &place))
        return LOCK_TAKEN;
    windows_fail();
    return GetLastError() == ERROR_LOCK_VIOLATION ? LOCK_BUSY : LOCK_REFUSED;
}

/* The only right that a file has of its own is to be written. */
bool platform_set_rights(FILE *file, bool read, bool write, bool execute) {
    (void)read, (void)execute;
    FILE_BASIC_INFO change = {.FileAttributes = FILE_ATTRIBUTE_READONLY};
    return write
           || SetFileInformationByHandle(windows_handle(file), FileBasicInfo, &change,
                                         sizeof change)
           || windows_fail();
}
