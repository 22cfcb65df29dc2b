% query_running.pl: the one way in which a query or a directive is called.
:- module(query_running, ['$run_query'/1, '$run_query'/2, '$traced_query'/1]).

:- use_module(culprits).
:- use_module(load_hooks).

'$run_query'(Goal) :-
    '$run_query'(Goal, first),
    nb_delete('$running_query').

% '$run_query'(+Module:Goal, +Wanted): Wanted is its first answer, or all. The query is kept as it
% began, to be explained if it turns out not to end.
'$run_query'(Goal, Wanted) :-
    nb_setval('$running_query', Wanted-Goal),
    '$traced_query'(Goal).

'$traced_query'(Goal) :-
    forget_observed_culprit,
    (   query_runner(Goal, Runner)
    ->  call(Runner)
    ;   call(Goal)
    ).
