/* format.c: format/1,2,3.
 *
 * The output is composed in a buffer, so that a column stop can pad the text before it.
 *
 * ~p, ~W and ~@ need to run Prolog, which a built-in may not do. So a first pass only lists their
 * goals. If there are any, '$format_calling'/4 in the prelude runs them, and then asks for a second
 * pass that is given what each one wrote.
 */
#include "builtin/sinks.h"
#include "number/number_text.h"
#include "syntax/writer.h"

enum { DEFAULT_PRECISION = 6, DEFAULT_COLUMN_WIDTH = 8, DEFAULT_RADIX = 8, DIGIT_GROUP = 3 };

/* A place where ~t allows padding. */
typedef struct {
    size_t place;
    int32_t character;
} Fill;

typedef struct {
    Machine *machine;
    Heap *heap;
    Buffer output;
    Term arguments;  /* Those not yet used: a list. */
    size_t measured; /* The output up to here... */
    int64_t column;  /* ...ends in this column. */
    int64_t last_stop;
    ARRAY(Fill) fills; /* Since the last stop. */
    Term module;       /* Of the goals of ~@. */
    ARRAY(Term) goals; /* Found by the first pass. */
    Term results;      /* In the second pass, a list of strings. Otherwise NO_TERM. */
} Formatter;

/* ~ [count] [:] letter */
typedef struct {
    int32_t letter;
    uint64_t count;
    bool has_count, has_colon;
} Directive;

static size_t count_or(Directive directive, size_t usual) {
    return directive.has_count ? saturated_size(directive.count) : usual;
}

static bool complain(Formatter *formatter, const char *complaint) {
    Heap *heap = formatter->heap;
    return raise_error(heap, BUILD(heap, "format", atom_named(heap, complaint)));
}

static bool refuse_argument(Formatter *formatter, Directive directive, Term argument) {
    Heap *heap = formatter->heap;
    Term letter = make_character(heap, directive.letter);
    return raise_error(heap, BUILD(heap, "format_argument_type", letter, argument));
}

static bool next_argument(Formatter *formatter, Term *argument) {
    *argument = NO_TERM;
    if (!is_list_cell(formatter->arguments))
        return complain(formatter, "not enough arguments");
    *argument = head_of(formatter->arguments);
    formatter->arguments = tail_of(formatter->arguments);
    return true;
}

static char *repeat_character(char *target, int32_t character, size_t count) {
    char bytes[MAX_UTF8_LENGTH];
    size_t length = utf8_encode(character, bytes);
    for (; count > 0; count--, target += length)
        memcpy(target, bytes, length);
    return target;
}

static size_t encoded_length(int32_t character) {
    return utf8_encode(character, (char[MAX_UTF8_LENGTH]){0});
}

static void add_repeated(Buffer *buffer, int32_t character, size_t count) {
    size_t length = encoded_length(character);
    memory_require(buffer->memory, count, length);
    if (count > 0)
        repeat_character(buffer_extend(buffer, count * length), character, count);
}

static bool expect_code(Formatter *formatter, uint64_t code) {
    return (code <= MAX_CHARACTER && is_character_code(make_small_integer((int64_t)code)))
           || raise_representation_error(formatter->heap, "code_point");
}

/* Columns. */

static int64_t current_column(Formatter *formatter) {
    Buffer *output = &formatter->output;
    if (output->length > formatter->measured) {
        Text added = {.bytes = output->bytes + formatter->measured,
                      .length = output->length - formatter->measured};
        formatter->column = column_after(formatter->column, added);
        formatter->measured = output->length;
    }
    return formatter->column;
}

static bool add_fill(Formatter *formatter, size_t character) {
    if (!expect_code(formatter, character))
        return false;
    ARRAY_PUSH(&formatter->heap->memory, formatter->fills,
               (Fill){formatter->output.length, (int32_t)character});
    return true;
}

/* Padding is shared equally, and the last fills take what is left over. */
static size_t share_of(size_t padding, size_t index, size_t fill_count) {
    return padding / fill_count + (fill_count - index <= padding % fill_count);
}

/* Works from the right, so that each piece of text moves once. */
static void insert_padding(Formatter *formatter, size_t padding) {
    Buffer *output = &formatter->output;
    const Fill *fills = formatter->fills.items;
    size_t count = formatter->fills.count, end = output->length, shift = 0;
    memory_require(output->memory, padding, 1);
    for (size_t index = 0; index < count; index++)
        shift += share_of(padding, index, count) * encoded_length(fills[index].character);
    buffer_extend(output, shift);
    for (size_t index = count; index-- > 0; end = fills[index].place) {
        char *text = output->bytes + fills[index].place;
        size_t share = share_of(padding, index, count);
        memmove(text + shift, text, end - fills[index].place);
        shift -= share * encoded_length(fills[index].character);
        repeat_character(text + shift, fills[index].character, share);
    }
}

static void add_stop(Formatter *formatter, Directive directive) {
    int64_t column = current_column(formatter);
    bool is_relative = directive.letter == '+';
    int64_t usual = is_relative ? DEFAULT_COLUMN_WIDTH : column;
    int64_t stop = (is_relative ? formatter->last_stop : 0)
                   + (directive.has_count ? (int64_t)directive.count : usual);
    if (formatter->fills.count == 0)
        add_fill(formatter, ' ');
    if (stop < column && directive.has_colon) {
        buffer_add_character(&formatter->output, '\n');
        int32_t last = formatter->fills.items[formatter->fills.count - 1].character;
        add_repeated(&formatter->output, last, saturated_size((uint64_t)stop));
    } else if (stop > column) {
        insert_padding(formatter, saturated_size((uint64_t)(stop - column)));
    }
    /* Text that overflows pushes the later columns along, which keep their widths. */
    formatter->column = formatter->last_stop = stop;
    formatter->measured = formatter->output.length;
    formatter->fills.count = 0;
}

/* Numbers. */

static void capitalise_from(Buffer *buffer, size_t start) {
    for (size_t index = start; index < buffer->length; index++)
        if (buffer->bytes[index] >= 'a' && buffer->bytes[index] <= 'z')
            buffer->bytes[index] += 'A' - 'a';
}

/* A group of 0 digits means no grouping. */
static void add_grouped(Buffer *output, const char *digits, size_t length, size_t group,
                        char mark) {
    for (size_t index = 0; index < length; index++) {
        if (group > 0 && index > 0 && (length - index) % group == 0)
            buffer_add_character(output, mark);
        buffer_add_character(output, digits[index]);
    }
}

/* ~d and ~D put a point before the last `count` digits; ~D and ~I group the digits. */
static void add_decimal(Formatter *formatter, Directive directive, Term integer) {
    Buffer *output = &formatter->output, number = {.memory = output->memory};
    if (directive.letter == 'd' && !directive.has_count) {
        buffer_add_integer(output, formatter->heap, integer, 10);
        return;
    }
    buffer_add_integer(&number, formatter->heap, integer, 10);
    size_t sign = is_negative_integer(integer), length = number.length - sign;
    const char *digits = number.bytes + sign;
    buffer_add_bytes(output, "-", sign);
    if (directive.letter == 'I') {
        add_grouped(output, digits, length, count_or(directive, DIGIT_GROUP), '_');
        return;
    }
    size_t decimals = count_or(directive, 0), whole = length > decimals ? length - decimals : 0;
    if (whole == 0)
        buffer_add_character(output, '0');
    add_grouped(output, digits, whole, directive.letter == 'D' ? DIGIT_GROUP : 0, ',');
    if (decimals > 0) {
        buffer_add_character(output, '.');
        add_repeated(output, '0', decimals - (length - whole));
        buffer_add_bytes(output, digits + whole, length - whole);
    }
}

static bool add_in_radix(Formatter *formatter, Directive directive, Term integer) {
    uint64_t radix = directive.has_count ? directive.count : DEFAULT_RADIX;
    if (radix < 2 || radix > MAX_RADIX)
        return raise_domain_error(formatter->heap, "radix", make_small_integer((int64_t)radix));
    buffer_add_integer(&formatter->output, formatter->heap, integer, (unsigned)radix);
    return true;
}

static bool add_number(Formatter *formatter, Directive directive, Term expression) {
    Buffer *output = &formatter->output;
    size_t start = output->length;
    char style = (char)(directive.letter | ('a' - 'A'));
    Term number;
    if (!evaluate(&formatter->machine->arithmetic, expression, &number))
        return false;
    if (style == 'e' || style == 'f' || style == 'g')
        buffer_add_formatted(output, formatter->heap, number, style,
                             count_or(directive, DEFAULT_PRECISION));
    else if (!is_integer(number))
        return refuse_argument(formatter, directive, expression);
    else if (style != 'r')
        add_decimal(formatter, directive, number);
    else if (!add_in_radix(formatter, directive, number))
        return false;
    if (style != directive.letter)
        capitalise_from(output, start);
    return true;
}

/* Text and terms. */

static bool add_text(Formatter *formatter, Directive directive, Term term) {
    bool atomic = directive.letter == 'a';
    Text text;
    if ((atomic && term == ATOM_NIL && !formatter->heap->strict)
        || !get_text(formatter->heap, term, atomic ? TEXT_ATOMIC : TEXT_ANY & ~TEXT_NUMBER, &text))
        return refuse_argument(formatter, directive, term);
    size_t most = count_or(directive, SIZE_MAX);
    if (!atomic && most < text.character_count)
        text.length = utf8_skip(text.bytes, most);
    buffer_add_text(&formatter->output, text);
    return true;
}

static bool add_characters(Formatter *formatter, Directive directive, Term code) {
    if (!is_small_integer(code) || is_negative_integer(code))
        return refuse_argument(formatter, directive, code);
    if (!expect_code(formatter, (uint64_t)small_integer_value(code)))
        return false;
    add_repeated(&formatter->output, (int32_t)small_integer_value(code), count_or(directive, 1));
    return true;
}

static bool add_term(Formatter *formatter, Term term, WriteOptions options) {
    Buffer *output = &formatter->output;
    if (is_atom(term) && !options.quoted)
        buffer_add_text(output, atom_text(formatter->heap, term));
    else if (is_small_integer(term))
        buffer_add_integer(output, formatter->heap, term, 10);
    else
        write_to_buffer(&formatter->machine->syntaxes.user, output, term, options);
    return true;
}

static bool add_output_of(Formatter *formatter, Term goal) {
    Term results = formatter->results;
    if (results == NO_TERM) {
        ARRAY_PUSH(&formatter->heap->memory, formatter->goals, goal);
        return true;
    }
    if (!is_list_cell(results) || !is_string(head_of(results)))
        return raise_type_error(formatter->heap, "list", results);
    Text text = string_text(head_of(results));
    buffer_add_text(&formatter->output, text);
    formatter->results = tail_of(results);
    return true;
}

/* Directives. */

static bool obey_with_argument(Formatter *formatter, Directive directive, Term argument) {
    Heap *heap = formatter->heap;
    Term options;
    switch (directive.letter) {
    case 'w': return add_term(formatter, argument, WRITE_PLAIN);
    case 'q': return add_term(formatter, argument, WRITE_QUOTED);
    case 'k': return add_term(formatter, argument, WRITE_CANONICAL);
    case 'a':
    case 's': return add_text(formatter, directive, argument);
    case 'c': return add_characters(formatter, directive, argument);
    case 'i': return true;
    case 'p': return add_output_of(formatter, BUILD(heap, "print", argument));
    case '@': return add_output_of(formatter, qualify(heap, formatter->module, argument));
    case 'W':
        return next_argument(formatter, &options)
               && add_output_of(formatter, BUILD(heap, "write_term", argument, options));
    default: return add_number(formatter, directive, argument);
    }
}

static bool obey(Formatter *formatter, Directive directive) {
    Buffer *output = &formatter->output;
    int32_t letter = directive.letter;
    Term argument;
    switch (letter) {
    case '~': buffer_add_character(output, '~'); return true;
    case 'n': add_repeated(output, '\n', count_or(directive, 1)); return true;
    case 'N': add_repeated(output, '\n', current_column(formatter) > 0); return true;
    case 't': return add_fill(formatter, count_or(directive, ' '));
    case '|':
    case '+': add_stop(formatter, directive); return true;
    }
    if (letter == 0 || letter > 'z' || !strchr("wqkascip@WdDIrReEfgG", letter))
        return raise_existence_error(formatter->heap, "format_character",
                                     make_character(formatter->heap, letter));
    return next_argument(formatter, &argument)
           && obey_with_argument(formatter, directive, argument);
}

/* No count that can be obeyed comes near this, and sums of such counts do not overflow. */
static uint64_t clamp_count(uint64_t count) {
    return count < SMALL_INTEGER_MAX / 16 ? count : SMALL_INTEGER_MAX / 16;
}

static bool take_count_argument(Formatter *formatter, uint64_t *count) {
    Term argument;
    if (!next_argument(formatter, &argument))
        return false;
    if (!is_integer(argument) || is_negative_integer(argument))
        return complain(formatter, "no or negative integer for `*' argument");
    *count = clamp_count(is_box(argument) ? UINT64_MAX : (uint64_t)small_integer_value(argument));
    return true;
}

/* A NUL follows the template, and is the letter of a directive that is cut short. */
static bool parse_directive(Formatter *formatter, const char **cursor, Directive *directive) {
    const char *start = *cursor;
    *directive = (Directive){0};
    if (**cursor == '*') {
        ++*cursor;
        if (!take_count_argument(formatter, &directive->count))
            return false;
    } else if (**cursor == '`') {
        if (*++*cursor)
            directive->count = (uint64_t)utf8_next(cursor);
    } else {
        for (; digit_value(**cursor) < 10; ++*cursor)
            directive->count = clamp_count(directive->count * 10 + digit_value(**cursor));
    }
    directive->has_count = *cursor != start;
    directive->has_colon = **cursor == ':';
    *cursor += directive->has_colon;
    directive->letter = utf8_next(cursor);
    return true;
}

static bool compose(Formatter *formatter, Text template) {
    const char *cursor = template.bytes, *end = cursor + template.length;
    while (cursor < end) {
        const char *tilde = memchr(cursor, '~', (size_t)(end - cursor));
        buffer_add_bytes(&formatter->output, cursor, (size_t)((tilde ? tilde : end) - cursor));
        if (!tilde)
            break;
        cursor = tilde + 1;
        Directive directive;
        if (!parse_directive(formatter, &cursor, &directive) || !obey(formatter, directive))
            return false;
    }
    return formatter->arguments == ATOM_NIL || complain(formatter, "too many arguments");
}

/* The target is a sink, a stream, or NO_TERM for the current output. */
static bool format(Machine *machine, Term target, Term template, Term arguments, Term results) {
    Heap *heap = &machine->heap;
    Stream *stream = NULL;
    Text text;
    size_t length;
    if (!is_sink(heap, target) && !(stream = expect_output_for_sink(machine, target)))
        return false;
    if (!get_text(heap, template, TEXT_ANY & ~TEXT_NUMBER, &text))
        return raise_wrong_type(heap, "text", template);
    Term module = ATOM_USER;
    arguments = strip_module(arguments, &module);
    if (skip_list(arguments, &length) != ATOM_NIL)
        arguments = make_list_cell(heap, arguments, ATOM_NIL);
    Formatter formatter = {.machine = machine,
                           .heap = heap,
                           .output.memory = &heap->memory,
                           .arguments = arguments,
                           .results = results,
                           .module = module,
                           .column = stream ? stream->position.column : 0};
    bool composed = compose(&formatter, text);
    if (formatter.goals.count > 0) { /* The second pass will meet any error again. */
        clear_error(heap);
        Term goals = make_list(heap, formatter.goals.items, formatter.goals.count, ATOM_NIL);
        schedule_goal(heap,
                      MAKE_UPCALL(heap, FORMAT_CALLING, goals,
                                  stream ? stream_term(stream) : target, template, arguments));
        return true;
    }
    if (!stream)
        return composed && unify_sink(heap, target, buffer_text(&formatter.output));
    /* The text before a mistake is still shown. */
    return stream_write(stream, buffer_text(&formatter.output)) && composed;
}

static bool builtin_format_plain(Machine *machine, const Term *arguments) {
    return format(machine, NO_TERM, arguments[0], ATOM_NIL, NO_TERM);
}

static bool builtin_format(Machine *machine, const Term *arguments) {
    return format(machine, NO_TERM, arguments[0], arguments[1], NO_TERM);
}

static bool builtin_format_to(Machine *machine, const Term *arguments) {
    return format(machine, arguments[0], arguments[1], arguments[2], NO_TERM);
}

static bool builtin_format_again(Machine *machine, const Term *arguments) {
    return format(machine, arguments[0], arguments[1], arguments[2], arguments[3]);
}

const Builtin format_builtins[] = {
    {"format", 1, builtin_format_plain, DETERMINISTIC, "+Template",
     "As format/2, with no arguments."},
    {"format", 2, builtin_format, NONDETERMINISTIC, "+Template, :Arguments",
     "Writes Template, with ~w for each argument, ~n for a new line, ~a ~d ~2f ~s ~q ~p for kinds "
     "of argument, and ~t ~20| for columns."},
    {"format", 3, builtin_format_to, NONDETERMINISTIC, "+Output, +Template, :Arguments",
     "As format/2, to a stream or to atom(A), string(S), codes(Cs) or chars(Cs)."},
    {"$format", 4, builtin_format_again, DETERMINISTIC, "+Output, +Template, +Arguments, +Results",
     "As format/3, given its goals' output."},
    {0},
};
