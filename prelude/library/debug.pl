% debug.pl: assertions, and messages that are printed only for the topics that are switched on.
:- module(debug, [assertion/1, debug/1, debug/3, nodebug/1, debugging/1, debugging/2]).

:- meta_predicate assertion(0), debug(+, +, :).
:- dynamic topic/2.  % Topic, true or false

%!  assertion(:Goal) is det.
%   Throws an error if Goal fails or throws one. It binds nothing. Inside a unit test it throws
%   nothing: the test fails, and its body goes on.
assertion(Goal) :-
    (   \+ \+ catch(Goal, Ball, broken(Ball, Goal))
    ->  true
    ;   broken(fail, Goal)
    ).

broken(Reason, Goal) :-
    (   memberchk(Reason, ['$aborted', unwind(_), time_limit_exceeded, inference_limit_exceeded])
    ->  throw(Reason)
    ;   '$global_value'('$assertion_handler', Handler),   % Set while a unit test runs.
        Handler \== []
    ->  call(Handler, Reason, Goal)
    ;   throw(error(assertion_error(Reason, Goal), _))
    ).

%!  debug(+Topic) is det.
%   Makes debug/3 print the messages whose topic unifies with Topic.
debug(Topic) :-
    switch(Topic, true).

%!  nodebug(+Topic) is det.
%   Undoes debug/1.
nodebug(Topic) :-
    switch(Topic, false).

switch(Topic, State) :-
    '$replace'(topic(Topic, _), topic(Topic, State)).

%!  debugging(?Topic) is nondet.
%!  debugging(?Topic, ?State) is nondet.
%   Topic is switched on; or State, true or false, says whether it is.
debugging(Topic) :-
    topic(Topic, true).

debugging(Topic, State) :-
    topic(Topic, State).

%!  debug(+Topic, +Format, :Arguments) is det.
%   Prints a line to standard error as format/2 would, if Topic is switched on.
debug(Topic, Format, Qualified) :-
    (   \+ topic(Topic, true)
    ->  true
    ;   strip_module(Qualified, Module, Arguments),
        Module:format(string(Text), Format, Arguments),
        split_string(Text, "\n", "", Lines),
        forall(member(Line, Lines), format(user_error, "% ~w~n", [Line]))
    ).
