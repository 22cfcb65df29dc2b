% A proof that an adder of eight bits, built gate by gate, is commutative.
:- use_module(library(clpb)).

work(Truth) :-
    adders(8, 0, 0, Claims),
    taut(*(Claims), Truth).

adders(0, Carry, Other, [Carry =:= Other]) :- !.
adders(Bits, Carry, Other, [Sum =:= Same|Claims]) :-
    full_adder(X, Y, Carry, Sum, Next),
    full_adder(Y, Other, X, Same, OtherNext),
    Fewer is Bits - 1,
    adders(Fewer, Next, OtherNext, Claims).

full_adder(X, Y, In, Sum, Out) :-
    sat(Half =:= X # Y),
    sat(Sum =:= Half # In),
    sat(Out =:= X * Y + Half * In).
