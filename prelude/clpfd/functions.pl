% functions.pl: Z #= Function, for the functions that are not linear.
%
% Each has rules that narrow the bounds. When few combinations of operands are left, they are
% simply tried, so a rule need not be exact.
:- module(clpfd_functions,
          [ is_function/1, is_partial/1, value_of/2, post_function/2, run_function/3, run_partial/4,
            corners/7, magnitude/2, least_magnitude/2
          ]).
:- import_only.

:- use_module(clpfd_bits).
:- use_module(clpfd_combinations).
:- use_module(clpfd_domain).
:- use_module(clpfd_linear).
:- use_module(clpfd_store).

is_function(Term) :-
    compound(Term),
    compound_name_arity(Term, Name, Arity),
    (   Arity =:= 2
    ->  memberchk(Name, [*, //, div, mod, rem, ^, min, max, /\, \/, xor, <<, >>])
    ;   Arity =:= 1,
        memberchk(Name, [abs, sign, \, msb, lsb, popcount])
    ).

% partial(?Function, -Operand, -Safe): Function has a value at least when Operand is in Safe.
partial(_ // Y, Y, [inf-(-1), 1-sup]).
partial(_ div Y, Y, [inf-(-1), 1-sup]).
partial(_ mod Y, Y, [inf-(-1), 1-sup]).
partial(_ rem Y, Y, [inf-(-1), 1-sup]).
partial(_ ^ Y, Y, [0-sup]).
partial(msb(X), X, [1-sup]).
partial(lsb(X), X, [1-sup]).
partial(popcount(X), X, [0-sup]).

is_partial(Function) :-
    partial(Function, _, _).

% value_of(+Function, ?Value): fails where there is none, as for a division by zero.
value_of(Function, Value) :-
    (   partial(Function, Operand, Safe),
        \+ contains(Safe, Operand)
    ->  Function = Base ^ _,
        abs(Base) =:= 1,
        Value is Base ^ abs(Operand)
    ;   Value is Function
    ).

post_function(Function, Z) :-
    (   Function \= _ ^ _,
        partial(Function, Operand, Safe)
    ->  restrict(Operand, Safe)
    ;   true
    ),
    ( Function = abs(_) -> Event = domain ; Event = bounds ),
    post(Event, function(Function, Z)).

% Under reification a function with no value makes its comparison false, and must not fail.
run_partial(Function, Z, Defined, Self) :-
    partial(Function, Operand, Safe),
    domain(Operand, Domain),
    (   ( Defined == 1 ; domain_intersection(Domain, Safe, Domain) )
    ->  retire(Self),
        Defined = 1,
        post_function(Function, Z)
    ;   ( ground(Function) ; integer(Operand), Function \= _ ^ _ )
    ->  retire(Self),
        ( value_of(Function, Value) -> Defined-Z = 1-Value ; Defined-Z = 0-0 )
    ;   true
    ).

run_function(Function, Z, Self) :-
    (   ground(Function)
    ->  retire(Self),
        value_of(Function, Value),
        Z = Value
    ;   Function = X * Y, X \== Y
    ->  (   ( integer(X) -> Term = X*Y ; integer(Y), Term = Y*X )
        ->  retire(Self),
            post_linear(=, [Term, -1*Z], 0)
        ;   narrow_product(X, Y, Z)
        )
    ;   integer(Z), has_exact_inverse(Function)
    ->  retire(Self),
        narrow_function(Function, Z)
    ;   narrow_function(Function, Z),
        ( has_exact_rule(Function) -> true ; try_combinations(Function, Z) )
    ).

% Once the rule changes nothing, every bound that it has left is part of a solution.
has_exact_rule(abs(_)).
has_exact_rule(X * _) :- is_natural(X).
has_exact_rule(X ^ Y) :- Y == 2, is_natural(X).

is_natural(X) :-
    bounds(X, Min, _),
    integer(Min), Min >= 0.

% Given the result, the rule leaves only operands that give it.
has_exact_inverse(abs(_)).
has_exact_inverse(X * Y) :- X == Y.
has_exact_inverse(_ ^ Y) :- integer(Y), Y > 0.

narrow_function(X * _, Z) :- narrow_power(X, 2, Z).
narrow_function(X ^ Y, Z) :- narrow_power(X, Y, Z).
narrow_function(abs(X), Z) :- narrow_absolute(X, Z).
narrow_function(sign(X), Z) :- narrow_sign(X, Z).
narrow_function(min(X, Y), Z) :- narrow_minimum(X, Y, Z).
narrow_function(max(X, Y), Z) :- narrow_maximum(X, Y, Z).
narrow_function(X // Y, Z) :- narrow_quotient(//, X, Y, Z).
narrow_function(X div Y, Z) :- narrow_quotient(div, X, Y, Z).
narrow_function(X mod Y, Z) :- narrow_remainder(X, Y, Y, Z).
narrow_function(X rem Y, Z) :- narrow_remainder(X, Y, X, Z).
narrow_function(X << Y, Z) :- narrow_shift(1, X, Y, Z).
narrow_function(X >> Y, Z) :- narrow_shift(-1, X, Y, Z).
narrow_function(X /\ Y, Z) :- narrow_and(X, Y, Z).
narrow_function(X \/ Y, Z) :- narrow_or(X, Y, Z).
narrow_function(X xor Y, Z) :- narrow_xor(X, Y, Z).
narrow_function(\ X, Z) :- narrow_complement(X, Z).
narrow_function(msb(X), Z) :- narrow_highest_bit(X, Z).
narrow_function(lsb(X), Z) :- narrow_lowest_bit(X, Z).
narrow_function(popcount(X), Z) :- narrow_bit_count(X, Z).

% Products.

narrow_product(X, Y, Z) :-
    bounds(X, XMin, XMax),
    bounds(Y, YMin, YMax),
    corners(times, XMin, XMax, YMin, YMax, Low, High),
    narrow(Z, Low, High),
    domain(Z, Domain),
    ( contains(Domain, 0) -> true ; exclude_value(X, 0), exclude_value(Y, 0) ),
    narrow_factor(X, Y, Z),
    narrow_factor(Y, X, Z).

corners(Operation, XMin, XMax, YMin, YMax, Low, High) :-
    corner(Operation, XMin, YMin, A),
    corner(Operation, XMin, YMax, B),
    corner(Operation, XMax, YMin, C),
    corner(Operation, XMax, YMax, D),
    (   integer(A), integer(B), integer(C), integer(D)
    ->  Low is min(min(A, B), min(C, D)),
        High is max(max(A, B), max(C, D))
    ;   foldl(lesser, [B, C, D], A, Low),
        foldl(greater, [B, C, D], A, High)
    ).

% The Operation on two bounds. A divisor is positive.
corner(shift_down, X, Y, Z) :-
    shifted_bound(down, X, Y, Z).
corner(shift_up, X, Y, Z) :-
    shifted_bound(up, X, Y, Z).
corner(times, X, Y, Z) :-
    (   integer(X), integer(Y)
    ->  Z is X * Y
    ;   ( X == 0 ; Y == 0 )
    ->  Z = 0
    ;   ( at_most(X, 0) -> at_most(Y, 0) ; at_most(0, Y) )
    ->  Z = sup
    ;   Z = inf
    ).
corner(div, X, Y, Z) :-
    ( \+ integer(X) -> Z = X ; integer(Y) -> Z is X div Y ; Z is min(0, sign(X)) ).
corner(//, X, Y, Z) :-
    ( \+ integer(X) -> Z = X ; integer(Y) -> Z is X // Y ; Z = 0 ).
corner(ceiling, X, Y, Z) :-
    ( \+ integer(X) -> Z = X ; integer(Y) -> Z is -(-X div Y) ; Z is max(0, sign(X)) ).

narrow_factor(X, Y, Z) :-
    bounds(Y, YMin, YMax),
    bounds(Z, ZMin, ZMax),
    (   at_most(1, YMin)
    ->  divide(X, ZMin, ZMax, YMin, YMax)
    ;   at_most(YMax, -1)
    ->  maplist(opposite, [ZMax, ZMin, YMax, YMin], [Low, High, From, To]),
        divide(X, Low, High, From, To)
    ;   domain(Y, Domain), contains(Domain, 0)
    ->  true
    ;   magnitude(Z, Most),
        within(X, Most)
    ).

% Of the four corners, the sign of a dividend tells which divisor matters.
divide(X, ZMin, ZMax, YMin, YMax) :-
    ( at_most(0, ZMin) -> corner(ceiling, ZMin, YMax, Low) ; corner(ceiling, ZMin, YMin, Low) ),
    ( at_most(0, ZMax) -> corner(div, ZMax, YMin, High) ; corner(div, ZMax, YMax, High) ),
    narrow(X, Low, High).

magnitude(X, Most) :-
    bounds(X, Min, Max),
    opposite(Min, Depth),
    greater(Depth, Max, Most).

least_magnitude(X, Least) :-
    bounds(X, Min, _),
    (   integer(Min), Min >= 0
    ->  Least = Min
    ;   domain(X, Domain),
        absolute(Domain, Sizes),
        domain_bounds(Sizes, Least, _)
    ).

% The magnitude of X is in Least..Most.
sized(X, Least, Most) :-
    at_most(Least, Most),
    (   is_natural(X)
    ->  narrow(X, Least, Most)
    ;   either_sign([Least-Most], Allowed),
        restrict(X, Allowed)
    ).

within(X, Most) :-
    opposite(Most, Least),
    narrow(X, Least, Most).

% Powers.

narrow_power(X, Y, Z) :-
    bounds(X, XMin, XMax),
    (   integer(Y), Y > 0
    ->  (   Y mod 2 =:= 1
        ->  narrow_rising_power(XMin, XMax, Y, Z, Low, High),
            narrow(X, Low, High)
        ;   least_magnitude(X, Least),
            magnitude(X, Most),
            narrow(Z, 0, sup),
            narrow_rising_power(Least, Most, Y, Z, Low, High),
            sized(X, Low, High)
        )
    ;   Y == 0
    ->  Z = 1
    ;   narrow_base(X, Y, Z),
        narrow_exponent(X, Y, Z),
        narrow_open_power(X, Y, Z)
    ).

% Only 1 and -1 have negative powers, and every base has the power 1.
narrow_base(X, Y, Z) :-
    domain(Z, Results),
    ( contains(Results, 1) -> true ; exclude_value(Y, 0), exclude_value(X, 1) ),
    least_magnitude(Z, Least),
    ( Least >= 2 -> sized(X, 2, sup) ; true ),
    ( Z == 0 -> X = 0, narrow(Y, 1, sup) ; true ),
    domain(Y, Exponents),
    (   contains(Exponents, 0)
    ->  true
    ;   domain_intersection(Exponents, [1-sup], Positive),
        domain_bounds(Positive, Lowest, _)
    ->  magnitude(Z, Most),
        root(Most, Lowest, Root),
        greater(Root, 1, Size),
        within(X, Size)
    ;   sized(X, 1, 1)
    ).

narrow_exponent(X, Y, Z) :-
    least_magnitude(X, Least),
    (   Least >= 2
    ->  exclude_value(Z, 0),
        magnitude(Z, Most),
        ( integer(Most) -> Limit is msb(Most) // msb(Least) ; Limit = sup ),
        narrow(Y, 0, Limit),
        (   integer(X), integer(Z)
        ->  Size is abs(Z),
            logarithm(Size, Least, 0, Y)
        ;   true
        )
    ;   X == 0
    ->  ( Z == 1 -> Y = 0 ; narrow(Y, 0, sup) )
    ;   true
    ).

narrow_open_power(X, Y, Z) :-
    bounds(X, XMin, _),
    bounds(Y, YMin, YMax),
    magnitude(X, Most),
    ( ( at_most(Most, 1) ; at_most(YMax, 0) ) -> High = 1 ; power(Most, YMax, sup, High) ),
    (   at_most(2, XMin), at_most(0, YMin)
    ->  power(XMin, YMin, 1, Low)
    ;   at_most(0, XMin)
    ->  Low is min(XMin, 1)
    ;   opposite(High, Low)
    ),
    narrow(Z, Low, High).

logarithm(Z, Base, Before, Exponent) :-
    (   Z =:= 1
    ->  Exponent = Before
    ;   Z mod Base =:= 0,
        Rest is Z // Base,
        After is Before + 1,
        logarithm(Rest, Base, After, Exponent)
    ).

% Narrows Z to the powers of Min..Max. Low..High are the roots of what is left of it.
narrow_rising_power(Min, Max, Exponent, Z, Low, High) :-
    power(Min, Exponent, inf, From),
    power(Max, Exponent, sup, To),
    narrow(Z, From, To),
    bounds(Z, ZMin, ZMax),
    opposite(ZMin, Depth),
    root(Depth, Exponent, Root),
    opposite(Root, Low),
    root(ZMax, Exponent, High).

% A bound too large to be worth computing is taken as Otherwise.
power(Base, Exponent, Otherwise, Power) :-
    (   Exponent == 2, integer(Base), abs(Base) < 1 << 30
    ->  Power is Base * Base
    ;   integer(Base), integer(Exponent), msb(abs(Base) \/ 1) * Exponent < 65536
    ->  Power is Base ^ Exponent
    ;   Power = Otherwise
    ).

% The greatest Root whose power is at most Bound.
root(Bound, Exponent, Root) :-
    (   \+ integer(Bound)
    ->  Root = Bound
    ;   Bound < 0
    ->  Size is -Bound - 1,
        root(Size, Exponent, Below),
        Root is -Below - 1
    ;   Exponent =:= 2, Bound < 1 << 50   % A float is precise enough.
    ->  Root is truncate(sqrt(Bound))
    ;   Bit is 1 << (msb(Bound \/ 1) // Exponent),
        root_bits(Bit, Bound, Exponent, 0, Root)
    ).

root_bits(Bit, Bound, Exponent, Before, Root) :-
    (   Bit =:= 0
    ->  Root = Before
    ;   ( (Before + Bit) ^ Exponent =< Bound -> After is Before + Bit ; After = Before ),
        Next is Bit >> 1,
        root_bits(Next, Bound, Exponent, After, Root)
    ).

% The others.

narrow_sign(X, Z) :-
    bounds(X, XMin, XMax),
    ( integer(XMin) -> Low is sign(XMin) ; Low = -1 ),
    ( integer(XMax) -> High is sign(XMax) ; High = 1 ),
    narrow(Z, Low, High),
    bounds(Z, ZMin, ZMax),
    ( ZMin >= 0 -> From = ZMin ; From = inf ),
    ( ZMax =< 0 -> To = ZMax ; To = sup ),
    narrow(X, From, To).

narrow_absolute(X, Z) :-
    domain(X, Domain),
    absolute(Domain, Sizes),
    restrict(Z, Sizes),
    domain(Z, Left),
    ( Left == Sizes -> true ; either_sign(Left, Allowed), restrict(X, Allowed) ).

narrow_minimum(X, Y, Z) :-
    bounds(X, XMin, XMax),
    bounds(Y, YMin, YMax),
    lesser(XMin, YMin, Low),
    lesser(XMax, YMax, High),
    narrow(Z, Low, High),
    bounds(Z, Min, Max),
    ( at_most(YMin, Max) -> narrow(X, Min, sup) ; narrow(X, Min, Max) ),
    ( at_most(XMin, Max) -> narrow(Y, Min, sup) ; narrow(Y, Min, Max) ).

narrow_maximum(X, Y, Z) :-
    bounds(X, XMin, XMax),
    bounds(Y, YMin, YMax),
    greater(XMin, YMin, Low),
    greater(XMax, YMax, High),
    narrow(Z, Low, High),
    bounds(Z, Min, Max),
    ( at_most(Min, YMax) -> narrow(X, inf, Max) ; narrow(X, Min, Max) ),
    ( at_most(Min, XMax) -> narrow(Y, inf, Max) ; narrow(Y, Min, Max) ).

narrow_quotient(Rounding, X, Y, Z) :-
    narrow_divisor(Rounding, X, Y, Z),
    (   member(Sign, [1, -1]),  % Negating both operands keeps the quotient.
        bounds(Y, Min, Max),
        signed(Sign, Min-Max, YMin-YMax),
        at_most(1, YMin)
    ->  bounds(X, Least, Greatest),
        signed(Sign, Least-Greatest, XMin-XMax),
        corners(Rounding, XMin, XMax, YMin, YMax, Low, High),
        narrow(Z, Low, High),
        bounds(Z, ZMin, ZMax),
        least_dividend(Rounding, ZMin, YMin, YMax, From),
        opposite(ZMax, Depth),
        (   Rounding == (//)
        ->  least_dividend(//, Depth, YMin, YMax, Mirrored)
        ;   least_dividend(ceiling, Depth, YMin, YMax, Mirrored)
        ),
        opposite(Mirrored, To),
        signed(Sign, From-To, Start-End),
        narrow(X, Start, End)
    ;   magnitude(X, Most),
        within(Z, Most),
        magnitude(Y, Divisor),
        magnitude(Z, Quotient),
        (   integer(Divisor), integer(Quotient)
        ->  Dividend is (Quotient + 1) * Divisor - 1,
            within(X, Dividend)
        ;   true
        )
    ).

% The exact quotient is less than 1 away from Z, and only div rounds it away from zero.
narrow_divisor(Rounding, X, Y, Z) :-
    least_magnitude(X, XLeast),
    least_magnitude(Z, ZLeast),
    magnitude(X, XMost),
    magnitude(Z, ZMost),
    bounds(X, XMin, XMax),
    bounds(Z, ZMin, ZMax),
    ( Rounding == div, \+ at_most(0, ZMin) -> Exact is ZLeast - 1 ; Exact = ZLeast ),
    ( integer(XMost), Exact > 0 -> Most is XMost // Exact ; Most = sup ),
    ( integer(ZMost) -> Least is XLeast // (ZMost + 1) + 1 ; Least = 1 ),
    sized(Y, Least, Most),
    (   ( at_most(1, ZMin), at_most(0, XMin) ; at_most(ZMax, -1), at_most(XMax, 0) )
    ->  narrow(Y, 1, sup)
    ;   ( at_most(1, ZMin), at_most(XMax, 0) ; at_most(ZMax, -1), at_most(0, XMin) )
    ->  narrow(Y, inf, -1)
    ;   true
    ).

least_dividend(Rounding, Quotient, YMin, YMax, Least) :-
    (   Quotient == inf
    ->  Least = inf
    ;   ( Rounding == div ; Rounding == (//), Quotient > 0 )
    ->  corners(times, Quotient, Quotient, YMin, YMax, Least, _)
    ;   Below is Quotient - 1,
        corners(times, Below, Below, YMin, YMax, Product, _),
        ( integer(Product) -> Least is Product + 1 ; Least = inf )
    ).

% A remainder is smaller than the divisor, and has the sign of Signed.
narrow_remainder(X, Y, Signed, Z) :-
    magnitude(Y, Size),
    ( integer(Size) -> Most is Size - 1, within(Z, Most) ; true ),
    bounds(Signed, Min, Max),
    lesser(Min, 0, Low),
    greater(Max, 0, High),
    narrow(Z, Low, High),
    narrow_modulus(X, Y, Signed, Z),
    bounds(X, XMin, XMax),
    (   integer(Y), Y > 0, integer(Z), at_most(0, Min)
    ->  ( integer(XMin) -> From is XMin + (Z - XMin) mod Y ; From = inf ),
        ( integer(XMax) -> To is XMax - (XMax - Z) mod Y ; To = sup ),
        narrow(X, From, To)
    ;   true
    ).

% Y divides X - Z, so it is no larger, unless those two are equal.
narrow_modulus(X, Y, Signed, Z) :-
    bounds(X, XMin, XMax),
    bounds(Signed, Min, Max),
    bounds(Z, ZMin, ZMax),
    ( at_most(1, ZMin) -> narrow(Signed, 1, sup) ; true ),
    ( at_most(ZMax, -1) -> narrow(Signed, inf, -1) ; true ),
    (   ( Signed == X ; at_most(0, XMin), at_most(0, Min) ; at_most(XMax, 0), at_most(Max, 0) )
    ->  magnitude(X, Dividend),
        within(Z, Dividend)
    ;   true
    ),
    least_magnitude(Z, Remainder),
    Least is Remainder + 1,
    domain(X, Dividends),
    domain(Z, Remainders),
    (   domain_intersection(Dividends, Remainders, 0),
        sum_bounds([1*X, -1*Z], 0, Low, High)
    ->  opposite(Low, Depth),
        greater(Depth, High, Most)
    ;   Most = sup
    ),
    sized(Y, Least, Most).
