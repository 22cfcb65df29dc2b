% derived.pl: the constraints that have no propagator, because they are stated with simpler ones.
:- module(clpfd_derived,
          [ neighbours/2, each_pair/2, not_after/2, one_after_the_other/2, side_by_side/2,
            accepts/3
          ]).
:- import_only.

:- use_module(clpfd).
:- use_module(clpfd_domain).

:- meta_predicate neighbours(+, 2), each_pair(+, 2).

neighbours([], _).
neighbours([X|Xs], Relation) :-
    ( Xs = [Y|_] -> call(Relation, X, Y) ; true ),
    neighbours(Xs, Relation).

each_pair([], _).
each_pair([X|Xs], Relation) :-
    maplist(call(Relation, X), Xs),
    each_pair(Xs, Relation).

% lex_chain/1.
not_after(Xs, Ys) :-
    foldl(ordered_while_equal, Xs, Ys, 1, _).

ordered_while_equal(X, Y, EqualBefore, Equal) :-
    EqualBefore #==> X #=< Y,
    Equal #<==> EqualBefore #/\ X #= Y.

% serialized/2 and disjoint2/1. A span is Start-Length, and a rectangle has one on each axis.
one_after_the_other(Span, Other) :-
    separation(Span, Other, Either, Or),
    Either #\/ Or.

side_by_side(Across/Down, OtherAcross/OtherDown) :-
    separation(Across, OtherAcross, Left, Right),
    separation(Down, OtherDown, Above, Below),
    Left #\/ Right #\/ Above #\/ Below.

separation(Start-Length, OtherStart-OtherLength,
           Start + Length #=< OtherStart, OtherStart + OtherLength #=< Start).

% automaton/3. The states are numbered, and each step is a row of the table of arcs.
accepts(Xs, Nodes, Arcs) :-
    findall(State, ( member(Node, Nodes), arg(1, Node, State)
                   ; member(arc(From, _, To), Arcs), member(State, [From, To])
                   ), Mentioned),
    sort(Mentioned, States),
    maplist(arc_row(States), Arcs, Rows),
    foldl(step, Xs, Steps, First, Last),
    state_among(First, source, Nodes, States),
    state_among(Last, sink, Nodes, States),
    tuples_in(Steps, Rows).

arc_row(States, arc(From, Label, To), [Before, Label, After]) :-
    once(nth0(Before, States, From)),
    once(nth0(After, States, To)).

step(X, [Before, X, After], Before, After).

state_among(X, Kind, Nodes, States) :-
    Node =.. [Kind, State],
    findall(Number, ( member(Node, Nodes), nth0(Number, States, State) ), Numbers),
    values_domain(Numbers, Domain),
    domain_term(Domain, Term),
    X in Term.
