/* characters.c: changing the case of a text, and what char_type/2 needs to know of a character. */
#include "syntax/characters.h"
#include "builtin/builtin.h"
#include "builtin/text.h"

static bool change_case(Heap *heap, const Term *arguments, int32_t change(int32_t), TextKind kind) {
    Text text;
    if (!expect_text(heap, arguments[0], TEXT_ATOMIC, &text))
        return false;
    Buffer changed = {.memory = &heap->memory};
    for (const char *cursor = text.bytes; cursor < text.bytes + text.length;)
        buffer_add_character(&changed, change(utf8_next(&cursor)));
    return unify_text(heap, arguments[1], buffer_text(&changed), kind);
}

static bool builtin_upcase_atom(Machine *machine, const Term *arguments) {
    return change_case(&machine->heap, arguments, to_uppercase, TEXT_ATOM);
}

static bool builtin_downcase_atom(Machine *machine, const Term *arguments) {
    return change_case(&machine->heap, arguments, to_lowercase, TEXT_ATOM);
}

static bool builtin_string_upper(Machine *machine, const Term *arguments) {
    return change_case(&machine->heap, arguments, to_uppercase, TEXT_STRING);
}

static bool builtin_string_lower(Machine *machine, const Term *arguments) {
    return change_case(&machine->heap, arguments, to_lowercase, TEXT_STRING);
}

static bool builtin_character_class(Machine *machine, const Term *arguments) {
    static const char *const names[] = {"lower", "upper",       "digit",  "mark",      "symbol",
                                        "solo",  "punctuation", "layout", "invisible", "control"};
    Heap *heap = &machine->heap;
    int32_t code = (int32_t)small_integer_value(arguments[0]);
    return is_character_code(arguments[0])
           && unify(heap, arguments[1], atom_named(heap, names[character_class(code)]));
}

static bool builtin_character_has(Machine *machine, const Term *arguments) {
    static const char *const names[] = {"assigned", "alphabetic", "lowercase", "uppercase",
                                        "decimal"};
    int property = index_of_name(&machine->heap, arguments[1], names, COUNT_OF(names));
    return is_character_code(arguments[0]) && property >= 0
           && character_has((int32_t)small_integer_value(arguments[0]),
                            (CharacterProperty)property);
}

static bool builtin_character_width(Machine *machine, const Term *arguments) {
    int width = character_width((int32_t)small_integer_value(arguments[0]));
    return unify(&machine->heap, arguments[1], make_small_integer(width));
}

static bool builtin_character_cases(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    int32_t code = (int32_t)small_integer_value(arguments[0]);
    return is_character_code(arguments[0])
           && unify(heap, arguments[1], make_small_integer(to_uppercase(code)))
           && unify(heap, arguments[2], make_small_integer(to_lowercase(code)));
}

const Builtin characters_builtins[] = {
    {"upcase_atom", 2, builtin_upcase_atom, PURE, "+Text, ?Atom",
     "Atom is Text in capital letters."},
    {"downcase_atom", 2, builtin_downcase_atom, PURE, "+Text, ?Atom",
     "Atom is Text in small letters."},
    {"string_upper", 2, builtin_string_upper, PURE, "+Text, ?String",
     "String is Text in capital letters."},
    {"string_lower", 2, builtin_string_lower, PURE, "+Text, ?String",
     "String is Text in small letters."},
    {"$character_class", 2, builtin_character_class, PURE, "+Code, ?Class",
     "Class names the part that Code plays in Prolog text."},
    {"$character_has", 2, builtin_character_has, PURE, "+Code, +Property",
     "Code is assigned, alphabetic, lowercase, uppercase or decimal."},
    {"$character_width", 2, builtin_character_width, PURE, "+Code, ?Width",
     "A terminal gives Code this many columns."},
    {"$character_cases", 3, builtin_character_cases, PURE, "+Code, ?Upper, ?Lower",
     "The codes of Code in each letter case."},
    {0},
};
