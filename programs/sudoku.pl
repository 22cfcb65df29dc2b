% sudoku.pl: a sudoku solver that only states the rules.
%
% A grid is nine rows of nine cells, and an empty cell is a variable. all_distinct/1 strikes out
% digits as a person would. Where that is not enough, labeling/2 guesses and backtracks.
%
%     ?- puzzle(Rows), sudoku(Rows).
%     ?- main.

:- use_module(library(clpfd)).

sudoku(Rows) :-
    append(Rows, Cells),
    Cells ins 1..9,
    transpose(Rows, Columns),
    boxes(Rows, Boxes),
    maplist(all_distinct, Rows),
    maplist(all_distinct, Columns),
    maplist(all_distinct, Boxes),
    labeling([ff], Cells).

% boxes(+Rows, -Boxes): takes three cells from each of three rows, until those rows are used up.
boxes([], []).
boxes([[], [], []|Rows], Boxes) :-
    boxes(Rows, Boxes).
boxes([[A,B,C|Top], [D,E,F|Middle], [G,H,I|Bottom]|Rows], [[A,B,C,D,E,F,G,H,I]|Boxes]) :-
    boxes([Top, Middle, Bottom|Rows], Boxes).

puzzle([[5,3,_, _,7,_, _,_,_],
        [6,_,_, 1,9,5, _,_,_],
        [_,9,8, _,_,_, _,6,_],

        [8,_,_, _,6,_, _,_,3],
        [4,_,_, 8,_,3, _,_,1],
        [7,_,_, _,2,_, _,_,6],

        [_,6,_, _,_,_, 2,8,_],
        [_,_,_, 4,1,9, _,_,5],
        [_,_,_, _,8,_, _,7,9]]).

main :-
    puzzle(Rows),
    once(sudoku(Rows)),
    forall(member(Row, Rows), format("~w ~w ~w  ~w ~w ~w  ~w ~w ~w~n", Row)).
