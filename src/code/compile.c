/* compile.c: the code that chooses among the clauses of a predicate.
 *
 * It is a small decision tree. Each node looks at the arguments and narrows the candidates, and a
 * leaf tries those that remain in order. When one remains there is no choice point.
 */
#include "code/compile.h"
#include "code/image.h"
#include "code/lower.h"

enum { MAX_COMPILED_CLAUSES = 256, SWITCHED_ARGUMENTS = 8, LINEAR_KEYS = 4, WORDS_PER_CLAUSE = 48 };
enum { ALL_ORDERS = ORDER_LESS | ORDER_EQUAL | ORDER_GREATER };
#define NO_ARGUMENT SIZE_MAX

/* An argument compared with another, or if there is no other with an integer. */
typedef struct {
    size_t argument, other;
    int64_t integer;
    unsigned orders; /* 0 if there is no comparison. */
} Comparison;

typedef struct {
    const Clause *clause;
    Term keys[SWITCHED_ARGUMENTS];
    Comparison comparison; /* Its first goal. */
    bool cuts_at_once;
    Label start_label; /* After the NECK that it may start with. */
    bool starts_with_neck;
} Candidate;

typedef struct {
    Label label;
    const Candidate **candidates;
    size_t count;
    size_t next_argument; /* Earlier ones have been switched on. */
    bool has_compared;
    size_t known_argument; /* The first that a switch has found to have known_key. */
    Term known_key;
    Comparison known_comparison; /* One that a switch has made, if it has any orders. */
} Node;

typedef struct {
    Assembler assembler;
    size_t arity, switched_count, word_budget;
    ARRAY(Node) nodes;
} Selector;

/* What a clause asks of its arguments. */

static size_t position_in_head(const Clause *clause, Term term, size_t arity) {
    for (size_t index = 0; is_variable(term) && index < arity; index++)
        if (argument_of(clause_head(clause), index) == term)
            return index;
    return NO_ARGUMENT;
}

static Comparison read_comparison(const Clause *clause, Term goal, size_t arity) {
    unsigned orders = comparison_orders(callable_functor(goal));
    bool is_mirrored = orders && !is_variable(argument_of(goal, 0));
    if (!orders)
        return (Comparison){0};
    Term right = argument_of(goal, !is_mirrored);
    Comparison found = {position_in_head(clause, argument_of(goal, is_mirrored), arity),
                        position_in_head(clause, right, arity),
                        is_small_integer(right) ? small_integer_value(right) : 0,
                        is_mirrored ? mirror_orders(orders) : orders};
    if (found.argument == NO_ARGUMENT || found.argument == found.other
        || (found.other == NO_ARGUMENT && !is_small_integer(right)))
        return (Comparison){0};
    return found;
}

static Candidate describe(const Selector *selector, const Clause *clause) {
    Candidate candidate = {.clause = clause};
    for (size_t index = 0; index < selector->switched_count; index++) {
        Term argument = argument_of(clause_head(clause), index);
        candidate.keys[index] = is_variable(argument) ? NO_TERM : key_of(argument);
    }
    Term goal = is_rule(clause) ? argument_of(clause->cells[0], 1) : ATOM_TRUE;
    while (has_functor(goal, FUNCTOR(ATOM_COMMA, 2)))
        goal = argument_of(goal, 0);
    candidate.cuts_at_once = goal == ATOM_CUT;
    candidate.comparison = read_comparison(clause, goal, selector->arity);
    return candidate;
}

static unsigned order_of(int64_t left, int64_t right) {
    return left < right ? ORDER_LESS : left == right ? ORDER_EQUAL : ORDER_GREATER;
}

/* The outcomes of a comparison of small integers in which the clause may succeed. */
static unsigned possible_orders(const Candidate *candidate, Comparison test) {
    Comparison own = candidate->comparison;
    Term argument = argument_of(clause_head(candidate->clause), test.argument);
    if (!is_variable(argument) && !is_small_integer(argument))
        return 0;
    if (test.other != NO_ARGUMENT) {
        if (argument == argument_of(clause_head(candidate->clause), test.other))
            return ORDER_EQUAL;
        if (own.orders && own.argument == test.other && own.other == test.argument)
            return mirror_orders(own.orders);
        return own.orders && own.argument == test.argument && own.other == test.other ? own.orders
                                                                                      : ALL_ORDERS;
    }
    if (is_small_integer(argument))
        return order_of(small_integer_value(argument), test.integer);
    if (!own.orders || own.argument != test.argument || own.other != NO_ARGUMENT)
        return ALL_ORDERS;
    unsigned orders = 0; /* Nothing changes except next to the two integers. */
    for (int64_t sample = 0; sample < 6; sample++) {
        int64_t value = (sample < 3 ? own.integer : test.integer) + sample % 3 - 1;
        if (order_of(value, own.integer) & own.orders)
            orders |= order_of(value, test.integer);
    }
    return orders;
}

/* The tree. */

static Node child_of(Selector *selector, Node parent) {
    parent.candidates = scratch_allocate(selector->assembler.memory, parent.count, sizeof(void *));
    parent.count = 0;
    return parent;
}

/* Whether the code at a label starts by applying this opcode to an argument. */
static bool starts_with(const Assembler *assembler, Label label, Opcode opcode, size_t argument) {
    return has_opcode_at(assembler, label, opcode)
           && decode_operand(decode_as(opcode, code_at(assembler, label)), 0).index == argument;
}

static bool compares_the_same(Comparison one, Comparison other) {
    return one.orders && other.orders && one.integer == other.integer
           && ((one.argument == other.argument && one.other == other.other)
               || (one.argument == other.other && one.other == other.argument));
}

/* A clause need not start by testing what a switch has already found out. */
static Label start_of(Selector *selector, Node node, size_t index) {
    Assembler *assembler = &selector->assembler;
    Label start = node.candidates[index]->start_label;
    Comparison own = node.candidates[index]->comparison;
    for (Opcode opcode = OP_LESS; opcode <= OP_AT_LEAST_CONSTANT; opcode++)
        if (compares_the_same(own, node.known_comparison)
            && (starts_with(assembler, start, opcode, own.argument)
                || starts_with(assembler, start, opcode, own.other)))
            return label_after(assembler, start, SIZE_LESS);
    return is_immediate(node.known_key)
                   && node.candidates[index]->keys[node.known_argument] == node.known_key
                   && starts_with(assembler, start, OP_GET_CONSTANT, node.known_argument)
               ? label_after(assembler, start, SIZE_GET_CONSTANT)
               : start;
}

static Label label_for(Selector *selector, Node node) {
    if (node.count < 2)
        return node.count == 0 ? FAIL_LABEL : start_of(selector, node, 0);
    node.label = new_label(&selector->assembler);
    ARRAY_PUSH(selector->assembler.memory, selector->nodes, node);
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

/* The first argument is worth a look if it can rule out any clause; a later one, which may well
 * be an output, only if it can rule out the first clause. */
static size_t telling_argument(const Selector *selector, Node node) {
    for (size_t argument = node.next_argument; argument < selector->switched_count; argument++) {
        Term seen = node.candidates[0]->keys[argument];
        for (size_t index = 1; index < node.count; index++) {
            Term key = node.candidates[index]->keys[argument];
            if (key != seen && (seen != NO_TERM || argument == 0))
                return argument;
            seen = key;
        }
    }
    return NO_ARGUMENT;
}

/* If the clause for a list starts by taking it apart, the switch does that as well. */
static void emit_list_switch(Selector *selector, Node node, size_t argument) {
    Assembler *assembler = &selector->assembler;
    size_t node_count = selector->nodes.count;
    Label list = label_for_key(selector, node, argument, FUNCTOR_LIST);
    bool opens = list != FAIL_LABEL && selector->nodes.count == node_count
                 && starts_with(assembler, list, OP_GET_LIST_WW, argument);
    emit_opcode(assembler, opens ? OP_SWITCH_OPEN_LIST : OP_SWITCH_LIST);
    emit_place(assembler, argument);
    emit_label(assembler, label_for(selector, node));
    emit_label(assembler, label_for_key(selector, node, argument, NO_TERM));
    emit_label(assembler, label_for_key(selector, node, argument, ATOM_NIL));
    emit_label(assembler, opens ? label_after(assembler, list, SIZE_GET_LIST_WW) : list);
    if (opens) {
        Instruction skipped = decode_as(OP_GET_LIST_WW, code_at(assembler, list));
        emit_place(assembler, decode_operand(skipped, 1).index);
        emit_place(assembler, decode_operand(skipped, 2).index);
    }
}

static void emit_key_switch(Selector *selector, Node node, size_t argument) {
    Assembler *assembler = &selector->assembler;
    Term keys[MAX_COMPILED_CLAUSES], table[4 * MAX_COMPILED_CLAUSES];
    size_t count = 0, size = 2;
    bool only_lists = true;
    node.next_argument = argument + 1;
    for (size_t index = 0; index < node.count; index++) {
        Term key = keys[count] = node.candidates[index]->keys[argument];
        size_t first = 0;
        while (keys[first] != key)
            first++;
        count += key != NO_TERM && first == count;
        only_lists &= key == NO_TERM || key == ATOM_NIL || key == FUNCTOR_LIST;
    }
    if (only_lists) {
        emit_list_switch(selector, node, argument);
        return;
    }
    bool is_hashed = count > LINEAR_KEYS;
    while (size < 2 * count)
        size *= 2;
    size = is_hashed ? size : count;
    memset(table, 0, size * sizeof(Term));
    for (size_t index = 0; index < count; index++) {
        size_t place = is_hashed ? key_place(keys[index], size - 1) : index;
        while (table[place] != NO_TERM)
            place = (place + 1) & (size - 1);
        table[place] = keys[index];
    }
    emit_opcode(assembler, is_hashed ? OP_SWITCH_HASH : OP_SWITCH_KEY);
    emit_place(assembler, argument);
    emit_label(assembler, label_for(selector, node));
    emit_label(assembler, label_for_key(selector, node, argument, NO_TERM));
    emit_number(assembler, size);
    for (size_t place = 0; place < size; place++) {
        emit_term(assembler, table[place]);
        emit_label(assembler, table[place] == NO_TERM
                                  ? FAIL_LABEL
                                  : label_for_key(selector, node, argument, table[place]));
    }
}

static void emit_order_switch(Selector *selector, Node node, Comparison test) {
    Assembler *assembler = &selector->assembler;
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

static void emit_chain(Selector *selector, Node node) {
    Assembler *assembler = &selector->assembler;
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

static void emit_node(Selector *selector, Node node) {
    place_label(&selector->assembler, node.label);
    bool is_cheap = node.next_argument > 0 && node.count == 2 && node.candidates[0]->cuts_at_once;
    bool may_switch =
        !is_cheap && current_position(&selector->assembler).offset < selector->word_budget;
    size_t argument = may_switch ? telling_argument(selector, node) : NO_ARGUMENT;
    for (size_t index = 0; may_switch && !node.has_compared && index < node.count; index++) {
        Comparison test = node.candidates[index]->comparison;
        if (test.orders && (argument == NO_ARGUMENT || test.argument <= argument)) {
            emit_order_switch(selector, node, test);
            return;
        }
    }
    if (argument == NO_ARGUMENT)
        emit_chain(selector, node);
    else
        emit_key_switch(selector, node, argument);
}

/* An argument that every clause has a key for is an input, so it is best matched first. */
static size_t input_argument(const Selector *selector, Node root) {
    size_t argument = telling_argument(selector, root);
    for (size_t index = 0; argument != NO_ARGUMENT && index < root.count; index++)
        if (root.candidates[index]->keys[argument] == NO_TERM)
            return 0;
    return argument == NO_ARGUMENT ? 0 : argument;
}

static void emit_clause(Selector *selector, const Predicate *predicate, Candidate *candidate,
                        Entrance entrance, size_t first_argument) {
    Assembler *assembler = &selector->assembler;
    Label start = new_label(assembler);
    place_label(assembler, start);
    compile_clause(assembler, predicate, candidate->clause, entrance, first_argument);
    candidate->starts_with_neck = has_opcode_at(assembler, start, OP_NECK);
    candidate->start_label = label_after(assembler, start, candidate->starts_with_neck * SIZE_NECK);
}

static Block *compile_whole(Program *program, const Predicate *predicate) {
    size_t count = predicate->clauses.count, arity = functor_arity(predicate->functor);
    Selector selector = {.arity = arity,
                         .switched_count = arity < SWITCHED_ARGUMENTS ? arity : SWITCHED_ARGUMENTS,
                         .word_budget = count * WORDS_PER_CLAUSE};
    assembler_begin(&selector.assembler, program);
    Candidate *candidates = scratch_allocate(&program->heap->memory, count, sizeof(Candidate));
    Node root = child_of(&selector, (Node){.count = count});
    for (const Link *link = predicate->clauses.first; link; link = link->next) {
        if (link->clause->erased == NOT_ERASED) {
            candidates[root.count] = describe(&selector, link->clause);
            root.candidates[root.count] = &candidates[root.count];
            root.count++;
        }
    }
    size_t first_argument = input_argument(&selector, root);
    for (size_t index = 0; index < count; index++)
        emit_clause(&selector, predicate, &candidates[index],
                    index + 1 < count ? ENTERED_BY_TRY : ENTERED_LAST, first_argument);
    switch_section(&selector.assembler, SECTION_SELECTION);
    label_for(&selector, root);
    for (size_t index = 0; index < selector.nodes.count; index++)
        emit_node(&selector, selector.nodes.items[index]);
    return assembler_finish(&selector.assembler);
}

void prepare_predicate(Program *program, Predicate *predicate) {
    ensure_clauses(program, predicate);
    size_t count = predicate->clauses.count;
    if (predicate->flags & IS_DYNAMIC || count == 0 || count > MAX_COMPILED_CLAUSES) {
        set_stub(program, predicate, OP_SEARCH);
        return;
    }
    Block *block = compile_whole(program, predicate);
    block->predicate = predicate;
    install_block(program, block);
}

const Code *compile_alone(Program *program, Predicate *predicate, Clause *clause) {
    Assembler assembler;
    assembler_begin(&assembler, program);
    compile_clause(&assembler, predicate, clause, ENTERED_BY_SEARCH, 0);
    Block *block = assembler_finish(&assembler);
    block->predicate = predicate;
    if (clause->erased == NOT_ERASED) {
        block->clause = clause;
        install_block(program, block);
    } else {
        add_to_retired(program, block);
    }
    return block->code;
}
