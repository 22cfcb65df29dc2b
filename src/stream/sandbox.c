/* sandbox.c: which files a confined program may touch. It changes none, and reads only below some
 * folders. Names are compared once the system has resolved `..` and symbolic links in them. */
#include "stream/stream.h"
#include "term/errors.h"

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
    return platform_canonical_path("/.", root) && strcmp(root, "/") == 0;
}

/* A missing file is judged by the nearest folder above it, so a refusal does not tell of it. */
static bool resolve(const char *path, char resolved[MAX_PATH_LENGTH]) {
    char name[MAX_PATH_LENGTH];
    if (snprintf(name, sizeof name, "%s%s", *path == '/' ? "/" : "./", path) >= MAX_PATH_LENGTH)
        return false;
    for (char *slash; platform_file_kind(name) == FILE_MISSING && (slash = strrchr(name, '/'));)
        *slash = '\0';
    return platform_file_kind(name) != FILE_SPECIAL && platform_canonical_path(name, resolved);
}

static bool may_read(const Streams *streams, const char *path) {
    char resolved[MAX_PATH_LENGTH];
    if (!resolve(path, resolved))
        return false;
    for (size_t start = 0, length; start < streams->folders_length; start += length + 1) {
        length = strlen(streams->folders + start);
        if (strncmp(resolved, streams->folders + start, length) == 0
            && (length == 1 || resolved[length] == '/' || resolved[length] == '\0'))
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
    Term cause = atom_named(heap, "the sandbox forbids it");
    return raise_error_in_context(heap, formal, BUILD(heap, "context", make_variable(heap), cause));
}
