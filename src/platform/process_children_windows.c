/* process_children_windows.c: child processes on Windows, which can only be started afresh.
 *
 * Each child is in a *job* that we alone hold, so it dies when that is closed or when we die. A
 * read of its output is always under way, since only a read, and not a pipe, can be waited for.
 */
#include "platform/process.h"
#include "platform/windows_parts.h"
#include <errno.h>
#include <psapi.h>
#include <stdlib.h>
#include <string.h>

enum { PIPE_BYTES = 4096 };

_Static_assert(MOST_CHILDREN <= MAXIMUM_WAIT_OBJECTS, "One call waits for them all.");

/* A place is free if it has no output. */
typedef struct {
    HANDLE job, process, output;
    OVERLAPPED reading;
    bool is_reading;
    char bytes[PIPE_BYTES];
    DWORD next, length;
} Child;

static Child children[MOST_CHILDREN];

const bool process_has_children = true;

int process_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

int process_copy(void) { return CHILD_NO_COPIES; }

static void close_if_open(HANDLE handle) {
    if (handle)
        CloseHandle(handle);
}

static HANDLE or_null(HANDLE handle) { return handle == INVALID_HANDLE_VALUE ? NULL : handle; }

/* Jobs. */

static HANDLE make_job(JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits) {
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job
        && SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits))
        return job;
    close_if_open(job);
    return NULL;
}

/* Windows has no limit on writing files. A job holds the later children too. */
void process_confine(double seconds, size_t bytes) {
    PROCESS_MEMORY_COUNTERS usage = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &usage, sizeof usage);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME
                                                | JOB_OBJECT_LIMIT_PROCESS_MEMORY
                                                | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION},
        .ProcessMemoryLimit = usage.PagefileUsage + bytes};
    limits.BasicLimitInformation.PerProcessUserTimeLimit.QuadPart =
        (int64_t)((seconds < INT32_MAX ? seconds : INT32_MAX) * TICKS_IN_A_SECOND);
    HANDLE job = make_job(limits);
    if (job)
        AssignProcessToJobObject(job, GetCurrentProcess());
    close_if_open(job);
}

/* Starting. Both of these give the child's end of a pipe, or NULL. */

/* The pipe has room for all of the text, so writing it waits for nobody. */
static HANDLE make_input(const char *text) {
    HANDLE theirs, ours;
    DWORD length = (DWORD)strlen(text);
    if (!CreatePipe(&theirs, &ours, NULL, length + PIPE_BYTES))
        return NULL;
    bool is_written = WriteFile(ours, text, length, &length, NULL);
    CloseHandle(ours);
    if (!is_written)
        CloseHandle(theirs);
    return is_written ? theirs : NULL;
}

/* Only a pipe with a name can be read in the background. */
static HANDLE make_output(Child *child) {
    static unsigned long pipe_count;
    char name[64];
    snprintf(name, sizeof name, "\\\\.\\pipe\\hornlet-%lu-%lu", GetCurrentProcessId(),
             pipe_count++);
    child->output = or_null(CreateNamedPipeA(
        name, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, 0, 16 * PIPE_BYTES, 0, NULL));
    if (!child->output)
        return NULL;
    return or_null(
        CreateFileA(name, GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, NULL, OPEN_EXISTING, 0, NULL));
}

static wchar_t *command_line_of(const char *const *arguments) {
    char line[MAX_PATH_LENGTH] = "";
    for (size_t length = 0; *arguments && length < sizeof line; arguments++)
        length += (size_t)snprintf(line + length, sizeof line - length, "%s ", *arguments);
    return windows_widen(line);
}

/* It inherits those two handles and no other, has no console, and is in its job before it runs. */
static bool launch(Child *child, wchar_t *command_line, HANDLE ends[2]) {
    wchar_t program[MAX_PATH_LENGTH];
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = ends[0],
                                            .hStdOutput = ends[1]}};
    SIZE_T list_bytes = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &list_bytes);
    start.lpAttributeList = malloc(list_bytes);
    PROCESS_INFORMATION made;
    bool has_list = start.lpAttributeList
                    && InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &list_bytes);
    bool is_made =
        has_list && SetHandleInformation(ends[0], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
        && SetHandleInformation(ends[1], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
        && UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                     ends, 2 * sizeof(HANDLE), NULL, NULL)
        && GetModuleFileNameW(NULL, program, MAX_PATH_LENGTH)
        && CreateProcessW(program, command_line, NULL, NULL, true,
                          EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS | CREATE_SUSPENDED, NULL,
                          NULL, &start.StartupInfo, &made);
    bool is_running = (is_made && AssignProcessToJobObject(child->job, made.hProcess)
                       && ResumeThread(made.hThread) != (DWORD)-1)
                      || windows_fail();
    if (is_made) {
        child->process = made.hProcess;
        CloseHandle(made.hThread);
    }
    if (has_list)
        DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    return is_running;
}

int process_start_again(const char *const *arguments, const char *input) {
    int number = 0;
    while (number < MOST_CHILDREN && children[number].output)
        number++;
    errno = EAGAIN;
    if (number == MOST_CHILDREN)
        return CHILD_FAILED;
    Child *child = &children[number];
    child->job = make_job((JOBOBJECT_EXTENDED_LIMIT_INFORMATION){
        .BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION});
    child->reading.hEvent = CreateEventW(NULL, true, false, NULL);
    HANDLE ends[] = {make_input(input), make_output(child)};
    wchar_t *command_line = command_line_of(arguments);
    bool is_running = child->job && child->reading.hEvent && ends[0] && ends[1] && command_line
                      && launch(child, command_line, ends);
    free(command_line);
    close_if_open(ends[0]);
    close_if_open(ends[1]);
    if (!is_running)
        process_end_child(number);
    return is_running ? number : CHILD_FAILED;
}

/* Listening. A child's event is set while there is something to tell of it. */

static void begin_reading(Child *child) {
    child->next = child->length = 0;
    child->is_reading = ReadFile(child->output, child->bytes, PIPE_BYTES, NULL, &child->reading)
                        || GetLastError() == ERROR_IO_PENDING;
    if (!child->is_reading)
        SetEvent(child->reading.hEvent);
}

static ptrdiff_t take_bytes(Child *child, char *bytes, size_t capacity) {
    if (child->is_reading) {
        child->is_reading = false;
        if (!GetOverlappedResult(child->output, &child->reading, &child->length, true))
            child->length = 0;
    }
    DWORD left = child->length - child->next, count = left < capacity ? left : (DWORD)capacity;
    memcpy(bytes, child->bytes + child->next, count);
    child->next += count;
    return count;
}

ptrdiff_t process_hear_child(double seconds, int *child, char *bytes, size_t capacity) {
    HANDLE events[MOST_CHILDREN];
    int owners[MOST_CHILDREN];
    DWORD count = 0;
    for (int number = 0; number < MOST_CHILDREN; number++) {
        Child *other = &children[number];
        if (!other->output)
            continue;
        if (!other->is_reading && other->next == other->length)
            begin_reading(other);
        owners[count] = number;
        events[count++] = other->reading.hEvent;
    }
    DWORD ready = WaitForMultipleObjects(count, events, false, (DWORD)(seconds * 1000) + 1);
    if (ready >= count)
        return -1;
    *child = owners[ready];
    return take_bytes(&children[*child], bytes, capacity);
}

/* A read must have ended before its buffer is used again. */
void process_end_child(int child) {
    Child *ended = &children[child];
    if (ended->process) {
        TerminateProcess(ended->process, EXIT_FAILURE);
        WaitForSingleObject(ended->process, INFINITE);
    }
    if (ended->is_reading) {
        CancelIo(ended->output);
        GetOverlappedResult(ended->output, &ended->reading, &ended->length, true);
    }
    close_if_open(ended->job);
    close_if_open(ended->process);
    close_if_open(ended->output);
    close_if_open(ended->reading.hEvent);
    *ended = (Child){0};
}
