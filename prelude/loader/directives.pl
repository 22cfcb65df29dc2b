% directives.pl: running the goals of a file, so that one that goes wrong costs only a message.
:- module(directives, [run_goal/3, supervised/4, report_ball/2]).
:- import_only.

:- use_module(load_hooks).
:- use_module(unserved).

:- meta_predicate supervised(+, +, 0, 0).

% run_goal(+Goal, +Place, +Failure): Failure is the warning to give if Goal fails.
run_goal(Goal, Place, Failure) :-
    supervised(directive, Place, attempt(Goal, Place, Failure), true).

% supervised(+Kind, +Place, :Goal, :Instead): Goal runs a file's own code: a `directive`, or its
% expansion `hooks`. A supervisor may choose to call Instead.
supervised(Kind, Place, Goal, Instead) :-
    ( supervisor(Supervisor) -> call(Supervisor, Kind, Place, Goal, Instead) ; call(Goal) ).

attempt(Goal, Place, Failure) :-
    (   catch('$run_query'(Goal), Ball, report_ball(Ball, Place))
    ->  true
    ;   '$report'(warning, Place, '$message'(Failure))
    ).

% A limit around the load strikes only once, so its ball must get out.
report_ball(Ball, Place) :-
    '$rethrow_unwinding'(Ball),
    ( '$has_struck'(Ball) -> '$rethrow'(Ball) ; true ),
    ( is_known_lack(Ball, Place) -> true ; '$report_exception'(Ball, Place) ).
