% The partial order of CHR's textbooks: a cycle of variables collapses into one.
:- use_module(library(chr)).
:- chr_option(debug, off).
:- chr_option(optimize, full).
:- chr_constraint leq/2.

reflexivity  @ leq(X, X) <=> true.
antisymmetry @ leq(X, Y), leq(Y, X) <=> X = Y.
idempotence  @ leq(X, Y) \ leq(X, Y) <=> true.
transitivity @ leq(X, Y), leq(Y, Z) ==> leq(X, Z).

chain([Last], Last).
chain([X, Y|Rest], Last) :- leq(X, Y), chain([Y|Rest], Last).

work(Count) :-
    length(Variables, 30),
    Variables = [First|_],
    once(chain(Variables, Last)),
    leq(Last, First),
    term_variables(Variables, Left),
    length(Left, Count).
