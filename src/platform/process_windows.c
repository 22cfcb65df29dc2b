/* process_windows.c: the start and the end of a process on Windows, its timer, and Ctrl-C.
 *
 * Windows has no signals: a timer or a key is heard by another thread. The handlers expect to run
 * between two instructions of the engine, so that thread holds the main one still meanwhile.
 */
#include "platform/process.h"
#include "platform/windows_parts.h"
#include <stdlib.h>
#include <string.h>

enum { GRACE_MILLISECONDS = 250, FAREWELL_MILLISECONDS = 2000, EXIT_TROUBLE = 2 };

static HANDLE main_thread, timer;
static SignalHandler *volatile interrupt_handler, *volatile timer_handler;
static volatile struct {
    int64_t time;
    int status;
    bool has_barked;
    LastWords *last_words;
} watchdog;
static volatile struct {
    LONG has_come;
    Farewell *farewell;
} termination;

/* Other threads. */

/* The thread has really stopped only once its registers can be read. */
static void hold_main_thread(void) {
    SuspendThread(main_thread);
    GetThreadContext(main_thread, &(CONTEXT){.ContextFlags = CONTEXT_CONTROL});
}

static void deliver(SignalHandler *handler) {
    hold_main_thread();
    handler();
    ResumeThread(main_thread);
    console_cut_wait_short();
}

/* Starts work that may block for ever, and waits for it only so long. */
static void attempt(LPTHREAD_START_ROUTINE work, bool is_first, DWORD milliseconds) {
    HANDLE thread = CreateThread(NULL, 0, work, (void *)(uintptr_t)is_first, 0, NULL);
    if (thread) {
        WaitForSingleObject(thread, milliseconds);
        CloseHandle(thread);
    }
}

static DWORD WINAPI restore_console(void *unused) {
    (void)unused;
    console_restore();
    return 0;
}

/* Not ExitProcess, which takes locks that a held thread may have. */
static void end_process(UINT status) {
    attempt(restore_console, true, GRACE_MILLISECONDS);
    TerminateProcess(GetCurrentProcess(), status);
}

/* Ctrl-C, and the requests to end: Ctrl-Break, closing the window, and logging off. */

/* Windows has no signal for a failed write. */
void process_survive_failed_writes(void) {}

void process_catch_interrupts(SignalHandler *handler) { interrupt_handler = handler; }
void process_catch_termination(Farewell *farewell) { termination.farewell = farewell; }

void process_obey_termination(void) {
    if (termination.has_come)
        end_process(STATUS_CONTROL_C_EXIT);
}

static DWORD WINAPI say_farewell(void *is_first) {
    hold_main_thread();
    if (termination.farewell)
        termination.farewell(is_first != NULL);
    ResumeThread(main_thread);
    return 0;
}

/* Each event gets a new thread. */
static BOOL WINAPI note_event(DWORD event) {
    enum { MOST_FAREWELLS = 3 };
    if (event == CTRL_C_EVENT && interrupt_handler) {
        deliver(interrupt_handler);
        return true;
    }
    if (watchdog.has_barked || InterlockedExchange(&termination.has_come, true))
        return true;
    for (int count = 0; termination.farewell && count < MOST_FAREWELLS; count++) {
        attempt(say_farewell, count == 0, 0);
        Sleep(FAREWELL_MILLISECONDS);
    }
    process_obey_termination();
    return true;
}

void process_interrupt(void) {
    if (interrupt_handler)
        interrupt_handler();
    else
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
}

/* Windows has no jobs to stop. */
void process_suspend(void) {}

/* The timer. */

const bool process_has_timer = true;

static DWORD WINAPI say_last_words(void *is_first) {
    hold_main_thread();
    watchdog.last_words(is_first != NULL);
    end_process((UINT)watchdog.status);
    return 0;
}

static DWORD WINAPI listen_to_timer(void *unused) {
    (void)unused;
    while (WaitForSingleObject(timer, INFINITE) == WAIT_OBJECT_0 && !termination.has_come) {
        if (watchdog.last_words && platform_microseconds() >= watchdog.time) {
            watchdog.has_barked = true;
            attempt(say_last_words, true, GRACE_MILLISECONDS);
            attempt(say_last_words, false, GRACE_MILLISECONDS);
            end_process((UINT)watchdog.status);
        }
        deliver(timer_handler);
    }
    return 0;
}

/* With a watchdog the timer never stops, and rings again and again once it has begun. */
void process_set_timer(double seconds, SignalHandler *handler) {
    timer_handler = handler;
    if (!timer) {
        timer = CreateWaitableTimerW(NULL, false, NULL);
        attempt(listen_to_timer, true, 0);
    }
    LONG period = watchdog.last_words ? GRACE_MILLISECONDS : 0;
    if (seconds < 0 && period == 0) {
        CancelWaitableTimer(timer);
        return;
    }
    seconds = seconds < 0 ? period / 1e3 : seconds < INT32_MAX ? seconds : INT32_MAX;
    /* A time from now is negative. */
    LARGE_INTEGER due = {.QuadPart = -(int64_t)(seconds * TICKS_IN_A_SECOND) - 1};
    SetWaitableTimer(timer, &due, period, NULL, NULL, false);
}

void process_set_watchdog(double seconds, int status, LastWords *last_words) {
    watchdog.time = platform_microseconds() + (int64_t)(seconds * 1e6) + GRACE_MILLISECONDS * 500;
    watchdog.status = status;
    watchdog.last_words = last_words;
}

/* The working folder, and other programs. */

bool process_change_directory(const char *path) {
    wchar_t *wide = windows_widen(path);
    bool is_changed = wide && (SetCurrentDirectoryW(wide) || windows_fail());
    free(wide);
    return is_changed;
}

/* Between quotes, cmd looks only at a percent sign, and has no way to escape one. It drops the pair
 * of quotes around the whole command. */
bool process_run_editor(const char *editor, const char *path, size_t line) {
    char command[2 * MAX_PATH_LENGTH], place[32] = "";
    if (line > 0)
        snprintf(place, sizeof place, "+%zu ", line);
    int length = snprintf(command, sizeof command, "\"%s %s\"%s\"\"", editor, place, path);
    if ((size_t)length >= sizeof command || strpbrk(path, "%\"\r\n"))
        return false;
    wchar_t *wide = windows_widen(command);
    bool has_ended_well = wide && _wsystem(wide) == 0;
    free(wide);
    return has_ended_well;
}

/* The start. */

/* windows_memory.c has seen the fault first. The last words read data that may be half changed. */
static LONG CALLBACK note_fault(EXCEPTION_POINTERS *fault) {
    static const char complaint[] = "error: the system has no more memory to give\n";
    DWORD code = fault->ExceptionRecord->ExceptionCode;
    if (code == STATUS_NO_MEMORY) {
        platform_write(stderr, complaint, sizeof complaint - 1);
        end_process(EXIT_TROUBLE);
    }
    if (code == EXCEPTION_ACCESS_VIOLATION && watchdog.has_barked)
        end_process((UINT)watchdog.status);
    return EXCEPTION_CONTINUE_SEARCH;
}

/* Hornlet learns of the terminal and the home folder from two variables that Windows lacks. */
static void complete_environment(bool takes_sequences) {
    if (!_wgetenv(L"TERM") && (platform_is_terminal(stdout) || platform_is_terminal(stderr)))
        _wputenv_s(L"TERM", takes_sequences ? L"xterm" : L"dumb");
    if (!_wgetenv(L"HOME") && _wgetenv(L"USERPROFILE"))
        _wputenv_s(L"HOME", _wgetenv(L"USERPROFILE"));
}

int main(int count, char **command_line);

/* The program starts here, and gives main its arguments in UTF-8. */
int wmain(int count, wchar_t **wide_command_line) {
    static char **command_line;
    command_line = calloc((size_t)count + 1, sizeof *command_line);
    for (int index = 0; index < count; index++)
        if (!command_line || !(command_line[index] = windows_narrow(wide_command_line[index])))
            return EXIT_TROUBLE;
    main_thread =
        OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, false, GetCurrentThreadId());
    SetErrorMode(SEM_FAILCRITICALERRORS); /* An empty drive is an error, not a dialogue. */
    AddVectoredExceptionHandler(false, note_fault);
    complete_environment(console_start());
    SetConsoleCtrlHandler(note_event, true);
    int status = main(count, command_line);
    fflush(stderr);
    console_restore();
    /* An ordinary exit first ends the other threads, one of which may be about to hold this one. */
    TerminateProcess(GetCurrentProcess(), (UINT)status);
    return status;
}
