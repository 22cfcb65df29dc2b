% cut_trials.pl: the cuts without which a goal that fails would succeed, or get further.
%
% The goal is run again for each cut, with that cut left out. Such a trial takes ways that the
% program never would, so it must change nothing: it skips output, and ends at any other goal that
% is not known to be harmless. Its length is bounded by that of the search itself.
:- module(cut_trials, [harmful_cuts/5]).
:- import_only.

:- use_module(clause_origins).
:- use_module(dead_ends).
:- use_module(observation).

most(trials, 12).
most(cuts, 2).
most(calls, 100000).
most(depth, 10000).

% harmful_cuts(+Goal, +Places, +Calls, +Barrier, -Cuts): each is cut(Place, Outcome, Answer).
% Barrier is the site that the search, of that many Calls, never got past.
harmful_cuts(Goal, Places, Calls, Barrier, Cuts) :-
    most(trials, Trials),
    most(calls, MostCalls),
    Budget is min(2 * Calls + 40000, MostCalls),
    findall(cut(Line, Outcome, Answer),
            (   limit(Trials, member(Place, Places)),
                trial(Goal, Place, Budget, Barrier, Outcome-Answer),
                file_line(at(Place, []), Line)
            ),
            Found),
    ( memberchk(cut(_, succeeds, _), Found) -> Best = succeeds ; Best = further ),
    most(cuts, Most),
    findall(Cut, ( Cut = cut(_, Best, _), limit(Most, member(Cut, Found)) ), Cuts).

trial(Qualified, Place, Budget, Barrier, Result) :-
    strip_module(Qualified, _, Goal),
    term_attvars(Goal, Constrained),
    \+ ( member(Variable, Constrained), may_wake_goals(Variable) ),
    duplicate_term(trial(Place, Budget, Barrier, none), Trial),
    (   catch(observe(steering(cut_trials:event(Trial)), Qualified, none), Ball,
              ( '$rethrow_unwinding'(Ball), is_own(Ball), fail )),
        arg(2, Trial, Left),
        Left >= 0
    ->  snapshot(Goal, [], at(none, []), Answer),
        Result = succeeds-Answer
    ;   arg(4, Trial, Result),
        Result \== none
    ).

may_wake_goals(Variable) :-
    ( get_attr(Variable, freeze, _) ; get_attr(Variable, when, _) ).

% A limit that was set from outside must not be lost with the trial.
is_own(Ball) :-
    ( memberchk(Ball, [time_limit_exceeded, inference_limit_exceeded]) -> throw(Ball) ; true ).

event(trial(Place, _, _, _), skip_cut, step(_, _, at(Place, _), _, _, _)).
event(Trial, call, Step) :-
    arg(2, Trial, Budget),
    arg(5, Step, frame(_, _, Depth, _, _)),
    ( Budget > 0, \+ most(depth, Depth), is_harmless(Step) -> Left is Budget - 1 ; Left = -1 ),
    nb_setarg(2, Trial, Left),
    Left < 0,
    throw('$search_too_long').
event(_, instead(true), step(Goal, _, _, _, _, _)) :-
    writes(Goal).
event(Trial, exit, Step) :-
    Trial = trial(_, _, Barrier, none),
    site(Step, _, Barrier),
    Step = step(Goal, _, Where, _, frame(_, _, _, Names, _), _),
    snapshot(Goal, Names, Where, Passed),
    nb_setarg(4, Trial, further-Passed).

writes(Goal) :-
    functor(Goal, Name, Arity),
    memberchk(Name/Arity, [write/1, writeln/1, writeq/1, print/1, nl/0, tab/1, format/1, format/2]).

is_harmless(Step) :-
    Step = step(Goal, Kind, _, _, frame(_, Module, _, _, _), _),
    (   Kind == program
    ->  true
    ;   '$resolve'(Module:Goal, Owner),
        \+ is_tabled(Step),
        functor(Goal, Name, _),
        (   writes(Goal)
        ->  true
        ;   '$predicate'(Owner:Goal, meta, _)
        ->  ( Name == clause ; Name == (>>) ; is_entered(Goal) ),
            \+ hides_a_goal(Goal)
        ;   is_constraint(Goal)
        ;   is_plain(Name)
        ;   sub_atom(Owner, 1, _, 0, Library),
            memberchk(Library, [lists, pairs, ordsets, assoc, clpfd, clpfd_search])
        )
    ).

% The goals that observation.pl leaves to the machine, though it enters their caller.
hides_a_goal(Goal) :-
    (   Goal =.. [>>, Parameters, _|Values]
    ->  \+ ( is_list(Parameters), same_length(Parameters, Values) )
    ;   ( Goal = bagof(_, Inner, _) ; Goal = setof(_, Inner, _) ),
        sub_term(Part, Inner),
        subsumes_term(_:_, Part)
    ).

is_plain(Name) :-
    memberchk(Name, [=, \=, ==, \==, <, >, =<, >=, =:=, =\=, @<, @>, @=<, @>=, =.., is, true, fail,
                     false, var, nonvar, atom, atomic, number, integer, float, compound, callable,
                     is_list, ground, string, compare, functor, arg, copy_term, length, between,
                     succ, plus, sort, msort, keysort, memberchk, atom_chars, atom_codes,
                     atom_length, atom_concat, atom_number, atom_string, sub_atom, char_code,
                     char_type, code_type, number_codes, number_chars, atomic_list_concat,
                     string_chars, string_codes, string_concat, split_string]).
