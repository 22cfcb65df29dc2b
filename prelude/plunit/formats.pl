% formats.pl: the report of `hornlet --test`, as text, TAP or JUnit's XML.
%
% An entry is entry(Outcome, job(Class, Name, Suffix), Seconds, Description, Printed). The outcome
% is passed, failed or skipped; or, if a limit ends the run, stopped or not_reached. A test chooses
% the texts, so they are escaped and cannot pass for a line of the report.
:- module(plunit_formats, [entry_text/4, frame_text/5, escaped/3]).
:- import_only.

:- use_module(plunit_report).

% unfinished(?Outcome, ?Label, ?Why)
unfinished(stopped, "stopped", "it was running when a limit ended the run").
unfinished(not_reached, "not reached", "a limit ended the run before it").

% entry_text(+Format, ?Number, +Entry, -Text): one that is not reached is a single line. It has no
% Number, since the tests before it may have any number of cases.
entry_text(Format, Number, entry(Outcome, job(Class, Base, Suffix), Seconds, Description, Printed),
           Text) :-
    string_concat(Base, Suffix, Name),
    with_output_to(
        string(Text),
        write_entry(Format, Number, Outcome, Class, Name, Seconds, Description, Printed)).

write_entry(text, _, Outcome, _, Name, _, Description, Printed) :-
    (   unfinished(Outcome, Label, _)
    ->  escaped(text, Name, Shown),
        format("~w: ~w~n", [Label, Shown])
    ;   write_lines("", Description),
        ( Outcome == failed -> write_lines("    | ", Printed) ; true )
    ).
write_entry(tap, Number, Outcome, _, Name, _, Description, Printed) :-
    ( memberchk(Outcome, [passed, skipped]) -> write("ok") ; write("not ok") ),
    ( var(Number) -> true ; format(" ~d", [Number]) ),
    escaped(tap, Name, Shown),
    format(" - ~w", [Shown]),
    (   unfinished(Outcome, Label, Why)
    ->  format(" # ~w: ~w~n", [Label, Why])
    ;   ( Outcome == skipped -> format(" # SKIP~n") ; nl ),
        write_lines("# ", Description),
        write_lines("# | ", Printed)
    ).
write_entry(junit, _, Outcome, Class, Name, Seconds, Description, Printed) :-
    maplist(escaped(xml), [Name, Class, Description, Printed], [Title, Group, Body, Output]),
    format('  <testcase name="~w" classname="~w" time="~3f">', [Title, Group, Seconds]),
    (   unfinished(Outcome, Label, Why)
    ->  format('<error type="~w" message="~w: ~w"/>', [Outcome, Label, Why])
    ;   memberchk(Outcome-Tag, [failed-failure, skipped-skipped])
    ->  format("<~w>~w</~w>", [Tag, Body, Tag])
    ;   true
    ),
    format("<system-out>~w</system-out></testcase>~n", [Output]).

% frame_text(+Format, +Totals, +Seconds, -Opening, -Closing): what goes around the entries.
frame_text(text, Totals, _, "", Closing) :-
    totals_text(Totals, Closing).
frame_text(tap, Totals, _, Opening, Closing) :-
    entry_count(Totals, Count),
    (   Count =:= 0
    ->  Opening = "1..1\nnot ok 1 - no tests were found\n"
    ;   format(string(Opening), "1..~d~n", [Count])
    ),
    totals_text(Totals, Line),
    string_concat("# ", Line, Closing).
frame_text(junit, Totals, Seconds, Opening, "</testsuite>\n") :-
    entry_count(Totals, Count),
    Totals = totals(_, Failed, Skipped, Stopped, NotReached),
    Errors is Stopped + NotReached,
    format(string(Opening),
           '<?xml version="1.0" encoding="UTF-8"?>~n<testsuite name="hornlet" tests="~d" \c
            failures="~d" errors="~d" skipped="~d" time="~3f">~n',
           [Count, Failed, Errors, Skipped, Seconds]).

entry_count(totals(Passed, Failed, Skipped, Stopped, NotReached), Count) :-
    Count is Passed + Failed + Skipped + Stopped + NotReached.

write_lines(Prefix, Text) :-
    split_string(Text, "\n", "", Lines),
    forall(( member(Line, Lines), Line \== "" ),
           ( escaped(text, Line, Shown), format("~w~w~n", [Prefix, Shown]) )).

% Plain text takes the short way, because the report's inferences count for the run's limit.
escaped(Format, Text, Escaped) :-
    atom_codes(Text, Codes),
    (   sort([0'\s|Codes], [0'\s|_]),
        sort(0, @>, [0'~|Codes], [0'~|_]),
        split_string(Text, "<>&\"#\\", "", [Plain])
    ->  Escaped = Plain
    ;   with_output_to(string(Escaped), maplist(write_code(Format), Codes))
    ).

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
