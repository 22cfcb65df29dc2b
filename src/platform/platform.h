/* platform.h: all that Hornlet asks of the operating system beyond ISO C.
 *
 * posix.c and windows.c do it properly. iso.c does what it can with the C library alone, so that
 * Hornlet still runs anywhere. All text is UTF-8. A function that reports failure leaves the cause
 * in errno. None keeps any state that a caller can see: that is for process.h.
 */
#ifndef HORNLET_PLATFORM_H
#define HORNLET_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* There, paths have drives and backslashes, and the lines of a file end in CR LF. */
#ifdef _WIN32
#define PLATFORM_IS_WINDOWS true
#else
#define PLATFORM_IS_WINDOWS false
#endif

/* Address space. */

/* Zeroed address space that costs nothing until it is touched, or NULL if refused. */
void *platform_reserve(size_t bytes);
void platform_release(void *start, size_t bytes);
/* Says that a reserved range is used from one end on, with no gaps. The system may then map it in
 * large pages, which are quicker to get and to use. Both ends are left out, so that a large page
 * that is barely used is never more than a small share of what is. */
void platform_expect_dense_use(void *start, size_t bytes);
/* Gives back the whole pages inside a reserved range. Their contents become unspecified. */
void platform_discard(void *start, size_t bytes);
/* How many bytes the process may reserve in all; SIZE_MAX if there is no limit. */
size_t platform_address_space(void);

/* Address space for machine code, or NULL. It cannot be touched until it is protected. */
void *platform_reserve_for_code(size_t bytes);
/* Lets the pages that hold these bytes be read, and either be written or be run. */
typedef enum { PAGES_WRITABLE, PAGES_EXECUTABLE } Protection;
bool platform_protect(void *start, size_t bytes, Protection protection);
/* A new file in which the system's profiler looks for the names of that code; or NULL. */
FILE *platform_create_profiler_map(void);

/* Time. */

double platform_cpu_seconds(void);
double platform_wall_seconds(void);  /* Since 1970. */
int64_t platform_microseconds(void); /* Since some moment. Setting the clock does not move it. */
void platform_sleep(double seconds); /* For less than one. A signal ends it early. */

/* Input and output. These bypass the FILE's own buffer. */

typedef enum { READ_FAILED = -1, READ_LATER = -2 } ReadFailure;

/* Waits for some input, but not for `capacity` bytes. Returns their number, 0 at the end of the
 * input, READ_FAILED, or READ_LATER if a signal came first. */
ptrdiff_t platform_read(FILE *file, char *bytes, size_t capacity);
bool platform_write(FILE *file, const char *bytes, size_t length);
/* As fseek, but returns the new offset, or -1. */
int64_t platform_seek(FILE *file, int64_t offset, int origin);
bool platform_is_terminal(FILE *file);
/* Locks the whole file until it is closed, without waiting. */
typedef enum { LOCK_TAKEN, LOCK_BUSY, LOCK_REFUSED } LockResult;
LockResult platform_lock(FILE *file, bool exclusive);
/* For a new file: takes rights away, and lets those who may read it run it. */
bool platform_set_rights(FILE *file, bool read, bool write, bool execute);

/* Paths. */

enum { MAX_PATH_LENGTH = 4096 }; /* With the final NUL. */

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_DIRECTORY, FILE_SPECIAL } FileKind;

/* In binary. Only OPEN_TO_WRITE empties the file, and it and OPEN_TO_APPEND create one. */
typedef enum { OPEN_TO_READ, OPEN_TO_WRITE, OPEN_TO_APPEND, OPEN_TO_UPDATE } OpenMode;
FILE *platform_open(const char *path, OpenMode mode);

FileKind platform_file_kind(const char *path);
bool platform_modification_time(const char *path, double *seconds);
bool platform_working_directory(char path[MAX_PATH_LENGTH]);
/* The absolute name of an existing file, free of `.`, `..` and symbolic links. */
bool platform_canonical_path(const char *path, char canonical[MAX_PATH_LENGTH]);
/* The absolute name that Windows makes of a path by its letters alone. False on other systems. */
bool platform_full_path(const char *path, char full[MAX_PATH_LENGTH]);

bool platform_remove(const char *path); /* A file, or an empty folder. */
bool platform_rename(const char *from, const char *to);
bool platform_make_directory(const char *path);
/* Makes an empty file for this user alone. Fails if anything has that name already. */
bool platform_make_private_file(const char *path);
/* What a symbolic link holds. False if the path names none. */
bool platform_read_link(const char *path, char text[MAX_PATH_LENGTH]);
/* Of a file's permission bits, clears some and then sets some. */
bool platform_change_mode(const char *path, unsigned cleared, unsigned set);

/* Gives the names in a folder, each ended by a NUL, in as much of the buffer as they need. Returns
 * that length, which may be more than the capacity, or -1. */
ptrdiff_t platform_list_directory(const char *path, char *names, size_t capacity);

/* Likewise for the value of a variable of the environment, with its NUL; -1 if it is not set. */
ptrdiff_t platform_variable(const char *name, char *value, size_t capacity);

/* The causes of failure that a program may want to tell apart. */
typedef enum { FAULT_MISSING, FAULT_FORBIDDEN, FAULT_TOO_MANY_FILES, FAULT_OTHER } Fault;

Fault platform_fault(int error_number);

#endif
