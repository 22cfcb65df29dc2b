% game.pl: who wins a game in which the player who cannot move loses? Run `main.`
%
% A position is won if some move leads to one that is not. Where play can go round for ever, that
% rule decides nothing: the well-founded semantics calls the position undefined, which is a draw.
%
%     ?- win(a).

:- table win/1.

win(Position) :- move(Position, Next), tnot(win(Next)).

move(a, b).
move(b, a).
move(b, c).     % This would hand over a win, so a and b keep going round.
move(c, d).
move(e, f).
move(f, e).
move(f, d).     % This way out wins, which decides the loop of e and f.

outcome(Position, Outcome) :-
    (   call_delays(win(Position), Condition)
    ->  ( Condition == true -> Outcome = won ; Outcome = drawn )
    ;   Outcome = lost
    ).

main :-
    forall(member(Position, [a, b, c, d, e, f]),
           (   outcome(Position, Outcome),
               format("~w is ~w~n", [Position, Outcome])
           )).
