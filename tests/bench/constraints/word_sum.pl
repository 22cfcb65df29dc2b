% DONALD + GERALD = ROBERT, with a different digit for each letter.
:- use_module(library(clpfd)).

work(Answers) :-
    findall(Letters, ( puzzle(Letters), label(Letters) ), Answers).

puzzle(Letters) :-
    Letters = [A, B, D, E, G, L, N, O, R, T],
    Letters ins 0..9,
    all_different(Letters),
    D #\= 0, G #\= 0, R #\= 0,
       100000*D + 10000*O + 1000*N + 100*A + 10*L + D
     + 100000*G + 10000*E + 1000*R + 100*A + 10*L + D
    #= 100000*R + 10000*O + 1000*B + 100*E + 10*R + T.
