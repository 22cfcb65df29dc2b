/* conversions.c: between atoms, strings, numbers and lists of characters.
 *
 * As in SWI-Prolog, an input may be any kind of text that makes sense, and an output that is
 * given is compared as text. Strict ISO mode takes only the kinds that the standard names.
 */
#include "builtin/builtin.h"
#include "builtin/text.h"
#include "syntax/reader.h"

static bool expect_atom_text(Heap *heap, Term term, Text *text) {
    return expect_text_as(heap, term, heap->strict ? TEXT_ATOM : TEXT_ATOMIC, "atom", text);
}

static bool expect_number_text(Heap *heap, Term term, Text *text) {
    return expect_text_as(heap, term, TEXT_NUMBER, "number", text);
}

static bool unify_length(Heap *heap, Term length, Text text) {
    size_t given;
    if (!is_variable(length)
        && !(heap->strict ? expect_size(heap, length, &given) : expect_integer(heap, length)))
        return false;
    return unify_immediate(heap, length, make_small_integer((int64_t)text.character_count));
}

static bool builtin_atom_length(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text text;
    return expect_text(heap, arguments[0], heap->strict ? TEXT_ATOM : TEXT_ANY, &text)
           && unify_length(heap, arguments[1], text);
}

static bool builtin_string_length(Machine *machine, const Term *arguments) {
    Text text;
    return expect_text(&machine->heap, arguments[0], TEXT_ANY, &text)
           && unify_length(&machine->heap, arguments[1], text);
}

static bool builtin_char_code(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term character = arguments[0], code = arguments[1];
    int32_t known = character_of(heap, character);
    if (known < 0 && !is_variable(character))
        return raise_type_error(heap, "character", character);
    if (known >= 0 && is_variable(code))
        return unify_immediate(heap, code, make_small_integer(known));
    return expect_integer(heap, code) && expect_character_code(heap, code)
           && unify(heap, character, make_character(heap, (int32_t)small_integer_value(code)));
}

/* Atoms and numbers, and their spellings. */

/* Whether a variable comes before anything that is wrong with the list. */
static bool is_open_spelling(Heap *heap, Term list) {
    size_t count;
    Term end = skip_list(list, &count);
    bool has_chars = count > 0 && character_of(heap, head_of(list)) >= 0;
    for (; count > 0; count--, list = tail_of(list)) {
        Term element = head_of(list);
        if (has_chars ? character_of(heap, element) < 0 : !is_character_code(element))
            return is_variable(element);
    }
    return is_variable(end);
}

/* Reads the list in atom_codes(Term, List) and the like. When Term is bound the list may be
 * incomplete, and then the text's bytes are NULL. The standard checks all the known elements of
 * such a list, and SWI-Prolog only those before the first variable. */
static bool expect_spelling(Heap *heap, const Term *arguments, TextKind kind, Text *text) {
    bool is_output = !is_variable(arguments[0]), is_strict = heap->strict && kind != TEXT_STRING;
    if (!(is_output
          && (is_strict ? is_variable(arguments[1]) : is_open_spelling(heap, arguments[1])))) {
        if (expect_text(heap, arguments[1], is_strict ? (unsigned)kind : TEXT_LIST | TEXT_STRING,
                        text))
            return true;
        if (!is_output || !is_atom_named(heap, heap->error, "instantiation_error"))
            return false;
        clear_error(heap);
    }
    text->bytes = NULL;
    return true;
}

static bool spell_atom(Heap *heap, const Term *arguments, TextKind kind) {
    Term atom = arguments[0];
    Text text, spelling;
    if (is_variable(atom))
        return expect_spelling(heap, arguments, kind, &spelling)
               && unify(heap, atom, make_atom(heap, spelling));
    if (!expect_atom_text(heap, atom, &text) || !expect_spelling(heap, arguments, kind, &spelling))
        return false;
    return spelling.bytes ? is_same_text(text, spelling)
                          : unify(heap, arguments[1], make_text(heap, text, kind));
}

static bool builtin_atom_codes(Machine *machine, const Term *arguments) {
    return spell_atom(&machine->heap, arguments, TEXT_CODES);
}

static bool builtin_atom_chars(Machine *machine, const Term *arguments) {
    return spell_atom(&machine->heap, arguments, TEXT_CHARS);
}

/* As parse_number, but with no layout before the number. */
static Term parse_bare_number(Machine *machine, Text text) {
    char first = text.bytes[0];
    bool plausible = (first >= '0' && first <= '9') || first == '-' || first == '+';
    return plausible ? parse_number(&machine->syntaxes.user, text) : NO_TERM;
}

static bool spell_number(Machine *machine, const Term *arguments, TextKind kind) {
    Heap *heap = &machine->heap;
    Term number = arguments[0];
    Text text;
    if (!is_variable(number) && !is_number(number))
        return raise_type_error(heap, "number", number);
    if (!expect_spelling(heap, arguments, kind, &text))
        return false;
    if (!text.bytes)
        return expect_number_text(heap, number, &text)
               && unify(heap, arguments[1], make_text(heap, text, kind));
    Term value = kind == TEXT_STRING ? parse_bare_number(machine, text)
                                     : parse_number(&machine->syntaxes.user, text);
    if (value == NO_TERM && kind != TEXT_STRING)
        return raise_error(heap, BUILD(heap, "syntax_error", atom_named(heap, "illegal_number")));
    return value != NO_TERM && unify(heap, number, value);
}

static bool builtin_number_codes(Machine *machine, const Term *arguments) {
    return spell_number(machine, arguments, TEXT_CODES);
}

static bool builtin_number_chars(Machine *machine, const Term *arguments) {
    return spell_number(machine, arguments, TEXT_CHARS);
}

static bool builtin_number_string(Machine *machine, const Term *arguments) {
    return spell_number(machine, arguments, TEXT_STRING);
}

static bool builtin_atom_number(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term atom = arguments[0], number = arguments[1];
    Text text;
    if (is_variable(atom))
        return expect_number_text(heap, number, &text) && unify(heap, atom, make_atom(heap, text));
    if (!expect_text(heap, atom, TEXT_ATOM | TEXT_STRING, &text))
        return false;
    Term value = parse_bare_number(machine, text);
    return value != NO_TERM && unify(heap, number, value);
}

/* Strings. */

static bool builtin_atom_string(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text text;
    if (is_variable(arguments[0]))
        return expect_text_as(heap, arguments[1], TEXT_ANY, "string", &text)
               && unify(heap, arguments[0], make_atom(heap, text));
    return expect_text_as(heap, arguments[0], TEXT_ANY, "atom", &text)
           && unify_text(heap, arguments[1], text, TEXT_STRING);
}

static bool spell_string(Heap *heap, const Term *arguments, TextKind kind) {
    Text text;
    if (is_variable(arguments[0]))
        return expect_text(heap, arguments[1], TEXT_LIST | TEXT_STRING, &text)
               && unify(heap, arguments[0], make_string(heap, text));
    return expect_text(heap, arguments[0], TEXT_ANY, &text)
           && unify_text(heap, arguments[1], text, kind);
}

static bool builtin_string_codes(Machine *machine, const Term *arguments) {
    return spell_string(&machine->heap, arguments, TEXT_CODES);
}

static bool builtin_string_chars(Machine *machine, const Term *arguments) {
    return spell_string(&machine->heap, arguments, TEXT_CHARS);
}

static bool builtin_text_to_string(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Text text;
    return expect_text(heap, arguments[0], TEXT_ATOM | TEXT_STRING | TEXT_LIST, &text)
           && unify_text(heap, arguments[1], text, TEXT_STRING);
}

const Builtin conversion_builtins[] = {
    {"atom_length", 2, builtin_atom_length, PURE, "+Atom, ?Length",
     "Atom is Length characters long."},
    {"string_length", 2, builtin_string_length, PURE, "+String, ?Length",
     "String is Length characters long."},
    {"char_code", 2, builtin_char_code, PURE, "?Char, ?Code",
     "Code is the Unicode number of the one-character atom Char."},
    {"atom_codes", 2, builtin_atom_codes, PURE, "?Atom, ?Codes",
     "Codes is the list of Atom's character codes."},
    {"atom_chars", 2, builtin_atom_chars, PURE, "?Atom, ?Chars",
     "Chars is the list of Atom's characters."},
    {"number_codes", 2, builtin_number_codes, PURE, "?Number, ?Codes",
     "Codes spell Number; other text is a syntax error."},
    {"number_chars", 2, builtin_number_chars, PURE, "?Number, ?Chars",
     "Chars spell Number; other text is a syntax error."},
    {"number_string", 2, builtin_number_string, PURE, "?Number, ?String",
     "String spells Number; fails on other text."},
    {"atom_number", 2, builtin_atom_number, PURE, "?Atom, ?Number",
     "Atom spells Number; fails on other text."},
    {"atom_string", 2, builtin_atom_string, PURE, "?Atom, ?String",
     "Atom and String have the same text."},
    {"string_codes", 2, builtin_string_codes, PURE, "?String, ?Codes",
     "Codes is the list of String's character codes."},
    {"string_chars", 2, builtin_string_chars, PURE, "?String, ?Chars",
     "Chars is the list of String's characters."},
    {"text_to_string", 2, builtin_text_to_string, PURE, "+Text, ?String",
     "String has the text of an atom, a string or a list."},
    {0},
};
