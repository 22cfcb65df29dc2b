% routes_chr.pl: the shortest routes between towns, in Constraint Handling Rules.
%
% The rules say which routes follow from the roads, and which are not worth keeping. Nothing says
% in what order to look: each new constraint tries the rules, until none has anything to add.
%
%     ?- road(ash, birch, 4), road(birch, cedar, 3).
%     ?- main.

:- use_module(library(chr)).

:- chr_constraint road(+, +, +int), route(+, +, +int, +).

circle  @ route(Town, Town, _, _) <=> true.
shorter @ route(From, To, Short, _) \ route(From, To, Long, _) <=> Short =< Long | true.
direct  @ road(From, To, Length) ==> route(From, To, Length, [From, To]).
onward  @ road(From, Next, First), route(Next, To, Rest, Towns) ==>
    Length is First + Rest,
    route(From, To, Length, [From|Towns]).

main :-
    road(ash, birch, 4), road(ash, cedar, 9), road(birch, cedar, 3),
    road(cedar, damson, 2), road(birch, damson, 8), road(damson, ash, 1),
    findall(Length-Towns, find_chr_constraint(route(ash, _, Length, Towns)), Routes),
    sort(Routes, Sorted),
    forall(member(Length-Towns, Sorted), format("~w km: ~w~n", [Length, Towns])).
