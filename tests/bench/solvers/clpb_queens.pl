% The number of ways to place six queens, with a truth value for each square.
:- use_module(library(clpb)).

work(Count) :-
    findall(Row/Column-_, ( between(1, 6, Row), between(1, 6, Column) ), Board),
    pairs_values(Board, Squares),
    sat(+[1|Squares]),
    lines(Board, 1, 0, [1]),
    lines(Board, 0, 1, [1]),
    lines(Board, 1, 1, [0, 1]),
    lines(Board, 1, -1, [0, 1]),
    sat_count(+[1|Squares], Count).

lines(Board, Down, Across, Counts) :-
    maplist(on_line(Down, Across), Board, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Lines),
    maplist(holds(Counts), Lines).

on_line(Down, Across, Row/Column-Square, Line-Square) :-
    Line is Down * Row + Across * Column.

holds(Counts, _-Squares) :-
    sat(card(Counts, Squares)).
