% Chains of constraints, and lambdas.
:- use_module(library(clpfd)).
:- use_module(library(yall)).

chains(Size) :- counted(Size), falling(Size).

counted(Size) :- length(List, Size), size(List, Length), Length == Size.

size([], 0).
size([_|Xs], Length) :- Length #> 0, Length #= Rest + 1, size(Xs, Rest).

falling(Size) :- length(Xs, Size), Xs ins 1..sup, chain(Xs, #>), Xs = [X|_], fd_inf(X, Size).

% The first lambda is compiled, and the second is not.
lambdas(Size) :-
    numlist(1, Size, Keys), pairs_keys_values(Pairs, Keys, Keys), list_to_assoc(Pairs, Table),
    maplist({Table}/[Key, Value]>>get_assoc(Key, Table, Value), Keys, Keys),
    Lambda = [Other]>>get_assoc(Other, Table, Other), maplist(Lambda, Keys).
