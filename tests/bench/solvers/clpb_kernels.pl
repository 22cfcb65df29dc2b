% The maximal independent sets of a ring of forty nodes: how many, and the heaviest.
:- use_module(library(clpb)).

work(Count-Heaviest) :-
    length(Nodes, 40),
    Nodes = [First, Second|_],
    append(Nodes, [First, Second], Ring),
    kernel(Ring),
    sat_count(+[1|Nodes], Count),
    findall(Weight, ( between(1, 40, Number), Weight is Number * 7 mod 11 - 3 ), Weights),
    once(weighted_maximum(Weights, Nodes, Heaviest)).

kernel([_, _]).
kernel([Left, Node, Right|Ring]) :-
    sat(Node =:= ~Left * ~Right),
    kernel([Node, Right|Ring]).
