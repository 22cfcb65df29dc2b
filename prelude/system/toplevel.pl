% toplevel.pl: the loop that reads a query and prints its answers, one at a time.
:- module(toplevel, [run_toplevel/0]).
:- import_only.

:- use_module(answers).
:- use_module(queries).

% Succeeds at the end of the input.
run_toplevel :-
    repeat,
    catch(step(Query), Ball, recover(Ball)),
    Query == end_of_file,
    !,
    (   on_terminal
    ->  nl(user_output)
    ;   true
    ).

step(Query) :-
    next_query(Query),
    (   Query = query(Goal, Bindings)
    ->  catch(answer(Goal, Bindings), Ball, report(Ball)),
        format(user_output, "~N~n", [])
    ;   Query == faulty
    ->  nl(user_output)
    ;   true
    ).

report(Ball) :-
    '$rethrow_unwinding'(Ball),
    '$report_exception'(Ball, none).

% Any other exception here means that the toplevel itself cannot read or write.
recover(Ball) :-
    (   Ball == '$aborted'
    ->  drop_typed_text,
        set_input(user_input),
        set_output(user_output),
        format(user_output, "~N", []),
        '$report'(informational, none, '$message'(aborted)),
        nl(user_output)
    ;   throw(Ball)
    ).

% The cleanup handler runs at once if, and only if, Goal leaves no choice point.
answer(Goal, Bindings) :-
    Wanted = wanted(one),
    (   call_cleanup(user:Goal, Last = true),
        answer_text(Bindings, lines, Text),
        format(user_output, "~N~w", [Text]),
        (   Last == true
        ->  write_full_stop(Text)
        ;   write(user_output, ' '),
            (   wants_more(Wanted)
            ->  format(user_output, ";~n", []),
                fail
            ;   write(user_output, '.')
            )
        )
    ->  true
    ;   format(user_output, "~Nfalse.", [])
    ).

% After a symbol, as in `X = #`, a full stop would be read as part of it.
write_full_stop(Text) :-
    (   sub_string(Text, _, 1, 0, Last),
        sub_string("#$&*+-./:<=>?@^~\\", _, _, _, Last)
    ->  write(user_output, ' .')
    ;   write(user_output, '.')
    ).

wants_more(wanted(all)) :-
    !.
wants_more(Wanted) :-
    (   on_terminal
    ->  terminal_action(unexplained, Action)
    ;   next_piped_key(Key),
        key_action(Key, Action)
    ),
    (   Action == all
    ->  nb_setarg(1, Wanted, all)
    ;   Action == next
    ).

terminal_action(Keys, Action) :-
    flush_output(user_output),
    get_single_char(Code),
    (   Code < 0
    ->  Action = stop
    ;   Code =:= 3 % Ctrl-C, which is a key like any other while the terminal gives single keys.
    ->  abort
    ;   char_code(Key, Code),
        key_action(Key, Known)
    ->  Action = Known
    ;   (   Keys == unexplained
        ->  format(user_output, "~n% ; or space: next answer   *: all the rest   Enter: stop ", [])
        ;   true
        ),
        terminal_action(explained, Action)
    ).

key_action(;, next).
key_action(' ', next).
key_action('\t', next).
key_action(n, next).
key_action(r, next).
key_action(*, all).
key_action('.', stop).
key_action('\n', stop).
key_action('\r', stop).
key_action(a, stop).
key_action(c, stop).
key_action('\x4\', stop).
