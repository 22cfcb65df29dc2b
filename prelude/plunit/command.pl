% command.pl: `hornlet --test`. It loads files, runs their tests and leaves one report.
:- module(plunit_command, [prepare_report/2, test_files/2]).
:- import_only.

:- use_module(plunit_guard).
:- use_module(plunit_ledger).
:- use_module(plunit_report).
:- use_module(plunit_runner).

:- dynamic has_warned/0.

% This comes before the limits of the run are set, so that even the tightest leaves a report.
prepare_report(Files, Format) :-
    maplist(file_job, Files, Jobs),
    open_ledger(Format, Jobs).

% It ends with '$halt'/1, because an at_halt/1 goal could add to the report or change the status.
test_files(Files, Seconds) :-
    start_guarding(Seconds),
    load_all(Files, [], Units),
    retractall('$messages':printed(_)),
    maplist(run_unit, Units),
    plan_jobs([], []),
    (   Units == []
    ->  format(user_error, "error: no tests were found~n", []),
        '$halt'(1)
    ;   \+ tally(failed, 0)
    ->  '$halt'(1)
    ;   ( has_warned ; '$messages':printed(warning) ),
        \+ current_prolog_flag(on_warning, print)
    ->  '$halt'(1)
    ;   '$halt'(0)
    ).

% The units are taken before a test can unload any.
load_all([], Units, Units).
load_all([File|Files], _, Units) :-
    begin_next,
    load(File, Faults),
    findall(Unit, '$plunit':unit_with_tests(_, _, Unit), Loaded),
    findall(Job, planned_job(Files, Loaded, Job), Jobs),
    plan_jobs(Faults, Jobs),
    load_all(Files, Loaded, Units).

planned_job(Files, _, Job) :-
    member(File, Files),
    file_job(File, Job).
planned_job(_, Units, Job) :-
    member(unit(Unit, _, _, Tests), Units),
    member(test(Test, _, _, _), Tests),
    case_job(Unit:Test, [], Job).

% Each file is judged by its own messages, so those of the files before it are forgotten.
load(File, Faults) :-
    retractall('$messages':printed(_)),
    '$from_first_folder'(File, Path),
    captured(catch(guarded(consult_or_complain(Path)), stopped(Why), true), Printed),
    (   var(Why), \+ '$blemished'
    ->  format(user_error, "~w", [Printed]),
        Faults = []
    ;   ( var(Why) -> Why = errors ; true ),
        format(string(Description), "~w: failed: loading ended with ~q~n", [File, Why]),
        Faults = [fault(Description, Printed)]
    ).

consult_or_complain(Path) :-
    catch(consult(user:Path), error(Formal, Context), print_message(error, error(Formal, Context))).

% Each case has a capture of its own, between those of the unit's setup and cleanup.
run_unit(Unit) :-
    captured(forall(unit_result(Unit, captured(plunit_command:observe), Result, Printed),
                    note(Result, Printed)),
             _).

observe(next) :-
    begin_next.
observe(cases(Test, Cases)) :-
    maplist(case_job(Test), Cases, Jobs),
    plan_cases(Jobs).
observe(fixture(Name)) :-
    case_job(Name, [], Job),
    begin_extra(Job).

note(Result, Printed) :-
    result_outcome(Result, Outcome),
    ( is_warning(Result), \+ has_warned -> assertz(has_warned) ; true ),
    running_suffix(Suffix),
    result_text(Result, Suffix, Description),
    settle(Outcome, Description, Printed).

file_job(File, job(loading, File)).

case_job(Unit:Test, Case, job(Unit, Name)) :-
    (   Case == []
    ->  format(string(Name), "~w", [Unit:Test])
    ;   copy_term_nat(Case, Values),
        numbervars(Values, 0, _),
        ( is_shown_whole(Values) -> Depth = 0 ; Depth = 10 ),
        format(string(Name), "~w ~W",
               [Unit:Test, Values, [quoted(true), numbervars(true), max_depth(Depth)]])
    ).
