% depth_limit.pl: running a goal while watching how deep it goes.
:- module(depth_limit, [call_with_depth_limit/3]).

:- use_module(goal_terms).

:- meta_predicate call_with_depth_limit(0, +, -).

%!  call_with_depth_limit(:Goal, +Limit, -Result) is nondet.
%   Calls Goal, making every call fail that is nested deeper than Limit. Result is the deepest level
%   used, or depth_limit_exceeded if there are no more answers and some call was too deep.
call_with_depth_limit(Qualified, Limit, Result) :-
    must_be(integer, Limit),
    strip_module(Qualified, Module, Goal),
    duplicate_term(depths(Limit, 0), State),
    ( is_control(Goal) -> Depth = 2 ; Depth = 1 ),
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

% A cut in Goal goes no further than Goal.
solve_opaque(Module, Depth, State, Goal) :-
    '$level'(Cut),
    solve(Goal, Module, Depth, State, Cut).

% Most bodies are conjunctions of plain goals, which are not worth rewriting first.
solve(Body, Module, Depth, State, Cut) :-
    (   \+ callable(Body)
    ->  call(Module:Body)
    ;   Body = (First, Second)
    ->  solve(First, Module, Depth, State, Cut),
        solve(Second, Module, Depth, State, Cut)
    ;   Body == true
    ->  true
    ;   Body == !
    ->  '$cut'(Cut)
    ;   ( is_control(Body) ; Body = _:_ )
    ->  map_body(counted(Module, Depth, State), Body, Counted),
        '$run_body'(Counted, '$depth_limit', Cut)
    ;   descend(Body, Module, Depth, State)
    ).

% counted(+Module, +Depth, +State, +Goal, -Counted): Counted runs Goal, and notes how deep it goes.
counted(Module, Depth, State, Goal, Counted) :-
    (   \+ callable(Goal)
    ->  Counted = solve_opaque(Module, Depth, State, Goal)
    ;   ( Goal == ! ; Goal == true )
    ->  Counted = Goal
    ;   Goal = (\+ Inner)
    ->  Counted = (\+ solve_opaque(Module, Depth, State, Inner))
    ;   Goal = Qualifier:Inner
    ->  (   atom(Qualifier)
        ->  Counted = (true, Plain),    % Lest M:(If -> Then) ; Else become an if-then-else.
            map_body(counted(Qualifier, Depth, State), Inner, Plain)
        ;   Counted = (must_be(atom, Qualifier), solve_opaque(Qualifier, Depth, State, Inner))
        )
    ;   Counted = descend(Goal, Module, Depth, State)
    ).

descend(Goal, Module, Depth, State) :-
    State = depths(Limit, Deepest),
    ( Depth > Deepest -> nb_setarg(2, State, Depth) ; true ),
    Depth =< Limit,
    Deeper is Depth + 1,
    (   '$resolve'(Module:Goal, Owner)
    ->  enter(Goal, Module, Owner, Deeper, State)
    ;   call(Module:Goal)
    ).

enter(Goal, Module, Owner, Deeper, State) :-
    (   is_interpreted(Owner:Goal),
        \+ borrows_context(Module, Owner:Goal)
    ->  as_received(Module, Owner:Goal, Head),
        '$level'(Cut),
        '$clause_source'(Owner:Head, Body, _, _, _),
        solve(Body, Owner, Deeper, State, Cut)
    ;   '$predicate'(Owner:Goal, meta, _),
        goal_specifiers(Module:Goal, Specifiers)
    ->  Goal =.. [Name|Arguments],
        maplist(watched(Module, Deeper, State), Specifiers, Arguments, Watched),
        Call =.. [Name|Watched],
        call(Module:Call)
    ;   call(Module:Goal)
    ).

% The program's own predicates, and those on lists, which can go on for ever.
is_interpreted(Owner:Goal) :-
    (   ( Owner == user ; Owner == '$lists' )
    ->  true
    ;   \+ '$predicate'(Owner:Goal, system, true),
        \+ '$predicate'(Owner:Goal, library, true)
    ).

watched(Module, Depth, State, Specifier, Argument, Watched) :-
    (   Specifier == 0
    ->  Watched = depth_limit:solve_opaque(Module, Depth, State, Argument)
    ;   Watched = Argument
    ).
