% The cheapest way to serve eight towns from six depots.
:- use_module(library(clpq)).

work(Least) :-
    findall(route(Depot, Town, _), ( between(1, 6, Depot), between(1, 8, Town) ), Routes),
    foldl(add_cost, Routes, 0, Cost),
    numlist(1, 6, Depots),
    maplist(supply(Routes), Depots),
    numlist(1, 8, Towns),
    maplist(demand(Routes), Towns),
    inf(Cost, Least).

add_cost(route(Depot, Town, Amount), Sum, Sum + Price * Amount) :-
    Price is 1 + (7 * Depot * Town + 3 * Depot + Town) mod 17,
    {Amount >= 0}.

supply(Routes, Depot) :- foldl(add_amount(1, Depot), Routes, 0, Sum), {Sum =< 30 + 5 * Depot}.
demand(Routes, Town) :- foldl(add_amount(2, Town), Routes, 0, Sum), {Sum >= 15 + 3 * Town}.

add_amount(End, Place, Route, Sum0, Sum) :-
    ( arg(End, Route, Place) -> arg(3, Route, Amount), Sum = Sum0 + Amount ; Sum = Sum0 ).
