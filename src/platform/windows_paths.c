/* windows_paths.c: files by name on Windows.
 *
 * A path that comes in may have either kind of slash. One that goes out has forward slashes, as in
 * C:/Users/Ann or //server/share/Ann. Each goes through GetFullPathNameW before it is used, so the
 * file that is opened is the one that platform_full_path names, and that the sandbox has judged.
 */
#include "platform/windows_parts.h"
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

typedef wchar_t WidePath[MAX_PATH_LENGTH];

static const wchar_t verbatim[] = L"\\\\?\\", verbatim_share[] = L"\\\\?\\UNC\\",
                     device[] = L"\\\\.\\", share[] = L"\\\\";

static bool fail_with(int error_number) {
    errno = error_number;
    return false;
}

static bool starts_with(const wchar_t *path, const wchar_t *prefix) {
    return wcsncmp(path, prefix, wcslen(prefix)) == 0;
}

static bool replace_prefix(WidePath path, const wchar_t *old, const wchar_t *new) {
    size_t rest = wcslen(path) - wcslen(old) + 1;
    if (wcslen(new) + rest > MAX_PATH_LENGTH)
        return fail_with(ENAMETOOLONG);
    wmemmove(path + wcslen(new), path + wcslen(old), rest);
    wmemcpy(path, new, wcslen(new));
    return true;
}

/* For the calls that give a path's length, or the room that it needs, or 0. */
static bool is_whole(DWORD length) {
    return length == 0 ? windows_fail() : length < MAX_PATH_LENGTH || fail_with(ENAMETOOLONG);
}

/* A long path works only in the verbatim form. Programs from elsewhere know NUL as /dev/null. */
static bool to_system(const char *path, WidePath full) {
    enum { LONGEST_PLAIN = MAX_PATH - sizeof "filename.ext" };
    WidePath given;
    if (!MultiByteToWideChar(CP_UTF8, 0, strcmp(path, "/dev/null") == 0 ? "NUL" : path, -1, given,
                             MAX_PATH_LENGTH))
        return fail_with(ENAMETOOLONG);
    if (*path == '\0')
        return fail_with(ENOENT);
    if (!is_whole(GetFullPathNameW(given, MAX_PATH_LENGTH, full, NULL)))
        return false;
    if (wcslen(full) <= LONGEST_PLAIN || starts_with(full, verbatim) || starts_with(full, device))
        return true;
    return starts_with(full, share) ? replace_prefix(full, share, verbatim_share)
                                    : replace_prefix(full, L"", verbatim);
}

/* The case of a drive or a server is not stored anywhere, so one is chosen here. */
static bool from_system(WidePath wide, char path[MAX_PATH_LENGTH]) {
    if (starts_with(wide, verbatim_share))
        replace_prefix(wide, verbatim_share, share);
    else if (starts_with(wide, verbatim) && wcslen(wide) > 6 && starts_with(wide + 5, L":\\"))
        replace_prefix(wide, verbatim, L"");
    if (starts_with(wide, share))
        for (wchar_t *letter = wide + wcslen(share); *letter && *letter != L'\\'; letter++)
            *letter = towlower(*letter);
    else
        wide[0] = towupper(wide[0]);
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, MAX_PATH_LENGTH, NULL, NULL))
        return fail_with(ENAMETOOLONG);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}

bool platform_full_path(const char *path, char full[MAX_PATH_LENGTH]) {
    WidePath wide;
    return to_system(path, wide) && from_system(wide, full);
}

bool platform_working_directory(char path[MAX_PATH_LENGTH]) {
    return platform_full_path(".", path);
}

/* Opening. */

/* As elsewhere, others may read, write, rename and delete the file meanwhile. NULL if it fails. */
static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    WidePath wide;
    if (!to_system(path, wide))
        return NULL;
    HANDLE handle =
        CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    creation, flags, NULL);
    return handle != INVALID_HANDLE_VALUE || windows_fail() ? handle : NULL;
}

/* For asking about a file or a folder. */
static HANDLE open_to_look(const char *path, DWORD flags) {
    return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS | flags);
}

/* Without FILE_WRITE_DATA each write goes to the end. A lock then needs the right to read. */
FILE *platform_open(const char *path, OpenMode mode) {
    static const struct {
        DWORD access, creation;
        char c_mode[4];
    } ways[] = {[OPEN_TO_READ] = {GENERIC_READ, OPEN_EXISTING, "rb"},
                [OPEN_TO_WRITE] = {GENERIC_WRITE, OPEN_ALWAYS, "wb"},
                [OPEN_TO_APPEND] = {GENERIC_READ | (FILE_GENERIC_WRITE & ~FILE_WRITE_DATA),
                                    OPEN_ALWAYS, "ab"},
                [OPEN_TO_UPDATE] = {GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, "r+b"}};
    HANDLE handle =
        open_handle(path, ways[mode].access, ways[mode].creation, FILE_ATTRIBUTE_NORMAL);
    if (!handle) {
        int cause = errno;
        errno = cause == EACCES && platform_file_kind(path) == FILE_DIRECTORY ? EISDIR : cause;
        return NULL;
    }
    /* CREATE_ALWAYS would empty it too, but refuses a hidden file. */
    bool is_ready = mode != OPEN_TO_WRITE || GetFileType(handle) != FILE_TYPE_DISK
                    || SetEndOfFile(handle) || windows_fail();
    int descriptor = is_ready ? _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT) : -1;
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, ways[mode].c_mode) : NULL;
    if (file)
        return file;
    if (descriptor >= 0)
        _close(descriptor);
    else
        CloseHandle(handle);
    if (is_ready)
        errno = EMFILE;
    return NULL;
}

/* It gets the rights of its folder, and each user has a folder for temporary files. */
bool platform_make_private_file(const char *path) {
    HANDLE handle = open_handle(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
    return handle && CloseHandle(handle);
}

/* Asking. */

/* A device is known by its name, since opening one may have an effect. */
FileKind platform_file_kind(const char *path) {
    WidePath wide;
    if (to_system(path, wide) && starts_with(wide, device))
        return FILE_SPECIAL;
    HANDLE handle = open_to_look(path, 0);
    if (!handle)
        return FILE_MISSING;
    BY_HANDLE_FILE_INFORMATION facts;
    bool is_on_disk =
        GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &facts);
    CloseHandle(handle);
    if (!is_on_disk)
        return FILE_SPECIAL;
    return facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_DIRECTORY : FILE_REGULAR;
}

bool platform_modification_time(const char *path, double *seconds) {
    HANDLE handle = open_to_look(path, 0);
    if (!handle)
        return false;
    FILETIME time = {0};
    bool is_known = GetFileTime(handle, NULL, NULL, &time) || windows_fail();
    CloseHandle(handle);
    *seconds = windows_seconds_since_1970(time);
    return is_known;
}

/* It also has each letter in the case that is stored, and no short name such as PROGRA~1. */
bool platform_canonical_path(const char *path, char canonical[MAX_PATH_LENGTH]) {
    HANDLE handle = open_to_look(path, 0);
    if (!handle)
        return false;
    WidePath wide;
    bool is_known = is_whole(GetFinalPathNameByHandleW(handle, wide, MAX_PATH_LENGTH, 0));
    CloseHandle(handle);
    return is_known && from_system(wide, canonical);
}

/* This gives where the link leads in the end. A file in the cloud is a reparse point, but no link.
 */
bool platform_read_link(const char *path, char text[MAX_PATH_LENGTH]) {
    HANDLE handle = open_to_look(path, FILE_FLAG_OPEN_REPARSE_POINT);
    if (!handle)
        return false;
    FILE_ATTRIBUTE_TAG_INFO tag;
    bool is_link = GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag)
                   && tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT
                   && IsReparseTagNameSurrogate(tag.ReparseTag);
    CloseHandle(handle);
    return is_link && platform_canonical_path(path, text);
}

ptrdiff_t platform_list_directory(const char *path, char *names, size_t capacity) {
    FileKind kind = platform_file_kind(path);
    if (kind == FILE_REGULAR || kind == FILE_SPECIAL)
        errno = ENOTDIR;
    WidePath pattern;
    if (kind != FILE_DIRECTORY || !to_system(path, pattern))
        return -1;
    size_t end = wcslen(pattern);
    end -= pattern[end - 1] == L'\\';
    if (end + 3 > MAX_PATH_LENGTH) {
        errno = ENAMETOOLONG;
        return -1;
    }
    wmemcpy(pattern + end, L"\\*", 3);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) /* A root has no `.`, so it may have nothing at all. */
        return GetLastError() == ERROR_FILE_NOT_FOUND || windows_fail() ? 0 : -1;
    size_t length = 0;
    do {
        char name[3 * MAX_PATH];
        size_t size = (size_t)WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name,
                                                  sizeof name, NULL, NULL);
        if (length + size <= capacity)
            memcpy(names + length, name, size);
        length += size;
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return (ptrdiff_t)length;
}

/* Changing. */

bool platform_make_directory(const char *path) {
    WidePath wide;
    return to_system(path, wide) && (CreateDirectoryW(wide, NULL) || windows_fail());
}

bool platform_remove(const char *path) {
    bool is_folder = platform_file_kind(path) == FILE_DIRECTORY;
    WidePath wide;
    return to_system(path, wide)
           && ((is_folder ? RemoveDirectoryW(wide) : DeleteFileW(wide)) || windows_fail());
}

bool platform_rename(const char *from, const char *to) {
    WidePath old, new;
    return to_system(from, old) && to_system(to, new)
           && (MoveFileExW(old, new, MOVEFILE_REPLACE_EXISTING) || windows_fail());
}

/* Of the bits, only the owner's right to write has a meaning here. */
bool platform_change_mode(const char *path, unsigned cleared, unsigned set) {
    enum { OWNER_WRITES = 0200 };
    WidePath wide;
    if (!to_system(path, wide))
        return false;
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return windows_fail();
    if (set & OWNER_WRITES)
        attributes &= ~(DWORD)FILE_ATTRIBUTE_READONLY;
    else if (cleared & OWNER_WRITES)
        attributes |= FILE_ATTRIBUTE_READONLY;
    return SetFileAttributesW(wide, attributes ? attributes : FILE_ATTRIBUTE_NORMAL)
           || windows_fail();
}
