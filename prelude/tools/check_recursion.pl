% check_recursion.pl: left recursion, in which a call leads back to itself before anything else.
%
% A clause makes a step from its predicate to that of its first goal if it does so for any call,
% with nothing made smaller. A cycle of steps never ends, unless it is tabled or a cut stops it.
:- module(check_recursion, [recursion_finding/3]).
:- import_only.

:- use_module(check_arithmetic).
:- use_module(check_goals).
:- use_module(check_terms).
:- use_module(sources).

:- dynamic step/5.      % Name, Module:Name/Arity, the same for the goal, Start, GoalLayout

recursion_finding(Start, Layout, left_recursion(Caller, Through)) :-
    findall(Indicator, tabled(Indicator), Tabled),
    findall(Module:Indicator, written_clause(Indicator, Module, _, _), Repeated),
    sort(Repeated, Predicates),
    forall(( member(Predicate, Predicates), Predicate = _:Name/Arity,
             \+ memberchk(Name/Arity, Tabled),
             predicate_step(Predicate, To, Place, Span) ),
           assertz(step(Name, Predicate, To, Place, Span))),
    step(_, From, Next, Start, Layout),
    term_order(Start, Order),
    way_back([Next-[]], From, Order, [Next], Through),
    From = _:Caller.

% A breadth-first search. It takes only steps written before Order, so that a cycle is reported
% once, at the clause that closes it.
way_back([Here-Passed|Queue], Target, Order, Seen, Through) :-
    (   Here == Target
    ->  reverse(Passed, Through)
    ;   Here = _:Name/Arity,
        findall(Next,
                (   step(Name, Here, Next, Start, _),
                    term_order(Start, Earlier),
                    Earlier < Order,
                    \+ memberchk(Next, Seen)
                ),
                Found),
        sort(Found, New),
        findall(Next-[Name/Arity|Passed], member(Next, New), Ways),
        append(Queue, Ways, Longer),
        append(New, Seen, AllSeen),
        way_back(Longer, Target, Order, AllSeen, Through)
    ).

tabled(Indicator) :-
    program_goal(table(Specification)),
    sub_term(Part, Specification),
    callable(Part),
    (   Part = _/_
    ->  Indicator = Part
    ;   Part = Name//Visible,
        integer(Visible)
    ->  Arity is Visible + 2,
        Indicator = Name/Arity
    ;   indicator(Part, Indicator)
    ).

predicate_step(Module:Indicator, To, Start, Layout) :-
    findall(Place, written_clause(Indicator, Module, _, Place), Starts),
    reached_clause(Starts, first, Start, Position),
    written(Start, _, Term, Whole, _),
    ( Term = (_ :- _) ; Term = (_ --> _) ),
    clause_parts(Term, Head, Body, Hidden),
    inner_layout(2, Whole, BodyLayout),
    first_goal(Body, BodyLayout, Position, Goal, Layout, Rank),
    indicator(Goal, Name/Written),
    Arity is Written + Hidden,
    once(written_clause(Name/Arity, Module, _, _)),
    To = Module:Name/Arity,
    (   Hidden =:= 2
    ->  takes_any_call(Head)
    ;   \+ ( sub_term(Part, Goal), is_calculation(Part) ),
        (   takes_any_call(Head)
        ->  true
        ;   copy_term(Head, Fresh),
            subsumes_term(Fresh, Goal)
        ),
        (   Rank == first
        ->  true
        ;   \+ generates(Module, Head, Goal, Term)
        )
    ).

% The clauses up to the first that has a cut. Position is `first` or `later`.
reached_clause([First|Others], Rank, Start, Position) :-
    (   Start = First,
        Position = Rank
    ;   written(First, _, Term, _, _),
        \+ ( sub_term(Part, Term), Part == ! ),
        reached_clause(Others, later, Start, Position)
    ).

first_goal(Body, Layout, Position, Goal, GoalLayout, Rank) :-
    callable(Body),
    (   ( Body = (First, _) ; Body = (First -> _) ; Body = (\+ First) )
    ->  inner_layout(1, Layout, Inner),
        first_goal(First, Inner, Position, Goal, GoalLayout, Rank)
    ;   ( Body = (Left ; Right) ; Body = '|'(Left, Right) )
    ->  (   inner_layout(1, Layout, Inner),
            first_goal(Left, Inner, Position, Goal, GoalLayout, Rank)
        ;   \+ ( sub_term(Part, Left), nonvar(Part), memberchk(Part, [!, (_ -> _), (_ *-> _)]) ),
            inner_layout(2, Layout, Inner),
            first_goal(Right, Inner, later, Goal, GoalLayout, Rank)
        )
    ;   Goal-GoalLayout-Rank = Body-Layout-Position
    ).

takes_any_call(Head) :-
    indicator(Head, Name/Arity),
    functor(General, Name, Arity),
    Head =@= General.

% After a base case, such a clause may be meant to give answers without end: it passes on nothing
% of its head, or passes on more than it got, or only builds the next answer from the last.
generates(Module, Head, Goal, Clause) :-
    (   term_variables(Head, Variables),
        \+ ( member(Variable, Variables), contains_var(Variable, Goal) )
    ;   compound(Goal),
        '$arg'(_, Goal, Argument),
        compound(Argument)
    ;   findall(Other, goal_in(Module, Clause, 0-0, call(_, Other, _, _), _), [_|Others]),
        Others \== [],
        forall(member(Other, Others), '$resolve'(system:Other, _))
    ),
    !.
