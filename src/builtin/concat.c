/* concat.c: joining texts, and splitting one into pieces. */
#include "builtin/builtin.h"
#include "builtin/text.h"

static Term make_piece(Heap *heap, Text text, size_t start, size_t end, TextKind kind) {
    return make_text(heap, text_between(text, start, end), kind);
}

/* The state is the three arguments, the kind of text to make, and the offset to split at. */
static bool enumerate_splits(Machine *machine, const Term *state) {
    Heap *heap = &machine->heap;
    Term front = state[0], back = state[1];
    TextKind kind = (TextKind)small_integer_value(state[3]);
    size_t offset = (size_t)small_integer_value(state[4]);
    Text whole;
    get_text(heap, state[2], TEXT_ATOMIC, &whole);
    if (offset < whole.length) {
        Term next = make_small_integer((int64_t)text_step(whole, offset));
        Term remaining[] = {front, back, state[2], state[3], next};
        push_alternative(machine, enumerate_splits, remaining, COUNT_OF(remaining));
    }
    return unify(heap, front, make_piece(heap, whole, 0, offset, kind))
           && unify(heap, back, make_piece(heap, whole, offset, whole.length, kind));
}

static bool concatenate(Machine *machine, const Term *arguments, TextKind kind) {
    Heap *heap = &machine->heap;
    unsigned kinds = heap->strict && kind == TEXT_ATOM ? TEXT_ATOM : TEXT_ATOMIC;
    Text texts[3] = {{0}};
    for (size_t index = 0; index < COUNT_OF(texts); index++)
        if (!is_variable(arguments[index])
            && !expect_text(heap, arguments[index], kinds, &texts[index]))
            return false;
    Text front = texts[0], back = texts[1], whole = texts[2];
    if (front.bytes && back.bytes) {
        size_t length = front.length + back.length;
        char *bytes = scratch_allocate(&heap->memory, length + 1, 1);
        memcpy(bytes, front.bytes, front.length);
        memcpy(bytes + front.length, back.bytes, back.length + 1);
        Text joined = {bytes, length, front.character_count + back.character_count};
        return unify_text(heap, arguments[2], joined, kind);
    }
    if (!whole.bytes)
        return raise_instantiation_error(heap);
    if (front.length > whole.length || back.length > whole.length)
        return false;
    if (front.bytes)
        return memcmp(whole.bytes, front.bytes, front.length) == 0
               && unify(heap, arguments[1],
                        make_piece(heap, whole, front.length, whole.length, kind));
    size_t split = whole.length - back.length;
    if (back.bytes)
        return memcmp(whole.bytes + split, back.bytes, back.length) == 0
               && unify(heap, arguments[0], make_piece(heap, whole, 0, split, kind));
    Term state[] = {arguments[0], arguments[1], arguments[2], make_small_integer(kind),
                    make_small_integer(0)};
    return enumerate_splits(machine, state);
}

static bool builtin_atom_concat(Machine *machine, const Term *arguments) {
    return concatenate(machine, arguments, TEXT_ATOM);
}

static bool builtin_string_concat(Machine *machine, const Term *arguments) {
    return concatenate(machine, arguments, TEXT_STRING);
}

/* Lists of pieces. */

static bool expect_piece(Heap *heap, Term term, Text *text) {
    return expect_text_as(heap, term, TEXT_ATOMIC, "text", text);
}

static bool join_list(Heap *heap, Term list, Text separator, Term result, TextKind kind) {
    size_t count;
    if (!expect_list(heap, list, &count))
        return false;
    Buffer joined = {.memory = &heap->memory};
    for (size_t index = 0; index < count; index++, list = tail_of(list)) {
        Text piece;
        if (!expect_piece(heap, head_of(list), &piece))
            return false;
        if (index > 0)
            buffer_add_text(&joined, separator);
        buffer_add_text(&joined, piece);
    }
    return unify(heap, result, make_text(heap, buffer_text(&joined), kind));
}

static bool split_at_separator(Heap *heap, Term list, Text separator, Term whole) {
    Text text;
    if (!expect_text(heap, whole, TEXT_ATOMIC, &text))
        return false;
    if (separator.length == 0)
        return raise_domain_error(heap, "non_empty_atom", ATOM_EMPTY);
    ARRAY(Term) pieces = {0};
    for (size_t start = 0; start <= text.length;) {
        size_t found = text_search(text, start, separator);
        size_t end = found == NOT_FOUND ? text.length : found;
        ARRAY_PUSH(&heap->memory, pieces, make_piece(heap, text, start, end, TEXT_ATOM));
        start = end + separator.length;
    }
    return unify(heap, list, make_list(heap, pieces.items, pieces.count, ATOM_NIL));
}

static bool builtin_atomic_list_concat(Machine *machine, const Term *arguments) {
    return join_list(&machine->heap, arguments[0], text_from_name(""), arguments[1], TEXT_ATOM);
}

static bool builtin_atomic_list_concat_with_separator(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text separator;
    if (!expect_piece(heap, arguments[1], &separator))
        return false;
    if (join_list(heap, arguments[0], separator, arguments[2], TEXT_ATOM))
        return true;
    if (!is_atom_named(heap, heap->error, "instantiation_error"))
        return false;
    clear_error(heap);
    return split_at_separator(heap, arguments[0], separator, arguments[2]);
}

static bool builtin_atomics_to_string(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text separator;
    return expect_piece(heap, arguments[1], &separator)
           && join_list(heap, arguments[0], separator, arguments[2], TEXT_STRING);
}

/* split_string/4. */

/* Most sets are a few ASCII characters, and for those a table answers. */
typedef struct {
    Text text;
    bool has_ascii[0x80];
} CharacterSet;

static void fill_set(CharacterSet *set, Text text) {
    *set = (CharacterSet){.text = text};
    for (size_t index = 0; index < text.length; index++)
        if ((unsigned char)text.bytes[index] < 0x80)
            set->has_ascii[(unsigned char)text.bytes[index]] = true;
}

static inline bool is_among(const CharacterSet *set, Text text, size_t offset) {
    const char *cursor = text.bytes + offset;
    int32_t character = utf8_next(&cursor);
    return character < 0x80 ? set->has_ascii[character] : text_contains(set->text, character);
}

/* The offset of the first character from `start` that is, or is not, among the set. */
static size_t scan_to(Text text, size_t start, size_t end, const CharacterSet *set, bool among) {
    while (start < end && is_among(set, text, start) != among)
        start = text_step(text, start);
    return start;
}

static size_t trim_end(Text text, size_t start, size_t end, const CharacterSet *padding) {
    for (size_t offset = end; offset-- > start;)
        if (!is_continuation_byte(text.bytes[offset])) {
            if (!is_among(padding, text, offset))
                break;
            end = offset;
        }
    return end;
}

/* Padding goes first, so a run of separators that are also padding counts as one. */
static bool builtin_split_string(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    unsigned kinds = TEXT_ATOM | TEXT_STRING | TEXT_LIST;
    Text text, separator_text, padding_text;
    if (!expect_text(heap, arguments[0], kinds, &text)
        || !expect_text(heap, arguments[1], kinds, &separator_text)
        || !expect_text(heap, arguments[2], kinds, &padding_text))
        return false;
    CharacterSet separators, padding;
    fill_set(&separators, separator_text);
    fill_set(&padding, padding_text);
    size_t limit = trim_end(text, 0, text.length, &padding);
    ARRAY(Term) pieces = {0};
    for (size_t start = 0, end;; start = text_step(text, end)) {
        start = scan_to(text, start, limit, &padding, false);
        end = scan_to(text, start, limit, &separators, true);
        size_t trimmed = trim_end(text, start, end, &padding);
        ARRAY_PUSH(&heap->memory, pieces, make_piece(heap, text, start, trimmed, TEXT_STRING));
        if (end == limit)
            return unify(heap, arguments[3], make_list(heap, pieces.items, pieces.count, ATOM_NIL));
    }
}

const Builtin concat_builtins[] = {
    {"atom_concat", 3, builtin_atom_concat, NONDETERMINISTIC, "?Front, ?Back, ?Whole",
     "The atom Whole is Front followed by Back."},
    {"string_concat", 3, builtin_string_concat, NONDETERMINISTIC, "?Front, ?Back, ?Whole",
     "The string Whole is Front followed by Back."},
    {"atomic_list_concat", 2, builtin_atomic_list_concat, PURE, "+List, ?Atom",
     "Atom joins the atoms, numbers and strings of List."},
    {"atomic_list_concat", 3, builtin_atomic_list_concat_with_separator, PURE,
     "?List, +Separator, ?Atom", "Joins List with Separator, or splits Atom."},
    {"atomics_to_string", 3, builtin_atomics_to_string, PURE, "+List, +Separator, ?String",
     "String joins List with Separator."},
    {"split_string", 4, builtin_split_string, PURE, "+String, +Separators, +Padding, -Pieces",
     "Splits String at each of the characters in Separators, and strips those in Padding from both "
     "ends of each piece."},
    {0},
};
