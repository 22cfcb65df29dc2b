/* files.c: files as a whole, and the rest of the world outside the program. */
#include "builtin/streams.h"
#include "number/rational.h"
#include "platform/platform.h"

/* The names in a folder, each ended by a NUL. Returns their length, or -1. */
static ptrdiff_t list_folder(Memory *memory, const char *path, char **names) {
    ptrdiff_t capacity, length = MAX_PATH_LENGTH;
    do { /* Until they fit. */
        capacity = length;
        *names = scratch_allocate(memory, (size_t)capacity, 1);
        length = platform_list_directory(path, *names, (size_t)capacity);
    } while (length > capacity);
    return length;
}

/* Replaces the last name of a path with that of the folder's entry that reads as it, if any. */
static void respell(Memory *memory, char *path, char *name) {
    char first = *name, *entries;
    *name = '\0';
    ptrdiff_t length = list_folder(memory, *path ? path : ".", &entries);
    *name = first;
    for (ptrdiff_t index = 0; index < length; index += (ptrdiff_t)strlen(entries + index) + 1) {
        const char *entry = entries + index;
        size_t size = strlen(entry);
        if (size < strlen(name) && strcmp(repaired_text(memory, entry).bytes, name) == 0) {
            memcpy(name, entry, size + 1);
            return;
        }
    }
}

/* system_atom repairs a name that is not UTF-8, as old archives leave. This is the way back.
 * Windows has no such names, and there a mere look at one, before the sandbox's, may call a server.
 */
static const char *path_on_disk(Memory *memory, Text text) {
    if (PLATFORM_IS_WINDOWS || text.character_count == text.length
        || platform_file_kind(text.bytes) != FILE_MISSING)
        return text.bytes;
    char *path = scratch_allocate(memory, text.length + 1, 1), *end = path;
    for (const char *rest = text.bytes; *rest;) {
        size_t slashes = strspn(rest, "/"), length = slashes + strcspn(rest + slashes, "/");
        memcpy(end, rest, length);
        end[length] = '\0';
        if (platform_file_kind(path) == FILE_MISSING)
            respell(memory, path, end + slashes);
        end += strlen(end);
        rest += length;
    }
    return path;
}

const char *expect_path(Heap *heap, Term term) {
    Text text;
    if (is_variable(term))
        raise_instantiation_error(heap);
    else if (heap->strict && !is_atom(term))
        raise_domain_error(heap, "source_sink", term);
    else if (!get_text(heap, term, TEXT_ATOM | TEXT_STRING | TEXT_LIST, &text))
        raise_type_error(heap, "text", term);
    else if (strlen(text.bytes) != text.length)
        raise_domain_error(heap, heap->strict ? "source_sink" : "file_name", term);
    else
        return path_on_disk(&heap->memory, text);
    return NULL;
}

Term system_atom(Heap *heap, const char *bytes) {
    return make_atom(heap, repaired_text(&heap->memory, bytes));
}

static bool builtin_working_directory(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    char path[MAX_PATH_LENGTH];
    if (!platform_working_directory(path))
        return raise_file_error(heap, "access", "directory", atom_named(heap, "."));
    return unify(heap, arguments[0], system_atom(heap, path));
}

static bool builtin_on_windows(Machine *machine, const Term *arguments) {
    (void)machine, (void)arguments;
    return PLATFORM_IS_WINDOWS;
}

static bool builtin_full_path(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = expect_path(heap, arguments[0]);
    char full[MAX_PATH_LENGTH];
    return path && platform_full_path(path, full)
           && unify(heap, arguments[1], system_atom(heap, full));
}

/* Files. */

static const char *permitted_path(Machine *machine, Term term, StreamMode mode) {
    const char *path = expect_path(&machine->heap, term);
    return path && sandbox_permits(&machine->streams, path, mode, term) ? path : NULL;
}

static bool builtin_exists_file(Machine *machine, const Term *arguments) {
    const char *path = permitted_path(machine, arguments[0], MODE_READ);
    return path && platform_file_kind(path) == FILE_REGULAR;
}

static bool builtin_exists_directory(Machine *machine, const Term *arguments) {
    const char *path = permitted_path(machine, arguments[0], MODE_READ);
    return path && platform_file_kind(path) == FILE_DIRECTORY;
}

static bool builtin_time_file(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = permitted_path(machine, arguments[0], MODE_READ);
    double seconds;
    if (!path)
        return false;
    if (!platform_modification_time(path, &seconds))
        return raise_file_error(heap, "time", "file", arguments[0]);
    return unify(heap, arguments[1], make_float(heap, seconds));
}

static bool builtin_delete_file(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = permitted_path(machine, arguments[0], MODE_WRITE);
    if (!path)
        return false;
    if (platform_file_kind(path) == FILE_DIRECTORY)
        return raise_permission_error(heap, "delete", "file", arguments[0]);
    return platform_remove(path) || raise_file_error(heap, "delete", "file", arguments[0]);
}

static bool builtin_delete_directory(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = permitted_path(machine, arguments[0], MODE_WRITE);
    if (!path)
        return false;
    if (platform_file_kind(path) != FILE_DIRECTORY)
        return raise_existence_error(heap, "directory", arguments[0]);
    return platform_remove(path)
           || raise_permission_error(heap, "delete", "directory", arguments[0]);
}

static bool builtin_rename_file(Machine *machine, const Term *arguments) {
    const char *from = permitted_path(machine, arguments[0], MODE_WRITE);
    const char *to = from ? permitted_path(machine, arguments[1], MODE_WRITE) : NULL;
    return to
           && (platform_rename(from, to)
               || raise_file_error(&machine->heap, "rename", "file", arguments[0]));
}

static bool builtin_make_directory(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = permitted_path(machine, arguments[0], MODE_WRITE);
    return path
           && (platform_make_directory(path)
               || raise_file_error(heap, "create", "directory", arguments[0]));
}

static bool builtin_make_private_file(Machine *machine, const Term *arguments) {
    const char *path = permitted_path(machine, arguments[0], MODE_WRITE);
    return path
           && (platform_make_private_file(path)
               || raise_file_error(&machine->heap, "create", "file", arguments[0]));
}

static bool builtin_link_text(Machine *machine, const Term *arguments) {
    const char *path = permitted_path(machine, arguments[0], MODE_READ);
    char text[MAX_PATH_LENGTH];
    return path && platform_read_link(path, text)
           && unify(&machine->heap, arguments[1], system_atom(&machine->heap, text));
}

static bool builtin_canonical_path(Machine *machine, const Term *arguments) {
    const char *path = permitted_path(machine, arguments[0], MODE_READ);
    char canonical[MAX_PATH_LENGTH];
    return path && platform_canonical_path(path, canonical)
           && unify(&machine->heap, arguments[1], system_atom(&machine->heap, canonical));
}

static bool builtin_change_mode(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = permitted_path(machine, arguments[0], MODE_WRITE);
    size_t cleared, set;
    return path && expect_size(heap, arguments[1], &cleared)
           && expect_size(heap, arguments[2], &set)
           && (platform_change_mode(path, (unsigned)cleared, (unsigned)set)
               || raise_file_error(heap, "chmod", "file", arguments[0]));
}

static bool builtin_directory_files(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = permitted_path(machine, arguments[0], MODE_READ);
    if (!path)
        return false;
    char *names;
    ptrdiff_t length = list_folder(&heap->memory, path, &names);
    if (length < 0)
        return raise_file_error(heap, "open", "directory", arguments[0]);
    Term list = ATOM_NIL;
    for (const char *name = names; name < names + length; name += strlen(name) + 1)
        list = make_list_cell(heap, system_atom(heap, name), list);
    return unify(heap, arguments[1], list);
}

/* The process. */

static bool builtin_getenv(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text name;
    if (!expect_text(heap, arguments[0], TEXT_ANY, &name))
        return false;
    ptrdiff_t size = platform_variable(name.bytes, NULL, 0);
    if (size < 0 || strlen(name.bytes) != name.length || machine->streams.is_sandboxed)
        return false;
    char *value = scratch_allocate(&heap->memory, (size_t)size, 1);
    return platform_variable(name.bytes, value, (size_t)size) == size
           && unify(heap, arguments[1], system_atom(heap, value));
}

/* In seconds. A limit needs no signal to end a sleep that is made of naps. */
#define LONGEST_NAP 0.01

static bool builtin_sleep(Machine *machine, const Term *arguments) {
    Term time = arguments[0];
    if (!is_number(time))
        return raise_wrong_type(&machine->heap, "float", time);
    if (!stream_flush(machine->streams.user_output))
        return false;
    double left = number_to_double(time);
    double end = (double)platform_microseconds() / 1e6 + left;
    while (left > 0) {
        heed_interruption(&machine->heap.memory);
        platform_sleep(left < LONGEST_NAP ? left : LONGEST_NAP);
        left = end - (double)platform_microseconds() / 1e6;
        if (machine->limits.slice_end != NEVER) { /* Any rest is for the next slice. */
            start_slice(machine, -1);
            if (left > 0)
                schedule_goal(&machine->heap,
                              MAKE_UPCALL(&machine->heap, SLEEP, make_float(&machine->heap, left)));
            break;
        }
    }
    return true;
}

const Builtin files_builtins[] = {
    {"$working_directory", 1, builtin_working_directory, PURE, "-Folder",
     "The folder that relative names start from."},
    {"$on_windows", 0, builtin_on_windows, DETERMINISTIC, "", "The system is Windows."},
    {"$full_path", 2, builtin_full_path, DETERMINISTIC, "+Path, -Full",
     "The absolute name that Windows makes of Path. Fails elsewhere."},
    {"exists_file", 1, builtin_exists_file, PURE, "+Path", "Path names an ordinary file."},
    {"exists_directory", 1, builtin_exists_directory, PURE, "+Path", "Path names a folder."},
    {"time_file", 2, builtin_time_file, PURE, "+Path, -Time",
     "The file last changed at Time, in seconds since 1970."},
    {"delete_file", 1, builtin_delete_file, DETERMINISTIC, "+Path", "Removes a file."},
    {"delete_directory", 1, builtin_delete_directory, DETERMINISTIC, "+Path",
     "Removes an empty folder."},
    {"rename_file", 2, builtin_rename_file, DETERMINISTIC, "+Old, +New",
     "Gives a file another name, in place of any file that has it."},
    {"make_directory", 1, builtin_make_directory, DETERMINISTIC, "+Path",
     "Creates a folder, in one that exists."},
    {"directory_files", 2, builtin_directory_files, DETERMINISTIC, "+Folder, -Names",
     "Names are all in Folder, with `.` and `..`, in no order."},
    {"$make_private_file", 1, builtin_make_private_file, DETERMINISTIC, "+Path",
     "Creates a file that must be new, for this user alone."},
    {"$link_text", 2, builtin_link_text, DETERMINISTIC, "+Path, -Text",
     "Path is a symbolic link that holds Text."},
    {"$canonical_path", 2, builtin_canonical_path, DETERMINISTIC, "+Path, -Canonical",
     "The name of an existing file, with no link in it."},
    {"$change_mode", 3, builtin_change_mode, DETERMINISTIC, "+Path, +Cleared, +Set",
     "Changes a file's permission bits."},
    {"getenv", 2, builtin_getenv, PURE, "+Name, -Value",
     "The environment variable Name is set to Value."},
    {"sleep", 1, builtin_sleep, DETERMINISTIC, "+Seconds", "Waits for this long."},
    {0},
};
