/* names.c: files and variables by name, where the C library takes UTF-8 as it is. That is
 * everywhere but on Windows, so both posix.c and iso.c go with this. */
#include "platform/platform.h"
#include <stdlib.h>
#include <string.h>

FILE *platform_open(const char *path, OpenMode mode) {
    static const char c_modes[][4] = {"rb", "wb", "ab", "r+b"};
    return fopen(path, c_modes[mode]);
}

bool platform_remove(const char *path) { return remove(path) == 0; }
bool platform_rename(const char *from, const char *to) { return rename(from, to) == 0; }

bool platform_full_path(const char *path, char full[MAX_PATH_LENGTH]) {
    (void)path;
    full[0] = '\0';
    return false;
}

ptrdiff_t platform_variable(const char *name, char *value, size_t capacity) {
    const char *found = getenv(name);
    if (!found)
        return -1;
    size_t size = strlen(found) + 1;
    if (size <= capacity)
        memcpy(value, found, size);
    return (ptrdiff_t)size;
}
