/* main.c: starts a machine on the prelude, which does the rest (prelude/system/main.pl). */
#include "builtin/builtin.h"
#include "machine/image.h"
#include "platform/platform.h"

enum { EXIT_TROUBLE = 2 };

/* The dialect shapes the operator table, so this one option cannot wait for Prolog to parse it. */
static bool asks_for_iso(char **arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (strcmp(*arguments, "--iso") == 0)
            return true;
    return false;
}

static int refuse_to_start(void) {
    fputs("error: there is too little memory to start\n", stderr);
    return EXIT_TROUBLE;
}

int main(int count, char **command_line) {
    char **arguments = command_line + (count > 0);
    platform_survive_failed_writes();
    Machine *machine = machine_create(asks_for_iso(arguments));
    if (!machine)
        return refuse_to_start();
    machine->command_line = arguments;
    register_builtins(machine);
    int status =
        image_load(machine, prelude_image) ? machine_run(machine, "$main") : refuse_to_start();
    machine_destroy(machine);
    return status;
}
