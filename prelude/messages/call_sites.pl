% call_sites.pl: where in its clause a running call is written.
%
% A frame says only which predicate was called, and which of the clause's calls to it this is. So
% the clause is read again, and its calls are counted as the compiler counts them.
:- module(call_sites, [frame_place/2, frame_call/6, body_goal/4]).
:- import_only.
:- use_module(goal_terms).
:- use_module(sources).

% frame_place(+Frame, -Place): where the call of a frame of '$error_trail'/2 is written. That is
% the start of the clause if the call is not there, as when the clause was made by expansion.
frame_place(Frame, Place) :-
    Frame = frame(_, File, Line, Offset, _, _),
    File \== [],
    (   frame_call(Frame, Start, _, _, _, Layout)
    ->  span_place(Start, Layout, Place)
    ;   Place = place(File, Line, Offset, Offset)
    ).

% frame_call(+Frame, -Start, -Clause, -Names, -Goal, -Layout): the call, as its clause has it.
frame_call(Frame, Start, Clause, Names, Goal, Span) :-
    Frame = frame(Caller, File, Line, Offset, Callee, Occurrence),
    Start = place(File, Line, Offset, Offset),
    read_again(Start, Clause, Layout, Names),
    (   Caller = yall_lambdas:_     % A compiled lambda has the place of the clause around it.
    ->  findall(Found, call_in_lambda(Clause, Layout, Callee, Occurrence, _-Found), [Span]),
        call_in_lambda(Clause, Layout, Callee, Occurrence, Goal-Span)
    ;   call_nth(call_in_clause(Clause, Layout, Callee, Goal-Span), Occurrence)
    ),
    !.

call_in_lambda(Clause, Layout, Callee, Occurrence, Call) :-
    part_layout(Clause, Layout, Lambda, LambdaLayout),
    subsumes_term(_>>_, Lambda),
    argument_layout(2, Lambda, LambdaLayout, Body, BodyLayout),
    call_nth(call_in_body(Body, BodyLayout, 0, Callee, Call), Occurrence).

call_in_clause(Clause, Layout, '.'/3, Call) :-
    Clause = (Head :- _),
    Head \= (_ := _),
    argument_layout(1, Clause, Layout, Head, HeadLayout),
    dot_in(Head, HeadLayout, Call).
call_in_clause(Clause, Layout, Callee, Call) :-
    (   Clause = (_ :- _)
    ->  Hidden = 0,
        Index = 2
    ;   Clause = (_ => _)  % The guard is beside the head.
    ->  Hidden = 0
    ;   Clause = (_ --> _),
        Hidden = 2,
        Index = 2
    ),
    argument_layout(Index, Clause, Layout, Body, BodyLayout),
    (   Index =:= 1
    ->  Body = (_, _),
        argument_layout(2, Body, BodyLayout, Guard, GuardLayout),
        call_in_body(Guard, GuardLayout, Hidden, Callee, Call)
    ;   call_in_body(Body, BodyLayout, Hidden, Callee, Call)
    ).

% Hidden counts the arguments that a grammar rule adds.
call_in_body(Body, Layout, 0, call/1, call(Body)-Layout) :-
    var(Body).
call_in_body(Body, Layout, Hidden, Name/Arity, Call) :-
    callable(Body),
    (   ( has_parts(Body) ; Hidden =:= 0, compiled_in_line(Body, Index) )
    ->  argument_layout(Index, Body, Layout, Part, PartLayout),
        call_in_body(Part, PartLayout, Hidden, Name/Arity, Call)
    ;   Hidden-Body = 2-{_}
    ->  argument_layout(1, Body, Layout, Goal, GoalLayout),
        call_in_body(Goal, GoalLayout, 0, Name/Arity, Call)
    ;   Name/Arity == '.'/3
    ->  \+ ( goal_position(user:Body, _, Specifier), memberchk(Specifier, [0, ^]) ),
        dot_in(Body, Layout, Call)
    ;   Written is Arity - Hidden,
        indicator(Body, Name/Written),
        Call = Body-Layout
    ).

% Each Dict.Function is a call of '.'/3, the innermost first. Those in a lambda are called later.
dot_in(Term, Layout, Call) :-
    compound(Term),
    Term \= _>>_,
    (   argument_layout(_, Term, Layout, Argument, Inner),
        dot_in(Argument, Inner, Call)
    ;   indicator(Term, '.'/2),
        Call = Term-Layout
    ).

% The arguments whose goals src/code/body.c counts as the clause's own.
compiled_in_line(once(_), 1).
compiled_in_line(ignore(_), 1).
compiled_in_line(not(_), 1).
compiled_in_line(forall(_, _), _).
compiled_in_line(findall(_, _, _), 2).

% body_goal(+Body, +Layout, -Goal, -GoalLayout): each goal that is not a control construct.
body_goal(Body, Layout, Goal, GoalLayout) :-
    (   nonvar(Body),
        ( has_parts(Body) ; Body = (:- _) ; Body = (?- _) )
    ->  argument_layout(_, Body, Layout, Part, PartLayout),
        body_goal(Part, PartLayout, Goal, GoalLayout)
    ;   Goal-GoalLayout = Body-Layout
    ).

has_parts(Body) :-
    ( is_control(Body) -> true ; Body = _:_ ).
