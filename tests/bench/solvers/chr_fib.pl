% Fibonacci numbers in CHR, from the bottom up.
:- use_module(library(chr)).
:- chr_option(debug, off).
:- chr_option(optimize, full).
:- chr_constraint upto(+int), fib(+int, +int).

upto(_) ==> fib(0, 1), fib(1, 1).
upto(Max), fib(N1, M1), fib(N2, M2) ==> Max > N2, N2 =:= N1 + 1 |
    N is N2 + 1, M is (M1 + M2) mod 1000003, fib(N, M).

work(Value) :-
    upto(500),
    find_chr_constraint(fib(500, Value)).
