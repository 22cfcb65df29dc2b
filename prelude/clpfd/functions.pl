% functions.pl: Z #= Function, for the functions that are not linear.
%
% Each has rules that narrow the bounds. When few combinations of operands are left, they are
% simply tried, so a rule need not be exact.
:- module(clpfd_functions,
          [ is_function/1, is_partial/1, value_of/2, post_function/2, run_function/3, run_partial/4
          ]).
:- import_only.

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
        try_combinations(Function, Z)
    ).

% Given the result, the rule leaves only operands that give it.
has_exact_inverse(abs(_)).
has_exact_inverse(X * Y) :- X == Y.
has_exact_inverse(_ ^ Y) :- integer(Y), Y > 0.

try_combinations(Function, Z) :-
    term_variables(Function, Variables),
    (   foldl(few_combinations, Variables, 1, _),
        \+ is_explosive(Function)
    ->  maplist(domain, [Z|Variables], [Results|Domains]),
        copy_term_nat([Z|Variables]-Function, [Result|Values]-Copy),
        findall([Result|Values],
                ( maplist(domain_value(up), Domains, Values),
                  value_of(Copy, Result),
                  contains(Results, Result)
                ),
                [Row|Rows]),
        foldl(maplist(lesser), Rows, Row, Lows),
        foldl(maplist(greater), Rows, Row, Highs),
        maplist(narrow, [Z|Variables], Lows, Highs)
    ;   true
    ).

few_combinations(X, Before, Count) :-
    size(X, Size),
    integer(Size),
    Count is Before * Size,
    Count =< 128.

is_explosive(Function) :-
    ( Function = _ ^ Y ; Function = _ << Y ; Function = _ >> Y ),
    magnitude(Y, Most),
    \+ at_most(Most, 4096).

narrow_function(Function, Z) :-
    ( rule(Function, Z, Goal) -> call(Goal) ; true ).

rule(X * _, Z, narrow_power(X, 2, Z)).
rule(X ^ Y, Z, narrow_power(X, Y, Z)).
rule(abs(X), Z, narrow_absolute(X, Z)).
rule(sign(_), Z, narrow(Z, -1, 1)).
rule(min(X, Y), Z, narrow_minimum(X, Y, Z)).
rule(max(X, Y), Z, narrow_maximum(X, Y, Z)).
rule(X // Y, Z, narrow_quotient(//, X, Y, Z)).
rule(X div Y, Z, narrow_quotient(div, X, Y, Z)).
rule(X mod Y, Z, narrow_remainder(X, Y, Y, Z)).
rule(X rem Y, Z, narrow_remainder(X, Y, X, Z)).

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
    maplist(corner(Operation), [XMin, XMin, XMax, XMax], [YMin, YMax, YMin, YMax], [First|Others]),
    foldl(lesser, Others, First, Low),
    foldl(greater, Others, First, High).

% The Operation on two bounds. A divisor is positive.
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
    domain(Y, Domain),
    (   at_most(1, YMin)
    ->  divide(X, ZMin, ZMax, YMin, YMax)
    ;   at_most(YMax, -1)
    ->  maplist(opposite, [ZMax, ZMin, YMax, YMin], [Low, High, From, To]),
        divide(X, Low, High, From, To)
    ;   contains(Domain, 0)
    ->  true
    ;   magnitude(Z, Most),
        within(X, Most)
    ).

divide(X, ZMin, ZMax, YMin, YMax) :-
    corners(ceiling, ZMin, ZMax, YMin, YMax, Low, _),
    corners(div, ZMin, ZMax, YMin, YMax, _, High),
    narrow(X, Low, High).

magnitude(X, Most) :-
    bounds(X, Min, Max),
    opposite(Min, Depth),
    greater(Depth, Max, Most).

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
        ;   domain(X, Domain),
            absolute(Domain, Sizes),
            domain_bounds(Sizes, Least, Most),
            narrow(Z, 0, sup),
            narrow_rising_power(Least, Most, Y, Z, Low, High),
            at_most(Low, High),
            either_sign([Low-High], Roots),
            restrict(X, Roots)
        )
    ;   Y == 0
    ->  Z = 1
    ;   at_most(2, XMin)
    ->  narrow(Z, 1, sup),
        bounds(Z, _, ZMax),
        ( integer(ZMax) -> Limit is msb(ZMax) // msb(XMin) ; Limit = sup ),
        narrow(Y, 0, Limit),
        bounds(Y, YMin, YMax),
        power(XMin, YMin, 1, Low),
        power(XMax, YMax, sup, High),
        narrow(Z, Low, High),
        narrow_exponent(X, Y, Z)
    ;   true
    ).

narrow_exponent(X, Y, Z) :-
    (   integer(X), integer(Z), Z > 1
    ->  logarithm(Z, X, 0, Y)
    ;   true
    ).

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
    (   integer(Base), integer(Exponent), msb(abs(Base) \/ 1) * Exponent < 65536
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

narrow_absolute(X, Z) :-
    domain(X, Domain),
    absolute(Domain, Sizes),
    restrict(Z, Sizes),
    domain(Z, Left),
    either_sign(Left, Allowed),
    restrict(X, Allowed).

absolute(Domain, Sizes) :-
    either_sign(Domain, Both),
    domain_intersection(Both, [0-sup], Sizes).

either_sign(Domain, Both) :-
    negated(Domain, Negated),
    domain_union(Domain, Negated, Both).

narrow_minimum(X, Y, Z) :-
    maplist(bounds, [X, Y], [XMin, YMin], [XMax, YMax]),
    lesser(XMin, YMin, Low),
    lesser(XMax, YMax, High),
    narrow(Z, Low, High),
    bounds(Z, Min, Max),
    ( at_most(YMin, Max) -> narrow(X, Min, sup) ; narrow(X, Min, Max) ),
    ( at_most(XMin, Max) -> narrow(Y, Min, sup) ; narrow(Y, Min, Max) ).

narrow_maximum(X, Y, Z) :-
    maplist(bounds, [X, Y], [XMin, YMin], [XMax, YMax]),
    greater(XMin, YMin, Low),
    greater(XMax, YMax, High),
    narrow(Z, Low, High),
    bounds(Z, Min, Max),
    ( at_most(Min, YMax) -> narrow(X, inf, Max) ; narrow(X, Min, Max) ),
    ( at_most(Min, XMax) -> narrow(Y, inf, Max) ; narrow(Y, Min, Max) ).

narrow_quotient(Rounding, X, Y, Z) :-
    bounds(X, XMin, XMax),
    bounds(Y, YMin, YMax),
    (   at_most(1, YMin)
    ->  corners(Rounding, XMin, XMax, YMin, YMax, Low, High),
        narrow(Z, Low, High),
        bounds(Z, ZMin, ZMax),
        least_dividend(Rounding, ZMin, YMin, YMax, From),
        opposite(ZMax, Depth),
        (   Rounding == (//)
        ->  least_dividend(//, Depth, YMin, YMax, Mirrored)
        ;   least_dividend(ceiling, Depth, YMin, YMax, Mirrored)
        ),
        opposite(Mirrored, To),
        narrow(X, From, To)
    ;   magnitude(X, Most),
        within(Z, Most)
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
    bounds(X, XMin, XMax),
    (   integer(Y), Y > 0, integer(Z), at_most(0, Min)
    ->  ( integer(XMin) -> From is XMin + (Z - XMin) mod Y ; From = inf ),
        ( integer(XMax) -> To is XMax - (XMax - Z) mod Y ; To = sup ),
        narrow(X, From, To)
    ;   true
    ).
