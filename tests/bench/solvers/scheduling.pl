% Five jobs on one machine. For each pair, an integer says which goes first.
:- use_module(library(clpq)).

work(Least) :-
    Jobs = [job(_, 0, 4, 2), job(_, 2, 3, 5), job(_, 1, 6, 1), job(_, 5, 2, 4), job(_, 3, 5, 3)],
    foldl(add_delay, Jobs, 0, Cost),
    phrase(orders(Jobs), Choices),
    bb_inf(Choices, Cost, Least).

add_delay(job(Start, Release, Length, Weight), Sum, Sum + Weight * (Start + Length)) :-
    {Start >= Release}.

orders([]) --> [].
orders([Job|Jobs]) --> foldl(order(Job), Jobs), orders(Jobs).

order(job(A, _, LengthA, _), job(B, _, LengthB, _), [First|Choices], Choices) :-
    {First >= 0, First =< 1, A + LengthA =< B + 30 * (1 - First), B + LengthB =< A + 30 * First}.
