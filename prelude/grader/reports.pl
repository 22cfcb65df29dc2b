% reports.pl: the marks of a class as a table, CSV, JUnit's XML or Gradescope's JSON.
%
% Students choose their names, and much of what is said about them, so each format escapes both.
:- module(reports, [write_report/4]).
:- import_only.

:- use_module(feedback_files).
:- use_module(json).
:- use_module(marks).
:- use_module(plunit_formats).
:- use_module(report_parts).
:- use_module(widths).

% write_report(+Format, +Plan, +Part, +Class): Class is a sorted list of marked/3.
write_report(text, Plan, _, Class) :-
    out_of(Plan, OutOf),
    maplist(table_row(OutOf), Class, Rows),
    write_columns([["Student", "Points", ""]|Rows]),
    write_summary(Plan, Class).
write_report(csv, Plan, _, Class) :-
    maplist(test_name, Plan, Names),
    write_row([student, points, out_of|Names]),
    out_of(Plan, OutOf),
    forall(member(Marked, Class),
           (   Marked = marked(Name, _, Results),
               total(Marked, Total),
               maplist(arg(3), Results, Earned),
               write_row([Name, Total, OutOf|Earned])
           )).
write_report(json, Plan, Part, Class) :-
    write_json_report(Plan, Part, Class).
write_report(junit, Plan, _, Class) :-
    format('<?xml version="1.0" encoding="UTF-8"?>~n<testsuites name="hornlet"'),
    write_counts(Plan, Class),
    maplist(write_suite(Plan), Class),
    format("</testsuites>~n").
write_report(gradescope, Plan, _, [Marked]) :-
    total(Marked, Total),
    rounded(4, Total, Score),
    with_output_to(string(Notes), write_notes(Marked)),
    findall(Entry, gradescope_test(Plan, Marked, Entry), Tests),
    current_output(Output),
    json_write(Output, json([score=Score, output=Notes, output_format=text, tests=Tests]),
               [tab(0)]),
    nl.

% The table.

table_row(OutOf, Marked, [Name, Points, Remark]) :-
    arg(1, Marked, Name),
    total(Marked, Total),
    share_text(Total, OutOf, Points),
    findall(Caveat, caveat(Marked, Caveat), Caveats),
    atomic_list_concat(Caveats, '; ', Remark).

write_summary(Plan, Class) :-
    length(Class, Size),
    aggregate_all(sum(Total), ( member(Marked, Class), total(Marked, Total) ), Sum),
    out_of(Plan, OutOf),
    share_text(Sum / float(max(Size, 1)), OutOf, Mean),
    format("~n~d marked, with a mean of ~w.~n", [Size, Mean]),
    findall(0, member(_, Plan), Zeros),
    foldl(add_losses, Class, Zeros, Counts),
    pairs_keys_values(Pairs, Plan, Counts),
    findall(Count-[Name, Share, ""],
            (   member(Test-Count, Pairs),
                Count > 0,
                test_name(Test, Name),
                share_text(Count, Size, Share)
            ),
            Counted),
    sort(1, @>=, Counted, Ranked),
    findall(Row, limit(5, member(_-Row, Ranked)), Rows),
    ( Rows == [] -> true ; nl, write_columns([["Most failed", "Students", ""]|Rows]) ).

add_losses(marked(_, _, Results), Before, After) :-
    maplist(add_loss, Results, Before, After).

add_loss(result(_, _, _, Losses), Before, After) :-
    ( Losses == [] -> After = Before ; After is Before + 1 ).

lost(Plan, Class, Test) :-
    member(Marked, Class),
    outcome(Plan, Marked, Test, result(_, _, _, [_|_])).

% A row has a name, a figure that is set to the right, and a remark.
write_columns(Rows) :-
    maplist(maplist(escaped(text)), Rows, Shown),
    aggregate_all(max(Width), ( member(Row, Shown), row_width(Row, Width) ), Widest),
    forall(member([Name, Figure, Remark], Shown),
           (   row_width([Name, Figure, Remark], Width),
               Gap is Widest - Width + 2,
               format("~w~*c~w", [Name, Gap, 0'\s, Figure]),
               ( Remark == "" -> nl ; format("  ~w~n", [Remark]) )
           )).

row_width([Name, Figure, _], Width) :-
    string_concat(Name, Figure, Both),
    text_columns(Both, Width).

% CSV.

write_row(Values) :-
    maplist(cell, Values, Cells),
    Row =.. [row|Cells],
    phrase(csv([Row]), Codes),
    string_codes(Record, Codes),
    sub_string(Record, 0, _, 2, Line),   % Without its CR LF.
    writeln(Line).

cell(Value, Cell) :-
    (   number(Value)
    ->  rounded(4, Value, Cell)
    ;   split_string(Value, "", " \n", [Trimmed]),
        string_code(1, Trimmed, First),
        memberchk(First, `=+-@\t\r`)
    ->  string_concat("'", Value, Cell)
    ;   Cell = Value
    ).

% JUnit has a suite for each student.

write_counts(Plan, Class) :-
    length(Plan, Each),
    length(Class, Size),
    Tests is Each * Size,
    aggregate_all(count, lost(Plan, Class, _), Failures),
    format(' tests="~d" failures="~d" errors="0">~n', [Tests, Failures]).

write_suite(Plan, Marked) :-
    arg(1, Marked, Name),
    escaped(xml, Name, Student),
    format('<testsuite name="~w"', [Student]),
    write_counts(Plan, [Marked]),
    total(Marked, Total),
    out_of(Plan, OutOf),
    maplist(rounded(4), [Total, OutOf], Figures),
    format('  <properties><property name="points" value="~w"/>\c
            <property name="out_of" value="~w"/></properties>~n', Figures),
    forall(outcome(Plan, Marked, Test, Result), write_case(Student, Test, Result)),
    with_output_to(string(Notes), write_notes(Marked)),
    escaped(xml, Notes, Shown),
    format("  <system-out>~w</system-out>~n</testsuite>~n", [Shown]).

write_case(Student, Test, result(_, _, Earned, Losses)) :-
    test_name(Test, Name),
    escaped(xml, Name, Title),
    format('  <testcase name="~w" classname="~w">', [Title, Student]),
    (   Losses = [loss(Reason, _)|_]
    ->  arg(3, Test, Points),
        share_text(Earned, Points, Share),
        functor(Reason, Type, _),
        loss_text(Losses, Text),
        maplist(escaped(xml), [Type, Share, Text], Parts),
        format('<failure type="~w" message="~w">~w</failure>', Parts)
    ;   true
    ),
    format("</testcase>~n").

gradescope_test(Plan, Marked, json([ name=Name, score=Score, max_score=Most, status=Status,
                                     output=Output, visibility=Visibility ])) :-
    outcome(Plan, Marked, Test, result(_, _, Earned, Losses)),
    Test = test(_, _, Points, Shown),
    test_name(Test, Name),
    maplist(rounded(4), [Earned, Points], [Score, Most]),
    ( Losses == [] -> Status = passed ; Status = failed ),
    loss_text(Losses, Output),
    ( Shown == hidden -> Visibility = hidden ; Visibility = visible ).
