/* failing_allocator.c: makes a chosen request for memory fail. The linker's --wrap puts it between
 * the objects of hornlet and the C library, so the program under test is the real one.
 *
 * The requests numbered from $FIRST_FAILURE to $LAST_FAILURE are refused. With no such variables,
 * none is, and their number is printed at exit.
 */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static long requests;

static void print_count(void) { fprintf(stderr, "%ld requests\n", requests); }

static bool is_refused(void) {
    const char *first = getenv("FIRST_FAILURE"), *last = getenv("LAST_FAILURE");
    if (++requests == 1 && !first)
        atexit(print_count);
    if (!first || !last || requests < strtol(first, NULL, 10) || requests > strtol(last, NULL, 10))
        return false;
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN: the linker chooses these names. */
void *__real_malloc(size_t bytes);
void *__real_realloc(void *block, size_t bytes);
void *__real_platform_reserve(size_t bytes);

void *__wrap_malloc(size_t bytes) { return is_refused() ? NULL : __real_malloc(bytes); }

void *__wrap_realloc(void *block, size_t bytes) {
    return is_refused() ? NULL : __real_realloc(block, bytes);
}

void *__wrap_platform_reserve(size_t bytes) {
    return is_refused() ? NULL : __real_platform_reserve(bytes);
}
/* NOLINTEND */
