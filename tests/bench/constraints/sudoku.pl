% A hard sudoku, solved and shown to have one answer, with each of the two constraints.
:- use_module(library(clpfd)).

work(Answers) :-
    findall(Top, ( member(Unique, [all_different, all_distinct]), solve(Unique, [Top|_]) ),
            Answers).

solve(Unique, Rows) :-
    Rows = [[8,_,_,_,_,_,_,_,_], [_,_,3,6,_,_,_,_,_], [_,7,_,_,9,_,2,_,_],
            [_,5,_,_,_,7,_,_,_], [_,_,_,_,4,5,7,_,_], [_,_,_,1,_,_,_,3,_],
            [_,_,1,_,_,_,_,6,8], [_,_,8,5,_,_,_,1,_], [_,9,_,_,_,_,4,_,_]],
    append(Rows, Cells),
    Cells ins 1..9,
    transpose(Rows, Columns),
    boxes(Rows, Boxes),
    append([Rows, Columns, Boxes], Groups),
    maplist(Unique, Groups),
    labeling([ff], Cells).

boxes([], []).
boxes([[], [], []|Rows], Boxes) :-
    boxes(Rows, Boxes).
boxes([[A,B,C|Top], [D,E,F|Middle], [G,H,I|Bottom]|Rows], [[A,B,C,D,E,F,G,H,I]|Boxes]) :-
    boxes([Top, Middle, Bottom|Rows], Boxes).
