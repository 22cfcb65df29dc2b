% ledger.pl: keeps the report of `hornlet --test` complete at every moment.
%
% A limit of the run can strike anywhere, and no Prolog runs after it. So the report is kept as the
% run's last words (src/stream/last_words.c), which are written however the run ends. Each step
% here is one revision of them. A job is a file to load, a test, or a case of a test. It is planned,
% begun and settled, and so moves up through these parts:
%
%     opening    settled    running    cases (of the test in hand)    jobs (all others)    closing
%
% A job is given as job(Class, Name), and kept as job(Class, Name, Suffix). The suffix, such as
% " (2)", sets it apart from an earlier one of that name.
:- module(plunit_ledger,
          [ open_ledger/2, plan_jobs/2, plan_cases/1, begin_next/0, begin_extra/1,
            running_suffix/1, settle/3, tally/2
          ]).
:- import_only.

:- use_module(plunit_formats).

:- dynamic
    report/2,       % Format, the time at which the run began
    waiting/2,      % cases or jobs, Job
    running/2,      % Job, the time at which it began
    taken/2,        % Name, how many jobs have asked for it
    counted/2.      % Outcome, Count

part(opening, 0).
part(settled, 1).
part(running, 2).
part(cases, 3).
part(jobs, 4).
part(closing, 5).

open_ledger(Format, Jobs) :-
    now(Now),
    assertz(report(Format, Now)),
    plan_jobs([], Jobs).

now(Seconds) :-
    '$statistics'(elapsed, Seconds).

% plan_jobs(+Faults, +Jobs): Jobs take the place of all that run or wait. A file that has been
% loaded gets an entry only if it has a fault(Description, Printed), which is settled in this step.
plan_jobs(Faults, Jobs) :-
    (   Faults = [fault(Description, Printed)]
    ->  settlement(failed, Description, Printed, Edits)
    ;   Edits = []
    ),
    forall(( retract(running(Job, _)) ; retract(waiting(_, Job)) ), release_name(Job)),
    retractall(counted(not_reached, _)),
    enqueue(jobs, Jobs, Edit),
    revise([Edit|Edits]).

% The test that is running turns out to have these cases.
plan_cases(Jobs) :-
    forall(retract(running(Test, _)), release_name(Test)),
    enqueue(cases, Jobs, Edit),
    revise([Edit]).

enqueue(Queue, Jobs, set(Queue, Text)) :-
    report(Format, _),
    findall(Line,
            (   member(Given, Jobs),
                distinct_job(Given, Job),
                assertz(waiting(Queue, Job)),
                entry_text(Format, _, entry(not_reached, Job, 0, "", ""), Line)
            ),
            Lines),
    length(Lines, Count),
    add_to_count(not_reached, Count),
    atomics_to_string(Lines, Text).

begin_next :-
    once(( member(Queue, [cases, jobs]), retract(waiting(Queue, Job)) )),
    add_to_count(not_reached, -1),
    begin(Job, [drop_line(Queue)]).

% For what has no entry unless it goes wrong, such as the setup of a unit.
begin_extra(Given) :-
    distinct_job(Given, Job),
    begin(Job, []).

begin(Job, Edits) :-
    now(Now),
    '$replace'(running(_, _), running(Job, Now)),
    revise(Edits).

running_suffix(Suffix) :-
    running(job(_, _, Suffix), _).

% settle(+Outcome, +Description, +Printed): the job that is running has ended.
settle(Outcome, Description, Printed) :-
    settlement(Outcome, Description, Printed, Edits),
    revise(Edits).

settlement(Outcome, Description, Printed, [add(settled, Text)]) :-
    once(retract(running(Job, Start))),
    now(Now),
    Seconds is Now - Start,
    numbered_text(entry(Outcome, Job, Seconds, Description, Printed), Text),
    add_to_count(Outcome, 1).

numbered_text(Entry, Text) :-
    report(Format, _),
    maplist(tally, [passed, failed, skipped], [Passed, Failed, Skipped]),
    Number is Passed + Failed + Skipped + 1,
    entry_text(Format, Number, Entry, Text).

revise(Edits) :-
    (   running(Job, _)
    ->  numbered_text(entry(stopped, Job, 0, "", ""), Running),
        Stopped = 1
    ;   Running = "",
        Stopped = 0
    ),
    maplist(tally, [passed, failed, skipped, not_reached], [Passed, Failed, Skipped, Waiting]),
    report(Format, Start),
    now(Now),
    Seconds is Now - Start,
    Totals = totals(Passed, Failed, Skipped, Stopped, Waiting),
    frame_text(Format, Totals, Seconds, Opening, Closing),
    maplist(numbered_edit,
            [set(opening, Opening), set(running, Running), set(closing, Closing)|Edits], Numbered),
    '$revise_last_words'(Numbered).

numbered_edit(set(Part, Text), set(Number, Text)) :- part(Part, Number).
numbered_edit(add(Part, Text), add(Number, Text)) :- part(Part, Number).
numbered_edit(drop_line(Part), drop_line(Number)) :- part(Part, Number).

tally(Outcome, Count) :-
    ( counted(Outcome, Known) -> Count = Known ; Count = 0 ).

add_to_count(Outcome, More) :-
    tally(Outcome, Before),
    Count is Before + More,
    '$replace'(counted(Outcome, _), counted(Outcome, Count)).

% Names.

distinct_job(job(Class, Name), job(Class, Name, Suffix)) :-
    name_key(Name, "", Key),
    (   retract(taken(Key, Before))
    ->  First is Before + 1,
        once(( between(First, inf, Count),
               format(string(Suffix), " (~d)", [Count]),
               name_key(Name, Suffix, Longer),
               \+ taken(Longer, _)
             )),
        assertz(taken(Longer, 1))
    ;   Count-Suffix = 1-""
    ),
    assertz(taken(Key, Count)).

release_name(job(_, Name, Suffix)) :-
    name_key(Name, Suffix, Key),
    retractall(taken(Key, _)).

% Names are compared as a report's reader gets them: escaped, and perhaps trimmed.
name_key(Name, Suffix, Key) :-
    string_concat(Name, Suffix, Whole),
    escaped(text, Whole, Shown),
    split_string(Shown, "", " ", [Trimmed]),
    atom_string(Key, Trimmed).
