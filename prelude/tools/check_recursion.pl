% check_recursion.pl: left recursion, in which a call leads back to itself before anything else.
%
% A clause makes a step from its predicate to that of its first goal if it does so for any call,
% with nothing made smaller. A cycle of steps never ends, unless it is tabled or a cut stops it.
:- module(check_recursion, [recursion_finding/3, forget_steps/0]).
:- import_only.

:- use_module(check_arithmetic).
:- use_module(check_cycles).
:- use_module(check_goals).
:- use_module(check_terms).
:- use_module(goal_terms).
:- use_module(sources).

:- dynamic maybe_tabled/2.     % Name, Arity

% A cycle is reported once, at the clause that closes it.
recursion_finding(Start, Layout, left_recursion(Caller, Through)) :-
    \+ ( lacks_a_library, has_unknown_directive ),
    forall(tabled(Name/Arity), assertz(maybe_tabled(Name, Arity))),
    findall(Module:Indicator, written_clause(Indicator, Module, _, _), Repeated),
    sort(Repeated, Predicates),
    findall(edge(From, To, Order, Place-Span),
            (   member(From, Predicates),
                From = _:Name/Arity,
                \+ maybe_tabled(Name, Arity),
                predicate_step(From, To, Place, Span),
                term_order(Place, Order)
            ),
            Steps),
    closing_edge(Steps, edge(_:Caller, _, _, Start-Layout), Passed),
    maplist(arg(2), Passed, Through),
    \+ ( had_error, member(Each, [Caller|Through]), in_unread_declaration(Each) ).

forget_steps :-
    sig_atomic(( retractall(maybe_tabled(_, _)), forget_graph )).

% It may ask a missing library to rewrite the clauses that follow it.
has_unknown_directive :-
    written(_, Module, (:- Directive), _, _),
    atom(Directive),
    \+ memberchk(Directive, [else, endif]),
    \+ '$resolve'(Module:Directive, _).

% A declaration that has a syntax error is lost, as when its operator is from a missing library.
in_unread_declaration(Name/Arity) :-
    once(written_clause(Name/Arity, _, _, place(File, _, _, _))),
    settled(has_tabling_line(File, Name)).

has_tabling_line(File, Name) :-
    source_text(File, Text),
    split_string(Text, "\n", " \t", Lines),
    member(Line, Lines),
    string_concat(":-", Declaration, Line),
    split_string(Declaration, " ,(/", "", Words),
    atom_string(Name, Word),
    memberchk(Word, Words),
    member(Keyword, Words),
    sub_string(Keyword, _, _, _, "table").

% A declaration that is not built in may be the program's own kind of tabling.
tabled(Indicator) :-
    (   program_goal(table(Specification))
    ;   written(_, _, (:- Declaration), _, _),
        compound(Declaration),
        compound_name_arguments(Declaration, Keyword, [Specification]),
        \+ memberchk(Keyword, [include, if, elif]),
        \+ '$resolve'(system:Declaration, _),
        once(( sub_term(Named, Specification), nonvar(Named), memberchk(Named, [_/_, _//_]) ))
    ),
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
    first_goal(Body, BodyLayout, Position, [], first(Goal, Layout, Rank, After)),
    indicator(Goal, Name/Written),
    Arity is Written + Hidden,
    once(written_clause(Name/Arity, Module, _, _)),
    To = Module:Name/Arity,
    (   Hidden =:= 2
    ->  takes_any_call(Head),
        \+ ( Rank == later, only_builds(After, Module, Hidden) )
    ;   \+ ( sub_term(Part, Goal), is_calculation(Part) ),
        (   takes_any_call(Head)
        ->  true
        ;   copy_term(Head, Fresh),
            subsumes_term(Fresh, Goal)
        ),
        (   Rank == first
        ->  true
        ;   \+ generates(Module, Head, Goal, After)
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

% First is first(Goal, GoalLayout, Rank, After), where After lists what follows Goal on its branch.
first_goal(Body, Layout, Position, After, First) :-
    callable(Body),
    (   ( Body = (Left, Right) ; Body = (Left -> Right) ; Body = (\+ Left), Right = true )
    ->  inner_layout(1, Layout, Inner),
        first_goal(Left, Inner, Position, [Right|After], First)
    ;   ( Body = (Left ; Right) ; Body = '|'(Left, Right) )
    ->  (   inner_layout(1, Layout, Inner),
            first_goal(Left, Inner, Position, After, First)
        ;   \+ ( sub_term(Part, Left), nonvar(Part), memberchk(Part, [!, (_ -> _), (_ *-> _)]) ),
            inner_layout(2, Layout, Inner),
            first_goal(Right, Inner, later, After, First)
        )
    ;   First = first(Body, Layout, Position, After)
    ).

takes_any_call(Head) :-
    indicator(Head, Name/Arity),
    functor(General, Name, Arity),
    Head =@= General.

% After a base case, such a clause may be meant to give answers without end: it starts again as
% repeat/0 does, or passes on nothing of its head, or passes on more than it got, or only builds the
% next answer from the last.
generates(Module, Head, Goal, After) :-
    (   Goal-After == Head-[]
    ;   term_variables(Head, Variables),
        \+ ( member(Variable, Variables), contains_var(Variable, Goal) )
    ;   compound(Goal),
        '$arg'(_, Goal, Argument),
        compound(Argument)
    ;   only_builds(After, Module, 0)
    ),
    !.

% These bodies call something, but nothing of the program's, and they read no terminal.
only_builds(Bodies, Module, Hidden) :-
    once(( member(Some, Bodies), Some \== true )),
    forall(member(Body, Bodies),
           (   (   Hidden =:= 2
               ->  \+ has_terminal(Body),
                   Rule = (rest --> Body)
               ;   Rule = (rest :- Body)
               ),
               forall(goal_in(Module, Rule, 0-0, call(_, Goal, _, _), _),
                      '$resolve'(system:Goal, _))
           )).

has_terminal(Body) :-
    (   is_control(Body)
    ->  '$arg'(_, Body, Part),
        has_terminal(Part)
    ;   ( string(Body) ; nonvar(Body), Body = [_|_] )
    ).
