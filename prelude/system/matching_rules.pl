% matching_rules.pl: rules with =>, whose head must match a goal without binding it.
%
%     size([_|T], N), Guard => Body.       size(L, N) :- nonvar(L), L = [_|T], Guard, !, Body.
%
% A last clause raises the error for a goal that no rule matches. The loader has it added before
% the next directive or at the end of the file, and it steps aside if more rules come after all.
% Asserting or retracting a rule puts a new last clause in place of the old.
:- module(matching_rules,
          [ '$matching_rule'/2, '$note_rules'/2, '$close_rules'/0, '$no_rule'/2, '$assert_rule'/3,
            '$retract_rule'/1, '$closing_clauses'/2, '$written_rule'/2
          ]).
:- use_module(goal_terms).
:- use_module(variable_sets).

:- dynamic
    unclosed/4,         % Module, Name, Arity, Place
    had_rules/3.        % Name, Arity, Module: no other predicate need be searched for a last clause

'$matching_rule'((Left => Body), (Head :- Goal)) :-
    (   nonvar(Left),
        Left = (Pattern, Guard)
    ->  Committed = (Guard, !, Body)
    ;   Pattern = Left,
        Committed = (!, Body)
    ),
    general_head(Pattern, Head, Goal, Committed).

general_head(Pattern, Head, Goal, Rest) :-
    must_be(callable, Pattern),
    (   Pattern = Module:Inner
    ->  Head = Module:InnerHead,
        general_head(Inner, InnerHead, Goal, Rest)
    ;   atom(Pattern)
    ->  Head-Goal = Pattern-Rest
    ;   match_arguments(Pattern, Head, []-Goal, _-Rest)
    ).

% The state is Seen-Goal: the pattern's variables so far, and the open end of the tests.
match_arguments(Pattern, General, Before, After) :-
    compound_name_arguments(Pattern, Name, Patterns),
    foldl(match, Patterns, Variables, Before, After),
    compound_name_arguments(General, Name, Variables).

match(Pattern, Variable, Seen-Goal, After) :-
    (   compound(Pattern)
    ->  Goal = (nonvar(Variable), Variable = General, Inner),
        match_arguments(Pattern, General, Seen-Inner, After)
    ;   var(Pattern),
        \+ is_among(Seen, Pattern)
    ->  Variable = Pattern,
        After = [Pattern|Seen]-Goal
    ;   Goal = (Variable == Pattern, Rest),
        After = Seen-Rest
    ).

% '$note_rules'(+Head, +Place): the predicate of Module:Head has just got a rule.
'$note_rules'(Qualified, Place) :-
    strip_module(Qualified, Module, Head),
    functor(Head, Name, Arity),
    (   unclosed(Module, Name, Arity, _)
    ->  true
    ;   assertz(unclosed(Module, Name, Arity, Place))
    ).

'$close_rules' :-
    '$hold',
    forall(retract(unclosed(Module, Name, Arity, place(File, Line, Offset, _))),
           (   functor(Head, Name, Arity),
               closing_clause(Module:Head, Closing),
               '$add_clause'(Closing, File, Line, Offset)
           )),
    '$lift'.

closing_clause(Module:Head, Module:(Head :- '$no_rule'(Module:Head, Count))) :-
    functor(Head, Name, Arity),
    ( had_rules(Name, Arity, Module) -> true ; assertz(had_rules(Name, Arity, Module)) ),
    '$predicate'(Module:Head, clauses, Count).

'$no_rule'(Module:Goal, Before) :-
    '$predicate'(Module:Goal, clauses, Count),
    Count =:= Before + 1,
    functor(Goal, Name, Arity),
    (   Module == user
    ->  throw(error(existence_error(matching_rule, Goal), context(Name/Arity, _)))
    ;   throw(error(existence_error(matching_rule, Module:Goal), context(Module:Name/Arity, _)))
    ).

% '$closing_clauses'(+Module:Head, -Count): Count is 0 unless the predicate is made of rules.
'$closing_clauses'(Head, Count) :-
    (   whole_predicate(Head, Module:General),
        functor(General, Name, Arity),
        had_rules(Name, Arity, Module)
    ->  findall(closing, '$clause_source'(Module:General, '$no_rule'(_, _), _, _, _), All),
        length(All, Count)
    ;   Count = 0
    ).

whole_predicate(Qualified, Owner:General) :-
    strip_module(Qualified, Module, Head),
    general(Head, General),
    '$resolve'(Module:General, Owner).

'$assert_rule'(Module:Rule, InFront, Reference) :-
    '$matching_rule'(Rule, (Head :- Body)),
    (   whole_predicate(Module:Head, Owner:General),
        '$predicate'(Owner:General, dynamic, true),
        \+ '$predicate'(Owner:General, clauses, 0),
        '$closing_clauses'(Owner:General, 0),
        functor(General, Name, Arity),
        \+ unclosed(Owner, Name, Arity, _),
        is_own(Module:Head, Owner)
    ->  permission_error(assert, procedure, Name/Arity)
    ;   sig_atomic(( '$assert'(Module:(Head :- Body), InFront, Reference), reclose(Module:Head) ))
    ).

% What a module only inherits from user is not what it would assert to.
is_own(Qualified, Owner) :-
    strip_module(Qualified, Module, Head),
    ( Module == Owner -> true ; '$predicate'(Module:Head, import, _) ).

'$retract_rule'(Module:Rule) :-
    '$matching_rule'(Rule, Wanted),
    Wanted = (Head :- _),
    whole_predicate(Module:Head, Owner:General),
    \+ '$closing_clauses'(Owner:General, 0),
    (   '$predicate'(Owner:General, dynamic, true)
    ->  true
    ;   functor(General, Name, Arity),
        permission_error(access, private_procedure, Name/Arity)
    ),
    clause(Owner:General, Body, Reference),
    (   (General :- Body) =@= Wanted
    ->  true
    ;   '$written_rule'((General :- Body), (Left => Right)),
        Rule = (Given => Right),
        strip_module(Given, _, Left)
    ),
    sig_atomic(( ignore(erase(Reference)), reclose(Owner:General) )).

reclose(Head) :-
    whole_predicate(Head, Module:General),
    '$hold',
    forall(retract(Module:(General :- '$no_rule'(_, _))), true),
    (   '$predicate'(Module:General, clauses, 0)
    ->  true
    ;   closing_clause(Module:General, Closing),
        assertz(Closing)
    ),
    '$lift'.

% '$written_rule'(+Clause, -Rule): undoes '$matching_rule'/2, by binding the variables of the head.
'$written_rule'((Head :- Goal), (Left => Body)) :-
    Head =.. [_|Variables],
    foldl(unmatch, Variables, []-Goal, _-Committed),
    (   Committed = (!, Rest)
    ->  Left-Body = Head-Rest
    ;   Committed = (Guard, !, Body),
        Left = (Head, Guard)
    ).

unmatch(Variable, Seen-Goal, After) :-
    (   Goal = (nonvar(Tested), Same = General, Inner),
        Tested-Same == Variable-Variable,
        compound(General),
        compound_name_arguments(General, _, Variables),
        term_variables(Seen-Variable-General, All),
        append(Seen, [Variable|Variables], Distinct),
        All == Distinct
    ->  Variable = General,
        foldl(unmatch, Variables, Seen-Inner, After)
    ;   Goal = (Tested == Pattern, Rest),
        Tested == Variable,
        ( atomic(Pattern) ; is_among(Seen, Pattern) )
    ->  Variable = Pattern,
        After = Seen-Rest
    ;   After = [Variable|Seen]-Goal
    ).
