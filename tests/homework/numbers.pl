% Exercises on numbers.

factorial(0, 1).
factorial(N, Product) :- N > 0, M is N - 1, factorial(M, Rest), Product is N * Rest.

fibonacci(0, 0).
fibonacci(1, 1).
fibonacci(N, F) :-
    N > 1,
    A is N - 1,
    B is N - 2,
    fibonacci(A, FA),
    fibonacci(B, FB),
    F is FA + FB.

divisor(A, 0, A) :- !.
divisor(A, B, Greatest) :- Rest is A mod B, divisor(B, Rest, Greatest).

range(Low, High, []) :- Low > High, !.
range(Low, High, [Low|Rest]) :- Next is Low + 1, range(Next, High, Rest).

prime(N) :- N > 1, \+ has_factor(N, 2).

has_factor(N, Factor) :- Factor * Factor =< N, N mod Factor =:= 0.
has_factor(N, Factor) :- Factor * Factor < N, Next is Factor + 1, has_factor(N, Next).

primes(High, Primes) :- range(1, High, All), include(prime, All, Primes).
