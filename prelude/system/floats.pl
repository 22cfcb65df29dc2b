% floats.pl: questions about floats, the numbers next to a number, and the arithmetic functions.
:- module(floats, [float_class/2, bounded_number/3, current_arithmetic_function/1]).

%!  float_class(+Float, ?Class) is semidet.
%   Class is nan, infinite, zero, subnormal or normal.
float_class(Float, Class) :-
    must_be(float, Float),
    Size is abs(Float),
    (   Size =\= Size -> Class = nan
    ;   Size =:= inf -> Class = infinite
    ;   Size =:= 0 -> Class = zero
    ;   Size < 2.2250738585072014e-308 -> Class = subnormal
    ;   Class = normal
    ).

%!  bounded_number(?Low, ?High, +Number) is semidet.
%   Number is finite, and lies strictly between Low and High. If both are unbound, they become the
%   integers next to an integer, or else the floats next to Number.
bounded_number(Low, High, Number) :-
    must_be(number, Number),
    abs(Number) < inf,
    (   var(Low), var(High)
    ->  neighbours(Number, Low, High)
    ;   must_be(number, Low),
        must_be(number, High),
        Low < Number,
        Number < High
    ).

neighbours(Number, Low, High) :-
    (   integer(Number)
    ->  Low is Number - 1, High is Number + 1
    ;   Low is nexttoward(Number, -inf), High is nexttoward(Number, inf)
    ).

%!  current_arithmetic_function(?Head) is nondet.
%   Head has the name and arity of a function that is/2 knows.
current_arithmetic_function(Qualified) :-
    strip_module(Qualified, _, Head),
    '$functions'(Indicators),
    (   var(Head)
    ->  sort(Indicators, Sorted),
        member(Name/Arity, Sorted),
        functor(Head, Name, Arity)
    ;   must_be(callable, Head),
        functor(Head, Name, Arity),
        memberchk(Name/Arity, Indicators)
    ).
