% Bernoulli numbers by the Akiyama-Tanigawa triangle, whose rationals start small and grow.

bernoulli(Index, Number) :-
    numlist(0, Index, Indexes),
    foldl(next_row, Indexes, [], Row),
    last(Row, Number).

next_row(Index, Row, [First|Rest]) :-
    First is 1 rdiv (Index + 1),
    differences(Row, Index, First, Rest).

differences([], _, _, []).
differences([Above|Row], Factor, Previous, [Next|Rest]) :-
    Next is Factor * (Above - Previous),
    Lower is Factor - 1,
    differences(Row, Lower, Next, Rest).

work(Twelfth-Denominator) :-
    forall(between(1, 200, _), bernoulli(16, _)),
    bernoulli(12, Twelfth),
    bernoulli(200, Large),
    Denominator is denominator(Large).
