/* sort.c: one stable merge sort, behind sort/2, msort/2, keysort/2 and sort/4.
 *
 * The list is copied to an array with each key beside its element, so a key is looked up once.
 */
#include "builtin/builtin.h"

typedef struct {
    Term key, element;
} Item;

typedef struct {
    Heap *heap;
    Term key; /* As for sort/4; NO_TERM takes the keys of Key-Value pairs. */
    bool descending, unique;
} Sorting;

enum { SHORT_RUN = 6 };

static inline bool must_precede(const Sorting *sorting, Term left, Term right) {
    if (is_small_integer(left & right))
        return sorting->descending ? (int64_t)left > (int64_t)right
                                   : (int64_t)left < (int64_t)right;
    int order = compare_terms(sorting->heap, left, right);
    return sorting->descending ? order > 0 : order < 0;
}

static void insertion_sort(const Sorting *sorting, Item *items, size_t count) {
    for (size_t next = 1; next < count; next++) {
        Item item = items[next];
        size_t place = next;
        for (; place > 0 && must_precede(sorting, item.key, items[place - 1].key); place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

/* The spare array has room for half of the items. */
static void merge_sort(const Sorting *sorting, Item *items, size_t count, Item *spare) {
    if (count <= SHORT_RUN) {
        insertion_sort(sorting, items, count);
        return;
    }
    size_t half = count / 2;
    merge_sort(sorting, items, half, spare);
    merge_sort(sorting, items + half, count - half, spare);
    if (!must_precede(sorting, items[half].key, items[half - 1].key))
        return;
    memcpy(spare, items, half * sizeof *items);
    const Item *left = spare, *left_end = spare + half, *right = items + half, *end = items + count;
    while (left < left_end && right < end) {
        /* No branch depends on the comparison, which a processor cannot predict. */
        bool take_right = must_precede(sorting, right->key, left->key);
        *items++ = *(take_right ? right : left);
        right += take_right;
        left += !take_right;
    }
    memcpy(items, left, (size_t)(left_end - left) * sizeof *items);
}

static bool expect_pair(Heap *heap, Term term) {
    return has_functor(term, FUNCTOR(ATOM_MINUS, 2)) || raise_wrong_type(heap, "pair", term);
}

static bool step_into_argument(Heap *heap, Term position, Term *term) {
    if (!expect_compound(heap, *term))
        return false;
    if (!is_small_integer(position) || (uint64_t)small_integer_value(position) > arity_of(*term))
        return raise_error(
            heap, BUILD(heap, "existence_error", atom_named(heap, "argument"), position, *term));
    *term = argument_of(*term, (size_t)small_integer_value(position) - 1);
    return true;
}

/* Replaces an element by its key. */
static bool find_key(const Sorting *sorting, Term *term) {
    Heap *heap = sorting->heap;
    if (sorting->key == NO_TERM)
        return expect_pair(heap, *term) && step_into_argument(heap, make_small_integer(1), term);
    if (is_integer(sorting->key))
        return sorting->key == make_small_integer(0)
               || step_into_argument(heap, sorting->key, term);
    for (Term path = sorting->key; path != ATOM_NIL; path = tail_of(path))
        if (!step_into_argument(heap, head_of(path), term))
            return false;
    return true;
}

static size_t remove_duplicates(const Sorting *sorting, Item *items, size_t count) {
    size_t kept = count > 0;
    for (size_t index = 1; index < count; index++)
        if (must_precede(sorting, items[kept - 1].key, items[index].key))
            items[kept++] = items[index];
    return kept;
}

/* The standard has the result checked as well as the input. */
static bool expect_result(const Sorting *sorting, Term result) {
    if (!expect_list_or_partial_list(sorting->heap, result))
        return false;
    for (; sorting->key == NO_TERM && is_list_cell(result); result = tail_of(result))
        if (!is_variable(head_of(result)) && !expect_pair(sorting->heap, head_of(result)))
            return false;
    return true;
}

static bool sort_list(const Sorting *sorting, Term list, Term result) {
    Heap *heap = sorting->heap;
    size_t count;
    if (!expect_list(heap, list, &count) || (heap->strict && !expect_result(sorting, result)))
        return false;
    Item *items = scratch_allocate(&heap->memory, count + count / 2 + 1, sizeof *items);
    for (size_t index = 0; index < count; index++, list = tail_of(list)) {
        items[index].key = items[index].element = head_of(list);
        if (!find_key(sorting, &items[index].key))
            return false;
    }
    merge_sort(sorting, items, count, items + count);
    if (sorting->unique)
        count = remove_duplicates(sorting, items, count);
    Term sorted = ATOM_NIL;
    while (count > 0)
        sorted = make_list_cell(heap, items[--count].element, sorted);
    return unify(heap, result, sorted);
}

static bool builtin_sort(Machine *machine, const Term *arguments) {
    Sorting sorting = {.heap = &machine->heap, .key = make_small_integer(0), .unique = true};
    return sort_list(&sorting, arguments[0], arguments[1]);
}

static bool builtin_msort(Machine *machine, const Term *arguments) {
    Sorting sorting = {.heap = &machine->heap, .key = make_small_integer(0)};
    return sort_list(&sorting, arguments[0], arguments[1]);
}

static bool builtin_keysort(Machine *machine, const Term *arguments) {
    Sorting sorting = {.heap = &machine->heap, .key = NO_TERM};
    return sort_list(&sorting, arguments[0], arguments[1]);
}

static bool expect_position(Heap *heap, Term position) {
    if (!is_integer(position))
        return raise_wrong_type(heap, "sort_key", position);
    return (!is_negative_integer(position) && position != make_small_integer(0))
           || raise_domain_error(heap, "not_less_than_one", position);
}

static bool expect_sort_key(Heap *heap, Term key) {
    size_t length;
    if (!is_list_cell(key))
        return key == make_small_integer(0) || expect_position(heap, key);
    if (!expect_list(heap, key, &length))
        return false;
    for (; key != ATOM_NIL; key = tail_of(key))
        if (!expect_position(heap, head_of(key)))
            return false;
    return true;
}

static bool builtin_sort_on_key(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term key = arguments[0], order = arguments[1];
    if (!expect_sort_key(heap, key) || !expect_atom(heap, order))
        return false;
    const char *name = atom_text(heap, order).bytes;
    name += name[0] == '@';
    Sorting sorting = {.heap = heap,
                       .key = key,
                       .descending = name[0] == '>',
                       .unique = strcmp(name, "<") == 0 || strcmp(name, ">") == 0};
    if (!sorting.unique && strcmp(name, "=<") != 0 && strcmp(name, ">=") != 0)
        return raise_domain_error(heap, "order", order);
    return sort_list(&sorting, arguments[2], arguments[3]);
}

const Builtin sort_builtins[] = {
    {"sort", 2, builtin_sort, PURE, "+List, -Sorted",
     "Sorted is List in the standard order of terms, without duplicates."},
    {"msort", 2, builtin_msort, PURE, "+List, -Sorted",
     "Sorted is List in the standard order of terms, duplicates kept."},
    {"keysort", 2, builtin_keysort, PURE, "+Pairs, -Sorted",
     "Sorts Key-Value pairs by key; equal keys keep their order."},
    {"sort", 4, builtin_sort_on_key, PURE, "+Key, +Order, +List, -Sorted",
     "Sorts on argument Key, or on all if it is 0; the Order @< or @> removes duplicates, and @=< "
     "or @>= keeps them."},
    {0},
};
