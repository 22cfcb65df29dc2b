% queries.pl: from what is typed, piped in or given on the command line, to a query.
%
% Input is taken a line at a time and parsed from a string. So a message can quote the query, and
% the lines after it are left for the query itself to read.
%
% A query is query(Goal, Bindings), end_of_file, cancelled by Ctrl-C, or faulty once a mistake has
% been reported.
:- module(queries,
          [next_query/1, next_piped_key/1, finish_begun_line/0, drop_typed_text/0, text_query/2]).
:- import_only.

:- use_module(prompt_editor).
:- use_module(prompt_history).
:- use_module(recovery).
:- use_module(sources).

% Text that has been read but not used: the rest of a line, or a line that was not a key.
:- dynamic typed/1.

drop_typed_text :-
    retractall(typed(_)),
    ( '$on_terminal' -> '$drop_input' ; true ).

% What a program leaves of a line is no key and no query, unless it is set off and plainly one.
finish_begun_line :-
    (   line_position(user_input, Column),
        Column > 0,
        ( '$on_terminal' -> '$input_is_buffered' ; true ),
        read_line_to_string(user_input, Text),
        Text \== end_of_file,
        string_concat(Text, "\n", Line),
        (   keys(Line, [_|_])
        ;   sub_string(Line, 0, 1, _, " "),
            parse(Line, term(Term, _, _), _),
            Term \== end_of_file
        )
    ->  assertz(typed(Line))
    ;   true
    ).

next_query(Query) :-
    finish_begun_line,
    catch(first_line_onwards(Query), '$line_cancelled', Query = cancelled).

first_line_onwards(Query) :-
    '$prompt_module'(Module),
    ( Module == user -> Prompt = "?- " ; format(string(Prompt), "~q: ?- ", [Module]) ),
    (   next_line(Prompt, Line)
    ->  (   keys(Line, _)
        ->  first_line_onwards(Query)
        ;   complete_query(Line, Query)
        )
    ;   Query = end_of_file
    ).

% Each line ends with a newline, so a term is complete if the reader leaves some text unread.
complete_query(Text, Query) :-
    parse(Text, Parsed, Rest),
    (   Rest \== ""
    ->  keep_unless_blank(Rest),
        remember_query(Text, Rest),
        accept(Parsed, Text, Query)
    ;   Parsed = term(Term, _, _),
        Term == end_of_file
    ->  first_line_onwards(Query)
    ;   lines_to_next_stop(Lines),
        Lines \== []
    ->  atomics_to_string([Text|Lines], Longer),
        complete_query(Longer, Query)
    ;   accept(Parsed, Text, Query)
    ).

remember_query(Text, Rest) :-
    (   '$can_edit',
        string_concat(Query, Rest, Text)
    ->  add_to_history(Query)
    ;   true
    ).

lines_to_next_stop(Lines) :-
    (   next_line("|    ", Line)
    ->  Lines = [Line|Others],
        (   sub_string(Line, _, _, _, ".")
        ->  Others = []
        ;   lines_to_next_stop(Others)
        )
    ;   Lines = []
    ).

% Fails at the end of the input.
next_line(_, Line) :-
    retract(typed(Line)),
    !.
next_line(Prompt, Line) :-
    (   \+ '$on_terminal'
    ->  true
    ;   '$input_is_buffered' % Several lines were pasted at once.
    ->  true
    ;   '$can_edit'
    ->  history_entries(Older),
        edit_line(Prompt, Older, Edited),
        supply_line(Edited)
    ;   format(user_output, "~N~w", [Prompt])
    ),
    read_line_to_string(user_input, Text),
    Text \== end_of_file,
    string_concat(Text, "\n", Line).

keep_unless_blank(Text) :-
    (   parse(Text, term(Term, _, _), ""),
        Term == end_of_file
    ->  true
    ;   assertz(typed(Text))
    ).

% next_piped_key(-Key): without a terminal, a line of `;` or `*` stands for those keys. Any other
% line is the next query, and so means `.`. Keys that no answer waits for are skipped.
next_piped_key(Key) :-
    (   next_line("", Line)
    ->  (   keys(Line, [Key|Others])
        ->  (   Others == []
            ->  true
            ;   string_chars(Rest, Others),
                assertz(typed(Rest))
            )
        ;   split_string(Line, "", " \t\r\n", ["."])
        ->  Key = '.'
        ;   assertz(typed(Line)),
            Key = '.'
        )
    ;   Key = '.'
    ).

keys(Line, Keys) :-
    split_string(Line, "", ";* \t\r\n", [""]),
    string_chars(Line, Characters),
    findall(Key, ( member(Key, Characters), memberchk(Key, [;, *]) ), Keys).

% text_query(+Text, -Query): the whole of Text is one query, whose full stop may be left out.
text_query(Text, Query) :-
    string_concat(Text, "\n.\n", Ended),
    parse(Ended, Parsed, Rest),
    (   split_string(Text, "", " \t\n", [""])
    ->  '$report'(error, none, '$message'(no_goal)),
        Query = faulty
    ;   Parsed = term(_, _, _),
        parse(Rest, Second, AfterSecond),
        Rest \== "\n",
        \+ ( AfterSecond == "\n", Second = fault(end_of_clause, _) )
    ->  string_length(Ended, Length),
        string_length(Rest, Unread),
        Offset is Length - Unread,
        '$report'(error, place(text(Text), 1, Offset, Offset), '$message'(text_after_goal)),
        Query = faulty
    ;   accept(Parsed, Text, Query)
    ).

% parse(+Text, -Parsed, -Rest): Parsed is term(Term, Bindings, Notes) or fault(Kind, Offset).
parse(Text, Parsed, Rest) :-
    setup_call_cleanup(
        open_string(Text, Stream),
        (   catch(( '$read_clause'(Stream, Term, clause_info(_, _, _, Bindings, _, Notes)),
                    Result = term(Term, Bindings, Notes)
                  ),
                  error(syntax_error(Kind), position(_, _, Offset)),
                  Result = fault(Kind, Offset)),
            read_string(Stream, _, Unread)
        ),
        close(Stream)),
    Parsed-Rest = Result-Unread.

accept(term(Term, Bindings, [Note|Notes]), Text, Query) :-
    !,
    accept_noted([Note|Notes], term(Term, Bindings, []), Text, Query).
accept(term(Term, Bindings, _), Text, Query) :-
    keep_query(Text),
    '$check_query'(Term),
    (   Term == end_of_file
    ->  Query = end_of_file
    ;   nonvar(Term),
        Term = (?- Goal)
    ->  Query = query(Goal, Bindings)
    ;   nonvar(Term),
        ( Term = (_ :- _) ; Term = (_ --> _) )
    ->  '$report'(error, none, '$message'(clause_as_query)),
        Query = faulty
    ;   Query = query(Term, Bindings)
    ).
accept(fault(Kind, Found), Text, faulty) :-
    report_faulty_query(Text, Kind, Found).

accept_noted(Notes, Parsed, Text, Query) :-
    ( Notes = [dots(_)|Typography] -> true ; Typography = Notes ),
    '$report_typography'(Typography, text(Text)),
    accept(Parsed, Text, Written),
    (   Notes = [dots(_)|_],
        Written = query(Goal, Bindings)
    ->  '$prompt_module'(Module),
        '$goal_without_dots'(Goal, Module, Plain),
        Query = query(Plain, Bindings)
    ;   Query = Written
    ).
