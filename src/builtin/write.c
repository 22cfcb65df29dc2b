/* write.c: write/1 and its relatives, and the options of write_term/2. */
#include "builtin/streams.h"
#include "builtin/term_io.h"

int index_of_name(const Heap *heap, Term atom, const char *const *names, size_t count) {
    for (size_t index = 0; index < count; index++)
        if (is_atom_named(heap, atom, names[index]))
            return (int)index;
    return -1;
}

bool expect_option(Heap *heap, Term option, const char *domain, const char *const *names,
                   size_t count, int *index, Term *value) {
    if (is_variable(option))
        return raise_instantiation_error(heap);
    bool equation = !heap->strict && has_functor(option, FUNCTOR(ATOM_EQUALS, 2));
    if (!equation && !(is_compound(option) && arity_of(option) == 1))
        return raise_domain_error(heap, domain, option);
    *index = index_of_name(heap, equation ? argument_of(option, 0) : name_of(option), names, count);
    *value = argument_of(option, equation);
    return *index >= 0 || !heap->strict || raise_domain_error(heap, domain, option);
}

/* The standard blames the whole option for a wrong value, and SWI-Prolog the value. */
static bool refuse_value(Heap *heap, Term option, Term value, const char *type) {
    if (is_variable(value))
        return raise_instantiation_error(heap);
    return heap->strict ? raise_domain_error(heap, "write_option", option)
                        : raise_type_error(heap, type, value);
}

static bool expect_variable_names(Heap *heap, Term option, Term names) {
    size_t length;
    Term end = skip_list(names, &length);
    if (end != ATOM_NIL)
        return refuse_value(heap, option, is_variable(end) ? end : names, "list");
    for (; names != ATOM_NIL; names = tail_of(names)) {
        Term pair = head_of(names);
        if (!has_functor(pair, FUNCTOR(ATOM_EQUALS, 2)))
            return refuse_value(heap, option, pair, "variable_assignment");
        if (!is_atom(argument_of(pair, 0)))
            return refuse_value(heap, option, argument_of(pair, 0), "atom");
    }
    return true;
}

static bool apply_option(Heap *heap, Term option, WriteOptions *options, bool *portray) {
    enum { MAX_DEPTH, PRIORITY, SPACING, VARIABLE_NAMES, FIRST_SWITCH };
    static const char *const names[] = {"max_depth", "priority",   "spacing",    "variable_names",
                                        "quoted",    "ignore_ops", "numbervars", "fullstop",
                                        "nl",        "portray",    "cycles"};
    bool cycles; /* They are always shown. */
    bool *switches[] = {&options->quoted,
                        &options->ignore_ops,
                        &options->numbervars,
                        &options->fullstop,
                        &options->newline,
                        portray,
                        &cycles};
    int index = -1;
    Term value = NO_TERM;
    if (!expect_option(heap, option, "write_option", names, COUNT_OF(names), &index, &value))
        return false;
    int64_t number = small_integer_value(value);
    switch (index) {
    case -1: return true;
    case MAX_DEPTH:
        options->max_depth = number > 0 && number < INT32_MAX ? (size_t)number : 0;
        return is_small_integer(value) || refuse_value(heap, option, value, "integer");
    case PRIORITY:
        if (!is_small_integer(value))
            return refuse_value(heap, option, value, "integer");
        if (number < 0 || number > MAX_PRIORITY)
            return raise_domain_error(heap, "operator_priority", value);
        options->priority_below_max = MAX_PRIORITY - (int)number;
        return true;
    case SPACING:
        options->spaced_arguments = is_atom_named(heap, value, "next_argument");
        return options->spaced_arguments || is_atom_named(heap, value, "standard")
               || (expect_atom(heap, value) && raise_domain_error(heap, "spacing", value));
    case VARIABLE_NAMES:
        options->variable_names = value;
        return expect_variable_names(heap, option, value);
    default:
        *switches[index - FIRST_SWITCH] = value == ATOM_TRUE;
        return value == ATOM_TRUE || value == ATOM_FALSE
               || refuse_value(heap, option, value, "bool");
    }
}

bool expect_write_options(Heap *heap, Term list, WriteOptions *options, bool *portray) {
    size_t length;
    if (!expect_list(heap, list, &length))
        return false;
    for (; list != ATOM_NIL; list = tail_of(list))
        if (!apply_option(heap, head_of(list), options, portray))
            return false;
    return true;
}

static bool write_with(Machine *machine, Term target, Term term, WriteOptions options) {
    Stream *stream = expect_output(machine, target, TEXT_DATA);
    if (stream && is_atom(term) && !options.quoted && !options.newline && !options.fullstop)
        return stream_write(stream, atom_text(&machine->heap, term));
    return stream && write_to_stream(&machine->syntax, stream, term, options);
}

static bool write_with_list(Machine *machine, Term target, Term term, Term list) {
    Heap *heap = &machine->heap;
    WriteOptions options = {.unicode_escapes = !heap->strict};
    bool portray = false;
    Stream *stream = expect_output(machine, target, TEXT_DATA);
    if (!stream || !expect_write_options(heap, list, &options, &portray))
        return false;
    if (!portray)
        return write_to_stream(&machine->syntax, stream, term, options);
    schedule_goal(heap, BUILD(heap, "$write_portrayed", stream_term(stream), term, list));
    return true;
}

#define WRITE_LINE ((WriteOptions){.numbervars = true, .newline = true})

static bool builtin_write(Machine *machine, const Term *arguments) {
    return write_with(machine, NO_TERM, arguments[0], WRITE_PLAIN);
}
static bool builtin_write_to(Machine *machine, const Term *arguments) {
    return write_with(machine, arguments[0], arguments[1], WRITE_PLAIN);
}
static bool builtin_writeln(Machine *machine, const Term *arguments) {
    return write_with(machine, NO_TERM, arguments[0], WRITE_LINE);
}
static bool builtin_writeln_to(Machine *machine, const Term *arguments) {
    return write_with(machine, arguments[0], arguments[1], WRITE_LINE);
}
static bool builtin_writeq(Machine *machine, const Term *arguments) {
    return write_with(machine, NO_TERM, arguments[0], WRITE_QUOTED);
}
static bool builtin_writeq_to(Machine *machine, const Term *arguments) {
    return write_with(machine, arguments[0], arguments[1], WRITE_QUOTED);
}
static bool builtin_write_canonical(Machine *machine, const Term *arguments) {
    return write_with(machine, NO_TERM, arguments[0], WRITE_CANONICAL);
}
static bool builtin_write_canonical_to(Machine *machine, const Term *arguments) {
    return write_with(machine, arguments[0], arguments[1], WRITE_CANONICAL);
}
static bool builtin_write_term(Machine *machine, const Term *arguments) {
    return write_with_list(machine, NO_TERM, arguments[0], arguments[1]);
}
static bool builtin_write_term_to(Machine *machine, const Term *arguments) {
    return write_with_list(machine, arguments[0], arguments[1], arguments[2]);
}

const Builtin write_builtins[] = {
    {"write", 1, builtin_write, DETERMINISTIC,
     "write(+Term): Writes Term with operators, and without quotes."},
    {"write", 2, builtin_write_to, DETERMINISTIC, "write(+Stream, +Term): As write/1, to Stream."},
    {"writeln", 1, builtin_writeln, DETERMINISTIC, "writeln(+Term): Writes Term and a newline."},
    {"writeln", 2, builtin_writeln_to, DETERMINISTIC,
     "writeln(+Stream, +Term): As writeln/1, to Stream."},
    {"writeq", 1, builtin_writeq, DETERMINISTIC,
     "writeq(+Term): Writes Term with the quotes that are needed to read it back."},
    {"writeq", 2, builtin_writeq_to, DETERMINISTIC,
     "writeq(+Stream, +Term): As writeq/1, to Stream."},
    {"write_canonical", 1, builtin_write_canonical, DETERMINISTIC,
     "write_canonical(+Term): Writes Term with quotes, and without operators."},
    {"write_canonical", 2, builtin_write_canonical_to, DETERMINISTIC,
     "write_canonical(+Stream, +Term): As write_canonical/1, to Stream."},
    {"write_term", 2, builtin_write_term, DETERMINISTIC,
     "write_term(+Term, +Options): Writes Term under the options quoted, ignore_ops, numbervars, "
     "variable_names, max_depth, spacing, priority, portray, cycles, fullstop and nl."},
    {"write_term", 3, builtin_write_term_to, DETERMINISTIC,
     "write_term(+Stream, +Term, +Options): As write_term/2, to Stream."},
    {0},
};
