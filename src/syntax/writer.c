/* writer.c: writing a term as tokens, with the brackets and spaces needed to read it back.
 *
 * Writing a compound emits its first token, and leaves the rest on a stack of tasks. A space is
 * added only when a token would otherwise merge with the one before it.
 */
#include "syntax/writer.h"
#include "number/number_text.h"
#include "number/rational.h"
#include "syntax/characters.h"
#include "syntax/cycles.h"
#include "term/dict.h"
#include "term/walk.h"
#include <inttypes.h>

enum { PIECE_SIZE = 8192 }; /* Output goes to a stream once it is this long. */

typedef enum {
    WRITE_TERM,      /* Within the priority in `detail`. */
    WRITE_OPERAND,   /* The same, but an atom that is an operator needs brackets. */
    WRITE_ARGUMENTS, /* Those from index `detail` on, and the closing bracket. */
    WRITE_ENTRIES,   /* Those of a dict from entry `detail` on, and the closing brace. */
    WRITE_TAIL,      /* What follows an element of a list. */
    WRITE_INFIX,     /* The operator of the term, and its right operand. */
    WRITE_POSTFIX,
    WRITE_COLON,    /* After a key. */
    WRITE_CHARACTER /* The one in `detail`. */
} TaskKind;

typedef struct {
    Term term;
    uint32_t depth;
    unsigned detail : 28, kind : 4;
} Task;

typedef struct {
    Syntax *syntax;
    Heap *heap;
    Buffer *output;
    WriteOptions options;
    ARRAY(Task) tasks;
    PairTable names;  /* From a variable to its name, as an atom. */
    PairTable labels; /* From the head of a cycle to the term that stands for it. */
    int32_t last;     /* The last character written, or 0. */
    Term last_prefix; /* The last token, if it was a prefix operator. */
} Writer;

/* Tokens. */

static void put(Writer *writer, char character) {
    *buffer_extend(writer->output, 1) = character;
    writer->last = (unsigned char)character;
    writer->last_prefix = NO_TERM;
}

static bool would_merge(const Writer *writer, int32_t first) {
    CharacterClass before = character_class(writer->last), after = character_class(first);
    bool strict = writer->heap->strict;
    if (writer->last_prefix
        && (first == '(' || (first == '{' && !strict)
            || (writer->last_prefix == ATOM_MINUS && after == CLASS_DIGIT)))
        return true;
    if (first == '\'')
        return writer->last == '\'' || (strict ? writer->last == '0' : before == CLASS_DIGIT);
    return before <= CLASS_MARK ? after <= CLASS_MARK : before == CLASS_SYMBOL && after == before;
}

/* Prepares for a token that starts with this character. */
static void separate(Writer *writer, int32_t first) {
    if (would_merge(writer, first))
        put(writer, ' ');
    writer->last_prefix = NO_TERM;
}

static void put_opener(Writer *writer, char bracket) {
    separate(writer, bracket);
    put(writer, bracket);
}

static void put_separator(Writer *writer, char separator) {
    put(writer, separator);
    if (writer->options.spaced_arguments)
        put(writer, ' ');
}

static void put_token(Writer *writer, Text text) {
    if (text.length == 0)
        return;
    const char *cursor = text.bytes;
    separate(writer, utf8_next(&cursor));
    buffer_add_bytes(writer->output, text.bytes, text.length);
    for (cursor = text.bytes + text.length - 1; is_continuation_byte(*cursor);)
        cursor--;
    writer->last = utf8_next(&cursor);
}

static void add_escape(Writer *writer, int32_t character, char quote) {
    char escape[16];
    if (character == quote || character == '\\')
        snprintf(escape, sizeof escape, "\\%c", character);
    else if (character >= '\a' && character <= '\r')
        snprintf(escape, sizeof escape, "\\%c", "abtnvfr"[character - '\a']);
    else if (!writer->options.unicode_escapes)
        snprintf(escape, sizeof escape, "\\x%X\\", (unsigned)character);
    else
        snprintf(escape, sizeof escape, character > 0xFFFF ? "\\U%08X" : "\\u%04X",
                 (unsigned)character);
    buffer_add_name(writer->output, escape);
}

static void put_quoted_character(Writer *writer, int32_t character, char quote) {
    bool is_visible = character == ' ' || character_class(character) < CLASS_LAYOUT;
    if (!writer->options.no_escapes && (character == quote || character == '\\' || !is_visible)) {
        add_escape(writer, character, quote);
        return;
    }
    if (character == quote) /* With no escapes, it is doubled. */
        buffer_add_character(writer->output, character);
    buffer_add_character(writer->output, character);
}

static void put_quoted(Writer *writer, Text text, char quote) {
    put_opener(writer, quote);
    for (const char *cursor = text.bytes; cursor < text.bytes + text.length;)
        put_quoted_character(writer, utf8_next(&cursor), quote);
    put(writer, quote);
}

/* Simple terms. */

static bool goes_beyond(Text text, int32_t limit) {
    for (const char *cursor = text.bytes; cursor < text.bytes + text.length;)
        if (utf8_next(&cursor) > limit)
            return true;
    return false;
}

static void write_atom(Writer *writer, Term atom) {
    Text text = atom_text(writer->heap, atom);
    if (!writer->options.quoted || atom == ATOM_NIL || atom == ATOM_CURLY
        || (is_bare_name(text) && !(writer->options.canonical && goes_beyond(text, 0xFF))
            && !(writer->options.quotes_non_ascii && goes_beyond(text, 0x7F))))
        put_token(writer, text);
    else
        put_quoted(writer, text, '\'');
}

static void write_number(Writer *writer, Term number) {
    separate(writer, has_minus_sign(number) ? '-' : '0');
    size_t start = writer->output->length;
    buffer_add_number(writer->output, writer->heap, number);
    if (is_fraction(number) && writer->syntax->has_natural_rationals)
        *(char *)memchr(writer->output->bytes + start, 'r', writer->output->length - start) = '/';
    writer->last = (unsigned char)writer->output->bytes[writer->output->length - 1];
}

typedef struct {
    char bytes[32];
} ShortName;

/* A to Z, then A1 and so on. SWI-Prolog has S_1, S_2 for negative numbers. */
static Text numbered_name(ShortName *name, int64_t number) {
    if (number < 0)
        snprintf(name->bytes, sizeof name->bytes, "S_%" PRId64, -number);
    else
        snprintf(name->bytes, sizeof name->bytes, "%c%.0" PRId64, 'A' + (int)(number % 26),
                 number / 26);
    return text_from_name(name->bytes);
}

static void write_variable(Writer *writer, Term variable) {
    const Term *name = pair_table_find(&writer->names, variable, 0);
    if (name) {
        put_token(writer, atom_text(writer->heap, *name));
        return;
    }
    ShortName made;
    snprintf(made.bytes, sizeof made.bytes, "_%td", cell_of(variable) - writer->heap->base);
    put_token(writer, text_from_name(made.bytes));
}

static bool is_variable_name(Text text) {
    const char *cursor = text.bytes;
    bool valid = text.length > 0 && character_class(utf8_next(&cursor)) == CLASS_UPPER;
    while (valid && cursor < text.bytes + text.length)
        valid = is_alphanumeric(utf8_next(&cursor));
    return valid;
}

static bool is_numbered_variable(const Writer *writer, Term term) {
    if (!writer->options.numbervars || functor_of(term) != FUNCTOR(ATOM_NUMBERED_VARIABLE, 1))
        return false;
    Term number = argument_of(term, 0);
    if (writer->heap->strict)
        return is_small_integer(number) && small_integer_value(number) >= 0;
    return is_small_integer(number)
           || (is_atom(number) && is_variable_name(atom_text(writer->heap, number)));
}

static void write_numbered_variable(Writer *writer, Term number) {
    ShortName name;
    put_token(writer, is_atom(number) ? atom_text(writer->heap, number)
                                      : numbered_name(&name, small_integer_value(number)));
}

/* Compounds. */

static Term labelled(const Writer *writer, Term term) {
    const Term *label = writer->labels.count ? pair_table_find(&writer->labels, term, 0) : NULL;
    return label ? *label : term;
}

static Term part_of(const Writer *writer, Term compound, size_t index) {
    return labelled(writer, argument_of(compound, index));
}

static void schedule(Writer *writer, TaskKind kind, Term term, uint32_t depth, unsigned detail) {
    ARRAY_PUSH(&writer->heap->memory, writer->tasks, (Task){term, depth, detail, kind});
}

static void open_bracket(Writer *writer, char opener, char closer) {
    put_opener(writer, opener);
    schedule(writer, WRITE_CHARACTER, NO_TERM, 0, (unsigned)closer);
}

static bool too_deep(const Writer *writer, uint32_t depth) {
    return writer->options.max_depth && depth > writer->options.max_depth;
}

/* The operator that a term is written with. Its priority is 0 if there is none. */
static Operator operator_of(const Writer *writer, Term term) {
    if (!is_structure(term) || arity_of(term) > 2 || writer->options.ignore_ops
        || is_numbered_variable(writer, term))
        return (Operator){0};
    Operators operators = find_operators(writer->syntax, name_of(term));
    const Operator *as = operators.as;
    if (arity_of(term) == 1)
        return as[PREFIX].priority ? as[PREFIX] : as[POSTFIX];
    return arity_of(term) == 2 ? as[INFIX] : (Operator){0};
}

static void write_prefix_operation(Writer *writer, Task task, Operator definition) {
    Term name = name_of(task.term), operand = part_of(writer, task.term, 0);
    write_atom(writer, name);
    writer->last_prefix = name;
    if (writer->heap->strict && name == ATOM_MINUS) { /* There, even - 1 is a negative number. */
        Operator inner = operator_of(writer, operand);
        if (is_number(operand) ? !has_minus_sign(operand)
                               : inner.priority && fixity_of(inner.specifier) != PREFIX) {
            open_bracket(writer, '(', ')');
            schedule(writer, WRITE_TERM, operand, task.depth + 1, MAX_PRIORITY);
            return;
        }
    }
    schedule(writer, WRITE_OPERAND, operand, task.depth + 1, (unsigned)right_priority(definition));
}

static void write_operation(Writer *writer, Task task, Operator definition) {
    if (definition.priority > (int)task.detail)
        open_bracket(writer, '(', ')');
    Fixity fixity = fixity_of(definition.specifier);
    if (fixity == PREFIX) {
        write_prefix_operation(writer, task, definition);
        return;
    }
    schedule(writer, fixity == INFIX ? WRITE_INFIX : WRITE_POSTFIX, task.term, task.depth,
             (unsigned)right_priority(definition));
    /* An fy or xfy term on the left would take this operator into its own right operand. */
    Term left = part_of(writer, task.term, 0);
    Operator inner = operator_of(writer, left);
    bool captures = right_priority(inner) == definition.priority;
    schedule(writer, WRITE_OPERAND, left, task.depth + 1,
             captures ? 0 : (unsigned)left_priority(definition));
}

/* An operator that needs a space before it gets one after it too. */
static void write_infix(Writer *writer, Task task) {
    Term name = name_of(task.term);
    if (name == ATOM_COMMA || name == ATOM_BAR) {
        put_separator(writer, name == ATOM_COMMA ? ',' : '|');
    } else {
        size_t start = writer->output->length;
        if (name == ATOM_SLASH && writer->syntax->has_natural_rationals
            && character_class(writer->last) == CLASS_DIGIT) /* 1/2 would be a number. */
            put(writer, ' ');
        write_atom(writer, name);
        if (writer->output->length > start && writer->output->bytes[start] == ' '
            && (!writer->heap->strict || is_alphanumeric(writer->last)))
            put(writer, ' ');
    }
    schedule(writer, WRITE_OPERAND, part_of(writer, task.term, 1), task.depth + 1, task.detail);
}

static void write_arguments(Writer *writer, Task task) {
    if (task.detail == arity_of(task.term)) {
        put(writer, ')');
        return;
    }
    if (task.detail > 0)
        put_separator(writer, ',');
    schedule(writer, WRITE_ARGUMENTS, task.term, task.depth, task.detail + 1u);
    schedule(writer, WRITE_TERM, part_of(writer, task.term, task.detail), task.depth + 1,
             ARGUMENT_PRIORITY);
}

/* Each element of a list counts as one level deeper than the one before it. */
static void write_element(Writer *writer, Term list, uint32_t depth) {
    schedule(writer, WRITE_TAIL, part_of(writer, list, 1), depth, 0);
    schedule(writer, WRITE_TERM, part_of(writer, list, 0), depth, ARGUMENT_PRIORITY);
}

static void write_tail(Writer *writer, Task task) {
    if (is_list_cell(task.term) && !too_deep(writer, task.depth + 1)) {
        put_separator(writer, ',');
        write_element(writer, task.term, task.depth + 1);
    } else if (task.term != ATOM_NIL) {
        put(writer, '|');
        schedule(writer, WRITE_TERM, task.term, task.depth + 1, ARGUMENT_PRIORITY);
    }
}

/* A tag needs brackets where it would read as an operator, with the braces as its operand. */
static void write_dict(Writer *writer, Task task) {
    Term tag = part_of(writer, task.term, 0);
    schedule(writer, WRITE_ENTRIES, task.term, task.depth, 0);
    Operators operators = is_atom(tag) ? find_operators(writer->syntax, tag) : (Operators){0};
    bool follows_prefix = writer->last_prefix && writer->last_prefix != ATOM_COLON;
    if (writer->options.quoted
        && (operators.as[PREFIX].priority || (follows_prefix && is_operator(operators))))
        open_bracket(writer, '(', ')');
    schedule(writer, WRITE_TERM, tag, task.depth, 0);
}

static void write_entries(Writer *writer, Task task) {
    size_t entry = task.detail;
    if (entry == 0)
        put(writer, '{');
    if (entry == dict_size(task.term)) {
        put(writer, '}');
        return;
    }
    if (entry > 0)
        put_separator(writer, ',');
    schedule(writer, WRITE_ENTRIES, task.term, task.depth, task.detail + 1u);
    schedule(writer, WRITE_TERM, part_of(writer, task.term, dict_value_index(entry)),
             task.depth + 1, ARGUMENT_PRIORITY);
    schedule(writer, WRITE_COLON, NO_TERM, 0, 0);
    schedule(writer, WRITE_TERM, part_of(writer, task.term, dict_key_index(entry)), task.depth, 0);
}

/* As in SWI-Prolog, a key of symbols gets a space on both sides of its colon. */
static void write_colon(Writer *writer) {
    bool is_spaced = would_merge(writer, ':');
    put_opener(writer, ':');
    if (is_spaced)
        put(writer, ' ');
    else
        writer->last_prefix = ATOM_COLON; /* For a space before a bracket. */
}

static bool is_word(const Writer *writer, Term atom) {
    const char *cursor = atom_text(writer->heap, atom).bytes;
    return is_alphanumeric(utf8_next(&cursor));
}

/* Any other '.'/2 is written as a plain compound, since Dict.Function would not read back. */
static bool is_functional_notation(const Writer *writer, Term term) {
    if (arity_of(term) != 2 || writer->options.ignore_ops || writer->heap->strict
        || !is_atom_named(writer->heap, name_of(term), "."))
        return false;
    Term dict = part_of(writer, term, 0), function = part_of(writer, term, 1);
    bool is_key = is_variable(function) || (is_atom(function) && is_word(writer, function));
    bool is_call =
        is_structure(function) && !operator_of(writer, function).priority
        && (is_word(writer, name_of(function)) || is_numbered_variable(writer, function));
    return (is_key || is_call)
           && (is_variable(dict) || is_dict(dict) || has_functor(dict, functor_of(term))
               || (is_structure(dict) && is_numbered_variable(writer, dict)));
}

static void write_compound(Writer *writer, Task task) {
    const WriteOptions *options = &writer->options;
    Term term = task.term;
    bool sugared = !(options->ignore_ops && writer->heap->strict);
    Operator definition = operator_of(writer, term);
    if (definition.priority) {
        write_operation(writer, task, definition);
    } else if (is_list_cell(term) && options->dot_lists) {
        put_token(writer, text_from_name("."));
        put(writer, '(');
        schedule(writer, WRITE_ARGUMENTS, term, task.depth, 0);
    } else if (is_list_cell(term) && sugared && !options->no_lists) {
        open_bracket(writer, '[', ']');
        write_element(writer, term, task.depth + 1);
    } else if (functor_of(term) == FUNCTOR(ATOM_CURLY, 1) && sugared && !options->canonical
               && !options->no_braces) {
        open_bracket(writer, '{', '}');
        schedule(writer, WRITE_TERM, part_of(writer, term, 0), task.depth + 1, MAX_PRIORITY);
    } else if (is_functional_notation(writer, term)) {
        schedule(writer, WRITE_TERM, part_of(writer, term, 1), task.depth + 1, 0);
        schedule(writer, WRITE_CHARACTER, NO_TERM, 0, '.');
        schedule(writer, WRITE_TERM, part_of(writer, term, 0), task.depth + 1, 0);
    } else if (is_dict(term)) {
        write_dict(writer, task);
    } else if (is_numbered_variable(writer, term)) {
        write_numbered_variable(writer, argument_of(term, 0));
    } else {
        write_atom(writer, name_of(term));
        put(writer, '(');
        schedule(writer, WRITE_ARGUMENTS, term, task.depth, 0);
    }
}

static void write_term(Writer *writer, Task task) {
    Term term = task.term;
    if (too_deep(writer, task.depth)) {
        put_token(writer, text_from_name("..."));
    } else if (is_atom(term)) {
        if (task.kind == WRITE_OPERAND && is_operator(find_operators(writer->syntax, term)))
            open_bracket(writer, '(', ')');
        write_atom(writer, term);
    } else if (is_compound(term)) {
        write_compound(writer, task);
    } else if (is_variable(term)) {
        write_variable(writer, term);
    } else if (is_number(term)) {
        write_number(writer, term);
    } else if (writer->options.quoted) {
        put_quoted(writer, string_text(term), writer->options.back_quoted_strings ? '`' : '"');
    } else {
        put_token(writer, string_text(term));
    }
}

static void perform(Writer *writer, Task task) {
    switch ((TaskKind)task.kind) {
    case WRITE_TERM:
    case WRITE_OPERAND: write_term(writer, task); break;
    case WRITE_ARGUMENTS: write_arguments(writer, task); break;
    case WRITE_ENTRIES: write_entries(writer, task); break;
    case WRITE_COLON: write_colon(writer); break;
    case WRITE_TAIL: write_tail(writer, task); break;
    case WRITE_INFIX: write_infix(writer, task); break;
    case WRITE_POSTFIX: write_atom(writer, name_of(task.term)); break;
    case WRITE_CHARACTER: put(writer, (char)task.detail); break;
    }
}

/* Preparation. */

static Term label_cycles(Writer *writer, Term term) {
    Heap *heap = writer->heap;
    Term equations = find_cycles(heap, term);
    int64_t number = 0;
    for (Term rest = equations; rest != ATOM_NIL; rest = tail_of(rest)) {
        Term label = writer->options.numbervars && !heap->strict
                         ? BUILD(heap, "$VAR", make_small_integer(--number))
                         : make_variable(heap);
        *pair_table_insert(&writer->labels, argument_of(head_of(rest), 0), 0) = label;
    }
    return BUILD(heap, "@", term, equations);
}

static void adopt_names(Writer *writer, Term names) {
    for (; is_list_cell(names); names = tail_of(names)) {
        Term variable = argument_of(head_of(names), 1);
        if (is_variable(variable) && !pair_table_find(&writer->names, variable, 0))
            *pair_table_insert(&writer->names, variable, 0) = argument_of(head_of(names), 0);
    }
}

/* A variable that is written once is _, and the others are A, B and so on. */
static void invent_names(Writer *writer, Term root) {
    Heap *heap = writer->heap;
    Term underscore = atom_named(heap, "_");
    ARRAY(Term) variables = {0};
    size_t base = heap->work.count;
    size_t steps = 0;
    for (work_push(heap, root); heap->work.count > base;) {
        Term term = work_pop(heap);
        heed_now_and_then(&heap->memory, ++steps);
        for (size_t index = is_compound(term) ? arity_of(term) : 0; index > 0; index--)
            work_push(heap, part_of(writer, term, index - 1));
        Term *name = is_variable(term) ? pair_table_insert(&writer->names, term, 0) : NULL;
        if (name && *name == NO_TERM)
            ARRAY_PUSH(&heap->memory, variables, term);
        if (name)
            *name = *name == NO_TERM ? underscore : ATOM_EMPTY;
    }
    int64_t count = 0;
    for (size_t index = 0; index < variables.count; index++) {
        ShortName made;
        Term *name = pair_table_find(&writer->names, variables.items[index], 0);
        if (*name != underscore)
            *name = make_atom(heap, numbered_name(&made, count++));
    }
}

static bool pass_on(Buffer *output, Stream *stream) {
    bool written = stream_write(stream, buffer_text(output));
    output->length = 0;
    return written;
}

static bool write_whole(Syntax *syntax, Buffer *output, Stream *stream, Term term,
                        WriteOptions options) {
    Heap *heap = syntax->heap;
    Writer writer = {.syntax = syntax,
                     .heap = heap,
                     .output = output,
                     .options = options,
                     .names = {.memory = &heap->memory},
                     .labels = {.memory = &heap->memory}};
    if (options.partial && stream) /* A byte beyond ASCII is most likely the end of a letter. */
        writer.last = stream->last_byte < 0x80 ? stream->last_byte : 'a';
    term = dereference(term);
    if (is_compound(term) && !options.max_depth && !term_is_acyclic(heap, term))
        term = label_cycles(&writer, term);
    if (options.variable_names)
        adopt_names(&writer, dereference(options.variable_names));
    else if (options.canonical && !heap->strict)
        invent_names(&writer, term);
    unsigned priority = (unsigned)(MAX_PRIORITY - options.priority_below_max);
    write_term(&writer, (Task){term, 1, priority, WRITE_TERM});
    for (size_t steps = 1; writer.tasks.count > 0; steps++) {
        /* A shared term can be exponential when written. */
        heed_now_and_then(&heap->memory, steps);
        perform(&writer, writer.tasks.items[--writer.tasks.count]);
        if (stream && output->length >= PIECE_SIZE && !pass_on(output, stream))
            return false;
    }
    if (options.fullstop)
        put_token(&writer, text_from_name("."));
    if (options.fullstop || options.newline)
        put(&writer, options.newline ? '\n' : ' ');
    return !stream || pass_on(output, stream);
}

void write_to_buffer(Syntax *syntax, Buffer *buffer, Term term, WriteOptions options) {
    write_whole(syntax, buffer, NULL, term, options);
}

bool write_to_stream(Syntax *syntax, Stream *stream, Term term, WriteOptions options) {
    Buffer output = {.memory = &syntax->heap->memory};
    return write_whole(syntax, &output, stream, term, options);
}
