/* children.h: the child processes that a client may lend, as api/hornlet.h describes them. */
#ifndef HORNLET_MACHINE_CHILDREN_H
#define HORNLET_MACHINE_CHILDREN_H

#include <stddef.h>

enum { START_FAILED = -1, STARTED_AS_CHILD = -2, START_NEEDS_INPUT = -3 };

/* Either every function is there, or none is. */
typedef struct {
    void *context;
    int (*start)(void *context, const char *input, double seconds);
    const char *(*await)(void *context, int *child);
    void (*tell)(void *context, const char *text);
    void (*confine)(void *context, double seconds, size_t bytes);
    int (*core_count)(void *context);
} Children;

#endif
