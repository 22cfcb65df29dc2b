% The game in which a player who cannot move loses, under the well-founded semantics: on a chain,
% on a cycle, where every position is a draw, and on a cycle with one way out.
:- table win/2.

win(Board, Position) :- move(Board, Position, Next), tnot(win(Board, Next)).

move(chain, From, To) :- From < 20000, To is From + 1.
move(cycle, From, To) :- To is From mod 20000 + 1.
move(leaky, From, To) :- From > 0, To is From mod 20000 + 1.
move(leaky, 20000, 0).

outcome(Board, Position, Outcome) :-
    (   call_delays(win(Board, Position), Condition)
    ->  ( Condition == true -> Outcome = won ; Outcome = drawn )
    ;   Outcome = lost
    ).

count(Outcome, Count) :-
    aggregate_all(count,
                  (   member(Board, [chain, cycle, leaky]),
                      between(1, 20000, Position),
                      outcome(Board, Position, Outcome0),
                      Outcome0 == Outcome
                  ),
                  Count).

work(Won-Drawn) :-
    abolish_all_tables,
    count(won, Won),
    count(drawn, Drawn).
