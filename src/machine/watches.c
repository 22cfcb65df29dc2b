/* watches.c: cutting, and ending the watches that a cut passes. */
#include "machine/watches.h"

void push_cleanup(Machine *machine, Term goal) { push_watch(machine, &goal, 1, (Watch){0}); }

/* The hold starts here and not in '$cleanup'/1, or a limit could land first and lose the goal. */
static void schedule_cleanup(Machine *machine, Term goal) {
    hold_interruptions(machine);
    schedule_goal(&machine->heap, MAKE_UPCALL(&machine->heap, CLEANUP, goal));
}

Predicate *pop_watch(Machine *machine) {
    Choice *choice = machine->stack.watched;
    const Watch *watch = watch_of(choice);
    machine->stack.watched = watch->older;
    if (watch->predicate) {
        watch->predicate->readers--;
        watch->predicate->newest_reader = watch->older_reader;
    } else {
        schedule_cleanup(machine, choice->registers[0]);
    }
    return watch->predicate;
}

void cut_to(Machine *machine, Choice *level) {
    while (machine->stack.watched < level) {
        set_choice(machine, machine->stack.watched->previous);
        purge_if_unread(&machine->program, pop_watch(machine));
    }
    set_choice(machine, level);
}
