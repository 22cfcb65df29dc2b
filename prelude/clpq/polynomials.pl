% polynomials.pl: the normal form of an expression that may not be linear.
%
% A polynomial is a sorted list of Monomial-Coefficient, and a monomial a sorted list of Base-Power.
% A base is a variable, or an expression that cannot be multiplied out, such as sin(X). A power is
% an integer other than zero. An expression without a value, such as 1/0, has no polynomial.
:- module(clpq_polynomials, [polynomial/3, is_linear/1, polynomial_expression/3, isolated/3]).
:- import_only.

:- use_module(clpq_rows).

polynomial(Expression, Field, Polynomial) :-
    (   var(Expression)
    ->  Polynomial = [[Expression-1]-1]
    ;   number(Expression)
    ->  field_number(Field, Expression, Number),
        constant(Number, Polynomial)
    ;   compound(Expression),
        compound_name_arguments(Expression, Name, Arguments),
        length(Arguments, Arity),
        operation(Name, Arity, Operation)
    ->  maplist(operand(Field), Arguments, Operands),
        combine(Operation, Operands, Field, Polynomial)
    ;   atom_concat(Field, '_expression', Type),
        type_error(Type, Expression)
    ).

operand(Field, Expression, Polynomial) :-
    polynomial(Expression, Field, Polynomial).

operation(+, 1, sum).
operation(+, 2, sum).
operation(-, 1, negation).
operation(-, 2, difference).
operation(*, 2, product).
operation(/, 2, quotient).
operation(rdiv, 2, quotient).
operation(Name, 2, power) :- memberchk(Name, [^, **, pow, exp]).
operation(Name, 2, function(Name)) :- memberchk(Name, [min, max]).
operation(Name, 1, function(Name)) :- memberchk(Name, [abs, sin, cos, tan, exp]).

constant(Number, Polynomial) :-
    ( Number =:= 0 -> Polynomial = [] ; Polynomial = [[]-Number] ).

value([], 0).
value([[]-Number], Number).

combine(sum, Operands, _, Sum) :-
    append(Operands, Terms),
    collected(Terms, Sum).
combine(negation, [A], _, Negation) :-
    product([[]-(-1)], A, Negation).
combine(difference, [A, B], Field, Difference) :-
    combine(negation, [B], Field, Negation),
    combine(sum, [A, Negation], Field, Difference).
combine(product, [A, B], _, Product) :-
    product(A, B, Product).
combine(quotient, [A, B], Field, Quotient) :-
    power(B, -1, Field, Inverse),
    product(A, Inverse, Quotient).
combine(power, [A, B], Field, Power) :-
    (   value(B, Number),
        Exponent is integer(Number),
        Exponent =:= Number
    ->  power(A, Exponent, Field, Power)
    ;   combine(function(^), [A, B], Field, Power)
    ).
combine(function(Name), Operands, Field, Polynomial) :-
    (   maplist(value, Operands, Numbers)
    ->  Function =.. [Name|Numbers],
        evaluated(Function, Field, Number),
        constant(Number, Polynomial)
    ;   maplist(polynomial_expression(Field), Operands, Arguments),
        Function =.. [Name|Arguments],
        Polynomial = [[Function-1]-1]
    ).

evaluated(Expression, Field, Number) :-
    catch(Raw is Expression, error(evaluation_error(undefined), _), fail),
    field_number(Field, Raw, Number).

% Adds up the numbers of equal keys, which serves for coefficients and for powers.
collected(Pairs, Collected) :-
    keysort(Pairs, Sorted),
    add_neighbours(Sorted, Collected).

add_neighbours([], []).
add_neighbours([Key-A|Pairs], Collected) :-
    (   Pairs = [Next-B|Others],
        Next == Key
    ->  add_product(A, 1, B, Sum),
        add_neighbours([Key-Sum|Others], Collected)
    ;   ( A =:= 0 -> Collected = Rest ; Collected = [Key-A|Rest] ),
        add_neighbours(Pairs, Rest)
    ).

product(A, B, Product) :-
    foldl(times_each(B), A, Terms, []),
    collected(Terms, Product).

times_each(Polynomial, Term, Terms, Rest) :-
    foldl(times(Term), Polynomial, Terms, Rest).

times(Left-A, Right-B, [Monomial-Coefficient|Rest], Rest) :-
    append(Left, Right, Factors),
    collected(Factors, Monomial),
    Coefficient is A * B.

power(Base, Exponent, Field, Power) :-
    (   Exponent =:= 0
    ->  Power = [[]-1]
    ;   Base == []
    ->  Exponent > 0,
        Power = []
    ;   Base = [Monomial-A]
    ->  maplist(raised(Exponent), Monomial, Raised),
        field_number(Field, A, Number),
        Size is Number ^ abs(Exponent),
        ( Exponent > 0 -> Coefficient = Size ; quotient(1, Size, Coefficient) ),
        Power = [Raised-Coefficient]
    ;   between(1, 8, Exponent)   % A higher power of a sum has too many terms to be worth it.
    ->  Lower is Exponent - 1,
        power(Base, Lower, Field, Part),
        product(Base, Part, Power)
    ;   polynomial_expression(Field, Base, Sum),
        Power = [[Sum-Exponent]-1]
    ).

raised(Exponent, Base-Power, Base-Raised) :-
    Raised is Power * Exponent.

is_linear([]).
is_linear([Monomial-_|Terms]) :-
    ( Monomial == [] -> true ; Monomial = [Base-1], var(Base) ),
    is_linear(Terms).

% The polynomial as an answer shows it.
polynomial_expression(Field, Polynomial, Expression) :-
    (   Polynomial = [Monomial-A|Terms]
    ->  (   Monomial \== [],
            A =:= -1
        ->  term_expression(Monomial, 1, Field, Positive),
            First = -Positive
        ;   term_expression(Monomial, A, Field, First)
        ),
        foldl(add_expression(Field), Terms, First, Expression)
    ;   field_number(Field, 0, Expression)
    ).

add_expression(Field, Monomial-A, Left, Sum) :-
    Size is abs(A),
    term_expression(Monomial, Size, Field, Right),
    ( A < 0 -> Sum = Left - Right ; Sum = Left + Right ).

term_expression(Monomial, A, Field, Expression) :-
    (   Monomial = [Base-Power|Factors],
        Power > 0,
        compare_numbers(=, A, 1)
    ->  power_expression(Base, Power, First)
    ;   Factors = Monomial,
        field_number(Field, A, First)
    ),
    foldl(factor_expression, Factors, First, Expression).

factor_expression(Base-Power, Left, Expression) :-
    Size is abs(Power),
    power_expression(Base, Size, Right),
    ( Power < 0 -> Expression = Left / Right ; Expression = Left * Right ).

power_expression(Base, Power, Expression) :-
    ( Power =:= 1 -> Expression = Base ; Expression = Base ^ Power ).

% isolated(+Polynomial, +Field, -Solutions): Polynomial is zero if Base is one of Values, where
% Solutions is Base-Values. Fails if no isolating axiom applies.
isolated(Polynomial, Field, Solutions) :-
    (   Polynomial = [[]-Constant, [Base-Power]-A]
    ->  true
    ;   Polynomial = [[Base-Power]-A],
        Constant = 0
    ),
    Negated is -Constant,
    field_number(Field, A, Divisor),
    quotient(Negated, Divisor, Value),
    (   Power =:= 1
    ->  inverse(Base, Value, Field, Solutions)
    ;   roots(Power, Value, Field, Roots),
        Solutions = Base-Roots
    ).

inverse(sin(X), Value, Field, X-Values) :- values(asin(Value), Field, Values).
inverse(cos(X), Value, Field, X-Values) :- values(acos(Value), Field, Values).
inverse(tan(X), Value, Field, X-Values) :- values(atan(Value), Field, Values).
inverse(exp(X), Value, Field, X-Values) :-
    ( Value > 0 -> values(log(Value), Field, Values) ; Values = [] ).
inverse(Base ^ Exponent, Value, Field, Solutions) :-
    (   number(Base)
    ->  Base > 0,
        Base =\= 1,
        Solutions = Exponent-Values,
        (   Value =< 0
        ->  Values = []
        ;   Logarithm is log(Value) / log(Base),
            Whole is round(Logarithm),
            (   power([[]-Base], Whole, Field, [[]-Exact]),
                Exact =:= Value
            ->  Values = [Whole]
            ;   Values = [Logarithm]
            )
        )
    ;   number(Exponent),
        Solutions = Base-Values,
        (   ( Value > 0 ; Value =:= 0, Exponent > 0 )
        ->  quotient(1, Exponent, Inverse),
            values(Value ^ Inverse, Field, Values)
        ;   Values = []
        )
    ).

values(Expression, Field, Values) :-
    findall(Value, evaluated(Expression, Field, Value), Values).

roots(Power, Value, Field, Roots) :-
    (   Value =:= 0
    ->  ( Power > 0 -> Roots = [0] ; Roots = [] )
    ;   Power < 0
    ->  quotient(1, Value, Inverse),
        Positive is -Power,
        roots(Positive, Inverse, Field, Roots)
    ;   Power mod 2 =:= 0,
        Value < 0
    ->  Roots = []
    ;   Size is abs(Value),
        root(Field, Power, Size, Root),
        Negated is -Root,
        (   Power mod 2 =:= 0
        ->  Roots = [Root, Negated]
        ;   ( Value < 0 -> Roots = [Negated] ; Roots = [Root] )
        )
    ).

% An irrational root is no answer in clpq, so its equation goes on waiting.
root(clpr, Power, Value, Root) :-
    Root is Value ** (1.0 / Power).
root(clpq, Power, Value, Root) :-
    rational(Value, Numerator, Denominator),
    whole_root(Power, Numerator, Above),
    whole_root(Power, Denominator, Below),
    Root is Above rdiv Below.

whole_root(Power, Integer, Root) :-
    Start is 1 << (msb(Integer) // Power + 1),
    newton(Power, Integer, Start, Root),
    Root ^ Power =:= Integer.

newton(Power, Integer, Guess, Root) :-
    Next is ((Power - 1) * Guess + Integer // Guess ^ (Power - 1)) // Power,
    ( Next < Guess -> newton(Power, Integer, Next, Root) ; Root = Guess ).
