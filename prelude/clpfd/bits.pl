% bits.pl: the rules of functions.pl for shifts and the other operations on bits.
%
% A negative number has ones without end on its left, and a shift by a negative count goes the
% other way.
:- module(clpfd_bits,
          [ narrow_shift/4, shifted_bound/4, narrow_and/3, narrow_or/3, narrow_xor/3,
            narrow_complement/2, narrow_highest_bit/2, narrow_lowest_bit/2, narrow_bit_count/2
          ]).
:- import_only.

:- use_module(clpfd_domain).
:- use_module(clpfd_functions).
:- use_module(clpfd_store).

% Z is X times 2 to the power Sign * Y, rounded down.
narrow_shift(Sign, X, Y, Z) :-
    narrow_count(Sign, X, Y, Z),
    bounds(Y, YMin, YMax),
    signed(Sign, YMin-YMax, Least-Most),
    bounds(X, XMin, XMax),
    corners(shift_down, XMin, XMin, Least, Most, Low, _),
    corners(shift_up, XMax, XMax, Least, Most, _, High),
    narrow(Z, Low, High),
    signed(-1, Least-Most, BackLeast-BackMost),
    bounds(Z, ZMin, ZMax),
    moved(ZMax, 1, Beyond),
    corners(shift_down, ZMin, ZMin, BackLeast, BackMost, From, _),
    corners(shift_up, Beyond, Beyond, BackLeast, BackMost, _, Limit),
    ( at_most(Most, 0) -> moved(Limit, -1, To) ; To = Limit ),
    narrow(X, From, To).

% Far to the left only 0 stays small, and far to the right all numbers end as 0 or -1.
narrow_count(Sign, X, Y, Z) :-
    least_magnitude(X, XLeast),
    maplist(magnitude, [X, Z], [XMost, ZMost]),
    ( XLeast > 0, integer(ZMost) -> Most is msb(ZMost + 1) - msb(XLeast) ; Most = sup ),
    domain(Z, Results),
    bounds(X, XMin, XMax),
    (   integer(XMost),
        \+ ( at_most(0, XMax), contains(Results, 0) ; at_most(XMin, -1), contains(Results, -1) )
    ->  Least is -msb(XMost \/ 1)
    ;   Least = inf
    ),
    signed(Sign, Least-Most, Low-High),
    narrow(Y, Low, High).

% shifted_bound(+Side, +Bound, +Count, -Shifted): Bound << Count. What is too large to be worth
% computing is replaced by something further to that Side.
shifted_bound(Side, Bound, Count, Shifted) :-
    (   ( Bound == 0 ; \+ integer(Bound) )
    ->  Shifted = Bound
    ;   Count == inf
    ->  Shifted is min(0, sign(Bound))
    ;   at_most(Count, 65536)
    ->  Shifted is Bound << Count
    ;   Side == up, Bound > 0
    ->  Shifted = sup
    ;   Side == down, Bound < 0
    ->  Shifted = inf
    ;   Shifted = Bound
    ).

narrow_and(X, Y, Z) :-
    as_wide(X, Y, Z),
    maplist(has_bits_of(Z), [X, Y]).

narrow_or(X, Y, Z) :-
    as_wide(X, Y, Z),
    has_bits_of(X, Z),
    has_bits_of(Y, Z).

narrow_xor(X, Y, Z) :-
    as_wide(X, Y, Z),
    as_wide(X, Z, Y),
    as_wide(Y, Z, X).

% Every bit of Part is set in Whole. So Part is no greater, unless only Whole is negative.
has_bits_of(Part, Whole) :-
    bounds(Whole, WholeMin, WholeMax),
    ( at_most(0, WholeMin) -> narrow(Part, 0, WholeMax) ; true ),
    bounds(Part, PartMin, PartMax),
    ( at_most(PartMax, -1) -> narrow(Whole, PartMin, -1) ; true ).

% Z needs no more bits than X and Y do, and no sign if they need none.
as_wide(X, Y, Z) :-
    maplist(bounds, [X, Y], [XMin, YMin], [XMax, YMax]),
    (   maplist(integer, [XMin, YMin, XMax, YMax])
    ->  Largest is max(max(XMax, YMax), \ min(XMin, YMin)),
        ( Largest =:= 0 -> High = 0 ; High is (2 << msb(Largest)) - 1 ),
        Negative is \ High
    ;   High = sup, Negative = inf
    ),
    ( at_most(0, XMin), at_most(0, YMin) -> Low = 0 ; Low = Negative ),
    narrow(Z, Low, High).

narrow_complement(X, Z) :-
    complement_of(X, Z),
    complement_of(Z, X).

complement_of(X, Z) :-
    domain(X, Domain),
    negated(Domain, Negated),
    shifted(Negated, -1, Complements),
    restrict(Z, Complements).

narrow_highest_bit(X, Z) :-
    narrow_lowest_bit(X, Z),
    bounds(X, XMin, _),
    Low is msb(XMin),
    narrow(Z, Low, sup),
    bounds(Z, _, ZMax),
    shifted_bound(up, 2, ZMax, Beyond),
    moved(Beyond, -1, High),
    narrow(X, 1, High).

narrow_lowest_bit(X, Z) :-
    bounds(X, _, XMax),
    ( integer(XMax) -> High is msb(XMax) ; High = sup ),
    narrow(Z, 0, High),
    bounds(Z, ZMin, _),
    shifted_bound(down, 1, ZMin, Low),
    narrow(X, Low, sup).

narrow_bit_count(X, Z) :-
    bounds(X, XMin, XMax),
    Low is sign(XMin),
    ( integer(XMax) -> High is msb(XMax + 1) ; High = sup ),
    narrow(Z, Low, High),
    ( Z == 0 -> X = 0 ; true ).
