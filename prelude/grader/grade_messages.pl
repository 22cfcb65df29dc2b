% grade_messages.pl: what the grader tells the teacher on standard error.
%
% A text is as in renderer.pl. What a student chose is escaped, if it is given as name(Text), which
% goes in back quotes, or as plain(Text).
:- module(grade_messages, [tell_teacher/2, stop/1, stop_for_all/1]).
:- import_only.

:- use_module(plunit_formats).

tell_teacher(Severity, Format-Arguments) :-
    maplist(harmless, Arguments, Shown),
    '$report'(Severity, none, '$message'(worded(Format-Shown, []))).

harmless(Argument, Shown) :-
    (   Argument = name(Text)
    ->  escaped(text, Text, Escaped),
        Shown = code(Escaped)
    ;   Argument = plain(Text)
    ->  escaped(text, Text, Shown)
    ;   Shown = Argument
    ).

% stop(+Text): the run ends, with no report.
stop(Text) :-
    stop_for_all([Text]).

stop_for_all(Texts) :-
    maplist(tell_teacher(error), Texts),
    '$halt'(1).
