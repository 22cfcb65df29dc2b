% knights.pl: puzzles about an island where knights always tell the truth, and knaves always lie.
%
% A variable is 1 for a knight and 0 for a knave, so a speaker equals what the speaker says.
%
%     ?- puzzle(2, Islanders).
%     ?- main.

:- use_module(library(clpb)).

says(Speaker, Claim) :-
    sat(Speaker =:= Claim).

% A says "I am a knave, or B is a knight".
puzzle(1, [A, B]) :-
    says(A, ~A + B).
% A says "We are all knaves". B says "Exactly one of us is a knight".
puzzle(2, [A, B, C]) :-
    says(A, ~A * ~B * ~C),
    says(B, card([1], [A, B, C])).
% A says "B is a knave". B says "A and C are of one kind". Only C's kind follows from that.
puzzle(3, [A, B, C]) :-
    says(A, ~B),
    says(B, A =:= C).

kind(Islander, unknown) :- var(Islander), !.
kind(0, knave).
kind(1, knight).

main :-
    forall(puzzle(Number, Islanders),
           ( maplist(kind, Islanders, Kinds), format("~d: ~w~n", [Number, Kinds]) )).
