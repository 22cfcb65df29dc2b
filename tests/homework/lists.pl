% Exercises on lists.

size([], 0).
size([_|Tail], Size) :- size(Tail, Rest), Size is Rest + 1.

join([], List, List).
join([Head|Tail], List, [Head|Joined]) :- join(Tail, List, Joined).

backwards(List, Reversed) :- backwards(List, [], Reversed).
backwards([], Done, Done).
backwards([Head|Tail], Done, Reversed) :- backwards(Tail, [Head|Done], Reversed).

among(Item, [Item|_]).
among(Item, [_|Tail]) :- among(Item, Tail).

unique([], []).
unique([Head|Tail], Set) :- among(Head, Tail), !, unique(Tail, Set).
unique([Head|Tail], [Head|Set]) :- unique(Tail, Set).

flat([], []) :- !.
flat([Head|Tail], Flat) :- !, flat(Head, Front), flat(Tail, Back), join(Front, Back, Flat).
flat(Item, [Item]).

count(_, [], 0).
count(Item, [Item|Tail], Count) :- !, count(Item, Tail, Rest), Count is Rest + 1.
count(Item, [_|Tail], Count) :- count(Item, Tail, Count).
