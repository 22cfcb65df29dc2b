/* subtext.c: sub_atom/5, sub_string/5 and string_code/3.
 *
 * A window slides over the text. It knows its place both in characters and in bytes, so that the
 * next answer takes one step however far into the text it is.
 */
#include "builtin/builtin.h"
#include "builtin/text.h"

/* The arguments, and then what a choice point keeps beside them. */
enum {
    WHOLE,
    BEFORE,
    LENGTH,
    AFTER,
    PART,
    KIND,
    AT_BEFORE,
    AT_LENGTH,
    AT_START,
    AT_END,
    STATE_SIZE
};

typedef struct {
    size_t before, length; /* In characters. */
    size_t start, end;     /* In bytes. */
} Window;

static Term make_size(size_t size) { return make_small_integer((int64_t)size); }
static size_t size_of(Term size) { return (size_t)small_integer_value(size); }

static void push_window(Machine *machine, BuiltinFunction *retry, const Term *state,
                        Window window) {
    Term remaining[STATE_SIZE] = {[AT_BEFORE] = make_size(window.before),
                                  [AT_LENGTH] = make_size(window.length),
                                  [AT_START] = make_size(window.start),
                                  [AT_END] = make_size(window.end)};
    memcpy(remaining, state, AT_BEFORE * sizeof *state);
    push_alternative(machine, retry, remaining, STATE_SIZE);
}

static Window saved_window(const Term *state) {
    return (Window){size_of(state[AT_BEFORE]), size_of(state[AT_LENGTH]), size_of(state[AT_START]),
                    size_of(state[AT_END])};
}

/* For an argument that has been checked. */
static Text text_of(Heap *heap, Term term) {
    Text text;
    get_text(heap, term, TEXT_ATOMIC, &text);
    return text;
}

static bool unify_place(Heap *heap, const Term *state, Text text, size_t before, size_t length) {
    Term after = make_size(text.character_count - before - length);
    Term wanted_length = state[LENGTH], wanted_after = state[AFTER];
    return unify(heap, state[BEFORE], make_size(before))
           && unify(heap, wanted_length, make_size(length)) && unify(heap, wanted_after, after);
}

/* Moves to the next window that the unbound arguments allow, if there is one. */
static bool slide(const Term *state, Text text, Window *window) {
    bool any_before = is_variable(state[BEFORE]), any_length = is_variable(state[LENGTH]),
         any_after = is_variable(state[AFTER]);
    if (any_before + any_length + any_after < 2)
        return false;
    if (any_length && any_after && window->end < text.length) {
        window->length++;
        window->end = text_step(text, window->end);
        return true;
    }
    if (!any_before || window->start == (any_after ? text.length : window->end)
        || (!any_length && window->end == text.length))
        return false;
    window->before++;
    window->start = text_step(text, window->start);
    if (!any_length)
        window->end = text_step(text, window->end);
    else if (!any_after)
        window->length--;
    else
        *window = (Window){window->before, 0, window->start, window->start};
    return true;
}

static BuiltinFunction next_window, next_occurrence;

static bool answer_window(Machine *machine, const Term *state, Text text, Window window) {
    Heap *heap = &machine->heap;
    Window next = window;
    if (is_variable(state[PART]) && slide(state, text, &next))
        push_window(machine, next_window, state, next);
    Text part = {text.bytes + window.start, window.end - window.start, window.length};
    return unify_place(heap, state, text, window.before, window.length)
           && unify_text(heap, dereference(state[PART]), part, (TextKind)size_of(state[KIND]));
}

static bool next_window(Machine *machine, const Term *state) {
    return answer_window(machine, state, text_of(&machine->heap, state[WHOLE]),
                         saved_window(state));
}

static bool find_occurrence(Machine *machine, const Term *state, Window from) {
    Heap *heap = &machine->heap;
    Text text = text_of(heap, state[WHOLE]), part = text_of(heap, state[PART]);
    size_t start = text_search(text, from.start, part);
    if (start == NOT_FOUND)
        return false;
    size_t before = from.before + text_between(text, from.start, start).character_count;
    if (start + part.length < text.length)
        push_window(machine, next_occurrence, state,
                    (Window){.before = before + 1, .start = text_step(text, start)});
    return unify_place(heap, state, text, before, part.character_count);
}

static bool next_occurrence(Machine *machine, const Term *state) {
    return find_occurrence(machine, state, saved_window(state));
}

static bool find_subtext(Machine *machine, const Term *arguments, TextKind kind) {
    Heap *heap = &machine->heap;
    const char *type = kind == TEXT_ATOM ? "atom" : "string";
    unsigned kinds = heap->strict && kind == TEXT_ATOM ? TEXT_ATOM : TEXT_ATOMIC;
    Term state[AT_BEFORE] = {[KIND] = make_size(kind)};
    memcpy(state, arguments, KIND * sizeof *state);
    Text text, part = {0};
    size_t before = 0, length = 0, after = 0;
    if (!expect_text_as(heap, state[WHOLE], kinds, type, &text)
        || (!is_variable(state[PART]) && !expect_text_as(heap, state[PART], kinds, type, &part))
        || !expect_size_or_variable(heap, state[BEFORE], &before)
        || !expect_size_or_variable(heap, state[LENGTH], &length)
        || !expect_size_or_variable(heap, state[AFTER], &after))
        return false;
    if (part.bytes && is_variable(state[BEFORE]) && is_variable(state[AFTER]))
        return (is_variable(state[LENGTH]) || length == part.character_count)
               && find_occurrence(machine, state, (Window){0});
    bool known_length = part.bytes || !is_variable(state[LENGTH]);
    size_t count = text.character_count;
    length = part.bytes ? part.character_count : length;
    if (before > count || length > count - before || after > count - before - length)
        return false;
    if (!is_variable(state[AFTER]) && !known_length)
        length = count - before - after;
    else if (!is_variable(state[AFTER]) && is_variable(state[BEFORE]))
        before = count - length - after;
    size_t start = text_offset(heap, state[WHOLE], text, before),
           end = text_offset(heap, state[WHOLE], text, before + length);
    return answer_window(machine, state, text, (Window){before, length, start, end});
}

static bool builtin_sub_atom(Machine *machine, const Term *arguments) {
    return find_subtext(machine, arguments, TEXT_ATOM);
}

static bool builtin_sub_string(Machine *machine, const Term *arguments) {
    return find_subtext(machine, arguments, TEXT_STRING);
}

static bool unify_code_at(Heap *heap, const Term *arguments, Text text, size_t index) {
    const char *cursor = text.bytes + text_offset(heap, arguments[1], text, index - 1);
    return unify(heap, arguments[2], make_small_integer(utf8_next(&cursor)));
}

static bool builtin_string_code(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text text;
    size_t index;
    if (!expect_text(heap, arguments[1], TEXT_ATOM | TEXT_STRING | TEXT_LIST, &text))
        return false;
    if (is_variable(arguments[0])) {
        schedule_goal(heap, MAKE_UPCALL(heap, EACH_CODE, arguments[0], arguments[1], arguments[2]));
        return true;
    }
    if (!expect_size(heap, arguments[0], &index) || index < 1 || index > text.character_count)
        return false;
    return unify_code_at(heap, arguments, text, index);
}

static bool builtin_get_string_code(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term index = arguments[0];
    Text text;
    if (!expect_integer(heap, index)
        || !expect_text(heap, arguments[1], TEXT_ATOM | TEXT_STRING | TEXT_LIST, &text))
        return false;
    int64_t position = is_small_integer(index) ? small_integer_value(index) : 0;
    int64_t length = (int64_t)text.character_count;
    if (position >= 1 && position <= length)
        return unify_code_at(heap, arguments, text, (size_t)position);
    Term range = BUILD(heap, "range", make_small_integer(1), make_small_integer(length));
    return raise_error(heap, BUILD(heap, "domain_error", range, index));
}

const Builtin subtext_builtins[] = {
    {"sub_atom", 5, builtin_sub_atom, NONDETERMINISTIC, "+Atom, ?Before, ?Length, ?After, ?Part",
     "Part is Length characters of Atom, with Before more to its left and After to its right."},
    {"sub_string", 5, builtin_sub_string, NONDETERMINISTIC,
     "+String, ?Before, ?Length, ?After, ?Part", "As sub_atom/5, with a string Part."},
    {"string_code", 3, builtin_string_code, NONDETERMINISTIC, "?Index, +String, ?Code",
     "Code is the character of String at Index, from 1."},
    {"get_string_code", 3, builtin_get_string_code, PURE, "+Index, +String, -Code",
     "As string_code/3, but it is an error if String has no character at Index."},
    {0},
};
