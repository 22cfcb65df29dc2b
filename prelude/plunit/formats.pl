% formats.pl: the report of `hornlet --test`, as text, TAP or JUnit's XML.
%
% An entry is entry(Outcome, Name, Description, Printed), and all but Outcome are text. A test
% chooses that text, so it is escaped and cannot pass for a line of the report.
:- module(plunit_formats, [write_report/2]).
:- import_only.

:- use_module(plunit_guard).
:- use_module(plunit_report).

write_report(Format, Entries) :-
    maplist(arg(1), Entries, Outcomes),
    write_report(Format, Entries, Outcomes).

write_report(text, Entries, Outcomes) :-
    forall(member(entry(Outcome, _, Description, Printed), Entries),
           (   write_lines("", Description),
               ( Outcome == failed -> write_lines("    | ", Printed) ; true )
           )),
    report_totals(Outcomes).
write_report(tap, Entries, Outcomes) :-
    length(Outcomes, Count),
    (   Count =:= 0
    ->  format("1..1~nnot ok 1 - no tests were found~n")
    ;   format("1..~d~n", [Count])
    ),
    forall(nth1(Number, Entries, entry(Outcome, Name, Description, Printed)),
           (   ( Outcome == failed -> Word = "not ok" ; Word = "ok" ),
               ( Outcome == skipped -> Directive = " # SKIP" ; Directive = "" ),
               escaped(tap, Name, Shown),
               format("~w ~d - ~w~w~n", [Word, Number, Shown, Directive]),
               write_lines("# ", Description),
               write_lines("# | ", Printed)
           )),
    captured(report_totals(Outcomes), Totals),
    write_lines("# ", Totals).
write_report(junit, Entries, Outcomes) :-
    length(Outcomes, Count),
    aggregate_all(count, member(failed, Outcomes), Failed),
    aggregate_all(count, member(skipped, Outcomes), Skipped),
    format('<?xml version="1.0" encoding="UTF-8"?>~n'),
    format('<testsuite name="hornlet" tests="~d" failures="~d" errors="0" skipped="~d">~n',
           [Count, Failed, Skipped]),
    forall(member(entry(Outcome, Name, Description, Printed), Entries),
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
        memberchk(Code-Entity, [0'<-lt, 0'>-gt, 0'&-amp, 0'"-quot, 0'\n-'#10'])
    ->  format("&~w;", [Entity])
    ;   (   Code < 32
        ;   member(Low-High, [127-159, 0x2028-0x2029, 0xD800-0xDFFF, 0xFFFE-0xFFFF]),
            between(Low, High, Code)
        ;   Format == tap, memberchk(Code, `#\\`)
        )
    ->  format("\\x~16r;", [Code])
    ;   put_code(Code)
    ).
