/* image.h: the prelude as constant data, so that starting costs no reading.
 *
 * The build loads the prelude once (src/bootstrap/build_image.c) and writes the program down. A
 * predicate enters the program when its name is first looked up, and its clauses when they are
 * first needed.
 *
 *     image     = names, modules, directory, predicates: each part after its size in bytes
 *     module    = atom, origin
 *     directory = a hash table of DirectoryEntry, each field in four bytes, low byte first
 *     predicate = module, name, arity, flags, meta, imported-from module, size of clauses, clauses
 *     clause    = a term in prefix order, with its variables numbered
 *
 * A number takes seven bits to a byte, low bits first. An atom is the index of a known atom, or
 * KNOWN_ATOM_COUNT plus the offset of its length and text among the names. [] means "none".
 *
 * Nothing in it depends on the size of a pointer or the order of bytes, so one machine can write
 * it for another.
 */
#ifndef HORNLET_IMAGE_H
#define HORNLET_IMAGE_H

#include "code/program.h"

/* The low bits of the number that starts each node of a term. The rest are in brackets. */
typedef enum {
    NODE_VARIABLE, /* [0 if it is new, or its number from 1] */
    NODE_ATOM,     /* [the atom] */
    NODE_COMPOUND, /* [the arity] the name, the arguments */
    NODE_WORDS     /* [how many] a small integer's one word, or a number's header and words;
                    * [STRING_WORDS] a string's length and bytes */
} NodeKind;
enum { NODE_KIND_BITS = 2, STRING_WORDS = 0 };

typedef struct {
    uint32_t hash;   /* 0 in a free entry. */
    uint32_t offset; /* Among the predicates. */
} DirectoryEntry;
enum { FIELD_BYTES = 4, DIRECTORY_ENTRY_BYTES = 2 * FIELD_BYTES };

extern const unsigned char prelude_image[];

/* The same in every run, and in either dialect. */
uint32_t directory_hash(const Heap *heap, Term module, Functor functor);

void image_load(Program *program, const unsigned char *image);
void image_find_all(Program *program);
void image_decode_clauses(Program *program, Predicate *predicate);
/* The image of all that is not written in C, in scratch memory. */
Buffer image_save(Program *program);

static inline void ensure_clauses(Program *program, Predicate *predicate) {
    if (UNLIKELY(predicate->image))
        image_decode_clauses(program, predicate);
}

#endif
