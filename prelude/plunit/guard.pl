% guard.pl: keeps what a test does under --test from reaching the other tests or the report.
:- module(plunit_guard, [start_guarding/1, is_guarding/0, guarded/1, captured/2]).
:- import_only.

:- meta_predicate guarded(0), captured(0, -).
:- dynamic time_limit/1, deadline/1.

% The program's own catch/3 now first asks whether its test is over, so it cannot outlast that.
start_guarding(Seconds) :-
    assertz(time_limit(Seconds)),
    '$trap_halt',
    nb_setval('$recovery_check', plunit_guard:check_recovery).

is_guarding :-
    time_limit(_).

check_recovery(Module:_) :-
    '$modules'(Modules),
    ( memberchk(Module-user, Modules) -> check_test_running ; true ).

check_test_running :-
    (   '$halt_trapped'(Status)
    ->  throw(unwind(halt(Status)))
    ;   deadline(Deadline), '$statistics'(elapsed, Now), Now >= Deadline
    ->  throw(time_limit_exceeded)
    ;   true
    ).

% guarded(:Goal): as once/1, but throws stopped(Why) if Goal halted, aborted or ran out of time.
guarded(Goal) :-
    (   time_limit(Seconds)
    ->  '$statistics'(elapsed, Now),
        Deadline is Now + Seconds,
        ( deadline(_) -> true ; '$trap_halt' ),
        setup_call_cleanup(asserta(deadline(Deadline)),
                           run_to_end(Seconds, Goal, Ended, Ball),
                           retract(deadline(_))),
        ( var(Ball) -> call(Ended) ; throw(stopped(Ball)) )
    ;   once(Goal)
    ).

run_to_end(Seconds, Goal, Ended, Ball) :-
    ( catch(timed(Seconds, Goal), Ball, true) -> Ended = true ; Ended = fail ),
    ( var(Ball) -> catch(check_test_running, Ball, true) ; true ).

% A test that loops in a cleanup holds the usual limit back, so a second follows that it cannot.
timed(Seconds, Goal) :-
    Microseconds is ceiling(min(Seconds + 1, 1.0e12) * 1.0e6),
    '$impose'(insistent, Microseconds, _),
    call_with_time_limit(Seconds, Goal),
    '$lift'.

% captured(:Goal, -Text): Goal must succeed. Text is the start of what it wrote, on either stream.
captured(Goal, Text) :-
    findall(Stream-Alias,
            ( member(Alias, [user_output, user_error]), stream_property(Stream, alias(Alias)) ),
            Standard),
    '$begin_capture'(string(_), Capture, Previous),
    forall(member(Old-Name, Standard), hand_over(Name, Capture, Old, true)),
    call_cleanup(once(Goal), forall(member(Old-Name, Standard), hand_over(Name, Old, Old, false))),
    ( catch('$deliver_capture'(string(Whole), Capture), _, fail) -> true ; Whole = "" ),
    '$end_capture'(string(_), Capture, Previous),
    ( sub_string(Whole, 0, 4000, _, Start) -> string_concat(Start, "...", Text) ; Text = Whole ).

% A test can find its way back to a real stream, so that is muted while the alias is elsewhere.
hand_over(Alias, Holder, Real, Muted) :-
    set_stream(Holder, alias(Alias)),
    '$set_stream'(Real, muted, Muted).
