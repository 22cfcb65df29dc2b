/* instructions_control.h: calling, choosing and backtracking. Part of the body of emulator.c. */

/* Calling and returning. The arguments are in the first registers. CALL notes where to come back
 * to, and EXECUTE, for a last goal, does not: its callee returns straight to this clause's caller.
 * A clause saves the continuation in a frame only if it makes a CALL of its own. */

#define COUNT_INFERENCE()                                                                        \
    do {                                                                                         \
        machine->inferences++;                                                                   \
        if (EMULATOR_WATCHES_COUNT && UNLIKELY(machine->inferences > machine->limits.next_look)) \
            request_attention(&machine->heap);                                                   \
    } while (0)

#define ENTER(callee)                                \
    do {                                             \
        const Predicate *entered = callee;           \
        COUNT_INFERENCE();                           \
        if (WANTS_ATTENTION())                       \
            LEAVE_TO(attend_call(machine, entered)); \
        GO_TO(entered->entry);                       \
    } while (0)

#define PROCEED()                             \
    do {                                      \
        if (WANTS_ATTENTION())                \
            LEAVE_TO(attend_return(machine)); \
        GO_TO(machine->stack.continuation);   \
    } while (0)

#define DEALLOCATE() (machine->stack.continuation = frame->continuation, frame = frame->previous)

// clang-format off
INSTRUCTION(CALL)               machine->stack.continuation = next + SIZE_CALL; ENTER(next[1].predicate);
INSTRUCTION(EXECUTE)                                                      ENTER(next[1].predicate);
INSTRUCTION(DEALLOCATE_EXECUTE) DEALLOCATE();                             ENTER(next[1].predicate);
INSTRUCTION(PROCEED)                                                      PROCEED();
INSTRUCTION(DEALLOCATE_PROCEED) DEALLOCATE();                             PROCEED();
INSTRUCTION(DEALLOCATE)         DEALLOCATE();                             DONE(DEALLOCATE);
INSTRUCTION(JUMP)               GO_TO(next[1].label);
INSTRUCTION(PREPARE)            LEAVE_TO(prepare_call(machine, next[1].predicate));
INSTRUCTION(SEARCH)             LEAVE_TO(start_search(machine, next[1].predicate));
INSTRUCTION(CALL_BUILTIN)       LEAVE_TO(call_builtin(machine, next[1].predicate->builtin));
INSTRUCTION(RESUME)             LEAVE_TO(resume_suspension(machine));
// clang-format on

INSTRUCTION(RETRY_SEARCH) {
    SAMPLE(machine->stack.continuation, OPCODE_COUNT);
    LEAVE_TO(resume_search(machine));
}

INSTRUCTION(RETRY_BUILTIN) {
    SAMPLE(machine->stack.continuation, OPCODE_COUNT);
    COUNT_INFERENCE();
    LEAVE_TO(retry_builtin(machine, machine->stack.resumed));
}

INSTRUCTION(CALL_GOAL) {
    machine->stack.continuation = next + SIZE_CALL_GOAL;
    goto do_EXECUTE_GOAL;
}

INSTRUCTION(EXECUTE_GOAL) {
    const Predicate *predicate;
    OUTSIDE(predicate = spread_goal(machine, next[1].number, next[2].term));
    if (UNLIKELY(!predicate))
        LEAVE_TO(throw_from_goal(machine, next));
    ENTER(predicate);
}

/* Runs a built-in in line, so the registers survive it. Its operands are the row, where to go if it
 * fails, and the arguments. A WAKE always follows, and is skipped if there is nothing for it to do.
 */
INSTRUCTION(BUILTIN) {
    const Builtin *builtin = next[1].builtin;
    const Code *wake = next + 3 + builtin->arity;
    Term *argument = machine->calls.arguments;
    for (const Code *operand = next + 3; operand < wake; operand++) {
        if ((operand->number & (CONSTANT_OPERAND | FRESH_OPERAND)) == FRESH_OPERAND) {
            fill_cell(machine, *operand, top);
            *argument++ = *top++;
        } else {
            *argument++ = dereference(known_operand(machine, *operand));
        }
    }
    bool succeeded;
    OUTSIDE(succeeded = builtin->function(machine, machine->calls.arguments));
    scratch_release_all(&machine->heap.memory);
    if (succeeded) {
        wake = next + 3 + next[1].builtin->arity;
        GO_TO(WANTS_ATTENTION() ? wake : wake + SIZE_WAKE);
    }
    if (LIKELY(machine->heap.error == NO_TERM))
        GO_TO(next[2].label);
    goto do_RECOVER;
}

INSTRUCTION(RECOVER) {
    LEAVE_TO(recover_from_builtin(machine, next[1].builtin, next + 3 + next[1].builtin->arity));
}

INSTRUCTION(WAKE) {
    if (WANTS_ATTENTION())
        LEAVE_TO(attend_in_clause(machine, next, next + SIZE_WAKE));
    DONE(WAKE);
}

INSTRUCTION(STOP) {
    machine->heap.top = top;
    machine->stack.frame = frame;
    return (Outcome)next[1].number;
}

/* Handing over to the other back end (code/backend.h). */

INSTRUCTION(COUNT) {
    Block *block = block_starting_at(next);
    if (LIKELY(--block->calls_left > 0))
        RUN_AS(block->first_opcode);
    OUTSIDE(offer_block(machine, block, functor_arity(block->predicate->functor)));
    DISPATCH();
}

/* Native code starts out knowing that no attempt is noted, and no goal has been woken. */
INSTRUCTION(NATIVE) {
    const Backend *backend = &machine->program.backend;
    if (UNLIKELY(machine->stack.attempt.alternative || machine->heap.pending_goals != ATOM_NIL))
        RUN_AS(opcode_behind(next->action));
    OUTSIDE(next = backend->run(machine, (uintptr_t)next->action));
    SAMPLE(next, (Opcode)backend->resumed_opcode);
    if (backend->resumed_opcode == OPCODE_COUNT)
        DISPATCH();
    RUN_AS((Opcode)backend->resumed_opcode);
}

/* Choosing a clause. The first label is for a variable, and the second for any other key. */

#define SWITCH_ON_REST(term)      \
    do {                          \
        if ((term) == ATOM_NIL)   \
            GO_TO(next[4].label); \
        if (is_variable(term))    \
            GO_TO(next[2].label); \
        GO_TO(next[3].label);     \
    } while (0)

INSTRUCTION(SWITCH_LIST) {
    Term term = X(1);
    if (is_list_cell(term) || is_list_cell(term = dereference(term)))
        GO_TO(next[5].label);
    SWITCH_ON_REST(term);
}

/* Also takes the list cell apart, which spares the clause from testing it again. */
INSTRUCTION(SWITCH_OPEN_LIST) {
    Term term = X(1);
    if (LIKELY(is_list_cell(term)) || is_list_cell(term = dereference(term))) {
        X(6) = untag(term, TAG_LIST)[0];
        X(7) = untag(term, TAG_LIST)[1];
        GO_TO(next[5].label);
    }
    SWITCH_ON_REST(term);
}

/* A count follows the labels, and then that many pairs of a key and a label. */
INSTRUCTION(SWITCH_KEY) {
    Term term = dereference(X(1));
    if (is_variable(term))
        GO_TO(next[2].label);
    Term key = key_of(term);
    for (const Code *entry = next + 5, *end = entry + 2 * next[4].number; entry < end; entry += 2)
        if (entry[0].term == key)
            GO_TO(entry[1].label);
    GO_TO(next[3].label);
}

/* The pairs are a hash table here. It always has a free place, which ends the search. */
INSTRUCTION(SWITCH_HASH) {
    Term term = dereference(X(1));
    if (is_variable(term))
        GO_TO(next[2].label);
    Term key = key_of(term);
    size_t mask = next[4].number - 1;
    for (size_t place = key_place(key, mask);; place = (place + 1) & mask) {
        const Code *entry = next + 5 + 2 * place;
        if (LIKELY(entry[0].term == key))
            GO_TO(entry[1].label);
        if (entry[0].term == NO_TERM)
            GO_TO(next[3].label);
    }
}

/* Alternatives. Take the first clause of
 *
 *     max(X, Y, X) :- X >= Y, !.
 *     max(_, Y, Y).
 *
 * TRY notes the second clause as an attempt (stack.h). If the test fails, FAIL finds it there. If
 * it holds, COMMIT forgets it. Only a clause with no such cut comes to a NECK, which turns the
 * attempt into a real choice point. Raising the heap's boundary has every binding trailed. */

#define ATTEMPT(code)                                               \
    do {                                                            \
        machine->stack.attempt.alternative = (code);                \
        machine->stack.attempt.trail_top = machine->heap.trail_top; \
        machine->stack.attempt.boundary = machine->heap.boundary;   \
        machine->heap.boundary = top;                               \
    } while (0)

/* The heap's boundary is the top that backtracking goes back to. */
#define PUSH_CHOICE(code, trail, register_count)                      \
    do {                                                              \
        Choice *choice;                                               \
        size_t count = register_count;                                \
        PUSH(choice, sizeof(Choice) + count * sizeof(Term));          \
        choice->previous = machine->stack.choice;                     \
        choice->alternative = (code);                                 \
        choice->frame = frame;                                        \
        choice->continuation = machine->stack.continuation;           \
        choice->heap_top = machine->heap.boundary;                    \
        choice->trail_top = (trail);                                  \
        choice->count = count;                                        \
        machine->stack.choice = choice;                               \
        copy_registers(choice->registers, machine->registers, count); \
    } while (0)

#define NECK()                                                                                \
    do {                                                                                      \
        if (machine->stack.attempt.alternative) {                                             \
            PUSH_CHOICE(machine->stack.attempt.alternative, machine->stack.attempt.trail_top, \
                        next[1].number);                                                      \
            machine->stack.attempt.alternative = NULL;                                        \
        }                                                                                     \
    } while (0)

// clang-format off
INSTRUCTION(TRY)          ATTEMPT(next[2].label); GO_TO(next[1].label);
INSTRUCTION(ATTEMPT)      ATTEMPT(next[1].label); DONE(ATTEMPT);
INSTRUCTION(NECK)         NECK();                 DONE(NECK);
INSTRUCTION(NECK_PROCEED) NECK();                 PROCEED();
// clang-format on

/* For a clause that would come to its NECK in any case. */
INSTRUCTION(TRY_DEEP) {
    machine->heap.boundary = top;
    PUSH_CHOICE(next[2].label, machine->heap.trail_top, next[3].number);
    GO_TO(next[1].label);
}

/* The clause has a frame, so its continuation is free to say which slots the branch needs. */
INSTRUCTION(CHOICE) {
    machine->heap.boundary = top;
    machine->stack.continuation = next + SIZE_CHOICE;
    PUSH_CHOICE(next[1].label, machine->heap.trail_top, 0);
    DONE(CHOICE);
}

INSTRUCTION(COMMIT) {
    if (WANTS_ATTENTION())
        LEAVE_TO(commit_slowly(machine, next));
    if (machine->stack.attempt.alternative) {
        machine->stack.attempt.alternative = NULL;
        machine->heap.boundary = machine->stack.attempt.boundary;
    }
    DONE(COMMIT);
}

/* A cut after a call needs to know which choice point was the newest when the clause began. */
INSTRUCTION(GET_LEVEL) {
    X(1) = level_word(machine->stack.choice);
    DONE(GET_LEVEL);
}

INSTRUCTION(CUT) {
    Choice *level = level_in(X(1));
    if (UNLIKELY(machine->stack.watched < level))
        OUTSIDE(cut_to(machine, level));
    else
        set_choice(machine, level);
    DONE(CUT);
}

/* The condition's own choice points stay, so the one below them can only be made to fail. In a
 * frame that shift/1 has captured and that was then resumed, that one is gone. */
INSTRUCTION(SOFT_CUT) {
    Choice *choice = level_in(X(1));
    if (UNLIKELY(choice->frame != frame))
        DONE(SOFT_CUT);
    choice->alternative = machine->program.fail;
    if (choice == machine->stack.choice)
        set_choice(machine, choice->previous);
    DONE(SOFT_CUT);
}

/* Backtracking: to the attempt if there is one, and otherwise to the newest choice point. That is
 * popped, and an alternative that has others after it makes a new one. All that was built since is
 * freed by moving the heap's top back, and goals that were woken since are dropped. */
INSTRUCTION(FAIL) {
    machine->heap.pending_goals = ATOM_NIL;
    next = machine->stack.attempt.alternative;
    top = machine->heap.boundary;
    if (next) {
        machine->stack.attempt.alternative = NULL;
        machine->heap.boundary = machine->stack.attempt.boundary;
        undo_trail(&machine->heap, machine->stack.attempt.trail_top);
        DISPATCH();
    }
    const Choice *choice = machine->stack.resumed = machine->stack.choice;
    undo_trail(&machine->heap, choice->trail_top);
    frame = choice->frame;
    machine->stack.continuation = choice->continuation;
    set_choice(machine, choice->previous);
    copy_registers(machine->registers, choice->registers, choice->count);
    GO_TO(choice->alternative);
}
