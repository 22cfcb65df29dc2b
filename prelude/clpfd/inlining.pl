% inlining.pl: makes a comparison of known integers as quick as plain arithmetic.
%
% As a clause is loaded, X #< Y + 1 becomes
%
%     ( integer(X), integer(Y) -> X < Y + 1 ; X #< Y + 1 )
:- module(clpfd_inlining, []).
:- import_only.

:- use_module(conjunctions).

'$inlining':'$inlines_in'(Module) :-
    '$resolve'(Module:(_ #= _), '$clpfd'),
    Module \== clpfd.

'$inlining':'$inlined'(Goal, Module, Inlined) :-
    compound(Goal),
    compound_name_arguments(Goal, Operator, [Left, Right]),
    plain_operator(Operator, Plain),
    '$resolve'(Module:Goal, '$clpfd'),
    Test =.. [Plain, Left, Right],
    guard(Left - Right, Known),
    General = ( Known -> Test ; Goal ),
    (   Operator == (#=)
    ->  assignment(Right, Left, General, Either),
        assignment(Left, Right, Either, Inlined)
    ;   Inlined = General
    ).

'$inlining':inlined_from(Stored, Goal) :-
    fallback(Stored, Goal).

% The clause may be running, with values for its variables, so only its shape can be relied on.
fallback(Stored, Goal) :-
    subsumes_term(( _ -> _ ; _ ), Stored),
    Stored = ( Known -> Quick ; Else ),
    (   subsumes_term((var(_), _)-(_ is _), Known-Quick)
    ->  fallback(Else, Goal)
    ;   compound(Else),
        compound_name_arguments(Else, Operator, [Left, Right]),
        plain_operator(Operator, Plain),
        Test =.. [Plain, Left, Right],
        Test == Quick,
        Goal = Else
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

conditions(Expression) -->
    (   { var(Expression) ; integer(Expression) }
    ->  []
    ;   { Expression = -X ; Expression = abs(X) }
    ->  conditions(X)
    ;   { compound(Expression), compound_name_arguments(Expression, Name, [X, Y]) },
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
