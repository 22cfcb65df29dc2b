/* process_windows_console.c: standard input on Windows, and the console as a terminal.
 *
 * The prelude expects what a POSIX terminal gives: UTF-8, escape sequences for the special keys,
 * and a read that a signal cuts short. Keys are taken from the console's queue of events, which can
 * be waited for together with a signal. A line, or the bytes of a pipe, cannot. A thread reads
 * those, and goes on reading if the wait for it is cut short.
 */
#include "platform/process.h"
#include "platform/windows_parts.h"
#include <errno.h>
#include <string.h>

enum { MOST_BYTES = 1 << 16, CONTROL_D = 4, CONTROL_Z = 26 };

/* What has arrived and is not yet taken. While there is a reader, all of it is that thread's. */
static struct {
    HANDLE reader;
    char bytes[MOST_BYTES];
    size_t next, length;
    bool has_ended;
    int error_number;
    wchar_t first_half; /* Of a surrogate pair. */
} input;

static HANDLE signalled;
static DWORD usual_input_mode;
static struct {
    HANDLE handle; /* NULL unless its mode has been changed. */
    DWORD usual_mode;
} screens[2];
static volatile bool is_raw, marks_pastes;

static HANDLE keyboard(void) { return GetStdHandle(STD_INPUT_HANDLE); }

/* Modes. */

bool console_start(void) {
    bool takes_sequences = false;
    signalled = CreateEventW(NULL, false, false, NULL);
    for (size_t index = 0; index < 2; index++) {
        HANDLE handle = GetStdHandle(index == 0 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
        DWORD mode;
        if (GetConsoleMode(handle, &mode)
            && SetConsoleMode(handle, mode | ENABLE_PROCESSED_OUTPUT
                                          | ENABLE_VIRTUAL_TERMINAL_PROCESSING)) {
            screens[index].handle = handle;
            screens[index].usual_mode = mode;
            takes_sequences = true;
        }
    }
    return takes_sequences;
}

static void say(const char *sequence) { platform_write(stdout, sequence, strlen(sequence)); }

static void leave_raw(void) {
    if (marks_pastes)
        say("\033[?2004l");
    if (is_raw)
        SetConsoleMode(keyboard(), usual_input_mode);
    is_raw = marks_pastes = false;
}

/* The two are often one console, so the first that was changed is the last to be put back. */
void console_restore(void) {
    leave_raw();
    for (size_t index = 2; index-- > 0;)
        if (screens[index].handle)
            SetConsoleMode(screens[index].handle, screens[index].usual_mode);
}

/* Only with ENABLE_VIRTUAL_TERMINAL_INPUT do the marks around a paste arrive. */
bool process_set_raw(bool raw) {
    if (!raw)
        leave_raw();
    if (raw == is_raw)
        return true;
    if (!GetConsoleMode(keyboard(), &usual_input_mode))
        return false;
    if (input.reader) /* It would take the keys. */
        CancelSynchronousIo(input.reader);
    DWORD mode =
        usual_input_mode & ~(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_PROCESSED_INPUT);
    return is_raw = SetConsoleMode(keyboard(), mode | ENABLE_VIRTUAL_TERMINAL_INPUT)
                    || SetConsoleMode(keyboard(), mode);
}

void process_mark_pastes(void) {
    marks_pastes = is_raw;
    if (marks_pastes)
        say("\033[?2004h");
}

int process_columns(void) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen) ? screen.dwSize.X
                                                                                : 0;
}

/* Keys. */

static void add_text(const char *text) {
    for (; *text && input.length < MOST_BYTES; text++)
        input.bytes[input.length++] = *text;
}

static void add_unit(wchar_t unit) {
    wchar_t pair[] = {input.first_half, unit};
    bool is_pair = input.first_half && IS_LOW_SURROGATE(unit);
    input.first_half = IS_HIGH_SURROGATE(unit) ? unit : 0;
    char text[5] = {0};
    if (!input.first_half)
        WideCharToMultiByte(CP_UTF8, 0, pair + !is_pair, 1 + is_pair, text, 4, NULL, NULL);
    add_text(text);
}

static const char *sequence_for(WORD key, bool by_word) {
    switch (key) {
    case VK_UP: return "\033[A";
    case VK_DOWN: return "\033[B";
    case VK_RIGHT: return by_word ? "\033[1;5C" : "\033[C";
    case VK_LEFT: return by_word ? "\033[1;5D" : "\033[D";
    case VK_HOME: return "\033[H";
    case VK_END: return "\033[F";
    case VK_DELETE: return "\033[3~";
    default: return "";
    }
}

/* AltGr counts as both Alt and Ctrl. A character typed by its number comes as Alt goes up. */
static void add_key(const KEY_EVENT_RECORD *key) {
    wchar_t unit = key->uChar.UnicodeChar;
    bool has_alt = key->dwControlKeyState & (LEFT_ALT_PRESSED | RIGHT_ALT_PRESSED);
    bool has_control = key->dwControlKeyState & (LEFT_CTRL_PRESSED | RIGHT_CTRL_PRESSED);
    if (!key->bKeyDown && key->wVirtualKeyCode != VK_MENU)
        return;
    for (WORD count = 0; count == 0 || count < key->wRepeatCount; count++) {
        if (unit == 0) {
            add_text(sequence_for(key->wVirtualKeyCode, has_alt || has_control));
            continue;
        }
        if (key->bKeyDown && has_alt && !has_control)
            add_text("\033");
        add_unit(unit == L'\r' ? L'\n' : unit);
    }
}

static void take_events(void) {
    enum { MOST_EVENTS = 256 };
    INPUT_RECORD events[MOST_EVENTS];
    DWORD count = 0;
    input.has_ended = !GetNumberOfConsoleInputEvents(keyboard(), &count)
                      || (count > 0 && !ReadConsoleInputW(keyboard(), events, MOST_EVENTS, &count));
    for (DWORD index = 0; !input.has_ended && index < count; index++)
        if (events[index].EventType == KEY_EVENT)
            add_key(&events[index].Event.KeyEvent);
}

/* Lines and bytes. */

/* Ctrl-C ends the read with nothing, just before its handler runs. Were the next read to begin
 * first, it would take the keys that are meant for what the handler brings about. */
static void read_line(void) {
    enum { MOST_UNITS = MOST_BYTES / 4, HANDLER_MILLISECONDS = 50 };
    wchar_t line[MOST_UNITS];
    DWORD count = 0;
    SetLastError(ERROR_SUCCESS);
    bool is_read = ReadConsoleW(keyboard(), line, MOST_UNITS, &count, NULL);
    if (count == 0 && (is_read || GetLastError() == ERROR_OPERATION_ABORTED)) {
        Sleep(HANDLER_MILLISECONDS);
        return;
    }
    input.has_ended = !is_read || line[0] == CONTROL_Z || line[0] == CONTROL_D;
    for (DWORD index = 0; !input.has_ended && index < count; index++)
        if (line[index] != L'\r')
            add_unit(line[index]);
}

static void read_bytes(void) {
    ptrdiff_t count = platform_read(stdin, input.bytes, MOST_BYTES);
    input.length = count > 0 ? (size_t)count : 0;
    input.has_ended = count == 0 || count == READ_FAILED;
    input.error_number = count == READ_FAILED ? errno : 0;
}

static DWORD WINAPI run_reader(void *unused) {
    (void)unused;
    if (platform_is_terminal(stdin))
        read_line();
    else
        read_bytes();
    return 0;
}

/* Waiting. */

void console_cut_wait_short(void) { SetEvent(signalled); }

static bool has_arrived(void) {
    return !input.reader && (input.next < input.length || input.has_ended);
}

/* Takes in whatever comes next, which may be no input. False if a signal or the time came first. */
static bool take_next(DWORD milliseconds, bool heeds_signals) {
    if (!input.reader) {
        input.next = input.length = 0;
        bool may_block = GetFileType(keyboard()) != FILE_TYPE_DISK;
        if (!is_raw && may_block)
            input.reader = CreateThread(NULL, 0, run_reader, NULL, 0, NULL);
        if (!is_raw && !input.reader)
            return run_reader(NULL) == 0;
    }
    HANDLE awaited[] = {input.reader ? input.reader : keyboard(), signalled};
    if (WaitForMultipleObjects(1 + heeds_signals, awaited, false, milliseconds) != WAIT_OBJECT_0)
        return false;
    if (input.reader)
        CloseHandle(input.reader);
    else
        take_events();
    input.reader = NULL;
    return true;
}

/* A console starts on a line only when one is read, so none can be waiting before. */
bool process_input_waits(int milliseconds) {
    if (!is_raw && !input.reader && platform_is_terminal(stdin))
        return has_arrived();
    while (!has_arrived())
        if (!take_next((DWORD)milliseconds, false))
            return false;
    return true;
}

ptrdiff_t process_read_input(char *bytes, size_t capacity) {
    while (!has_arrived())
        if (!take_next(INFINITE, true))
            return READ_LATER;
    if (input.has_ended) {
        input.has_ended = false;
        errno = input.error_number;
        return input.error_number ? READ_FAILED : 0;
    }
    size_t count = input.length - input.next < capacity ? input.length - input.next : capacity;
    memcpy(bytes, input.bytes + input.next, count);
    input.next += count;
    return (ptrdiff_t)count;
}
