% query_running.pl: the one way in which a query or a directive is called.
:- module(query_running, ['$run_query'/1]).

:- use_module(culprits).
:- use_module(load_hooks).

% '$run_query'(+Module:Goal)
'$run_query'(Goal) :-
    forget_observed_culprit,
    (   query_runner(Goal, Runner)
    ->  call(Runner)
    ;   call(Goal)
    ).
