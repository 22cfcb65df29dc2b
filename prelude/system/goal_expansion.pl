% goal_expansion.pl: rewriting the goals of a clause as it is loaded.
%
% The program's goal_expansion/2 asks for it, as do arithmetic_function/1 and library(clpfd).
:- module(goal_expansion, [expand_goal/2, arithmetic_function/1, '$expand_body'/3]).

:- meta_predicate arithmetic_function(:).
:- dynamic function/3.  % Name, Arity, Module

%!  expand_goal(+Goal, -Expanded) is det.
%   Expanded is Goal after goal_expansion/2 has rewritten it, and the goals in it, all it can.
expand_goal(Goal, Expanded) :-
    '$source_module'(Module),
    '$expand_body'(Goal, Module, Result),
    Expanded = Result.

'$expand_body'(Body, Module, Expanded) :-
    (   (   '$resolve'(Module:goal_expansion(_, _), _)
        ;   function(_, _, _)
        ;   '$inlines_in'(Module)
        )
    ->  expand(Body, Module, [], Expanded)
    ;   Expanded = Body
    ).

% Earlier holds the goals that this one came from, so that a goal may expand to contain itself.
expand(Goal, Module, Earlier, Expanded) :-
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   Goal = Inner:Plain,
        atom(Inner)
    ->  Expanded = Inner:Result,
        expand(Plain, Inner, Earlier, Result)
    ;   '$inlined'(Goal, Module, Inlined)
    ->  Expanded = Inlined
    ;   \+ ( member(Other, Earlier), Other =@= Goal ),
        rewritten(Goal, Module, Rewritten)
    ->  expand(Rewritten, Module, [Goal|Earlier], Expanded)
    ;   goal_arguments(Goal, Module, Specifiers)
    ->  Goal =.. [Name|Arguments],
        maplist(expand_argument(Module, Earlier), Specifiers, Arguments, Results),
        Expanded =.. [Name|Results]
    ;   Expanded = Goal
    ).

rewritten(Goal, Module, Rewritten) :-
    ( Scope = Module ; Module \== user, Scope = user ),
    '$resolve'(Scope:goal_expansion(_, _), _),
    Scope:goal_expansion(Goal, Rewritten),
    Rewritten \== Goal.
rewritten(Goal, _, Rewritten) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [_, _]),
    memberchk(Name, [is, =:=, =\=, <, >, =<, >=]),
    lift_calls(Goal, Plain, Rewritten, Plain),
    Plain \== Goal.

goal_arguments(Goal, Module, Specifiers) :-
    (   compound(Goal),
        compound_name_arity(Goal, Name, 2),
        memberchk(Name, [',', ;, ->, *->])
    ->  Specifiers = [0, 0]
    ;   Goal = (\+ _)
    ->  Specifiers = [0]
    ;   predicate_property(Module:Goal, meta_predicate(Declaration)),
        Declaration =.. [_|Specifiers]
    ).

expand_argument(Module, Earlier, Specifier, Argument, Expanded) :-
    (   Specifier == (^),
        nonvar(Argument),
        Argument = Variable^Goal
    ->  Expanded = Variable^Result,
        expand_argument(Module, Earlier, ^, Goal, Result)
    ;   memberchk(Specifier, [0, ^])
    ->  expand(Argument, Module, Earlier, Expanded)
    ;   Expanded = Argument
    ).

%!  arithmetic_function(:Indicator) is det.
%   Lets the clauses that follow use Name/Arity in arithmetic. Its value is the last argument of
%   the predicate Name, which has one argument more.
arithmetic_function(Qualified) :-
    strip_module(Qualified, Module, Indicator),
    (   Indicator = Name/Arity
    ->  must_be(atom, Name),
        must_be(nonneg, Arity),
        retractall(function(Name, Arity, _)),
        assertz(function(Name, Arity, Module))
    ;   type_error(predicate_indicator, Indicator)
    ).

% lift_calls(+Expression, -Plain, -Calls, ?Rest): Calls compute the program's functions, then Rest.
lift_calls(Expression, Plain, Calls, Rest) :-
    (   callable(Expression),
        Expression =.. [Name|Arguments]
    ->  foldl(lift_calls, Arguments, Values, Calls, Last),
        length(Arguments, Arity),
        (   function(Name, Arity, Module)
        ->  append(Values, [Plain], All),
            Call =.. [Name|All],
            Last = (Module:Call, Rest)
        ;   Plain =.. [Name|Values],
            Last = Rest
        )
    ;   Plain-Calls = Expression-Rest
    ).
