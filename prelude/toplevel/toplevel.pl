% toplevel.pl: the loop that reads a query and prints its answers, one at a time.
:- module(toplevel, [run_toplevel/0]).
:- import_only.

:- use_module(answers).
:- use_module(prompt_keys).
:- use_module(queries).

% The changed files that the user has been told about.
:- dynamic noted_change/1.

% Succeeds at the end of the input.
run_toplevel :-
    repeat,
    catch(step(Query), Ball, recover(Ball)),
    Query == end_of_file,
    !,
    (   '$on_terminal'
    ->  nl(user_output)
    ;   true
    ).

step(Query) :-
    '$end_abort',
    (   '$on_terminal'
    ->  note_changed_files
    ;   true
    ),
    '$prompt_module'(Module),
    '$set_source_module'(Module),
    next_query(Query),
    (   Query = query(Goal, Bindings)
    ->  catch(answer(Module:Goal, Bindings), Ball, report(Ball)),
        format(user_output, "~N~n", [])
    ;   Query == faulty
    ->  nl(user_output)
    ;   true
    ).

note_changed_files :-
    '$changed_files'(Files),
    '$hold',
    findall(File, retract(noted_change(File)), Noted),
    forall(member(File, Files), assertz(noted_change(File))),
    '$lift',
    forall(( member(File, Files), \+ memberchk(File, Noted) ),
           ( file_base_name(File, Name),
             print_message(informational, format("~w has changed: `make.` reloads it", [Name]))
           )).

report(Ball) :-
    '$on_interrupt'(abort),
    '$rethrow_unwinding'(Ball),
    '$report_exception'(Ball, none).

% Any other exception here means that the toplevel itself cannot read or write.
recover(Ball) :-
    (   Ball == '$aborted'
    ->  '$end_abort',
        drop_typed_text,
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
    Goal = Module:_,
    '$delays'(Delays),
    (   call_cleanup(interruptible(Goal), Last = true),
        '$condition_since'(Delays, Module, Condition),
        show_residual_program(Module:Condition),
        answer_text(Bindings, Condition, lines, Text),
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

% Ctrl-C asks what to do only while Goal itself runs, and somebody can answer.
interruptible(Goal) :-
    (   '$on_terminal'
    ->  '$on_interrupt'(ask),
        '$level'(Before),
        '$run_query'(Goal, all),
        '$level'(After),
        '$on_interrupt'(abort),
        ( Before == After -> true ; ( true ; '$on_interrupt'(ask), fail ) )
    ;   '$run_query'(Goal, all)
    ).

show_residual_program(Module:Condition) :-
    (   Condition \== true,
        delays_residual_program(Module:Condition, Module:Clauses),
        Clauses \== []
    ->  format(user_output, "~N% WFS residual program~n", []),
        forall(member(Clause, Clauses), portray_clause(user_output, Clause, [indent(4)]))
    ;   true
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
    finish_begun_line,
    (   ( '$on_terminal' -> '$input_is_buffered' ; true )
    ->  next_piped_key(Key),
        key_action(Key, Action)
    ;   setup_call_cleanup(ignore('$raw_terminal'(true)),
                           (   query_is_waiting
                           ->  Action = stop
                           ;   terminal_action(unexplained, Action)
                           ),
                           ignore('$raw_terminal'(false)))
    ),
    (   Action == all
    ->  nb_setarg(1, Wanted, all)
    ;   Action == next
    ).

% The letters of a query that was pasted after this one must not be taken for keys.
query_is_waiting :-
    '$typed_ahead'(now, Bytes),
    Bytes = [First|_],
    \+ memberchk(First, `;*\e`),
    string_codes(Text, Bytes),
    split_string(Text, "", ";* \t\r\n", [Content]),
    string_length(Content, Length),
    Length > 1.

terminal_action(Keys, Action) :-
    flush_output(user_output),
    read_key(Pressed),
    (   Pressed == end_of_file
    ->  Action = stop
    ;   Pressed == control(c)
    ->  abort
    ;   Pressed == control(z)
    ->  '$suspend',
        terminal_action(unexplained, Action)
    ;   (   Pressed = character(Code)
        ->  char_code(Key, Code)
        ;   Key = Pressed
        ),
        key_action(Key, Known)
    ->  Action = Known
    ;   (   ( Keys == unexplained ; Pressed == character(0'h) )
        ->  format(user_output, "~n% ; or space: next answer   *: all the rest   Enter: stop ", [])
        ;   true
        ),
        terminal_action(explained, Action)
    ).

key_action(;, next).
key_action(' ', next).
key_action(tab, next).
key_action(n, next).
key_action(r, next).
key_action(*, all).
key_action('.', stop).
key_action(a, stop).
key_action(c, stop).
key_action(enter, stop).
key_action(control(d), stop).
