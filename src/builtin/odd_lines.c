/* odd_lines.c: a quick look for lines that may have been pasted along with a program.
 *
 * Every file that is loaded passes through here, so this only finds lines that start oddly, outside
 * comments and quotes. prelude/messages/pasted_text.pl decides what they are.
 */
#include "builtin/builtin.h"
#include "builtin/text.h"

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
static bool is_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

static bool starts_with(const char *cursor, const char *end, const char *word) {
    return (size_t)(end - cursor) >= strlen(word) && memcmp(cursor, word, strlen(word)) == 0;
}

/* A prompt, a Markdown fence, a colour code, or a number that does not start a row of data. */
static bool starts_oddly(const char *cursor, const char *end) {
    /* The last two are the bytes of a no-break space. */
    while (cursor < end && *cursor && strchr(" \t\xC2\xA0", *cursor))
        cursor++;
    if (cursor < end && is_digit(*cursor)) {
        while (cursor < end && is_digit(*cursor))
            cursor++;
        return !starts_with(cursor, end, ",");
    }
    return starts_with(cursor, end, "?-") || starts_with(cursor, end, "| ?-")
           || starts_with(cursor, end, "```") || starts_with(cursor, end, "~~~")
           || starts_with(cursor, end, "\033[");
}

/* `open` is the quote that is open, '*' in a block comment, or 0. Returns it for the next line. */
static char follow_line(const char *line, const char *end, char open) {
    for (const char *cursor = line; cursor < end; cursor++) {
        char byte = *cursor;
        if (open == '*') {
            if (starts_with(cursor, end, "*/"))
                open = 0, cursor++;
        } else if (open) {
            if (byte == open)
                open = 0;
            else if (byte == '\\') /* An escape such as \x41\ has a second backslash. */
                cursor += cursor + 1 < end && (cursor == line || !is_digit(cursor[-1]));
        } else if (byte == '%') {
            break;
        } else if (byte == '/' && starts_with(cursor, end, "/*")) {
            open = *++cursor;
        } else if (byte == '\'' && cursor > line && is_digit(cursor[-1])) { /* As in 0'a. */
            if (end - cursor > 2)
                cursor += cursor[1] == '\\' || starts_with(cursor, end, "'''") ? 2 : 1;
        } else if (byte == '"' || (byte == '\'' && (cursor == line || !is_letter(cursor[-1])))) {
            open = byte; /* But not the apostrophe of "Here's the code". */
        } else if (byte == '`') {
            if (starts_with(cursor, end, "```")) /* A fence of Markdown. */
                break;
            open = byte;
        }
    }
    return open;
}

static const char *line_end(const char *line, const char *end) {
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    return newline ? newline : end;
}

static bool builtin_odd_lines(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text text;
    if (!expect_text(heap, arguments[0], TEXT_ANY, &text))
        return false;
    Term numbers = ATOM_NIL, *tail = &numbers;
    const char *end = text.bytes + text.length, *followed = text.bytes;
    char open = 0;
    int64_t number = 1;
    for (const char *line = text.bytes, *stop; line < end; line = stop + (stop < end), number++) {
        stop = line_end(line, end);
        if (is_letter(*line) || !starts_oddly(line, stop))
            continue;
        for (; followed < line; followed = line_end(followed, end) + 1)
            open = follow_line(followed, line_end(followed, end), open);
        if (!open) {
            *tail = make_list_cell(heap, make_small_integer(number), ATOM_NIL);
            tail = &arguments_of(*tail)[1];
        }
    }
    return unify(heap, arguments[1], numbers);
}

const Builtin odd_line_builtins[] = {
    {"$odd_lines", 2, builtin_odd_lines, DETERMINISTIC, "+Text, -Numbers",
     "These lines start as pasted text might."},
    {0},
};
