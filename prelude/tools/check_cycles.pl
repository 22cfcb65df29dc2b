% check_cycles.pl: the cycles of a graph, each found at the edge that closes it.
%
% The graph is first split into its strongly connected components, by Kosaraju's two walks, so that
% a way back is looked for only from an edge that is on some cycle.
:- module(check_cycles, [closing_edge/3, forget_graph/0]).
:- import_only.

% A node goes by a key that is an atom, so that each table is indexed on it.
:- dynamic
    link/4,         % From, To, the Order of the first edge between them, the node of From
    visited/1,
    component/2.    % Key, Root

% closing_edge(+Edges, -Edge, -Through): Edges are edge(From, To, Order, Label), with ground nodes.
% Edges of a lower Order lead from the end of Edge back to its start, and leave the nodes Through.
closing_edge(Edges, Edge, Through) :-
    findall(link(From, To, Order, Node),
            ( member(Each, Edges), keys(Each, From, To), Each = edge(Node, _, Order, _) ),
            Unordered),
    sort(Unordered, Links),
    foldl(add_link, Links, none, _),
    findall(From, link(From, _, _, _), Starts),
    foldl(finish, Starts, [], Finished),
    forall(member(Root, Finished), claim(Root, Root)),
    member(Edge, Edges),
    keys(Edge, From, To),
    arg(3, Edge, Order),
    (   From == To
    ->  Through = []
    ;   component(From, Root),
        component(To, Root),
        once(( link(_, From, Earlier, _), Earlier < Order )),
        retractall(visited(_)),
        assertz(visited(To)),
        way_back([To-[]], From, Root, Order, Through)
    ).

forget_graph :-
    sig_atomic(maplist(retractall, [link(_, _, _, _), visited(_), component(_, _)])).

keys(edge(FromNode, ToNode, _, _), From, To) :-
    format(atom(From), "~k", [FromNode]),
    format(atom(To), "~k", [ToNode]).

add_link(Link, Previous, From-To) :-
    Link = link(From, To, _, _),
    ( Previous == From-To -> true ; assertz(Link) ).

% A node goes in front of all that it leads to.
finish(Key, Before, Finished) :-
    (   visited(Key)
    ->  Finished = Before
    ;   assertz(visited(Key)),
        findall(Next, link(Key, Next, _, _), Following),
        foldl(finish, Following, Before, After),
        Finished = [Key|After]
    ).

claim(Key, Root) :-
    (   component(Key, _)
    ->  true
    ;   assertz(component(Key, Root)),
        forall(link(Previous, Key, _, _), claim(Previous, Root))
    ).

% A breadth-first search. Each of Ways is a key, with the nodes that were passed on the way to it.
way_back(Ways, Target, Root, Order, Through) :-
    (   memberchk(Target-Passed, Ways)
    ->  reverse(Passed, Through)
    ;   Ways \== [],
        foldl(go_on(Root, Order), Ways, Longer, []),
        way_back(Longer, Target, Root, Order, Through)
    ).

go_on(Root, Order, Here-Passed, Ways, Rest) :-
    findall(Next-Node,
            (   link(Here, Next, Earlier, Node),
                Earlier < Order,
                component(Next, Root),
                \+ visited(Next),
                assertz(visited(Next))
            ),
            Steps),
    foldl(add_way(Passed), Steps, Ways, Rest).

add_way(Passed, Next-Node, [Next-[Node|Passed]|Ways], Ways).
