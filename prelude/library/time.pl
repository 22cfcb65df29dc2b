% time.pl: running a goal for a limited time, or a limited number of calls.
%
% The machine has one limit of each kind. A goal inside another runs under the nearer of the two,
% and puts the outer one back when it is left. A limit may strike just as that is about to happen,
% so a second handler stands behind the first.
:- module(time, [call_with_time_limit/2, call_with_inference_limit/3]).

:- meta_predicate call_with_time_limit(+, 0), call_with_inference_limit(0, +, -).

%!  call_with_time_limit(+Seconds, :Goal) is semidet.
%   As once(Goal), but throws time_limit_exceeded if that takes longer than Seconds.
call_with_time_limit(Seconds, Goal) :-
    must_be(number, Seconds),
    get_time(Now),
    Deadline is Now + Seconds,
    '$deadline'(Outer, _),
    (   Seconds =< 0
    ->  throw(time_limit_exceeded)
    ;   Deadline < Outer
    ->  Restore = '$deadline'(_, Outer),
        on_exception(on_exception(timed(Goal, Deadline, Outer), Restore), Restore)
    ;   once(Goal)
    ).

timed(Goal, Deadline, Outer) :-
    '$deadline'(_, Deadline),
    (   call(Goal)
    ->  '$deadline'(_, Outer)
    ;   '$deadline'(_, Outer),
        fail
    ).

on_exception(Goal, Restore) :-
    catch(Goal, Ball, restore_and_rethrow(Restore, Ball)).

restore_and_rethrow(Restore, Ball) :-
    \+ \+ call(Restore),
    '$rethrow'(Ball).

%!  call_with_inference_limit(:Goal, +Limit, -Result) is nondet.
%   Calls Goal, allowing Limit calls for each answer. Result is true if there may be more answers,
%   ! after the last, and inference_limit_exceeded if Goal was stopped.
call_with_inference_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    '$inference_limit'(Outer, Outer),
    Restore = '$inference_limit'(_, Outer),
    catch(on_exception(limited(Goal, Limit, Outer, Outcome), Restore), Ball, Restore),
    (   var(Ball)
    ->  Result = Outcome
    ;   Ball == inference_limit_exceeded
    ->  Result = Ball
    ;   '$rethrow'(Ball)
    ).

limited(Goal, Limit, Outer, Outcome) :-
    (   allow(Limit, Outer),
        '$level'(Before),
        call(Goal),
        '$level'(After),
        '$inference_limit'(_, Outer),
        (   After == Before
        ->  !,
            Outcome = (!)
        ;   (   Outcome = true
            ;   allow(Limit, Outer),
                fail
            )
        )
    ;   '$inference_limit'(_, Outer),
        fail
    ).

allow(Limit, Outer) :-
    '$statistics'(inferences, Now),
    Own is Now + Limit + 1,
    (   Own < Outer
    ->  '$inference_limit'(_, Own)
    ;   true
    ).
