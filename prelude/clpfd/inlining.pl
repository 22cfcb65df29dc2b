% inlining.pl: makes a comparison of known integers as quick as plain arithmetic.
%
% As a clause is loaded, X #< Y + 1 becomes
%
%     ( integer(X), integer(Y) -> X < Y + 1 ; X #< Y + 1 )
:- module(clpfd_inlining, [inlined_constraint/3]).
:- import_only.

inlined_constraint(Goal, Module, Inlined) :-
    compound(Goal),
    compound_name_arguments(Goal, Operator, [Left, Right]),
    plain_operator(Operator, Plain),
    '$resolve'(Module:Goal, clpfd),
    Test =.. [Plain, Left, Right],
    guard(Left - Right, Known),
    General = ( Known -> Test ; Goal ),
    (   Operator == (#=)
    ->  assignment(Right, Left, General, Either),
        assignment(Left, Right, Either, Inlined)
    ;   Inlined = General
    ).

plain_operator(#=, =:=).
plain_operator(#\=, =\=).
plain_operator(#<, <).
plain_operator(#>, >).
plain_operator(#=<, =<).
plain_operator(#>=, >=).

assignment(Result, Expression, Otherwise, Goal) :-
    (   var(Result)
    ->  guard(Expression, Known),
        Goal = ( var(Result), Known -> Result is Expression ; Otherwise )
    ;   Goal = Otherwise
    ).

% Guard holds when is/2 gives Expression the value that the solver would.
guard(Expression, Guard) :-
    phrase(conditions(Expression), Conditions),
    term_variables(Expression, Variables),
    maplist(integer_test, Variables, Tests),
    append(Tests, Conditions, Goals),
    conjunction(Goals, Guard).

integer_test(X, integer(X)).

conjunction([], true).
conjunction([Goal|Goals], Conjunction) :-
    ( Goals == [] -> Conjunction = Goal ; Conjunction = (Goal, Rest), conjunction(Goals, Rest) ).

conditions(E) -->
    (   { var(E) ; integer(E) }
    ->  []
    ;   { E = -X ; E = abs(X) }
    ->  conditions(X)
    ;   { compound(E), compound_name_arguments(E, Name, [X, Y]) },
        conditions(X),
        conditions(Y),
        (   { memberchk(Name, [+, -, *, min, max, /\, \/, xor, <<, >>]) }
        ->  []
        ;   { memberchk(Name, [//, div, mod, rem]) }
        ->  ( { integer(Y) } -> { Y =\= 0 } ; [Y =\= 0] )
        ;   { Name == (^) },
            ( { integer(Y) } -> { Y >= 0 } ; [Y >= 0] )
        )
    ).
