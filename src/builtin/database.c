/* database.c: adding, finding and removing clauses. */
#include "builtin/database.h"
#include "code/body.h"
#include "code/cursor.h"
#include "code/definition.h"
#include "code/image.h"
#include "term/walk.h"

bool read_head(Heap *heap, Term term, Head *head) {
    head->head = strip_module(term, &head->module);
    if (has_functor(head->head, FUNCTOR(ATOM_COLON, 2)))
        return raise_wrong_type(heap, "module", argument_of(head->head, 0));
    if (!is_callable(head->head))
        return raise_wrong_type(heap, "callable", head->head);
    head->functor = callable_functor(head->head);
    return functor_arity(head->functor) <= MAX_PREDICATE_ARITY
           || raise_representation_error(heap, heap->strict ? "max_arity" : "max_procedure_arity");
}

bool refuse_change(Heap *heap, const Predicate *predicate) {
    return raise_permission_error(heap, "modify", "static_procedure",
                                  predicate_indicator(heap, predicate));
}

/* The prelude can be changed only while the build is loading it. Nothing can be added to one of
 * its private modules either, since a new name there would hide a built-in from that module. */
static bool is_sealed(const Program *program, const Predicate *predicate) {
    return program->image && is_prelude(predicate) && !(predicate->flags & IS_DYNAMIC)
           && (predicate->flags & IS_DEFINED || predicate->import
               || is_private_atom(program->heap, predicate->module));
}

Predicate *own_predicate(Machine *machine, Head head) {
    Program *program = &machine->program;
    Predicate *own = find_predicate(program, head.module, head.functor);
    if (own && own->flags & IS_DEFINED && !is_prelude(own))
        return own;
    const Predicate *standard = resolve_predicate(program, ATOM_SYSTEM, head.functor);
    if (standard && standard->flags & IS_PROTECTED && program->image) {
        refuse_change(&machine->heap, standard);
        return NULL;
    }
    own = own ? own : ensure_predicate(program, head.module, head.functor);
    if (is_sealed(program, own)) {
        refuse_change(&machine->heap, own);
        return NULL;
    }
    /* What a program adds to system, such as a term_expansion/2, stays the program's. */
    if (program->image && head.module == ATOM_SYSTEM && !(own->flags & IS_DEFINED) && !own->import)
        own->flags &= ~(unsigned)IS_SYSTEM;
    return own;
}

/* Splits a clause. The body is in *module, and is `true` for a fact. */
static inline bool read_clause(Heap *heap, Term clause, Head *head, Term *body, Term *module) {
    *module = ATOM_USER;
    clause = strip_module(clause, module);
    bool has_body = has_functor(clause, FUNCTOR(ATOM_NECK, 2));
    *body = has_body ? argument_of(clause, 1) : ATOM_TRUE;
    head->module = *module;
    return read_head(heap, has_body ? argument_of(clause, 0) : clause, head);
}

/* Gives the term to store, or NO_TERM. */
static Term check_clause(Heap *heap, Term clause, Head *head) {
    Term body, module;
    if (!read_clause(heap, clause, head, &body, &module))
        return NO_TERM;
    if (!term_is_acyclic(heap, body == ATOM_TRUE ? head->head : clause)) {
        raise_representation_error(heap, "cyclic_term");
        return NO_TERM;
    }
    if (body == ATOM_TRUE && head->functor != FUNCTOR(ATOM_NECK, 2))
        return head->head;
    if ((body = convert_body(heap, body)) == NO_TERM)
        return NO_TERM;
    return make_pair(heap, ATOM_NECK, head->head,
                     module == head->module ? body : qualify(heap, module, body));
}

/* For a clause that joins a library's hook, lest its body run in the library's private module. */
static Term with_body_in(Heap *heap, Term module, Term clause) {
    if (!has_functor(clause, FUNCTOR(ATOM_NECK, 2)) || is_qualified(argument_of(clause, 1)))
        return clause;
    return make_pair(heap, ATOM_NECK, argument_of(clause, 0),
                     qualify(heap, module, argument_of(clause, 1)));
}

bool load_clause(Machine *machine, Term clause, Origin origin) {
    Head head = {0};
    Term term = check_clause(&machine->heap, clause, &head);
    Predicate *predicate = term != NO_TERM ? own_predicate(machine, head) : NULL;
    if (!predicate)
        return false;
    if (predicate->import && predicate->import->flags & IS_MULTIFILE) {
        predicate = predicate->import;
        if (is_prelude(predicate) && machine->program.image)
            term = with_body_in(&machine->heap, head.module, term);
    }
    ensure_clauses(&machine->program, predicate);
    if (!(predicate->flags & IS_DYNAMIC))
        define_predicate(&machine->program, predicate, 0);
    if (origin.file != 0 && (predicate->file == NO_TERM || predicate->clauses.count == 0))
        predicate->file = atom_at(origin.file);
    add_clause(&machine->program, predicate, term, origin, false);
    return true;
}

static bool builtin_add_clause(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    size_t line, offset;
    if (!is_atom(arguments[1]) || !expect_size(heap, arguments[2], &line)
        || !expect_size(heap, arguments[3], &offset))
        return false;
    pin_atom_for_good(heap, arguments[1]); /* An Origin holds only its index. */
    return load_clause(
        machine, arguments[0],
        (Origin){(uint32_t)atom_index(arguments[1]), (uint32_t)line, (uint32_t)offset});
}

/* The predicate that assert/1 would add to, which it makes dynamic if it is new. */
static Predicate *dynamic_predicate(Machine *machine, Head head) {
    Predicate *predicate = own_predicate(machine, head);
    if (predicate && predicate->import && !(predicate->import->flags & IS_NEWER))
        predicate = predicate->import;
    if (!predicate || predicate->flags & IS_DYNAMIC)
        return predicate;
    if (predicate->clauses.count > 0 || is_sealed(&machine->program, predicate)) {
        refuse_change(&machine->heap, predicate);
        return NULL;
    }
    define_predicate(&machine->program, predicate, IS_DYNAMIC);
    return predicate;
}

/* A module in which the predicate's name means it. For what a library offers, that is its face
 * (see prelude/system/bootstrap.pl) or else `system`, and not its private module. */
static Term module_to_show(Program *program, const Predicate *predicate) {
    Heap *heap = program->heap;
    if (!is_private_atom(heap, predicate->module))
        return predicate->module;
    Term face = atom_named(heap, atom_text(heap, predicate->module).bytes + 1);
    const Predicate *entry = find_predicate(program, face, predicate->functor);
    if (entry && entry->import == predicate)
        return face;
    bool is_global = resolve_predicate(program, ATOM_SYSTEM, predicate->functor) == predicate;
    return is_global ? ATOM_SYSTEM : predicate->module;
}

/* '$clause'(Birth, Module:Outline). The outline is the head with [] for each argument that is not
 * an atom or a small integer, and lets an index find the clause again. */
static Term reference_to(Program *program, const Predicate *predicate, const Clause *clause) {
    Heap *heap = program->heap;
    Term outline = clause_head(clause);
    if (is_compound(outline))
        outline = make_compound(heap, functor_of(outline), arguments_of(outline));
    for (size_t index = 0; index < functor_arity(predicate->functor); index++)
        if (!is_immediate(arguments_of(outline)[index]))
            arguments_of(outline)[index] = ATOM_NIL;
    return BUILD(heap, "$clause", make_small_integer((int64_t)clause_birth(clause)),
                 make_pair(heap, ATOM_COLON, module_to_show(program, predicate), outline));
}

/* A program that has a predicate =>/2 of its own means a fact of that. */
static bool is_matching_rule(Program *program, Head head) {
    return head.functor == FUNCTOR(ATOM_MATCHES, 2)
           && !resolve_predicate(program, head.module, head.functor);
}

/* The reference may be NO_TERM. */
static bool assert_clause(Machine *machine, Term clause, bool in_front, Term reference) {
    Heap *heap = &machine->heap;
    Head head = {0};
    if (reference != NO_TERM && !is_variable(reference))
        return raise_uninstantiation_error(heap, reference);
    Term term = check_clause(heap, clause, &head);
    if (term == NO_TERM)
        return false;
    if (is_matching_rule(&machine->program, head) && term == head.head) {
        schedule_goal(heap, MAKE_UPCALL(heap, ASSERT_RULE, qualify(heap, head.module, term),
                                        in_front ? ATOM_TRUE : ATOM_FALSE,
                                        reference == NO_TERM ? make_variable(heap) : reference));
        return true;
    }
    Predicate *predicate = dynamic_predicate(machine, head);
    if (!predicate)
        return false;
    ensure_clauses(&machine->program, predicate);
    const Clause *added = add_clause(&machine->program, predicate, term, (Origin){0}, in_front);
    return reference == NO_TERM
           || unify(heap, reference, reference_to(&machine->program, predicate, added));
}

static bool builtin_asserta(Machine *machine, const Term *arguments) {
    return assert_clause(machine, arguments[0], true, NO_TERM);
}

static bool builtin_assertz(Machine *machine, const Term *arguments) {
    return assert_clause(machine, arguments[0], false, NO_TERM);
}

static bool builtin_assert_referred(Machine *machine, const Term *arguments) {
    return assert_clause(machine, arguments[0], arguments[1] == ATOM_TRUE, arguments[2]);
}

/* Searching. The state starts with the head, the body, and the module that the body is read in. */

enum { HEAD, BODY, MODULE, FILE_NAME, LINE, OFFSET };
enum { REFERENCE = MODULE + 1, ERASES };

/* A library's clause names the module of a helper, so that an interpreter can run it anywhere. */
static Term qualify_helpers(Program *program, Term goal, Term home, Term reader) {
    Functor functor = is_callable(goal) ? callable_functor(goal) : FUNCTOR(ATOM_CALL, 1);
    if (is_control_functor(functor)) {
        Term left = qualify_helpers(program, argument_of(goal, 0), home, reader);
        Term right = qualify_helpers(program, argument_of(goal, 1), home, reader);
        return make_pair(program->heap, functor_name(functor), left, right);
    }
    const Predicate *callee = resolve_predicate(program, home, functor);
    bool is_shared = callee == resolve_predicate(program, reader, functor);
    return is_shared && !(callee && callee->meta_arguments) ? goal
                                                            : qualify(program->heap, home, goal);
}

/* Whether the clauses would give away a private name, or a module that has some. */
static bool is_closed(const Predicate *predicate) {
    return is_prelude(predicate) && !(predicate->flags & (IS_DYNAMIC | IS_OPEN));
}

static bool unify_clause(Machine *machine, Predicate *predicate, Clause *clause,
                         const Term *state) {
    Heap *heap = &machine->heap;
    if (!is_rule(clause))
        return unify_immediate(heap, state[BODY], ATOM_TRUE)
               && (is_atom(state[HEAD])
                   || unify_fact(heap, clause, arguments_of(state[HEAD]), arity_of(state[HEAD])));
    Term copy = restore_cells(heap, clause->cells, clause->size), body = argument_of(copy, 1);
    if (predicate->module != state[MODULE] && is_prelude(predicate)
        && !(predicate->flags & IS_DYNAMIC))
        body = qualify_helpers(&machine->program, body, predicate->module, state[MODULE]);
    return unify(heap, state[HEAD], argument_of(copy, 0)) && unify(heap, state[BODY], body);
}

/* As unify_clause, but passes over the clause that closes rules with =>. */
static bool unify_written(Machine *machine, Predicate *predicate, Clause *clause,
                          const Term *state) {
    return unify_clause(machine, predicate, clause, state)
           && !has_functor(dereference(state[BODY]), UPCALL(NO_RULE));
}

static bool unify_source(Machine *machine, Predicate *predicate, Clause *clause,
                         const Term *state) {
    Heap *heap = &machine->heap;
    return unify_clause(machine, predicate, clause, state)
           && unify(heap, state[FILE_NAME], atom_at(clause->origin.file))
           && unify(heap, state[LINE], make_small_integer(clause->origin.line))
           && unify(heap, state[OFFSET], make_small_integer(clause->origin.offset));
}

/* A clause that is already gone still matches, as the logical update view asks. */
static bool retract_clause(Machine *machine, Predicate *predicate, Clause *clause,
                           const Term *state) {
    if (!unify_clause(machine, predicate, clause, state))
        return false;
    if (clause->erased == NOT_ERASED)
        erase_clause(&machine->program, predicate, clause);
    return true;
}

static bool unify_referred(Machine *machine, Predicate *predicate, Clause *clause,
                           const Term *state) {
    Heap *heap = &machine->heap;
    bool erases = state[ERASES] == ATOM_TRUE && predicate->flags & IS_DYNAMIC;
    return !is_closed(predicate)
           && unify(heap, state[REFERENCE], reference_to(&machine->program, predicate, clause))
           && (erases ? retract_clause : unify_written)(machine, predicate, clause, state);
}

static bool builtin_clause(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Head head = {.module = ATOM_USER};
    if (!read_head(heap, arguments[0], &head))
        return false;
    if (heap->strict && !is_variable(arguments[1]) && !expect_callable(heap, arguments[1]))
        return false;
    Predicate *predicate = resolve_predicate(&machine->program, head.module, head.functor);
    if (!predicate)
        return false;
    if (!(predicate->flags & IS_DYNAMIC) && (predicate->flags & IS_SYSTEM || heap->strict))
        return raise_permission_error(heap, "access", "private_procedure",
                                      predicate_indicator(heap, predicate));
    if (is_closed(predicate)) /* One clause that runs it will do for a meta-interpreter. */
        return unify(heap, arguments[1],
                     BUILD(heap, "apply", qualify(heap, head.module, head.head), ATOM_NIL));
    return search_clauses(machine, predicate, unify_written,
                          (Term[]){head.head, arguments[1], ATOM_USER}, MODULE + 1);
}

/* The arguments after the head and the body become the rest of the state. */
static bool search_with(Machine *machine, const Term *arguments, size_t arity,
                        ClauseVisitor *visit) {
    Head head = {.module = ATOM_USER};
    if (!read_head(&machine->heap, arguments[0], &head))
        return false;
    Predicate *predicate = resolve_predicate(&machine->program, head.module, head.functor);
    Term state[OFFSET + 1] = {head.head, arguments[1], head.module};
    memcpy(state + MODULE + 1, arguments + 2, (arity - 2) * sizeof(Term));
    return predicate && search_clauses(machine, predicate, visit, state, arity + 1);
}

static bool builtin_clause_source(Machine *machine, const Term *arguments) {
    return search_with(machine, arguments, 5, unify_source);
}

static bool builtin_clause_reference(Machine *machine, const Term *arguments) {
    return search_with(machine, arguments, 4, unify_referred);
}

static bool builtin_retract(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Head head = {0};
    Term body, module;
    if (!read_clause(heap, arguments[0], &head, &body, &module))
        return false;
    Predicate *predicate = resolve_predicate(&machine->program, head.module, head.functor);
    if (!predicate) {
        if (body != ATOM_TRUE || !is_matching_rule(&machine->program, head))
            return false;
        schedule_goal(heap, MAKE_UPCALL(heap, RETRACT_RULE, qualify(heap, head.module, head.head)));
        return true;
    }
    if (!(predicate->flags & IS_DYNAMIC)) /* The user has yet to make a library name their own. */
        return is_prelude(predicate) && !(predicate->flags & IS_PROTECTED)
                   ? false
                   : refuse_change(heap, predicate);
    return search_clauses(machine, predicate, retract_clause, (Term[]){head.head, body, module},
                          MODULE + 1);
}

static bool builtin_retractall(Machine *machine, const Term *arguments) {
    Heap *heap = &machine->heap;
    Head head = {.module = ATOM_USER};
    if (!read_head(heap, arguments[0], &head))
        return false;
    Predicate *predicate = resolve_predicate(&machine->program, head.module, head.functor);
    if (!predicate || !(predicate->flags & IS_DYNAMIC))
        return dynamic_predicate(machine, head) != NULL;
    const Term *parts = is_atom(head.head) ? NULL : arguments_of(head.head);
    Cursor cursor = open_cursor(&machine->program, predicate, parts);
    for (Term *top = heap->top; has_candidates(&cursor); heap->top = top) {
        Clause *clause = advance_cursor(&cursor, parts, functor_arity(head.functor));
        Trial trial = begin_trial(heap);
        bool matches = is_rule(clause)
                           ? unify(heap, head.head,
                                   argument_of(restore_cells(heap, clause->cells, clause->size), 0))
                           : unify_fact(heap, clause, parts, functor_arity(head.functor));
        undo_trial(heap, trial);
        if (matches)
            erase_clause(&machine->program, predicate, clause);
    }
    return true;
}

const Builtin database_builtins[] = {
    {"assert", 1, builtin_assertz, DETERMINISTIC, ":Clause", "The same as assertz/1."},
    {"asserta", 1, builtin_asserta, DETERMINISTIC, ":Clause",
     "Adds Clause before the other clauses of its predicate."},
    {"assertz", 1, builtin_assertz, DETERMINISTIC, ":Clause",
     "Adds Clause after the other clauses of its predicate."},
    {"clause", 2, builtin_clause, NONDETERMINISTIC, ":Head, ?Body",
     "Head :- Body is a clause of the program. The Body of a fact is true."},
    {"retract", 1, builtin_retract, NONDETERMINISTIC, ":Clause",
     "Removes a clause that matches Clause, and another on backtracking."},
    {"retractall", 1, builtin_retractall, DETERMINISTIC, ":Head",
     "Removes every clause whose head matches Head."},
    {"$add_clause", 4, builtin_add_clause, DETERMINISTIC, ":Clause, +File, +Line, +Offset",
     "Adds a clause that was read there."},
    {"$clause_source", 5, builtin_clause_source, NONDETERMINISTIC,
     ":Head, ?Body, -File, -Line, -Offset", "As clause/2. File is [] if asserted."},
    {"$assert", 3, builtin_assert_referred, DETERMINISTIC, ":Clause, +InFront, -Reference",
     "As asserta/2 or assertz/2."},
    {"$clause_reference", 4, builtin_clause_reference, NONDETERMINISTIC,
     ":Head, ?Body, ?Reference, +Erases", "As clause/3, or as retract/1."},
    {0},
};
