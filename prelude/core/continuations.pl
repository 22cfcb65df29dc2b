% continuations.pl: stopping a goal half way, and keeping the rest of it as a goal to call later.
%
% See src/machine/continuations.h, which also has shift/1.
:- module(continuations, [reset/3, call_continuation/1]).

:- meta_predicate reset(0, ?, -).

%!  reset(:Goal, ?Ball, -Continuation) is nondet.
%   Calls Goal. If that calls shift/1 with a term that unifies with Ball, reset/3 succeeds there and
%   then, and Continuation is a goal that does the rest. If Goal ends without that, it is 0.
%       ?- reset(( shift(wait), X = 1 ), Ball, _Rest), call(_Rest).
%       X = 1, Ball = wait.
reset(Goal, Ball, Continuation) :-
    '$delimiter'(Ball, Continuation, Delimiter),
    call(Goal),
    arg(2, Delimiter, 0).

%!  call_continuation(+Frames) is nondet.
%   What the continuation that reset/3 gives is a call of.
call_continuation(Frames) :-
    '$level'(Level),
    (   is_list(Frames)
    ->  resume_each(Frames, Level)
    ;   var(Frames)
    ->  throw(error(instantiation_error, _))
    ;   throw(error(type_error(list, Frames), _))
    ).

% One frame at a time, so that the next shift/1 takes all those that wait as one term.
resume_each([], _).
resume_each([Frame|Frames], Level) :-
    (   Frames == []
    ->  resume(Frame, Level)
    ;   resume(Frame, Level),
        resume_each(Frames, Level)
    ).

resume(Frame, Level) :-
    (   nonvar(Frame),
        Frame = call(Goal)
    ->  system:Goal
    ;   '$resume_frame'(Frame, Level)
    ).
