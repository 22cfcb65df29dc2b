/* refusing_system.c: a system that will not make memory executable, put in by the linker's --wrap.
 *
 * It grants the first $GRANTED such requests. At exit it prints how many it has refused.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

static long requests, refusals;

static void print_count(void) { printf("%ld refused\n", refusals); }

/* NOLINTBEGIN: the linker chooses these names. */
int __real_mprotect(void *start, size_t bytes, int rights);

int __wrap_mprotect(void *start, size_t bytes, int rights) {
    const char *granted = getenv("GRANTED");
    if ((rights & PROT_WRITE) && (rights & PROT_EXEC))
        abort();
    if (!(rights & PROT_EXEC) || !granted || requests++ < strtol(granted, NULL, 10))
        return __real_mprotect(start, bytes, rights);
    if (refusals++ == 0)
        atexit(print_count);
    errno = EACCES;
    return -1;
}
/* NOLINTEND */
