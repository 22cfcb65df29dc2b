% distinct.pl: all_different/1, which acts when a variable gets a value, and all_distinct/1.
:- module(clpfd_distinct, [post_different/1, run_distinct/1]).
:- import_only.

:- use_module(clpfd_domain).
:- use_module(clpfd_store).

post_different(Xs) :-
    sort(Xs, Unique),
    same_length(Xs, Unique),
    watch_members(Xs, []),
    partition(integer, Xs, Values, Variables),
    maplist(exclude_from_all(Variables), Values).

watch_members([], _).
watch_members([X|After], Before) :-
    ( var(X) -> add_watcher(value, X, among(Before, After)) ; true ),
    watch_members(After, [X|Before]).

% all_distinct/1. If some variables have only as many values between them as they are many, the
% rest cannot have those values. To find such sets, each variable is matched with a value of its
% own. From a variable, take its values, then those of the variables matched with them, and so on:
% if that meets no unmatched value, the values met are such a set. Sets of values are bit masks.

run_distinct(Xs) :-
    term_variables(Xs, Variables),
    length(Variables, Count),
    tight_domains(Variables, Count, Tight, Domains, Loose),
    masks(Domains, Masks, Values),
    match_all(Masks, 0, [], Matched, Matching),
    closed_sets(Matching, Matching, Matched, 0, Found),
    sort(Found, Sets),
    reserve_all(Sets, Tight, Masks, Loose, Values).

% A variable with as many values as there are variables is in no set that matters.
tight_domains([], _, [], [], []).
tight_domains([X|Xs], Count, Tight, Domains, Loose) :-
    get_attr(X, clpfd, Record),
    arg(1, Record, Domain),
    ( integer(Domain) -> Size is popcount(Domain) ; domain_size(Domain, Size) ),
    (   integer(Size), Size < Count
    ->  Tight = [X|Tights], Domains = [Domain|More],
        tight_domains(Xs, Count, Tights, More, Loose)
    ;   Loose = [X|Looses],
        tight_domains(Xs, Count, Tight, Domains, Looses)
    ).

% Values lists what the bits stand for, or is `same` if the domains are masks already.
masks(Domains, Masks, Values) :-
    (   are_masks(Domains)
    ->  Masks = Domains, Values = same
    ;   foldl(domain_union, Domains, 0, All),
        domain_values(All, Values),
        maplist(mask_of(Values), Domains, Masks)
    ).

are_masks([]).
are_masks([Domain|Domains]) :-
    integer(Domain),
    are_masks(Domains).

mask_of(Values, Domain, Mask) :-
    domain_values(Domain, Members),
    add_bits(Members, Values, 0, 0, Mask).

add_bits([], _, _, Mask, Mask).
add_bits([Member|Members], [Value|Values], Position, Before, Mask) :-
    Next is Position + 1,
    (   Member =:= Value
    ->  After is Before \/ (1 << Position),
        add_bits(Members, Values, Next, After, Mask)
    ;   add_bits([Member|Members], Values, Next, Before, Mask)
    ).

% A matching is a list of owner(Bit, Mask), and Matched has all its bits.
match_all([], Matched, Matching, Matched, Matching).
match_all([Mask|Masks], Before, Owners, Matched, Matching) :-
    Free is Mask - (Mask /\ Before),
    (   Free > 0
    ->  Taken is Free - (Free /\ (Free - 1)),
        Owner = owner(Taken, Mask)
    ;   Owner = owner(0, Mask),
        rematch(Owner, Owners, Before, 0, _, Taken),
        Taken > 0
    ),
    After is Before \/ Taken,
    match_all(Masks, After, [Owner|Owners], Matched, Matching).

% Gives Owner a new value, moving other owners as needed. Taken is the free value that this used
% up, or 0 if it cannot be done without the values in Seen.
rematch(Owner, Matching, Matched, Seen, AllSeen, Taken) :-
    arg(2, Owner, Mask),
    Free is Mask - (Mask /\ Matched),
    Untried is Mask - (Mask /\ Seen),
    (   Free > 0
    ->  Taken is Free - (Free /\ (Free - 1)), AllSeen = Seen,
        setarg(1, Owner, Taken)
    ;   Untried =:= 0
    ->  Taken = 0, AllSeen = Seen
    ;   Bit is Untried - (Untried /\ (Untried - 1)),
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

% Barren has the values that are known to lead to an unmatched one, or to all that are matched.
% No new set contains one of those.
closed_sets([], _, _, _, []).
closed_sets([owner(Bit, Mask)|Owners], Matching, Matched, Barren, Sets) :-
    closure(Mask, Matching, Matched, Barren, Set),
    ( Set =:= 0 -> Sets = More ; Sets = [Set|More] ),
    ( Set > 0, Set < Matched -> Known = Barren ; Known is Barren \/ Bit ),
    closed_sets(Owners, Matching, Matched, Known, More).

% Set is 0 if there is none, or no new one.
closure(Mask, Matching, Matched, Barren, Set) :-
    (   Mask /\ Matched =:= Mask, Mask /\ Barren =:= 0
    ->  widen(Matching, Mask, Wider),
        ( Wider =:= Mask -> Set = Mask ; closure(Wider, Matching, Matched, Barren, Set) )
    ;   Set = 0
    ).

widen([], Set, Set).
widen([owner(Bit, Mask)|Owners], Before, Set) :-
    ( Bit /\ Before =:= 0 -> After = Before ; After is Before \/ Mask ),
    widen(Owners, After, Set).

reserve_all([], _, _, _, _).
reserve_all([Set|Sets], Tight, Masks, Loose, Values) :-
    outsiders(Tight, Masks, Set, Loose, Outsiders),
    ( Outsiders == [] -> true ; exclude_bits(Set, Values, Outsiders) ),
    reserve_all(Sets, Tight, Masks, Loose, Values).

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
        exclude_from_all(Xs, Value),
        Rest is Set /\ (Set - 1),
        exclude_bits(Rest, Values, Xs)
    ).
