% time.pl: running a goal for a limited time, or a limited number of calls.
%
% Backtracking, or a ball, lifts a limit by itself: see src/machine/limits.h.
:- module(time, [call_with_time_limit/2, call_with_inference_limit/3]).

:- meta_predicate call_with_time_limit(+, 0), call_with_inference_limit(0, +, -).

%!  call_with_time_limit(+Seconds, :Goal) is semidet.
%   As once(Goal), but throws time_limit_exceeded if that takes longer than Seconds.
call_with_time_limit(Seconds, Goal) :-
    must_be(number, Seconds),
    ( Seconds =< 0 -> throw(time_limit_exceeded) ; true ),
    ( Seconds < 1.0e12 -> Microseconds is ceiling(Seconds * 1.0e6) ; Microseconds is 10 ^ 18 ),
    '$impose'(time, Microseconds, _),
    call(Goal),
    !,
    '$lift'.

%!  call_with_inference_limit(:Goal, +Limit, -Result) is nondet.
%   Calls Goal, allowing Limit calls for each answer. Result is true if there may be more answers,
%   ! after the last, and inference_limit_exceeded if Goal was stopped.
call_with_inference_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    Calls is Limit + 1,   % The one of Goal itself is free.
    catch(limited(Goal, Calls, Outcome), Ball, true),
    (   var(Ball)
    ->  Result = Outcome
    ;   Ball == inference_limit_exceeded,
        \+ '$has_struck'(Ball)
    ->  Result = Ball
    ;   '$rethrow'(Ball)
    ).

limited(Goal, Calls, Outcome) :-
    '$impose'(inferences, Calls, Limit),
    '$level'(Before),
    call(Goal),
    '$level'(After),
    (   After == Before
    ->  '$lift',
        Outcome = (!)
    ;   '$lift',
        Outcome = true
    ;   '$renew'(Limit, Calls),
        fail
    ).
