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
        exclude_from_all(Xs, Value),
        Rest is Set /\ (Set - 1),
        exclude_bits(Rest, Values, Xs)
    ).
