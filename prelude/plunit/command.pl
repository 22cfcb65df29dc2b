% command.pl: `hornlet --test`. It loads files, runs their tests and writes one report.
:- module(plunit_command, [test_files/3]).
:- import_only.

:- use_module(plunit_formats).
:- use_module(plunit_guard).
:- use_module(plunit_report).
:- use_module(plunit_runner).

:- dynamic entry/4.   % As formats.pl describes it.

% It ends with '$halt'/1, because an at_halt/1 goal could add to the report or change the status.
test_files(Files, Format, Seconds) :-
    start_guarding(Seconds),
    forall(member(File, Files), load(File)),
    findall(Unit, '$plunit':unit_with_tests(_, _, Unit), Units),   % Before a test can unload any.
    maplist(run_unit, Units),
    Entry = entry(_, _, _, _),
    findall(Entry, Entry, Entries),
    write_report(Format, Entries),
    flush_output(user_output),
    (   Units == []
    ->  format(user_error, "error: no tests were found~n", []),
        '$halt'(1)
    ;   entry(failed, _, _, _)
    ->  '$halt'(1)
    ;   '$halt'(0)
    ).

% Each file is judged by its own messages, so those of the files before it are forgotten.
load(File) :-
    retractall('$messages':printed(_)),
    captured(catch(guarded(consult(user:File)), stopped(Why), true), Printed),
    (   var(Why), \+ '$blemished'
    ->  format(user_error, "~w", [Printed])
    ;   ( var(Why) -> Why = errors ; true ),
        format(string(Description), "~w: failed: loading ended with ~q~n", [File, Why]),
        assertz(entry(failed, File, Description, Printed))
    ).

% Each case has a capture of its own, between those of the unit's setup and cleanup.
run_unit(Unit) :-
    captured(forall(unit_result(Unit, captured, Result, Printed), note(Result, Printed)), _).

note(Result, Printed) :-
    Result = result(Test, _, Case, _),
    result_outcome(Result, Outcome),
    case_name(Test, Case, Name),
    captured(report_result(Result), Description),
    assertz(entry(Outcome, Name, Description, Printed)).

case_name(Test, Case, Name) :-
    (   Case == []
    ->  format(string(Name), "~w", [Test])
    ;   copy_term_nat(Case, Values),
        numbervars(Values, 0, _),
        format(string(Name), "~w ~W",
               [Test, Values, [quoted(true), numbervars(true), max_depth(10)]])
    ).
