% loop_reports.pl: an account of the running query, once an overflow or a limit has stopped it.
:- module(loop_reports, ['$report_loop'/0, '$query_account'/2]).

:- use_module(loop_text).
:- use_module(renderer).

% '$query_account'(+Steps, -Account): fails if no query is running. What its time limits were to
% stop is watched without them.
'$query_account'(Steps, Account) :-
    '$global_value'('$running_query', Wanted-Query),
    '$size'(Query, 100000, _),
    mapsubterms(unlimited, Query, Goal),
    loop_account(Goal, Account, [answers(Wanted), steps(Steps)]).

unlimited(Limited, once(Goal)) :-
    nonvar(Limited),
    Limited = call_with_time_limit(_, Goal).

'$recursions':loop_found(Remarks) :-
    brief_account(Remarks).

brief_account(Remarks) :-
    catch('$query_account'(40000, Account), error(resource_error(_), _), fail),
    loop_remarks(Account, Remarks).

% The machine has reported a limit of the run, and the query is never to go on.
'$report_loop' :-
    brief_account(Remarks),
    render_remarks(Remarks).
