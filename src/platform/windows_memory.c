/* windows_memory.c: address space on Windows.
 *
 * Windows promises no memory that it cannot back: a page must be *committed*, which charges it to
 * the page file, before it is touched. Committing the stacks whole would take gigabytes. So they
 * are only reserved, and a handler of faults commits a piece when it is first touched. It finds the
 * ranges in a list, which is the only state that engines share.
 */
#include "platform/windows_parts.h"

enum { PAGE_BYTES = 4096, PIECE_BYTES = 256 << 10 };

/* It lies in a page of its own, just before the bytes. */
typedef struct Range {
    struct Range *next;
    size_t bytes;
} Range;

static SRWLOCK lock = SRWLOCK_INIT;
static Range *ranges;
static void *handler;

static char *start_of(Range *range) { return (char *)range + PAGE_BYTES; }

static bool commit_piece(Range *range, size_t offset) {
    size_t first = offset / PIECE_BYTES * PIECE_BYTES, left = range->bytes - first;
    return VirtualAlloc(start_of(range) + first, left < PIECE_BYTES ? left : PIECE_BYTES,
                        MEM_COMMIT, PAGE_READWRITE);
}

/* If the system refuses, the fault goes on to other handlers as STATUS_NO_MEMORY. */
static LONG CALLBACK handle_fault(EXCEPTION_POINTERS *fault) {
    EXCEPTION_RECORD *record = fault->ExceptionRecord;
    if (record->ExceptionCode != EXCEPTION_ACCESS_VIOLATION
        || record->ExceptionInformation[0] == EXCEPTION_EXECUTE_FAULT)
        return EXCEPTION_CONTINUE_SEARCH;
    uintptr_t address = record->ExceptionInformation[1];
    DWORD last_error = GetLastError();
    AcquireSRWLockShared(&lock);
    Range *range = ranges;
    while (range && address - (uintptr_t)start_of(range) >= range->bytes)
        range = range->next;
    bool is_mended = range && commit_piece(range, address - (uintptr_t)start_of(range));
    ReleaseSRWLockShared(&lock);
    SetLastError(last_error);
    if (range && !is_mended)
        record->ExceptionCode = STATUS_NO_MEMORY;
    return is_mended ? EXCEPTION_CONTINUE_EXECUTION : EXCEPTION_CONTINUE_SEARCH;
}

/* Only the first `touchable` bytes are committed when they are touched. */
static void *reserve(size_t bytes, size_t touchable) {
    Range *range = VirtualAlloc(NULL, PAGE_BYTES + bytes, MEM_RESERVE, PAGE_NOACCESS);
    if (!range)
        return NULL;
    AcquireSRWLockExclusive(&lock);
    if (!handler)
        handler = AddVectoredExceptionHandler(true, handle_fault);
    bool is_ready = handler && VirtualAlloc(range, PAGE_BYTES, MEM_COMMIT, PAGE_READWRITE);
    if (is_ready) {
        *range = (Range){ranges, touchable};
        ranges = range;
    }
    ReleaseSRWLockExclusive(&lock);
    if (is_ready)
        return start_of(range);
    VirtualFree(range, 0, MEM_RELEASE);
    return NULL;
}

void *platform_reserve(size_t bytes) { return reserve(bytes, bytes); }
void *platform_reserve_for_code(size_t bytes) { return reserve(bytes, 0); }

void platform_release(void *start, size_t bytes) {
    (void)bytes;
    if (!start)
        return;
    Range *range = (Range *)((char *)start - PAGE_BYTES), **link = &ranges;
    AcquireSRWLockExclusive(&lock);
    while (*link != range)
        link = &(*link)->next;
    *link = range->next;
    ReleaseSRWLockExclusive(&lock);
    VirtualFree(range, 0, MEM_RELEASE);
}

/* Large pages take a privilege that users lack. */
void platform_expect_dense_use(void *start, size_t bytes) { (void)start, (void)bytes; }

void platform_discard(void *start, size_t bytes) {
    uintptr_t low = ((uintptr_t)start + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    uintptr_t high = ((uintptr_t)start + bytes) / PAGE_BYTES * PAGE_BYTES;
    if (low < high)
        VirtualFree((void *)low, high - low, MEM_DECOMMIT);
}

/* What can still be committed. With stacks of a size that fits, a runaway recursion meets their
 * limit, which is an error that a program can catch, before the system refuses a page. */
size_t platform_address_space(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? status.ullAvailPageFile : SIZE_MAX;
}

bool platform_protect(void *start, size_t bytes, Protection protection) {
    DWORD former;
    if (protection == PAGES_WRITABLE)
        return VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE)
               && VirtualProtect(start, bytes, PAGE_READWRITE, &former);
    return VirtualProtect(start, bytes, PAGE_EXECUTE_READ, &former)
           && FlushInstructionCache(GetCurrentProcess(), start, bytes);
}
