/* failing_allocator.c: makes a chosen request for memory fail. The linker's --wrap puts it between
 * the objects of hornlet and the C library, so the program under test is the real one.
 *
 * The requests numbered from $FIRST_FAILURE to $LAST_FAILURE are refused. With no such variables,
 * none is, and their number is printed at exit.
 */
#include "failing_allocator.h"
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static long requests, first_refused, last_refused;

static void print_count(void) { fprintf(stderr, "%ld requests\n", requests); }

void refuse_requests(long granted, long refused) {
    first_refused = requests + granted + 1;
    last_refused = requests + granted + refused;
}

static void read_environment(void) {
    const char *first = getenv("FIRST_FAILURE"), *last = getenv("LAST_FAILURE");
    if (first && last) {
        first_refused = strtol(first, NULL, 10);
        last_refused = strtol(last, NULL, 10);
    } else {
        atexit(print_count);
    }
}

static bool is_refused(void) {
    if (++requests == 1)
        read_environment();
    if (requests < first_refused || requests > last_refused)
        return false;
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN: the linker chooses these names. */
void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t bytes);
void *__real_platform_reserve(size_t bytes);
void *__real_platform_reserve_for_code(size_t bytes);

void *__wrap_malloc(size_t bytes) { return is_refused() ? NULL : __real_malloc(bytes); }

void *__wrap_calloc(size_t count, size_t size) {
    return is_refused() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t bytes) {
    return is_refused() ? NULL : __real_realloc(block, bytes);
}

void *__wrap_platform_reserve(size_t bytes) {
    return is_refused() ? NULL : __real_platform_reserve(bytes);
}

void *__wrap_platform_reserve_for_code(size_t bytes) {
    return is_refused() ? NULL : __real_platform_reserve_for_code(bytes);
}
/* NOLINTEND */
