% why.pl: the proof of an answer.
%
% Each step adds itself to its parent's note with setarg/3, so backtracking takes away whatever
% did not lead to the answer.
:- module(why, [why/1]).

:- use_module(clause_origins).
:- use_module(observation).

:- meta_predicate why(0).

deepest_shown(60).

%!  why(:Goal) is nondet.
%   Calls Goal, and prints the proof of each answer: every goal, with the goals that proved it
%   indented below it, and the file and line of the clause that was used.
why(Goal) :-
    Root = proof(_, _, _, []),
    observe(why:event, Goal, Root),
    write_steps(Root, 0).

% A note is proof(Goal, Names, Where, Steps), with the latest step first.
event(call, step(Goal, _, Where, Proof, frame(_, _, _, Names, Parent), _)) :-
    Proof = proof(Goal, Names, Where, []),
    arg(4, Parent, Earlier),
    setarg(4, Parent, [Proof|Earlier]).
event(clause(Where, _), step(_, _, _, Proof, _, _)) :-
    setarg(3, Proof, Where).

write_steps(proof(_, _, _, Latest), Depth) :-
    reverse(Latest, Steps),
    (   Steps \== [],
        deepest_shown(Depth)
    ->  write_indented(Depth, "... (deeper steps are left out)", at(none, []))
    ;   forall(member(Step, Steps), write_proof(Step, Depth))
    ).

write_proof(Proof, Depth) :-
    Proof = proof(Goal, Names, Where, _),
    goal_text(Goal, Names, Text),
    write_indented(Depth, Text, Where),
    Deeper is Depth + 1,
    write_steps(Proof, Deeper).

write_indented(Depth, Text, Where) :-
    Indent is 2 * Depth,
    format(string(Line), "~*c~w", [Indent, 32, Text]),
    current_output(Output),
    write_placed(Output, Line, Where),
    nl.
