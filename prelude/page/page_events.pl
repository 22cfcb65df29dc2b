% page_events.pl: sending the web page its events, and waiting for its replies.
%
% src/web/protocol.ts describes the events. They leave through a predicate of
% src/web/engine/exports.c, so a program's use of the streams cannot disturb them.
:- module(page_events,
          [send_messages/0, send/2, send/3, send_report/1, await/1, place_json/2, text_json/2]).
:- import_only.

:- use_module(json).
:- use_module(renderer).
:- use_module(sources).

:- meta_predicate send_report(0).
:- dynamic sending_messages/0.

% From now on, each message is an event.
send_messages :-
    '$replace'(sending_messages, sending_messages).

'$message_hooks':diverted(Diagnostic, printed) :-
    sending_messages,
    '$check_messages':message_term(Diagnostic, Message),
    check_message_json(Message, Finding),
    rendered(Diagnostic, false, Text),
    atomics_to_string(['{"kind":"message","finding":', Finding, '}'], Json),
    send_json(Json, Text).

% send(+Kind, +Fields, +Text): Text is the event's one long text, which needs no escapes, or [].
send(Kind, Fields) :-
    send(Kind, Fields, []).

send(Kind, Fields, Text) :-
    atom_json_term(Json, json([kind = Kind|Fields]), [as(string), width(0)]),
    send_json(Json, Text).

% What has been written comes first.
send_json(Json, Text) :-
    catch(( flush_output(user_output), flush_output(user_error) ), error(_, _), true),
    hornlet_page_send(Json, Text).

% send_report(:Goal): what Goal prints is the report.
send_report(Goal) :-
    with_output_to(string(Text), Goal),
    send(report, [], Text).

% await(-Number): sleeping ends the slice, and the worker starts no other until it has the reply.
await(Number) :-
    (   hornlet_page_reply(Reply)
    ->  Number = Reply
    ;   sleep(0.001),
        await(Number)
    ).

% place_json(+Place, -Json): Place is File:Line, or none.
place_json(Place, Json) :-
    (   Place = File:Line
    ->  shown_file_name(File, Shown),
        text_json(Shown, Name),
        Json = json([file = Name, line = Line])
    ;   Json = @(null)
    ).

text_json(Term, String) :-
    format(string(String), "~w", [Term]).
