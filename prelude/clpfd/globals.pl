% globals.pl: the constraints over whole lists.
:- module(clpfd_globals,
          [ post_different/1, run_distinct/1, run_element/4, run_tuple/3, run_cardinality/2,
            run_circuit/1, columns/2
          ]).
:- import_only.

:- use_module(clpfd_domain).
:- use_module(clpfd_store).

post_different(Xs) :-
    sort(Xs, Unique),
    same_length(Xs, Unique),
    watch_members(Xs, []),
    partition(integer, Xs, Values, Variables),
    maplist(exclude_from(Variables), Values).

watch_members([], _).
watch_members([X|After], Before) :-
    ( var(X) -> add_watcher(value, X, among(Before, After)) ; true ),
    watch_members(After, [X|Before]).

exclude_from([], _).
exclude_from([X|Xs], Value) :-
    exclude_value(X, Value),
    exclude_from(Xs, Value).

% all_distinct/1. If some variables have only as many values between them as they are many, the
% rest cannot have those values. To find such sets, each variable is matched with a value of its
% own. From a variable, take its values, then those of the variables matched with them, and so on:
% if that meets no unmatched value, the values met are such a set. Sets of values are bit masks.

run_distinct(Xs) :-
    term_variables(Xs, Variables),
    length(Variables, Count),
    tight_domains(Variables, Count, Tight, Domains, Loose),
    masks(Domains, Masks, Values),
    foldl(match, Masks, 0-[], Matched-Matching),
    closed_sets(Matching, Matching, Matched, Found),
    sort(Found, Sets),
    maplist(reserve(Tight, Masks, Loose, Values), Sets).

% A variable with as many values as there are variables is in no set that matters.
tight_domains([], _, [], [], []).
tight_domains([X|Xs], Count, Tight, Domains, Loose) :-
    domain(X, Domain),
    domain_size(Domain, Size),
    (   integer(Size), Size < Count
    ->  Tight = [X|Tights], Domains = [Domain|More],
        tight_domains(Xs, Count, Tights, More, Loose)
    ;   Loose = [X|Looses],
        tight_domains(Xs, Count, Tight, Domains, Looses)
    ).

% Values lists what the bits stand for, or is `same` if the domains are masks already.
masks(Domains, Masks, Values) :-
    (   maplist(integer, Domains)
    ->  Masks = Domains, Values = same
    ;   findall(Value, ( member(Domain, Domains), domain_value(up, Domain, Value) ), All),
        sort(All, Values),
        maplist(mask_of(Values), Domains, Masks)
    ).

mask_of([], _, 0).
mask_of([Value|Values], Domain, Mask) :-
    mask_of(Values, Domain, Higher),
    ( contains(Domain, Value) -> Mask is Higher << 1 \/ 1 ; Mask is Higher << 1 ).

% A matching is a list of owner(Bit, Mask).
match(Mask, Before-Matching, Matched-[Owner|Matching]) :-
    Owner = owner(0, Mask),
    rematch(Owner, Matching, Before, 0, _, Taken),
    Taken > 0,
    Matched is Before \/ Taken.

% Gives Owner a new value, moving other owners as needed. Taken is the free value that this used
% up, or 0 if it cannot be done without the values in Seen.
rematch(Owner, Matching, Matched, Seen, AllSeen, Taken) :-
    arg(2, Owner, Mask),
    Free is Mask - (Mask /\ Matched),
    Untried is Mask - (Mask /\ Seen),
    (   Free > 0
    ->  Taken is Free /\ -Free, AllSeen = Seen,
        setarg(1, Owner, Taken)
    ;   Untried =:= 0
    ->  Taken = 0, AllSeen = Seen
    ;   Bit is Untried /\ -Untried,
        owner_of(Matching, Bit, Rival),
        Tried is Seen \/ Bit,
        rematch(Rival, Matching, Matched, Tried, Later, Result),
        (   Result > 0
        ->  Taken = Result, AllSeen = Later,
            setarg(1, Owner, Bit)
        ;   rematch(Owner, Matching, Matched, Later, AllSeen, Taken)
        )
    ).

owner_of([First|Owners], Bit, Owner) :-
    ( First = owner(Bit, _) -> Owner = First ; owner_of(Owners, Bit, Owner) ).

closed_sets([], _, _, []).
closed_sets([owner(_, Mask)|Owners], Matching, Matched, Sets) :-
    ( closure(Mask, Matching, Matched, Set) -> Sets = [Set|More] ; Sets = More ),
    closed_sets(Owners, Matching, Matched, More).

closure(Mask, Matching, Matched, Set) :-
    Mask /\ Matched =:= Mask,
    widen(Matching, Mask, Wider),
    ( Wider =:= Mask -> Set = Mask ; closure(Wider, Matching, Matched, Set) ).

widen([], Set, Set).
widen([owner(Bit, Mask)|Owners], Before, Set) :-
    ( Bit /\ Before =:= 0 -> After = Before ; After is Before \/ Mask ),
    widen(Owners, After, Set).

reserve(Tight, Masks, Loose, Values, Set) :-
    outsiders(Tight, Masks, Set, Loose, Outsiders),
    ( Outsiders == [] -> true ; exclude_bits(Set, Values, Outsiders) ).

outsiders([], [], _, Loose, Loose).
outsiders([X|Xs], [Mask|Masks], Set, Loose, Outsiders) :-
    Common is Mask /\ Set,
    ( Common > 0, Common < Mask -> Outsiders = [X|More] ; Outsiders = More ),
    outsiders(Xs, Masks, Set, Loose, More).

exclude_bits(Set, Values, Xs) :-
    (   Set =:= 0
    ->  true
    ;   Position is lsb(Set),
        ( Values == same -> Value = Position ; nth0(Position, Values, Value) ),
        exclude_from(Xs, Value),
        Rest is Set /\ (Set - 1),
        exclude_bits(Rest, Values, Xs)
    ).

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
    maplist(first_and_rest, Rows, Column, Rests).

first_and_rest([First|Rest], First, Rest).

% global_cardinality/2.

run_cardinality(Xs, Pairs) :-
    maplist(count_key(Xs), Pairs).

count_key(Xs, Key-Count) :-
    occurrences(Xs, Key, 0, Sure, Open),
    length(Open, Unsure),
    Most is Sure + Unsure,
    narrow(Count, Sure, Most),
    (   Count == Sure
    ->  exclude_from(Open, Key)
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
