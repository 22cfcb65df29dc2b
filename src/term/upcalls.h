/* upcalls.h: every goal that C code hands to the machine by name.
 *
 * C never calls Prolog: it builds one of these goals, and schedules it or jumps to it. The prelude
 * or a built-in defines each, and the build fails if one is missing. A name with a `$` is private
 * (see atoms.h), so a program can neither call nor replace it.
 */
#ifndef HORNLET_UPCALLS_H
#define HORNLET_UPCALLS_H

// clang-format off
#define UPCALLS(X)                                                                                 \
    /* From the machine. */                                                                        \
    X(CALL_BODY,         "$call_body",         2, "call/1 of a control construct, in a module.")   \
    X(RUN_BODY,          "$run_body",          3, "The same, if it is small and has no cut.")      \
    X(RUN_PENDING,       "$run_pending",       1, "Runs the goals that have been scheduled.")      \
    X(WAKE,              "$wake",              2, "A variable with attributes has been bound.")    \
    X(CLEANUP,           "$cleanup",           1, "The choice point of a cleanup has gone.")       \
    X(CLEAN_QUIETLY,     "$clean_quietly",     1, "Runs cleanups as a query is closed.")           \
    X(CLEAN_AND_RETHROW, "$clean_and_rethrow", 2, "Runs cleanups that a ball has passed.")         \
    X(WARN_OF_UNKNOWN,   "$warn_of_unknown",   1, "For the flag unknown, when it is warning.")     \
    X(TABLED_CALL,       "$tabled_call",       1, "Answers a goal from its table.")                \
    X(UNTABLED_CALL,     "$untabled_call",     1, "Runs a tabled predicate's own clauses.")        \
    X(CALL_IN_CONTEXT,   "$call_in_context",   2, "Enters a transparent predicate from outside.")  \
    X(ENTER_FROM,        "$enter_from",        2, "Runs a goal with its context already set.")     \
    X(INTERRUPTED,       "$interrupted",       0, "Asks what Ctrl-C is to do.")                    \
    X(TRACE_CALL,        "$trace_call",        1, "Runs a call in the tracer, after that.")        \
    /* From built-ins, for the cases that need a goal to be run. */                                \
    X(FORMAT_CALLING,    "$format_calling",    4, "format/2 with goals or portray/1 to call.")     \
    X(WRITE_PORTRAYED,   "$write_portrayed",   4, "write_term/2 with portray/1 to call.")          \
    X(AFTER_BAD_INPUT,   "$after_bad_input",   2, "read_term/2 with a syntax error to print.")     \
    X(READ_SINGLETONS,   "$read_singletons",   1, "read_term/2 with singletons to warn of.")       \
    X(ASSERT_RULE,       "$assert_rule",       3, "assertz/1 and its kin, of a rule with =>.")     \
    X(RETRACT_RULE,      "$retract_rule",      1, "retract/1 of one.")                             \
    X(EACH_CODE,         "$each_code",         3, "string_code/3 with no index.")                  \
    X(THROW,             "throw",              1, "For the flag occurs_check, when it is error.")  \
    X(WARN_OF_STRAY,     "$warn_of_stray_byte", 2, "close/1 of a file that was not UTF-8.")        \
    X(EDIT_INPUT,        "$edit_input",        0, "Has a line typed, for a built-in that reads.")  \
    X(SLEEP,             "sleep",              1, "Sleeps on, in the next slice.")                 \
    /* Put into clauses by the compiler. */                                                        \
    X(SCHEDULE,          "$schedule",          1, "Has a goal run next.")                          \
    X(FINDALL_START,     "$findall_start",     1, "Opens a findall/3 that is compiled in line.")   \
    X(FINDALL_ADD,       "$findall_add",       1, "Keeps one of its answers.")                     \
    X(FINDALL_COLLECT,   "$findall_collect",   2, "Takes them all.")                               \
    X(SAME_CONTEXT,      "$call_in_same_context", 1, "A meta-call in a transparent clause.")       \
    X(UNIFY,             "$unify",             2, "Unifies in C, which obeys occurs_check.")       \
    /* Its name also marks the frame of a reset/3. */                                              \
    X(DELIMITER,         "$delimiter",         3, "Makes that mark.")                              \
    /* Its name also marks the clause that closes the rules of a predicate. */                     \
    X(NO_RULE,           "$no_rule",           2, "No rule with => has matched.")                  \
    /* From the clients. */                                                                        \
    X(CALL_TEXT,         "$call_text",         2, "Reads a query, and calls it.")                  \
    X(LOAD_FOR_CLIENT,   "$load_for_client",   1, "Consults a file or a text; throws if it errs.") \
    X(MAIN,              "$main",              1, "Does what a command line asks.")                \
    X(REPORT_LOOP,       "$report_loop",       0, "Says why that has passed a limit.")             \
    X(BUILD,             "$build",             2, "Takes one term of the prelude.")                \
    X(FINISH_BUILD,      "$finish_build",      0, "Links the prelude's modules.")
// clang-format on

#define AS_UPCALL_ARITY(name, text, arity, summary) ARITY_##name = (arity),
enum { UPCALLS(AS_UPCALL_ARITY) };

/* UPCALL(WAKE) is the functor '$wake'/2, and MAKE_UPCALL(heap, WAKE, left, right) a goal of it. */
#define UPCALL(name) FUNCTOR(ATOM_##name, ARITY_##name)
#define MAKE_UPCALL(heap, name, ...) \
    make_compound(heap, UPCALL(name), (const Term[ARITY_##name]){__VA_ARGS__})

#endif
