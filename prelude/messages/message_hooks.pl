% message_hooks.pl: how a program words messages of its own, and takes over the printing of any.
:- module(message_hooks, [own_message_text/2, is_intercepted/3, without_hooks/1, diverted/2]).
:- import_only.

:- use_module(renderer).

:- meta_predicate without_hooks(0).
:- dynamic hooks_are_off/0.

% diverted(+Diagnostic, -Fate): a tool has `printed` it in its own way, or `kept` it as data.
:- multifile diverted/2.

own_message_text(Message, Text) :-
    '$predicate'(prolog:message(_, _, _), defined, true),
    run_hook(prolog:message(Message, Lines, [])),
    catch(lines_text(Lines, Text), error(_, _), fail).

is_intercepted(Message, Kind, Text) :-
    '$predicate'(user:message_hook(_, _, _), defined, true),
    plain_text(Text, String),
    \+ \+ run_hook(user:message_hook(Message, Kind, ['~w'-[String]])).

% A hook may print messages itself, and a faulty one must not hide the message.
run_hook(Goal) :-
    \+ hooks_are_off,
    without_hooks(catch(Goal, error(_, _), fail)).

without_hooks(Goal) :-
    setup_call_cleanup(assertz(hooks_are_off), once(Goal), once(retract(hooks_are_off))).

lines_text(Lines, Text) :-
    with_output_to(string(Printed),
                   ( current_output(Stream), print_message_lines(Stream, '', Lines) )),
    split_string(Printed, "", "\n", [Text]).
