% effects.pl: whether this process is still as it was when the submission had been loaded.
%
% A new process costs more than most tests do, so one that is unchanged goes on to the next test.
% To change anything, a program has to call a predicate of the prelude. The engine notes each that
% it has looked up, to compile a call or to make one.
:- module(effects, [watch_effects/0, is_unchanged/0]).
:- import_only.

:- use_module(rehearsal).

:- dynamic may_have_changed/0.

watch_effects :-
    '$note_sought'.

is_unchanged :-
    \+ may_have_changed,
    '$newly_sought'(Indicators),
    (   member(Owner:Name/Arity, Indicators),
        functor(Head, Name, Arity),
        Name/Arity \== assertion/1,
        ( '$predicate'(Owner:Head, tabled, true) ; goal_effect(Owner:Head, lasting) )
    ->  assertz(may_have_changed),
        fail
    ;   true
    ).
