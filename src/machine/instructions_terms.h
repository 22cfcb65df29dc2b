/* instructions_terms.h: moving, building and unifying terms. Part of the body of emulator.c. */

/* Moving. Each instruction costs a jump, so the assembler joins common runs of these into one. */

#define MOVE(n) X(n) = X((n) + 1)
#define LOAD(n) X(n) = Y((n) + 1)
#define SAVE(n) Y(n) = X((n) + 1)
#define FRESH(cell) (*(cell) = tag_pointer(cell, TAG_REFERENCE))

#define ALLOCATE()                                         \
    do {                                                   \
        Frame *fresh;                                      \
        PUSH(fresh, sizeof(Frame) + next[1].number);       \
        fresh->previous = frame;                           \
        fresh->continuation = machine->stack.continuation; \
        frame = fresh;                                     \
    } while (0)

// clang-format off
INSTRUCTION(MOVE)            MOVE(1);                                        DONE(MOVE);
INSTRUCTION(MOVE_2)          MOVE(1); MOVE(3);                               DONE(MOVE_2);
INSTRUCTION(MOVE_3)          MOVE(1); MOVE(3); MOVE(5);                      DONE(MOVE_3);
INSTRUCTION(LOAD)            LOAD(1);                                        DONE(LOAD);
INSTRUCTION(LOAD_2)          LOAD(1); LOAD(3);                               DONE(LOAD_2);
INSTRUCTION(LOAD_3)          LOAD(1); LOAD(3); LOAD(5);                      DONE(LOAD_3);
INSTRUCTION(LOAD_4)          LOAD(1); LOAD(3); LOAD(5); LOAD(7);             DONE(LOAD_4);
INSTRUCTION(SAVE)            SAVE(1);                                        DONE(SAVE);
INSTRUCTION(SAVE_2)          SAVE(1); SAVE(3);                               DONE(SAVE_2);
INSTRUCTION(SAVE_3)          SAVE(1); SAVE(3); SAVE(5);                      DONE(SAVE_3);
INSTRUCTION(ALLOCATE)        ALLOCATE();                                     DONE(ALLOCATE);
INSTRUCTION(ALLOCATE_SAVE)   ALLOCATE(); SAVE(2);                            DONE(ALLOCATE_SAVE);
INSTRUCTION(ALLOCATE_SAVE_2) ALLOCATE(); SAVE(2); SAVE(4);                   DONE(ALLOCATE_SAVE_2);
INSTRUCTION(ALLOCATE_SAVE_3) ALLOCATE(); SAVE(2); SAVE(4); SAVE(6);          DONE(ALLOCATE_SAVE_3);
INSTRUCTION(ALLOCATE_SAVE_4) ALLOCATE(); SAVE(2); SAVE(4); SAVE(6); SAVE(8); DONE(ALLOCATE_SAVE_4);
// clang-format on

/* Building. These do not check for room: the heap has a margin beyond its alarm that is more than
 * any code can fill between two calls. */

INSTRUCTION(PUT_CONSTANT) {
    X(1) = next[2].term;
    DONE(PUT_CONSTANT);
}

INSTRUCTION(PUT_FLOAT) {
    top[0] = box_header(BOX_FLOAT, 1);
    top[1] = next[2].term;
    X(1) = tag_pointer(top, TAG_BOX);
    top += 2;
    DONE(PUT_FLOAT);
}

INSTRUCTION(PUT_VARIABLE) {
    X(1) = FRESH(top);
    top++;
    DONE(PUT_VARIABLE);
}

INSTRUCTION(PUT_VARIABLE_SAVE) {
    X(1) = FRESH(top);
    top++;
    SAVE(2);
    DONE(PUT_VARIABLE_SAVE);
}

INSTRUCTION(PUT_VARIABLE_SAVE_CALL) {
    X(1) = FRESH(top);
    top++;
    SAVE(2);
    machine->stack.continuation = next + SIZE_PUT_VARIABLE_SAVE_CALL;
    ENTER(next[4].predicate);
}

INSTRUCTION(PUT_LIST) {
    fill_cell(machine, next[2], top);
    fill_cell(machine, next[3], top + 1);
    X(1) = tag_pointer(top, TAG_LIST);
    top += 2;
    DONE(PUT_LIST);
}

/* Builds the structure that operand 2 and those after it describe, and moves past them. */
#define BUILD_STRUCTURE()                                         \
    do {                                                          \
        const Code *end = next + 3 + functor_arity(next[2].term); \
        *top++ = next[2].term;                                    \
        for (next += 3; next < end; next++)                       \
            fill_cell(machine, *next, top++);                     \
    } while (0)

INSTRUCTION(PUT_STRUCTURE) {
    Term structure = tag_pointer(top, TAG_COMPOUND), *target = &X(1);
    BUILD_STRUCTURE();
    *target = structure;
    DISPATCH();
}

/* A large term is kept whole with the code, and copied in one go. */
INSTRUCTION(PUT_TEMPLATE) {
    Term copy;
    OUTSIDE(copy = copy_template(machine, (const Template *)next[2].label));
    X(1) = copy;
    DONE(PUT_TEMPLATE);
}

/* These two reach a variable of the template that has just been copied. */
INSTRUCTION(FETCH) {
    X(1) = *(top - next[2].number);
    DONE(FETCH);
}

INSTRUCTION(FILL) {
    *(top - next[2].number) = X(1);
    DONE(FILL);
}

INSTRUCTION(QUALIFY) {
    Term qualified;
    OUTSIDE(qualified = qualify_argument(&machine->heap, next[3].term, X(2),
                                         (Qualification)next[4].number));
    X(1) = qualified;
    DONE(QUALIFY);
}

/* Unifying. */

#define UNIFY_SLOWLY(left, right)                              \
    do {                                                       \
        bool unified;                                          \
        OUTSIDE(unified = unify_slowly(machine, left, right)); \
        if (!unified)                                          \
            goto do_FAIL;                                      \
    } while (0)

/* Binds an unbound variable to a term that is not one. */
#define BIND(variable, value)                            \
    do {                                                 \
        if (UNLIKELY(is_attributed(variable)))           \
            UNIFY_SLOWLY(variable, value);               \
        else                                             \
            bind_plain(&machine->heap, variable, value); \
    } while (0)

/* The common cases, in line. Of two variables the newer is bound, as it seldom needs trailing. An
 * attributed variable has a tag of its own, so it falls through to the slow case. */
#define UNIFY(first, second)                                                                   \
    do {                                                                                       \
        Term left = dereference(first), right = dereference(second);                           \
        if (left == right)                                                                     \
            break;                                                                             \
        if (tag_of(left) == TAG_REFERENCE && (tag_of(right) != TAG_REFERENCE || right < left)) \
            bind_plain(&machine->heap, left, right);                                           \
        else if (tag_of(right) == TAG_REFERENCE)                                               \
            bind_plain(&machine->heap, right, left);                                           \
        else if (is_immediate(left) && !is_attributed(right))                                  \
            goto do_FAIL;                                                                      \
        else                                                                                   \
            UNIFY_SLOWLY(left, right);                                                         \
    } while (0)

#define UNIFY_CONSTANT(term, constant)  \
    do {                                \
        Term value = dereference(term); \
        if (value == (constant))        \
            break;                      \
        if (!is_variable(value))        \
            goto do_FAIL;               \
        BIND(value, constant);          \
    } while (0)

INSTRUCTION(GET_CONSTANT) {
    UNIFY_CONSTANT(X(1), next[2].term);
    DONE(GET_CONSTANT);
}

INSTRUCTION(GET_VALUE) {
    UNIFY(X(1), X(2));
    DONE(GET_VALUE);
}

/* Given a list cell, these match its parts, and given a variable they build one. A register is
 * read before any is written, since they may be the same. */
#define MATCH_LIST(name, reads_head, reads_tail, finish)                     \
    INSTRUCTION(name) {                                                      \
        Term list = X(1);                                                    \
        if (is_list_cell(list) || is_list_cell(list = dereference(list))) {  \
            const Term *parts = untag(list, TAG_LIST);                       \
            if (reads_head)                                                  \
                UNIFY(X(2), parts[0]);                                       \
            if (reads_tail)                                                  \
                UNIFY(X(3), parts[1]);                                       \
            if (!(reads_head))                                               \
                X(2) = parts[0];                                             \
            if (!(reads_tail))                                               \
                X(3) = parts[1];                                             \
            finish;                                                          \
        }                                                                    \
        if (!is_variable(list))                                              \
            goto do_FAIL;                                                    \
        Term head = reads_head ? X(2) : tag_pointer(top, TAG_REFERENCE);     \
        Term tail = reads_tail ? X(3) : tag_pointer(top + 1, TAG_REFERENCE); \
        if (!(reads_head))                                                   \
            X(2) = head;                                                     \
        if (!(reads_tail))                                                   \
            X(3) = tail;                                                     \
        Term built = tag_pointer(top, TAG_LIST);                             \
        top[0] = head;                                                       \
        top[1] = tail;                                                       \
        top += 2;                                                            \
        BIND(list, built);                                                   \
        finish;                                                              \
    }

MATCH_LIST(GET_LIST_WW, false, false, DONE(GET_LIST_WW))
MATCH_LIST(GET_LIST_RW, true, false, DONE(GET_LIST_RW))
MATCH_LIST(GET_LIST_WR, false, true, DONE(GET_LIST_WR))
MATCH_LIST(GET_LIST_RR, true, true, DONE(GET_LIST_RR))
MATCH_LIST(GET_LIST_RW_EXECUTE, true, false, ENTER(next[4].predicate))

/* For a structure of two arguments that are both new to the clause, such as Key-Value. */
INSTRUCTION(GET_PAIR) {
    Term pair = X(1);
    if (is_structure(pair) || is_structure(pair = dereference(pair))) {
        const Term *cells = untag(pair, TAG_COMPOUND);
        if (cells[0] != next[2].term)
            goto do_FAIL;
        X(3) = cells[1];
        X(4) = cells[2];
        DONE(GET_PAIR);
    }
    if (!is_variable(pair))
        goto do_FAIL;
    Term built = tag_pointer(top, TAG_COMPOUND);
    top[0] = next[2].term;
    X(3) = FRESH(top + 1);
    X(4) = FRESH(top + 2);
    top += 3;
    BIND(pair, built);
    DONE(GET_PAIR);
}

/* Given a variable, it builds the structure. Given a structure, it takes out each argument that is
 * a fresh variable in the clause, and unifies the others. */
INSTRUCTION(GET_STRUCTURE) {
    Term structure = dereference(X(1));
    if (is_variable(structure)) {
        Term built = tag_pointer(top, TAG_COMPOUND);
        BUILD_STRUCTURE();
        BIND(structure, built);
        DISPATCH();
    }
    if (!is_structure(structure) || *untag(structure, TAG_COMPOUND) != next[2].term)
        goto do_FAIL;
    const Term *cell = untag(structure, TAG_COMPOUND) + 1;
    const Code *end = next + 3 + functor_arity(next[2].term);
    for (next += 3; next < end; next++, cell++) {
        if ((next->number & (CONSTANT_OPERAND | FRESH_OPERAND)) == FRESH_OPERAND)
            *register_at(machine, next->number - FRESH_OPERAND) = *cell;
        else if (next->number & CONSTANT_OPERAND)
            UNIFY_CONSTANT(*cell, next->term);
        else
            UNIFY(X(0), *cell);
    }
    DISPATCH();
}

/* Inspecting. */

/* The operand has a bit for each type that passes, so one instruction serves every type test. */
INSTRUCTION(HAS_TYPE) {
    if (next[2].number >> type_of(dereference(X(1))) & 1)
        DONE(HAS_TYPE);
    GO_TO(next[3].label);
}

/* Two different words can be identical terms only if both are compounds, or both boxes. */
#define IDENTITY_TEST(name, wanted)                                                           \
    INSTRUCTION(name) {                                                                       \
        Term left = dereference(X(1)), right = dereference(known_operand(machine, next[2]));  \
        bool is_same = left == right;                                                         \
        if (!is_same && tag_of(left) == tag_of(right) && (is_compound(left) || is_box(left))) \
            OUTSIDE(is_same = are_identical(machine, left, right));                           \
        if (is_same == (wanted))                                                              \
            DONE(name);                                                                       \
        GO_TO(next[3].label);                                                                 \
    }

IDENTITY_TEST(IDENTICAL, true)
IDENTITY_TEST(NOT_IDENTICAL, false)

INSTRUCTION(NOT_UNIFIABLE) {
    Term left = dereference(X(1)), right = dereference(known_operand(machine, next[2]));
    bool unifies = left == right;
    if (!unifies && !is_immediate(left & right))
        OUTSIDE(unifies = are_unifiable(machine, left, right));
    if (unifies)
        goto do_FAIL;
    DONE(NOT_UNIFIABLE);
}

/* arg/3 with a known position. Anything else, errors included, goes to the general code. */
INSTRUCTION(ARGUMENT) {
    Term position = dereference(known_operand(machine, next[2])), compound = dereference(X(3));
    if (UNLIKELY(!is_small_integer(position) || !is_compound(compound)))
        GO_TO(next[4].label);
    uint64_t index = (uint64_t)small_integer_value(position) - 1;
    if (UNLIKELY(index >= arity_of(compound)))
        GO_TO(next[4].label);
    X(1) = arguments_of(compound)[index];
    DONE(ARGUMENT);
}
