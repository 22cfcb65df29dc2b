% globals.pl: element/3, tuples_in/2, global_cardinality/2 and circuit/1.
:- module(clpfd_globals,
          [ run_element/4, run_tuple/3, run_cardinality/2, run_circuit/1, columns/2
          ]).
:- import_only.

:- use_module(clpfd_domain).
:- use_module(clpfd_store).

% element/3.

run_element(Index, List, Value, Self) :-
    (   integer(Index)
    ->  retire(Self),
        nth1(Index, List, Value)
    ;   domain(Index, Positions),
        domain(Value, Wanted),
        candidates(List, 1, Positions, Wanted, Possible, 0, Offered),
        values_domain(Possible, Left),
        restrict(Index, Left),
        restrict(Value, Offered)
    ).

candidates([], _, _, _, [], Offered, Offered).
candidates([X|Xs], Position, Positions, Wanted, Possible, Before, Offered) :-
    (   contains(Positions, Position),
        domain(X, Domain),
        domain_intersection(Domain, Wanted, Common),
        Common \== 0
    ->  Possible = [Position|More],
        domain_union(Before, Common, After)
    ;   Possible = More, After = Before
    ),
    Next is Position + 1,
    candidates(Xs, Next, Positions, Wanted, More, After, Offered).

% tuples_in/2. The propagator keeps only the rows that are still possible.

run_tuple(Tuple, Rows, Self) :-
    maplist(domain, Tuple, Domains),
    copy_term_nat(Tuple, Pattern),
    include(fits(Pattern, Domains), Rows, Left),
    (   Left = [Row]
    ->  retire(Self),
        Tuple = Row
    ;   Left = [_|_],
        setarg(2, Self, tuple(Tuple, Left)),
        columns(Left, Columns),
        maplist(values_domain, Columns, Allowed),
        maplist(restrict, Tuple, Allowed)
    ).

fits(Pattern, Domains, Row) :-
    \+ Pattern \= Row,
    maplist(contains, Domains, Row).

columns([], []).
columns([Row|Rows], Columns) :-
    maplist(same_length(Row), Rows),
    foldl(next_column, Row, Columns, [Row|Rows], _).

next_column(_, Column, Rows, Rests) :-
    firsts_and_rests(Rows, Column, Rests).

firsts_and_rests([], [], []).
firsts_and_rests([[First|Rest]|Rows], [First|Firsts], [Rest|Rests]) :-
    firsts_and_rests(Rows, Firsts, Rests).

% global_cardinality/2.

run_cardinality(Xs, Pairs) :-
    maplist(count_key(Xs), Pairs).

count_key(Xs, Key-Count) :-
    occurrences(Xs, Key, 0, Sure, Open),
    length(Open, Unsure),
    Most is Sure + Unsure,
    narrow(Count, Sure, Most),
    (   Count == Sure
    ->  exclude_from_all(Open, Key)
    ;   Count == Most
    ->  maplist(=(Key), Open)
    ;   true
    ).

occurrences([], _, Sure, Sure, []).
occurrences([X|Xs], Key, Before, Sure, Open) :-
    (   X == Key
    ->  After is Before + 1, Open = More
    ;   var(X), domain(X, Domain), contains(Domain, Key)
    ->  After = Before, Open = [X|More]
    ;   After = Before, Open = More
    ),
    occurrences(Xs, Key, After, Sure, More).

% circuit/1: no path may return to its start before it has been everywhere.

run_circuit(Xs) :-
    Successors =.. [successors|Xs],
    length(Xs, Count),
    numlist(1, Count, Starts),
    maplist(keep_open(Successors, Count), Starts, Starts).

keep_open(Successors, Left, Start, Node) :-
    arg(Node, Successors, Next),
    (   Left =:= 1
    ->  true
    ;   var(Next)
    ->  exclude_value(Next, Start)
    ;   Next =\= Start,
        Fewer is Left - 1,
        keep_open(Successors, Fewer, Start, Next)
    ).
