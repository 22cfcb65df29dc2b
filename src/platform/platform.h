/* platform.h: all that Hornlet asks of the operating system beyond ISO C.
 *
 * posix.c does it properly. iso.c does what it can with the C library alone, so that Hornlet
 * still runs anywhere. A function that reports failure leaves the cause in errno.
 */
#ifndef HORNLET_PLATFORM_H
#define HORNLET_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Address space. */

/* Zeroed address space that costs nothing until it is touched, or NULL if refused. */
void *platform_reserve(size_t bytes);
void platform_release(void *start, size_t bytes);
/* Gives back the whole pages inside a reserved range. Their contents become unspecified. */
void platform_discard(void *start, size_t bytes);
/* How many bytes the process may reserve in all; SIZE_MAX if there is no limit. */
size_t platform_address_space(void);

/* Time. */

double platform_cpu_seconds(void);
double platform_wall_seconds(void);  /* Since 1970. */
void platform_sleep(double seconds); /* Ends early on an interrupt. */

/* Signals. */

/* Makes a write to a closed pipe, or past a file size limit, fail instead of killing us. */
void platform_survive_failed_writes(void);
/* From now on Ctrl-C only sets a flag, clears *alarm, and cuts short a wait for input. */
void platform_catch_interrupts(uint64_t **alarm);
bool platform_take_interrupt(void); /* Reads the flag and clears it. */

/* Starts the one timer, or stops it if the time is infinite. When it rings it clears *alarm and
 * cuts short a wait. False if it cannot do that, and so must be asked often whether it has rung. */
bool platform_set_timer(double seconds, uint64_t **alarm);
bool platform_timer_has_rung(void);
bool platform_is_interrupted(void); /* By Ctrl-C or the timer. It clears neither. */
/* If the timer is still ringing a moment after this time, its signal handler calls `last_words`
 * and exits. Should that block, it is called once more. Not every platform can do this. */
typedef void LastWords(void *context, int attempt);
void platform_set_end(double time, int status, LastWords *last_words, void *context);

/* Input and output. These bypass the FILE's own buffer. */

typedef enum { READ_FAILED = -1, READ_INTERRUPTED = -2 } ReadFailure;

/* Waits for some input, but not for `capacity` bytes. Returns their number, 0 at the end of the
 * input, or a ReadFailure. */
ptrdiff_t platform_read(FILE *file, char *bytes, size_t capacity);
/* As platform_read, for the bytes of one key of a terminal: no echo, and no wait for Enter. */
ptrdiff_t platform_read_key(FILE *terminal, char *bytes, size_t capacity);
bool platform_write(FILE *file, const char *bytes, size_t length);
/* As fseek, but returns the new offset, or -1. */
int64_t platform_seek(FILE *file, int64_t offset, int origin);
bool platform_is_terminal(FILE *file);

/* Terminals. */

/* Makes a terminal give keys as they are pressed, without echo, or undoes that. A signal that ends
 * the process undoes it too. False if it cannot be done. */
bool platform_set_raw(FILE *terminal, bool raw);
/* Whether a read would return at once, or comes to be so within this time. */
bool platform_input_waits(FILE *file, int milliseconds);
int platform_columns(FILE *terminal); /* 0 if unknown. */
void platform_suspend(void);          /* What Ctrl-Z does. Returns when the job is resumed. */

/* Paths. */

enum { MAX_PATH_LENGTH = 4096 }; /* With the final NUL. */

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_DIRECTORY, FILE_SPECIAL } FileKind;

FileKind platform_file_kind(const char *path);
bool platform_modification_time(const char *path, double *seconds);
bool platform_working_directory(char path[MAX_PATH_LENGTH]);
/* The absolute name of an existing file, free of `.`, `..` and symbolic links. */
bool platform_canonical_path(const char *path, char canonical[MAX_PATH_LENGTH]);

bool platform_make_directory(const char *path);

typedef void NameVisitor(void *context, const char *name);
/* Visits each name in a folder. The visitor may jump out. */
bool platform_list_directory(const char *path, NameVisitor *visit, void *context);

/* The causes of failure that a program may want to tell apart. */
typedef enum { FAULT_MISSING, FAULT_FORBIDDEN, FAULT_TOO_MANY_FILES, FAULT_OTHER } Fault;

Fault platform_fault(int error_number);

#endif
