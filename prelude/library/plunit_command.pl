% plunit_command.pl: `hornlet --test`. It loads files, runs their tests and writes one report.
%
% An entry is entry(Outcome, Name, Description, Printed), and all but Outcome are text.
:- module(plunit_command, [test_files/3]).
:- import_only.

:- use_module(plunit_guard).
:- use_module(plunit_report).
:- use_module(plunit_runner).

:- dynamic entry/4.

% It ends with '$halt'/1, because an at_halt/1 goal could add to the report or change the status.
test_files(Files, Format, Seconds) :-
    start_guarding(Seconds),
    forall(member(File, Files), load(File)),
    forall(plunit:unit_with_tests(_, _, Unit), run_unit(Unit)),
    findall(Outcome, entry(Outcome, _, _, _), Outcomes),
    report(Format, Outcomes),
    flush_output(user_output),
    (   \+ plunit:unit_with_tests(_, _, _)
    ->  format(user_error, "error: no tests were found~n", []),
        '$halt'(1)
    ;   memberchk(failed, Outcomes)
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

% Each test has a capture of its own, between those of the unit's setup and cleanup.
run_unit(Unit) :-
    captured(forall(unit_result(Unit, captured, Result, Printed), note(Result, Printed)), _).

note(Result, Printed) :-
    Result = result(Test, _, _, _),
    result_outcome(Result, Outcome),
    format(string(Name), "~w", [Test]),
    captured(report_result(Result), Description),
    assertz(entry(Outcome, Name, Description, Printed)).

report(text, Outcomes) :-
    forall(entry(Outcome, _, Description, Printed),
           (   write_lines("", Description),
               ( Outcome == failed -> write_lines("    | ", Printed) ; true )
           )),
    report_totals(Outcomes).
report(tap, Outcomes) :-
    length(Outcomes, Count),
    (   Count =:= 0
    ->  format("1..1~nnot ok 1 - no tests were found~n")
    ;   format("1..~d~n", [Count])
    ),
    forall(call_nth(entry(Outcome, Name, Description, Printed), Number),
           (   ( Outcome == failed -> Word = "not ok" ; Word = "ok" ),
               ( Outcome == skipped -> Directive = " # SKIP" ; Directive = "" ),
               escaped(tap, Name, Shown),
               format("~w ~d - ~w~w~n", [Word, Number, Shown, Directive]),
               write_lines("# ", Description),
               write_lines("# | ", Printed)
           )),
    captured(report_totals(Outcomes), Totals),
    write_lines("# ", Totals).
report(junit, Outcomes) :-
    length(Outcomes, Count),
    aggregate_all(count, member(failed, Outcomes), Failed),
    aggregate_all(count, member(skipped, Outcomes), Skipped),
    format('<?xml version="1.0" encoding="UTF-8"?>~n'),
    format('<testsuite name="hornlet" tests="~d" failures="~d" errors="0" skipped="~d">~n',
           [Count, Failed, Skipped]),
    forall(entry(Outcome, Name, Description, Printed),
           (   maplist(escaped(xml), [Name, Description, Printed], [Title, Body, Output]),
               format('  <testcase name="~w">', [Title]),
               forall(member(Outcome-Tag, [failed-failure, skipped-skipped]),
                      format("<~w>~w</~w>", [Tag, Body, Tag])),
               format("<system-out>~w</system-out></testcase>~n", [Output])
           )),
    format("</testsuite>~n").

write_lines(Prefix, Text) :-
    split_string(Text, "\n", "", Lines),
    forall(( member(Line, Lines), Line \== "" ),
           ( escaped(text, Line, Shown), format("~w~w~n", [Prefix, Shown]) )).

escaped(Format, Text, Escaped) :-
    atom_codes(Text, Codes),
    with_output_to(string(Escaped), maplist(write_code(Format), Codes)).

write_code(Format, Code) :-
    (   Format == xml,
        memberchk(Code-Entity, [0'<-lt, 0'>-gt, 0'&-amp, 34-quot, 10-'#10'])
    ->  format("&~w;", [Entity])
    ;   (   Code < 32
        ;   member(Low-High, [127-159, 0x2028-0x2029, 0xD800-0xDFFF, 0xFFFE-0xFFFF]),
            between(Low, High, Code)
        ;   Format == tap, memberchk(Code, [0'#, 92])
        )
    ->  format("\\x~16r;", [Code])
    ;   put_code(Code)
    ).
