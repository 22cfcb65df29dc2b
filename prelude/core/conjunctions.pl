% conjunctions.pl: from a list of goals to one goal.
:- module(conjunctions, [conjunction/2]).
:- import_only.

conjunction([], true).
conjunction([First|Goals], Conjunction) :-
    (   Goals == []
    ->  Conjunction = First
    ;   Conjunction = (First, Rest),
        conjunction(Goals, Rest)
    ).
