/* sort.c: one stable sort, behind sort/2, msort/2, keysort/2 and sort/4.
 *
 * The list is copied to an array with each key beside its element. Keys that are alike are sorted
 * by their ranks (ranks.h), and a merge sort does whatever that leaves.
 */
#include "builtin/builtin.h"
#include "builtin/dicts.h"
#include "builtin/ranks.h"
#include "term/dict.h"
#include "term/order.h"

typedef struct {
    Heap *heap;
    Term key; /* As for sort/4; NO_TERM takes the keys of Key-Value pairs. */
    bool descending, unique;
} Sorting;

enum { SHORT_RUN = 6, LEAST_RANKED = 8 };

static inline bool must_precede(const Sorting *sorting, Term left, Term right) {
    if (is_small_integer(left & right))
        return sorting->descending ? (int64_t)left > (int64_t)right
                                   : (int64_t)left < (int64_t)right;
    int order = left == right ? 0 : compare_terms(sorting->heap, left, right);
    return sorting->descending ? order > 0 : order < 0;
}

static void insertion_sort(const Sorting *sorting, SortItem *items, size_t count) {
    for (size_t next = 1; next < count; next++) {
        SortItem item = items[next];
        size_t place = next;
        for (; place > 0 && must_precede(sorting, item.key, items[place - 1].key); place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

/* The spare array has room for half of the items. */
static void merge_sort(const Sorting *sorting, SortItem *items, size_t count, SortItem *spare) {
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
    const SortItem *left = spare, *left_end = spare + half, *right = items + half,
                   *end = items + count;
    while (left < left_end && right < end) {
        /* No branch depends on the comparison, which a processor cannot predict. */
        bool take_right = must_precede(sorting, right->key, left->key);
        *items++ = *(take_right ? right : left);
        right += take_right;
        left += !take_right;
    }
    memcpy(items, left, (size_t)(left_end - left) * sizeof *items);
}

static inline bool expect_pair(Heap *heap, Term term) {
    return has_functor(term, FUNCTOR(ATOM_MINUS, 2)) || raise_wrong_type(heap, "pair", term);
}

static bool step_into_dict(Heap *heap, Term key, Term *dict) {
    if (!is_dict(*dict))
        return raise_wrong_type(heap, "dict", *dict);
    size_t index = find_dict_value(heap, key, *dict);
    if (!index)
        return raise_error(heap,
                           BUILD(heap, "existence_error", atom_named(heap, "key"), key, *dict));
    *dict = argument_of(*dict, index);
    return true;
}

static bool step_into_argument(Heap *heap, Term position, Term *term) {
    if (is_atom(position) || is_dict(*term))
        return step_into_dict(heap, position, term);
    if (!expect_compound(heap, *term))
        return false;
    if (!is_small_integer(position) || (uint64_t)small_integer_value(position) > arity_of(*term))
        return raise_error(
            heap, BUILD(heap, "existence_error", atom_named(heap, "argument"), position, *term));
    *term = argument_of(*term, (size_t)small_integer_value(position) - 1);
    return true;
}

static bool follow_path(Heap *heap, Term path, Term *term) {
    if (!is_list_cell(path))
        return step_into_argument(heap, path, term);
    for (; path != ATOM_NIL; path = tail_of(path))
        if (!step_into_argument(heap, head_of(path), term))
            return false;
    return true;
}

/* Replaces an element by its key. */
static inline bool find_key(const Sorting *sorting, Term *term) {
    if (sorting->key != NO_TERM)
        return sorting->key == make_small_integer(0)
               || follow_path(sorting->heap, sorting->key, term);
    if (!expect_pair(sorting->heap, *term))
        return false;
    *term = argument_of(*term, 0);
    return true;
}

static size_t remove_duplicates(const Sorting *sorting, SortItem *items, size_t count) {
    size_t kept = count > 0;
    for (size_t index = 1; index < count; index++)
        if (must_precede(sorting, items[kept - 1].key, items[index].key))
            items[kept++] = items[index];
    return kept;
}

/* These two give the number of items that are left. */

static size_t sort_by_comparing(const Sorting *sorting, SortItem *items, size_t count,
                                SortItem *spare) {
    merge_sort(sorting, items, count, spare);
    return sorting->unique ? remove_duplicates(sorting, items, count) : count;
}

/* The items are in order of rank. Those that share one are duplicates if the ranks are exact, and
 * else get their keys back, to be compared. */
static size_t settle_ties(const Sorting *sorting, Ranking ranking, SortItem *items, size_t count,
                          SortItem *spare) {
    size_t kept = 0;
    for (size_t start = 0, end; start < count; start = end) {
        for (end = start + 1; end < count && items[end].rank == items[start].rank;)
            end++;
        size_t length = end - start;
        if (ranking == RANKED_EXACTLY) {
            length = 1;
        } else if (length > 1) {
            for (SortItem *item = items + start; item < items + end; item++) {
                item->key = item->element;
                find_key(sorting, &item->key);
            }
            length = sort_by_comparing(sorting, items + start, length, spare);
        }
        for (size_t index = 0; index < length; index++)
            items[kept++].element = items[start + index].element;
    }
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
    if (count == 0)
        return unify(heap, result, ATOM_NIL);
    SortItem *items = scratch_allocate(&heap->memory, count, sizeof *items);
    for (size_t index = 0; index < count; index++, list = tail_of(list)) {
        items[index].key = items[index].element = head_of(list);
        if (!find_key(sorting, &items[index].key))
            return false;
    }
    /* An item is as large as a list cell, so the room for the result serves as a second array. */
    Term *cells = heap_allocate(heap, 2 * count);
    SortItem *room = (SortItem *)cells;
    Ranking ranking =
        count < LEAST_RANKED ? UNRANKED : rank_items(heap, room, items, count, sorting->descending);
    if (ranking == UNRANKED) {
        count = sort_by_comparing(sorting, items, count, room);
    } else {
        sort_by_rank(room, count, items);
        if (ranking == RANKED_ROUGHLY || sorting->unique)
            count = settle_ties(sorting, ranking, room, count, items);
        items = room;
    }
    for (size_t index = 0; index < count; index++) {
        cells[2 * index] = items[index].element;
        cells[2 * index + 1] = tag_pointer(&cells[2 * index + 2], TAG_LIST);
    }
    cells[2 * count - 1] = ATOM_NIL;
    heap->top = cells + 2 * count;
    return unify(heap, result, tag_pointer(cells, TAG_LIST));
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
    if (is_atom(position) && position != ATOM_NIL)
        return true;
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
     "Sorts on argument Key, on that key of dicts, or on all if it is 0; the Order @< or @> "
     "removes duplicates, and @=< or @>= keeps them."},
    {0},
};
