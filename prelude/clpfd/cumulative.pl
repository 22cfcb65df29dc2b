% cumulative.pl: tasks that share a resource, of which only so much can be in use at one time.
%
% Wherever it is placed, a task runs from its latest start to its earliest end. Adding up those
% parts gives the load that is sure at each time. No other task may then be placed where it would
% take that load over the limit. Once every task is placed, the sure load is the whole load.
:- module(clpfd_cumulative, [run_cumulative/2]).
:- import_only.

:- use_module(clpfd_domain).
:- use_module(clpfd_store).

run_cumulative(Tasks, Limit) :-
    maplist(least_demand, Tasks, Demands),
    foldl(load_changes, Demands, Changes, []),
    keysort(Changes, InOrder),
    periods(InOrder, 0, Limit, Periods),
    maplist(keep_clear(Periods), Demands).

% The task has at least this Length and Amount, and is sure to run from From until To.
least_demand(task(Start, Duration, End, Use, _), demand(Start, Length, Amount, From, To)) :-
    bounds(Duration, Length, _),
    bounds(Use, Amount, _),
    bounds(Start, _, From),
    bounds(End, To, _).

load_changes(demand(_, _, Amount, From, To)) -->
    (   { integer(From), integer(To), From < To }
    ->  { Release is -Amount },
        [From-Amount, To-Release]
    ;   []
    ).

% A period(From, To, Spare) lies between two changes of the load. Fails if one is over the limit.
periods([], _, _, []).
periods([From-Change|Changes], Before, Limit, Periods) :-
    Load is Before + Change,
    (   Changes = [To-_|_], From < To
    ->  Spare is Limit - Load,
        Spare >= 0,
        Periods = [period(From, To, Spare)|More]
    ;   Periods = More
    ),
    periods(Changes, Load, Limit, More).

keep_clear(Periods, Demand) :-
    arg(1, Demand, Start),
    ( integer(Start) -> true ; maplist(avoid(Demand), Periods) ).

avoid(demand(Start, Length, Amount, SureFrom, SureTo), period(From, To, Spare)) :-
    (   Amount =< Spare
    ->  true
    ;   at_most(SureFrom, From), at_most(To, SureTo)
    ->  true   % The task is part of this load already.
    ;   Before is From - Length,
        restrict(Start, [inf-Before, To-sup])
    ).
