% integers.pl: relations between integers.
:- module(integers, [plus/3, divmod/4]).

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
