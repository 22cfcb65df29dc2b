/* dicts.c: finding and replacing one key of a dict. The rest is in prelude/dicts.
 *
 * Each of these just fails unless it is given a key and a dict.
 */
#include "builtin/dicts.h"
#include "builtin/builtin.h"
#include "term/dict.h"
#include "term/order.h"

enum { SHORT_RUN = 16 }; /* So few words are quicker to scan than their texts are to compare. */

/* The entry of a key, or one past the end if it has none. */
static size_t find_entry(Heap *heap, Term dict, Term key) {
    size_t low = 0, high = dict_size(dict);
    while (high - low > SHORT_RUN) {
        size_t middle = low + (high - low) / 2;
        *(compare_terms(heap, key, dict_key(dict, middle)) < 0 ? &high : &low) = middle;
    }
    for (; low < high; low++)
        if (dict_key(dict, low) == key)
            return low;
    return dict_size(dict);
}

static size_t count_keys_before(Heap *heap, Term dict, Term key) {
    size_t low = 0;
    for (size_t high = dict_size(dict); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_terms(heap, dict_key(dict, middle), key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t find_dict_value(Heap *heap, Term key, Term dict) {
    if (!is_immediate(key) || !is_dict(dict))
        return 0;
    size_t entry = find_entry(heap, dict, key);
    return entry < dict_size(dict) ? dict_value_index(entry) : 0;
}

static bool builtin_is_dict(Machine *machine, const Term *arguments) {
    (void)machine;
    return is_dict(arguments[0]);
}

static bool builtin_dict_get(Machine *machine, const Term *arguments) {
    size_t index = find_dict_value(&machine->heap, arguments[0], arguments[1]);
    return index && unify_output(&machine->heap, arguments[2], argument_of(arguments[1], index));
}

static bool builtin_dict_position(Machine *machine, const Term *arguments) {
    size_t index = find_dict_value(&machine->heap, arguments[0], arguments[1]);
    return index && unify(&machine->heap, arguments[2], make_small_integer((int64_t)index + 1));
}

static bool builtin_dict_put(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term key = arguments[0], dict = arguments[1];
    if (!is_immediate(key) || !is_dict(dict))
        return false;
    size_t index = find_dict_value(heap, key, dict), added = index ? 0 : 2, arity = arity_of(dict);
    if (added)
        index = dict_value_index(count_keys_before(heap, dict, key));
    if (arity + added > MAX_ARITY)
        memory_exhausted(&heap->memory);
    Term *cells = heap_allocate(heap, 1 + arity + added), *parts = cells + 1;
    cells[0] = FUNCTOR(ATOM_DICT, arity + added);
    memcpy(parts, arguments_of(dict), index * sizeof(Term));
    memcpy(parts + index + added, arguments_of(dict) + index, (arity - index) * sizeof(Term));
    parts[index] = arguments[2];
    parts[index + 1] = key;
    return unify(heap, arguments[3], tag_pointer(cells, TAG_COMPOUND));
}

const Builtin dict_builtins[] = {
    {"$is_dict", 1, builtin_is_dict, PURE, "@Term", "Term is a dict."},
    {"$dict_get", 3, builtin_dict_get, PURE, "+Key, +Dict, ?Value", "Dict has Value under Key."},
    {"$dict_position", 3, builtin_dict_position, PURE, "+Key, +Dict, -Position",
     "The value of Key is this argument of Dict."},
    {"$dict_put", 4, builtin_dict_put, PURE, "+Key, +Dict, +Value, -New",
     "New is Dict with Value under Key."},
    {0},
};
