% Boolean constraints whose diagrams are as large as their formulas.
:- use_module(library(clpb)).

clpb_apart(Size) :-
    length(Xs, Size), maplist(either, Xs, Ys), maplist(=(0), Xs), sum_list(Ys, Size).

either(X, Y) :- sat(X + Y).

clpb_count(Size) :- length(Xs, Size), sat_count(+(Xs), Count), Count =:= 2 ^ Size - 1.

clpb_one_of(Size) :- length(Xs, Size), sat(card([1], Xs)), Xs = [1|Rest], sum_list(Rest, 0).

clpb_chain(Size) :- length([X|Xs], Size), foldl(implies, Xs, X, Last), X = 1, Last == 1.

implies(Y, X, Y) :- sat(X =< Y).

clpb_label(Size) :- length(Xs, Size), sat(+(Xs)), labeling(Xs), sum_list(Xs, 1).
