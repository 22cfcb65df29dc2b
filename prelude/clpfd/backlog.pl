% backlog.pl: changes to infinite domains, passed on only when someone looks.
%
% Each new link of X1 #> X2, X2 #> X3, ... raises the least value of all the earlier variables, so
% a chain would take quadratic time. But through sums, a bound with nothing opposite it reaches only
% other such bounds: it can neither empty a domain nor fix a value. So once such changes have used
% up an allowance, which grows with the constraints posted, they wait. Whatever shows a domain
% catches up first, from the latest change, whose one sweep makes the earlier ones needless.
%
% Any other constraint on an infinite domain might conclude something from such a bound. It is
% alert, and nothing waits while there is one.
%
%     backlog(Spent, Records, Alert)        Spent is `catching_up` while nothing may wait
:- module(clpfd_backlog, [put_off/2, catch_up/0, note_bounded/1, note_posted/2]).
:- import_only.

:- use_module(clpfd_store).

backlog(Backlog) :-
    (   '$global_value'('$clpfd_backlog', Backlog),
        Backlog = backlog(_, _, _)
    ->  true
    ;   duplicate_term(backlog(0, [], []), Backlog),
        b_setval('$clpfd_backlog', Backlog)
    ).

% put_off(+Record, -Waits): the domain has changed, and is infinite at the same ends as before.
put_off(Record, Waits) :-
    backlog(Backlog),
    Backlog = backlog(Spent, Records, Before),
    current_round(Round),
    (   Spent == catching_up
    ->  Waits = false
    ;   Spent < 1000 + 2 * Round
    ->  Waits = false,
        Now is Spent + 1,
        setarg(1, Backlog, Now)
    ;   from_first_alert(Before, Alert),
        setarg(3, Backlog, Alert),
        (   Alert == []
        ->  Waits = true,
            setarg(8, Record, put_off(_)),
            setarg(2, Backlog, [Record|Records])
        ;   Waits = false
        )
    ).

% An end of the domain is no longer infinite, so a change that waits here may begin to matter.
note_bounded(Record) :-
    ( arg(8, Record, Mark), nonvar(Mark) -> schedule([propagator(idle, catch_up)]) ; true ).

from_first_alert([], []).
from_first_alert([Propagator-Variables|Others], Alert) :-
    (   \+ arg(1, Propagator, retired),
        has_infinite(Variables)
    ->  Alert = [Propagator-Variables|Others]
    ;   from_first_alert(Others, Alert)
    ).

has_infinite([X|Xs]) :-
    bounds(X, Min, Max),
    ( integer(Min), integer(Max) -> has_infinite(Xs) ; true ).

note_posted(Propagator, Variables) :-
    (   arg(2, Propagator, Constraint),
        \+ only_passes_on(Constraint),
        has_infinite(Variables)
    ->  backlog(Backlog),
        arg(3, Backlog, Alert),
        setarg(3, Backlog, [Propagator-Variables|Alert]),
        catch_up
    ;   true
    ).

only_passes_on(linear(_, _, _)).
only_passes_on(offset(_, _, _)).
only_passes_on(mirror(_, _, _)).
only_passes_on(function(_ * _, Z)) :-
    has_infinite([Z]).

catch_up :-
    (   '$global_value'('$clpfd_backlog', Backlog),
        Backlog = backlog(Spent, Records, _),
        Records \== []
    ->  setarg(1, Backlog, catching_up),
        setarg(2, Backlog, []),
        maplist(resume, Records),
        setarg(1, Backlog, Spent)
    ;   true
    ).

resume(Record) :-
    setarg(8, Record, _),
    pass_on(Record).
