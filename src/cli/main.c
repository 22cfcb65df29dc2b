/* main.c: starts a machine on the prelude, which does the rest (prelude/toplevel/main.pl). */
#include "builtin/builtin.h"
#include "code/image.h"
#include "platform/platform.h"

enum { EXIT_TROUBLE = 2 };

/* The dialect shapes the operator table, so this one option cannot wait for Prolog to parse it. */
static bool asks_for_iso(char **arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (strcmp(*arguments, "--iso") == 0)
            return true;
    return false;
}

static int give_up(const char *reason) {
    fprintf(stderr, "error: %s\n", reason);
    return EXIT_TROUBLE;
}

static int run_prelude(Machine *machine) {
    jmp_buf escape;
    machine->heap.memory.escape = &escape;
    if (setjmp(escape) != 0)
        return give_up("there is too little memory to start");
    image_load(&machine->program, prelude_image);
    register_builtins(machine);
    machine_solve(machine, ATOM_MAIN);
    if (!streams_flush_all(&machine->streams)) {
        fprintf(stderr, "error: output was lost: %s\n", strerror(machine->streams.lost_output));
        return machine->exit_status > 0 ? machine->exit_status : 1;
    }
    return machine->exit_status != NOT_HALTED
               ? machine->exit_status
               : give_up("an error happened while another was being reported");
}

int main(int count, char **command_line) {
    char **arguments = command_line + (count > 0);
    platform_survive_failed_writes();
    Machine *machine = machine_create(asks_for_iso(arguments));
    if (!machine)
        return give_up("there is too little memory to start");
    machine->command_line = arguments;
    int status = run_prelude(machine);
    machine_destroy(machine);
    return status;
}
