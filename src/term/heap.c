/* heap.c: reserving the heap, and building terms on it. */
#include "term/heap.h"
#include "platform/platform.h"
#include "term/walk.h"

/* A cell is trailed at most once, and an assignment takes a heap cell for each of its two
 * entries, so a trail as large as the heap never overflows. */
static size_t reserved_bytes(size_t capacity) {
    return (2 * capacity + capacity / 64 + 1) * sizeof(Term);
}

bool heap_reserve(Heap *heap, size_t capacity) {
    Term *cells = platform_reserve(reserved_bytes(capacity));
    if (!cells)
        return false;
    platform_expect_dense_use(cells, capacity * sizeof(Term));
    heap->base = heap->top = heap->boundary = heap->floor = cells;
    heap->end = heap->limit = heap->alarm = cells + capacity;
    heap->trail_base = heap->trail_top = cells + capacity;
    heap->marks = cells + 2 * capacity;
    heap->first_marked = SIZE_MAX;
    heap->pending_goals = ATOM_NIL;
    return true;
}

void heap_release(Heap *heap) {
    if (heap->base)
        platform_release(heap->base, reserved_bytes((size_t)(heap->end - heap->base)));
    work_release(heap);
}

void schedule_goal(Heap *heap, Term goal) {
    heap->pending_goals = make_list_cell(heap, goal, heap->pending_goals);
    request_attention(heap);
}

Term atom_named(Heap *heap, const char *name) { return make_atom(heap, text_from_name(name)); }

Term intern_character(Heap *heap, int32_t character) {
    char bytes[MAX_UTF8_LENGTH];
    return make_atom(heap, (Text){bytes, utf8_encode(character, bytes), 1});
}

bool is_atom_named(const Heap *heap, Term term, const char *name) {
    if (!is_atom(term))
        return false;
    Text text = atom_text(heap, term);
    return text.bytes[0] == name[0] && text.length == strlen(name) && strcmp(text.bytes, name) == 0;
}

bool is_compound_named(const Heap *heap, Term term, const char *name, size_t arity) {
    return is_compound(term) && arity_of(term) == arity && is_atom_named(heap, name_of(term), name);
}

Term make_compound(Heap *heap, Functor functor, const Term *arguments) {
    size_t arity = functor_arity(functor);
    bool is_list = functor == FUNCTOR_LIST;
    Term *cells = heap_allocate(heap, arity + !is_list);
    Term compound = tag_pointer(cells, is_list ? TAG_LIST : TAG_COMPOUND);
    if (!is_list)
        *cells++ = functor;
    for (size_t index = 0; index < arity; index++)
        cells[index] = arguments ? arguments[index] : tag_pointer(&cells[index], TAG_REFERENCE);
    return compound;
}

Term make_list(Heap *heap, const Term *elements, size_t count, Term tail) {
    if (count == 0)
        return tail;
    Term *cells = heap_allocate(heap, 2 * count);
    for (size_t index = 0; index < count; index++) {
        cells[2 * index] = elements[index];
        cells[2 * index + 1] = tag_pointer(&cells[2 * index + 2], TAG_LIST);
    }
    cells[2 * count - 1] = tail;
    return tag_pointer(cells, TAG_LIST);
}

Term make_text_list(Heap *heap, Text text, bool as_chars, Term tail) {
    if (text.character_count == 0)
        return tail;
    Term *first = heap_allocate(heap, 2 * text.character_count), *end = heap->top;
    for (Term *cells = first; cells < end; cells += 2) {
        int32_t code = utf8_next(&text.bytes);
        cells[0] = as_chars ? make_character(heap, code) : make_small_integer(code);
        cells[1] = tag_pointer(cells + 2, TAG_LIST);
    }
    end[-1] = tail;
    return tag_pointer(first, TAG_LIST);
}

Term make_pair(Heap *heap, Term name, Term left, Term right) {
    return make_compound(heap, FUNCTOR(name, 2), (Term[]){left, right});
}

Term make_indicator(Heap *heap, Functor functor) {
    Term arity = make_small_integer((int64_t)functor_arity(functor));
    return make_pair(heap, ATOM_SLASH, functor_name(functor), arity);
}

Term make_named_compound(Heap *heap, const char *name, const Term *arguments, size_t arity) {
    return make_compound(heap, FUNCTOR(atom_named(heap, name), arity), arguments);
}

/* The caller fills the words. */
static Term make_box(Heap *heap, BoxKind kind, size_t words) {
    Term *cells = heap_allocate(heap, words + 1);
    cells[0] = box_header(kind, words);
    return tag_pointer(cells, TAG_BOX);
}

Term make_integer(Heap *heap, int64_t value) {
    if (fits_small_integer(value))
        return make_small_integer(value);
    Term box = make_box(heap, value < 0 ? BOX_NEGATIVE : BOX_POSITIVE, 1);
    box_words(box)[0] = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    return box;
}

Term make_float(Heap *heap, double value) {
    Term box = make_box(heap, BOX_FLOAT, 1);
    memcpy(box_words(box), &value, sizeof value);
    return box;
}

Term make_string(Heap *heap, Text text) {
    size_t size = 2 + (stored_text_size(text) + sizeof(Term) - 1) / sizeof(Term);
    Term box = make_box(heap, BOX_STRING, size);
    uint64_t *words = box_words(box);
    words[0] = text.length;
    words[1] = text.character_count;
    words[size - 1] = 0;
    store_text((char *)(words + 2), text);
    return box;
}

Term make_attributed(Heap *heap, Term attributes) {
    Term *cells = heap_allocate(heap, 2);
    cells[1] = attributes;
    return cells[0] = tag_pointer(cells, TAG_ATTRIBUTED);
}

/* Brent's method: a cycle brings the walk back to the cell noted at the last power of two. */
Term skip_list(Term list, size_t *length) {
    size_t count = 0;
    list = dereference(list);
    for (Term noted = list; is_list_cell(list);) {
        list = tail_of(list);
        count++;
        if (list == noted)
            break;
        if ((count & (count - 1)) == 0)
            noted = list;
    }
    *length = count;
    return list;
}

void heap_assign(Heap *heap, Term *cell, Term value) {
    if (cell < heap->boundary) {
        Term *allowance = heap_allocate(heap, 2); /* See reserved_bytes. */
        allowance[0] = allowance[1] = ATOM_NIL;
        *heap->trail_top++ = *cell;
        *heap->trail_top++ = tag_pointer(cell, (Tag)TRAIL_ASSIGNMENT);
    }
    *cell = value;
}
