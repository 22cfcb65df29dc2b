/* children.h: the command's child processes, as HornletChildren of api/hornlet.h has them. */
#ifndef HORNLET_CHILDREN_H
#define HORNLET_CHILDREN_H

#include "api/hornlet.h"

/* What to lend to an engine of this dialect, or NULL if the platform has no children. */
const HornletChildren *children_for_engine(bool iso);

/* Notes whether the arguments are those of a child that has been started afresh. */
void children_note_arguments(const char *const *arguments);

/* A child's standard output belongs to its parent, so what its engine prints must go nowhere. */
bool is_child(void);
/* Tells the parent which limit has ended the child's query, or if none has, that it halted. */
_Noreturn void leave_as_child(const char *limit);

#endif
