% Which Fibonacci number is 233?
:- use_module(library(clpq)).

fibonacci(N, F) :- {N = 0, F = 1}.
fibonacci(N, F) :- {N = 1, F = 1}.
fibonacci(N, F) :-
    {N > 1, F1 >= 1, F2 >= 1, F = F1 + F2, N1 = N - 1, N2 = N - 2},
    fibonacci(N1, F1),
    fibonacci(N2, F2).

work(N) :- once(fibonacci(N, 233)).
