% Rational numbers, and the flags and predicates around floats.

:- dynamic share/2.
kind(1r2, half).
kind(1r3, third).
kind(100000000000000000000r3, big).
kind(0.5, float).

is_a_number(Term) :- number(Term), atomic(Term), \+ integer(Term), \+ float(Term), \+ atom(Term).

:- table cheapest(_, min).
cheapest(Way, Cost) :- member(Way-Cost, [1r2-1r2, 1r2-1r3, 1r2-1]).

values(Expressions, Values) :- maplist([Expression, Value]>>(Value is Expression), Expressions, Values).

with_flag(Name, Value, Goal) :-
    current_prolog_flag(Name, Old),
    setup_call_cleanup(set_prolog_flag(Name, Value), Goal, set_prolog_flag(Name, Old)).

% Sizes lie on both sides of each change of method.
random_integer(Integer) :-
    random_member(Bits, [2, 5, 28, 29, 30, 53, 60, 61, 64, 65, 130, 1100]),
    Integer is max(1, (1 << Bits) - random(1 << random(Bits + 1))).

% A random expression, and its value as a pair of integers that is never reduced.
random_expression(0, Top rdiv Bottom, Top/Bottom) :- !,
    random_integer(Size),
    Top is Size * (random(2) * 2 - 1),
    random_integer(Bottom).
random_expression(Depth, Expression, Pair) :-
    Lower is random(Depth),
    random_expression(Lower, Left, LeftPair),
    random_expression(Lower, Right, RightPair),
    random_member(Name, [+, -, *, rdiv]),
    (   combined(Name, LeftPair, RightPair, Top/Bottom), Bottom =\= 0
    ->  Expression =.. [Name, Left, Right],
        Signed is Top * sign(Bottom), Positive is abs(Bottom), Pair = Signed/Positive
    ;   Expression = Left, Pair = LeftPair
    ).

combined(+, A/B, C/D, (A * D + C * B) / (B * D)).
combined(-, A/B, C/D, (A * D - C * B) / (B * D)).
combined(*, A/B, C/D, (A * C) / (B * D)).
combined(rdiv, A/B, C/D, (A * D) / (B * C)).

for_random_values(Check) :-
    set_random(seed(15)),
    forall(( between(1, 1500, _), random_expression(3, Expression, Pair), Value is Expression ),
           call(Check, Value, Pair)).

has_lowest_terms(Value, Top/Bottom) :-
    rational(Value, Numerator, Denominator),
    Numerator =:= Top // gcd(Top, Bottom),
    Denominator =:= Bottom // gcd(Top, Bottom),
    floor(Value) =:= Top div Bottom.

orders_as_products(Value, A/B) :-
    random_expression(1, Expression, C/D),
    Other is Expression,
    cmpr(Value, Other) =:= sign(A * D - C * B),
    Value < Value + 1 rdiv (B * D + 1).

rounds_to_nearest(Value, _) :-
    (   abs(Value) < 1.0e308
    ->  Float is float(Value),
        Error is abs(rational(Float) - Value),
        forall(member(Side, [inf, -inf]), Error =< abs(rational(nexttoward(Float, Side)) - Value)),
        cmpr(Value, Float) =:= sign(Value - rational(Float)),
        float(rationalize(Float)) =:= Float
    ;   true
    ).

reads_back(Value, _) :- number_codes(Value, Codes), number_codes(Same, Codes), Same == Value.

has_its_root(Value, _) :- Root is (Value ^ 3) ^ 1r3, Root == Value.

:- begin_tests(rationals).
test(random_values_are_in_lowest_terms) :- for_random_values(has_lowest_terms).
test(random_values_are_ordered) :- for_random_values(orders_as_products).
test(random_values_become_the_nearest_float) :- for_random_values(rounds_to_nearest).
test(random_values_read_back) :- for_random_values(reads_back).
test(random_cubes_have_exact_roots) :- for_random_values(has_its_root).

test(a_literal_is_reduced, Text == "[1r2,2,-1r3,- 1r3]") :-
    format(string(Text), "~q", [[2r4, 4r2, -1r3, -(1r3)]]).
test(a_literal_cannot_divide_by_zero, error(syntax_error(illegal_number))) :- term_to_atom(_, '1r0').
test(an_operator_wins_over_a_literal, [Term == r2d(1, x), cleanup(op(0, xfx, r2d))]) :-
    op(200, xfx, r2d),
    term_to_atom(Term, '1r2d x').
test(natural_syntax, Term-Text == 1r3-"1/3") :-
    with_flag(user:rational_syntax, natural,
              ( term_string(Term, "2/6", [module(user)]), format(string(Text), "~q", [Term]) )).
test(natural_syntax_keeps_a_division_apart, Text == "[1 / 2,a/2,1/3 / 2]") :-
    with_flag(user:rational_syntax, natural, format(string(Text), "~q", [[1/2, a/2, 1r3/2]])).
test(compiled_type_tests_know_a_fraction) :- is_a_number(1r3), \+ is_a_number([]).
test(only_rationals_have_parts, fail) :- member(Term, [0.5, a, _]), rational(Term, _, _).
test(a_big_part_outlives_a_collection, Top == 100000000000000000000) :-
    Number is 10 ^ 20 rdiv 3,
    rational(Number, Top, _),
    garbage_collect.
test(rounding, Values == [-4, -3, -3, -4, 3, -3, -1r2]) :-
    values([floor(-7r2), ceiling(-7r2), truncate(-7r2), round(-7r2), integer(5r2),
            float_integer_part(-7r2), float_fractional_part(-7r2)], Values).
test(powers, Values == [4, 4r9, -2, 1r2, 0.5, -2.0, 1]) :-
    values([1r2 ^ -2, 8r27 ^ 2r3, -8 ^ 1r3, 4 ** -1r2, 1r4 ^ 0.5, -8.0 ^ 1r3, 1r2 ^ 0], Values).
test(from_floats, Values == [1r10, 3602879701896397r36028797018963968, -1r4, 0]) :-
    values([rationalize(0.1), rational(0.1), rationalize(-0.25), rationalize(0.0)], Values).
test(a_tie_becomes_the_even_float, Values == [0.0, 1.0e-323, 1.0]) :-
    values([float(1 rdiv 2 ^ 1075), float(3 rdiv 2 ^ 1075), float(1 + 1 rdiv 2 ^ 53)], Values).
test(exact_extremes, Values == [1, 1r2, 1r10, 2, -1]) :-
    values([maxr(1.0, 1), minr(1r2, 0.5), minr(0.1, 1r10), maxr(nan, 2), cmpr(1r10, 0.1)], Values).
test(errors, Errors == [evaluation_error(zero_divisor), type_error(rational, 1.0),
                        type_error(integer, 1r2), evaluation_error(rational_overflow),
                        evaluation_error(undefined), evaluation_error(float_overflow)]) :-
    findall(Error,
            ( member(Bad, [1 rdiv 0, 1.0 rdiv 2, 1r2 mod 2, rational(inf), -4 ^ 1r2,
                           float(10 ^ 400 rdiv 3)]),
              catch(_ is Bad, error(Error, _), true) ),
            Errors).
test(counting_needs_integers, error(type_error(integer, 1r2))) :- between(0, 1r2, _).
test(comparison_is_exact) :- 1r10 < 0.1, 1r2 =:= 0.5, 1r2 =\= nan, \+ 1r2 < nan, 1r2 < inf.
test(standard_order, Sorted == [-1r2, 0, 1r3, 0.5, 1r2, 1, a]) :-
    msort([a, 1, 1r2, 0.5, 1r3, 0, -1r2], Sorted).
test(clauses_are_indexed, Kinds == [third, big]) :-
    findall(Kind, ( member(Top, [1, 10 ^ 20]), Key is Top rdiv 3, kind(Key, Kind) ), Kinds).
test(asserted_clauses_are_indexed, all(Index == [7])) :-
    forall(( between(1, 50, Bottom), Share is 1 rdiv Bottom ), assertz(share(Share, Bottom))),
    share(1r7, Index).
test(tables, all(Cost == [1r3])) :- cheapest(1r2, Cost).
test(equal_values_hash_alike) :- Half is 1r6 + 1r3, term_hash(Half, Hash), term_hash(1r2, Hash).
test(lists, Sum-Most == 1-1r2) :- sum_list([1r2, 1r3, 1r6], Sum), max_list([1r3, 1r2], Most).
test(format, Text == "0.13 -3 0.33333333333333333333 3.333333e-04 0.666667 1.00") :-
    format(string(Text), "~2f ~0f ~20f ~e ~g ~2f", [1r8, -5r2, 1r3, 1r3000, 2r3, 999r1000]).
test(format_needs_an_integer, error(format_argument_type(d, 1r2))) :- format(atom(_), "~d", [1r2]).
test(preferred, Values == [1r2, 1r4, 2, 0.5]) :-
    with_flag(prefer_rationals, true, values([2 / 4, 2 ^ -2, 4 / 2, 1 / 2.0], Values)).
:- end_tests(rationals).

:- begin_tests(floats).
test(overflow, Values == [1.0Inf, -1.0Inf]) :-
    with_flag(float_overflow, infinity, values([1.0e308 * 10, float(-(10 ^ 400))], Values)).
test(zero_divisor, Values == [1.0Inf, -1.0Inf, 1.0Inf]) :-
    with_flag(float_zero_div, infinity, values([1 / 0, -1 / 0.0, 0.0 ** -1], Values)).
test(undefined, Values == [1.5NaN, 1.5NaN]) :-
    with_flag(float_undefined, nan, values([0 / 0, sqrt(-1)], Values)).
test(classes, Classes == [nan, infinite, zero, subnormal, normal]) :-
    maplist(float_class, [1.5NaN, -1.0Inf, -0.0, 1.0e-320, 1.0], Classes).
test(bounds, Bounds == [2, 4, 1.4999999999999998, 1.5000000000000002]) :-
    Bounds = [A, B, C, D],
    bounded_number(A, B, 3),
    bounded_number(C, D, 1.5),
    \+ bounded_number(3, 5, 3),
    \+ bounded_number(_, _, 1.0Inf).
test(functions, all(Arity == [1, 2])) :-
    current_arithmetic_function(pi),
    \+ current_arithmetic_function(sin(_, _)),
    current_arithmetic_function(Head),
    functor(Head, log, Arity).
:- end_tests(floats).
