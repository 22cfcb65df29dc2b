/* selection.c: building the decision tree, breadth first.
 *
 * A switch needs only a label for each of its children. So a child is put in a queue, to be written
 * when its turn comes, and nothing recurses.
 */
#include "code/selection.h"

enum {
    LINEAR_KEYS = 4,      /* More than this go in a hash table. */
    WORDS_PER_CLAUSE = 48 /* A tree could grow exponentially, so beyond this it gets only leaves. */
};

/* A place in the tree: the clauses that are left, and what is known on the way there. */
typedef struct {
    Label label;
    const Candidate **candidates;
    size_t count;
    size_t next_argument;  /* Earlier ones have been switched on. */
    bool has_compared;     /* A path has one SWITCH_ORDER at most. */
    size_t known_argument; /* The first that a switch has found to have known_key. */
    Term known_key;
    Comparison known_comparison; /* One that a switch has made, if it has any orders. */
} Node;

typedef struct {
    Assembler *assembler;
    size_t arity, word_budget;
    ARRAY(Node) nodes;
} Selector;

/* Where an edge of the tree leads. */

/* It knows what its parent knows, and has room for its candidates but none of them yet. */
static Node child_of(Selector *selector, Node parent) {
    parent.candidates = scratch_allocate(selector->assembler->memory, parent.count, sizeof(void *));
    parent.count = 0;
    return parent;
}

/* Whether the code at a label starts by applying this opcode to an argument. */
static bool starts_with(const Assembler *assembler, Label label, Opcode opcode, size_t argument) {
    return has_opcode_at(assembler, label, opcode)
           && decode_operand(decode_as(opcode, code_at(assembler, label)), 0).index == argument;
}

/* Whether they compare the same two things, whatever outcomes they accept. */
static bool compares_the_same(Comparison one, Comparison other) {
    return one.orders && other.orders && one.integer == other.integer
           && ((one.argument == other.argument && one.other == other.other)
               || (one.argument == other.other && one.other == other.argument));
}

/* Every comparison instruction has the same size, and they lie together in the opcode table. */
static bool starts_by_comparing(const Assembler *assembler, Label start, Comparison own) {
    for (Opcode opcode = OP_LESS; opcode <= OP_AT_LEAST_CONSTANT; opcode++)
        if (starts_with(assembler, start, opcode, own.argument)
            || starts_with(assembler, start, opcode, own.other))
            return true;
    return false;
}

/* Where to enter a candidate. It need not start by testing what a switch has already found out. */
static Label start_of(Selector *selector, Node node, size_t index) {
    Assembler *assembler = selector->assembler;
    const Candidate *candidate = node.candidates[index];
    Label start = candidate->start_label;
    if (compares_the_same(candidate->comparison, node.known_comparison)
        && starts_by_comparing(assembler, start, candidate->comparison))
        return label_after(assembler, start, SIZE_LESS);
    if (is_immediate(node.known_key) && candidate->keys[node.known_argument] == node.known_key
        && starts_with(assembler, start, OP_GET_CONSTANT, node.known_argument))
        return label_after(assembler, start, SIZE_GET_CONSTANT);
    return start;
}

/* With one candidate or none there is nothing to choose. Any other node joins the queue. */
static Label label_for(Selector *selector, Node node) {
    if (node.count < 2)
        return node.count == 0 ? FAIL_LABEL : start_of(selector, node, 0);
    node.label = new_label(selector->assembler);
    ARRAY_PUSH(selector->assembler->memory, selector->nodes, node);
    return node.label;
}

/* For the candidates that accept a key. NO_TERM stands for any key that none of them has. */
static Label label_for_key(Selector *selector, Node node, size_t argument, Term key) {
    Node child = child_of(selector, node);
    if (node.known_key == NO_TERM) {
        child.known_argument = argument;
        child.known_key = key;
    }
    for (size_t index = 0; index < node.count; index++) {
        Term own = node.candidates[index]->keys[argument];
        if (own == NO_TERM || own == key)
            child.candidates[child.count++] = node.candidates[index];
    }
    return label_for(selector, child);
}

/* Choosing what to look at. */

/* The first argument, from `from` on, that is worth a look. The very first is, if the candidates
 * differ in it at all. A later one may well be an output. It counts only if a clause with a key is
 * followed by one that differs, since ruling out just the last clauses saves too little. */
static size_t telling_argument(const Candidate *const *candidates, size_t count, size_t from,
                               size_t arity) {
    for (size_t argument = from; argument < arity && argument < SWITCHED_ARGUMENTS; argument++) {
        for (size_t index = 1; index < count; index++) {
            Term earlier = candidates[index - 1]->keys[argument];
            Term later = candidates[index]->keys[argument];
            if (earlier != later && (earlier != NO_TERM || argument == 0))
                return argument;
        }
    }
    return NO_ARGUMENT;
}

/* An argument that every clause has a key for is likely to be an input. If the clauses match it
 * first, a switch on it can skip that instruction. */
size_t input_argument(const Candidate *const *candidates, size_t count, size_t arity) {
    size_t argument = telling_argument(candidates, count, 0, arity);
    if (argument == NO_ARGUMENT)
        return 0;
    for (size_t index = 0; index < count; index++)
        if (candidates[index]->keys[argument] == NO_TERM)
            return 0;
    return argument;
}

/* A comparison to switch on, or NULL. It loses to a key in an earlier argument. */
static const Comparison *telling_comparison(Node node, size_t keyed_argument) {
    for (size_t index = 0; !node.has_compared && index < node.count; index++) {
        const Comparison *test = &node.candidates[index]->comparison;
        if (test->orders && (keyed_argument == NO_ARGUMENT || test->argument <= keyed_argument))
            return test;
    }
    return NULL;
}

/* Emitting nodes. */

/* The opcode, and the operands that each switch on a key starts with. An unbound argument rules
 * nothing out, so all the candidates go on to the next argument. */
static void begin_switch(Selector *selector, Opcode opcode, Node node, size_t argument) {
    Assembler *assembler = selector->assembler;
    emit_opcode(assembler, opcode);
    emit_place(assembler, argument);
    emit_label(assembler, label_for(selector, node));
    emit_label(assembler, label_for_key(selector, node, argument, NO_TERM));
}

/* If the clause for a list starts by taking it apart, the switch does that as well. */
static void emit_list_switch(Selector *selector, Node node, size_t argument) {
    Assembler *assembler = selector->assembler;
    size_t node_count = selector->nodes.count;
    Label list = label_for_key(selector, node, argument, FUNCTOR_LIST);
    bool has_one_clause = list != FAIL_LABEL && selector->nodes.count == node_count;
    bool opens = has_one_clause && starts_with(assembler, list, OP_GET_LIST_WW, argument);
    begin_switch(selector, opens ? OP_SWITCH_OPEN_LIST : OP_SWITCH_LIST, node, argument);
    emit_label(assembler, label_for_key(selector, node, argument, ATOM_NIL));
    emit_label(assembler, opens ? label_after(assembler, list, SIZE_GET_LIST_WW) : list);
    if (opens) {
        Instruction skipped = decode_as(OP_GET_LIST_WW, code_at(assembler, list));
        emit_place(assembler, decode_operand(skipped, 1).index);
        emit_place(assembler, decode_operand(skipped, 2).index);
    }
}

static bool has_only_list_keys(Node node, size_t argument) {
    for (size_t index = 0; index < node.count; index++) {
        Term key = node.candidates[index]->keys[argument];
        if (key != NO_TERM && key != ATOM_NIL && key != FUNCTOR_LIST)
            return false;
    }
    return true;
}

/* Lists each key once, in the order of the clauses, and returns how many there are. */
static size_t distinct_keys(Node node, size_t argument, Term *keys) {
    size_t count = 0;
    for (size_t index = 0; index < node.count; index++) {
        Term key = node.candidates[index]->keys[argument];
        size_t earlier = 0;
        while (earlier < count && keys[earlier] != key)
            earlier++;
        if (key != NO_TERM && earlier == count)
            keys[count++] = key;
    }
    return count;
}

/* Returns the size of the table: a power of two, with at least half of it free. A key whose place
 * is taken goes in the next free one, so a search can stop at the first NO_TERM. */
static size_t hash_keys(const Term *keys, size_t count, Term *table) {
    size_t size = 2;
    while (size < 2 * count)
        size *= 2;
    memset(table, 0, size * sizeof(Term));
    for (size_t index = 0; index < count; index++) {
        size_t place = key_place(keys[index], size - 1);
        while (table[place] != NO_TERM)
            place = (place + 1) & (size - 1);
        table[place] = keys[index];
    }
    return size;
}

static void emit_table_switch(Selector *selector, Opcode opcode, Node node, size_t argument,
                              const Term *table, size_t size) {
    Assembler *assembler = selector->assembler;
    begin_switch(selector, opcode, node, argument);
    emit_number(assembler, size);
    for (size_t place = 0; place < size; place++) {
        emit_term(assembler, table[place]);
        emit_label(assembler, table[place] == NO_TERM
                                  ? FAIL_LABEL
                                  : label_for_key(selector, node, argument, table[place]));
    }
}

static void emit_key_switch(Selector *selector, Node node, size_t argument) {
    node.next_argument = argument + 1;
    if (has_only_list_keys(node, argument)) {
        emit_list_switch(selector, node, argument);
        return;
    }
    Term keys[MAX_COMPILED_CLAUSES], table[4 * MAX_COMPILED_CLAUSES];
    size_t count = distinct_keys(node, argument, keys);
    if (count <= LINEAR_KEYS)
        emit_table_switch(selector, OP_SWITCH_KEY, node, argument, keys, count);
    else
        emit_table_switch(selector, OP_SWITCH_HASH, node, argument, table,
                          hash_keys(keys, count, table));
}

/* This is what tells `N > 0` from `N =< 0` without a cut. Anything but small integers rules nothing
 * out. The other three labels are for less, equal and greater. */
static void emit_order_switch(Selector *selector, Node node, Comparison test) {
    Assembler *assembler = selector->assembler;
    node.has_compared = true;
    emit_opcode(assembler, OP_SWITCH_ORDER);
    emit_place(assembler, test.argument);
    if (test.other == NO_ARGUMENT)
        emit_term(assembler, make_small_integer(test.integer));
    else
        emit_place(assembler, test.other);
    emit_label(assembler, label_for(selector, node));
    for (unsigned order = ORDER_LESS; order <= ORDER_GREATER; order *= 2) {
        Node child = child_of(selector, node);
        child.known_comparison = test;
        for (size_t index = 0; index < node.count; index++)
            if (possible_orders(node.candidates[index], test) & order)
                child.candidates[child.count++] = node.candidates[index];
        emit_label(assembler, label_for(selector, child));
    }
}

/* A leaf. Each TRY names the next as its alternative, and the last names the last clause itself. If
 * a clause would make its choice point at once, TRY_DEEP does both in one instruction. */
static void emit_chain(Selector *selector, Node node) {
    Assembler *assembler = selector->assembler;
    for (size_t index = 0; index + 1 < node.count; index++) {
        const Candidate *candidate = node.candidates[index];
        bool is_final = index + 2 == node.count;
        Label next = is_final ? start_of(selector, node, index + 1) : new_label(assembler);
        emit_opcode(assembler, candidate->starts_with_neck ? OP_TRY_DEEP : OP_TRY);
        emit_label(assembler, start_of(selector, node, index));
        emit_label(assembler, next);
        if (candidate->starts_with_neck)
            emit_number(assembler, selector->arity);
        if (!is_final)
            place_label(assembler, next);
    }
}

/* Below the root, a switch saves nothing if there are two candidates and the first just cuts. */
static bool is_worth_switching(const Selector *selector, Node node) {
    if (node.next_argument > 0 && node.count == 2 && node.candidates[0]->cuts_at_once)
        return false;
    return current_position(selector->assembler).offset < selector->word_budget;
}

static void emit_node(Selector *selector, Node node) {
    place_label(selector->assembler, node.label);
    if (!is_worth_switching(selector, node)) {
        emit_chain(selector, node);
        return;
    }
    size_t argument =
        telling_argument(node.candidates, node.count, node.next_argument, selector->arity);
    const Comparison *test = telling_comparison(node, argument);
    if (test)
        emit_order_switch(selector, node, *test);
    else if (argument != NO_ARGUMENT)
        emit_key_switch(selector, node, argument);
    else
        emit_chain(selector, node);
}

/* A single clause gets no tree, so the block starts with the clause itself. */
void emit_selection(Assembler *assembler, const Candidate **candidates, size_t count,
                    size_t arity) {
    Selector selector = {
        .assembler = assembler, .arity = arity, .word_budget = count * WORDS_PER_CLAUSE};
    switch_section(assembler, SECTION_SELECTION);
    label_for(&selector, (Node){.candidates = candidates, .count = count});
    for (size_t index = 0; index < selector.nodes.count; index++) /* The queue grows meanwhile. */
        emit_node(&selector, selector.nodes.items[index]);
}
