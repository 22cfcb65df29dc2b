/* absent.c: what neither ISO C nor WebAssembly has: control over pages, terminals and links.
 * Both iso.c and wasm.c go with this. */
#include "platform/platform.h"

void platform_expect_dense_use(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
}

void platform_discard(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
}

void *platform_reserve_for_code(size_t bytes) {
    (void)bytes;
    return NULL;
}

bool platform_protect(void *start, size_t bytes, Protection protection) {
    (void)start;
    (void)bytes;
    (void)protection;
    return false;
}

FILE *platform_create_profiler_map(void) { return NULL; }

bool platform_is_terminal(FILE *file) {
    (void)file;
    return false;
}

bool platform_read_link(const char *path, char text[MAX_PATH_LENGTH]) {
    (void)path;
    text[0] = '\0';
    return false;
}
