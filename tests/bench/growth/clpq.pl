% Sparse systems of linear constraints.
:- use_module(library(clpq)).

clpq_equations(Size) :- length(Xs, Size), foldl(follows, Xs, First, Last), First = 0, Last == Size.

follows(Y, X, Y) :- {Y = X + 1}.

clpq_ordered(Size) :- length(Xs, Size), foldl(exceeds, Xs, 0, Last), inf(Last, Size).

exceeds(Y, X, Y) :- {Y >= X + 1}.

clpq_sum(Size) :- length(Xs, Size), foldl(add_share, Xs, 0, Sum), sup(Sum, Size).

add_share(X, Sum, Sum + X) :- {X >= 0, X =< 1}.

clpq_answer(Size) :-
    length(Xs, Size), foldl(add_share, Xs, 0, _), copy_term(Xs, _, Goals), Goals = [_|_].
