% report.pl: test results as plain text. runner.pl gives the form of a result.
%
%     sums.plt:7: failed: sums:adds_two
%         expected: 4
%              got: 5
%     11 passed, 1 failed
:- module(plunit_report, [report_result/1, report_totals/1]).
:- import_only.

:- use_module(sources).
:- use_module(variable_names).

% A test that passes, or whose condition does not hold, gets no mention.
report_result(result(Name, File:Line, Case, Verdict)) :-
    (   verdict_text(Verdict, Label, Details)
    ->  shown_file_name(File, Shown),
        format(user_output, "~N~w:~d: ~w: ~q~n", [Shown, Line, Label, Name]),
        (   Case == []
        ->  true
        ;   write_detail(for-value(Case))
        ),
        maplist(write_detail, Details),
        flush_output(user_output)
    ;   true
    ).

verdict_text(failed(Expected, Got), failed, [expected-Expected, got-Got|Origin]) :-
    origin(Got, Origin).
verdict_text(bad_option(Option), failed,
             [option-value(Option), because-'it is unknown, or contradicts an earlier one']).
verdict_text(left_choice_point, warning,
             [ because-'it left a choice point',
               help-'if that is meant, give it the option nondet'
             ]).
verdict_text(skipped(Reason), skipped, [because-Reason]) :-
    Reason \== condition.

origin(Got, Origin) :-
    (   Got = in(_, Inner)
    ->  origin(Inner, Origin)
    ;   Got = exception(error(_, _), [frame(_, File, Line, Offset, Callee, Occurrence)|_]),
        frame_place(frame(_, File, Line, Offset, Callee, Occurrence), place(_, GoalLine, _, _))
    ->  shown_file_name(File, Shown),
        Origin = [at-line(Shown, GoalLine)]
    ;   Origin = []
    ).

write_detail(Label-Detail) :-
    detail_text(Detail, Text),
    format(user_output, "~t~w~12|: ~w~n", [Label, Text]).

detail_text(Detail, Text) :-
    (   wording(Detail, Format, Arguments)
    ->  format(string(Text), Format, Arguments)
    ;   Text = Detail
    ).

wording(value(Term), "~w", [Text]) :- term_text(Term, Text).
wording(holds(Goal), "~w to succeed", [Text]) :- term_text(Goal, Text).
wording(exception(Ball, _), "the exception ~w", [Text]) :- term_text(Ball, Text).
wording(in(Option, Got), "~w, from its ~w option", [Text, Option]) :- detail_text(Got, Text).
wording(line(File, Line), "~w:~d", [File, Line]).
wording(blocked(Reason), "it is blocked: ~w", [Reason]).
wording(fixme(Reason), "it is known to fail: ~w", [Reason]).

% A term is shown whole if it can be, because any part may be the one that differs.
term_text(Term, Text) :-
    (   fits(Term, 2000, _)
    ->  fresh_variable_names(Term, [], Names),
        Extent = variable_names(Names)
    ;   Extent = max_depth(8)
    ),
    format(string(Text), "~W", [Term, [quoted(true), spacing(next_argument), Extent]]).

% fits(+Term, +Room, -Left): Term has fewer than Room subterms, and so is not cyclic.
fits(Term, Room, Left) :-
    Room > 0,
    Inside is Room - 1,
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(fits, Arguments, Inside, Left)
    ;   Left = Inside
    ).

% report_totals(+Outcomes)
report_totals(Outcomes) :-
    maplist(occurrences(Outcomes), [passed, failed, skipped], [Passed, Failed, Skipped]),
    format(user_output, "~N~d passed, ~d failed", [Passed, Failed]),
    (   Skipped > 0
    ->  format(user_output, ", ~d skipped", [Skipped])
    ;   true
    ),
    nl(user_output).

occurrences(Outcomes, Outcome, Count) :-
    include(==(Outcome), Outcomes, Same),
    length(Same, Count).
