/* text.c: text terms to Text and back, and finding one's way in UTF-8. */
#include "builtin/text.h"
#include "number/number_text.h"
#include "term/errors.h"
#include "term/unify.h"

/* The first known element decides whether a list holds codes or characters. */
static NOT_INLINED TextKind kind_of_list(const Heap *heap, Term list, unsigned kinds) {
    if ((kinds & TEXT_LIST) != TEXT_LIST)
        return (TextKind)(kinds & TEXT_LIST);
    if (is_variable(head_of(list))) {
        size_t count;
        skip_list(list, &count);
        for (; count > 1 && is_variable(head_of(list)); count--)
            list = tail_of(list);
    }
    return character_of(heap, head_of(list)) >= 0 ? TEXT_CHARS : TEXT_CODES;
}

/* The code that an element of such a list stands for, or -1. */
static int32_t code_of_element(const Heap *heap, Term element, TextKind kind) {
    if (kind == TEXT_CHARS)
        return character_of(heap, element);
    return is_character_code(element) ? (int32_t)small_integer_value(element) : -1;
}

static NOT_INLINED bool get_list_text(Heap *heap, Term list, TextKind kind, Text *text) {
    size_t count, length = 0;
    if (skip_list(list, &count) != ATOM_NIL)
        return false;
    char *bytes = scratch_allocate(&heap->memory, count + 1, MAX_UTF8_LENGTH);
    for (; list != ATOM_NIL; list = tail_of(list)) {
        int32_t code = code_of_element(heap, head_of(list), kind);
        if (code < 0)
            return false;
        if (code < 0x80)
            bytes[length++] = (char)code;
        else
            length += utf8_encode(code, bytes + length);
    }
    bytes[length] = '\0';
    *text = (Text){bytes, length, count};
    return true;
}

static NOT_INLINED Text number_text(Heap *heap, Term number) {
    Buffer buffer = {.memory = &heap->memory};
    buffer_add_number(&buffer, heap, number);
    *buffer_extend(&buffer, 0) = '\0';
    return (Text){buffer.bytes, buffer.length, buffer.length}; /* It is all ASCII. */
}

bool get_text(Heap *heap, Term term, unsigned kinds, Text *text) {
    bool is_nil_an_atom = heap->strict && (kinds & TEXT_ATOM);
    if (is_nil_an_atom) /* The standard has no strings, but the library makes them in any mode. */
        kinds |= TEXT_STRING;
    if (term == ATOM_NIL && !is_nil_an_atom) {
        *text = (Text){"", 0, 0};
        return kinds & TEXT_LIST;
    }
    if (is_atom(term) && (kinds & TEXT_ATOM))
        *text = atom_text(heap, term);
    else if (is_string(term) && (kinds & TEXT_STRING))
        *text = string_text(term);
    else if (is_number(term) && (kinds & TEXT_NUMBER))
        *text = number_text(heap, term);
    else
        return is_list_cell(term) && (kinds & TEXT_LIST)
               && get_list_text(heap, term, kind_of_list(heap, term, kinds), text);
    return true;
}

bool expect_character_code(Heap *heap, Term term) {
    if (is_character_code(term))
        return true;
    if (heap->strict)
        return expect_integer(heap, term) && raise_representation_error(heap, "character_code");
    return raise_wrong_type(heap, "character_code", term);
}

/* Blames the first wrong element, then the end of the list, and only then an unbound element. */
static bool raise_list_error(Heap *heap, Term list, TextKind kind, const char *type) {
    size_t count;
    Term end = skip_list(list, &count), rest = list;
    for (; count > 0; count--, rest = tail_of(rest)) {
        Term element = head_of(rest);
        if (!is_variable(element) && code_of_element(heap, element, kind) < 0)
            return kind == TEXT_CHARS ? raise_type_error(heap, "character", element)
                                      : expect_character_code(heap, element);
    }
    if (end == ATOM_NIL || is_variable(end))
        return raise_instantiation_error(heap);
    return raise_type_error(heap, type, list);
}

bool expect_text_as(Heap *heap, Term term, unsigned kinds, const char *type, Text *text) {
    if (get_text(heap, term, kinds, text))
        return true;
    if (is_list_cell(term) && (kinds & TEXT_LIST))
        return raise_list_error(heap, term, kind_of_list(heap, term, kinds), type);
    return raise_wrong_type(heap, type, term);
}

static const char *type_of_kinds(unsigned kinds) {
    if (kinds & TEXT_LIST)
        return kinds & TEXT_ATOM ? "text" : "list";
    return kinds == TEXT_ATOMIC ? "atomic" : kinds & TEXT_ATOM ? "atom" : "string";
}

bool expect_text(Heap *heap, Term term, unsigned kinds, Text *text) {
    return expect_text_as(heap, term, kinds, type_of_kinds(kinds), text);
}

Term make_text(Heap *heap, Text text, TextKind kind) {
    if (kind == TEXT_ATOM)
        return make_atom(heap, text);
    return kind == TEXT_STRING ? make_string(heap, text)
                               : make_text_list(heap, text, kind == TEXT_CHARS, ATOM_NIL);
}

bool unify_text(Heap *heap, Term term, Text text, TextKind kind) {
    Text given;
    if (!is_variable(term) && get_text(heap, term, TEXT_ANY, &given))
        return is_same_text(given, text);
    return unify(heap, term, make_text(heap, text, kind));
}

size_t text_offset(const Heap *heap, Term source, Text text, size_t index) {
    if (text.length == text.character_count)
        return index;
    if (index == text.character_count)
        return text.length;
    bool is_stored =
        is_string(source) || (is_atom(source) && !heap->atoms.entries[atom_index(source)].borrowed);
    return is_stored ? stored_text_offset(text, index) : utf8_skip(text.bytes, index);
}

Text text_between(Text text, size_t start, size_t end) {
    if (text.length == text.character_count)
        return (Text){text.bytes + start, end - start, end - start};
    return text_from_bytes(text.bytes + start, end - start);
}

/* A match of whole UTF-8 characters cannot start inside one, so the search can go by bytes. */
size_t text_search(Text text, size_t start, Text part) {
    for (; start + part.length <= text.length; start++) {
        if (part.length == 0)
            return start;
        size_t last = part.length - 1;
        const char *found =
            memchr(text.bytes + start + last, part.bytes[last], text.length - start - last);
        if (!found)
            break;
        start = (size_t)(found - text.bytes) - last;
        if (memcmp(text.bytes + start, part.bytes, last) == 0)
            return start;
    }
    return NOT_FOUND;
}
