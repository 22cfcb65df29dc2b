% Euclid's algorithm in CHR, by subtraction.
:- use_module(library(chr)).
:- chr_option(debug, off).
:- chr_option(optimize, full).
:- chr_constraint gcd(+int).

gcd(0) <=> true.
gcd(N) \ gcd(M) <=> N =< M | L is M - N, gcd(L).

work(Divisor) :-
    gcd(6), gcd(1000004),
    find_chr_constraint(gcd(Divisor)).
