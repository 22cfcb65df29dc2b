% message_hooks.pl: how a program words messages of its own, and takes over the printing of any.
:- module(message_hooks, [own_message_text/2, is_intercepted/3, diverted/2]).
:- import_only.

:- use_module(renderer).

:- dynamic in_hook/0.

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
    \+ in_hook,
    setup_call_cleanup(assertz(in_hook), catch(once(Goal), error(_, _), fail), retract(in_hook)).

lines_text(Lines, Text) :-
    with_output_to(string(Printed),
                   ( current_output(Stream), print_message_lines(Stream, '', Lines) )),
    split_string(Printed, "", "\n", [Text]).
