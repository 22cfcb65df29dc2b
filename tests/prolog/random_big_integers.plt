% random_big_integers.plt: identities that hold for all integers, tried where the representation
% changes: at the edge of small integers and of each half and whole word.

:- begin_tests(random_big_integers).

boundary(Bits) :- member(Bits, [0, 30, 31, 32, 53, 59, 60, 61, 62, 63, 64, 96, 127, 128, 192]).

edge_value(Value) :-
    boundary(Bits), between(-1, 1, Offset), member(Sign, [1, -1]),
    Value is Sign * ((1 << Bits) + Offset).

% Mostly a few words long, and now and then long enough for the recursive algorithms.
random_value(Value) :-
    ( random(10) =:= 0 -> Words is random(130) ; Words is random(5) ),
    Bits is max(0, 64 * Words + random(7) - 4),
    ( random(2) =:= 0 -> Magnitude is random(1 << Bits) ; Magnitude is (1 << Bits) - random(3) ),
    Value is Magnitude * (2 * random(2) - 1).

pair(A, B) :-
    findall(Value, edge_value(Value), Values), member(A, Values), member(B, Values).
pair(A, B) :-
    set_random(seed(1)), between(1, 1000, _), random_value(A), random_value(B).

counterexamples(Identity, Pairs) :-
    findall(A-B, (pair(A, B), \+ call(Identity, A, B)), Pairs).

% Results are unified, not compared, so a value in the wrong representation is caught too.
sums(A, B) :-
    Sum is A + B, Sum is B + A, A is Sum - B, B is Sum + -A, plus(A, B, Sum).

products(A, B) :-
    Product is A * B, Product is B * A, Product is A * (B + 1) - A,
    Difference is (A + B) * (A - B), Difference is A^2 - B^2.

truncated_division(_, 0) :- !.
truncated_division(A, B) :-
    Quotient is A // B, Remainder is A rem B, A is Quotient * B + Remainder,
    abs(Remainder) < abs(B), sign(Remainder) * sign(A) >= 0, A is (A * B) / B.

floored_division(_, 0) :- !.
floored_division(A, B) :-
    Quotient is A div B, Remainder is A mod B, A is Quotient * B + Remainder,
    abs(Remainder) < abs(B), sign(Remainder) * sign(B) >= 0, divmod(A, B, Quotient, Remainder).

common_divisor(0, 0) :- !.
common_divisor(A, B) :-
    Divisor is gcd(A, B), 0 is A mod Divisor, 0 is B mod Divisor,
    1 is gcd(A // Divisor, B // Divisor), Divisor is gcd(A + B, B).

bits(A, B) :-
    Sum is A + B, Sum is (A /\ B) + (A \/ B), Sum is xor(A, B) + 2 * (A /\ B),
    Neither is \ (A \/ B), Neither is \ A /\ \ B, A is xor(xor(A, B), B).

shifts(A, B) :-
    Bits is B mod 131, Left is A << Bits, Left is A * 2^Bits, A is Left >> Bits,
    Right is A >> Bits, Right is A div 2^Bits.

order(A, B) :-
    Sign is sign(A - B), compare(Order, A, B), compare(Order, Sign, 0),
    ( A < B -> Sign == -1 ; A =:= B -> Sign == 0 ; Sign == 1 ).

text(A, B) :-
    Value is A * B + A, number_codes(Value, Codes), number_codes(Read, Codes), Read == Value.

test(subtraction_undoes_addition, Pairs == []) :- counterexamples(sums, Pairs).
test(multiplication_distributes, Pairs == []) :- counterexamples(products, Pairs).
test(rem_has_the_sign_of_the_dividend, Pairs == []) :- counterexamples(truncated_division, Pairs).
test(mod_has_the_sign_of_the_divisor, Pairs == []) :- counterexamples(floored_division, Pairs).
test(gcd_leaves_no_common_factor, Pairs == []) :- counterexamples(common_divisor, Pairs).
test(bits_are_twos_complement, Pairs == []) :- counterexamples(bits, Pairs).
test(shifts_scale_by_powers_of_two, Pairs == []) :- counterexamples(shifts, Pairs).
test(order_follows_the_difference, Pairs == []) :- counterexamples(order, Pairs).
test(digits_read_back, Pairs == []) :- counterexamples(text, Pairs).

:- end_tests(random_big_integers).
