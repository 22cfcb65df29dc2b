% goal_expansion.pl: rewriting the goals of a clause as it is loaded.
%
% The program's goal_expansion/2,4 asks for it, as do arithmetic_function/1 and library(clpfd). Only
% a hook may bind a variable of the clause. For a Layout and Turns, see expansion_hooks.pl.
:- module(goal_expansion, [expand_goal/2, expand_goal/4, arithmetic_function/1, '$expand_body'/5]).

:- use_module(expansion_hooks).
:- use_module(goal_terms).

:- meta_predicate arithmetic_function(:).
:- dynamic function/3.  % Name, Arity, Module

%!  expand_goal(+Goal, -Expanded) is det.
%   Expanded is Goal after goal_expansion/4 or /2 has rewritten it, and the goals in it, all it can.
expand_goal(Goal, Expanded) :-
    expand_goal(Goal, _, Expanded, _).

%!  expand_goal(+Goal, ?Layout, -Expanded, -NewLayout) is det.
%   As expand_goal/2, and the hooks get Layout. NewLayout stays unbound if the goal has changed.
expand_goal(Goal, Layout, Expanded, NewLayout) :-
    '$source_module'(Module),
    '$expansion_hooks'(goal_expansion, Module, Turns),
    ( without_dots(goal, Goal, Module, Plain) -> true ; Plain = Goal ),
    '$expand_body'(Plain, Layout, Module, Turns, Result),
    ( Result == Goal -> NewLayout = Layout ; true ),
    Expanded = Result.

'$expand_body'(Body, Layout, Module, Turns, Expanded) :-
    (   ( Turns \== [] ; function(_, _, _) ; '$inlines_in'(Module) )
    ->  expand(Body, Layout, scope(Module, Turns, []), Expanded)
    ;   Expanded = Body
    ).

% Earlier holds the goals that this one came from, so that a goal may expand to contain itself.
expand(Goal, Layout, Scope, Expanded) :-
    Scope = scope(Module, Turns, Earlier),
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   Goal = Inner:Plain
    ->  (   atom(Inner)
        ->  Expanded = Inner:Result,
            argument_layout(2, Layout, Part),
            '$expansion_hooks'(goal_expansion, Inner, InnerTurns),
            expand(Plain, Part, scope(Inner, InnerTurns, Earlier), Result)
        ;   Expanded = Goal             % What it means is not known until it runs.
        )
    ;   '$inlined'(Goal, Module, Inlined)
    ->  Expanded = Inlined
    ;   \+ ( member(Other, Earlier), Other =@= Goal ),
        rewritten(Goal, Layout, Turns, Rewritten-NewLayout)
    ->  expand(Rewritten, NewLayout, scope(Module, Turns, [Goal|Earlier]), Expanded)
    ;   goal_arguments(Goal, Module, Specifiers)
    ->  Goal =.. [Name|Arguments],
        expand_arguments(Arguments, Specifiers, 1, Layout, Scope, Results),
        Expanded =.. [Name|Results]
    ;   Expanded = Goal
    ).

rewritten(Goal, Layout, Turns, Rewritten-NewLayout) :-
    member(Turn, Turns),
    hook_goal(goal_expansion, Turn, Goal-Layout, Rewritten-NewLayout, Hook),
    call(Hook),
    Rewritten \== Goal.
rewritten(Goal, _, _, Rewritten-_) :-
    once(function(_, _, _)),
    is_arithmetic(Goal),
    lift_calls(Goal, Plain, Rewritten, Plain),
    Plain \== Goal.

goal_arguments(Goal, Module, Specifiers) :-
    (   compound(Goal),
        compound_name_arity(Goal, Name, 2),
        memberchk(Name, [',', ;, ->, *->])
    ->  Specifiers = [0, 0]
    ;   Goal = (\+ _)
    ->  Specifiers = [0]
    ;   goal_specifiers(Module:Goal, Specifiers)
    ).

expand_arguments([], [], _, _, _, []).
expand_arguments([Argument|Arguments], [Specifier|Specifiers], Index, Layout, Scope,
                 [Result|Results]) :-
    argument_layout(Index, Layout, Part),
    expand_argument(Specifier, Argument, Part, Scope, Result),
    Next is Index + 1,
    expand_arguments(Arguments, Specifiers, Next, Layout, Scope, Results).

expand_argument(Specifier, Argument, Layout, Scope, Expanded) :-
    (   Specifier == (^),
        nonvar(Argument),
        Argument = Variable^Goal
    ->  Expanded = Variable^Result,
        argument_layout(2, Layout, Part),
        expand_argument(^, Goal, Part, Scope, Result)
    ;   ( Specifier == 0 ; Specifier == (^) )
    ->  expand(Argument, Layout, Scope, Expanded)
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
        '$replace'(function(Name, Arity, _), function(Name, Arity, Module))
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
