/* atoms.c: a chained hash table over one array of entries.
 *
 * Entry 0 is [], which no text names (strict mode aside), so index 0 can end a chain.
 */
#include "term/atoms.h"

enum { INITIAL_CAPACITY = 2048, ENTRY_OVERHEAD_BYTES = sizeof(AtomEntry) + 24 };

/* Eight bytes at a time. The hash depends on the byte order, so it must never leave the table. */
static uint32_t hash_text(const char *bytes, size_t length) {
    uint64_t hash = length * HASH_MULTIPLIER, word = 0;
    if (length < sizeof word) {
        for (size_t index = 0; index < length; index++)
            word = word << 8 | (unsigned char)bytes[index];
    } else {
        for (size_t index = 0; index + sizeof word < length; index += sizeof word) {
            memcpy(&word, bytes + index, sizeof word);
            hash = (hash ^ word) * HASH_MULTIPLIER;
            hash ^= hash >> 32;
        }
        memcpy(&word, bytes + length - sizeof word, sizeof word); /* It may overlap the last. */
    }
    hash = (hash ^ word) * HASH_MULTIPLIER;
    return (uint32_t)((hash ^ hash >> 32) * HASH_MULTIPLIER >> 32);
}

static void link_entry(AtomTable *atoms, size_t index) {
    uint32_t *bucket = &atoms->buckets[atoms->entries[index].hash & (atoms->capacity - 1)];
    atoms->entries[index].next = *bucket;
    *bucket = (uint32_t)index;
}

static void relink_entries(AtomTable *atoms) {
    memset(atoms->buckets, 0, atoms->capacity * sizeof(uint32_t));
    atoms->first_free = 0;
    for (size_t index = atoms->count; index-- > 1;) {
        if (atoms->entries[index].text.bytes) {
            link_entry(atoms, index);
        } else {
            atoms->entries[index].next = atoms->first_free;
            atoms->first_free = (uint32_t)index;
        }
    }
}

/* The buckets follow the entries in one block, so a failure leaves the table as it was. */
static void grow_table(AtomTable *atoms) {
    size_t capacity = atoms->capacity > 0 ? atoms->capacity * 2 : INITIAL_CAPACITY;
    size_t size = sizeof(AtomEntry) + sizeof(uint32_t);
    if (capacity > UINT32_MAX)
        memory_exhausted(atoms->memory);
    atoms->entries =
        memory_resize(atoms->memory, atoms->entries, atoms->capacity * size, capacity * size);
    atoms->buckets = (uint32_t *)(atoms->entries + capacity);
    atoms->capacity = capacity;
    relink_entries(atoms);
}

static bool is_spelt_as_private(Text text) {
    return text.length > 1 && text.bytes[0] == '$' && text.bytes[1] >= 'a' && text.bytes[1] <= 'z';
}

/* A known atom that is public, such as '$stream', is shared by the system and the program. */
static AtomEntry *find_entry(const AtomTable *atoms, Text text, uint32_t hash, bool is_private) {
    for (uint32_t index = atoms->buckets[hash & (atoms->capacity - 1)]; index != 0;) {
        AtomEntry *entry = &atoms->entries[index];
        if (entry->hash == hash && is_same_text(entry->text, text)
            && (entry->is_private ? is_private : !is_private || index < KNOWN_ATOM_COUNT))
            return entry;
        index = entry->next;
    }
    return atoms->entries[0].hash == hash && atoms->nil_has_text
                   && is_same_text(atoms->entries[0].text, text)
               ? &atoms->entries[0]
               : NULL;
}

static AtomEntry *intern(AtomTable *atoms, Text text, bool borrowed, bool is_private) {
    uint32_t hash = hash_text(text.bytes, text.length);
    AtomEntry *entry = find_entry(atoms, text, hash, is_private);
    if (entry)
        return entry;
    if (atoms->first_free == 0 && atoms->count == atoms->capacity)
        grow_table(atoms);
    if (!borrowed) {
        char *bytes = memory_allocate_small(atoms->memory, stored_text_size(text));
        store_text(bytes, text);
        text.bytes = bytes;
        atoms->recent_bytes += text.length + ENTRY_OVERHEAD_BYTES;
    }
    size_t index = atoms->first_free != 0 ? atoms->first_free : atoms->count++;
    if (atoms->first_free != 0)
        atoms->first_free = atoms->entries[index].next;
    atoms->entries[index] =
        (AtomEntry){.text = text, .hash = hash, .is_private = is_private, .borrowed = borrowed};
    link_entry(atoms, index);
    return &atoms->entries[index];
}

Term atoms_intern(AtomTable *atoms, Text text) {
    uint32_t *known = text.length == 1 ? &atoms->characters[text.bytes[0] & 0x7F] : NULL;
    if (known && *known != 0)
        return atom_at(*known);
    const AtomEntry *entry =
        intern(atoms, text, false, atoms->is_building && is_spelt_as_private(text));
    if (known)
        *known = (uint32_t)(entry - atoms->entries);
    return atom_at((size_t)(entry - atoms->entries));
}

/* Most of these are known already, so only a new one has its characters counted. */
Term atoms_intern_constant(AtomTable *atoms, const char *bytes, size_t length) {
    Text text = {bytes, length, 0};
    AtomEntry *entry = intern(atoms, text, true, is_spelt_as_private(text));
    if (entry->text.character_count == 0)
        entry->text = text_from_bytes(entry->text.bytes, length);
    entry->pins++;
    return atom_at((size_t)(entry - atoms->entries));
}

void atoms_create(AtomTable *atoms, Memory *memory, bool strict) {
#define AS_TEXT(name, text) text,
#define AS_UPCALL_TEXT(name, text, arity, summary) text,
    static const char *const known[] = {KNOWN_ATOMS(AS_TEXT)};
    static const char *const upcalls[] = {UPCALLS(AS_UPCALL_TEXT)};
    *atoms = (AtomTable){.memory = memory, .nil_has_text = strict};
    grow_table(atoms);
    Text nil = text_from_name(known[ATOM_INDEX_NIL]);
    atoms->entries[atoms->count++] = (AtomEntry){
        .text = nil, .hash = hash_text(nil.bytes, nil.length), .pins = 1, .borrowed = true};
    for (size_t index = 1; index < COUNT_OF(known); index++) {
        const char *name = strict && index == ATOM_INDEX_LIST ? "." : known[index];
        intern(atoms, text_from_name(name), true, index == ATOM_INDEX_DICT)->pins++;
    }
    for (size_t index = 0; index < COUNT_OF(upcalls); index++)
        atoms_intern_constant(atoms, upcalls[index], strlen(upcalls[index]));
}

static void free_entry(AtomTable *atoms, AtomEntry *entry) {
    if (entry->text.bytes && !entry->borrowed)
        memory_free_small(atoms->memory, (char *)entry->text.bytes, stored_text_size(entry->text));
    entry->text.bytes = NULL;
}

void atoms_destroy(AtomTable *atoms) {
    for (size_t index = 0; index < atoms->count; index++)
        free_entry(atoms, &atoms->entries[index]);
    if (atoms->entries)
        memory_free(atoms->memory, atoms->entries,
                    atoms->capacity * (sizeof(AtomEntry) + sizeof(uint32_t)));
}

void atoms_sweep(AtomTable *atoms) {
    for (size_t index = 0; index < atoms->count; index++) {
        AtomEntry *entry = &atoms->entries[index];
        if (!entry->marked && entry->pins == 0)
            free_entry(atoms, entry);
        entry->marked = false;
    }
    relink_entries(atoms);
    memset(atoms->characters, 0, sizeof atoms->characters);
    atoms->recent_bytes = 0;
}
