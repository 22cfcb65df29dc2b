% check_logic.pl: clauses whose order, or lack of a clause, keeps them from doing what they say.
:- module(check_logic, [logic_finding/3]).
:- import_only.

:- use_module(check_goals).
:- use_module(check_terms).
:- use_module(goal_terms).
:- use_module(sources).

logic_finding(Start, Layout, Finding) :-
    setof(Module:Indicator, Head^Place^written_clause(Indicator, Module, Head, Place), Predicates),
    member(Module:Indicator, Predicates),
    findall(Place, written_clause(Indicator, Module, _, Place), Starts),
    is_as_written(Module, Indicator, Starts),
    (   no_base_clause(Module, Indicator, Starts, Start, Finding)
    ;   cut_off(Module, Indicator, Starts, Start, Finding)
    ),
    written(Start, _, Term, Whole, _),
    clause_parts(Term, Own, _, _),
    ( Own == Term -> Layout = Whole ; inner_layout(1, Whole, Layout) ).
logic_finding(Start, Layout, early_test(Name, Indicator)) :-
    written(Start, Module, (Head :- Body), Whole, Names),
    inner_layout(2, Whole, BodyLayout),
    step(Body, BodyLayout, [], [], step(Test, Layout, Before, After)),
    once(( tested_variable(Test, Variable),
           \+ contains_var(Variable, Before),
           member(Later, After),
           needed_goal(Later, Goal),
           binds(Goal, Variable),
           (   contains_var(Variable, Head)
           ->  is_open_question(Module, Head, Variable, Goal)
           ;   true
           )
         )),
    with_names(Variable, Names, Name),
    indicator(Goal, Indicator).

% These are all the clauses that the predicate has, or will have.
is_as_written(Module, Name/Arity, Starts) :-
    functor(Head, Name, Arity),
    \+ ( member(Property, [dynamic, multifile]), predicate_property(Module:Head, Property) ),
    length(Starts, Count),
    predicate_property(Module:Head, number_of_clauses(Count)),
    '$expansion_hooks'(term_expansion, Module, []).

% A loop that reads or serves is meant to go on, so this one must walk a term or only calculate.
no_base_clause(Module, Name/Arity, Starts, Start, no_base_clause(Name/Arity)) :-
    \+ had_error,
    forall(member(Place, Starts),
           (   written(Place, _, Term, _, _),
               clause_parts(Term, Head, Body, Hidden),
               Written is Arity - Hidden,
               once(( needed_goal(Body, Needed), indicator(Needed, Name/Written) )),
               forall(goal_in(Module, Term, 0-0, call(_, Goal, _, _), _),
                      (   indicator(Goal, Called/_),
                          \+ memberchk(Called, [halt, throw, abort, shift]),
                          (   memberchk(Called, [Name, is, =, <, >, =<, >=, =:=, =\=, !])
                          ;   compound(Head), '$arg'(_, Head, Part), compound(Part)
                          )
                      ))
           )),
    Starts = [Start|_].

% Any call that matches the later head matches the earlier one, which then cuts without fail.
cut_off(Module, Indicator, Starts, Start, cut_off(Cut)) :-
    findall(Later-Place,
            (   member(Earlier, Starts),
                written(Earlier, _, Term, Whole, _),
                Term \= (_ => _),
                clause_parts(Term, Head, Body, _),
                inner_layout(2, Whole, BodyLayout),
                certain_cut(Body, BodyLayout, Layout),
                copy_term(Head, Pattern),
                written_clause(Indicator, Module, Pattern, Later),
                term_order(Earlier, First),
                term_order(Later, Second),
                First < Second,
                written(Later, _, Other, _, _),
                clause_parts(Other, OtherHead, _, _),
                subsumes_term(Head, OtherHead),
                span_place(Earlier, Layout, Place)
            ),
            Pairs),
    sort(1, @<, Pairs, Firsts),
    member(Start-Cut, Firsts).

certain_cut(Body, Layout, CutLayout) :-
    (   Body == !
    ->  CutLayout = Layout
    ;   nonvar(Body),
        Body = (First, Rest),
        (   First == !
        ->  inner_layout(1, Layout, CutLayout)
        ;   nonvar(First),
            memberchk(First, [nl, write(_), writeln(_), print(_), format(_), format(_, _)]),
            inner_layout(2, Layout, RestLayout),
            certain_cut(Rest, RestLayout, CutLayout)
        )
    ).

% Step is step(Goal, GoalLayout, Before, After), with what runs before and after it on its branch.
step(Body, Layout, Before, After, Step) :-
    nonvar(Body),
    (   memberchk(Body, [(Left, Right), (Left -> Right), (Left *-> Right)])
    ->  (   Index-Part-Earlier-Later = 1-Left-Before-[Right|After]
        ;   Index-Part-Earlier-Later = 2-Right-[Left|Before]-After
        ),
        inner_layout(Index, Layout, Inner),
        step(Part, Inner, Earlier, Later, Step)
    ;   Body = (_ ; _)
    ->  '$arg'(Index, Body, Part),
        inner_layout(Index, Layout, Inner),
        step(Part, Inner, Before, After, Step)
    ;   Step = step(Body, Layout, Before, After)
    ).

% In `List \= [Head|_]`, a variable inside a side is a pattern.
tested_variable(Left \= Right, Variable) :-
    member(Variable, [Left, Right]),
    var(Variable).
tested_variable(Test, Variable) :-
    ( Test = (\+ Goal) ; Test = not(Goal) ),
    compound(Goal),
    '$arg'(_, Goal, Variable),
    var(Variable).

binds(Goal, Variable) :-
    compound(Goal),
    \+ memberchk(Goal, [\+ _, not(_), _ \= _, _ \== _, _ == _]),
    '$arg'(_, Goal, Argument),
    Argument == Variable.

% A variable of the head has its value if the caller gives one. But nothing in the program calls
% this rule, and after the test it looks the variable up in a table of facts.
is_open_question(Module, Head, Variable, Goal) :-
    binds(Head, Variable),
    indicator(Head, Name/Arity),
    functor(Call, Name, Arity),
    \+ program_goal(Call),
    indicator(Goal, Indicator),
    settled(is_table(Module, Indicator)).

is_table(Module, Indicator) :-
    once(written_clause(Indicator, Module, _, _)),
    forall(written_clause(Indicator, Module, Head, Start),
           ( ground(Head), written(Start, _, Head, _, _) )).
