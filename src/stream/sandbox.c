/* sandbox.c: which files a confined program may touch. It changes none, and reads only below some
 * folders. Names are compared once the system has resolved `..` and symbolic links in them. */
#include "stream/buffer.h"

void sandbox_add_folder(Streams *streams, const char *path) {
    char folder[MAX_PATH_LENGTH];
    if (streams->is_sandboxed || !platform_canonical_path(path, folder))
        return;
    size_t used = streams->folders_length, length = strlen(folder) + 1;
    streams->folders = memory_resize(&streams->heap->memory, streams->folders, used, used + length);
    memcpy(streams->folders + used, folder, length);
    streams->folders_length += length;
}

bool sandbox_close(Streams *streams) {
    char root[MAX_PATH_LENGTH];
    streams->is_sandboxed = true;
    return PLATFORM_IS_WINDOWS || (platform_canonical_path("/.", root) && strcmp(root, "/") == 0);
}

/* Whether one of the folders starts with the first bytes of the name. */
static bool some_folder_starts_like(const Streams *streams, const char *name, size_t length) {
    const char *end = streams->folders + streams->folders_length;
    for (const char *folder = streams->folders; folder < end; folder += strlen(folder) + 1)
        if (strncmp(folder, name, length) == 0)
            return true;
    return false;
}

/* Some names are refused by their letters, since even asking about them has an effect: a device
 * (//./NUL), or a server that none of the folders is on. A later colon names a hidden stream. */
static bool anchor_on_windows(const Streams *streams, const char *path,
                              char name[MAX_PATH_LENGTH]) {
    char full[MAX_PATH_LENGTH];
    if (!platform_full_path(path, full) || strlen(full) < 3 || strpbrk(full + 2, ":?*<>\""))
        return false;
    if (full[1] == ':')
        return snprintf(name, MAX_PATH_LENGTH, "%.2s/%s", full, full + 2) < MAX_PATH_LENGTH;
    memcpy(name, full, sizeof full);
    return some_folder_starts_like(streams, name, strcspn(name + 2, "/") + 3);
}

/* Gives the path in a form in which cutting at each slash leaves the folder above, to the root. */
static bool anchor(const Streams *streams, const char *path, char name[MAX_PATH_LENGTH]) {
    if (PLATFORM_IS_WINDOWS)
        return anchor_on_windows(streams, path, name);
    return snprintf(name, MAX_PATH_LENGTH, "%s%s", *path == '/' ? "/" : "./", path)
           < MAX_PATH_LENGTH;
}

/* A missing file is judged by the nearest folder above it, so a refusal does not tell of it. */
static bool resolve(const Streams *streams, const char *path, char resolved[MAX_PATH_LENGTH]) {
    char name[MAX_PATH_LENGTH];
    if (!anchor(streams, path, name))
        return false;
    for (char *slash; platform_file_kind(name) == FILE_MISSING && (slash = strrchr(name, '/'));)
        *slash = '\0';
    return platform_file_kind(name) != FILE_SPECIAL && platform_canonical_path(name, resolved);
}

static bool may_read(const Streams *streams, const char *path) {
    char resolved[MAX_PATH_LENGTH];
    if (!resolve(streams, path, resolved))
        return false;
    for (size_t start = 0, length; start < streams->folders_length; start += length + 1) {
        length = strlen(streams->folders + start);
        if (strncmp(resolved, streams->folders + start, length) == 0
            && (resolved[length - 1] == '/' || resolved[length] == '/' || resolved[length] == '\0'))
            return true;
    }
    return false;
}

bool sandbox_permits(Streams *streams, const char *path, StreamMode mode, Term culprit) {
    if (!streams->is_sandboxed || (mode == MODE_READ && may_read(streams, path)))
        return true;
    Heap *heap = streams->heap;
    Term formal = BUILD(heap, "permission_error", atom_named(heap, "open"),
                        atom_named(heap, "source_sink"), culprit);
    return raise_with_cause(heap, formal, "the sandbox forbids it");
}
