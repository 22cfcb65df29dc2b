% The transitive closure of a graph with cycles, by tabled left recursion.
:- table path/2.
:- dynamic edge/2.

path(From, To) :- path(From, Middle), edge(Middle, To).
path(From, To) :- edge(From, To).

make_graph(Size) :-
    retractall(edge(_, _)),
    forall(between(1, Size, Node),
           (   Next is Node mod Size + 1,
               Far is Node * 7 mod Size + 1,
               assertz(edge(Node, Next)),
               assertz(edge(Node, Far))
           )).

work(Count) :-
    abolish_all_tables,
    make_graph(400),
    aggregate_all(count, path(_, _), Count).
