% context.pl: the context module, in which a goal's meta-arguments are understood.
%
% It is usually the module that the goal is written in, which the compiler knows. The clauses of a
% transparent predicate use their caller's instead. So a call that enters such a predicate from
% outside keeps the caller's module in a global variable until it exits, and the clauses look there.
% src/code/steps.c and src/machine/call.c send just those calls here, and no other pays anything.
:- module(context,
          [ context_module/1, (@)/2, '$call_in_context'/2, '$call_in_same_context'/1,
            '$enter_from'/2
          ]).
:- use_module(goal_terms).

:- meta_predicate context_module(:), @(0, +).

%!  context_module(-Module) is det.
%   Module is the module of the clause that makes this call, or if that clause is transparent, of
%   its caller.
context_module(Qualified) :-
    strip_module(Qualified, Module, Module).

%!  @(:Goal, +Module) is nondet.
%   Calls Goal as if from Module: its predicates are found as usual, but their meta-arguments, and
%   the context of those that are transparent, belong to Module.
@(Qualified, Context) :-
    (   ( var(Context) ; atom(Context) )
    ->  must_be(atom, Context)
    ;   type_error(module, Context)
    ),
    must_be(acyclic, Qualified),
    in_context(Qualified, Context, Body),
    call(Body).

in_context(Qualified, Context, Body) :-
    strip_module(Qualified, Module, Goal),
    (   Goal == !
    ->  Body = !
    ;   is_control(Goal)
    ->  compound_name_arguments(Goal, Name, Parts),
        maplist(part_in_context(Module, Context), Parts, Bodies),
        compound_name_arguments(Body, Name, Bodies)
    ;   Body = '$call_in_context'(Module:Goal, Context)
    ).

part_in_context(Module, Context, Part, Body) :-
    in_context(Module:Part, Context, Body).

% Backtracking into Goal, or a ball out of it, undoes the assignments.
'$call_in_context'(Goal, Context) :-
    current_context(Outer),
    (   Outer == Context
    ->  '$enter_from'(Goal, Context)
    ;   b_setval('$context', Context),
        '$enter_from'(Goal, Context),
        b_setval('$context', Outer)
    ).

% For a goal with meta-arguments, in a transparent clause.
'$call_in_same_context'(Goal) :-
    current_context(Context),
    '$enter_from'(Goal, Context).

current_context(Context) :-
    ( '$global_value'('$context', Current) -> Context = Current ; Context = user ).

% '$enter_from'(+Module:Goal, +Context): the machine does this itself. It qualifies the
% meta-arguments with Context, and goes straight to the clauses.
'$enter_from'(_, _).
