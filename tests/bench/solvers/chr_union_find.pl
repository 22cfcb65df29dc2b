% Union-find in CHR, with path compression and union by rank.
:- use_module(library(chr)).
:- chr_option(debug, off).
:- chr_option(optimize, full).
:- chr_constraint make(+int), unite(+int, +int), find(+int, ?int), link(+int, +int),
                  root(+int, +int), arrow(+int, +int).

make(A) <=> root(A, 0).
unite(A, B) <=> find(A, X), find(B, Y), link(X, Y).
arrow(A, B), find(A, X) <=> find(B, X), arrow(A, X).
root(B, _) \ find(B, X) <=> X = B.
link(A, A) <=> true.
link(A, B), root(A, N), root(B, M) <=> N >= M | arrow(B, A), K is max(N, M + 1), root(A, K).
link(B, A), root(A, N), root(B, M) <=> N >= M | arrow(B, A), K is max(N, M + 1), root(A, K).

unite_far(Size, A) :- B is A * A mod 1000003 mod Size + 1, unite(A, B).

components(Size, Count) :-
    numlist(1, Size, Nodes),
    maplist(make, Nodes),
    maplist(unite_far(Size), Nodes),
    aggregate_all(count, find_chr_constraint(root(_, _)), Count).

work(Count) :- components(10000, Count).
