% Every way to place nine queens, and the first way to place thirty.
:- use_module(library(clpfd)).

work(Count-Start) :-
    aggregate_all(count, ( queens(9, Rows), label(Rows) ), Count),
    queens(30, First),
    once(labeling([ff], First)),
    length(Start, 5),
    prefix(Start, First).

queens(Size, Rows) :-
    length(Rows, Size),
    Rows ins 1..Size,
    safe(Rows).

safe([]).
safe([Row|Rows]) :-
    foldl(clear(Row), Rows, 1, _),
    safe(Rows).

clear(Row, Other, Distance, Next) :-
    Row #\= Other,
    abs(Row - Other) #\= Distance,
    Next is Distance + 1.
