% character_io.pl: input and output of characters that need not be fast.
:- module(character_io, [at_end_of_stream/0, get_single_char/1, prompt1/1]).

%!  at_end_of_stream is semidet.
%   The current input has nothing left to read.
at_end_of_stream :-
    current_input(Stream),
    at_end_of_stream(Stream).

%!  get_single_char(-Code) is det.
%   Reads one key, without showing it or waiting for Enter.
get_single_char(Code) :-
    (   '$get_key'(Key)
    ->  true
    ;   key_from_line(Key)
    ),
    Code = Key.

% Without a terminal a key needs Enter after it, so it is the first visible character of a line.
key_from_line(Key) :-
    get_code(user_input, Code),
    (   memberchk(Code, [0'\s, 0'\t])
    ->  key_from_line(Key)
    ;   Key = Code,
        ( memberchk(Code, [0'\n, -1]) -> true ; read_string(user_input, '\n', '', _, _) )
    ).

%!  prompt1(+Prompt) is det.
%   Shows Prompt on a terminal, in place of the usual one, for a read that is about to follow.
prompt1(Prompt) :-
    must_be(text, Prompt),
    (   stream_property(user_output, tty(true))
    ->  text_to_string(Prompt, String),
        write(user_output, String)
    ;   true
    ).
