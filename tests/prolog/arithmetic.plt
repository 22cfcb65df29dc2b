% arithmetic.plt: is/2, the comparisons, and the predicates that count.

% The expression is data here, so this tests the evaluator whatever the compiler does in line.
outcome(Expression, Outcome) :-
    catch(Outcome is Expression, error(Outcome, _), true).

outcomes(Expressions, Outcomes) :-
    maplist(outcome, Expressions, Outcomes).

:- begin_tests(integer_functions).

test(slash_is_exact_when_it_can_be, Values == [2, 2.5, 2.0, 100000000000000000000]) :-
    outcomes([4 / 2, 5 / 2, 4.0 / 2, 10^30 / 10^10], Values).
test(double_slash_and_rem_round_toward_zero, Values == [-3, -1, -3, 1]) :-
    outcomes([-7 // 2, -7 rem 2, 7 // -2, 7 rem -2], Values).
test(div_and_mod_round_down, Values == [-4, 1, -4, -1]) :-
    outcomes([-7 div 2, -7 mod 2, 7 div -2, 7 mod -2], Values).
test(a_product_grows_past_a_word, Value == 340282366920938463426481119284349108225) :-
    outcome(18446744073709551615 * 18446744073709551615, Value).
test(gcd_and_lcm_are_not_negative, Values == [6, 0, 36, 0, 1125899906842624]) :-
    outcomes([gcd(-12, 18), gcd(0, 0), lcm(-12, 18), lcm(0, 5), gcd(2^100, 6^50)], Values).
test(a_trivial_base_takes_any_exponent, Values == [1, -1, 0, -1, 1]) :-
    outcomes([1 ^ (10^30), -1 ^ (10^30 + 1), 0 ^ (10^30), -1 ^ -3, 0 ^ 0], Values).
test(a_negative_exponent_gives_a_float, Values == [0.5, 0.25]) :-
    outcomes([2 ** -1, 2 ^ -2], Values).
test(powm_reduces_as_it_goes, Values == [1, 0, 24]) :-
    outcomes([powm(3, 2^127 - 2, 2^127 - 1), powm(2, 0, 1), powm(2, 10, 1000)], Values).
test(a_negative_shift_goes_the_other_way, Values == [2, 16, -3]) :-
    outcomes([8 << -2, 8 >> -1, -5 >> 1], Values).
test(an_endless_shift_leaves_the_sign, Values == [0, -1, 0]) :-
    outcomes([1 >> (10^30), -1 >> (10^30), 0 << (10^30)], Values).
test(bits_are_counted_from_zero, Values == [100, 70, 70, 1, 0]) :-
    outcomes([msb(2^100 + 1), lsb(3 * 2^70), popcount(2^70 - 1), getbit(2^70, 70), getbit(5, 10^30)],
             Values).
test(the_word_limits_are_those_of_64_bits, Values == [0, 0]) :-
    outcomes([max_integer + 1 - 2^63, min_integer + 2^63], Values).
test(between_counts_to_the_last_small_integer_and_past_it, Counts == [3, 5]) :-
    Low is 1 << 60 - 3,
    findall(Count, ( member(Extra, [2, 4]), High is Low + Extra,
                     aggregate_all(count, between(Low, High, _), Count) ), Counts).
test(between_wakes_goals_at_each_step, all(Value == [2, 4])) :-
    freeze(Value, Value mod 2 =:= 0),
    between(1, 5, Value).
test(powers_and_products_at_the_edge_of_a_word,
     Values == [-9223372036854775808, 1152921504606846976, -617673396283947, 4611686018427387904,
                -4611686016279904256, 9223372030926249001, -9223372036854775807]) :-
    maplist([Expression, Value]>>(Value is Expression),
            [-2 ** 63, -1024 ** 6, -3 ** 31, -2147483648 * -2147483648, -2147483648 * 2147483647,
             -3037000499 ** 2, -9223372036854775807 ** 1],
            Values).
test(a_cyclic_expression_is_blamed_whole, Culprit == 1 + Cycle) :-
    Cycle = 2 * Cycle,
    Whole = 1 + Cycle,
    catch(_ is Whole, error(type_error(expression, Culprit), _), true).

:- end_tests(integer_functions).

:- begin_tests(float_functions).

test(round_takes_halves_outward, Values == [3, -3, 0, 3]) :-
    outcomes([round(2.5), round(-2.5), round(0.49999999999999994), integer(2.5)], Values).
test(each_rounding_has_its_direction, Values == [-1, -2, -1, 7]) :-
    outcomes([truncate(-1.5), floor(-1.5), ceiling(-1.5), floor(7)], Values).
test(a_large_float_becomes_its_exact_integer, Value == 99999999999999991611392) :-
    outcome(truncate(1.0e23), Value).
test(an_integer_rounds_to_the_nearest_even_float, Values == [0, 4096, 8192]) :-
    outcomes([truncate(float(2^64 + 2048)) - 2^64, truncate(float(2^64 + 2049)) - 2^64,
              truncate(float(2^64 + 6144)) - 2^64], Values).
test(a_float_splits_at_its_point, Values == [-2.0, -0.5]) :-
    outcomes([float_integer_part(-2.5), float_fractional_part(-2.5)], Values).
test(min_and_max_keep_the_type, Values == [3, 2.5, 1.0, 1.0, -0.0, 1]) :-
    outcomes([max(2.5, 3), min(2.5, 3), max(1, 1.0), min(1.0, 1), min(0, -0.0), max(nan, 1)], Values).
test(signs_keep_the_type, Values == [-1, -1.0, 0.0, -2, 2.0]) :-
    outcomes([sign(-(10^30)), sign(-2.5), abs(-0.0), copysign(2, -0.0), copysign(-2.0, 1)], Values).
test(real_functions_take_integers, Values == [4.0, 1.0, 3.0, 3.0, 2.0, 0.0]) :-
    outcomes([sqrt(16), exp(0), log2(8), log(2, 8), log10(100), atan2(0, 1)], Values).
test(epsilon_is_the_gap_above_one) :-
    epsilon =:= nexttoward(1, 2) - 1.

:- end_tests(float_functions).

:- begin_tests(arithmetic_errors).

test(an_operand_must_be_bound, error(instantiation_error)) :-
    Expression = _ + 1, _ is Expression.
test(a_functor_must_be_evaluable, Errors == [type_error(evaluable, a/0), type_error(evaluable, f/4)]) :-
    outcomes([a + 1, f(1, 2, 3, 4)], Errors).
test(the_right_operand_is_evaluated_first, Error == type_error(evaluable, b/0)) :-
    outcome(a + b, Error).
test(no_division_takes_zero, Errors == [evaluation_error(zero_divisor)]) :-
    outcomes([1 / 0, 1 / 0.0, 1 // 0, 1 mod 0, 1 rem 0, 10^30 div 0, 0 ^ -1], All),
    sort(All, Errors).
test(a_result_must_be_defined, Errors == [evaluation_error(undefined)]) :-
    outcomes([sqrt(-1), log(-1), asin(2), 0.0 / 0, inf - inf, -8 ** 0.5], All),
    sort(All, Errors).
test(a_float_must_be_finite, Errors == [evaluation_error(float_overflow)]) :-
    outcomes([1.0e308 * 10, exp(1000), float(10^400), 1.0 / 10^400, atan(10^400)], All),
    sort(All, Errors).
test(integer_functions_refuse_floats, Errors == [type_error(integer, 2.0)]) :-
    outcomes([2.0 // 1, 1 mod 2.0, 2.0 << 1, \ 2.0, gcd(1, 2.0), msb(2.0)], All),
    sort(All, Errors).
test(the_context_names_the_function, Culprit == (mod)/2) :-
    catch(call(is, _, 1 + 1 mod 0), error(_, context(Culprit, _)), true).
test(one_character_is_its_code, Values == [97, 97, 97, 233]) :-
    outcomes(["a", [a], [97], "\xE9\"], Values).
test(longer_text_has_no_value, Errors == [type_error([], "ab"), type_error([], [1, 2])]) :-
    outcomes(["ab", [1, 2]], Errors).
test(an_absurd_size_is_refused, forall(member(Expression, [7 ^ (10^12), 2 ^ (10^30), 1 << (10^30)]))) :-
    outcome(Expression, resource_error(_)).
test(a_cyclic_expression_is_refused, error(type_error(expression, _))) :-
    Expression = Expression + 1, _ is Expression.

:- end_tests(arithmetic_errors).

:- begin_tests(arithmetic_comparison).

holding(Left, Right, Tests) :-
    findall(Test, (member(Test, [<, =<, =:=, =\=, >=, >]), call(Test, Left, Right)), Tests).

test(an_integer_equals_its_float, Tests == [=<, =:=, >=]) :- holding(1, 1.0, Tests).
test(big_integers_order_by_sign, Tests == [<, =<, =\=]) :- holding(-(10^30), -(10^29), Tests).
test(nan_is_only_different, Tests == [=\=]) :- holding(nan, nan, Tests).
test(an_integer_is_rounded_first, Tests == [=<, =:=, >=]) :- holding(2^53 + 1, 2.0^53, Tests).
test(an_integer_may_exceed_every_float, Tests == [=\=, >=, >]) :- holding(10^400, 1.0e308, Tests).
test(no_integer_reaches_infinity, Tests == [<, =<, =\=]) :- holding(10^400, inf, Tests).

:- end_tests(arithmetic_comparison).

:- begin_tests(counting).

test(succ_runs_both_ways, Before-After == 2-4) :- succ(Before, 3), succ(3, After).
test(nothing_precedes_zero, fail) :- succ(_, 0).
test(succ_needs_one_number, error(instantiation_error)) :- succ(_, _).
test(succ_refuses_negatives, error(domain_error(not_less_than_zero, -1))) :- succ(-1, _).
test(plus_runs_three_ways, [A, B, C] == [2, -3, 5]) :- plus(A, 3, 5), plus(8, B, 5), plus(2, 3, C).
test(plus_needs_two_numbers, error(instantiation_error)) :- plus(_, _, 1).
test(plus_refuses_floats, error(type_error(integer, 2.5))) :- plus(1, _, 2.5).
test(divmod_rounds_down, Quotient-Remainder == -4-1) :- divmod(-7, 2, Quotient, Remainder).
test(divmod_refuses_zero, error(evaluation_error(zero_divisor))) :- divmod(1, 0, _, _).
test(between_counts_upwards, all(Value == [-1, 0, 1])) :- between(-1, 1, Value).
test(an_empty_range_fails, fail) :- between(3, 1, _).
test(between_checks_a_given_value, all(Value == [1, 3])) :-
    member(Value, [0, 1, 3, 4]), between(1, 3, Value).
test(between_may_have_no_end, Value == 1000) :- between(1, inf, Value), Value > 999, !.
test(between_counts_past_small_integers, all(Offset == [-1, 0, 1])) :-
    Low is 2^60 - 1, High is 2^60 + 1, between(Low, High, Value), Offset is Value - 2^60.
test(the_last_answer_leaves_no_choice, Finished == true) :-
    call_cleanup(between(1, 2, Value), Finished = true), Value == 2.
test(a_bound_must_be_an_integer, error(type_error(integer, ten))) :- between(1, ten, _).

:- end_tests(counting).

:- begin_tests(chance).

draws(Seed, Expression, Values) :-
    set_random(seed(Seed)),
    findall(Value, (between(1, 200, _), Value is Expression), Values).

test(a_seed_decides_the_draws) :-
    draws(1, random(1000), First), draws(1, random(1000), Again), draws(2, random(1000), Other),
    First == Again, First \== Other.
test(every_integer_below_the_bound_is_drawn, Drawn == [0, 1, 2, 3, 4]) :-
    draws(1, random(5), Values), sort(Values, Drawn).
test(a_big_bound_is_covered, Drawn == [0, 1, 2]) :-
    draws(1, random(3 * 10^30) // 10^30, Values), sort(Values, Drawn).
test(a_random_float_is_a_fraction, Drawn == [0, 1, 2, 3]) :-
    draws(1, floor(4 * random_float), Values), sort(Values, Drawn).
test(a_shared_part_of_a_deep_expression_is_drawn_each_time, Signs == [-1, 1]) :-
    Draw = random(1000000000),
    length(Levels, 400),
    foldl([_, Inner, +Inner]>>true, Levels, sign(Draw - Draw + 0 * Draw), Deep),
    draws(1, Deep, Values),
    sort(Values, Signs).
test(the_bound_must_be_positive, Error == domain_error(not_less_than_one, 0)) :-
    outcome(random(0), Error).
test(a_seed_must_be_an_integer, error(type_error(seed, abc))) :- set_random(seed(abc)).

:- end_tests(chance).

:- begin_tests(small_functions).

test(compiled_functions_agree_with_evaluation, [forall(edge_pair(X, Y)), Compiled == Evaluated]) :-
    Size is abs(X) + 1,
    A is -X, B is X div Y, C is X xor Y, D is lsb(Size), E is msb(Size), F is popcount(Size),
    Compiled = [A, B, C, D, E, F],
    Big is Size << 70,
    maplist(is, Evaluated, [ 0 - X, (X - X mod Y) // Y, (X \/ Y) - (X /\ Y), lsb(Big) - 70,
                             msb(Big) - 70, popcount(Big) ]).

edge_pair(X, Y) :-
    Edges = [-0x1000000000000000, -7, -6, -1, 1, 3, 7, 0xffffffffffffffe, 0xfffffffffffffff],
    member(X, [0|Edges]),
    member(Y, Edges).

test(an_expression_term_may_outgrow_small_integers, Distinct == [0x1000000000000000]) :-
    outcomes([0xfffffffffffffff + 1, abs(-0x1000000000000000), 0 - -0x1000000000000000,
              0x40000000 * 0x40000000], Values),
    sort(Values, Distinct).

:- end_tests(small_functions).

:- begin_tests(integer_roots).
test(a_root_is_rounded_towards_zero, all(Root-Rest == [4-1, -3- -1, 0-0, 4-0, 1-6])) :-
    member(Degree-Integer, [2-17, 3- -28, 2-0, 1-4, 1000000-7]),
    nth_integer_root_and_remainder(Degree, Integer, Root, Rest).
test(a_large_root_is_exact, forall(between(2, 5, Degree))) :-
    Root is 10^30 + 7, Power is Root^Degree, Less is Power - 1,
    nth_integer_root_and_remainder(Degree, Power, Root, 0),
    nth_integer_root_and_remainder(Degree, Less, Below, _),
    Below =:= Root - 1.
test(no_even_root_of_a_negative_number, error(evaluation_error(undefined))) :-
    nth_integer_root_and_remainder(2, -4, _, _).
:- end_tests(integer_roots).
