% Long arithmetic at each length where the method changes, number text, and the evaluator's walk.
:- begin_tests(long_numbers).

limb_count(Count) :-
    member(Count, [1, 2, 3, 24, 25, 27, 28, 29, 47, 48, 49, 55, 56, 57, 97, 200, 411]).

% Runs of extreme limbs provoke the carries and corrections that uniform ones almost never do.
awkward(Count, Integer) :-
    Longest is Count // 3 + 1,
    runs(Count, Longest, 0, Limbs),
    Least is 1 << (64 * (Count - 1)),
    (   Limbs < Least
    ->  Integer is Limbs + Least
    ;   Integer = Limbs
    ).

runs(0, _, Integer, Integer) :- !.
runs(Count, Longest, High, Integer) :-
    Length is min(Count, 1 + random(Longest)),
    Ones = ((1 << (64 * Length) - 1) // (1 << 64 - 1)),
    Any = random(1 << (64 * Length)),
    random_member(Run, [0, Ones, Ones * (1 << 64 - 1), Ones * (1 << 64 - 2), Ones << 63, Any, Any]),
    Higher is High << (64 * Length) + Run,
    Rest is Count - Length,
    runs(Rest, Longest, Higher, Integer).

pair(Left, Right) :-
    set_random(seed(1)),
    between(1, 6, _),
    limb_count(First),
    limb_count(Second),
    awkward(First, Left),
    awkward(Second, Right).

sum_of_rows(_, 0, 0) :- !.
sum_of_rows(Left, Right, Sum) :-
    High is Right >> 64,
    sum_of_rows(Left, High, Rows),
    Sum is Rows << 64 + Left * (Right /\ 0xffffffffffffffff).

euclid(Left, 0, Left) :- !.
euclid(Left, Right, Divisor) :-
    Remainder is Left mod Right,
    euclid(Right, Remainder, Divisor).

test(a_product_is_the_sum_of_its_rows) :-
    forall(pair(Left, Right), (sum_of_rows(Left, Right, Sum), Sum =:= Left * Right)).
test(division_undoes_multiplication) :-
    forall(( pair(Quotient, Divisor), member(Rest, [0, Divisor - 1]) ),
           ( Dividend is Quotient * Divisor + Rest,
             Dividend // Divisor =:= Quotient,
             Dividend rem Divisor =:= Rest )).
test(gcd_agrees_with_plain_euclid) :-
    forall(( pair(Left, Right), msb(Right) < 50 * 64 ),
           ( euclid(Left, Right, Divisor), Divisor =:= gcd(Left, Right) )).
% A small integer does not unify with a boxed one.
test(a_result_that_fits_is_small) :-
    Limit is 2 ** 60,
    Most is (2 ** 59 - 1) * 2 + 1,
    Least is -Most - 1,
    Least is -Limit,
    Most is Limit - 1,
    Limit is Least // -1,
    0 is Limit xor Limit.
test(integers_read_back_in_every_radix) :-
    set_random(seed(2)),
    forall(( between(2, 36, Radix), limb_count(Count), awkward(Count, Integer) ),
           ( format(string(Text), "~d'~*r", [Radix, Radix, Integer]),
             \+ sub_string(Text, _, _, _, "'0"),
             term_string(Read, Text),
             Read == Integer )).
test(a_power_of_ten_prints_all_its_zeros) :-
    forall(( between(0, 105, Step), Zeros is 19 * Step, Power is 10 ** Zeros ),
           ( format(codes(Codes), "1~*c", [Zeros, 0'0]),
             number_codes(Power, Shown),
             Shown == Codes )).
test(a_float_prints_as_briefly_as_reads_back, [Shown == Text, forall(member(Text,
        ["0.0", "0.1", "100000000000000.0", "1.0e+15", "0.0001", "1.0e-5", "1234567890123456.5",
         "0.30000000000000004", "1.0e+23", "5.0e-324", "1.7976931348623157e+308",
         "5.684341886080802e-14", "-0.0", "-1.0Inf", "1.5NaN"]))]) :-
    term_string(Float, Text),
    number_string(Float, Shown).
test(a_distant_digit_breaks_a_tie_between_floats,
     all(Float == [9007199254740992.0, 9007199254740994.0])) :-
    member(Last, [0, 1]),
    format(codes(Codes), "9007199254740993.~*c~d", [1500, 0'0, Last]),
    number_codes(Float, Codes).
test(an_absurd_exponent_is_refused, error(syntax_error(_))) :-
    number_codes(_, `1.0e99999999999999999999999`).
test(an_absurd_exponent_can_give_zero, Floats == [0.0, 0.0]) :-
    maplist(atom_number, ['1.0e-99999999999999999999999', '0.0e99999999999999999999999'], Floats).
test(formatting_keeps_every_digit_of_an_integer,
     Text == "100000000000000000001.0 1.00000000000000000001e+20 -1e+401") :-
    Long is 10 ** 20 + 1,
    Huge is -(10 ** 401),
    format(string(Text), "~1f ~20e ~6g", [Long, Long, Huge]).

wrapped(Depth, Step, Inner, Outer) :-
    length(Levels, Depth),
    foldl(Step, Levels, Inner, Outer).
on_both_sides(_, Sum, 1 + (Sum + 1)).
doubled(_, Sum, Sum + Sum).

test(an_expression_may_be_a_million_deep, Value == 1000000) :-
    wrapped(500000, on_both_sides, 0, Sum),
    Value is Sum.
test(a_shared_operand_is_not_evaluated_again_and_again) :-
    wrapped(200, doubled, 1, Sum),
    Sum =:= 2 ** 200.
test(a_shared_random_operand_is_drawn_each_time) :-
    set_random(seed(1)),
    wrapped(14, doubled, random(2), Sum),
    abs(Sum - 8192) < 300.
test(a_cyclic_expression_is_a_type_error, Type == expression) :-
    Sum = Sum + 1,
    catch(_ is Sum, error(type_error(Type, _), _), true).
test(a_small_factor_carries_from_any_limb, forall(between(0, 17, Limbs))) :-
    Third is ((1 << 640 + 2) // 3) << (64 * Limbs) + 1,
    Third * 3 =:= Third + Third + Third.
test(low_limbs_that_are_zero,
     forall((member(Left, [0, 64, 640]), member(Right, [64, 129, 640])))) :-
    Large is 7 ** 900, Small is 1 << 61 + 1,
    (Large << Left) * (Small << Right) =:= (Large * Small) << (Left + Right),
    Dividend is (Large * Small) << Right + 12345,
    Divisor is Small << Right,
    divmod(Dividend, Divisor, Large, 12345).

:- end_tests(long_numbers).
