/* children.c: collecting what each child tells, and keeping the clock on it.
 *
 * A child's standard output is a pipe to its parent. A NUL in it stops the child's clock. What is
 * added here is lines of Prolog, for prelude/grader/children.pl to read.
 */
#include "cli/children.h"
#include "platform/platform.h"
#include "platform/process.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)HORNLET_CHILD_FAILED == CHILD_FAILED && (int)HORNLET_CHILD_IS_US == CHILD_IS_US
                   && (int)HORNLET_NO_COPIES == CHILD_NO_COPIES,
               "The platform's answers are passed on.");

enum { CHUNK = 4096 };

static const char child_option[] = "--as-child";

typedef struct {
    bool is_running;
    double deadline;
    char *text;
    size_t length, capacity;
} Child;

static Child children[MOST_CHILDREN];
static bool has_parent, is_iso;

static double now(void) { return (double)platform_microseconds() / 1e6; }

bool is_child(void) { return has_parent; }

void children_note_arguments(const char *const *arguments) {
    has_parent = arguments[0] && strcmp(arguments[0], child_option) == 0;
}

static int start(void *context, const char *input, double seconds) {
    (void)context;
    const char *arguments[] = {"hornlet", child_option, is_iso ? "--iso" : NULL, NULL};
    int number = input ? process_start_again(arguments, input) : process_copy();
    if (number == CHILD_IS_US) {
        has_parent = true;
        for (Child *other = children; other < children + MOST_CHILDREN; other++)
            if (other->is_running)
                other->is_running = false;
    } else if (number >= 0) {
        children[number].is_running = true;
        children[number].deadline = now() + seconds;
        children[number].length = 0;
    }
    return number;
}

static bool take(Child *child, const char *bytes, size_t length) {
    if (child->length + length >= child->capacity) {
        size_t capacity = 2 * (child->length + length) + 1;
        char *larger = realloc(child->text, capacity);
        if (!larger)
            return false;
        child->text = larger;
        child->capacity = capacity;
    }
    for (size_t index = 0; index < length; index++) {
        if (bytes[index])
            child->text[child->length++] = bytes[index];
        else
            child->deadline = INFINITY;
    }
    child->text[child->length] = '\0';
    return true;
}

/* A line that was cut off is dropped. */
static const char *finish(int number, const char *last_line) {
    Child *child = &children[number];
    process_end_child(number);
    child->is_running = false;
    while (child->length > 0 && child->text[child->length - 1] != '\n')
        child->length--;
    return take(child, last_line, strlen(last_line)) ? child->text : NULL;
}

static int most_urgent(void) {
    int urgent = 0;
    for (int number = 1; number < MOST_CHILDREN; number++)
        if (children[number].is_running
            && (!children[urgent].is_running
                || children[number].deadline < children[urgent].deadline))
            urgent = number;
    return urgent;
}

/* A child that is late is first heard out, since it may be we who were kept waiting. */
static const char *await(void *context, int *number) {
    (void)context;
    for (char bytes[CHUNK];;) {
        int urgent = most_urgent();
        double left = children[urgent].deadline - now();
        ptrdiff_t count = process_hear_child(fmax(0, fmin(left, 60)), number, bytes, sizeof bytes);
        if (count == 0)
            return finish(*number, "");
        if (count > 0 && !take(&children[*number], bytes, (size_t)count))
            return NULL;
        if (count < 0 && left <= 0)
            return finish(*number = urgent, "backstop.\n");
    }
}

/* With no parent to listen, there is nothing left to do. */
static void tell(void *context, const char *text) {
    (void)context;
    if (!platform_write(stdout, text ? text : "", text ? strlen(text) : 1))
        _Exit(EXIT_FAILURE);
}

_Noreturn void leave_as_child(const char *limit) {
    char line[64] = "halted.\n";
    if (limit)
        snprintf(line, sizeof line, "exceeded(%s).\n", limit);
    tell(NULL, line);
    _Exit(EXIT_SUCCESS);
}

static void confine(void *context, double seconds, size_t bytes) {
    (void)context;
    process_confine(seconds, bytes);
}

static int core_count(void *context) {
    (void)context;
    return process_core_count();
}

const HornletChildren *children_for_engine(bool iso) {
    static const HornletChildren loans = {start, await, tell, confine, core_count};
    is_iso = iso;
    return process_has_children ? &loans : NULL;
}
