% The current that a ladder of resistors draws, by the laws of Ohm and Kirchhoff.
:- use_module(library(clpq)).

circuit(resistor(R), V, I) :- {V = I * R}.
circuit(series(A, B), V, I) :- {V = VA + VB}, circuit(A, VA, I), circuit(B, VB, I).
circuit(parallel(A, B), V, I) :- {I = IA + IB}, circuit(A, V, IA), circuit(B, V, IB).

ladder(0, resistor(1)) :- !.
ladder(Rungs, series(resistor(1), parallel(resistor(Rungs), Rest))) :-
    Fewer is Rungs - 1,
    ladder(Fewer, Rest).

work(Milliamperes) :-
    ladder(40, Ladder),
    circuit(Ladder, 12, Current),
    Milliamperes is round(1000 * Current).
