% An Advent of Code task: read games from a file, by a grammar and again by splitting strings.
:- use_module(library(dcg/basics)).
:- use_module(library(pio)).
games([]) --> eos, !.
games([Id-Cs|Gs]) --> "Game ", integer(Id), ":", cubes(Cs), blanks, games(Gs).
cubes([C-N|Cs]) --> whites, integer(N), white, string_without(`,;\n`, S), { atom_codes(C,S) },
    ( ("," ; ";") -> cubes(Cs) ; { Cs = [] } ).
limit_of(red,12). limit_of(green,13). limit_of(blue,14).
possible(_-Cs) :- forall(member(C-N,Cs), (limit_of(C,L), N =< L)).
most(C-N, A0, A) :- ( get_assoc(C,A0,M), M >= N -> A = A0 ; put_assoc(C,A0,N,A) ).
power(_-Cs, P) :- empty_assoc(E), foldl(most, Cs, E, A), assoc_to_values(A, Vs),
    foldl([X,Y,Z]>>(Z is X*Y), Vs, 1, P).
main :-
    phrase_from_file(games(Gs), 'advent.txt'),
    include(possible, Gs, Ok), pairs_keys(Ok, Ids), sum_list(Ids, One),
    maplist(power, Gs, Ps), sum_list(Ps, Two),
    format("Part 1: ~d~nPart 2: ~D~n", [One,Two]),
    read_file_to_string('advent.txt', Text, []),
    split_string(Text, " \n", ":,;", Words),
    convlist([W,N]>>number_string(N,W), Words, Ns),
    msort(Ns, Sorted), clumped(Sorted, Counts), sort(2, @>=, Counts, Top), print(Top), nl.
