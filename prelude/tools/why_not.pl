% why_not.pl: where the attempts to prove a goal came to an end, as a term. why_text.pl words it.
%
% A dead end is a goal that failed with nothing inside it to blame. Its attempt has got as far as
% the number of goals that it has called and not backtracked over. This file watches the search,
% dead_ends.pl keeps the furthest dead end of each goal in the source, and cut_trials.pl then tries
% the search without each of its cuts.
:- module(why_not, [why_not/1, why_not/2]).

:- use_module(clause_origins).
:- use_module(cut_trials).
:- use_module(dead_ends).
:- use_module(observation).
:- use_module(table_proofs).
:- use_module(why_text).

:- meta_predicate why_not(0), why_not(0, -).

:- dynamic opened/3.    % Hash, Variant, Run: a tabled call whose clauses have been tried
:- dynamic cut/2.       % Run, Place: the latest is first

most(calls, 1000000).
most(depth, 10000).
most(earlier, 8).
most(answers, 10).

%!  why_not(:Goal) is det.
%   Prints why Goal fails: for the few attempts that got furthest, the goal that failed with its
%   values and its line, what made it fail, and the goals that it was called for. It also names a
%   cut without which Goal would succeed or get further. If Goal loops, it shows the loop.
why_not(Goal) :-
    why_not(Goal, Account),
    write_account(Account).

%!  why_not(:Goal, -Account) is det.
%   As why_not/1, but gives the account as a term: succeeds, fails(Attempts, Cuts),
%   stopped(Calls, Attempts), or a loop/5 of loop_account/2. The manual's page on debugging
%   describes their parts.
why_not(Goal, Account) :-
    (   loop_account(Goal, Found, [answers(first)]),
        functor(Found, loop, _)
    ->  true
    ;   flag('$why_not_run', Run, Run + 1),
        call_cleanup(once(account(Goal, Run, Found)), forget(Run))
    ),
    Account = Found.

forget(Run) :-
    forget_dead_ends(Run),
    retractall(opened(_, _, Run)),
    retractall(cut(Run, _)).

% The search is search(Run, Calls, Peak, Stopped, Progress, Earlier, Posted). Backtracking restores
% the last three. Peak is the most progress so far, Earlier the latest steps that decided
% something, one for each clause, and Posted the constraints.
account(Goal, Run, Account) :-
    duplicate_term(search(Run, 0, 0, false, 0, [], []), Search),
    (   \+ \+ catch(observe(steering(why_not:event(Search)), Goal, note(query, needed, none)),
                    '$search_too_long', true)
    ->  Outcome = succeeded
    ;   Outcome = failed
    ),
    Search = search(_, Calls, _, Stopped, _, _, _),
    (   Stopped == true
    ->  best_attempts(Run, Attempts, _),
        Account = stopped(Calls, Attempts)
    ;   Outcome == succeeded
    ->  Account = succeeds
    ;   best_attempts(Run, Attempts, Barrier),
        findall(Place, cut(Run, Place), Places),
        harmful_cuts(Goal, Places, Calls, Barrier, Cuts),
        Account = fails(Attempts, Cuts)
    ).

% A note is note(Called, Need, State), where Called is query or called(Goal, Kind, Where, Frame).
% Need says whether success is needed, optional (in a condition or findall/3) or unwanted (under
% \+). State is none at the top and in a condition, and otherwise
%
%     state(Blame, Others, Clause, Since, Found, Open)
%
% Blame turns from self to other for good once the step has succeeded or has a dead end inside it.
% Others is what has become of its later clauses: none, waiting or cut(Where). Clause is where its
% clause is. Since is the count of calls when its latest goal argument began, and Found what that
% has found. Open is true if the step was called with an argument to bind.
event(Search, call, Step) :-
    Step = step(Goal, Kind, Where, Note, Frame, _),
    Frame = frame(_, _, Depth, _, note(_, Need, _)),
    Note = note(called(Goal, Kind, Where, Frame), Need, State),
    count_call(Search, Depth),
    ( compound(Goal), '$arg'(_, Goal, Argument), var(Argument) -> Open = true ; Open = false ),
    duplicate_term(state(self, none, none, 0, [], Open), State),
    arg(5, Search, Progress),
    advance(Search, Progress).
event(_, choice, step((First ; Else), _, _, note(Caller, Need, none), Frame, _)) :-
    memberchk(First, [(_ -> _), (_ *-> _)]),
    \+ memberchk(Else, [fail, false]),
    arg(5, Frame, note(Caller, Outer, _)),
    within(Outer, optional, Need).
event(Search, branch(else), step((First ; _), _, Where, _, frame(_, _, _, Names, _), _)) :-
    arg(1, First, Condition),
    snapshot(Condition, Names, Where, Snapshot),
    remember(Search, Where, failed(Snapshot)).
event(Search, argument(Index, note(Called, Need, State)), Step) :-
    Step = step(Goal, _, _, note(Called, Outer, State), _, _),
    functor(Goal, Name, _),
    argument_need(Name, Index, Inner),
    within(Outer, Inner, Need),
    ( is_negation(Goal) -> setarg(6, Search, []) ; true ),
    ( Inner-Need == needed-needed -> begin_argument(Search, Step, State) ; true ).
event(_, clause(Where, _), step(_, _, _, note(_, _, State), _, _)) :-
    setarg(3, State, Where).
event(_, choice_left, step(_, program, _, note(_, _, State), _, _)) :-
    setarg(2, State, waiting).
event(Search, cut, step(_, _, Where, _, frame(_, _, _, _, note(_, _, State)), _)) :-
    arg(1, Search, Run),
    arg(1, Where, Place),
    ( cut(Run, Place) -> true ; asserta(cut(Run, Place)) ),
    State = state(_, waiting, _, _, _, _),
    setarg(2, State, cut(Where)).
event(Search, solved, step(Goal, _, Where, note(_, Need, State), frame(_, _, _, Names, _), _)) :-
    Need \== unwanted,
    arg(5, State, Found),
    (   is_negation(Goal)
    ->  arg(1, Goal, Answer),
        snapshot(Answer, Names, Where, Snapshot),
        earlier_steps(Search, Earlier),
        nb_setarg(5, State, answer(Snapshot, Earlier))
    ;   gathers(Goal),
        \+ ( most(answers, Most), length(Found, Most) ),
        arg(1, Goal, Template),
        snapshot(Template, [], Where, goal(Answer, _, _)),
        append(Found, [Answer], More),
        nb_setarg(5, State, More)
    ).
event(Search, instead(why_not:open_table(Search, Step)), Step) :-
    is_tabled(Step).
event(Search, exit, Step) :-
    Step = step(Goal, _, Where, note(_, Need, State), frame(_, _, _, Names, _), _),
    excuse(State),
    arg(1, Search, Run),
    note_success(Run, Step),
    State = state(_, _, Clause, _, _, Open),
    (   Clause \== none
    ->  ( Open == true ; Need \== needed ),
        remember(Search, Clause, proved(Goal, Names, Clause))
    ;   is_constraint(Goal),
        arg(7, Search, Posted),
        setarg(7, Search, [posted(Goal, Names, Where)|Posted])
    ).
event(Search, fail, Step) :-
    Step = step(Goal, _, _, note(_, Need, State), Frame, _),
    arg(5, Frame, note(Caller, _, Parent)),
    Need \== unwanted,
    ( Need == optional -> Caller = called(_, program, _, _), Parent \== none ; true ),
    ignore(excuse(Parent)),
    Search = search(Run, Calls, _, _, Progress, _, Posted),
    State = state(Blame, _, _, Since, Found, _),
    (   Since > 0,
        enclosing_reason(Goal, Found, Step, Remark),
        add_remark(Run, Since, Remark)
    ->  true
    ;   Blame == self,
        is_furthest(Run, Step, Progress),
        earlier_steps(Search, Earlier),
        keep_dead_end(Run, Step, Progress-Calls, Earlier, Posted)
    ).

excuse(State) :-
    State \== none,
    nb_setarg(1, State, other).

count_call(Search, Depth) :-
    Search = search(_, Calls, _, Stopped, _, _, _),
    (   ( Stopped == true ; most(calls, Calls) ; most(depth, Depth) )
    ->  nb_setarg(4, Search, true),
        throw('$search_too_long')
    ;   More is Calls + 1,
        nb_setarg(2, Search, More)
    ).

advance(Search, Progress) :-
    Further is Progress + 1,
    setarg(5, Search, Further),
    ( arg(3, Search, Peak), Further > Peak -> nb_setarg(3, Search, Further) ; true ).

argument_need(Name, Index, Need) :-
    (   memberchk(Name-Index, [(\+)-1, not-1, forall-1])
    ->  Need = unwanted
    ;   memberchk(Name, [findall, aggregate_all, ignore, include, exclude, partition, convlist])
    ->  Need = optional
    ;   memberchk(Name, [forall, bagof, setof]),
        Need = needed
    ).

within(Outer, Inner, Need) :-
    ( ( Outer == needed ; Inner == unwanted ) -> Need = Inner ; Need = Outer ).

% The case that fails a forall/2 comes last, and must count as further than those before it.
begin_argument(Search, step(Goal, _, Where, _, frame(_, _, _, Names, _), _), State) :-
    Search = search(_, Calls, Peak, _, _, _, _),
    advance(Search, Peak),
    nb_setarg(4, State, Calls),
    (   Goal = forall(_, _)
    ->  snapshot(Goal, Names, Where, Case),
        nb_setarg(5, State, counterexample(Case))
    ;   true
    ).

% Why forall/2, bagof/3 or setof/3 failed, if the cause lies inside it.
enclosing_reason(_, counterexample(Case), _, counterexample(Case)).
enclosing_reason(Goal, [], step(_, _, Where, _, frame(_, _, _, Names, _), _), no_answer(Shown)) :-
    snapshot(Goal, Names, Where, Shown).

gathers(Goal) :-
    functor(Goal, Name, 3),
    memberchk(Name, [findall, bagof, setof]).

% The table answers the call. If it has no answer, the clauses are tried, once for each variant.
open_table(Search, Step) :-
    Step = step(Goal, _, _, note(_, Need, _), frame(_, Module, Depth, _, _), _),
    (   call(Module:Goal)
    *-> true
    ;   Need \== unwanted,
        Search = search(Run, Calls, _, _, _, _, _),
        most(depth, MostDepth),
        most(calls, MostCalls),
        Depth < MostDepth // 2,     % This goal is known to end, and must not reach a limit.
        Calls < MostCalls // 2,
        variant_key(Module:Goal, Hash-Variant),
        \+ opened(Hash, Variant, Run),
        assertz(opened(Hash, Variant, Run)),
        observe_clauses(Step),
        fail
    ).

remember(Search, at(Place, _), Step) :-
    arg(6, Search, Earlier),
    most(earlier, Most),
    others(Earlier, Place, Most, Others),
    setarg(6, Search, [Place-Step|Others]).

others([], _, _, []).
others([Entry|Entries], Place, Room, Others) :-
    (   Entry = Place-_
    ->  Others = Entries
    ;   Room =:= 1
    ->  Others = []
    ;   Others = [Entry|More],
        Less is Room - 1,
        others(Entries, Place, Less, More)
    ).

earlier_steps(Search, Steps) :-
    arg(6, Search, Earlier),
    maplist(earlier_step, Earlier, Steps).

earlier_step(_-Step, Shown) :-
    (   Step = proved(Goal, Names, Where)
    ->  snapshot(Goal, Names, Where, Snapshot),
        Shown = proved(Snapshot)
    ;   Shown = Step
    ).
