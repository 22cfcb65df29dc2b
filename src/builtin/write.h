/* write.h: the half of term_string/3 that writes. */
#ifndef HORNLET_BUILTIN_WRITE_H
#define HORNLET_BUILTIN_WRITE_H

#include "builtin/builtin.h"

/* As write_term/2, with quotes unless the options say otherwise. It may schedule a goal. */
bool write_term_as_string(Machine *machine, Term term, Term options, Term string);

#endif
