% The shortest paths between all pairs of nodes, in CHR.
:- use_module(library(chr)).
:- chr_option(debug, off).
:- chr_option(optimize, full).
:- chr_constraint edge(+int, +int, +int), path(+int, +int, +int).

path(X, Y, Short) \ path(X, Y, Long) <=> Short =< Long | true.
edge(X, Y, Length) ==> path(X, Y, Length).
edge(X, Y, First), path(Y, Z, Rest) ==> Length is First + Rest, path(X, Z, Length).

edges(0, _) :- !.
edges(Node, Size) :-
    Next is Node mod Size + 1, Far is Node * 7 mod Size + 1, Length is Node mod 5 + 2,
    edge(Node, Next, 1), edge(Node, Far, Length),
    Less is Node - 1,
    edges(Less, Size).

work(Total) :-
    edges(50, 50),
    aggregate_all(sum(Length), find_chr_constraint(path(_, _, Length)), Total).
