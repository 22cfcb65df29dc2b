% rows.pl: sums of unknowns, and the arithmetic that serves both fields.
%
% In the field clpq every number is rational. In clpr every coefficient is a float, so a result's
% own type says whether to allow for rounding.
%
% A sum is a list of t(Number, Coefficient, Unknown), newest unknown first, with no coefficient of
% zero. An unknown (see tableau.pl) starts with its key, Number-Variable. copy_term/2 can make two
% unknowns with one Number, and then the fresh Variable tells them apart.
:- module(clpq_rows,
          [ field_number/3, quotient/3, add_product/4, compare_numbers/3, scaled/3, add_scaled/5,
            take_term/5, add_user/2
          ]).
:- import_only.

field_number(clpq, Number, Rational) :-
    ( float(Number) -> Rational is rationalize(Number) ; Rational = Number ).
field_number(clpr, Number, Float) :-
    Float is Number + 0.0.   % Unlike float/1, this also turns -0.0 into 0.0.

quotient(A, B, Quotient) :-
    (   B == 1
    ->  Quotient = A
    ;   B == -1
    ->  Quotient is -A
    ;   ( float(B) ; float(A) )
    ->  Quotient is A / B
    ;   Quotient is A rdiv B
    ).

% Sum is A + Factor * B. What rounding leaves when floats cancel is the integer 0.
add_product(A, Factor, B, Sum) :-
    Raw is A + Factor * B,
    (   float(Raw),
        abs(Raw) =< 1.0e-12 * abs(A)
    ->  Sum = 0
    ;   Sum = Raw
    ).

compare_numbers(Order, A, B) :-
    (   ( float(A) ; float(B) ),
        abs(A - B) =< 1.0e-10 + 1.0e-13 * abs(A)
    ->  Order = (=)
    ;   A < B
    ->  Order = (<)
    ;   A > B
    ->  Order = (>)
    ;   Order = (=)
    ).

scaled([], _, []).
scaled([t(Number, A, Unknown)|Terms], Factor, [t(Number, B, Unknown)|Scaled]) :-
    B is Factor * A,
    scaled(Terms, Factor, Scaled).

% add_scaled(+Added, +Factor, +Terms, +User, -Sum): Sum is Terms + Factor * Added. It is to be the
% row of User, or of none, and each unknown that is new to it is told so.
add_scaled([], _, Terms, _, Terms).
add_scaled([t(Number, A, Unknown)|Added], Factor, Terms, User, Sum) :-
    add_term(Terms, Number, A, Unknown, Added, Factor, User, Sum).

add_term(Terms, Number, A, Unknown, Added, Factor, User, Sum) :-
    (   Terms = [Term|Others],
        Term = t(Next, B, Other),
        Next >= Number
    ->  (   Next > Number
        ->  Sum = [Term|Rest],
            add_term(Others, Number, A, Unknown, Added, Factor, User, Rest)
        ;   same_term(Other, Unknown)
        ->  Total is B + Factor * A,
            (   ( float(Total) -> abs(Total) =< 1.0e-10 * abs(B) ; Total == 0 )
            ->  add_scaled(Added, Factor, Others, User, Sum)
            ;   Sum = [t(Number, Total, Unknown)|Rest],
                add_scaled(Added, Factor, Others, User, Rest)
            )
        ;   arg(1, Other, OtherKey),
            arg(1, Unknown, Key),
            OtherKey @> Key
        ->  Sum = [Term|Rest],
            add_term(Others, Number, A, Unknown, Added, Factor, User, Rest)
        ;   new_term(Terms, Number, A, Unknown, Added, Factor, User, Sum)
        )
    ;   new_term(Terms, Number, A, Unknown, Added, Factor, User, Sum)
    ).

new_term(Terms, Number, A, Unknown, Added, Factor, User, [t(Number, B, Unknown)|Sum]) :-
    B is Factor * A,
    ( User == none -> true ; add_user(Unknown, User) ),
    add_scaled(Added, Factor, Terms, User, Sum).

add_user(Unknown, User) :-
    arg(7, Unknown, Users),
    setarg(7, Unknown, [User|Users]).

% take_term(+Terms, +Number, +Unknown, -Coefficient, -Others): fails if Terms lacks Unknown.
take_term([Term|Terms], Number, Unknown, Coefficient, Others) :-
    Term = t(Next, A, Other),
    (   Next == Number,
        same_term(Other, Unknown)
    ->  Coefficient = A,
        Others = Terms
    ;   Next >= Number,
        Others = [Term|Rest],
        take_term(Terms, Number, Unknown, Coefficient, Rest)
    ).
