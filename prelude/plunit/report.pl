% report.pl: test results as plain text. runner.pl gives the form of a result.
%
%     sums.plt:7: failed: sums:adds_two
%         expected: 4
%              got: 5
%     11 passed, 1 failed
:- module(plunit_report,
          [result_text/3, totals_text/2, is_warning/1, term_text/2, is_shown_whole/1]).
:- import_only.

:- use_module(call_sites).
:- use_module(sources).
:- use_module(variable_names).

% result_text(+Result, +Suffix, -Text): Suffix follows the name. A test that passes, or whose
% condition does not hold, gets no mention.
result_text(result(Name, File:Line, Case, Verdict), Suffix, Text) :-
    (   verdict_text(Verdict, Label, Details)
    ->  shown_file_name(File, Shown),
        ( Case == [] -> All = Details ; All = [for-value(Case)|Details] ),
        with_output_to(string(Text),
                       (   format("~w:~d: ~w: ~q~w~n", [Shown, Line, Label, Name, Suffix]),
                           maplist(write_detail, All)
                       ))
    ;   Text = ""
    ).

is_warning(result(_, _, _, left_choice_point)).

verdict_text(assertions(Broken, Otherwise), failed, Details) :-
    maplist(assertion_details, Broken, Parts),
    ( verdict_text(Otherwise, failed, Last) -> true ; Last = [] ),
    append(Parts, First),
    append(First, Last, Details).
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

assertion_details(broken(Goal, Why, Frames), [assertion-Goal, got-Why|Origin]) :-
    frames_origin(Frames, Origin).
assertion_details(more(Count), [and-more_assertions(Count)]).

origin(Got, Origin) :-
    (   Got = in(_, Inner)
    ->  origin(Inner, Origin)
    ;   Got = exception(error(_, _), Frames)
    ->  frames_origin(Frames, Origin)
    ;   Origin = []
    ).

frames_origin(Frames, Origin) :-
    (   Frames = [Frame|_],
        frame_place(Frame, place(_, GoalLine, _, _))
    ->  arg(2, Frame, File),
        shown_file_name(File, Shown),
        Origin = [at-line(Shown, GoalLine)]
    ;   Origin = []
    ).

write_detail(Label-Detail) :-
    detail_text(Detail, Text),
    format("~t~w~12|: ~w~n", [Label, Text]).

detail_text(Detail, Text) :-
    (   wording(Detail, Format, Arguments)
    ->  format(string(Text), Format, Arguments)
    ;   Text = Detail
    ).

wording(value(Term), "~w", [Text]) :- term_text(Term, Text).
wording(holds(Goal), "~w to succeed", [Text]) :- term_text(Goal, Text).
wording(exception(Ball, _), "the exception ~w", [Text]) :- term_text(Ball, Text).
wording(forbidden(Indicator), "a call of ~q", [Indicator]).
wording(raised(Text), "the exception ~w", [Text]).
wording(more_assertions(Count), "~d more assertions that failed", [Count]).
wording(in(Option, Got), "~w, from its ~w option", [Text, Option]) :- detail_text(Got, Text).
wording(line(File, Line), "~w:~d", [File, Line]).
wording(blocked(Reason), "it is blocked: ~w", [Reason]).
wording(fixme(Reason), "it is known to fail: ~w", [Reason]).

% A term is shown whole if it can be, because any part may be the one that differs.
term_text(Term, Text) :-
    (   is_shown_whole(Term)
    ->  fresh_variable_names(Term, [], Names),
        Extent = variable_names(Names)
    ;   Extent = max_depth(8)
    ),
    format(string(Text), "~W", [Term, [quoted(true), spacing(next_argument), Extent]]).

is_shown_whole(Term) :-
    fits(Term, 2000, _).

% fits(+Term, +Room, -Left): Term has fewer than Room subterms, and so is not cyclic.
fits(Term, Room, Left) :-
    Room > 0,
    Inside is Room - 1,
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(fits, Arguments, Inside, Left)
    ;   Left = Inside
    ).

totals_text(totals(Passed, Failed, Skipped, Stopped, NotReached), Text) :-
    with_output_to(string(Text),
                   (   format("~d passed, ~d failed", [Passed, Failed]),
                       write_if_any(Skipped, skipped),
                       write_if_any(Stopped, stopped),
                       write_if_any(NotReached, 'not reached'),
                       nl
                   )).

write_if_any(Count, Label) :-
    ( Count > 0 -> format(", ~d ~w", [Count, Label]) ; true ).
