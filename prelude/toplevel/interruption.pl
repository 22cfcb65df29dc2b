% interruption.pl: what Ctrl-C offers while a query runs at the prompt.
%
% The machine says where the program is, and then runs '$interrupted' as it would a woken goal.
% Until it is told to ask again, a Ctrl-C aborts.
:- module(interruption, ['$interrupted'/0, '$trace_call'/1]).

:- use_module(loop_text).

'$interrupted' :-
    format(user_error, "~N% a: abort   c: continue   t: trace from here   e: explain ? ", []),
    flush_output(user_error),
    get_single_char(Code),
    (   member(Choice-Codes, [abort-[0'a, 3, 4, -1], continue-[0'c, 32, 10, 13], trace-[0't],
                              explain-[0'e]]),
        memberchk(Code, Codes)
    ->  format(user_error, "~w~n", [Choice]),
        obey(Choice)
    ;   '$interrupted'
    ).

obey(abort) :-
    '$on_interrupt'(abort_now).
obey(continue) :-
    '$on_interrupt'(ask).
obey(trace) :-
    ( tracing -> Mode = ask ; Mode = trace_next_call ),
    trace,
    '$on_interrupt'(Mode).
obey(explain) :-
    (   '$query_account'(200000, Account),
        Account \== ends
    ->  with_output_to(string(Text), write_loop_account(Account)),
        write(user_error, Text)
    ;   format(user_error, "No loop was found.~n", [])
    ),
    '$interrupted'.

% Compiled code cannot be traced, so the machine hands over each call that it makes to the program.
'$trace_call'(Goal) :-
    (   '$traced_query'(Goal),
        trace_on
    ;   trace_on,
        fail
    ).

trace_on :-
    (   ( tracing -> '$on_interrupt'(trace_next_call) ; true )
    ;   '$on_interrupt'(ask),   % The tracer is about to take over again.
        fail
    ).
