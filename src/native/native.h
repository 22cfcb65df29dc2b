/* native.h: the back end that translates hot bytecode to machine code. translator.h says how.
 *
 * Nothing else in Hornlet knows more of this folder than this function and code/backend.h.
 */
#ifndef HORNLET_NATIVE_H
#define HORNLET_NATIVE_H

#include "machine/machine.h"

/* It takes no memory until some code is hot. */
void attach_native_code(Machine *machine);

#endif
