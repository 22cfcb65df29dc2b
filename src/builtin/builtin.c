/* builtin.c: entering every family of built-ins in the program. */
#include "builtin/builtin.h"
#include "code/definition.h"

void register_builtins(Machine *machine) {
#define AS_FAMILY(family) family##_builtins,
    static const Builtin *const families[] = {BUILTIN_FAMILIES(AS_FAMILY)};
    for (size_t family = 0; family < COUNT_OF(families); family++)
        for (const Builtin *builtin = families[family]; builtin->name; builtin++)
            define_builtin(&machine->program, builtin);
}
