% rationals.pl: an expression has the same value whether it is compiled or not, and each step of it
% agrees with arithmetic on pairs of integers.
:- module(fuzz, [fuzz/0]).
:- use_module(choices).
:- dynamic compiled/2.

fuzz :-
    begin_choices,
    one_of([false, true], Preference),
    set_prolog_flag(prefer_rationals, Preference),
    expression(3, Expression, Shape, Leaves, []),
    outcome(Value is Expression, Outcome),
    pairs_keys_values(Leaves, Variables, Numbers),
    retractall(compiled(_, _)),
    assertz((compiled(Variables, Result) :- Result is Shape)),
    outcome(compiled(Numbers, Compiled), Other),
    require(Outcome-Value =@= Other-Compiled, Expression).

% expression(+Depth, -Expression, -Shape)//: Shape has a variable for each number.
expression(0, Number, Variable) -->
    !,
    { leaf(Number) },
    [Variable-Number].
expression(Depth, Expression, Shape) -->
    { one_of([ _ + _, _ - _, _ * _, _ / _, _ rdiv _, min(_, _), max(_, _), minr(_, _), maxr(_, _),
               cmpr(_, _), copysign(_, _), _ mod _, gcd(_, _), _ ^ _, _ ** _, -(_), abs(_), sign(_),
               floor(_), ceiling(_), round(_), truncate(_), integer(_), float(_), rational(_),
               rationalize(_), numerator(_), denominator(_), float_integer_part(_),
               float_fractional_part(_), sqrt(_) ], Form),
      Form =.. [Name|Operands] },
    (   { memberchk(Name, [^, **]) }
    ->  { Operands = [Base, Power],
          Shapes = [BaseShape, Power],
          one_of([0, 1, 2, 3, -1, -2, 1r2, -2r3, 3r5, 0.5], Power) },
        operand(Depth, Base, BaseShape)
    ;   foldl(operand(Depth), Operands, Shapes)
    ),
    { Expression = Form, Shape =.. [Name|Shapes], check_step(Name, Operands) }.

operand(Depth, Expression, Shape) -->
    { Most is Depth - 1, random_between(0, Most, Below) },
    expression(Below, Expression, Shape).

leaf(Number) :-
    maplist(whole, [A, B]),
    Bottom is max(1, abs(B)),
    one_of([0.0, -0.0, 0.1, 1.0e308, 5.0e-324, 2.5, inf, nan], Float),
    one_of([A, A rdiv Bottom, A rdiv Bottom, A rdiv Bottom, (A rdiv Bottom) ^ 6, Float], Chosen),
    Number is Chosen.

% Sizes lie on both sides of each change of method, and of the range of floats.
whole(Integer) :-
    one_of([0, 1, 2, 3, 29, 30, 31, 32, 52, 53, 54, 59, 60, 61, 63, 64, 128, 1023, 1075], Bits),
    random_between(-2, 2, Offset),
    one_of([1, 1, -1, 3, -5], Factor),
    Integer is Factor * (1 << Bits) + Offset.

check_step(Name, Operands) :-
    (   outcome(maplist(is, Values, Operands), true),
        Step =.. [Name|Values],
        outcome(Value is Step, true),
        rational(Value, Top, Bottom)
    ->  require(( Bottom > 0, gcd(Top, Bottom) =:= 1, is_sound(Value) ), Step),
        forall(( maplist([Number, N/D]>>rational(Number, N, D), Values, Pairs),
                 Exact =.. [Name|Pairs],
                 fact(Exact, Top/Bottom, Fact) ),
               require(Fact, Step))
    ;   true
    ).

% fact(+Step, +Value, -Fact): Fact uses only integers.
fact(A/B + C/D, N/M, (A*D + C*B) * M =:= N * B * D).
fact(A/B - C/D, N/M, (A*D - C*B) * M =:= N * B * D).
fact((A/B) * (C/D), N/M, A * C * M =:= N * B * D).
fact((A/B) / (C/D), N/M, A * D * M =:= N * B * C).
fact((A/B) rdiv (C/D), N/M, A * D * M =:= N * B * C).
fact(min(A/B, C/D), N/M, min(A*D, C*B) * M =:= N * B * D).
fact(maxr(A/B, C/D), N/M, max(A*D, C*B) * M =:= N * B * D).
fact(cmpr(A/B, C/D), N/1, sign(A*D - C*B) =:= N).
fact((A/B) ^ (C/D), N/M, N^D * B^C =:= M^D * A^C) :- C >= 0.
fact((A/B) ^ (C/D), N/M, N^D * A^(-C) =:= M^D * B^(-C)) :- C < 0.
fact(floor(A/B), N/1, A div B =:= N).
fact(ceiling(A/B), N/1, -(-A div B) =:= N).
fact(truncate(A/B), N/1, A // B =:= N).
fact(round(A/B), N/1, sign(A) * ((2 * abs(A) + B) // (2 * B)) =:= N).
fact(float_fractional_part(A/B), N/M, (A rem B) * M =:= N * B).

% It reads back, prints its own digits, and becomes the nearest float.
is_sound(Value) :-
    term_to_atom(Value, Atom),
    term_to_atom(Copy, Atom),
    Copy == Value,
    format(string(Decimal), "~5f", [Value]),
    split_string(Decimal, ".", "", [Whole, Fraction]),
    string_concat(Whole, Fraction, Digits),
    number_string(Scaled, Digits),
    Scaled =:= round(Value * 100000),
    forall(( abs(Value) < 1.0e308, Float is float(Value), member(Side, [-1.7e308, 1.7e308]) ),
           ( abs(rational(Float) - Value) =< abs(rational(nexttoward(Float, Side)) - Value),
             float(rationalize(Float)) =:= Float )).
