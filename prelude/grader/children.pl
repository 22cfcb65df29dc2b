% children.pl: child processes, and what they tell their parents.
%
% A child tells terms, one to a line, through a pipe that no stream leads to. The last is added for
% it (src/cli/children.c): halted, exceeded(Limit) or backstop. One that crashes has none of those.
:- module(children,
          [ start_child/4, await_messages/2, relay_child/2, tell_parent/1, stop_clock/0,
            silently/1, child_request/1
          ]).
:- import_only.

:- meta_predicate start_child(+, +, 0, -), silently(0).
:- dynamic is_silent/0.

% start_child(+Request, +Milliseconds, :Goal, -Child): a copy of this process runs Goal. Where there
% are no copies, the program is started again, and child_request/1 gives it the Request instead.
% Child is a number, or failed(Why).
start_child(Request, Milliseconds, Goal, Child) :-
    (   '$start_child'([], Milliseconds, Started)
    ->  true
    ;   line_of(Request, Line),
        '$start_child'(Line, Milliseconds, Started)
    ),
    (   Started == us
    ->  ( catch(Goal, _, fail) -> true ; tell_parent(ended) ),
        '$halt'(0)
    ;   Child = Started
    ).

child_request(Request) :-
    next_message(user_input, Request).

% await_messages(-Child, -Messages): some child has ended.
await_messages(Child, Messages) :-
    '$await_child'(Child, Text),
    setup_call_cleanup(open_string(Text, Stream), messages(Stream, Messages), close(Stream)).

messages(Stream, Messages) :-
    next_message(Stream, Message),
    ( Message == end_of_file -> Messages = [] ; Messages = [Message|Rest], messages(Stream, Rest) ).

next_message(Stream, Message) :-
    ( '$strict' -> Text = atom ; Text = string ),
    read_term(Stream, Message, [double_quotes(Text)]).

% relay_child(+Heading, -Text): passes on what the only child tells, between Heading and `ended`.
% It is not read here, where a submission may have changed the syntax.
relay_child(Heading, Text) :-
    '$await_child'(_, Text),
    line_of(Heading, Line),
    atomics_to_string([Line, Text, "ended.\n"], Whole),
    '$tell_parent'(Whole).

tell_parent(Message) :-
    ( is_silent -> true ; line_of(Message, Line), '$tell_parent'(Line) ).

line_of(Term, Line) :-
    format(string(Line), "~W.~n", [Term, [quoted(true), ignore_ops(true)]]).

% The caller will run no more of a submission's code.
stop_clock :-
    '$tell_parent'([]).

silently(Goal) :-
    setup_call_cleanup(assertz(is_silent), once(Goal), retractall(is_silent)).
