/* hashing.c: term_hash/2, which is the same on every machine and in every run.
 *
 * The hash is that of the term's text, quoted and without operators. Each character takes it from
 * h to (h + code) * MULTIPLIER, modulo a prime. So any piece of text takes it to h * factor +
 * offset, and these two numbers, its digest, can stand for the piece. The text is never built, and
 * a shared subterm is visited only once.
 */
#include "builtin/builtin.h"
#include "syntax/writer.h"
#include "term/walk.h"

enum { MULTIPLIER = 48271, PRIME_BITS = 31, HASH_BITS = 24 };
#define PRIME ((UINT64_C(1) << PRIME_BITS) - 1)

typedef struct {
    uint64_t factor, offset;
} Digest;

#define EMPTY_DIGEST ((Digest){1, 0})

/* A smaller number with the same remainder, found without dividing: 2^31 is 1 modulo the prime. */
static uint64_t fold(uint64_t number) { return (number & PRIME) + (number >> PRIME_BITS); }

static void add_character(Digest *digest, int32_t character) {
    digest->factor = fold(digest->factor * MULTIPLIER);
    digest->offset = fold((digest->offset + (uint64_t)character) * MULTIPLIER);
}

static Digest join(Digest first, Digest second) {
    return (Digest){first.factor * second.factor % PRIME,
                    (first.offset * second.factor + second.offset) % PRIME};
}

/* Constants. The commonest are spelt here, because the writer takes a while to start. */

static void add_small_integer(Digest *digest, int64_t value) {
    if (value < 0)
        add_character(digest, '-');
    char digits[20];
    size_t count = 0;
    for (uint64_t rest = (uint64_t)(value < 0 ? -value : value); rest > 0 || count == 0; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (count > 0)
        add_character(digest, digits[--count]);
}

/* Fails, and adds nothing, unless the name is an ASCII word that needs no quotes. */
static bool add_plain_name(Digest *digest, Text name) {
    Digest longer = *digest;
    for (size_t index = 0; index < name.length; index++) {
        char letter = name.bytes[index];
        bool may_start = letter >= 'a' && letter <= 'z';
        bool may_follow =
            letter == '_' || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
        if (!may_start && !(may_follow && index > 0))
            return false;
        add_character(&longer, letter);
    }
    *digest = longer;
    return name.length > 0;
}

typedef struct {
    Heap *heap;
    Syntax *syntax;
    Digest digest; /* Of the text since the start of the innermost shared subterm. */
    Buffer text;
    /* For each shared subterm: NO_TERM, then UNFINISHED, then its packed digest. */
    PairTable shared;
    Term last_spelt; /* The atom that the writer was last asked for, which tends to come again. */
    Digest last_digest;
} Hasher;

static Digest spell(Hasher *hasher, Term constant) {
    hasher->text.length = 0;
    write_to_buffer(hasher->syntax, &hasher->text, constant,
                    (WriteOptions){.quoted = true, .unicode_escapes = true});
    Text text = buffer_text(&hasher->text);
    Digest digest = EMPTY_DIGEST;
    for (const char *cursor = text.bytes; cursor < text.bytes + text.length;)
        add_character(&digest, utf8_next(&cursor));
    return digest;
}

static void add_constant(Hasher *hasher, Term constant) {
    if (is_small_integer(constant)) {
        add_small_integer(&hasher->digest, small_integer_value(constant));
    } else if (!is_atom(constant)) {
        hasher->digest = join(hasher->digest, spell(hasher, constant));
    } else if (!add_plain_name(&hasher->digest, atom_text(hasher->heap, constant))) {
        if (constant != hasher->last_spelt)
            hasher->last_digest = spell(hasher, constant);
        hasher->last_spelt = constant;
        hasher->digest = join(hasher->digest, hasher->last_digest);
    }
}

/* The walk. Besides terms, the work stack holds notes: a character to add, or one of these two. */

enum {
    LIST_TAIL = 1, /* Under it lies the tail. */
    SHARED_END     /* Under it lie the subterm, and the digest of what came before that. */
};
#define UNFINISHED UINT64_MAX

static void push_note(Heap *heap, int note) {
    work_push(heap, (Term)note << TAG_BITS | TAG_HEADER);
}

static Term pack(Digest digest) { return digest.factor << 32 | digest.offset; }
static Digest unpack(Term packed) { return (Digest){packed >> 32, packed & UINT32_MAX}; }

/* A list cell's own text starts at its head, so that it is the same as a list and as a tail. */
static void open_term(Hasher *hasher, Term term) {
    Heap *heap = hasher->heap;
    if (is_list_cell(term)) {
        work_push(heap, tail_of(term));
        push_note(heap, LIST_TAIL);
        work_push(heap, head_of(term));
    } else if (has_functor(term, FUNCTOR(ATOM_CURLY, 1))) {
        add_character(&hasher->digest, '{');
        push_note(heap, '}');
        work_push(heap, argument_of(term, 0));
    } else if (is_structure(term)) {
        add_constant(hasher, name_of(term));
        add_character(&hasher->digest, '(');
        push_note(heap, ')');
        for (size_t index = arity_of(term); index-- > 0;) {
            work_push(heap, argument_of(term, index));
            if (index > 0)
                push_note(heap, ',');
        }
    } else {
        add_constant(hasher, term);
    }
}

/* Fails if the term is inside itself. */
static bool enter(Hasher *hasher, Term term) {
    Term *known = hasher->shared.count > 0 ? pair_table_find(&hasher->shared, term, 0) : NULL;
    if (known && *known == UNFINISHED)
        return false;
    if (known && *known != NO_TERM) {
        hasher->digest = join(hasher->digest, unpack(*known));
        return true;
    }
    if (known) {
        *known = UNFINISHED;
        work_push(hasher->heap, pack(hasher->digest));
        work_push(hasher->heap, term);
        push_note(hasher->heap, SHARED_END);
        hasher->digest = EMPTY_DIGEST;
    }
    open_term(hasher, term);
    return true;
}

/* Gives the list cell that is to be entered next, or NO_TERM. */
static Term follow_note(Hasher *hasher, int note) {
    Heap *heap = hasher->heap;
    if (note == SHARED_END) {
        *pair_table_find(&hasher->shared, work_pop(heap), 0) = pack(hasher->digest);
        hasher->digest = join(unpack(work_pop(heap)), hasher->digest);
    } else if (note == LIST_TAIL) {
        Term tail = work_pop(heap);
        add_character(&hasher->digest, is_list_cell(tail) ? ',' : tail == ATOM_NIL ? ']' : '|');
        if (is_list_cell(tail))
            return tail;
        if (tail != ATOM_NIL) {
            push_note(heap, ']');
            work_push(heap, tail);
        }
    } else {
        add_character(&hasher->digest, note);
    }
    return NO_TERM;
}

/* Fails at a variable, at a cycle, and after `most` subterms. */
static bool digest_term(Hasher *hasher, Term root, size_t most) {
    Heap *heap = hasher->heap;
    size_t base = heap->work.count;
    hasher->digest = EMPTY_DIGEST;
    for (work_push(heap, root); heap->work.count > base;) {
        Term term = work_pop(heap);
        if (tag_of(term) == TAG_HEADER)
            term = follow_note(hasher, (int)(term >> TAG_BITS));
        else if (is_list_cell(term))
            add_character(&hasher->digest, '[');
        if (term != NO_TERM && (is_variable(term) || most-- == 0 || !enter(hasher, term))) {
            heap->work.count = base;
            return false;
        }
    }
    return true;
}

/* A cyclic term has no end, so its hash is that of the names nearest to its root. Terms that are
 * identical get the same one, wherever their cycles close. The work stack serves as a queue. */
static void digest_top(Hasher *hasher, Term root) {
    Heap *heap = hasher->heap;
    size_t base = heap->work.count;
    hasher->digest = EMPTY_DIGEST;
    work_push(heap, root);
    for (size_t next = base; next < heap->work.count && next < base + SHORT_WALK; next++) {
        Term term = heap->work.items[next];
        add_constant(hasher, is_compound(term) ? name_of(term) : term);
        for (size_t index = 0; is_compound(term) && index < arity_of(term); index++)
            work_push(heap, argument_of(term, index));
    }
    heap->work.count = base;
}

static bool builtin_term_hash(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Hasher hasher = {.heap = heap,
                     .syntax = &machine->syntaxes.user,
                     .text = {.memory = &heap->memory},
                     .shared = {.memory = &heap->memory}};
    Term term = arguments[0];
    if (!digest_term(&hasher, term, SHORT_WALK)) { /* Most terms are too small to share much. */
        find_shared_subterms(heap, term, false, &hasher.shared);
        if (!digest_term(&hasher, term, SIZE_MAX)) {
            if (!term_is_ground(heap, term))
                return true;
            digest_top(&hasher, term);
        }
    }
    uint64_t hash = (hasher.digest.factor + hasher.digest.offset) % PRIME; /* It starts as 1. */
    return unify(heap, arguments[1], make_small_integer((int64_t)(hash % (1 << HASH_BITS))));
}

const Builtin hashing_builtins[] = {
    {"term_hash", 2, builtin_term_hash, PURE, "@Term, -Hash",
     "Hash is a number below 2^24 that depends only on Term. It stays unbound unless Term is "
     "ground."},
    {0},
};
