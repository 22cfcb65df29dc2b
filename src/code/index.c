/* index.c: hash tables from a key to the chain of clauses that have it.
 *
 * A shallow index takes its key from the top of one argument. A clause with a variable there
 * matches any key, so it goes in a chain of its own, which every search merges with the one that it
 * finds:
 *
 *     1  likes(ann, tea).        ann:      1, 3
 *     2  likes(_, water).        bob:      4
 *     3  likes(ann, jam).        unkeyed:  2
 *     4  likes(bob, tea).
 *
 * When that leaves many candidates, as with cell(X, Y, _) or seen([1,2,3]), a deep index hashes the
 * insides of several arguments at once. It needs them ground. For a goal like book(info(7, _)), an
 * index looks along *paths* into the arguments: here, the first argument of the first argument.
 */
#include "code/index.h"
#include "code/chain.h"
#include "code/paths.h"

enum { MAX_INDEXES = 12, INDEXED_ARGUMENTS = 64, DEEP_KEY_NODES = 96, SAMPLED_CLAUSES = 8 };

typedef struct {
    Term key; /* NO_TERM in a free place. */
    Chain chain;
} Bucket;

/* What an index takes its keys from. */
typedef struct {
    size_t position;    /* The argument of a shallow index, or DEEP, or BY_PATHS. */
    uint64_t arguments; /* A bit for each argument that goes into a deep key. */
    Paths paths;
} Shape;
enum { DEEP = INDEXED_ARGUMENTS, BY_PATHS };

struct Index {
    Shape shape;
    Bucket *buckets;
    size_t count, capacity;
    Chain unkeyed;
    Link *spare;      /* For the next clause, so that adding it cannot fail half way. */
    bool is_complete; /* False for good if memory ran out while it was being filled. */
    Index *next;
};

/* Hashes the first nodes of a compound, breadth first. False if a variable is among them. */
static bool hash_compound(Term term, uint64_t *result) {
    Term queue[DEEP_KEY_NODES];
    uint64_t hash = *result;
    size_t count = 0;
    queue[count++] = term;
    for (size_t next = 0; next < count; next++) {
        term = dereference(queue[next]);
        if (is_variable(term))
            return false;
        hash = mix_hash(hash, key_of(term));
        size_t arity = is_compound(term) ? arity_of(term) : 0;
        for (size_t index = 0; index < arity && count < DEEP_KEY_NODES; index++)
            queue[count++] = arguments_of(term)[index];
    }
    *result = hash;
    return true;
}

/* The same for any term. If it gives false, the hash is as it was. */
static inline bool hash_deeply(Term term, uint64_t *hash) {
    term = dereference(term);
    if (is_compound(term))
        return hash_compound(term, hash);
    if (!is_variable(term))
        *hash = mix_hash(*hash, key_of(term));
    return !is_variable(term);
}

static inline Term deep_key(uint64_t hash) { return hash | 1; /* Never NO_TERM. */ }

/* NO_TERM if a variable is in the way. */
static inline Term key_for(const Index *index, const Term *arguments) {
    if (index->shape.position < DEEP) {
        Term term = dereference(arguments[index->shape.position]);
        return is_variable(term) ? NO_TERM : key_of(term);
    }
    if (index->shape.position == BY_PATHS)
        return key_along(&index->shape.paths, arguments);
    uint64_t hash = 0;
    for (uint64_t rest = index->shape.arguments; rest; rest >>= 1, arguments++)
        if (rest & 1 && !hash_deeply(*arguments, &hash))
            return NO_TERM;
    return deep_key(hash);
}

/* The bucket with this key, or the free one where it would go. Multiplying scales a hash of 32 bits
 * to the capacity, which so need not be a power of two. */
static inline Bucket *find_bucket(const Index *index, Term key) {
    size_t place = (size_t)((uint64_t)key_place(key, UINT32_MAX) * index->capacity >> 32);
    while (index->buckets[place].key != key && index->buckets[place].key != NO_TERM)
        place = place + 1 < index->capacity ? place + 1 : 0;
    return &index->buckets[place];
}

static Chain *chain_for(Index *index, const Clause *clause) {
    Term key = key_for(index, arguments_of(clause_head(clause)));
    if (key == NO_TERM)
        return &index->unkeyed;
    Bucket *bucket = find_bucket(index, key);
    index->count += bucket->key == NO_TERM;
    bucket->key = key;
    return &bucket->chain;
}

static size_t buckets_in_use(const Index *index) {
    size_t used = 0;
    for (size_t place = 0; place < index->capacity; place++)
        used += index->buckets[place].chain.last != NULL;
    return used;
}

/* Makes room for so many keys. Buckets whose clauses are all gone are left behind. */
static void rehash(Memory *memory, Index *index, size_t key_count) {
    Index old = *index;
    size_t used = buckets_in_use(index), capacity = key_count / 3 * 4 + 16;
    index->buckets = memory_allocate(memory, capacity * sizeof(Bucket));
    index->capacity = capacity;
    index->count = used;
    for (size_t place = 0; place < old.capacity; place++)
        if (old.buckets[place].chain.last)
            *find_bucket(index, old.buckets[place].key) = old.buckets[place];
    memory_free(memory, old.buckets, old.capacity * sizeof(Bucket));
}

/* Gets all the memory that adding one clause needs. The table is kept at most three quarters
 * full. */
static void prepare_index(Memory *memory, Index *index) {
    if (index->count >= index->capacity / 4 * 3)
        rehash(memory, index, 2 * buckets_in_use(index));
    if (!index->spare)
        index->spare = memory_allocate_small(memory, sizeof(Link));
}

/* A clause has one sibling link for each index, in order, up to the last index that holds it. */
static void add_to_index(Index *index, Clause *clause, Link *last_sibling, bool in_front) {
    Link *link = last_sibling->sibling = index->spare;
    index->spare = NULL;
    *link = (Link){.clause = clause};
    chain_add(chain_for(index, clause), link, in_front);
}

void prepare_indexes(Program *program, Predicate *predicate) {
    for (Index *index = predicate->indexes; index && index->is_complete; index = index->next)
        prepare_index(&program->heap->memory, index);
}

void add_to_indexes(Predicate *predicate, Clause *clause, bool in_front) {
    Link *link = &clause->link;
    for (Index *index = predicate->indexes; index && index->is_complete; index = index->next) {
        add_to_index(index, clause, link, in_front);
        link = link->sibling;
    }
}

void note_erasure_in_indexes(Predicate *predicate, const Clause *clause) {
    Index *index = predicate->indexes;
    for (const Link *link = clause->link.sibling; link; link = link->sibling, index = index->next)
        chain_note_erasure(chain_for(index, clause), link);
}

void remove_from_indexes(Program *program, Predicate *predicate, Clause *clause, bool is_noted) {
    Index *index = predicate->indexes;
    for (Link *link = clause->link.sibling, *sibling; link; link = sibling, index = index->next) {
        sibling = link->sibling;
        Chain *chain = chain_for(index, clause);
        if (!is_noted)
            chain_note_erasure(chain, link);
        chain_remove(chain, link);
        memory_free_small(&program->heap->memory, link, sizeof(Link));
    }
}

void free_indexes(Program *program, Predicate *predicate) {
    Memory *memory = &program->heap->memory;
    while (predicate->indexes) {
        Index *index = predicate->indexes;
        predicate->indexes = index->next;
        if (index->spare)
            memory_free_small(memory, index->spare, sizeof(Link));
        memory_free(memory, index->buckets, index->capacity * sizeof(Bucket));
        memory_free(memory, index, sizeof(Index));
    }
}

static void fill_index(Memory *memory, Predicate *predicate, Index *index) {
    rehash(memory, index, predicate->clauses.count);
    for (Link *link = predicate->clauses.first; link; link = link->next) {
        if (link->clause->erased != NOT_ERASED)
            continue;
        Link *last = link;
        while (last->sibling)
            last = last->sibling;
        prepare_index(memory, index);
        add_to_index(index, link->clause, last, false);
    }
    if (index->count < predicate->clauses.count / 4) /* Far fewer keys than there was room for. */
        rehash(memory, index, 2 * index->count);
    index->is_complete = true;
}

static inline bool has_shape(const Index *index, size_t position, uint64_t arguments,
                             const Paths *paths) {
    return index->shape.position == position && index->shape.arguments == arguments
           && (!paths || memcmp(&index->shape.paths, paths, sizeof *paths) == 0);
}

/* NULL if there are too many, or if memory ran out while an earlier one was being filled. */
static inline Index *ensure_index(Program *program, Predicate *predicate, size_t position,
                                  uint64_t arguments, const Paths *paths) {
    Index **place = &predicate->indexes;
    for (size_t count = 1; *place; place = &(*place)->next, count++) {
        if (!(*place)->is_complete)
            return NULL;
        if (has_shape(*place, position, arguments, paths))
            return *place;
        if (count == MAX_INDEXES)
            return NULL;
    }
    Index *index = *place = memory_allocate(&program->heap->memory, sizeof(Index));
    index->shape = (Shape){.position = position, .arguments = arguments};
    if (paths)
        index->shape.paths = *paths;
    fill_index(&program->heap->memory, predicate, index);
    return index;
}

/* The fewest candidates so far, and the index that gave them, if any. */
typedef struct {
    Candidates candidates;
    size_t count;
    const Index *index;
} Best;

/* Takes the index's candidates for a key, if they are fewer. */
static inline void consult_key(const Index *index, Term key, Best *best) {
    if (!index)
        return;
    const Chain *keyed = &find_bucket(index, key)->chain;
    size_t count = keyed->count + index->unkeyed.count;
    if (count < best->count)
        *best = (Best){{keyed->first, index->unkeyed.first}, count, index};
}

static void consult_index(const Index *index, const Term *arguments, Best *best) {
    Term key = index ? key_for(index, arguments) : NO_TERM;
    if (key != NO_TERM)
        consult_key(index, key, best);
}

/* Only if it could say more than the shallow ones: it covers several arguments, or a compound. */
static void consult_deep_index(Program *program, Predicate *predicate, const Term *arguments,
                               size_t arity, Best *best) {
    uint64_t mask = 0, hash = 0;
    bool says_more = false;
    for (size_t position = 0; position < arity; position++) {
        if (hash_deeply(arguments[position], &hash)) {
            says_more |= mask != 0 || is_compound(dereference(arguments[position]));
            mask |= (uint64_t)1 << position;
        }
    }
    if (says_more)
        consult_key(ensure_index(program, predicate, DEEP, mask, NULL), deep_key(hash), best);
}

/* A place at which one of the first candidates differs from the goal, or NO_PATH. */
static Path sample_clash(const Link *link, const Term *arguments, size_t arity) {
    Path path = NO_PATH;
    for (size_t count = 0; link && path == NO_PATH && count < SAMPLED_CLAUSES;
         link = link->next, count++)
        path = find_clash(arguments, arguments_of(clause_head(link->clause)), arity);
    return path;
}

/* An index costs memory for every clause, so a path is added only where a candidate has been seen
 * to differ from the goal. With several, cell(at(3, 4, _)) finds its one clause in a grid. */
static void consult_paths(Program *program, Predicate *predicate, const Term *arguments,
                          size_t arity, Best *best) {
    for (const Index *index = predicate->indexes; index && index->is_complete; index = index->next)
        if (index->shape.position == BY_PATHS)
            consult_index(index, arguments, best);
    for (size_t before = SIZE_MAX; best->count > FEW_CLAUSES && best->count < before;) {
        before = best->count;
        Paths paths = best->index ? best->index->shape.paths : (Paths){0};
        if (best->index && best->index->shape.position < DEEP)
            add_path(&paths, path_to_argument(best->index->shape.position));
        Path clash = sample_clash(best->candidates.keyed, arguments, arity);
        if (clash == NO_PATH)
            clash = sample_clash(best->candidates.unkeyed, arguments, arity);
        if (clash == NO_PATH || !add_path(&paths, clash))
            return;
        consult_index(ensure_index(program, predicate, BY_PATHS, 0, &paths), arguments, best);
    }
}

/* Tries the bound arguments one at a time, and then their insides, until few candidates are left.
 */
Candidates find_candidates(Program *program, Predicate *predicate, const Term *arguments) {
    Best best = {{predicate->clauses.first, NULL}, predicate->clauses.count, NULL};
    size_t arity = functor_arity(predicate->functor);
    arity = arity < INDEXED_ARGUMENTS ? arity : INDEXED_ARGUMENTS;
    bool has_compound = false;
    for (size_t position = 0; position < arity && best.count > FEW_CLAUSES; position++) {
        Term argument = dereference(arguments[position]);
        has_compound |= is_compound(argument);
        if (!is_variable(argument))
            consult_key(ensure_index(program, predicate, position, 0, NULL), key_of(argument),
                        &best);
    }
    if (best.count > FEW_CLAUSES)
        consult_deep_index(program, predicate, arguments, arity, &best);
    if (best.count > FEW_CLAUSES && has_compound)
        consult_paths(program, predicate, arguments, arity, &best);
    return best.candidates;
}
