/* process.h: what belongs to a whole process: its signals, timer, terminal, folder and children.
 *
 * Only the command uses this. The library has none of it, so it shares nothing between engines and
 * takes nothing from the program that embeds it.
 */
#ifndef HORNLET_PROCESS_H
#define HORNLET_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

/* Signals. A handler runs inside the signal, which then cuts short a wait for input. */

typedef void SignalHandler(void);

/* Makes a write to a closed pipe, or past a file size limit, fail instead of killing us. */
void process_survive_failed_writes(void);
/* From now on Ctrl-C calls the handler, and does not end the process. */
void process_catch_interrupts(SignalHandler *handler);

/* From now on a signal that asks the process to end (SIGTERM, SIGHUP, SIGXCPU, or Ctrl-C that is
 * not caught) calls `farewell`, unless the signal was being ignored. That is called again every two
 * seconds, even if it has not returned, until process_obey_termination is. */
typedef void Farewell(bool is_first_attempt);
void process_catch_termination(Farewell *farewell);
/* If such a signal has come, the process dies by it now. */
void process_obey_termination(void);

extern const bool process_has_timer;
/* Starts the one timer, or stops it if the time is negative. */
void process_set_timer(double seconds, SignalHandler *handler);

/* If the timer is still ringing a moment after so many seconds, its signal calls `last_words` and
 * exits with the status. Should that block, it is called once more. */
typedef void LastWords(bool is_first_attempt);
void process_set_watchdog(double seconds, int status, LastWords *last_words);

/* The terminal of standard input and output. */

/* Makes it give keys as they are pressed, without echo, or undoes that. A signal that ends the
 * process undoes it too. False if it cannot be done. */
bool process_set_raw(bool raw);
/* Has a raw terminal put brackets around pasted text, for as long as it stays raw. */
void process_mark_pastes(void);
/* As platform_read, for standard input. A signal cuts its wait short on any system. */
ptrdiff_t process_read_input(char *bytes, size_t capacity);
/* Whether a read would return at once, or comes to be so within this time. */
bool process_input_waits(int milliseconds);
int process_columns(void);    /* 0 if unknown. */
void process_suspend(void);   /* What Ctrl-Z does. Returns when the job is resumed. */
void process_interrupt(void); /* What Ctrl-C does. */

/* The working folder, and other programs. */

bool process_change_directory(const char *path); /* Leaves errno set if it fails. */
/* Runs a shell command with +line, unless that is 0, and the path, which no shell may take for
 * anything but text. Waits for it, and says whether it ended well. */
bool process_run_editor(const char *editor, const char *path, size_t line);

/* Child processes. Each has a number below MOST_CHILDREN, which is used again once
 * it has been ended. Its standard input and output are binary pipes from and to us, and it has no
 * other child's pipes. If the system can see to it, it dies when we do. It may have children too.
 */

enum { MOST_CHILDREN = 64 };
enum { CHILD_FAILED = -1, CHILD_IS_US = -2, CHILD_NO_COPIES = -3 }; /* The first sets errno. */

extern const bool process_has_children;
int process_core_count(void);

/* As fork: gives the child's number, and in the child CHILD_IS_US. The child has no input. A system
 * that cannot copy a process gives CHILD_NO_COPIES. */
int process_copy(void);
/* Starts this program afresh, and gives the child's number. The arguments start with the program's
 * name, end with NULL and need no quotes. The text is all of its input, which it reads at once. */
int process_start_again(const char *const *arguments, const char *input);

/* Waits, for at most so many seconds, until some child has written or has closed its output. Gives
 * the count of bytes, 0 for the end, or -1 if nothing came. A child that writes blocks no other. */
ptrdiff_t process_hear_child(double seconds, int *child, char *bytes, size_t capacity);
/* Kills it if it still runs, and frees its number. */
void process_end_child(int child);

/* Sets what the kernel has of these limits, for this process and for each later child: no file or
 * core dump is written, and it gets so much processor time, and so many bytes more than it has. */
void process_confine(double seconds, size_t bytes);

#endif
