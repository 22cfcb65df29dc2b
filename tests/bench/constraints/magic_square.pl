% Counting the magic squares of order four that have 1 in a corner.
:- use_module(library(clpfd)).

work(Count) :-
    aggregate_all(count, ( square(Cells), Cells = [1|_], labeling([ff], Cells) ), Count).

square(Cells) :-
    Rows = [[A,_,_,B], [_,C,D,_], [_,E,F,_], [G,_,_,H]],
    append(Rows, Cells),
    Cells ins 1..16,
    all_different(Cells),
    B #< G,
    transpose(Rows, Columns),
    append([Rows, Columns, [[A,C,F,H], [B,D,E,G]]], Lines),
    maplist(magic, Lines).

magic(Line) :-
    sum(Line, #=, 34).
