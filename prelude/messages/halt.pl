% halt.pl: ending a run, or the whole process.
:- module(halt,
          [ halt/0, halt/1, at_halt/1, abort/0,
            '$trap_halt'/0, '$halt_trapped'/1, '$rethrow_unwinding'/1
          ]).

:- meta_predicate at_halt(0).
:- dynamic hook/1, trapping/0, trapped/1.

%!  halt is det.
%   Exits with status 0, or with 1 if errors have been reported.
halt :-
    (   '$blemished'
    ->  halt(1)
    ;   halt(0)
    ).

%!  halt(+Status) is det.
%   Runs the goals given to at_halt/1, and exits with Status.
halt(Status) :-
    (   integer(Status),
        trapping
    ->  assertz(trapped(Status)),
        throw(unwind(halt(Status)))
    ;   integer(Status)
    ->  run_hooks,
        Byte is Status mod 256,
        '$halt'(Byte)
    ;   var(Status)
    ->  throw(error(instantiation_error, context(system:halt/1, _)))
    ;   throw(error(type_error(integer, Status), context(system:halt/1, _)))
    ).

% From now on halt/1 only notes its status, and throws. Earlier notes are forgotten.
'$trap_halt' :-
    sig_atomic(( retractall(trapped(_)), '$replace'(trapping, trapping) )).

'$halt_trapped'(Status) :-
    trapped(Status).

% A hook is removed before it runs, so it may call halt/1 itself.
run_hooks :-
    (   retract(hook(Goal))
    ->  (   catch(Goal, Ball, '$report_exception'(Ball, none))
        ->  true
        ;   '$report'(warning, none, '$message'(halt_hook_failed(Goal)))
        ),
        run_hooks
    ;   true
    ).

%!  at_halt(:Goal) is det.
%   Has Goal run when the process exits, before the goals that were given earlier.
at_halt(Goal) :-
    asserta(hook(Goal)).

%!  abort is det.
%   Abandons the running query, and returns to the prompt.
abort :-
    throw('$aborted').

% An abort is meant to reach the toplevel, so it is not a fault to report and go on from.
'$rethrow_unwinding'(Ball) :-
    ( Ball == '$aborted' -> throw(Ball) ; true ).
