% check_goals.pl: the goals that a term of check_terms.pl calls, with where each is written.
:- module(check_goals,
          [goal_in/5, collect_goals/0, program_goal/1, lacks_a_library/0, needed_goal/2,
           forget_goals/0]).
:- import_only.

:- use_module(check_terms).
:- use_module(goal_terms).

:- dynamic program_goal/1.

% goal_in(+Module, +Term, +Layout, -Call, -GoalLayout): each goal of a clause or a directive, from
% left to right. Call is call(Module, Goal, Added, Setting). Goal has the Added arguments that a
% grammar rule or a meta-call gives it. Setting is `caught` if an error in it may be on purpose,
% `passed` in an argument of another goal, and otherwise `plain`.
goal_in(Module, Term, Layout, Call, GoalLayout) :-
    (   ( Term = (:- Body) ; Term = (?- Body) )
    ->  \+ is_for_the_loader(Body),
        inner_layout(1, Layout, BodyLayout),
        goal(Body, BodyLayout, 0, Module, plain, Call, GoalLayout)
    ;   clause_parts(Term, Head, Body, Hidden),
        Body \== true,
        inner_layout(2, Layout, BodyLayout),
        ( Head = test(_, _) -> Setting = caught ; Setting = plain ),
        ( Hidden =:= 2 -> Kind = (//) ; Kind = 0 ),
        goal(Body, BodyLayout, Kind, Module, Setting, Call, GoalLayout)
    ).

is_for_the_loader(Directive) :-
    indicator(Directive, Indicator),
    memberchk(Indicator, [module/2, include/1, if/1, elif/1, else/0, endif/0]).

% Kind is as in meta_predicate/1.
goal(Term, Layout, Kind, Module, Setting, Call, GoalLayout) :-
    callable(Term),
    (   Term = Inner:Plain
    ->  atom(Inner),
        inner_layout(2, Layout, PlainLayout),
        goal(Plain, PlainLayout, Kind, Inner, Setting, Call, GoalLayout)
    ;   transparent(Kind, Term, Parts)
    ->  member(Index-PartKind, Parts),
        arg(Index, Term, Part),
        inner_layout(Index, Layout, PartLayout),
        goal(Part, PartLayout, PartKind, Module, Setting, Call, GoalLayout)
    ;   added_arguments(Kind, Term, Added),
        extended(Term, Added, Goal),
        (   Call = call(Module, Goal, Added, Setting),
            GoalLayout = Layout
        ;   goal_argument(Module, Goal, Index, PartKind),
            arg(Index, Goal, Part),
            inner_layout(Index, Layout, PartLayout),
            ( ( Setting == caught ; catches(Goal, Index) ) -> Within = caught ; Within = passed ),
            goal(Part, PartLayout, PartKind, Module, Within, Call, GoalLayout)
        )
    ).

added_arguments(Kind, Term, Count) :-
    (   integer(Kind)
    ->  Count = Kind
    ;   Kind == (//),
        Term \== !
    ->  Count = 2
    ;   Count = 0
    ).

transparent(^, _^_, [2-(^)]).
transparent(//, {_}, [1-0]).
transparent(//, Term, []) :-
    ( Term = [_|_] ; Term == [] ; Term == {} ).
transparent(Kind, Term, Parts) :-
    memberchk(Kind, [0, ^, //]),
    is_control(Term),
    ( Term = (\+ _) -> Parts = [1-Kind] ; Parts = [1-Kind, 2-Kind] ).

% What the program's own meta-predicates do with their goals is not known.
goal_argument(Module, Goal, Index, Kind) :-
    compound(Goal),
    (   compound_name_arguments(Goal, call, [_|Given])
    ->  Index = 1,
        length(Given, Kind)
    ;   compound_name_arguments(Goal, >>, [Parameters, _|Given])
    ->  Index = 2,
        is_list(Parameters),
        same_length(Parameters, Given),
        Kind = 0
    ;   '$resolve'(Module:Goal, Owner),
        \+ ( '$predicate'(Owner:Goal, file, File), File \== [] ),
        goal_position(Module:Goal, Index, Kind)
    ).

catches(catch(_, _, _), 1).
catches(catch_with_backtrace(_, _, _), 1).

% A library that could not be loaded may have been there to define functions, or to table.
lacks_a_library :-
    settled(imports_missing_library).

imports_missing_library :-
    member(Goal, [use_module(Source), use_module(Source, _), ensure_loaded(Source)]),
    program_goal(Goal),
    ground(Source),
    Source = library(_),
    \+ catch(exists_source(Source), error(_, _), fail).

% Which arguments are goals is known only when all has been loaded.
collect_goals :-
    forall(( written(_, Module, Term, Layout, _),
             goal_in(Module, Term, Layout, call(_, Goal, _, _), _) ),
           assertz(program_goal(Goal))).

forget_goals :-
    retractall(program_goal(_)).

% A goal that must succeed for Body to succeed.
needed_goal(Body, Goal) :-
    callable(Body),
    (   Body = (First, Second)
    ->  ( needed_goal(First, Goal) ; needed_goal(Second, Goal) )
    ;   Goal = Body
    ).
