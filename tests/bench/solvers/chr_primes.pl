% The sieve of Eratosthenes in CHR: a prime absorbs its multiples.
:- use_module(library(chr)).
:- chr_option(debug, off).
:- chr_option(optimize, full).
:- chr_constraint candidate(+int), prime(+int).

candidate(1) <=> true.
candidate(N) <=> prime(N), M is N - 1, candidate(M).
prime(I) \ prime(J) <=> J mod I =:= 0 | true.

work(Count) :-
    candidate(1500),
    aggregate_all(count, find_chr_constraint(prime(_)), Count).
