% call_time.pl: what a goal has cost, as a dict.
:- module(call_time, [call_time/2, call_time/3]).

% Transparent, so that a clause can assert a predicate of this name and then call it unchanged.
:- '$declare'('$call_time':call_time(_, _), module_transparent).
:- '$declare'('$call_time':call_time(_, _, _), module_transparent).

%!  call_time(:Goal, -Time) is nondet.
%!  call_time(:Goal, -Time, -Result) is nondet.
%   Time is a dict with the cpu and wall seconds and the inferences that Goal has taken so far.
%   Result is true for each answer, or false if Goal has none.
call_time(Goal, Time) :-
    context_module(Module),
    timed(Module:Goal, Time, true).

call_time(Goal, Time, Result) :-
    context_module(Module),
    timed(Module:Goal, Time, Result).

timed(Goal, Time, Result) :-
    readings(Before),
    ( call(Goal) *-> Outcome = true ; Outcome = false ),
    readings(After),
    maplist(difference, [cpu, inferences, wall], Before, After, Pairs),
    dict_pairs(Time, time, Pairs),
    Result = Outcome.

readings(Readings) :-
    maplist('$statistics', [cputime, inferences, elapsed], Readings).

difference(Key, Before, After, Key-Used) :-
    Used is After - Before.
