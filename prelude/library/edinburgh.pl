% edinburgh.pl: input and output as the older textbooks teach it, by file name and character code.
%
% A file that see/1 or tell/1 opened stays open under its name until seen/0 or told/0, so that a
% program can turn to the terminal and come back to the same place.
:- module(edinburgh,
          [ see/1, seeing/1, seen/0, tell/1, append/1, telling/1, told/0,
            get0/1, get0/2, get/1, get/2, skip/1, skip/2, put/1, put/2,
            display/1, display/2, displayq/1, displayq/2, flush/0, ttyflush/0
          ]).

:- dynamic(opened/4).                       % opened(File, Direction, Stream, PreviousStream)

%!  see(+Source) is det.
%   Makes Source the current input: a file name, a stream, or user for the keyboard.
see(Source) :-
    switch(input, read, Source).

%!  seeing(?Source) is semidet.
%   Source is the current input stream, or user for the keyboard.
seeing(Source) :-
    current_name(input, Source).

%!  seen is det.
%   Closes the current input, and returns to the input from before see/1 opened it.
seen :-
    finish(input).

%!  tell(+Target) is det.
%   Makes Target the current output: a file name, a stream, or user for the screen.
tell(Target) :-
    switch(output, write, Target).

%!  append(+File) is det.
%   As tell/1, but adds to the end of File.
append(File) :-
    switch(output, append, File).

%!  telling(?Target) is semidet.
%   Target is the current output stream, or user for the screen.
telling(Target) :-
    current_name(output, Target).

%!  told is det.
%   Closes the current output, and returns to the output from before tell/1 opened it.
told :-
    finish(output).

% A stream that was opened but not made current could never be closed by seen/0 or told/0.
switch(Direction, Mode, Name) :-
    '$hold',
    (   Name == user
    ->  standard(Direction, Stream)
    ;   nonvar(Name), is_stream(Name)
    ->  Stream = Name
    ;   must_be(atomic, Name),
        atom_string(File, Name),
        file_stream(File, Direction, Mode, Stream)
    ),
    make_current(Direction, Stream),
    '$lift'.

file_stream(File, Direction, _, Stream) :-
    opened(File, Direction, Stream, _),
    is_stream(Stream),
    !.
file_stream(File, Direction, Mode, Stream) :-
    open(File, Mode, Stream),
    current(Direction, Previous),
    '$replace'(opened(File, Direction, _, _), opened(File, Direction, Stream, Previous)).

current_name(Direction, Name) :-
    current(Direction, Stream),
    standard(Direction, Alias),
    (   stream_property(Stream, alias(Alias))
    ->  Name = user
    ;   Name = Stream
    ).

finish(Direction) :-
    current(Direction, Stream),
    '$hold',
    (   retract(opened(_, Direction, Stream, Previous)),
        is_stream(Previous)
    ->  true
    ;   standard(Direction, Previous)
    ),
    close(Stream),
    make_current(Direction, Previous),
    '$lift'.

standard(input, user_input).
standard(output, user_output).

current(input, Stream) :- current_input(Stream).
current(output, Stream) :- current_output(Stream).

make_current(input, Stream) :- set_input(Stream).
make_current(output, Stream) :- set_output(Stream).

%!  get0(?Code) is semidet.
%   An older name for get_code/1.
get0(Code) :-
    get_code(Code).

%!  get0(+Stream, ?Code) is semidet.
%   An older name for get_code/2.
get0(Stream, Code) :-
    get_code(Stream, Code).

%!  get(?Code) is semidet.
%   Reads the code of the next character that is not blank, or -1 at the end.
get(Code) :-
    current_input(Stream),
    get(Stream, Code).

%!  get(+Stream, ?Code) is semidet.
%   As get/1, from Stream.
get(Stream, Code) :-
    get_code(Stream, Next),
    (   ( Next == -1 ; code_type(Next, graph) )
    ->  Code = Next
    ;   get(Stream, Code)
    ).

%!  skip(+Char) is det.
%   Reads up to and including the next Char, which may be given as a code.
skip(Char) :-
    current_input(Stream),
    skip(Stream, Char).

%!  skip(+Stream, +Char) is det.
%   As skip/1, from Stream.
skip(Stream, Char) :-
    (   integer(Char)
    ->  Code = Char
    ;   must_be(nonvar, Char), atomic(Char), atom_codes(Char, [Code])
    ->  true
    ;   type_error(character, Char)
    ),
    repeat,
    get_code(Stream, Next),
    ( Next == Code ; Next == -1 ),
    !.

%!  put(+Char) is det.
%   Writes a character, which may be given as a code.
put(Char) :-
    current_output(Stream),
    put(Stream, Char).

%!  put(+Stream, +Char) is det.
%   As put/1, to Stream.
put(Stream, Char) :-
    (   integer(Char)
    ->  put_code(Stream, Char)
    ;   put_char(Stream, Char)
    ).

%!  display(+Term) is det.
%   Writes Term with quotes, and with operators and lists as plain compound terms.
%       ?- display(1 + 2 * 3).
%       +(1,*(2,3))
display(Term) :-
    current_output(Stream),
    display(Stream, Term).

%!  display(+Stream, +Term) is det.
%   As display/1, to Stream.
display(Stream, Term) :-
    (   acyclic_term(Term)
    ->  display_plainly(Stream, Term)
    ;   displayq(Stream, Term)
    ).

display_plainly(Stream, Term) :-
    (   compound(Term),
        compound_name_arguments(Term, Name, [First|Others])
    ->  format(Stream, '~q(', [Name]),
        display_plainly(Stream, First),
        forall(member(Other, Others), ( put_char(Stream, ','), display_plainly(Stream, Other) )),
        put_char(Stream, ')')
    ;   writeq(Stream, Term)
    ).

%!  displayq(+Term) is det.
%   As display/1, but lists keep their brackets.
displayq(Term) :-
    current_output(Stream),
    displayq(Stream, Term).

%!  displayq(+Stream, +Term) is det.
%   As displayq/1, to Stream.
displayq(Stream, Term) :-
    write_term(Stream, Term, [quoted(true), ignore_ops(true)]).

%!  flush is det.
%   An older name for flush_output/0.
flush :-
    flush_output.

%!  ttyflush is det.
%   Shows the output that is waiting for the screen.
ttyflush :-
    flush_output(user_output).
