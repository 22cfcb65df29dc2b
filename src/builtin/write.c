/* write.c: write/1 and its relatives. prelude/system/term_options.pl checks any options. */
#include "builtin/streams.h"
#include "syntax/writer.h"

static bool write_with(Machine *machine, Term target, Term term, WriteOptions options) {
    Stream *stream = expect_output(machine, target, TEXT_DATA);
    if (stream && is_atom(term) && !options.quoted && !options.newline && !options.fullstop)
        return stream_write(stream, atom_text(&machine->heap, term));
    return stream && write_to_stream(&machine->syntax, stream, term, options);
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
static bool builtin_write_canonical_to(Machine *machine, const Term *arguments) {
    return write_with(machine, arguments[0], arguments[1], WRITE_CANONICAL);
}

static bool is_list_of_names(Term names) {
    size_t length;
    if (skip_list(names, &length) != ATOM_NIL)
        return false;
    for (; names != ATOM_NIL; names = tail_of(names))
        if (!has_functor(head_of(names), FUNCTOR(ATOM_EQUALS, 2))
            || !is_atom(argument_of(head_of(names), 0)))
            return false;
    return true;
}

static bool builtin_write_styled(Machine *machine, const Term *arguments) {
    enum { QUOTED, IGNORE_OPS, NUMBERVARS, FULLSTOP, NL, SPACING, PRIORITY, DEPTH, NAMES, COUNT };
    Heap *heap = &machine->heap;
    Term style = arguments[2];
    size_t priority, depth;
    if (!is_compound_named(heap, style, "style", COUNT)
        || !expect_size(heap, argument_of(style, PRIORITY), &priority) || priority > MAX_PRIORITY
        || !expect_size(heap, argument_of(style, DEPTH), &depth)
        || !is_list_of_names(argument_of(style, NAMES)))
        return false;
    WriteOptions options = {
        .quoted = argument_of(style, QUOTED) == ATOM_TRUE,
        .ignore_ops = argument_of(style, IGNORE_OPS) == ATOM_TRUE,
        .numbervars = argument_of(style, NUMBERVARS) == ATOM_TRUE,
        .fullstop = argument_of(style, FULLSTOP) == ATOM_TRUE,
        .newline = argument_of(style, NL) == ATOM_TRUE,
        .spaced_arguments = is_atom_named(heap, argument_of(style, SPACING), "next_argument"),
        .unicode_escapes = !heap->strict,
        .priority_below_max = MAX_PRIORITY - (int)priority,
        .max_depth = depth < INT32_MAX ? depth : 0,
        .variable_names =
            argument_of(style, NAMES) == ATOM_NIL ? NO_TERM : argument_of(style, NAMES)};
    Stream *stream = expect_output(machine, arguments[0], TEXT_DATA);
    return stream && write_to_stream(&machine->syntax, stream, arguments[1], options);
}

const Builtin write_builtins[] = {
    {"write", 1, builtin_write, DETERMINISTIC, "+Term",
     "Writes Term with operators, and without quotes."},
    {"write", 2, builtin_write_to, DETERMINISTIC, "+Stream, +Term", "As write/1, to Stream."},
    {"writeln", 1, builtin_writeln, DETERMINISTIC, "+Term", "Writes Term and a newline."},
    {"writeln", 2, builtin_writeln_to, DETERMINISTIC, "+Stream, +Term", "As writeln/1, to Stream."},
    {"writeq", 1, builtin_writeq, DETERMINISTIC, "+Term",
     "Writes Term with the quotes that are needed to read it back."},
    {"writeq", 2, builtin_writeq_to, DETERMINISTIC, "+Stream, +Term", "As writeq/1, to Stream."},
    {"write_canonical", 2, builtin_write_canonical_to, DETERMINISTIC, "+Stream, +Term",
     "As write_canonical/1, to Stream."},
    {"$write_styled", 3, builtin_write_styled, DETERMINISTIC, "+Stream, +Term, +Style",
     "As write_term/3, given the value of each option."},
    {0},
};
