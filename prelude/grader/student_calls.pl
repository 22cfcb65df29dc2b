% student_calls.pl: the calls that a test makes of the student's program.
%
% The test is run again by the interpreter, which hands each such call to the machine. So the call
% is found wherever it is, in a findall/3 or behind a helper, and has the values that it really got.
%
%     call(Number, Goal, Count, Answers, State)
%
% Answers are the first few of Count. State is running, answered or exhausted. An error or a limit
% leaves its call running. Goal and Answers are cut down to what can be shown.
:- module(student_calls, [latest_calls/2, at_call/4, briefly/2]).
:- import_only.

:- use_module(clause_origins).
:- use_module(observation).
:- use_module(own_files).
:- use_module(rehearsal).

:- meta_predicate at_call(+, +, 2, -), briefly(+, 0).

most(answers, 4).
most(inferences, 3000000).

% latest_calls(+Test, -Calls): the last three that were at work, the latest first.
latest_calls(Test, Calls) :-
    duplicate_term(log(0, []), Log),
    most(inferences, Most),
    replay(Test, Most, logged(Log), Log),
    arg(2, Log, Calls).

% at_call(+Test, +Call, :Action, -Result): runs Test up to Call, so that the database is as it was
% then, and gives the Result of call(Action, Goal, Result) in its place.
at_call(Test, Call, Action, Result) :-
    duplicate_term(log(0, none), Log),
    most(inferences, Once),
    Most is 4 * Once,
    replay(Test, Most, replaced(Log, Call, Action), Log),
    arg(2, Log, found(Result)).

replay(Test, Most, Handler, Log) :-
    Observer = around(student_calls:take(Handler, Log), student_calls:unmoved),
    unheard(snapshot(student_calls:( \+ \+ briefly(Most, observe(Observer, Test, test)) ; true ))).

% briefly(+Inferences, :Goal): as once/1, but fails on an exception or after so many inferences.
briefly(Most, Goal) :-
    catch(call_with_inference_limit(once(Goal), Most, Result), _, fail),
    Result \== inference_limit_exceeded.

unmoved(_, _).

take(Handler, Log, step(Goal, _, _, _, frame(Observer, Module, _, _, _), _), Run) :-
    (   is_own_goal(Module:Goal)
    ->  arg(1, Log, Before),
        Number is Before + 1,
        nb_setarg(1, Log, Number),
        call(Handler, Number, Module:Goal)
    ;   wrapped(Goal, Inner)
    ->  observe(Observer, Module:Inner, test)
    ;   call(Run)
    ).

% The interpreter does not look inside these. A broken assertion ends the test, to be its last word.
wrapped(assertion(Goal), \+ \+ Goal).
wrapped(call_with_time_limit(_, Goal), once(Goal)).
wrapped(call_with_inference_limit(Goal, _, !), once(Goal)).

logged(Log, Number, Module:Goal) :-
    shown_part(Goal, Called),
    duplicate_term(call(Number, Called, 0, [], running), Call),
    note(running, Call, Log),
    (   call(Module:Goal),
        add_answer(Goal, Call),
        ( note(answered, Call, Log) ; note(running, Call, Log), fail )
    ;   note(exhausted, Call, Log),
        fail
    ).

add_answer(Goal, Call) :-
    Call = call(_, _, Before, Earlier, _),
    Count is Before + 1,
    nb_setarg(3, Call, Count),
    (   most(answers, Most),
        Count =< Most
    ->  shown_part(Goal, Answer),
        append(Earlier, [Answer], Answers),
        nb_setarg(4, Call, Answers)
    ;   true
    ).

note(State, Call, Log) :-
    nb_setarg(5, Call, State),
    arg(1, Call, Number),
    arg(2, Log, Earlier),
    findall(Other, limit(2, ( member(Other, Earlier), \+ arg(1, Other, Number) )), Others),
    nb_setarg(2, Log, [Call|Others]).

% A test that draws random numbers may take another course this time, and then gets no account.
replaced(Log, call(Wanted, Called, _, _, _), Action, Number, Module:Goal) :-
    (   Number < Wanted
    ->  call(Module:Goal)
    ;   Number =:= Wanted,
        shown_part(Goal, Same),
        Same =@= Called,
        call(Action, Module:Goal, Result)
    ->  nb_setarg(2, Log, found(Result)),
        throw(replayed)
    ;   throw(replayed)
    ).

shown_part(Goal, Part) :-
    snapshot(Goal, [], at(none, []), goal(Part, _, _)).
