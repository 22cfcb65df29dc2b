% depth_limit.pl: running a goal while watching how deep it goes.
:- module(depth_limit, [call_with_depth_limit/3]).

:- meta_predicate call_with_depth_limit(0, +, -).

%!  call_with_depth_limit(:Goal, +Limit, -Result) is nondet.
%   Calls Goal, making every call fail that is nested deeper than Limit. Result is the deepest level
%   used, or depth_limit_exceeded if there are no more answers and some call was too deep.
call_with_depth_limit(Qualified, Limit, Result) :-
    must_be(integer, Limit),
    strip_module(Qualified, Module, Goal),
    duplicate_term(depths(Limit, 0), State),
    ( nonvar(Goal), control(Goal) -> Depth = 2 ; Depth = 1 ),
    '$level'(Start),
    (   '$level'(Before),
        solve_opaque(Module, Depth, State, Goal),
        '$level'(After),
        arg(2, State, Deepest),
        (   Before == After
        ->  '$cut'(Start)
        ;   ( true ; nb_setarg(2, State, 0), fail )
        ),
        Result is max(1, Deepest)
    ;   arg(2, State, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

control((_, _)).
control((_ ; _)).
control((_ -> _)).
control((_ *-> _)).
control(\+ _).

% A cut in Goal goes no further than Goal.
solve_opaque(Module, Depth, State, Goal) :-
    '$level'(Cut),
    solve(Goal, Module, Depth, State, Cut).

solve(Goal, Module, _, _, _) :- \+ callable(Goal), !, call(Module:Goal).
solve(true, _, _, _, _) :- !.
solve(!, _, _, _, Cut) :- !, '$cut'(Cut).
solve(Module:Goal, _, Depth, State, Cut) :-
    !,
    must_be(atom, Module),
    solve(Goal, Module, Depth, State, Cut).
solve((First, Second), Module, Depth, State, Cut) :-
    !,
    solve(First, Module, Depth, State, Cut),
    solve(Second, Module, Depth, State, Cut).
solve((First ; Second), Module, Depth, State, Cut) :-
    !,
    (   nonvar(First), First = (If -> Then)
    ->  (   solve_opaque(Module, Depth, State, If)
        ->  solve(Then, Module, Depth, State, Cut)
        ;   solve(Second, Module, Depth, State, Cut)
        )
    ;   nonvar(First), First = (If *-> Then)
    ->  (   solve_opaque(Module, Depth, State, If)
        *-> solve(Then, Module, Depth, State, Cut)
        ;   solve(Second, Module, Depth, State, Cut)
        )
    ;   (   solve(First, Module, Depth, State, Cut)
        ;   solve(Second, Module, Depth, State, Cut)
        )
    ).
solve(Goal, Module, Depth, State, Cut) :-
    ( Goal = (_ -> _) ; Goal = (_ *-> _) ),
    !,
    solve((Goal ; fail), Module, Depth, State, Cut).
solve(\+ Goal, Module, Depth, State, _) :-
    !,
    \+ solve_opaque(Module, Depth, State, Goal).
solve(Goal, Module, Depth, State, _) :-
    State = depths(Limit, Deepest),
    ( Depth > Deepest -> nb_setarg(2, State, Depth) ; true ),
    Depth =< Limit,
    Deeper is Depth + 1,
    (   '$resolve'(Module:Goal, Owner),
        is_interpreted(Owner:Goal)
    ->  '$level'(Cut),
        '$clause_source'(Owner:Goal, Body, _, _, _),
        solve(Body, Owner, Deeper, State, Cut)
    ;   predicate_property(Module:Goal, meta_predicate(Declaration))
    ->  Goal =.. [Name|Arguments],
        Declaration =.. [_|Specifiers],
        maplist(watched(Module, Deeper, State), Specifiers, Arguments, Watched),
        Call =.. [Name|Watched],
        call(Module:Call)
    ;   call(Module:Goal)
    ).

% The program's own predicates, and those on lists, which can go on for ever.
is_interpreted(Owner:Goal) :-
    \+ '$predicate'(Owner:Goal, system, true),
    ( Owner == '$lists' -> true ; \+ '$predicate'(Owner:Goal, library, true) ).

watched(Module, Depth, State, Specifier, Argument, Watched) :-
    (   Specifier == 0
    ->  Watched = depth_limit:solve_opaque(Module, Depth, State, Argument)
    ;   Watched = Argument
    ).
