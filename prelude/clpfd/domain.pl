% domain.pl: the sets of integers that a constrained variable may still take.
%
% A set that lies within 0..59 is one small integer, with a bit for each member. Any other set is
% a rising list of Low-High intervals with gaps between them, whose ends may be inf and sup.
%
%     1..3\/5    is  0b101110          inf.. -1\/70    is  [inf-(-1), 70-70]
:- module(clpfd_domain,
          [ intervals_domain/2, values_domain/2, term_domain/2, domain_term/2,
            domain_bounds/3, domain_size/2, contains/2, domain_value/3, domain_intersection/3,
            domain_values/2, domain_union/3, complement/2, shifted/3, negated/2, subtracted/3,
            absolute/2, either_sign/2, clipped/4, without/3,
            at_most/2, lesser/3, greater/3, opposite/2, signed/3, moved/3
          ]).
:- import_only.

% Bounds: integers, inf and sup.

at_most(Left, Right) :-
    (   integer(Left), integer(Right)
    ->  Left =< Right
    ;   Left == inf
    ->  true
    ;   Right == sup
    ).

lesser(Left, Right, Least) :-
    (   integer(Left), integer(Right)
    ->  Least is min(Left, Right)
    ;   ( Left == inf ; Right == sup )
    ->  Least = Left
    ;   Least = Right
    ).

greater(Left, Right, Most) :-
    (   integer(Left), integer(Right)
    ->  Most is max(Left, Right)
    ;   ( Left == inf ; Right == sup )
    ->  Most = Right
    ;   Most = Left
    ).

opposite(Bound, Opposite) :-
    ( integer(Bound) -> Opposite is -Bound ; Bound == inf -> Opposite = sup ; Opposite = inf ).

% signed(+Sign, +Interval, -Product)
signed(1, Interval, Interval).
signed(-1, Min-Max, Low-High) :-
    opposite(Max, Low),
    opposite(Min, High).

moved(Bound, Offset, Moved) :-
    ( integer(Bound) -> Moved is Bound + Offset ; Moved = Bound ).

% Conversions.

intervals(Domain, Intervals) :-
    (   Domain == 0
    ->  Intervals = []
    ;   integer(Domain)
    ->  Low is lsb(Domain),
        Carried is Domain + (1 << Low),   % The carry runs to the end of the lowest interval.
        High is lsb(Carried) - 1,
        Rest is Domain /\ Carried,
        Intervals = [Low-High|More],
        intervals(Rest, More)
    ;   Intervals = Domain
    ).

intervals_domain(Intervals, Domain) :-
    mask(Intervals, 0, Intervals, Domain).

mask([], Mask, _, Mask).
mask([Low-High|Others], Before, Intervals, Domain) :-
    (   integer(Low), Low >= 0,
        integer(High), High < 60
    ->  After is Before \/ ((((1 << (High - Low)) - 1) << 1 \/ 1) << Low),
        mask(Others, After, Intervals, Domain)
    ;   Domain = Intervals
    ).

% The mask of those members that a mask can hold.
low_members([], Mask, Mask).
low_members([Low-High|Intervals], Before, Mask) :-
    (   integer(High), High < 0
    ->  low_members(Intervals, Before, Mask)
    ;   integer(Low), Low >= 60
    ->  Mask = Before
    ;   ( integer(Low) -> From is max(Low, 0) ; From = 0 ),
        ( integer(High) -> To is min(High, 59) ; To = 59 ),
        After is Before \/ ((((1 << (To - From)) - 1) << 1 \/ 1) << From),
        low_members(Intervals, After, Mask)
    ).

values_domain(Values, Domain) :-
    sort(Values, Sorted),
    pairs_keys_values(Intervals, Sorted, Sorted),
    joined(Intervals, Domain).

% joined(+Intervals, -Domain): Intervals are in the order of their starts, and may overlap.
joined([], 0).
joined([Low-High|Intervals], Domain) :-
    join(Intervals, Low, High, Joined),
    intervals_domain(Joined, Domain).

join([], Low, High, [Low-High]).
join([From-To|Intervals], Low, High, Joined) :-
    (   integer(High), integer(From), From > High + 1
    ->  Joined = [Low-High|More],
        join(Intervals, From, To, More)
    ;   greater(High, To, End),
        join(Intervals, Low, End, Joined)
    ).

% term_domain(+Term, -Domain): Term is as a program writes it.
term_domain(Term, Domain) :-
    (   \+ ground(Term)
    ->  instantiation_error(Term)
    ;   acyclic_term(Term),
        written(Term, Found)
    ->  Domain = Found
    ;   domain_error(clpfd_domain, Term)
    ).

written(Value, Domain) :-
    integer(Value),
    intervals_domain([Value-Value], Domain).
written(Low..High, Domain) :-
    ( integer(Low) ; Low == inf ; Low == sup ),
    ( integer(High) ; High == sup ; High == inf ),
    (   Low \== sup, High \== inf, at_most(Low, High)
    ->  intervals_domain([Low-High], Domain)
    ;   Domain = 0
    ).
written(Left \/ Right, Domain) :-
    written(Left, First),
    written(Right, Second),
    domain_union(First, Second, Domain).

domain_term(Domain, Term) :-
    intervals(Domain, [First|Others]),
    interval_term(First, Start),
    foldl(add_interval, Others, Start, Term).

add_interval(Interval, Before, Before \/ Term) :-
    interval_term(Interval, Term).

interval_term(Low-High, Term) :-
    ( Low == High -> Term = Low ; Term = Low..High ).

% Questions.

% Fails for the empty set.
domain_bounds(Domain, Min, Max) :-
    (   integer(Domain)
    ->  Domain > 0,
        Min is lsb(Domain),
        Max is msb(Domain)
    ;   Domain = [Min-High|Intervals],
        last_end(Intervals, High, Max)
    ).

last_end([], Max, Max).
last_end([_-High|Intervals], _, Max) :-
    last_end(Intervals, High, Max).

domain_size(Domain, Size) :-
    ( integer(Domain) -> Size is popcount(Domain) ; count(Domain, 0, Size) ).

count([], Size, Size).
count([Low-High|Intervals], Before, Size) :-
    (   integer(Low), integer(High)
    ->  After is Before + High - Low + 1,
        count(Intervals, After, Size)
    ;   Size = sup
    ).

contains(Domain, Value) :-
    (   integer(Domain)
    ->  Value >= 0, Value < 60,
        (Domain >> Value) /\ 1 =:= 1
    ;   Domain = [Low-High|Intervals],
        (   integer(High), High < Value
        ->  contains(Intervals, Value)
        ;   at_most(Low, Value)
        )
    ).

% domain_value(+Order, +Domain, -Value): each member of a finite set.
domain_value(up, Domain, Value) :-
    intervals(Domain, Intervals),
    member(Low-High, Intervals),
    between(Low, High, Value).
domain_value(down, Domain, Value) :-
    negated(Domain, Negated),
    domain_value(up, Negated, Opposite),
    Value is -Opposite.

% The members of a finite set, rising.
domain_values(Domain, Values) :-
    intervals(Domain, Intervals),
    members(Intervals, Values).

members([], []).
members([Low-High|Intervals], Values) :-
    members(Low, High, Intervals, Values).

members(Low, High, Intervals, [Low|Values]) :-
    (   Low < High
    ->  Next is Low + 1,
        members(Next, High, Intervals, Values)
    ;   members(Intervals, Values)
    ).

% New sets from old.

domain_intersection(Left, Right, Domain) :-
    (   integer(Left)
    ->  ( integer(Right) -> Mask = Right ; low_members(Right, 0, Mask) ),
        Domain is Left /\ Mask
    ;   integer(Right)
    ->  domain_intersection(Right, Left, Domain)
    ;   common(Left, Right, Intervals),
        intervals_domain(Intervals, Domain)
    ).

common(Left, Right, Common) :-
    (   Left = [Low-High|Lefts],
        Right = [From-To|Rights]
    ->  (   integer(Low), integer(High), integer(From), integer(To)
        ->  Start is max(Low, From),
            End is min(High, To),
            ( Start =< End -> Common = [Start-End|More] ; Common = More )
        ;   greater(Low, From, Start),
            lesser(High, To, End),
            ( at_most(Start, End) -> Common = [Start-End|More] ; Common = More )
        ),
        ( End == High -> common(Lefts, Right, More) ; common(Left, Rights, More) )
    ;   Common = []
    ).

domain_union(Left, Right, Domain) :-
    (   integer(Left), integer(Right)
    ->  Domain is Left \/ Right
    ;   intervals(Left, First),
        intervals(Right, Second),
        merged(First, Second, Intervals),
        joined(Intervals, Domain)
    ).

merged(Left, Right, Merged) :-
    (   Left = [First|Lefts], First = Low-_,
        Right = [Second|Rights], Second = From-_
    ->  (   ( integer(Low), integer(From) -> Low =< From ; Low == inf )
        ->  Merged = [First|More], merged(Lefts, Right, More)
        ;   Merged = [Second|More], merged(Left, Rights, More)
        )
    ;   Left == []
    ->  Merged = Right
    ;   Merged = Left
    ).

complement(Domain, Complement) :-
    intervals(Domain, Intervals),
    gaps(Intervals, inf, Gaps),
    intervals_domain(Gaps, Complement).

gaps([], Start, Gaps) :-
    ( Start == sup -> Gaps = [] ; Gaps = [Start-sup] ).
gaps([Low-High|Intervals], Start, Gaps) :-
    ( Low == inf -> Gaps = More ; End is Low - 1, Gaps = [Start-End|More] ),
    moved(High, 1, Next),
    gaps(Intervals, Next, More).

shifted(Domain, Offset, Shifted) :-
    (   integer(Domain), Offset >= 0, Offset < 60, Domain >> (60 - Offset) =:= 0
    ->  Shifted is Domain << Offset
    ;   integer(Domain), Offset < 0, lsb(Domain) >= -Offset
    ->  Shifted is Domain >> -Offset
    ;   intervals(Domain, Intervals),
        shift_each(Intervals, Offset, Moved),
        intervals_domain(Moved, Shifted)
    ).

shift_each([], _, []).
shift_each([Low-High|Intervals], Offset, [From-To|Moved]) :-
    ( integer(Low) -> From is Low + Offset ; From = inf ),
    ( integer(High) -> To is High + Offset ; To = sup ),
    shift_each(Intervals, Offset, Moved).

negated(Domain, Negated) :-
    subtracted(Domain, 0, Negated).

% Differences has Sum - Value for each Value of Domain.
subtracted(Domain, Sum, Differences) :-
    intervals(Domain, Intervals),
    subtract_each(Intervals, Sum, [], Mirrored),
    intervals_domain(Mirrored, Differences).

subtract_each([], _, Mirrored, Mirrored).
subtract_each([Low-High|Intervals], Sum, Before, Mirrored) :-
    ( integer(High) -> From is Sum - High ; From = inf ),
    ( integer(Low) -> To is Sum - Low ; To = sup ),
    subtract_each(Intervals, Sum, [From-To|Before], Mirrored).

absolute(Domain, Sizes) :-
    (   ( integer(Domain) ; Domain = [Low-_|_], integer(Low), Low >= 0 )
    ->  Sizes = Domain
    ;   subtract_each(Domain, 0, [], Negated),
        from(Domain, 0, Positive),
        from(Negated, 0, Negative),
        merged(Positive, Negative, Intervals),
        joined(Intervals, Sizes)
    ).

% Both has each member of Sizes, of which none is negative, and its opposite.
either_sign(Sizes, Both) :-
    intervals(Sizes, Intervals),
    (   Intervals = [0-High|Others]
    ->  opposite(High, Low),
        subtract_each(Others, 0, [Low-High|Others], Mirrored)
    ;   subtract_each(Intervals, 0, Intervals, Mirrored)
    ),
    intervals_domain(Mirrored, Both).

% clipped(+Intervals, +Low, +High, -Clipped): the set of the members within Low..High.
clipped(Intervals, Low, High, Clipped) :-
    ( integer(Low) -> from(Intervals, Low, Upper) ; Upper = Intervals ),
    ( integer(High) -> up_to(Upper, High, Middle) ; Middle = Upper ),
    intervals_domain(Middle, Clipped).

from([], _, []).
from([Low-High|Intervals], Least, Upper) :-
    (   integer(High), High < Least
    ->  from(Intervals, Least, Upper)
    ;   ( integer(Low) -> Start is max(Low, Least) ; Start = Least ),
        Upper = [Start-High|Intervals]
    ).

up_to([], _, []).
up_to([Interval|Intervals], Most, Lower) :-
    Interval = Low-High,
    (   integer(High), High < Most
    ->  Lower = [Interval|More],
        up_to(Intervals, Most, More)
    ;   integer(Low), Low > Most
    ->  Lower = []
    ;   Lower = [Low-Most]
    ).

% without(+Intervals, +Value, -Rest): fails if Value is not a member.
without([Low-High|Intervals], Value, Rest) :-
    (   integer(High), High < Value
    ->  Rest = [Low-High|More],
        without(Intervals, Value, More)
    ;   at_most(Low, Value),
        ( Low == Value -> Rest = Upper ; Below is Value - 1, Rest = [Low-Below|Upper] ),
        ( High == Value -> Upper = Intervals ; Above is Value + 1, Upper = [Above-High|Intervals] )
    ).
