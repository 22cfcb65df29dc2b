/* files.c: file names, files as a whole, and the rest of the world outside the program. */
#include "builtin/streams.h"
#include "number/integer.h"
#include "platform/platform.h"
#include <stdlib.h>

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
        return text.bytes;
    return NULL;
}

/* The system's names and values are bytes, which need not be UTF-8. */
static void add_system_text(Buffer *buffer, const char *bytes) {
    Stream decoder;
    stream_borrow_text(&decoder, (Text){.bytes = bytes, .length = strlen(bytes)});
    for (int32_t character; (character = stream_get(&decoder)) != STREAM_END;)
        buffer_add_character(buffer, character);
}

static bool unify_atom(Heap *heap, Term term, const char *bytes, size_t length) {
    return unify(heap, term, make_atom(heap, text_from_bytes(bytes, length)));
}

/* Names. None of this looks at the files. */

static size_t without_final_slashes(const char *path, size_t length) {
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length;
}

static size_t last_part_start(const char *path, size_t length) {
    while (length > 0 && path[length - 1] != '/')
        length--;
    return length;
}

static bool builtin_file_base_name(Machine *machine, const Term *arguments) {
    const char *path = expect_path(&machine->heap, arguments[0]);
    if (!path)
        return false;
    size_t end = without_final_slashes(path, strlen(path));
    size_t start = end == 1 ? 0 : last_part_start(path, end);
    return unify_atom(&machine->heap, arguments[1], path + start, end - start);
}

static bool builtin_file_directory_name(Machine *machine, const Term *arguments) {
    const char *path = expect_path(&machine->heap, arguments[0]);
    if (!path)
        return false;
    size_t end = last_part_start(path, without_final_slashes(path, strlen(path)));
    if (end == 0)
        return unify_atom(&machine->heap, arguments[1], ".", 1);
    return unify_atom(&machine->heap, arguments[1], path, without_final_slashes(path, end));
}

/* The dot before the extension, or the end of the path if it has none. */
static const char *extension_dot(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

static const char *without_dot(const char *extension) { return extension + (*extension == '.'); }

static bool add_extension(Heap *heap, const Term *arguments) {
    const char *base = expect_path(heap, arguments[0]);
    const char *extension = base ? expect_path(heap, arguments[1]) : NULL;
    if (!extension)
        return false;
    Buffer name = {.memory = &heap->memory};
    buffer_add_name(&name, base);
    if (*extension && strcmp(without_dot(extension_dot(base)), without_dot(extension)) != 0) {
        buffer_add_name(&name, ".");
        buffer_add_name(&name, without_dot(extension));
    }
    return unify(heap, arguments[2], make_atom(heap, buffer_text(&name)));
}

static bool builtin_file_name_extension(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    if (is_variable(arguments[2]))
        return add_extension(heap, arguments);
    const char *path = expect_path(heap, arguments[2]);
    if (!path)
        return false;
    const char *dot = extension_dot(path), *extension = without_dot(dot);
    if (is_variable(arguments[1])) {
        if (!unify(heap, arguments[1], atom_named(heap, extension)))
            return false;
    } else {
        const char *wanted = expect_path(heap, arguments[1]);
        if (!wanted || strcmp(without_dot(wanted), extension) != 0)
            return false;
    }
    return unify_atom(heap, arguments[0], path, (size_t)(dot - path));
}

/* Follows a relative path from a folder whose name ends in a slash. */
static void follow_path(Buffer *name, const char *path) {
    while (*path) {
        size_t length = strcspn(path, "/");
        size_t step = length + (path[length] == '/');
        bool goes_up = length == 2 && path[0] == '.' && path[1] == '.';
        bool stays = length == 0 || (length == 1 && path[0] == '.');
        /* Above a relative start, which only the ISO platform gives, `..` has to be kept. */
        if (goes_up && name->bytes[0] == '/')
            name->length = name->length == 1 ? 1 : last_part_start(name->bytes, name->length - 1);
        else if (!stays)
            buffer_add_bytes(name, path, step);
        path += step;
        if (step == length && (goes_up || stays))
            name->length = without_final_slashes(name->bytes, name->length);
    }
}

static bool builtin_absolute_file_name(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = expect_path(heap, arguments[0]);
    char start[MAX_PATH_LENGTH] = "/";
    if (!path)
        return false;
    if (*path != '/' && !platform_working_directory(start))
        return raise_file_error(heap, "access", "directory", atom_named(heap, "."));
    Buffer name = {.memory = &heap->memory};
    add_system_text(&name, start);
    if (name.bytes[name.length - 1] != '/')
        buffer_add_name(&name, "/");
    follow_path(&name, path);
    return unify(heap, arguments[1], make_atom(heap, buffer_text(&name)));
}

/* Files. */

static bool builtin_exists_file(Machine *machine, const Term *arguments) {
    const char *path = expect_path(&machine->heap, arguments[0]);
    return path && platform_file_kind(path) == FILE_REGULAR;
}

static bool builtin_exists_directory(Machine *machine, const Term *arguments) {
    const char *path = expect_path(&machine->heap, arguments[0]);
    return path && platform_file_kind(path) == FILE_DIRECTORY;
}

static bool builtin_time_file(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = expect_path(heap, arguments[0]);
    double seconds;
    if (!path)
        return false;
    if (!platform_modification_time(path, &seconds))
        return raise_file_error(heap, "time", "file", arguments[0]);
    return unify(heap, arguments[1], make_float(heap, seconds));
}

static bool builtin_delete_file(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = expect_path(heap, arguments[0]);
    if (!path)
        return false;
    if (platform_file_kind(path) == FILE_DIRECTORY)
        return raise_permission_error(heap, "delete", "file", arguments[0]);
    return remove(path) == 0 || raise_file_error(heap, "delete", "file", arguments[0]);
}

static bool builtin_make_directory(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = expect_path(heap, arguments[0]);
    return path
           && (platform_make_directory(path)
               || raise_file_error(heap, "create", "directory", arguments[0]));
}

typedef struct {
    Heap *heap;
    Term names;
} Listing;

static void add_to_listing(void *context, const char *name) {
    Listing *listing = context;
    Buffer text = {.memory = &listing->heap->memory};
    add_system_text(&text, name);
    Term atom = make_atom(listing->heap, buffer_text(&text));
    listing->names = make_list_cell(listing->heap, atom, listing->names);
}

static bool builtin_directory_files(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    const char *path = expect_path(heap, arguments[0]);
    Listing listing = {heap, ATOM_NIL};
    if (!path)
        return false;
    if (!platform_list_directory(path, add_to_listing, &listing))
        return raise_file_error(heap, "open", "directory", arguments[0]);
    return unify(heap, arguments[1], listing.names);
}

/* The process. */

static bool builtin_getenv(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text name;
    if (!expect_text(heap, arguments[0], TEXT_ANY, &name))
        return false;
    const char *value = strlen(name.bytes) == name.length ? getenv(name.bytes) : NULL;
    if (!value)
        return false;
    Buffer text = {.memory = &heap->memory};
    add_system_text(&text, value);
    return unify(heap, arguments[1], make_atom(heap, buffer_text(&text)));
}

static bool builtin_sleep(Machine *machine, const Term *arguments) {
    Term time = arguments[0];
    if (!is_number(time))
        return raise_wrong_type(&machine->heap, "float", time);
    if (!stream_flush(machine->streams.user_output))
        return false;
    platform_sleep(is_float(time) ? float_value(time) : integer_to_double(time));
    request_attention(&machine->heap); /* An interrupt may have ended the sleep. */
    return true;
}

const Builtin files_builtins[] = {
    {"file_base_name", 2, builtin_file_base_name, PURE,
     "file_base_name(+Path, -Name): Name is the last part of Path."},
    {"file_directory_name", 2, builtin_file_directory_name, PURE,
     "file_directory_name(+Path, -Folder): Folder is Path without its last part."},
    {"file_name_extension", 3, builtin_file_name_extension, PURE,
     "file_name_extension(?Base, ?Extension, ?Name): Name is Base with this Extension."},
    {"absolute_file_name", 2, builtin_absolute_file_name, PURE,
     "absolute_file_name(+Path, -Absolute): Absolute names the same file from the root folder."},
    {"exists_file", 1, builtin_exists_file, PURE,
     "exists_file(+Path): Path names an ordinary file."},
    {"exists_directory", 1, builtin_exists_directory, PURE,
     "exists_directory(+Path): Path names a folder."},
    {"time_file", 2, builtin_time_file, PURE,
     "time_file(+Path, -Time): The file last changed at Time, in seconds since 1970."},
    {"delete_file", 1, builtin_delete_file, DETERMINISTIC, "delete_file(+Path): Removes a file."},
    {"make_directory", 1, builtin_make_directory, DETERMINISTIC,
     "make_directory(+Path): Creates a folder, in one that exists."},
    {"directory_files", 2, builtin_directory_files, DETERMINISTIC,
     "directory_files(+Folder, -Names): Names are all in Folder, with `.` and `..`, in no order."},
    {"getenv", 2, builtin_getenv, PURE,
     "getenv(+Name, -Value): The environment variable Name is set to Value."},
    {"sleep", 1, builtin_sleep, DETERMINISTIC, "sleep(+Seconds): Waits for this long."},
    {0},
};
