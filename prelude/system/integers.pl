% integers.pl: relations between integers, and the seed of random ones.
:- module(integers, [plus/3, divmod/4, nth_integer_root_and_remainder/4, set_random/1]).

%!  plus(?Left, ?Right, ?Sum) is semidet.
%   Sum is Left + Right, given any two of the three integers.
plus(Left, Right, Sum) :-
    (   integer(Left), integer(Right), ( var(Sum) -> true ; integer(Sum) )
    ->  Sum is Left + Right
    ;   integer(Left), var(Right), integer(Sum)
    ->  Right is Sum - Left
    ;   var(Left), integer(Right), integer(Sum)
    ->  Left is Sum - Right
    ;   member(Given, [Left, Right, Sum]), nonvar(Given), \+ integer(Given)
    ->  throw(error(type_error(integer, Given), context(system:plus/3, _)))
    ;   throw(error(instantiation_error, context(system:plus/3, _)))
    ).

%!  divmod(+Dividend, +Divisor, -Quotient, -Remainder) is det.
%   The results of div and mod at once.
divmod(Dividend, Divisor, Quotient, Remainder) :-
    must_be(integer, Dividend),
    must_be(integer, Divisor),
    Quotient is Dividend div Divisor,
    Remainder is Dividend - Quotient * Divisor.

%!  nth_integer_root_and_remainder(+Degree, +Integer, -Root, -Remainder) is det.
%   Integer is Root^Degree + Remainder, where Root is the exact root rounded towards zero.
nth_integer_root_and_remainder(Degree, Integer, Root, Remainder) :-
    must_be(integer, Degree),
    must_be(integer, Integer),
    (   Degree < 1
    ->  domain_error(not_less_than_one, Degree)
    ;   Integer < 0,
        Degree mod 2 =:= 0
    ->  throw(error(evaluation_error(undefined), _))
    ;   ( Integer =:= 0 ; msb(abs(Integer)) < Degree )
    ->  Root is sign(Integer)
    ;   Size is abs(Integer),
        Above is 2 << (msb(Size) // Degree),
        descend_to_root(Above, Degree, Size, Found),
        Root is sign(Integer) * Found
    ),
    Remainder is Integer - Root^Degree.

% Newton's method, which from above falls until it reaches the root.
descend_to_root(Guess, Degree, Size, Root) :-
    Next is ((Degree - 1) * Guess + Size // Guess^(Degree - 1)) // Degree,
    ( Next < Guess -> descend_to_root(Next, Degree, Size, Root) ; Root = Guess ).

%!  set_random(+Option) is det.
%   seed(Integer) makes random numbers repeatable; seed(random) ends that.
set_random(Option) :-
    (   option_fault(Option, Fault)
    ->  throw(error(Fault, context(system:set_random/1, _)))
    ;   Option = seed(Seed),
        '$seed_random'(Seed)
    ).

option_fault(Option, Fault) :-
    (   ( var(Option) ; Option = seed(Seed), var(Seed) )
    ->  Fault = instantiation_error
    ;   Option = seed(Seed)
    ->  \+ integer(Seed),
        Seed \== random,
        Fault = type_error(seed, Seed)
    ;   compound(Option),
        compound_name_arity(Option, _, 1)
    ->  Fault = domain_error(random_option, Option)
    ;   Fault = type_error(random_option, Option)
    ).
