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
    write_steps(Root, 0, none).

% A note is proof(Goal, Names, Where, Steps), with the latest step first.
event(call, step(Goal, _, Where, Proof, frame(_, _, _, Names, Parent), _)) :-
    Proof = proof(Goal, Names, Where, []),
    arg(4, Parent, Earlier),
    setarg(4, Parent, [Proof|Earlier]).
event(clause(Where, _), step(_, _, _, Proof, _, _)) :-
    setarg(3, Proof, Where).

% The steps under one goal are all of one clause. Its names are put on its variables once, so that
% no step has to search them. Marked are the names that were put on last.
write_steps(proof(_, _, _, Latest), Depth, Marked) :-
    (   Latest == []
    ->  true
    ;   deepest_shown(Depth)
    ->  write_indented(Depth, "... (deeper steps are left out)", at(none, []))
    ;   reverse(Latest, Steps),
        Steps = [proof(_, Names, _, _)|_],
        \+ \+ ( ( same_term(Names, Marked) -> true ; maplist(mark(Names), Names) ),
                forall(member(Step, Steps), write_proof(Step, Depth)) )
    ).

mark(Names, Name = Value) :-
    ( var(Value), \+ marked(Names, Value, _) -> put_attr(Value, why, Name-Names) ; true ).

marked(Names, Variable, Name = Variable) :-
    get_attr(Variable, why, Name-Among),
    same_term(Among, Names).

write_proof(Proof, Depth) :-
    Proof = proof(Goal, Names, Where, _),
    shown_variables([Goal], Variables),
    convlist(marked(Names), Variables, Known),
    goal_text(Goal, Known, Text),
    write_indented(Depth, Text, Where),
    Deeper is Depth + 1,
    write_steps(Proof, Deeper, Names).

write_indented(Depth, Text, Where) :-
    Indent is 2 * Depth,
    format(string(Line), "~*c~w", [Indent, 32, Text]),
    current_output(Output),
    write_placed(Output, Line, Where),
    nl.
