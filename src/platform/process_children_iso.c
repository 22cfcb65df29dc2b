/* process_children_iso.c: ISO C cannot listen to a child, so none is ever started. */
#include "platform/process.h"
#include <errno.h>

const bool process_has_children = false;

int process_core_count(void) { return 1; }

int process_copy(void) { return CHILD_NO_COPIES; }

int process_start_again(const char *const *arguments, const char *input) {
    (void)arguments, (void)input;
    errno = EDOM;
    return CHILD_FAILED;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the other platforms write to both. */
ptrdiff_t process_hear_child(double seconds, int *child, char *bytes, size_t capacity) {
    (void)seconds, (void)child, (void)bytes, (void)capacity;
    return -1;
}

void process_end_child(int child) { (void)child; }

void process_confine(double seconds, size_t bytes) { (void)seconds, (void)bytes; }
