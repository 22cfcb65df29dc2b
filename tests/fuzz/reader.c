/* reader.c: reads each term of the input, writes it in several ways, and reads that back.
 *
 * The machine has no prelude and runs nothing, so this takes thousands of inputs a second. The
 * first two bytes of an input choose how the rest is read.
 */
#include "syntax/reader.h"
#include "machine/machine.h"
#include "syntax/writer.h"
#include "term/errors.h"
#include "term/order.h"
#include "term/unify.h"
#include "term/walk.h"
#include <stdlib.h>

enum { INPUTS_PER_MACHINE = 20000 }; /* Nothing here collects atoms. */

/* The first byte. */
enum {
    STRICT = 1,
    AS_PROGRAM = 2,
    WITH_DETAILS = 4,
    WITH_OWN_OPERATORS = 8,
    WITH_NATURAL_RATIONALS = 16,
    WITH_DOT_OPERATOR = 32
};

static const WriteOptions ways_to_write[] = {
    {.quoted = true},
    {.quoted = true, .spaced_arguments = true, .quotes_non_ascii = true, .unicode_escapes = true},
    {.quoted = true, .ignore_ops = true, .canonical = true},
};

static Syntax *choose_syntax(Machine *machine, uint8_t wishes, QuotesMeaning double_quotes) {
    Heap *heap = &machine->heap;
    Syntax *syntax = &machine->syntaxes.user;
    reset_syntax(syntax);
    syntax->double_quotes = heap->strict ? double_quotes % QUOTES_STRING : double_quotes;
    syntax->has_natural_rationals = !heap->strict && wishes & WITH_NATURAL_RATIONALS;
    if (wishes & WITH_OWN_OPERATORS)
        for (Specifier specifier = 0; specifier < SPECIFIER_COUNT; specifier++)
            define_operator(syntax, atom_named(heap, specifier_names[specifier]), 200, specifier);
    if (wishes & WITH_DOT_OPERATOR)
        define_operator(syntax, atom_named(heap, "."), 100, XFY);
    return syntax;
}

/* It binds the variables of both. */
static bool are_variants(Heap *heap, Term left, Term right) {
    return unify(heap, term_variables(heap, left, ATOM_NIL), term_variables(heap, right, ATOM_NIL))
           && compare_terms(heap, left, right) == 0;
}

static void check_writing(Syntax *syntax, Term term, WriteOptions options) {
    Heap *heap = syntax->heap;
    Buffer written = {.memory = &heap->memory};
    options.unicode_escapes &= !heap->strict; /* The standard has none. */
    write_to_buffer(syntax, &written, term, options);
    buffer_add_name(&written, " .");
    Syntax usual = *syntax; /* A string that back quotes made is written in double ones. */
    usual.double_quotes = QUOTES_STRING;
    Reading copy = {0};
    Trial trial = begin_trial(heap);
    if (!read_from_text(&usual, buffer_text(&written), &copy)
        || !are_variants(heap, term, copy.term)) {
        fprintf(stderr, "This does not read back: %s\n", written.bytes);
        abort();
    }
    undo_trial(heap, trial);
}

static void read_all(Syntax *syntax, Stream *stream, uint8_t wishes) {
    Heap *heap = syntax->heap;
    Term *top = heap->top;
    for (bool at_end = false; !at_end; heap->top = top) {
        Reading reading = {.is_program = wishes & AS_PROGRAM,
                           .wants_positions = wishes & WITH_DETAILS,
                           .wants_comments = wishes & WITH_DETAILS};
        if (read_from_stream(syntax, stream, &reading))
            for (size_t way = 0; way < COUNT_OF(ways_to_write); way++)
                check_writing(syntax, reading.term, ways_to_write[way]);
        else if (!is_compound_named(heap, heap->error, "syntax_error", 1))
            abort();
        at_end = reading.at_end;
        clear_error(heap);
        scratch_release_all(&heap->memory);
    }
}

static Machine *machines[2]; /* The second is strict. */

/* The leak check at exit cannot see into a live machine. */
static void destroy_machines(void) {
    for (size_t index = 0; index < COUNT_OF(machines); index++) {
        if (machines[index])
            machine_destroy(machines[index]);
        machines[index] = NULL;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static size_t inputs;
    if (size < 2)
        return 0;
    if (inputs++ == 0)
        atexit(destroy_machines);
    if (inputs % INPUTS_PER_MACHINE == 0)
        destroy_machines();
    uint8_t wishes = bytes[0], encoding = bytes[1] % 8, double_quotes = bytes[1] / 8 % 4;
    Machine **machine = &machines[wishes & STRICT];
    if (!*machine && !(*machine = machine_create(wishes & STRICT)))
        abort();
    jmp_buf escape;
    (*machine)->heap.memory.escape = &escape;
    if (setjmp(escape) != 0) /* No short text needs that much memory. */
        abort();
    Text text = {.bytes = (const char *)bytes + 2, .length = size - 2};
    Stream *stream = stream_open_text(&(*machine)->streams, text);
    stream_set_encoding(stream, encoding <= ENCODING_UTF16LE ? encoding : ENCODING_UTF8);
    stream->newline = wishes & AS_PROGRAM ? NEWLINE_ANY : NEWLINE_POSIX;
    read_all(choose_syntax(*machine, wishes, double_quotes), stream, wishes);
    stream_close(stream);
    return 0;
}
