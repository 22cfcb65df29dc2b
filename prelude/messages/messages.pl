% messages.pl: the way in for every message.
%
% A message is a term. The files message_text.pl, error_text.pl and syntax_text.pl put it into
% words, sources.pl and call_sites.pl find its place, and renderer.pl lays it out.
:- module(messages,
          [ print_message/2, message_to_string/2, '$warn_of_unknown'/1,
            '$report'/3, '$report'/4,
            '$report_exception'/2, '$report_typography'/2, '$blemished'/0,
            '$count_message'/1, '$first_error_of'/2, '$after_bad_input'/2, '$read_singletons'/1
          ]).

:- use_module(bad_input).
:- use_module(call_sites).
:- use_module(clause_advice).
:- use_module(culprits).
:- use_module(error_text).
:- use_module(message_hooks).
:- use_module(message_text).
:- use_module(renderer).
:- use_module(syntax_text).

:- meta_predicate '$first_error_of'(0, -).
:- dynamic printed/1.

%!  print_message(+Kind, +Message) is det.
%   Prints Message, such as an error term or format(Format, Arguments), to standard error.
%   Kind is error, warning, informational or silent. A program can word its own messages with
%   prolog:message//1, and take any over with message_hook(Message, Kind, Lines).
print_message(Kind, Message) :-
    must_be(nonvar, Kind),
    (   severity(Kind, Severity)
    ->  ( input_place(Message, Input) -> Place = Input ; Place = none ),
        '$report'(Severity, Place, Message)
    ;   '$predicate'(user:message_hook(_, _, _), defined, true)
    ->  words(Message, Text, _),
        ignore(is_intercepted(Message, Kind, Text))
    ;   true
    ).

%!  message_to_string(+Message, -String) is det.
%   String has the words that print_message/2 begins with, without a place, notes or help.
message_to_string(Message, String) :-
    words(Message, Text, _),
    plain_text(Text, Plain),
    text_to_string(Plain, String).

severity(error, error).
severity(warning, warning).
severity(help, informational).
severity(information, informational).
severity(informational, informational) :-
    \+ current_prolog_flag(verbose, silent).

% The machine calls this in place of an unknown procedure, if the flag unknown is warning.
'$warn_of_unknown'(Indicator) :-
    print_message(warning, error(existence_error(procedure, Indicator), _)),
    fail.

% read_term/2 comes to these for its options syntax_errors and singletons(warning).
'$after_bad_input'(Error, Next) :-
    ( Next == fail -> Kind = warning ; Kind = error ),   % The program deals with a failure.
    \+ \+ print_message(Kind, Error),
    call(Next).

'$read_singletons'(Names) :-
    ( Names == [] -> true ; '$report'(warning, none, '$message'(singletons(Names))) ).

% '$report'(+Severity, +Place, +Message, +Fixes): Fixes has one fix of renderer.pl, or none.
'$report'(Severity, Place, Message) :-
    '$report'(Severity, Place, Message, []).

'$report'(Severity, Place, Message, Fixes) :-
    words(Message, Text, Worded),
    append(Worded, Fixes, Remarks),
    deliver(Message, diagnostic(Severity, Place, Text, Remarks)).

words(Message, Text, Remarks) :-
    (   nonvar(Message),
        message_text(Message, Text, Remarks)
    ->  true
    ;   nonvar(Message),
        own_message_text(Message, Text)
    ->  Remarks = []
    ;   subsumes_term(error(_, _), Message)
    ->  exception_text(Message, trail(unknown, []), Text, Remarks)
    ;   Text = "unknown message: ~w"-[term(Message)],
        Remarks = []
    ).

deliver(Message, diagnostic(Severity, Place, Text, Usual)) :-
    (   is_intercepted(Message, Severity, Text)
    ->  true
    ;   nonvar(Message),
        clause_advice(Message, Place, Helps)
    ->  exclude(is_help, Usual, Notes),
        append(Notes, Helps, Remarks),
        emit(Message, diagnostic(Severity, Place, Text, Remarks))
    ;   emit(Message, diagnostic(Severity, Place, Text, Usual))
    ).

% '$report_typography'(+Notes, +Source): the reader's notes on one clause; one warning for a kind.
'$report_typography'(Notes, Source) :-
    (   Notes = [note(Code, Line, _, Offset)|Others]
    ->  '$report'(warning, place(Source, Line, Offset, Offset), '$message'(typography(Code))),
        exclude(same_kind_of_mark(Code), Others, Different),
        '$report_typography'(Different, Source)
    ;   true
    ).

same_kind_of_mark(Code, note(Other, _, _, _)) :-
    plain_mark(Code, Plain),
    plain_mark(Other, Plain).

% '$report_exception'(+Ball, +Start): reports an exception that nothing else caught, before any
% other is thrown. Start is the place of the directive that was running, or none.
'$report_exception'(Ball, Start) :-
    '$error_trail'(Goal, AllFrames),
    (   observed_culprit(Ball, Blamed, Call)
    ->  Frames = []
    ;   frames_since_handler(AllFrames, Frames),
        blame(Goal, Frames, Start, Blamed, Call)
    ),
    (   own_message_text(Ball, Text)
    ->  Remarks = []
    ;   exception_text(Ball, trail(Call, Frames), Text, Remarks)
    ),
    (   exclude(is_asserted, Frames, [Innermost|Callers])
    ->  ( Frames = [Innermost|_] -> Place = Blamed ; frame_place(Innermost, Place) ),
        exclude(==(Innermost), Callers, Others),
        caller_notes(Others, 4, Start, Notes)
    ;   Place = Blamed,
        Notes = []
    ),
    partition(is_help, Remarks, Helps, Facts),
    blame_input(Ball, Place, Shown, Reader),
    append([Facts, Reader, Notes, Helps], Ordered),
    deliver(Ball, diagnostic(error, Shown, Text, Ordered)).

% A syntax error is shown in the input, and the goal that read it is only mentioned.
blame_input(Ball, Place, Shown, Notes) :-
    (   input_place(Ball, Shown)
    ->  (   Place = place(File, _, _, _),
            atom(File)
        ->  Notes = [note("this input was read by the goal at ~w"-[Place])]
        ;   Notes = []
        )
    ;   Shown = Place,
        Notes = []
    ).

is_asserted(frame(_, [], _, _, _, _)).

is_help(help(_)).

% A directive may run inside a consult/1 that the user's own clause called. Those outer calls are
% not to blame, and a second exception, thrown from here, shows which they are.
frames_since_handler(AllFrames, Frames) :-
    catch(throw(error(probe, _)), _, '$error_trail'(_, Outer)),
    append(Frames, Shared, AllFrames),
    append(Shared, _, Outer),
    !.

% Each call is shown once, however often a recursion has passed through it.
caller_notes(Frames, Room, Start, Notes) :-
    (   Room > 0,
        Frames = [Frame|Outer],
        frame_place(Frame, Place)
    ->  arg(1, Frame, Caller),
        Notes = [note("called from ~w at ~w"-[predicate(Caller), Place])|Rest],
        exclude(==(Frame), Outer, Others),
        Left is Room - 1,
        caller_notes(Others, Left, Start, Rest)
    ;   Start == none
    ->  Notes = []
    ;   Notes = [note("started by the directive at ~w"-[Start])]
    ).

% '$first_error_of'(:Goal, -Found): Found is error(Message, Diagnostic), or none.
'$first_error_of'(Goal, Found) :-
    duplicate_term(first(none), First),
    b_setval('$first_error', First),
    once(Goal),
    b_setval('$first_error', []),
    arg(1, First, Found).

emit(Message, Diagnostic) :-
    (   diverted(Diagnostic, Fate)
    ->  ( Fate == kept -> true ; note_printed(Message, Diagnostic) )
    ;   render(Diagnostic),
        note_printed(Message, Diagnostic)
    ).

note_printed(Message, Diagnostic) :-
    arg(1, Diagnostic, Severity),
    (   Severity == error,
        '$global_value'('$first_error', First),
        First == first(none)
    ->  nb_setarg(1, First, error(Message, Diagnostic))
    ;   true
    ),
    '$count_message'(Severity).

% A message has been printed: the flags on_error and on_warning say what follows.
'$count_message'(Severity) :-
    (   printed(Severity)
    ->  true
    ;   assertz(printed(Severity))
    ),
    (   policy(Severity, halt)
    ->  halt(1)
    ;   true
    ).

% Some message has been printed that should show in the exit status.
'$blemished' :-
    printed(Severity),
    policy(Severity, status),
    !.

policy(error, Policy) :-
    current_prolog_flag(on_error, Policy).
policy(warning, Policy) :-
    current_prolog_flag(on_warning, Policy).
