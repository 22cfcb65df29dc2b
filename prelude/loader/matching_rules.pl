% matching_rules.pl: rules with =>, whose head must match a goal without binding it.
%
%     size([_|T], N), Guard => Body.       size(L, N) :- nonvar(L), L = [_|T], Guard, !, Body.
%
% A last clause raises the error for a goal that no rule matches. The loader has it added before
% the next directive or at the end of the file, and it steps aside if more rules come after all.
:- module(matching_rules, ['$matching_rule'/2, '$note_rules'/2, '$close_rules'/0, '$no_rule'/2]).

:- dynamic unclosed/4.  % Module, Name, Arity, Place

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
        \+ ( member(Other, Seen), Other == Pattern )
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
               '$predicate'(Module:Head, clauses, Count),
               '$add_clause'(Module:(Head :- '$no_rule'(Module:Head, Count)), File, Line, Offset)
           )),
    '$lift'.

'$no_rule'(Module:Goal, Before) :-
    '$predicate'(Module:Goal, clauses, Count),
    Count =:= Before + 1,
    functor(Goal, Name, Arity),
    (   Module == user
    ->  throw(error(existence_error(matching_rule, Goal), context(Name/Arity, _)))
    ;   throw(error(existence_error(matching_rule, Module:Goal), context(Module:Name/Arity, _)))
    ).
