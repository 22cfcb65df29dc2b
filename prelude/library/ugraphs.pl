% ugraphs.pl: directed graphs without weights.
%
% A graph is an ordered list of Vertex-Neighbours pairs, where Neighbours is an ordered set:
% [a-[b, c], b-[c], c-[]]. An edge is written From-To.
:- module(ugraphs,
          [ vertices_edges_to_ugraph/3, vertices/2, edges/2, neighbours/3, neighbors/3,
            add_vertices/3, del_vertices/3, add_edges/3, del_edges/3, transpose_ugraph/2,
            ugraph_union/3, complement/2, compose/3, transitive_closure/2, reachable/3,
            top_sort/2, top_sort/3, connect_ugraph/3
          ]).

%!  vertices_edges_to_ugraph(+Vertices, +Edges, -Graph) is det.
%   Graph has Edges, the vertices that they join, and Vertices.
%       ?- vertices_edges_to_ugraph([c], [a-b], Graph).
%       Graph = [a-[b], b-[], c-[]].
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, SortedEdges),
    pairs_keys_values(SortedEdges, Sources, Targets),
    append([Vertices, Sources, Targets], Mentioned),
    sort(Mentioned, AllVertices),
    group_pairs_by_key(SortedEdges, Groups),
    rows(AllVertices, Groups, Graph).

rows([], _, []).
rows([Vertex|Vertices], Groups, [Vertex-Neighbours|Graph]) :-
    (   Groups = [Source-Targets|Rest],
        Source == Vertex
    ->  Neighbours = Targets
    ;   Neighbours = [],
        Rest = Groups
    ),
    rows(Vertices, Rest, Graph).

%!  vertices(+Graph, -Vertices) is det.
%   Vertices are those of Graph, in order.
vertices(Graph, Vertices) :-
    pairs_keys(Graph, Vertices).

%!  edges(+Graph, -Edges) is det.
%   Edges are those of Graph, in order.
edges(Graph, Edges) :-
    foldl(row_edges, Graph, Edges, []).

row_edges(Vertex-Neighbours, Edges, Tail) :-
    foldl(edge_from(Vertex), Neighbours, Edges, Tail).

edge_from(From, To, [From-To|Tail], Tail).

%!  neighbours(+Vertex, +Graph, -Neighbours) is semidet.
%   Graph has an edge from Vertex to each of Neighbours.
neighbours(Vertex, Graph, Neighbours) :-
    must_be(list, Graph),
    member(Source-Targets, Graph),
    Source == Vertex,
    !,
    Neighbours = Targets.

%!  neighbors(+Vertex, +Graph, -Neighbours) is semidet.
%   Another spelling of neighbours/3.
neighbors(Vertex, Graph, Neighbours) :-
    neighbours(Vertex, Graph, Neighbours).

%!  add_vertices(+Graph, +Vertices, -Larger) is det.
%   Larger is Graph with Vertices.
add_vertices(Graph, Vertices, Larger) :-
    vertices_edges_to_ugraph(Vertices, [], Added),
    ugraph_union(Graph, Added, Larger).

%!  del_vertices(+Graph, +Vertices, -Smaller) is det.
%   Smaller is Graph without Vertices and the edges that touch them.
del_vertices(Graph, Vertices, Smaller) :-
    sort(Vertices, Unwanted),
    convlist(row_without(Unwanted), Graph, Smaller).

row_without(Unwanted, Vertex-Neighbours, Vertex-Kept) :-
    \+ ord_memberchk(Vertex, Unwanted),
    ord_subtract(Neighbours, Unwanted, Kept).

%!  add_edges(+Graph, +Edges, -Larger) is det.
%   Larger is Graph with Edges and the vertices that they join.
add_edges(Graph, Edges, Larger) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Graph, Added, Larger).

%!  del_edges(+Graph, +Edges, -Smaller) is det.
%   Smaller is Graph without Edges. It keeps every vertex.
del_edges(Graph, Edges, Smaller) :-
    sort(Edges, Unwanted),
    vertices(Graph, Vertices),
    edges(Graph, Present),
    ord_subtract(Present, Unwanted, Kept),
    group_pairs_by_key(Kept, Groups),
    rows(Vertices, Groups, Smaller).

%!  transpose_ugraph(+Graph, -Reversed) is det.
%   Reversed is Graph with each edge turned round.
transpose_ugraph(Graph, Reversed) :-
    vertices(Graph, Vertices),
    edges(Graph, Edges),
    transpose_pairs(Edges, Turned),
    vertices_edges_to_ugraph(Vertices, Turned, Reversed).

%!  ugraph_union(+Graph1, +Graph2, -Union) is det.
%   Union has the vertices and edges of both graphs.
ugraph_union(Graph1, Graph2, Union) :-
    append([Graph1, Graph2], Rows),
    keysort(Rows, InOrder),
    group_pairs_by_key(InOrder, Groups),
    maplist(united_row, Groups, Union).

united_row(Vertex-Sets, Vertex-Neighbours) :-
    ord_union(Sets, Neighbours).

%!  complement(+Graph, -Complement) is det.
%   Complement has the edges between different vertices that Graph lacks.
complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(complement_row(Vertices), Graph, Complement).

complement_row(Vertices, Vertex-Neighbours, Vertex-Others) :-
    ord_add_element(Neighbours, Vertex, Excluded),
    ord_subtract(Vertices, Excluded, Others).

%!  compose(+Graph1, +Graph2, -Composed) is det.
%   Composed has an edge for each edge of Graph1 followed by one of Graph2.
compose(Graph1, Graph2, Composed) :-
    vertices(Graph2, Vertices),
    add_vertices(Graph1, Vertices, Padded),
    list_to_assoc(Graph2, Table),
    maplist(composed_row(Table), Padded, Composed).

composed_row(Table, Vertex-Middles, Vertex-Ends) :-
    convlist(neighbours_in(Table), Middles, Sets),
    ord_union(Sets, Ends).

neighbours_in(Table, Vertex, Neighbours) :-
    get_assoc(Vertex, Table, Neighbours).

%!  transitive_closure(+Graph, -Closure) is det.
%   Closure has an edge for each path of one or more edges in Graph.
transitive_closure(Graph, Closure) :-
    foldl(shortcut_through, Graph, Graph, Closure).

% One round of Warshall's algorithm: whatever reaches Middle also reaches what Middle does.
shortcut_through(Middle-_, Before, After) :-
    neighbours(Middle, Before, Beyond),
    maplist(shortcut_row(Middle, Beyond), Before, After).

shortcut_row(Middle, Beyond, Vertex-Before, Vertex-After) :-
    (   ord_memberchk(Middle, Before)
    ->  ord_union(Before, Beyond, After)
    ;   After = Before
    ).

%!  reachable(+Vertex, +Graph, -Vertices) is semidet.
%   Vertices are Vertex and all that a path leads to from it. Fails if Graph lacks Vertex.
reachable(Vertex, Graph, Vertices) :-
    list_to_assoc(Graph, Table),
    empty_assoc(None),
    visit(Table, Vertex, None, Seen),
    assoc_to_keys(Seen, Vertices).

visit(Table, Vertex, Before, After) :-
    (   get_assoc(Vertex, Before, _)
    ->  After = Before
    ;   get_assoc(Vertex, Table, Neighbours),
        put_assoc(Vertex, Before, seen, Marked),
        foldl(visit(Table), Neighbours, Marked, After)
    ).

%!  top_sort(+Graph, -Sorted) is semidet.
%   Sorted has the vertices of Graph, each before its neighbours. Fails if Graph has a cycle.
top_sort(Graph, Sorted) :-
    transpose_ugraph(Graph, Reversed),
    maplist(in_degree, Reversed, Degrees),
    convlist(source, Degrees, Sources),
    list_to_assoc(Graph, Table),
    list_to_assoc(Degrees, Waiting),
    take_ready(Sources, Table, Waiting, Order),
    same_length(Graph, Order),
    Sorted = Order.

in_degree(Vertex-Sources, Vertex-Degree) :-
    length(Sources, Degree).

source(Vertex-0, Vertex).

% Waiting counts, for each vertex, the edges into it from vertices that are not yet taken.
take_ready([], _, _, []).
take_ready([Vertex|Ready], Table, Waiting, [Vertex|Sorted]) :-
    get_assoc(Vertex, Table, Neighbours),
    foldl(release, Neighbours, Ready-Waiting, NowReady-NowWaiting),
    take_ready(NowReady, Table, NowWaiting, Sorted).

release(Vertex, Ready-Waiting, NowReady-NowWaiting) :-
    get_assoc(Vertex, Waiting, Count, NowWaiting, Fewer),
    Fewer is Count - 1,
    (   Fewer =:= 0
    ->  NowReady = [Vertex|Ready]
    ;   NowReady = Ready
    ).

%!  top_sort(+Graph, ?Tail, -Sorted) is semidet.
%   As top_sort/2, but Sorted ends in Tail.
top_sort(Graph, Tail, Sorted) :-
    top_sort(Graph, Order),
    append(Order, Tail, Sorted).

%!  connect_ugraph(+Graph, -Start, -Connected) is det.
%   Connected is Graph with a new first vertex, Start, that has an edge to every other.
connect_ugraph([], 0, []).
connect_ugraph([First-Neighbours|Rows], Start, [Start-Vertices, First-Neighbours|Rows]) :-
    vertices([First-Neighbours|Rows], Vertices),
    (   number(First)
    ->  Start is First - 1
    ;   Start = 0
    ).
