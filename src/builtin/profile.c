/* profile.c: the primitives under profile/1 (see machine/profile.h). */
#include "builtin/builtin.h"

static bool builtin_profile_depth(Machine *machine, const Term *arguments) {
    return unify(&machine->heap, arguments[0], make_small_integer((int64_t)machine->profile.depth));
}

static bool builtin_set_profile_depth(Machine *machine, const Term *arguments) {
    size_t depth = (size_t)small_integer_value(arguments[0]);
    profile_set_depth(&machine->profile, &machine->program, depth);
    return true;
}

static bool builtin_profile_totals(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term totals = ATOM_NIL;
    for (const Predicate *each = machine->program.first; each; each = each->next)
        if (each->calls > 0 || each->seconds > 0) {
            Term row =
                BUILD(heap, "row", predicate_indicator(heap, each),
                      make_small_integer((int64_t)each->calls), make_float(heap, each->seconds));
            totals = make_list_cell(heap, row, totals);
        }
    return unify(heap, arguments[0], totals);
}

const Builtin profile_builtins[] = {
    {"$profile_depth", 1, builtin_profile_depth, DETERMINISTIC, "-Depth",
     "How many profiles are running."},
    {"$set_profile_depth", 1, builtin_set_profile_depth, DETERMINISTIC, "+Depth",
     "Calls are counted while this is above 0."},
    {"$profile_totals", 1, builtin_profile_totals, DETERMINISTIC, "-Rows",
     "Each is row(Indicator, Calls, Seconds), over all profiles so far."},
    {0},
};
