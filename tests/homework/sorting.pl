% Exercises on sorting and search trees.

insertion_sort([], []).
insertion_sort([Head|Tail], Sorted) :- insertion_sort(Tail, Rest), insert(Head, Rest, Sorted).

insert(Item, [Head|Tail], [Head|Rest]) :- Item > Head, !, insert(Item, Tail, Rest).
insert(Item, List, [Item|List]).

quicksort([], []).
quicksort([Pivot|Tail], Sorted) :-
    split(Tail, Pivot, Small, Large),
    quicksort(Small, Front),
    quicksort(Large, Back),
    append(Front, [Pivot|Back], Sorted).

split([], _, [], []).
split([Head|Tail], Pivot, [Head|Small], Large) :- Head =< Pivot, split(Tail, Pivot, Small, Large).
split([Head|Tail], Pivot, Small, [Head|Large]) :- Head > Pivot, split(Tail, Pivot, Small, Large).

add(Key, leaf, node(leaf, Key, leaf)).
add(Key, node(Left, Top, Right), node(New, Top, Right)) :- Key < Top, !, add(Key, Left, New).
add(Key, node(Left, Top, Right), node(Left, Top, New)) :- add(Key, Right, New).

height(leaf, 0).
height(node(Left, _, Right), Height) :-
    height(Left, A),
    height(Right, B),
    larger(A, B, Most),
    Height is Most + 1.

larger(A, B, A) :- A >= B, !.
larger(_, B, B).
