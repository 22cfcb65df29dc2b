% idle_quantifiers.pl: warning of X^Goal where it only calls Goal.
%
% It means more only in front of the whole goal of bagof/3 or a relative. Most uses of ^ are powers
% or data, so only the goals of a clause are searched, and those of the system's meta-predicates.
:- module(idle_quantifiers, ['$check_quantifiers'/3, '$check_query'/1]).

:- use_module(goal_terms).
:- use_module(loader_state).
:- use_module(sources).

% '$check_query'(+Goal): Goal is the latest query.
'$check_query'(Goal) :-
    (   '$mentions'(Goal, ^)
    ->  latest_query(Start),
        '$check_quantifiers'(Goal, [], Start)
    ;   true
    ).

% '$check_quantifiers'(+Term, +Owner, +Start): Term has been read at Start.
'$check_quantifiers'(Term, Owner, Start) :-
    '$source_module'(Module),
    (   \+ '$strict',
        \+ unchecked(no_effect, Owner),
        \+ goal_origin(Module:(_^_), program),
        \+ \+ idle_in_clause(Term, Start, Module, _, _)
    ->  ( read_again(Start, Clause, Layout, Names) -> true ; Clause-Names = Term-[] ),
        forall(idle_in_clause(Clause, Start, Module, Idle, Around),
               warn(Idle, Around, Clause-Layout, Names, Start))
    ;   true
    ).

warn(Idle, Around, Clause-Layout, Names, Start) :-
    (   nonvar(Layout),
        part_layout(Clause, Layout, Part, Span),
        same_term(Part, Idle)
    ->  span_place(Start, Span, Place)
    ;   Place = Start
    ),
    Idle = Variables^_,
    '$report'(warning, Place, '$message'(idle_quantifier(term(Variables, Names), Around))).

% Around is the bagof/3 or relative that the goal Idle is inside, or none.
idle_in_clause(Clause, Start, Module, Idle, Around) :-
    nonvar(Clause),
    (   ( Clause = (_ :- Body) ; Clause = (_ => Body) ; Clause = (:- Body) ; Clause = (?- Body) )
    ->  true
    ;   Start = place(text(_), _, _, _)
    ->  Body = Clause
    ;   Clause = (_ --> Grammar),
        braced_goal(Grammar, Body)
    ),
    idle(Body, Module, none, Idle, Around).

braced_goal(Grammar, Goal) :-
    (   is_control(Grammar)
    ->  arg(_, Grammar, Part),
        braced_goal(Part, Goal)
    ;   nonvar(Grammar),
        Grammar = {Goal}
    ).

idle(Goal, Module, Outer, Idle, Around) :-
    compound(Goal),
    (   Goal = _^_
    ->  ( Idle-Around = Goal-Outer ; idle_under(Goal, Module, Outer, Idle, Around) )
    ;   Goal = Inner:Plain
    ->  atom(Inner),
        idle(Plain, Inner, Outer, Idle, Around)
    ;   is_control(Goal)
    ->  arg(_, Goal, Part),
        idle(Part, Module, Outer, Idle, Around)
    ;   \+ is_lambda(Goal),
        \+ goal_origin(Module:Goal, program),
        goal_position(Module:Goal, Index, Specifier),
        arg(Index, Goal, Part),
        (   Specifier == (^)
        ->  indicator(Goal, Collector),
            idle_under(Part, Module, Collector, Idle, Around)
        ;   Specifier == 0,
            idle(Part, Module, Outer, Idle, Around)
        )
    ).

% The same, past the quantifiers in front of Goal.
idle_under(Goal, Module, Outer, Idle, Around) :-
    (   nonvar(Goal),
        ( Goal = _^Inner ; Goal = _:Inner, subsumes_term(_^_, Inner) )
    ->  idle_under(Inner, Module, Outer, Idle, Around)
    ;   idle(Goal, Module, Outer, Idle, Around)
    ).

is_lambda(\_).
is_lambda(_>>_).
