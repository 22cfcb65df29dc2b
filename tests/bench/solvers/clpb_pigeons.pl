% Eight pigeons do not fit in seven holes, and five fit in five in 120 ways.
:- use_module(library(clpb)).

work(Count) :-
    \+ housed(8, 7, _),
    aggregate_all(count, ( housed(5, 5, Places), labeling(Places) ), Count).

housed(Pigeons, Holes, Places) :-
    length(Rows, Pigeons),
    maplist(one_hole(Holes), Rows),
    numlist(1, Holes, Numbers),
    maplist(not_shared(Rows), Numbers),
    append(Rows, Places).

one_hole(Holes, Row) :-
    length(Row, Holes),
    sat(card([1], Row)).

not_shared(Rows, Hole) :-
    maplist(nth1(Hole), Rows, Column),
    sat(card([0, 1], Column)).
