/* windows_parts.h: what the files for Windows share.
 *
 * Hornlet's text is UTF-8, and the system's is UTF-16. Only the calls that end in W are used, since
 * the others go through a code page that lacks most characters.
 */
#ifndef HORNLET_WINDOWS_PARTS_H
#define HORNLET_WINDOWS_PARTS_H

#include "platform/platform.h"
#include <windows.h>

/* The system counts time in tenths of a microsecond, from the year 1601. */
#define TICKS_IN_A_SECOND 1e7

static inline int64_t windows_ticks(FILETIME time) {
    return (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}
static inline double windows_seconds_since_1970(FILETIME time) {
    return (double)(windows_ticks(time) - 116444736000000000) / TICKS_IN_A_SECOND;
}

/* windows.c */

/* Sets errno from the system's last error, and gives false. */
bool windows_fail(void);
HANDLE windows_handle(FILE *file);
/* Each gives a string from malloc, or NULL. */
wchar_t *windows_widen(const char *text);
char *windows_narrow(const wchar_t *text);

/* process_windows_console.c */

/* Lets the console take escape sequences, and says whether it does. */
bool console_start(void);
/* Leaves it as it was found. Any thread may call this. */
void console_restore(void);
/* Makes process_read_input return, as a signal would. */
void console_cut_wait_short(void);

#endif
