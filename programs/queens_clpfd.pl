% queens_clpfd.pl: N queens by constraints, which is quick enough for a board of fifty.
%
% The other versions place a queen and then test it. This one states every rule first, while the
% rows are still unknown. Placing a queen then strikes the squares it attacks from all the other
% columns, so most dead ends are never entered.
%
%     ?- queens(8, Rows).
%     ?- main.

:- use_module(library(clpfd)).

% queens(+Size, -Rows): Rows has the row of the queen in each column.
queens(Size, Rows) :-
    length(Rows, Size),
    Rows ins 1..Size,
    safe(Rows),
    labeling([ff], Rows).   % "First fail": next, place the queen with the fewest squares left.

safe([]).
safe([Row|Rows]) :-
    no_attack(Rows, Row, 1),
    safe(Rows).

% no_attack(+Others, ?Row, +Distance): the first of Others is Distance columns away.
no_attack([], _, _).
no_attack([Other|Others], Row, Distance) :-
    Row #\= Other,
    abs(Row - Other) #\= Distance,
    Further #= Distance + 1,
    no_attack(Others, Row, Further).

main :-
    once(queens(50, Rows)),
    print(Rows),
    nl.
