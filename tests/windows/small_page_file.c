/* small_page_file.c: a limit on committed memory, which Windows has and Wine lacks.
 *
 * It stands in for two calls of the system. That says it has PROMISED_MEGABYTES free, and commits
 * GRANTED_MEGABYTES in all. Nothing that is given back counts, so it errs on the hard side.
 */
#include <stdlib.h>
#include <windows.h>

static size_t megabytes_in(const char *variable) {
    char digits[32] = "";
    GetEnvironmentVariableA(variable, digits, sizeof digits);
    return (size_t)strtoul(digits, NULL, 10) << 20;
}

static void *WINAPI allocate(void *start, SIZE_T bytes, DWORD kind, DWORD protection) {
    static size_t committed;
    if (kind & MEM_COMMIT && (committed += bytes) > megabytes_in("GRANTED_MEGABYTES"))
        return NULL;
    return VirtualAllocEx(GetCurrentProcess(), start, bytes, kind, protection);
}

static BOOL WINAPI tell_status(MEMORYSTATUSEX *status) {
    status->ullAvailPageFile = megabytes_in("PROMISED_MEGABYTES");
    return TRUE;
}

/* A program calls the system through pointers with these names. */
__typeof__(allocate) *allocation_entry __asm__("__imp_VirtualAlloc") = allocate;
__typeof__(tell_status) *status_entry __asm__("__imp_GlobalMemoryStatusEx") = tell_status;
