/* trees.c: the way down a tree of prelude/library/assoc.pl, where nearly all its time would go.
 *
 * Both primitives hand back a subtree for the library to go on with. So balancing, and whatever is
 * not a proper tree, are left to Prolog.
 */
#include "builtin/builtin.h"
#include "term/order.h"

enum { KEY, VALUE, BALANCE, LEFT, RIGHT, NODE_ARITY };
enum { LONGEST_PATH = 96 }; /* A balanced tree in any memory is lower. A cyclic one is not. */

#define NODE FUNCTOR(ATOM_TREE, NODE_ARITY)

/* Where to go on from a node: LEFT, RIGHT, or KEY if it has the key itself. */
static inline size_t side_for(Heap *heap, Term key, Term node) {
    int order = compare_quickly(heap, key, argument_of(node, KEY));
    return order == 0 ? KEY : LEFT + (order > 0);
}

static inline bool is_node(Term term) { return is_structure(term) && functor_of(term) == NODE; }

static bool builtin_assoc_descend(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term tree = arguments[0];
    for (size_t depth = 0, side; depth < LONGEST_PATH && is_node(tree); depth++) {
        if ((side = side_for(heap, arguments[1], tree)) == KEY)
            break;
        tree = argument_of(tree, side);
    }
    return unify(heap, arguments[2], tree);
}

/* A new key makes no subtree taller above the lowest node on its way that leans to one side. A key
 * that is there already changes only its own node. So the nodes above those are just copied. */
static bool builtin_assoc_open(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Term tree = arguments[0], copy, *hole = &copy;
    Term pivot = tree, *pivot_hole = hole, *pivot_top = heap->top;
    for (size_t depth = 0; depth < LONGEST_PATH && is_node(tree); depth++) {
        size_t side = side_for(heap, arguments[1], tree);
        Term balance = argument_of(tree, BALANCE);
        if (side == KEY || balance == ATOM_LESS || balance == ATOM_GREATER) {
            pivot = tree;
            pivot_hole = hole;
            pivot_top = heap->top;
        }
        if (side == KEY)
            break;
        Term *cells = heap_allocate(heap, 1 + NODE_ARITY);
        memcpy(cells, cell_of(tree), (1 + NODE_ARITY) * sizeof(Term));
        *hole = tag_pointer(cells, TAG_COMPOUND);
        hole = cells + 1 + side;
        tree = argument_of(tree, side);
    }
    heap->top = pivot_top;
    *pivot_hole = arguments[4];
    return unify(heap, arguments[2], copy) && unify(heap, arguments[3], pivot);
}

const Builtin tree_builtins[] = {
    {"$assoc_descend", 3, builtin_assoc_descend, PURE, "+Tree, +Key, -Subtree",
     "Key is in Subtree if it is in Tree, and as a rule at its root."},
    {"$assoc_open", 5, builtin_assoc_open, PURE, "+Tree, +Key, -Copy, -Subtree, ?Hole",
     "Copy is Tree with Hole for the Subtree that putting Key there would change."},
    {0},
};
