% client_goals.pl: what the C library runs for its client (see src/api/queries.c).
:- module(client_goals, ['$call_text'/2, '$load_for_client'/1]).

:- use_module(renderer).

% '$call_text'(+Text, -Bindings)
'$call_text'(Text, Bindings) :-
    term_string(Goal, Text, [variable_names(Bindings), module(user)]),
    user:Goal.

% The loader reports each fault and goes on. The first is then thrown, in the words of its message.
'$load_for_client'(Source) :-
    '$first_error_of'(load(Source), Found),
    (   Found = error(Message, Diagnostic)
    ->  rendered(Diagnostic, false, Text),
        ( subsumes_term(error(_, _), Message) -> Cause = Message ; true ),
        throw(error(load_error(Text), Cause))
    ;   true
    ).

load(file(File)) :-
    consult(user:File).
load(text(Name, Text)) :-
    '$load'(text(Text), Name, user).
