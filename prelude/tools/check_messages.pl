% check_messages.pl: the messages of checking as data, for an editor or a grader.
% docs/data.md gives the terms and the JSON.
:- module(check_messages, [check_program_text/2, check_message_json/2, '$print_as_json'/0]).

:- use_module(check_program).
:- use_module(check_terms).
:- use_module(json).
:- use_module(loader_state).
:- use_module(pasted_text).
:- use_module(renderer).
:- use_module(sources).

:- dynamic destination/1, collected/1.

'$message_hooks':diverted(Diagnostic, Fate) :-
    once(destination(Fate)),
    message_term(Diagnostic, Message),
    (   Fate == kept
    ->  assertz(collected(Message)),
        ( arg(1, Message, error) -> note_error ; true )
    ;   check_message_json(Message, Line),
        format(user_output, "~N~w~n", [Line])
    ).

% What an expansion hook writes must not get between the lines.
'$print_as_json' :-
    assertz(destination(printed)),
    set_output(user_error).

%!  check_program_text(+Text, -Messages) is det.
%   Messages are what `hornlet --check` says of a file that holds Text. None is printed, and
%   Text does not stay loaded. Each is message(Severity, File, Span, Text, Notes, Helps, Fix).
check_program_text(Text, Messages) :-
    text_to_string(Text, String),
    atom_string(Pasted, String),
    ( checking -> permission_error(check, text, Text) ; true ),
    flag('$checked_texts', Count, Count + 1),
    format(atom(Module), "checked_~d", [Count]),
    findall(Flag-Value, current_prolog_flag(Flag, Value), Flags),
    File = '<text>',    % No file has this name, so none that is loaded is replaced.
    setup_call_cleanup(forget_check,
                       call_cleanup(check_text(File, Module, Pasted, Found),
                                    unload(File, Module, Flags)),
                       forget_check),
    Messages = Found.

check_text(File, Module, Pasted, Messages) :-
    start_checking,
    asserta(destination(kept)),
    program_text(File, Module, Pasted, Program),
    '$load'(text(Program), File, Module),
    report_findings,
    findall(Message, collected(Message), Messages).

% It also runs before a check, so that a lack of memory cannot strike as it is compiled afterwards.
forget_check :-
    sig_atomic(( retractall(destination(kept)), retractall(collected(_)), forget_program )).

unload(File, Scratch, Flags) :-
    forget(File),
    forall(( Module = Scratch ; '$module_file'(Module, File) ),
           (   forall(( '$own_predicate'(Module:Name/Arity), functor(Head, Name, Arity),
                        predicate_property(Module:Head, dynamic) ),
                      abolish(Module:Name/Arity)),
               '$release_module'(Module)
           )),
    forall(( member(Flag-Value, Flags), \+ current_prolog_flag(Flag, Value) ),
           catch(set_prolog_flag(Flag, Value), error(_, _), true)).

message_term(diagnostic(Severity, Place, Text, Remarks),
             message(Severity, File, Span, Words, Notes, Helps, Fix)) :-
    (   Place = place(Source, _, _, _),
        atom(Source),
        span(Place, Span)
    ->  shown_file_name(Source, Name),
        atom_string(Name, File)
    ;   File-Span = none-none
    ),
    plain_text(Text, Words),
    remark_texts(note, Remarks, Notes),
    remark_texts(help, Remarks, Helps),
    (   memberchk(fix(Where, New), Remarks),
        span(Where, Replaced)
    ->  atom_string(New, Replacement),
        Fix = fix(Replaced, Replacement)
    ;   Fix = none
    ).

remark_texts(Kind, Remarks, Texts) :-
    Remark =.. [Kind, Text],
    findall(Words, ( member(Remark, Remarks), plain_text(Text, Words) ), Texts).

span(place(Source, Line, From, To), span(Line, Column, EndLine, EndColumn)) :-
    column(Source, From, Column),
    column(Source, To, EndColumn),
    source_text(Source, Text),
    Length is To - From,
    line_after(Text, From, Length, Line, EndLine).

column(Source, Offset, Column) :-
    source_line(Source, Offset, Before, _),
    string_length(Before, Length),
    Column is Length + 1.

%!  check_message_json(+Message, -Line) is det.
%   Line is the string that `hornlet --check --json` prints for a Message of check_program_text/2.
check_message_json(Message, Line) :-
    (   subsumes_term(message(_, _, _, _, _, _, _), Message)
    ->  Message = message(Severity, File, Span, Text, Notes, Helps, Fix)
    ;   type_error(message, Message)
    ),
    (   Fix = fix(Replaced, Replacement)
    ->  span_fields(Replaced, [replacement = Replacement], FixFields),
        Repair = json(FixFields)
    ;   Repair = @(null)
    ),
    ( File == none -> Name = @(null) ; Name = File ),
    Words = [severity = Severity, text = Text, notes = Notes, helps = Helps, fix = Repair],
    span_fields(Span, Words, Fields),
    atom_json_term(Written, json([file = Name|Fields]), [as(string), width(0)]),
    Line = Written.

span_fields(Span, Rest,
            [line = Line, column = Column, end_line = EndLine, end_column = EndColumn|Rest]) :-
    (   Span = span(Line, Column, EndLine, EndColumn)
    ->  true
    ;   maplist(=(@(null)), [Line, Column, EndLine, EndColumn])
    ).
