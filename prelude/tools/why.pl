% why.pl: the proof of an answer, as a term. why_text.pl words it.
%
% Each step adds itself to its parent's note with setarg/3, so backtracking takes away whatever
% did not lead to the answer. A tabled call is one step at first, and table_proofs.pl fills it in.
:- module(why, [why/1, why/2]).

:- use_module(clause_origins).
:- use_module(observation).
:- use_module(table_proofs).
:- use_module(why_text).

:- meta_predicate why(0), why(0, -).

%!  why(:Goal) is nondet.
%   Calls Goal, and prints the proof of each answer: every goal, with the goals that proved it
%   indented below it, and the file and line of the clause that was used.
why(Goal) :-
    why(Goal, Proof),
    write_proof(Proof).

%!  why(:Goal, -Proof) is nondet.
%   As why/1, but gives the proof as a list of step(goal(Goal, Names, Place), How, Steps). A place
%   is File:Line or none. How is clause(Place), library, failed, repeated or table.
why(Goal, Proof) :-
    Root = step(_, _, []),
    duplicate_term(tabled([]), Tabled),
    observe(why:event(Tabled), Goal, Root),
    Root = step(_, _, Latest),
    Tabled = tabled(Calls),
    with_derivations(Calls, why:event(Tabled), in_order(Latest, Steps)),
    Proof = Steps.

% A note is a step of the proof, but with the latest of its own steps first.
event(_, call, Step) :-
    Step = step(Goal, _, Where, Note, frame(_, Module, _, Names, Parent), _),
    file_line(Where, Place),
    ( is_tabled(Step) -> copy_term_nat(Module:Goal, Call), How = called(Call) ; How = library ),
    Note = step(goal(Goal, Names, Place), How, []),
    add_step(Parent, Note).
event(_, clause(Where, _), step(_, _, _, Note, _, _)) :-
    file_line(Where, Place),
    setarg(2, Note, clause(Place)).
event(Tabled, exit, step(Goal, _, _, Note, _, _)) :-
    arg(2, Note, called(Call)),
    answer_key(Call, Goal, Key),
    setarg(2, Note, answered(Key)),
    arg(1, Tabled, Calls),
    setarg(1, Tabled, [Call|Calls]).
event(_, branch(else), step((First ; _), _, Where, _, frame(_, _, _, Names, Parent), _)) :-
    arg(1, First, Condition),
    snapshot(Condition, Names, Where, Snapshot),
    add_step(Parent, step(Snapshot, failed, [])).

in_order(Latest, Steps) :-
    reverse(Latest, Notes),
    maplist(finished, Notes, Steps).

finished(step(Goal, Noted, Inner), step(Goal, How, Steps)) :-
    (   Noted = answered(Key)
    ->  arg(1, Goal, Answer),
        take_derivation(Key, Answer, How, Latest)
    ;   How-Latest = Noted-Inner
    ),
    in_order(Latest, Steps).
